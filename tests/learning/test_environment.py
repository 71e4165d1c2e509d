import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.utils.conversions import parallel_to_aec

from teamcollab.experiments import run_session
from teamcollab.learning import Interface, gym_env, parallel_env
from teamcollab.protocol import InputError
from teamcollab.recording import verify

# Importing PettingZoo's tests imports one of its own deprecated modules.
pytestmark = [
    pytest.mark.filterwarnings("ignore:The old environment creation API"),
    pytest.mark.filterwarnings("ignore:reset ignores the option 'options'"),
]

SHORT = {"duration_s": 4}
INTERFACES = [
    {},
    {"movement": "continuous", "voting": True},
    {"movement": "targets", "observation": "occupancy", "team": "remote,bayes"},
    {"observation": ["camera", "vector"], "camera_size": [24, 16]},
]


def play(env, seed):
    """Everything that a whole episode of random valid actions returns."""
    rng, returned = Random(0), [env.reset(seed)]
    while env.agents:
        masks = {agent: info["action_mask"] for agent, info in returned[-1][-1].items()}
        returned.append(env.step({a: rng.choice(np.flatnonzero(m)) for a, m in masks.items()}))
    return returned


@pytest.mark.parametrize("interface", INTERFACES, ids=str)
def test_pettingzoos_parallel_tests_pass(interface):
    from pettingzoo.test import parallel_api_test, parallel_seed_test

    parallel_api_test(parallel_env("forage", settings=SHORT, **interface))
    parallel_seed_test(lambda: parallel_env("forage", settings=SHORT, **interface))


# Agents go by their robots' letters, as they do in everything that is said.
@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
def test_pettingzoos_turn_based_and_state_tests_pass():
    from pettingzoo.test import api_test, state_test

    def make():
        return parallel_to_aec(parallel_env(settings=SHORT))

    api_test(make(), num_cycles=30)
    state_test(make(), parallel_env(settings=SHORT))


# The checker can try other render modes only for an environment in its registry.
@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize("interface", INTERFACES, ids=str)
def test_gymnasiums_checker_passes(interface):
    check_env(gym_env("forage", settings=SHORT, render_mode="rgb_array", **interface))


def test_a_whole_episode_is_identical_for_one_seed_and_stays_in_its_spaces():
    env = parallel_env(settings={"duration_s": 40, "view_radius": 4}, movement="targets", period=10)
    first, state = play(env, 5), env.state()
    assert data_equivalence(first, play(env, 5), exact=True)
    assert np.array_equal(state, env.state())
    assert env.state_space.contains(state)
    assert all(env.observation_space(a).contains(o) for step in first for a, o in step[0].items())
    assert not np.array_equal(first[0][0]["A"], env.reset(6)[0]["A"])


def test_a_pickled_environment_plays_the_same_episodes():
    env = parallel_env("forage", settings=SHORT, reward="paper", movement="targets")
    played = play(env, 5)
    assert data_equivalence(played, play(pickle.loads(pickle.dumps(env)), 5), exact=True)


def test_a_seed_gives_the_scene_of_run_and_fixes_later_scenes_that_no_other_seed_meets():
    env = parallel_env("forage", settings=SHORT, team="remote,idle", voting=True)
    env.reset(12)
    env.step({"A": env.action_names.index("vote")})
    assert env.result.seed == "12"
    assert env.result.dangerous_total == run_session("forage", 12, "idle").dangerous_total

    def next_scene(seed):
        env.reset(seed)
        return env.reset()[0]["A"].tobytes()

    assert next_scene(1) == next_scene(1) != env.reset(2)[0]["A"].tobytes()


def test_a_vote_terminates_and_the_time_limit_truncates():
    env = parallel_env("forage", settings={"duration_s": 1.1}, voting=True)
    env.reset(0)
    vote = env.action_names.index("vote")
    assert env.step({"A": vote, "B": 0})[2:4] == ({"A": False, "B": False},) * 2
    assert env.step({"A": 0, "B": vote})[2:4] == ({"A": True, "B": True}, {"A": False, "B": False})
    assert (env.agents, env.result.ended_by) == ([], "vote")
    with pytest.raises(RuntimeError, match="reset"):
        env.step({"A": 0, "B": 0})
    assert env.step({}) == ({},) * 5
    with pytest.raises(RuntimeError, match="reset"):
        env.step({})
    env.reset(0)
    steps = [env.step({"A": 0, "B": 0})[2:4] for _ in range(6)]
    assert steps[-1] == ({"A": False, "B": False}, {"A": True, "B": True})
    assert env.result.elapsed_s == 1.1


def test_without_voting_a_learner_seconds_a_working_teammate_but_not_an_idle_one():
    def ending(teammate):
        env = gym_env("forage", team=["remote", teammate])
        env.reset(seed=1)
        while not any(env.step(0)[2:4]):
            pass
        return env.mission.result.ended_by

    assert (ending("bayes"), ending("idle")) == ("vote", "timeout")


def test_whole_and_abandoned_episodes_are_recorded_and_verify(tmp_path):
    env = parallel_env("forage", settings={"duration_s": 10}, team="remote,bayes", record=tmp_path)
    play(env, 3)
    for _ in range(2):
        env.reset(3)
        env.step({"A": 1})
    env.close()
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == [f"forage_3{n}.jsonl" for n in (".2", ".3", "")]
    assert [verify(file).outcome for file in files] == ["match"] * 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"observaton": "vector"}, "did you mean 'observation'"),
        ({"observation": "image"}, r"'camera' \(got 'image'\)$"),
        ({"observation": []}, "at least one view"),
        ({"movement": "hop"}, "movement"),
        ({"reward": "tem"}, "did you mean 'team'"),
        ({"team": "bayes"}, "no seat learns"),
        ({"team": "remote,human"}, "live session"),
        ({"sentences": ["folow me"]}, "did you mean 'Follow me'"),
        ({"sentences": ["Sense room {object}"]}, "must stand for an object"),
        ({"settings": {"robots": 0}}, "robots"),
        ({"render_mode": "human"}, "rgb_array"),
    ],
)
def test_a_wrong_argument_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        parallel_env("forage", **arguments)


@pytest.mark.parametrize(
    ("movement", "wrong"),
    [("discrete", 17), ("discrete", -1), ("discrete", 1.5), ("continuous", [np.nan] * 11)],
)
def test_a_wrong_action_is_refused_and_changes_nothing(movement, wrong):
    env = parallel_env("forage", movement=movement)
    still = {"discrete": 0, "continuous": np.zeros(11)}[movement]
    moving = {"discrete": 1, "continuous": np.ones(11)}[movement]
    env.reset(0)
    env.step({"A": still, "B": still})
    expected = env.state()
    env.reset(0)
    for actions in ({"A": moving, "B": wrong}, {"A": moving}):
        with pytest.raises(InputError, match="action"):
            env.step(actions)
    env.step({"A": still, "B": still})
    assert np.array_equal(env.state(), expected)


def test_the_environment_loads_no_torch():
    code = "import sys, teamcollab.learning as l; l.parallel_env().reset(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pettingzoo" in loaded
    assert "torch" not in loaded


def test_a_whole_interface_is_taken_and_a_misspelled_argument_is_recognised():
    env = parallel_env("forage", interface=Interface(movement="targets"), period=8)
    assert env.interface == Interface(movement="targets", period=8)
    assert pickle.loads(pickle.dumps(env)).interface == env.interface
    with pytest.raises(InputError, match="did you mean 'partners'"):
        gym_env("forage", partner="bayes")
    env.reset(0)
    with pytest.raises(InputError, match="a dictionary of one action each"):
        env.step([0, 0])
