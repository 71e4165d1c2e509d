from random import Random

import pytest

from teamcollab.protocol import GoTo, PickUp, Refused, Sense, Sensed, Work
from teamcollab.world.nearby import Nearby, nearby
from tests.tasks.ward import EAST, WARD, Ward
from tests.world.yard import Game, yard

WALL = [[0.45, -0.6, 0.45, 0.6]]


def test_nothing_is_near_through_a_wall():
    game = Game(yard([(0, 0), (1.8, 0), (-1, 0)], [(0.95, 0), (0, -1.5), (0, 0.9)], WALL))
    assert nearby(game.world, "A") == Nearby((3, 2), (3,), ("C",), None, speed=1)


def test_nothing_out_of_view_is_given_away():
    game = Game(yard([(0, 0), (-1.6, 0)], [(0, -1.6), (0, 0.9)], view_radius=1.2))
    assert nearby(game.world, "A") == Nearby((2,), (2,), (), (2,), speed=1)


def test_what_is_nearby_is_what_the_rules_then_allow():
    rng, reached = Random(1), 0
    for _ in range(60):
        game = Game(yard([(0, 0), (1.8, 1)], [(0.95, 0), (0, -1.5)], WALL))
        game.travel("A", rng.uniform(-1, 1), rng.uniform(-2, 0.5))
        near = nearby(game.world, "A")
        assert len(near.strength) + 1 == game.me("A").strength
        game.do(A=[Sense(), PickUp(1)])
        assert {each.object for each in game.told("A", Sensed)[0].readings} == set(near.sensing)
        assert (1 in near.reach) == (game.told("A", Refused) == [])
        reached += 1 in near.reach
    assert 0 < reached < 60


def prospects(game, name):
    return {each.verb: each.refusal for each in nearby(game.world, name).prospects}


@pytest.mark.parametrize(
    "demand", ["{}", "{by: digging}", "{robots: 2}", "{weight: 2}", "{helped_by: digging}"]
)
@pytest.mark.parametrize("helper_at", [(-2.5, 2), (2, 0)])
def test_a_prospect_is_what_the_world_then_answers(demand, helper_at):
    for verb, action in ("carry", PickUp(1)), ("clear", Work(1, "clear")):
        kinds = f"{{crate: {{carry: {demand}, actions: {{clear: {demand}}}}}}}"
        game = Ward(f"{{kinds: {kinds}, things: [{{kind: crate, at: [3, 1]}}]}}")
        game.travel("B", *helper_at).visit("A", "crate")
        [prospect] = [each for each in nearby(game.world, "A").prospects if each.verb == verb]
        refusals = [(each.code, each.message) for each in game.do(A=action).told("A", Refused)]
        assert refusals == ([(prospect.refusal, prospect.message)] if prospect.refusal else [])


def test_prospects_go_by_the_kind_that_the_robot_can_tell():
    game = Ward("""
    kinds:
      bomb: {sort_of: crate, told_apart: {by: digging}, goes_to: east, actions: {defuse: {}}}
    things: [{kind: bomb, at: [0, 0]}]
    """)
    game.visit("A", "bomb").visit("B", "bomb")
    assert prospects(game, "A") == {"carry": None}
    assert prospects(game, "B") == {"defuse": None, "carry": None}
    assert nearby(game.do(A=PickUp(1)).world, "A").can_deliver


def test_the_speed_is_the_robots_own_with_its_load():
    game = Ward("{profiles: {A: {speed: 3}}, kinds: {crate: {carry: {speed: 0.5}}}}")
    assert nearby(game.world, "A").speed == 3
    assert nearby(game.visit("A", "crate").do(A=PickUp(1)).world, "A").speed == 1.5


def test_a_full_room_is_known_only_at_its_threshold():
    limited = WARD.replace("e: east", "e: {room: east, admits: 1}")
    game = Ward(limited.replace("abilities: digging", "starts_in: east"))
    assert nearby(game.world, "A").held_at is None
    game.do(A=GoTo(*EAST))
    for _ in range(60):
        game.do()
    assert nearby(game.world, "A").held_at == 2


def test_a_load_that_the_task_would_not_take_yet_cannot_be_delivered():
    game = Ward("""
    kinds: {plank: {carry: anyone, actions: {nail: {becomes: crate}}}}
    things: [{kind: plank, at: [0, 0]}]
    """)
    state = nearby(game.visit("A", "plank").do(A=PickUp(1)).world, "A")
    assert game.thing("plank").status == "carried"
    assert not state.can_deliver
