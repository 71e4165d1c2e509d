"""The batch world draws its scenes from the reference's distribution."""

import numpy as np
import pytest
from scipy.stats import binomtest, ks_2samp

from teamcollab.learning import batch_env
from teamcollab.protocol import InputError
from teamcollab.tasks.hazards.batch.scenes import odds_of
from teamcollab.tasks.hazards.scene import read_sensor
from teamcollab.world.installed import draw_scene
from tests.learning.batch.cases import CASES

# The north-east corner of a room is walled off, and so is the west of the goal.
WALLED_OFF = {
    "room": [[2, 4, 2, 2], [2, 2, 4, 2]],
    "goal": [[-0.5, -0.9, -0.5, 0.9], [-0.5, 0.9, -1.7, 0], [-1.7, 0, -0.5, -0.9]],
}


def measures(robots, boxes, dangerous, weights, stated, odds):
    """Numbers of which each scene gives one."""
    apart = np.linalg.norm(boxes[:, :, None] - boxes[:, None], axis=-1)
    between = np.linalg.norm(robots[:, 0] - robots[:, -1], axis=-1)
    found = {
        "robots apart": between,
        "boxes apart": np.where(apart, apart, 99).min((1, 2)),
        "nearest box to the origin": np.linalg.norm(boxes, axis=-1).min(1),
        "farthest box": abs(boxes).max((1, 2)),
        "farthest robot": np.linalg.norm(robots, axis=-1).max(1),
        "dangerous": dangerous.sum(1),
        "weight": weights.sum(1),
        "right verdicts": ((odds > 1) == dangerous[:, None]).sum((1, 2)),
    }
    for end in 0, 1, -1:
        own, number = end % robots.shape[1], end % boxes.shape[1]
        found |= {
            **{f"robot {end} {axis}": robots[:, own, n] for n, axis in enumerate("xy")},
            **{f"box {end} {axis}": boxes[:, number, n] for n, axis in enumerate("xy")},
            **{f"robot {end} accuracy {n}": stated[:, own, n] for n in (0, 1)},
            f"box {end} danger": dangerous[:, number],
            f"box {end} weight": weights[:, number],
            f"odds {end}": odds[:, own, number],
        }
    return {key: np.float32(values) for key, values in found.items()}


def of_the_batch(env):
    env.reset(seed=0)
    _, robots, boxes, odds, *_ = env.worlds
    places = (np.stack([each["x"], each["y"]], -1) for each in (robots, boxes))
    stated = np.stack([robots["benign_accuracy"], robots["dangerous_accuracy"]], -1)
    return measures(*places, boxes["dangerous"], boxes["weight"], stated, odds)


def of_the_reference(scenario, count):
    rows = []
    for seed in map(str, range(count)):
        try:
            scene = draw_scene(scenario, seed)
        except InputError:
            continue
        robots, boxes = scene.robots, scene.objects
        readings = [[read_sensor(scenario, seed, r, box) for box in boxes] for r in robots]
        rows.append(
            (
                *([(each.x, each.y) for each in bodies] for bodies in (robots, boxes)),
                [box.dangerous for box in boxes],
                [box.weight for box in boxes],
                [(r.stated_benign_accuracy, r.stated_dangerous_accuracy) for r in robots],
                [[each.verdict == "dangerous" for each in row] for row in readings],
            )
        )
    *rest, stated, verdicts = map(np.array, zip(*rows, strict=True))
    return measures(*rest, stated, odds_of(verdicts, stated))


def unlike(arguments, count, **changes):
    reference = batch_env(envs=1, **arguments).scenario
    changed = arguments | {"settings": arguments.get("settings", {}) | changes}
    ours, theirs = (
        of_the_batch(batch_env(envs=count, **changed)),
        of_the_reference(reference, count),
    )
    # Some three hundred measures are compared in all, and none should differ by chance.
    return [key for key in ours if ks_2samp(ours[key], theirs[key], method="asymp").pvalue < 1e-6]


@pytest.mark.parametrize("name", ["forage", "scripted"])
def test_scenes_are_like_the_references(name):
    assert unlike(CASES[name], 400) == []


@pytest.mark.acceptance
@pytest.mark.parametrize("name", [name for name in CASES if name != "large"])
def test_many_scenes_are_like_the_references(name):
    assert unlike(CASES[name], 4000) == []


@pytest.mark.acceptance
def test_scenes_in_a_goal_zone_are_like_the_references():
    settings = {"map": {"zones": [{"name": "dock", "x": [-4, -1], "y": [-1, 1]}]}, "goal": "dock"}
    assert batch_env("forage", 1, settings=settings).scenes.placement.is_quick
    assert unlike({"scenario": "forage", "settings": settings}, 4000) == []


@pytest.mark.acceptance
@pytest.mark.parametrize(
    "change",
    [{"goal_radius": 2.8}, {"object_size": 0.45}, {"weight_decay": 0.45}],
    ids=lambda change: next(iter(change)),
)
def test_scenes_of_a_slightly_different_scenario_are_told_apart(change):
    assert unlike(CASES["paper"], 1000, **change)


@pytest.mark.parametrize("part", WALLED_OFF)
def test_nothing_starts_where_no_robot_could_get_to(part):
    env = batch_env("forage", 60, settings={"map": {"walls": WALLED_OFF[part]}})
    env.reset(seed=0)
    _, robots, boxes, *_ = env.worlds
    assert not ((boxes["x"] > 2) & (boxes["y"] > 2) & (part == "room")).any()
    assert not env.scenes.placement.is_quick
    assert part == "room" or not (np.hypot(robots["x"] + 0.9, robots["y"]) < 0.3).any()


def test_a_seed_that_finds_no_room_is_passed_over_unless_all_do():
    cramped = {"robots": 4, "goal_radius": 0.85}
    env = batch_env("forage", 30, settings=cramped)
    assert 0 < len(of_the_reference(env.scenario, 30)["weight"]) < 30
    assert np.isfinite(env.reset(seed=0)[0]).all()
    with pytest.raises(InputError, match="no place for robot"):
        batch_env("forage", 1, settings=cramped | {"goal_radius": 0.4})


def test_a_closet_that_holds_nothing_does_not_slow_the_resets():
    closet = [[-1, 10, -1, 8], [-1, 8, 1, 8], [1, 8, 1, 10]]
    assert batch_env("paper", 1, settings={"map": {"walls": closet}}).scenes.placement.is_quick


def test_a_sensor_is_right_as_often_as_its_true_accuracy_whatever_it_is_told():
    sensor = {"benign_accuracy": 0.2, "dangerous_accuracy": 0.7, "stated_benign_accuracy": 0.9}
    env = batch_env("forage", 2000, settings={"scripted_robots": {"B": sensor}})
    env.reset(seed=0)
    says_dangerous, is_dangerous = env.worlds.odds[:, 1] > 1, env.worlds.boxes["dangerous"]
    for chosen, chance in (is_dangerous, 0.7), (~is_dangerous, 0.8):
        assert binomtest(says_dangerous[chosen].sum(), chosen.sum(), chance).pvalue > 1e-3
