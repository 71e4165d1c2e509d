"""The environments on tasks other than the plain `hazards`."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from teamcollab.experiments import run_session
from teamcollab.learning import gym_env, load_policy, parallel_env, save_policy
from teamcollab.learning.codes.training import Training, train_code
from teamcollab.learning.environment import TaskFailed
from teamcollab.protocol import InputError
from teamcollab.recording import verify
from teamcollab.world import load_scenario
from tests.learning.policies import Erratic, erratic
from tests.learning.test_environment import play
from tests.tasks.installing import fires_installed, tasks_installed
from tests.tasks.ward import ward

pytestmark = [
    pytest.mark.filterwarnings("ignore:The old environment creation API"),
    pytest.mark.filterwarnings("ignore:reset ignores the option 'options'"),
]

SHORT = {"duration_s": 3}
POLICIES = Path(__file__).with_name("policies.py")
RUBBLE = """
kinds.rubble: {shape: rock, actions: {dig: {by: digging, seconds: 2, robots: 2}}}
things: [{kind: crate, at: [6, 0]}, {kind: rubble, blocks: east}]
"""
OBSTRUCTED = {
    "robots": 2,
    "objects": 3,
    "map.doors": [{"name": "gate", "span": [-4, 6, -6, 4]}],
    "kinds": {"rock": {"actions": {"clear": {"seconds": 1}}}},
    "things": [{"kind": "rock", "blocks": "gate"}],
    "words": {"dangerous": "radioactive", "object": "drum"},
}


class Episode:
    def __init__(self, scenario, **arguments):
        self.env = parallel_env(scenario, movement="targets", period=10, **arguments)
        self.observations, self.infos = self.env.reset(0)
        self.earned = {"A": 0, "B": 0}

    def number(self, kind):
        world = self.env._session.world
        return next(thing.number for thing in world.things if thing.kind == kind)

    def do(self, a="carry_on", b="carry_on", wait=0):
        for chosen in [(a, b), *[("carry_on", "carry_on")] * wait]:
            step = self.env.step(
                dict(zip("AB", map(self.env.action_names.index, chosen), strict=True))
            )
            self.observations, rewards, self.terminations, _, self.infos = step
            self.earned = {agent: self.earned[agent] + rewards[agent] for agent in "AB"}

    def sees(self, agent, *names):
        values = dict(zip(self.env.feature_names, self.observations[agent], strict=True))
        return pytest.approx([values[name] for name in names], abs=0.03)

    def may(self, agent, action):
        return self.infos[agent]["action_mask"][self.env.action_names.index(action)]


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize(
    ("scenario", "settings", "interface"),
    [
        ("rescue", {}, {"movement": "targets"}),
        ("blocks", {}, {"observation": ["occupancy", "camera"], "camera_size": [24, 16]}),
        ("fires", {}, {"movement": "continuous", "voting": True, "reward": "shaped"}),
        ("paper", OBSTRUCTED, {"observation": ["occupancy", "vector"]}),
    ],
)
def test_the_libraries_own_checks_pass(tmp_path, scenario, settings, interface):
    from pettingzoo.test import parallel_api_test, parallel_seed_test

    with fires_installed(tmp_path):
        rules = load_scenario(scenario, settings | SHORT)
        parallel_api_test(parallel_env(rules, **interface))
        parallel_seed_test(lambda: parallel_env(rules, **interface))
        team = ["remote", *["idle"] * (rules.robots - 1)]
        env = gym_env(rules, team=team, render_mode="rgb_array", **interface)
        check_env(env)
        assert env.mission.state_space.contains(env.mission.state())


@pytest.mark.parametrize(
    ("reward", "earned"),
    [
        ("team", [1, 1]),
        ("own", [1, 0]),
        ("shaped", [1, 0]),
        ("jobs_done", [1, 1]),
        (lambda old, new, me: new.robots[me]["jobs_done"] - old.robots[me]["jobs_done"], [0, 1]),
    ],
)
def test_a_pair_digs_through_and_delivers_by_the_masks(reward, earned):
    game = Episode(ward(RUBBLE), reward=reward)
    crate, rubble = game.number("crate"), game.number("rubble")
    row = f"object{rubble}"
    assert game.sees("A", f"{row}.is_rubble", f"{row}.blocks", f"{row}.can_dig") == [1, 1, 0]
    assert game.sees("B", f"{row}.can_dig", "own.is_digging", "room2.blocked") == [0.5, 1, 1]
    game.do("to_room1", f"to_{row}", wait=5)
    assert not game.may("B", "do_dig")
    game.do(f"to_{row}", wait=8)
    assert (game.may("A", "do_dig"), game.may("B", "do_dig")) == (0, 1)
    game.do(b="do_dig", wait=1)
    assert game.sees("B", "own.working", "own.progress") == [1, 0.5]
    assert game.sees("A", "teammate1.working") == [1]
    game.do(wait=2)
    assert game.sees("A", f"{row}.gone", "room2.blocked") == [1, 0]
    game.do(b="to_room1", wait=3)
    game.do(f"to_object{crate}", wait=3)
    game.do("pick_up")
    game.do("to_goal", wait=6)
    assert game.sees("A", "load.is_crate", "own.can_deliver") == [1, 1]
    game.do("put_down")
    assert (game.terminations, game.env.result.ended_by) == ({"A": True, "B": True}, "complete")
    assert list(game.earned.values()) == pytest.approx(earned)


def test_a_seat_sees_a_kind_only_as_it_can_tell_it_until_it_is_told():
    def start(kind):
        return Episode(
            ward(f"""
kinds.fine crate: {{sort_of: crate, told_apart: {{by: medic}}, deadline_s: 300}}
kinds.poor crate: {{sort_of: crate, told_apart: {{by: medic}}, colour: red}}
things: [{{kind: {kind} crate, at: [3, 1]}}]""")
        )

    fine, poor = start("fine"), start("poor")
    assert np.array_equal(fine.observations["B"], poor.observations["B"])
    assert np.array_equal(fine.infos["B"]["action_mask"], poor.infos["B"]["action_mask"])
    assert not np.array_equal(fine.env.state(), poor.env.state())
    assert fine.sees("A", "object1.is_fine_crate", "object1.time_left") == [1, 0.5]
    assert fine.sees("B", "object1.is_crate", "object1.is_fine_crate") == [1, 0]
    fine.do("report")
    assert fine.sees("B", "object1.is_fine_crate") == [1]
    assert not fine.may("A", "report")


def test_the_order_and_calls_for_help_are_in_the_scenarios_words():
    game = Episode(ward(RUBBLE + "order: crate\nwords: {object: item}"))
    assert game.sees("A", "order1.is_crate", "order2.is_crate") == [1, 0]
    assert game.env.interface.sentences[:3] == (
        "I need help to carry item {object}",
        "I need help to dig item {object}",
        "I need someone who can dig item {object}",
    )
    wanted = f"object{game.number('rubble')}.help_wanted"
    game.do(b="say1")
    assert game.sees("A", "teammate1.said1", wanted) == [1, 1]
    game.do(wait=10)
    assert game.sees("A", "teammate1.said1", wanted) == [0, 0]
    with pytest.raises(InputError, match=r"sentences: .I will saw item .* is not one sentence"):
        parallel_env(ward(RUBBLE), sentences=["I will saw item {object}"])


def test_hazards_with_an_obstacle_and_a_cover_story_has_both_verbs_and_sensing():
    scenario = load_scenario("paper", OBSTRUCTED)
    game = Episode(scenario, reward="shaped")
    game.do("to_object4", "to_object2", wait=30)
    assert game.may("A", "do_clear")
    game.do("do_clear", "sense", wait=3)
    assert game.sees("B", "object4.gone", "object2.sensed") == [1, 1]


def test_a_policy_plays_the_same_rescue_in_the_environment_and_in_run():
    scenario = load_scenario("rescue", {"duration_s": 30})
    env = parallel_env(scenario, **Erratic.interface.model_dump())
    observations, infos = env.reset(4)
    while env.agents:
        actions = {a: erratic(observations[a], infos[a]["action_mask"]) for a in env.agents}
        observations, *_, infos = env.step(actions)
        assert all(env.observation_space(a).contains(o) for a, o in observations.items())
    assert run_session(scenario, 4, f"{POLICIES}:Erratic").state_hash == env.result.state_hash
    assert env.result.messages > 3


def test_a_task_that_raises_is_not_passed_off_as_an_ending(tmp_path):
    with tasks_installed(tmp_path, unruly="tests.tasks.unruly:Unruly"):
        env = parallel_env(ward("task: unruly\nfault: step"), record=tmp_path)
        with pytest.raises(TaskFailed, match="unruly raised ZeroDivisionError: broken"):
            play(env, 0)
        assert (env.result.ended_by, verify(env.recording).outcome) == ("error", "match")
        with pytest.raises(InputError, match="own needs each robot's own measures"):
            parallel_env(ward("task: unruly"), reward="own").reset()


def saved(path, env):
    shape = len(env.action_names), len(env.feature_names)
    layer = type("Linear", (SimpleNamespace,), {})(weight=np.zeros(shape), bias=None)
    save_policy(path, [layer], env)
    return str(path)


def test_a_saved_policy_plays_where_its_numbers_mean_the_same(tmp_path):
    path = saved(tmp_path / "a.policy", parallel_env("rescue", movement="targets"))
    result = run_session(load_scenario("rescue-required", SHORT), 0, path)
    assert (result.errors, result.distance_m > 1) == ((), True)
    for scenario, cause in [
        (load_scenario("forage"), "for the task delivery, but this scenario's is hazards"),
        (load_scenario("blocks"), r"other kinds \(critical victim, .*\(block, "),
        (load_scenario("rescue", {"robots": 3}), "2 robots and 14 objects, .* has 3 and 14"),
        (load_scenario("rescue", {"profiles.A.abilities": "lifting"}), "without own.is_lifting"),
    ]:
        with pytest.raises(InputError, match=cause):
            run_session(scenario, 0, path)
    with pytest.raises(InputError, match="for the task hazards, but this scenario's is delivery"):
        load_policy(POLICIES.with_name("format-1.policy")).check_scenario(load_scenario("rescue"))


def test_reward_machines_and_learned_codes_refuse_other_tasks():
    with pytest.raises(InputError, match="hazards"):
        run_session("rescue", 0, "qrm")
    with pytest.raises(InputError, match="codec: learned codes are only for hazards"):
        load_scenario("rescue", {"codec": "learned"})
    training = Training(symbols=4, method="soft", rounds=10_000, seed="0")
    with pytest.raises(InputError, match="task: codes are learned only for hazards"):
        train_code(load_scenario("rescue"), training)
