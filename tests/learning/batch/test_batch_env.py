import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import teamcollab
from teamcollab.learning import batch_env, load_policy, parallel_env, save_policy
from teamcollab.protocol import InputError
from teamcollab.world import Scenario, load_scenario

BRIEF = {"duration_s": 1}
"""Five steps."""
DOOR = {"name": "gate", "span": [-4, 6, -6, 4]}


def play(env, steps, seed=None):
    observations, info = env.reset(seed=seed)
    rng, seen = np.random.default_rng(0), [observations]
    for _ in range(steps):
        mask = info["action_mask"]
        observations, *_, info = env.step((rng.random(mask.shape) * mask).argmax(-1))
        seen.append(observations)
    return np.array(seen)


def test_it_has_the_references_interface():
    env, reference = batch_env(envs=3, voting=True), parallel_env(voting=True)
    for name in "interface", "feature_names", "action_names", "state_names":
        assert getattr(env, name) == getattr(reference, name)
    assert env.single_observation_space == reference.observation_space("A")
    assert env.single_action_space == reference.action_space("A")
    seen = play(env, 20)
    assert (seen.shape, seen.dtype) == ((21, 3, 5, 244), np.float32)
    assert abs(seen).max() <= 1


def test_a_seed_fixes_every_episode_and_no_scene_comes_twice():
    env = batch_env("forage", 50, settings=BRIEF)
    seen = play(env, 50, seed=7)
    assert np.array_equal(seen, play(batch_env("forage", 50, settings=BRIEF), 50, seed="7"))
    starts = np.concatenate([seen[::5], play(env, 0), play(env, 0, seed=8)])[:, :, 0]
    offsets = [index for index, name in enumerate(env.feature_names) if name.endswith("dx")]
    assert len(np.unique(starts[..., offsets].reshape(13 * 50, -1), axis=0)) == 13 * 50


def test_only_a_world_that_ends_begins_anew():
    env = batch_env("forage", 3, voting=True)
    time_left, vote = env.feature_names.index("own.time_left"), env.action_names.index("vote")
    env.reset(seed=0)
    for _ in range(5):
        env.step(np.full((3, 2), env.action_names.index("sense")))
    observations, _, terminations, truncations, info = env.step([[0, 0], [vote, vote], [vote, 0]])
    assert (terminations.tolist(), truncations.tolist()) == ([False, True, False], [False] * 3)
    final = info["final_observation"]
    assert np.array_equal(observations[::2], final[::2])
    assert final[1, 0, time_left] < 1 == observations[1, 0, time_left]
    remembered = [
        n for n, name in enumerate(env.feature_names) if name.endswith(("sensed", "voted"))
    ]
    assert final[1][:, remembered].any()
    assert not observations[1][:, remembered].any()
    assert not info["action_mask"][1, :, env.action_names.index("report")].any()


def test_what_a_step_returns_is_the_callers_own():
    env, twin = batch_env("forage", 4), batch_env("forage", 4)
    first, info = env.reset(seed=0)
    kept = twin.reset(seed=0)[0]
    info["action_mask"][:] = 1
    actions = np.full((4, 2), env.action_names.index("put_down"))
    assert np.array_equal(env.step(actions)[0], twin.step(actions)[0])
    assert np.array_equal(first, kept)


def test_a_pickled_environment_goes_on_from_where_it_was():
    env = batch_env("forage", 4, settings=BRIEF)
    play(env, 3, seed=0)
    copy, actions = pickle.loads(pickle.dumps(env)), np.ones((4, 2), np.uint8)
    for _ in range(4):
        assert np.array_equal(env.step(actions)[0], copy.step(actions)[0])


def test_a_lone_robot_with_no_sentences_plays():
    env = batch_env("forage", 2, settings={"robots": 1, **BRIEF}, sentences=[])
    assert play(env, 6).shape == (7, 2, 1, len(env.feature_names))


class Linear:
    """As much of torch's as `save_policy` reads."""

    def __init__(self, weight, bias):
        self.weight, self.bias = weight, bias


def test_a_policy_saved_from_it_takes_a_seat_in_the_reference(tmp_path):
    env, path = batch_env("forage", 1, period=2), tmp_path / "east.policy"
    prefers_east = 99 * (np.array(env.action_names) == "east")
    save_policy(path, Linear(np.zeros((17, len(env.feature_names))), prefers_east), env)
    assert load_policy(path).interface == env.interface
    reference = parallel_env("forage", team=f"remote,{path}")
    reference.reset(seed=0)
    for _ in range(3):
        reference.step({"A": 0})
    assert reference.state()[reference.state_names.index("B.heading_cos")] == 1


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        (np.zeros((2, 3), int), r"shape \(3, 2\), by world and agent, not int64 of shape \(2, 3\)"),
        (np.zeros(6, int), r"not int64 of shape \(6,\)"),
        (np.zeros((3, 2)), "not float64"),
        (np.zeros((3, 2), bool), "not bool"),
        ({"A": 0, "B": 0}, "not object"),
        ([[0, 0], [0], [0, 0]], "this is no array"),
        ([[0, 0], [0, 17], [0, 0]], r"actions\[1, 1\]: .* from 0 to 16, not 17"),
        ([[0, 0], [0, 0], [-1, 0]], r"actions\[2, 0\]: .* not -1"),
        (np.full((3, 2), 2**63, np.uint64), f"not {2**63}"),
    ],
)
def test_wrong_actions_are_refused_and_change_nothing(actions, cause):
    env = batch_env("forage", 3)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(actions)
    env.reset()
    before = env.state()
    with pytest.raises(InputError, match=cause):
        env.step(actions)
    assert np.array_equal(env.state(), before)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"scenario": "rescue"}, "task: the batch world does not cover 'delivery'"),
        ({"scenario": "narrow"}, "codec, hearing: the batch world does not cover these"),
        ({"settings": {"view_radius": 4}}, "view_radius: the batch world does not cover"),
        ({"settings": {"profiles": {"A": {"speed": 2}}}}, "^profiles: "),
        ({"settings": {"kinds": {"rock": {}}, "things": [{"kind": "rock"}]}}, "^kinds, things: "),
        ({"settings": {"events": [{"at_s": 5, "announce": "Hurry"}]}}, "^events: "),
        ({"settings": {"map": {"doors": [DOOR]}}}, "^map.doors: "),
        (
            {"settings": {"map": {"rooms": [{"x": [-10, 10], "y": [4, 10], "admits": 1}]}}},
            "^map.rooms.0.admits: ",
        ),
        ({"observation": "camera"}, "^observation: the batch"),
        ({"movement": "targets"}, "^movement: the batch"),
        ({"sentences": "Object {object} is dangerous"}, "^sentences: .* tells of an object"),
        ({"sentences": "I need help to carry object 3"}, "^sentences: .* by its number"),
        ({"sentences": "B, follow me"}, "^sentences: .* addressed to one robot"),
        ({"sentences": "follow me please"}, "^sentences: .* as in 'Follow me'"),
        ({"team": "remote,bayes"}, "^team: .* controllers"),
        ({"partners": ["bayes"]}, "^partners: .* controllers"),
        ({"reward": lambda before, after, robot: 0}, "^reward: .* a function"),
        ({"reward": "shapd"}, "did you mean 'shaped'"),
        ({"record": "runs"}, "^record: the batch"),
        ({"render_mode": "rgb_array"}, "^render_mode: the batch"),
        ({"perod": 2}, "did you mean 'period'"),
        *(({"envs": envs}, "^envs: use a whole number from 1 to") for envs in (0, 2.5, 10**9)),
    ],
)
def test_what_it_does_not_cover_is_refused_by_name(arguments, cause):
    with pytest.raises(InputError, match=cause):
        batch_env(**arguments)


def test_a_setting_that_is_added_later_is_refused_unless_it_is_at_its_default():
    class Later(Scenario):
        friction: float = 0

    paper = load_scenario("paper").model_dump()
    batch_env(Later(**paper), 1)
    with pytest.raises(InputError, match=r"^friction: the batch world does not cover"):
        batch_env(Later(**paper, friction=0.5), 1)


def python(code, **options):
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_numba_is_needed_only_to_make_one():
    said = python(
        "import sys; sys.modules['numba'] = None\n"
        "from teamcollab.learning import batch_env, parallel_env\n"
        "parallel_env('forage').reset()\n"
        "try: batch_env()\n"
        "except ImportError as error: print(error)"
    )
    assert "pip install 'teamcollab[batch]'" in said


@pytest.mark.acceptance
def test_compiled_code_is_cached_until_any_rule_changes_even_where_the_package_is_read_only(
    tmp_path,
):
    package = tmp_path / "site" / "teamcollab"
    ignored = shutil.ignore_patterns("__pycache__", "static")
    shutil.copytree(Path(teamcollab.__file__).parent, package, ignore=ignored)
    # A file where a folder is wanted stops even root from writing.
    blocked = package / "tasks/hazards/batch/__pycache__"
    blocked.touch()

    def hits(home):
        variables = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"}
        variables |= {"HOME": str(home), "XDG_CACHE_HOME": str(home), "PYTHONPATH": ""}
        code = (
            "from teamcollab.learning import batch_env\n"
            "from teamcollab.tasks.hazards.batch.stepping import advance\n"
            "env = batch_env('forage', 1); env.reset(); env.step([[1, 1]])\n"
            "print(sum(advance.stats.cache_hits.values()))"
        )
        return json.loads(python(code, env=variables, cwd=package.parent))

    assert [hits(blocked), hits(tmp_path / "home"), hits(tmp_path / "home")] == [0, 0, 1]
    with blocked.with_name("motion.py").open("a") as rules:
        rules.write("# changed\n")
    assert hits(tmp_path / "home") == 0


def test_it_takes_the_calls_of_a_usual_training_loop():
    env = batch_env("forage", envs=1)
    env.reset(seed=0, options={})
    with pytest.raises(InputError, match=r"options\.partner: the batch world does not cover"):
        env.reset(options={"partner": "bayes"})
    env.close()
    with pytest.raises(RuntimeError, match="call reset"):
        env.step([[0, 0]])
    with pytest.raises(InputError, match=r"unknown key 'num_envs'.*envs"):
        batch_env("forage", num_envs=4)
