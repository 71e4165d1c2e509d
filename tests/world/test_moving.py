from math import cos, dist, pi, sin, tau
from random import Random

import pytest

from teamcollab.protocol import STOP, Arrived, Drive, GoTo, PutDown, Refused
from teamcollab.world import load_scenario
from tests.world.yard import Game, yard


def test_a_drive_shows_at_once_and_is_held_until_replaced():
    game = Game(yard([(0, 0)])).do(A=Drive(0.6, 0))
    assert game.place("A") == pytest.approx((0.03, 0))
    game.wait(19).do(A=STOP).wait(10)
    assert game.place("A") == pytest.approx((0.6, 0))
    assert game.world.task.score().robots[0].distance_m == 0.6


@pytest.mark.parametrize(("scenario", "top_speed"), [("paper", 1), ("paper-slow", 0.1)])
def test_speed_is_clamped_in_any_direction(scenario, top_speed):
    game = Game(load_scenario(scenario, {"robots": 1}))
    start = game.place("A")
    game.do(A=Drive(1e9, -1e9)).wait(19)
    assert dist(start, game.place("A")) == pytest.approx(top_speed)


def test_a_robot_faces_its_way_unless_given_a_heading():
    game = Game(yard([(0, 0)]))
    assert game.do(A=Drive(0, 1)).me("A").heading == 1.571
    assert game.do(A=STOP).me("A").heading == 1.571
    assert game.do(A=Drive(1, 0, heading=tau - 1)).wait(5).me("A").heading == -1


@pytest.mark.parametrize(
    ("scene", "stops_at"),
    [({"walls": [(2, -5, 2, 5)]}, 1.65), ({"objects": [(2, 0)]}, 1.55), ({}, 9.65)],
    ids=["wall", "object", "outer wall"],
)
def test_obstacles_stop_a_robot_and_pushing_covers_no_distance(scene, stops_at):
    game = Game(yard([(0, 0)], **scene)).do(A=Drive(1, 0)).wait(400)
    assert game.place("A") == pytest.approx((stops_at, 0), abs=0.01)
    assert game.world.robots[0].distance_m == pytest.approx(stops_at, abs=0.01)


def test_speed_does_not_squeeze_a_robot_through_a_gap_narrower_than_itself():
    walls = [(2, -10, 2, -0.33), (2, 0.33, 2, 10)]
    game = Game(yard([(0.05, 0)], walls=walls, max_speed=4)).do(A=Drive(4, 0)).wait(40)
    assert game.place("A")[0] < 2


def test_a_robot_slides_along_a_wall():
    game = Game(yard([(1.6, 0)], walls=[(2, -5, 2, 5)])).do(A=Drive(0.6, 0.6)).wait(39)
    assert game.place("A") == pytest.approx((1.65, 1.2), abs=0.01)


@pytest.mark.parametrize("max_speed", [0.1, 1, 4])
def test_a_crowd_cannot_shove_a_robot_that_stands_still(max_speed):
    crowd = [(-0.6, 0.1), (-1.2, 0), (-0.7, 0.7), (-1.8, 0.1)]
    game = Game(yard([(0, 0), *crowd], walls=[(-3, -0.4, 3, -0.36)], max_speed=max_speed))
    rng = Random(1)
    for _ in range(300):
        aims = {name: game.place(name) for name in "BCDE"}
        game.do(**{n: Drive(-9 * x, -9 * y + rng.uniform(-3, 3)) for n, (x, y) in aims.items()})
    assert game.place("A") == pytest.approx((0, 0), abs=1e-3)
    assert min(dist(game.place(name), (0, 0)) for name in "BCDE") < 0.52


def test_a_fast_robot_cannot_shove_a_slow_one_back():
    game = Game(yard([(0, 0), (1, 0)])).do(A=Drive(1, 0), B=Drive(-0.01, 0)).wait(100)
    assert game.place("B")[0] < 1
    assert dist(game.place("A"), game.place("B")) == pytest.approx(0.5, abs=0.01)


def test_go_to_rounds_a_wall_and_says_when_it_arrives():
    game = Game(yard([(0, 0)], walls=[(2, -3, 2, 1)])).travel("A", 4, 0)
    (arrived,) = game.told("A", Arrived)
    assert (arrived.x, arrived.y) == pytest.approx((4, 0), abs=0.01)
    assert 4.8 < game.world.robots[0].distance_m < 5
    assert arrived.tick <= 104


def test_go_to_without_a_route_is_refused_and_changes_nothing():
    game = Game(yard([(0, 0)], walls=[(5, -10, 5, 10)])).do(A=GoTo(0, 3)).do(A=GoTo(8, 0))
    assert [refusal.code for refusal in game.told("A", Refused)] == ["no_route"]
    assert game.me("A").destination == (0, 3)


def test_a_drive_ends_a_journey():
    game = Game(yard([(0, 0)])).do(A=GoTo(1, 0)).do(A=STOP).wait(40)
    assert game.me("A").destination is None
    assert not game.told("A", Arrived)


def test_a_journey_goes_round_an_object_that_is_set_down_in_its_way():
    game = Game(yard([(0, 0), (6, 0.6)], objects=[(6, 1.2)])).lift("B", 1)
    game.do(B=[Drive(0, 0, heading=-pi / 2), PutDown()]).travel("A", 8, 0)
    assert dist(game.world.things[0].position, (6, 0)) < 0.1
    assert game.place("A") == pytest.approx((8, 0), abs=0.01)


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.acceptance) for n in range(6, 40))]
)
def test_go_to_arrives_from_wherever_a_robot_has_wedged_itself(seed):
    rng = Random(seed)
    game = Game(load_scenario("paper", {"robots": 1, "objects": 20 if seed % 2 else 48}), str(seed))
    for box in rng.sample(game.world.things, 8):
        game.travel("A", *box.position)
        assert game.told("A", Refused) == []
        assert dist(game.place("A"), box.position) <= 1
        for _ in range(2):
            angle = rng.random() * tau
            game.do(A=Drive(cos(angle), sin(angle))).wait(rng.randrange(60))


SQUAD = [(0, 0), (0.75, 0.36), (0.75, -0.36)]


@pytest.mark.parametrize("around_robots", [False, True])
def test_a_journey_goes_round_a_squad_only_if_asked_to(around_robots):
    game = Game(yard(SQUAD)).do(A=GoTo(2, 0, around_robots=around_robots)).wait(120)
    assert (dist(game.place("A"), (2, 0)) < 0.01) is around_robots
    assert (game.place("B"), game.place("C")) == (SQUAD[1], SQUAD[2])


def test_a_journey_round_robots_waits_for_one_that_blocks_the_only_door():
    walls = [[1, -10, 1, -0.45], [1, 0.45, 1, 10]]
    game = Game(yard([(0, 0), (1, 0)], walls=walls)).do(A=GoTo(3, 0, around_robots=True)).wait(60)
    assert game.me("A").destination == (3, 0)
    game.travel("B", 2, 2).wait(80)
    assert game.place("A") == pytest.approx((3, 0))


@pytest.mark.parametrize("seed", range(20))
def test_a_journey_round_robots_ends_at_or_beside_any_point_in_a_crowd(seed):
    rng, crowd = Random(seed), [(-2.5, 0)]
    while len(crowd) < 5:
        place = rng.uniform(-1, 1), rng.uniform(-1, 1)
        if all(dist(place, other) > 0.75 for other in crowd):
            crowd.append(place)
    goal = rng.uniform(0, 2), rng.uniform(-1, 1)
    game = Game(yard(crowd)).do(A=GoTo(*goal, around_robots=True)).wait(240)
    is_covered = any(dist(goal, other) < 0.8 for other in crowd)
    assert len(game.told("A", Arrived)) == 1
    assert dist(game.place("A"), goal) < (1.2 if is_covered else 0.01)
