"""What must hold however the robots behave."""

from dataclasses import replace
from itertools import combinations
from math import dist
from random import Random

import pytest

from teamcollab.physics import distance_to_segment
from teamcollab.protocol import Heard, ObjectSeen, Said, Sensed, Unloaded
from teamcollab.world import build_scenario, load_scenario
from tests.world.yard import Game, antics

CRAMPED = {
    "map": {
        "width": 8,
        "height": 8,
        "walls": [(1.5, -4, 1.5, 1), (-4, 1.5, 0, 1.5), (-1, -1.5, -4, -4), (2.5, 4, 4, 2)],
        "rooms": [{"x": (-4, 4), "y": (-4, 4)}],
    },
    "robots": 8,
    "objects": 10,
    "goal_radius": 1.6,
    "strength_radius": 1.5,
    "communication_radius": 2.5,
    "reach": 2,
    "pick_up_s": 0,
    "put_down_s": 0,
}


def seeds(quick):
    slow = (pytest.param(seed, marks=pytest.mark.acceptance) for seed in range(quick, 20))
    return pytest.mark.parametrize("seed", [*range(quick), *slow])


@seeds(3)
@pytest.mark.parametrize(
    "settings",
    [{}, {"max_speed": 4}, {"max_speed": 4, "robot_radius": 0.15, "object_size": 0.2}],
    ids=["usual", "fastest", "fastest and smallest"],
)
def test_nothing_crosses_a_wall_or_passes_through_anything(seed, settings):
    rules = build_scenario(CRAMPED, settings)
    game, rng = Game(rules, str(seed)), Random(seed)
    world, floor = game.world, game.world.ground.floor
    walls = (*floor.walls, *floor.outer_walls)
    for _ in range(800):
        before = [robot.position for robot in world.robots]
        loads = [robot.load for robot in world.robots]
        game.do(**antics(world, rng))
        resting = [box.position for box in world.things if box.status == "resting"]
        for robot, old, load in zip(world.robots, before, loads, strict=True):
            x, y = robot.position
            assert floor.sees(old, (x, y))
            assert max(abs(x), abs(y)) < 4
            assert dist(old, (x, y)) <= rules.max_speed / 20 + 0.011
            assert min(distance_to_segment(x, y, w) for w in walls) > 0.08 + rules.robot_radius
            for box_x, box_y in resting:
                outside = [max(abs(d) - rules.object_size / 2, 0) for d in (x - box_x, y - box_y)]
                assert dist(outside, (0, 0)) > rules.robot_radius - 0.02
            if load and load.status == "resting":
                assert floor.sees((x, y), load.position)
                assert floor.has_room(load.position, rules.object_size / 2)
        for one, other in combinations(world.robots, 2):
            assert dist(one.position, other.position) > 2 * rules.robot_radius - 0.02
    assert any(not e.collected for name in world.names for e in game.told(name, Unloaded))


@seeds(4)
def test_exactly_those_in_range_hear(seed):
    game, rng = Game(build_scenario(CRAMPED), str(seed)), Random(seed)
    names, places = game.world.names, []
    for _ in range(500):
        places.append({name: game.place(name) for name in names})
        game.do(**antics(game.world, rng))
    in_range = {
        (said.tick, speaker, hearer): dist(places[said.tick][speaker], place) <= 2.5
        for speaker in names
        for said in game.told(speaker, Said)
        for hearer, place in places[said.tick].items()
        if hearer != speaker
    }
    heard = {(e.tick, e.sender, name) for name in names for e in game.told(name, Heard)}
    assert heard == {utterance for utterance, near in in_range.items() if near}
    assert set(in_range.values()) == {True, False}


@seeds(3)
def test_a_limited_view_tells_of_all_that_is_in_sight_and_nothing_else(seed):
    game, rng = Game(build_scenario(CRAMPED, {"view_radius": 2.5}), str(seed)), Random(seed)
    world, within = game.world, game.world.ground.floor.within
    for _ in range(400):
        game.do(**antics(world, rng))
        eye = game.place("A")
        in_sight = [r.name for r in world.robots if within(eye, r.position, 2.5)]
        assert [robot.name for robot in game.state("A").robots] == in_sight
        known = {seen.object: seen for seen in game.told("A", ObjectSeen)}
        for box in world.things:
            seen = known.get(box.number)
            if within(eye, box.place, 2.5):
                assert seen.status == box.status
                assert box.status != "resting" or (seen.x, seen.y) == box.position
            elif seen and seen.tick == world.tick:
                assert seen.status == "missing"


@seeds(3)
@pytest.mark.parametrize("view_radius", [None, 4])
def test_the_danger_of_unsensed_objects_changes_nothing_that_a_robot_receives(seed, view_radius):
    scenario = load_scenario("quick", {"feedback": "end", "view_radius": view_radius})
    scenario = scenario.model_copy(update={"max_speed": 4, "pick_up_s": 0, "weight_decay": 0.2})
    game, rng = Game(scenario, str(seed)), Random(seed)
    script, states = [], []
    for _ in range(500):
        script.append(antics(game.world, rng))
        states.append(game.do(**script[-1]).state("A"))
    sensed = {r.object for event in game.told("A", Sensed) for r in event.readings}
    scene = game.world.scene
    boxes = [
        b if b.object in sensed else replace(b, dangerous=not b.dangerous) for b in scene.objects
    ]
    flipped = Game(scenario, str(seed), replace(scene, objects=tuple(boxes)))
    assert [flipped.do(**actions).state("A") for actions in script] == states
    assert flipped.logs["A"] == game.logs["A"]
    assert flipped.world.state_hash() != game.world.state_hash()
