from math import cos, sin, tau
from random import Random

import pytest

from teamcollab.protocol import Arrived, DoorSeen, Drive, GoTo, PickUp, Refused, Work
from tests.tasks.ward import EAST, EAST_DOOR, WARD, Ward, ward

DRAWING = WARD.split("drawing: |\n")[1].split("  legend")[0]
ROCK = """
kinds.rock: {actions: {clear: {seconds: 1}}}
things: [{kind: crate, at: [7, 2]}, {kind: rock, blocks: east}]
"""


def drawn(old, new, legend=""):
    marks = f"{{Z: {{zone: bay}}, w: west, e: east, {legend}}}"
    return f"map:\n  legend: {marks}\n  drawing: |\n{DRAWING.replace(old, new)}"


def limited(more=""):
    return drawn("", "").replace("e: east", f"e: {{room: east, admits: 1, {more}}}")


def test_a_legend_names_rooms_and_zones_and_doors_take_their_rooms_names():
    scenario = ward()
    plan = scenario.map
    assert {name: (area.x, area.y) for name, area in plan.places.items()} == {
        "west": ((-8, -4), (-3, 3)),
        "east": ((4, 8), (-3, 3)),
        "bay": ((-1.5, 1.5), (-1.5, 1.5)),
    }
    assert {door.name: door.span for door in plan.doors} == {
        "west door": (-4, 1, -4, -1),
        "east door": (4, 1, 4, -1),
    }
    assert scenario.goal == "bay"


def test_the_goal_may_be_anywhere_with_a_wall_at_the_centre():
    moved = drawn("ZZZ", ".#.").replace("#www#.......#", "#www#ZZ.....#", 1)
    game = Ward(moved)
    assert game.me("A").in_goal
    assert game.deliver("A", 1, to=(-2.2, 2.2)).world.ended_by == "complete"


def test_a_closed_door_hides_a_room_and_opens_only_for_its_own():
    locked = drawn("+eee", "deee", "d: {open: false, opens_for: digging}")
    game = Ward(locked + "things: [{kind: crate, at: [6, 0]}]").travel("A", *EAST)
    assert game.place("A")[0] < 4
    assert game.told("A", Refused)[0].message == "The east door is closed."
    game.do(A=Drive(4, 0)).wait(20)
    assert (game.place("A")[0] < 3.7, game.seen("A", "crate")) == (True, [])
    game.travel("A", -6, 2).travel("B", *EAST)
    assert game.place("B")[0] > 5
    assert [door.open for door in game.told("B", DoorSeen)] == [True]
    assert game.told("A", DoorSeen) == []
    assert [door.door for door in game.travel("A", 2, 0).told("A", DoorSeen)] == ["east door"]


def test_a_door_waits_to_close_until_nobody_stands_in_it():
    game = Ward("events: [{at_s: 4, close: east}]").travel("A", *EAST_DOOR).wait(100)
    doorway = game.world.ground.doorways["east door"]
    assert doorway.is_open
    assert not game.travel("A", 0, 2).world.ground.doorways["east door"].is_open


def test_a_journey_ends_at_an_obstacle_and_goes_through_once_it_is_cleared():
    game = Ward(ROCK).travel("A", *EAST)
    (refusal,) = game.told("A", Refused)
    assert (refusal.code, refusal.object) == ("blocked", game.number("rock"))
    game.do(A=Work(game.number("rock"))).wait(20).travel("A", *EAST)
    assert game.place("A") == pytest.approx(EAST, abs=0.02)


def test_nothing_is_lifted_through_an_obstacle():
    game = Ward(ROCK.replace("[7, 2]", "[5, 0]") + "reach: 3").visit("A", "rock")
    assert game.do(A=PickUp(game.number("crate"))).refusals("A") == ["out_of_reach"]


def test_going_to_an_obstacle_arrives_within_reach_of_it():
    game = Ward(ROCK).visit("A", "rock")
    assert (len(game.told("A", Arrived)), game.refusals("A")) == (1, [])
    assert game.do(A=Work(game.number("rock"))).me("A").handling == "working"


def test_a_route_gives_away_no_obstacle_but_goes_round_one_that_it_meets():
    two_doors = drawn("#www#.......#eee#\n    ####", "#www#.......+eee#\n    ####")
    blocked, free = (
        Ward(two_doors + ROCK.replace("blocks: east", "blocks: east door")),
        Ward(two_doors),
    )
    for game in blocked, free:
        game.do(A=GoTo(7, 0)).wait(3)
    assert blocked.place("A") == free.place("A")
    assert blocked.wait(100).place("A") == pytest.approx((7, 0), abs=0.02)
    assert blocked.refusals("A") == []


def test_an_obstacle_may_be_carried_out_of_its_doorway():
    game = Ward(ROCK.replace("actions: {clear: {seconds: 1}}", "carry: anyone"))
    game.deliver("A", game.number("rock"), to=(2.5, 2)).travel("A", *EAST)
    assert (game.thing("rock").status, game.place("A")[0] > 5) == ("resting", True)


def test_a_full_room_holds_the_next_robot_back_until_the_first_comes_out():
    game = Ward(limited()).travel("A", 7, 2).do(B=GoTo(7, -2, around_robots=True)).wait(100)
    assert (game.place("B")[0] < 4, game.refusals("B")) == (True, ["room_full"])
    game.do(A=GoTo(0, 0, around_robots=True)).wait(200)
    assert game.place("B") == pytest.approx((7, -2), abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_no_crowd_squeezes_a_second_robot_in(seed):
    game, rng = Ward(limited() + "robots: 8", str(seed)), Random(seed)
    room, visitors = game.world.scenario.map.places["east"], set()
    for _ in range(120):
        angle = rng.random() * tau
        moves = [GoTo(*EAST), GoTo(*EAST), Drive(9 * cos(angle), 9 * sin(angle)), GoTo(2, 0)]
        game.do(**{name: rng.choice(moves) for name in game.world.names})
        for _ in range(5):
            inside = {name for name in game.world.names if room.contains(*game.place(name))}
            assert len(inside) <= 1
            visitors |= inside
            game.do()
    assert visitors


def test_a_private_room_is_seen_only_from_inside():
    game = Ward(limited("private: true") + "things: [{kind: crate, at: [6, 0]}]")
    assert game.travel("A", 3.5, 0).seen("A", "crate") == []
    game.travel("A", 3, 2).travel("B", 4.6, 0).travel("A", 3, 0)
    assert len(game.seen("B", "crate")) == 1
    assert [robot.name for robot in game.state("A").robots] == ["A"]
