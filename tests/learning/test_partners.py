import copy
import json
import pickle
import shutil
from collections import Counter
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from teamcollab.controllers.idle import Idle
from teamcollab.learning import PolicyController, gym_env, load_policy, parallel_env
from teamcollab.protocol import InputError
from teamcollab.recording import verify
from tests.learning.policies import write_policy

SHORT = {"duration_s": 2}


@pytest.fixture(autouse=True)
def _beside_a_folder_of_checkpoints(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number in (10, 9):
        write_policy(f"saved/step-{number}.policy", "stop")
    Path("saved/notes.txt").write_text("not a policy")


def pooled(partners, **arguments):
    return gym_env("forage", settings=SHORT, partners=partners, **arguments)


def drawn(env, seeds):
    return [env.reset(seed=seed)[1]["partner"] for seed in seeds]


def metres_of_partner(env, **reset):
    env.reset(seed=0, **reset)
    while not any(env.step(0)[2:4]):
        pass
    return env.mission.result.robots[1].distance_m


def test_a_seed_fixes_the_partner_and_keeps_its_scene():
    env, plain = pooled(["bayes", "idle", "saved"]), gym_env("forage", settings=SHORT)
    assert env.partners == ["bayes", "idle", "saved/step-9.policy", "saved/step-10.policy"]
    assert drawn(env, range(30)) == drawn(pooled("bayes, idle, saved"), range(30))
    assert set(drawn(env, range(30))) == set(env.partners)
    for seed in (3, None, None):
        env.reset(seed=seed)
        assert "partner" not in plain.reset(seed=seed)[1]
        assert np.array_equal(env.mission.state(), plain.mission.state())


def test_a_folder_shares_one_weight_and_a_weight_can_change():
    env = pooled({"idle": 3, "saved/*.policy": 1, "bayes": 0})
    counts = Counter(drawn(env, range(120)))
    assert 78 < counts["idle"] < 102
    assert set(counts) == {"idle", "saved/step-9.policy", "saved/step-10.policy"}
    assert env.reset(options={"partner": "bayes"})[1]["partner"] == "bayes"
    env.add_partner("idle", weight=0)
    assert "idle" not in drawn(env, range(10))


def test_infos_and_the_recording_say_who_played_and_in_which_seats():
    careful = {"controller": "tempdiv", "options": {"threshold": 0.7}}
    env = parallel_env(
        "forage",
        settings=SHORT | {"robots": 4},
        team="pool,remote,idle,pool",
        partners=[careful],
        record="kept",
    )
    name = "tempdiv(threshold=0.7)"
    assert env.reset(1)[1]["B"]["partner"] == env.step({"B": 0})[4]["B"]["partner"] == name
    env.close()
    header = json.loads(env.recording.read_text().splitlines()[0])
    assert header["team"] == f"{name},remote,idle,{name}"
    assert [robot.controller for robot in env.result.robots][::3] == ["tempdiv"] * 2
    assert header["seats"]["D"]["options"]["threshold"] == 0.7
    assert verify(env.recording).outcome == "match"


def test_classes_play_even_if_they_share_a_name():
    write_policy("east.policy", "east")
    still, moving = load_policy("saved/step-9.policy"), load_policy("east.policy")
    env = pooled([Idle, still, moving, {"controller": moving, "name": "mine", "weight": 2}])
    assert env.partners == ["Idle", still.__name__, f"{moving.__name__}.2", "mine"]
    walked = [metres_of_partner(env, options={"partner": name}) > 0 for name in env.partners]
    assert walked == [False, False, True, True]


def test_a_chosen_stranger_plays_one_episode_and_needs_no_pool():
    write_policy("east.policy", "east")
    env = pooled(["idle"])
    assert metres_of_partner(env, options={"partner": Path("east.policy")}) > 0
    assert (metres_of_partner(env), env.partners) == (0, ["idle"])
    assert metres_of_partner(gym_env("forage", settings=SHORT), options={"partner": "idle"}) == 0


def test_the_pool_follows_the_disk_and_outlasts_a_half_written_file():
    env = pooled(["saved"])
    whole = Path("saved/step-9.policy").read_text()
    Path("saved/step-11.policy").write_text(whole[:50])
    with pytest.warns(UserWarning, match=r"saved/step-11\.policy: .*left out"):
        assert len(set(drawn(env, range(10)))) == 2
    Path("saved/step-11.policy").write_text(whole)
    Path("saved/step-10.policy").unlink()
    assert env.partners == ["saved/step-9.policy", "saved/step-11.policy"]
    nine = {"partner": "saved/step-9.policy"}
    assert metres_of_partner(env, options=nine) == 0
    write_policy("saved/step-9.policy", "east")
    assert metres_of_partner(env, options=nine) > 0


def test_an_empty_folder_warns_and_is_drawn_from_once_it_fills():
    Path("later").mkdir()
    with pytest.warns(UserWarning, match=r"later has no \.policy"):
        env = pooled("later")
    with pytest.raises(InputError, match="none to draw"):
        env.reset()
    shutil.copy("saved/step-9.policy", "later")
    assert drawn(env, [0]) == ["later/step-9.policy"]


def test_a_copy_has_the_grown_pool_even_in_another_folder(monkeypatch):
    env = pooled([Idle, "saved"])
    env.add_partner("bayes", 2)
    expected, twin = drawn(env, range(12)), copy.deepcopy(env)
    monkeypatch.chdir("saved")
    assert drawn(pickle.loads(pickle.dumps(env)), range(12)) == expected
    twin.add_partner("slow")
    assert (twin.partners[-1], env.partners[-1]) == ("slow", "bayes")


@pytest.mark.acceptance
def test_subprocesses_draw_grow_and_obey():
    env = pooled(["idle", "saved"])
    envs = gymnasium.vector.AsyncVectorEnv([lambda: env] * 2, context="spawn")
    try:
        assert list(envs.reset(seed=4)[1]["partner"]) == drawn(env, [4, 5])
        write_policy("saved/step-11.policy", "stop")
        envs.call("add_partner", "bayes")
        assert envs.get_attr("partners") == ([*env.partners, "bayes"],) * 2
        assert list(envs.reset(options={"partner": "bayes"})[1]["partner"]) == ["bayes"] * 2
    finally:
        envs.close()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"settings": {"objects": 5}}, r"partners: saved/step-9\.policy: .*4 objects"),
        ({"partners": ["baye"]}, "did you mean 'bayes'"),
        ({"partners": ["gone.policy"]}, r"gone\.policy"),
        ({"partners": ["svaed/*.policy"]}, "no folder svaed"),
        ({"partners": ["runs/one"]}, "no folder runs/one"),
        ({"partners": ["saved/*.polcy"]}, r"can match no \.policy"),
        ({"partners": {"idle": -1}}, "weight of idle"),
        ({"partners": {"idle": float("nan")}}, "weight of idle"),
        ({"partners": [{"controller": "idle", "wieght": 2}]}, "wieght"),
        ({"partners": [{"controller": "tempdiv", "options": {"treshold": 1}}]}, "'threshold'"),
        ({"partners": ["idle", {"controller": "bayes", "name": "idle"}]}, "two are called"),
        ({"partners": ["human"]}, "not a human seat"),
        ({"partners": [7]}, "not 7"),
        ({"partners": [PolicyController]}, "must define choose"),
        ({"team": "remote,idle"}, "write pool for each"),
    ],
)
def test_a_wrong_pool_is_refused_as_it_is_made(arguments, cause):
    with pytest.raises(InputError, match=cause):
        parallel_env("forage", **{"partners": "saved"} | arguments)


def test_a_wrong_partner_leaves_the_episode_going_and_an_unknown_option_warns():
    env = pooled(["idle", {"controller": "bayes", "name": "expert"}])
    env.reset(seed=0)
    for wrong, cause in [
        ("exprt", "did you mean 'expert'"),
        ("saved", "one partner"),
        (0, "not 0"),
    ]:
        with pytest.raises(InputError, match=f"options.partner: .*{cause}"):
            env.reset(options={"partner": wrong})
    env.step(0)
    with pytest.warns(UserWarning, match="ignores the option 'parnter'"):
        env.reset(options={"parnter": "idle"})
    with pytest.raises(InputError, match="every seat learns"):
        parallel_env("forage").reset(options={"partner": "idle"})
    with pytest.raises(InputError, match="no pool"):
        gym_env("forage").add_partner("idle")
