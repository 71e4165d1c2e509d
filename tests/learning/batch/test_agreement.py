"""From equal states, one step of the batch world agrees with one of the reference."""

from collections import Counter

import numpy as np
import pytest

from teamcollab.physics import Floor
from teamcollab.tasks.hazards.batch.arrays import RESTING
from tests.learning.batch.cases import CASES
from tests.learning.batch.comparison import Comparison
from tests.learning.batch.twins import Play

EVENTS = (
    *("read benign", "read dangerous", "read a load", "revealed"),
    *("heard Reading", "heard NeedHelp", "heard OfferHelp", "heard FollowMe", "out of earshot"),
    *("lifted alone", "lifted together", "helper behind a wall"),
    *("put in goal", "put outside goal", "fell in goal", "fell outside goal"),
    *("refused too_heavy", "refused out_of_reach", "refused too_fast"),
    *("hit a wall", "hit a box", "hit a robot", "jammed", "voted", "terminated", "truncated"),
)
FEW_STEPS = {
    "paper": 700,
    "warren": 1500,
    "crowd": 600,
    "forage": 700,
    "pair": 900,
    "scripted": 700,
    "fast": 800,
    "large": 30,
}


def check(plays, least):
    met = Counter()
    for name, play in plays:
        found, steps = Comparison(play), len(play.actions)
        near = np.mean(found.errors_m <= 0.02)
        print(f"{name}: {steps} steps, {near:.2%} within 2 cm, {len(found.excused)} at an edge")
        assert found.faults == {}, name
        assert near >= 0.99, name
        assert len(found.excused) <= 2 + steps / 100, name
        met += play.met
    print(dict(met))
    assert {event: met[event] for event in EVENTS if met[event] < least} == {}


def notices(play, key, change):
    def tamper(env):
        env._rules[key] = change(env._rules[key])

    found = Comparison(play, tamper)
    return bool(found.faults) or np.mean(found.errors_m <= 0.02) < 0.99


def check_bodies_stay_apart(play):
    """Over many steps, as one step from a copy never relies on an earlier look round."""
    env, wary, rules = play.copied(), play.copied(), play.scenario
    for step in range(30):
        actions = np.roll(play.actions, step // 10, axis=0)
        wary.worlds.robots["leeway"] = 0
        env.np_random, wary.np_random = np.random.default_rng(step), np.random.default_rng(step)
        assert np.array_equal(env.step(actions)[0], wary.step(actions)[0])
    robots, boxes = (np.stack([each["x"], each["y"]], -1) for each in env.worlds[1:3])
    floor, radius = Floor(rules.map.width, rules.map.height, rules.map.walls), rules.robot_radius
    assert all(floor.has_room(place, radius - 0.005) for place in robots.reshape(-1, 2).tolist())
    first, second = np.triu_indices(rules.robots, 1)
    assert np.linalg.norm(robots[:, first] - robots[:, second], axis=-1).min() > 2 * radius - 0.005
    to_boxes = (abs(robots[:, None] - boxes[:, :, None]) - rules.object_size / 2).clip(0)
    is_resting = env.worlds.boxes["status"] == RESTING
    assert np.linalg.norm(to_boxes[is_resting], axis=-1).min() > radius - 0.005


def test_each_step_of_varied_play_agrees_and_a_wrong_rule_would_not():
    plays = {name: Play(CASES[name], steps) for name, steps in FEW_STEPS.items()}
    check(plays.items(), least=2)
    for key in "strength_radius", "radio_radius", "sensing_radius", "reach", "stride":
        assert notices(plays["paper"], key, lambda value: value * 1.15), key
    check_bodies_stay_apart(plays["paper"])


@pytest.mark.acceptance
def test_many_steps_of_varied_play_agree():
    steps = dict.fromkeys(CASES, 15_000) | {"large": 1000}
    check(((name, Play(CASES[name], steps[name], seed=1000)) for name in CASES), least=50)


@pytest.mark.acceptance
@pytest.mark.parametrize("name", ["warren", "crowd", "fast"])
def test_nothing_sinks_into_anything_over_many_steps(name):
    check_bodies_stay_apart(Play(CASES[name], 3000))


@pytest.mark.acceptance
def test_a_small_change_to_any_number_of_the_rules_is_noticed():
    plays = [Play(CASES[name], 2500) for name in ("warren", "scripted", "pair", "crowd")]
    rules = plays[0].copied()._rules
    changes = {
        key: (lambda value: value - 1) if rules[key].dtype == int else (lambda value: value * 0.85)
        for key in rules.dtype.names
    }
    # That one sizes the arrays.
    del changes["sentences"]
    changes |= dict.fromkeys(("has_blank", "asks_help", "implies", "voting"), np.zeros_like)
    changes |= {"walls": lambda walls: walls * 0.97}
    unnoticed = [k for k, by in changes.items() if not any(notices(p, k, by) for p in plays)]
    assert unnoticed == []
