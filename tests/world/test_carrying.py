from math import dist, hypot

import pytest

from teamcollab.protocol import Drive, ObjectSeen, PickedUp, PickUp, PutDown, Refused, Unloaded
from tests.world.yard import Game, yard

HEAVY = {"position": (6, 0.8), "weight": 2}


def refusals(game, name):
    return [refusal.code for refusal in game.told(name, Refused)]


def test_strength_counts_robots_in_range_and_not_behind_walls():
    game = Game(yard([(0, 0), (3, 0), (0, 3.01), (-2, 0)], walls=[(-1, -2, -1, 2)]))
    assert [game.me(name).strength for name in "ABCD"] == [2, 2, 1, 1]


@pytest.mark.parametrize(
    ("number", "code"),
    [(1, "out_of_reach"), (2, "out_of_reach"), (3, "too_heavy"), (4, "unknown_object")],
    ids=["too far", "behind a wall", "too heavy", "no such object"],
)
def test_a_lift_is_refused_with_its_cause(number, code):
    objects = [(6.01, 0), (4.1, 0), {"position": (5, 1), "weight": 2}]
    game = Game(yard([(5, 0), (0, 0)], objects, walls=[(4.5, -1, 4.5, 1)])).do(A=PickUp(number))
    assert refusals(game, "A") == [code]
    assert game.me("A").carrying is None


def test_a_robot_holds_one_object_and_cannot_lower_what_it_has_not_lifted():
    game = Game(yard([(5, 0)], [(6, 0), (5, 1)]))
    game.do(A=[PutDown(), PickUp(1), PickUp(2), PutDown()])
    assert refusals(game, "A") == ["not_carrying", "hands_full", "busy"]


def test_a_load_cannot_be_taken_from_its_carrier():
    game = Game(yard([(5, 0), (5, 0.6)], [(5.7, 0)])).lift("A", 1).do(B=PickUp(1))
    assert refusals(game, "B") == ["out_of_reach"]


@pytest.mark.parametrize(("tick", "winner"), [(0, "A"), (1, "B"), (2, "A"), (3, "A"), (4, "B")])
def test_actions_apply_in_seat_order_rotated_by_tick(tick, winner):
    game = Game(yard([(5, 0), (7, 0), (0, 0)], [(6, 0)])).wait(tick).do(B=PickUp(1), A=PickUp(1))
    assert [name for name in "AB" if game.me(name).carrying] == [winner]


def test_lifting_roots_a_robot_for_a_second_and_a_load_slows_it():
    game = Game(yard([(5, 0)], [(6, 0)])).do(A=[PickUp(1), Drive(1, 0)]).wait(18)
    assert (game.me("A").handling, game.told("A", PickedUp)) == ("lifting", [])
    game.wait(1)
    assert (game.place("A"), game.told("A", PickedUp)) == ((5, 0), [PickedUp(20, 1)])
    game.wait(40)
    assert game.place("A") == pytest.approx((6.4, 0))


def test_a_put_down_takes_a_second_is_free_and_leaves_an_obstacle_in_front():
    game = Game(yard([(5, 0)], [(5, 1)])).lift("A", 1).lower("A")
    assert game.told("A", Unloaded) == [Unloaded(40, 1, fell=False, collected=False)]
    assert game.told("A", ObjectSeen)[-1] == ObjectSeen(40, 1, 5.563, 0, "resting")
    assert game.world.task.score().dangerous_dropped == 0
    assert game.do(A=Drive(1, 0)).wait(40).place("A")[0] < 5.2


def test_carriers_lend_each_other_strength():
    game = Game(yard([(6, 0), (8, 0)], [HEAVY, {"position": (8, 0.8), "weight": 2}]))
    game.do(A=PickUp(1), B=PickUp(2)).wait(40)
    assert [game.me(name).carrying for name in "AB"] == [1, 2]


@pytest.mark.parametrize("dangerous", [True, False])
def test_a_load_falls_the_tick_that_strength_falls_short(dangerous):
    game = Game(yard([(6, 0), (3.12, 0)], [{**HEAVY, "dangerous": dangerous}, (9, 9)]))
    game.lift("A", 1).do(B=Drive(-1, 0)).wait(1)
    assert game.me("A").carrying == 1
    game.wait(1)
    assert game.told("A", Unloaded) == [Unloaded(23, 1, fell=True, collected=False)]
    assert [robot.dangerous_dropped for robot in game.world.task.score().robots] == [dangerous, 0]


@pytest.mark.parametrize("handling", ["lifting", "lowering"])
def test_strength_is_needed_while_lifting_and_lowering_too(handling):
    game = Game(yard([(6, 0), (3.12, 0)], [HEAVY]))
    if handling == "lowering":
        game.lift("A", 1)
    game.do(A=PickUp(1) if handling == "lifting" else PutDown(), B=Drive(-1, 0)).wait(30)
    assert [event.fell for event in game.told("A", Unloaded)] == [True]
    assert game.me("A").handling is None


def test_an_object_put_down_in_the_goal_is_collected_for_good():
    game = Game(yard([(4, 0), (2, 0.6)], [(4, 1)])).lift("A", 1).travel("A", 2, 0).lower("A")
    assert game.told("B", ObjectSeen)[-1].status == "collected"
    assert [robot.dangerous_collected for robot in game.world.task.score().robots] == [1, 0]
    assert refusals(game.do(B=PickUp(1)), "B") == ["out_of_reach"]
    game.travel("A", -1, 0).do(B=Drive(0, -1)).wait(39)
    assert game.place("B") == pytest.approx((2, -1.4))


def test_an_object_that_falls_in_the_goal_is_collected_and_is_no_drop():
    game = Game(yard([(3.5, 0), (5, 0)], [{"position": (3.5, 1), "weight": 2}])).lift("A", 1)
    game.travel("A", 0, 0)
    assert [(e.fell, e.collected) for e in game.told("A", Unloaded)] == [(True, True)]
    assert (game.world.task.score().tqw, game.world.task.score().dangerous_dropped) == (1, 0)


def test_a_load_put_down_just_outside_the_goal_lands_outside_it():
    game = Game(yard([(4, 0)], [(4, 1)])).lift("A", 1).travel("A", 3.05, 0).lower("A")
    assert game.world.things[0].status == "resting"
    assert hypot(*game.world.things[0].position) > 3


def test_a_load_never_lands_on_its_carrier_even_deep_in_a_narrow_passage():
    walls = [(5, 0.37, 10, 0.37), (5, -0.37, 10, -0.37)]
    game = Game(yard([(4, 0)], [(4, 1)], walls)).lift("A", 1).do(A=Drive(1, 0)).wait(100)
    game.lower("A")
    carrier = game.place("A")
    assert carrier[0] > 7
    assert dist(game.world.things[0].position, (5, 0)) < 0.4
    assert game.wait(10).place("A") == carrier
