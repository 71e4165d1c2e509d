"""What a soccer player makes of an utterance."""

from random import Random

import pytest

from teamcollab.cnl.commlang import SOCCER, Item
from teamcollab.experiments.papers.commlang.soccer import talking
from teamcollab.experiments.papers.commlang.soccer.footballer import Footballer
from teamcollab.experiments.papers.commlang.soccer.pitch import BALL


def tell(player, kind, **values):
    (item,) = SOCCER.decode(SOCCER.encode([Item(kind, values)]))
    talking.take(player, 1, item)


def test_a_heard_place_errs_evenly_to_both_sides():
    player, rng, errors = Footballer(0, Random(0)), Random(0), []
    for player.cycle in range(1000):
        place = complex(rng.uniform(-50, 50), rng.uniform(-30, 30))
        tell(player, "ball_position", x=place.real, y=place.imag, cycles=0)
        errors.append(player.places[BALL] - place)
    assert abs(sum(errors) / len(errors)) < 0.05


def test_only_newer_news_is_taken():
    player = Footballer(0, Random(0))
    player.cycle = 20
    for x, age, believed in ((10, 3, 10), (30, 5, 10), (30, 3, 10), (-20, 2, -20)):
        tell(player, "ball_position", x=x, y=0, cycles=age)
        assert player.places[BALL].real == pytest.approx(believed, abs=0.73)
