from random import Random

from teamcollab.protocol import PickUp, Refused, Sense, Sensed
from teamcollab.world.nearby import Nearby, nearby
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
