"""Demonstrations of a policy give back exactly what it was shown and what it chose."""

import json
from pathlib import Path

import numpy as np
import pytest

from teamcollab.controllers import Registry
from teamcollab.learning import demonstrations, load_policy, parallel_env
from teamcollab.protocol import Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario

SMALL_RESCUE = Path(__file__).parents[3] / "examples" / "small-rescue.yaml"
MOVEMENTS = ["discrete", "targets", "continuous"]
FORAGE = "forage", {"duration_s": 7, "max_speed": 3, "pick_up_s": 0.2, "put_down_s": 0.2}
RESCUE = SMALL_RESCUE, {"duration_s": 7, "max_speed": 4}
LONG = {"duration_s": 120}
SLOW = pytest.mark.acceptance
CASES = [
    *((FORAGE, {"movement": m, "reward": "shaped"}) for m in MOVEMENTS),
    *((RESCUE, {"movement": m, "period": 3, "voting": m == "targets"}) for m in MOVEMENTS),
    (FORAGE, {"observation": ["camera", "occupancy"], "camera_size": (16, 16), "period": 37}),
    *(
        pytest.param((name, LONG), {"movement": m, "reward": reward, "period": period}, marks=SLOW)
        for m in MOVEMENTS
        for name, reward, period in [
            ("paper", "shaped", 4),
            ("narrow", "paper", 1),
            ("rescue", "shaped", 5),
            ("blocks", "score", 9),
        ]
    ),
]


def any_valid(env, mask, rng):
    chosen = rng.choice(np.flatnonzero(mask))
    if env.interface.movement != "continuous":
        return chosen
    scores = np.where(np.arange(len(mask)) == chosen, 1, -1)
    return np.array([*rng.uniform(-1, 1, 2), *scores], np.float32)


def assert_same(episode, steps):
    observations, masks, actions, *rewards = zip(*steps, strict=True)
    if isinstance(episode.observations, dict):
        for view, found in episode.observations.items():
            assert np.array_equal(found, [each[view] for each in observations])
    else:
        assert np.array_equal(episode.observations, observations)
    assert np.array_equal(episode.masks, masks)
    assert np.array_equal(episode.actions, actions)
    assert not rewards or episode.rewards.tolist() == list(rewards[0])
    assert episode.mapped.all()


@pytest.mark.parametrize(("scenario", "options"), CASES)
def test_an_episode_of_the_environment(tmp_path, scenario, options):
    env = parallel_env(scenario[0], settings=scenario[1], record=tmp_path, **options)
    rng, steps = np.random.default_rng(0), {agent: [] for agent in env.possible_agents}
    observations, infos = env.reset(seed=3)
    while env.agents:
        masks = {agent: infos[agent][env.mask_key] for agent in env.agents}
        actions = {agent: any_valid(env, mask, rng) for agent, mask in masks.items()}
        after, rewards, _, _, infos = env.step(actions)
        for agent, own in steps.items():
            own.append((observations[agent], masks[agent], actions[agent], rewards[agent]))
        observations = after
    found = demonstrations(
        tmp_path, env.interface, who="remote", reward=options.get("reward", "team")
    )
    assert (found.feature_names, found.action_names) == (env.feature_names, env.action_names)
    assert [each.robot for each in found.episodes] == env.possible_agents
    for episode in found:
        assert_same(episode, steps[episode.info.robot])
        assert episode.info.ended_by == env.result.ended_by
    assert found.unmapped == {}


@pytest.mark.parametrize("movement", MOVEMENTS)
@pytest.mark.parametrize("scenario", [FORAGE, RESCUE], ids=["hazards", "delivery"])
def test_a_policy_file_that_takes_over_a_seat(tmp_path, scenario, movement):
    """Its steps count from the hand-over, and the stop that was made for it is not its own."""
    env = parallel_env(scenario[0], settings=scenario[1], movement=movement)
    rng, extra = np.random.default_rng(1), 2 * (movement == "continuous")
    weights = rng.normal(0, 0.3, (len(env.action_names) + extra, len(env.feature_names)))
    layer = {"weights": weights.tolist(), "biases": [0] * len(weights)}
    fit = {"features": env.feature_names, "actions": env.action_names}
    fit |= {"task": env.scenario.task, "kinds": sorted(env.scenario.kinds)}
    saved = {"format": 1, "interface": env.interface.model_dump(), "layers": [layer], "fit": fit}
    saved |= {"robots": env.scenario.robots, "objects": env.scenario.last_object}
    (tmp_path / "any.policy").write_text(json.dumps(saved))
    steps = {"A": [], "B": []}

    class Witnessed(load_policy(tmp_path / "any.policy")):
        def choose(self, observation, mask):
            action = chosen = super().choose(observation, mask)
            if extra:
                best = np.where(mask, action[2:], -np.inf).argmax()
                scores = np.where(np.arange(len(mask)) == best, 1, -1)
                action = np.array([*action[:2], *scores], np.float32)
            steps[self.robot].append((observation, mask, action))
            return chosen

    registry, seats = Registry(), [Seat(controller="mine"), Seat(controller="partner")]
    registry.add("mine", Witnessed)
    with (tmp_path / "run.jsonl").open("w", encoding="utf-8") as file:
        rules = load_scenario(*scenario)
        session = Session(rules, "5", seats, registry=registry, write=file.write)
        while not session.finished:
            if session.tick == 13:
                session.hand_over("B", seats[0])
            session.step()
    found = demonstrations(tmp_path, env.interface, who="mine")
    assert [(each.info.robot, each.ticks[0]) for each in found] == [("A", 0), ("B", 13)]
    for episode in found:
        assert_same(episode, steps[episode.info.robot])


def test_two_routes_to_one_point_are_told_apart(tmp_path):
    placed = {"scripted_robots": {"B": {"position": [0, 0]}}}
    env = parallel_env("forage", settings=placed, movement="targets", record=tmp_path)
    env.reset(seed=0)
    chosen = [env.action_names.index(name) for name in ("to_teammate1", "to_goal")]
    for action in chosen:
        env.step({"A": action, "B": 0})
    env.close()
    assert demonstrations(tmp_path, env.interface, who="remote")[0].actions.tolist() == chosen
