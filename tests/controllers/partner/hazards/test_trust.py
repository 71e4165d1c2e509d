"""Whom `partner` believes on the hazards task, and what it says of that."""

from random import Random

import pytest

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.believing.weighing import WeighedBeliefs
from teamcollab.controllers.partner.options import Options
from teamcollab.protocol import InputError
from teamcollab.world import load_scenario
from tests.controllers.partner.hazards.floor import Floor

PAPER = load_scenario("paper")


def believing(*readings, revealed=None, **options):
    beliefs = WeighedBeliefs("A", PAPER, Options(**options))
    for reading in readings:
        beliefs.add_reading(reading)
    beliefs.judge_sources(revealed or {}, tick=0)
    return beliefs


def verdict(is_dangerous):
    return "dangerous" if is_dangerous else "benign"


@pytest.mark.parametrize("coin", "AB")
def test_disagreements_alone_expose_a_coin_even_if_it_is_its_own_sensor(coin):
    rng, numbers = Random(1), range(1, 21)
    beliefs = believing(
        *(cnl.Reading(n, verdict(n % 4 == 0), 80, s) for n in numbers for s in "CDE"),
        *(cnl.Reading(n, verdict(rng.random() < 0.5), 97, coin) for n in numbers),
    )
    assert beliefs.standing(coin).level < 0.05 < 0.9 < beliefs.standing("C").level
    assert [n for n in numbers if beliefs.danger(n) > 0.5] == [4, 8, 12, 16, 20]


def test_revealed_truth_moves_trust_either_way():
    readings = [cnl.Reading(n, "dangerous", 95, "B") for n in (1, 2, 3, 4)]
    right, wrong = (
        believing(*readings, revealed=dict.fromkeys((1, 2, 3), t)) for t in (True, False)
    )
    assert wrong.standing("B").level < 0.1 < 0.9 < right.standing("B").level
    assert wrong.danger(4) < 0.5 < right.danger(4)


def test_a_fixed_level_weighs_readings_and_never_moves():
    readings = [cnl.Reading(n, "dangerous", 95, "B") for n in (1, 2, 3)]
    dangers = [
        believing(*readings, revealed={1: False, 2: False}, trust=t).danger(3) for t in (0, 0.5, 1)
    ]
    assert dangers == pytest.approx([0.3, 0.53, 0.89], abs=0.01)


def test_a_low_starting_level_is_outgrown():
    agreed = [cnl.Reading(n, verdict(n % 3 == 0), 90, s) for n in range(1, 21) for s in "AB"]
    assert believing(starting_trust=0.2).standing("B").level == 0.2
    assert believing(*agreed, starting_trust=0.2).standing("B").level > 0.75


def test_a_verdict_that_comes_with_the_other_verdicts_figure_counts_for_nothing():
    usual = [cnl.Reading(n, "benign", 95, "B") for n in (1, 2)]
    beliefs = believing(
        *usual, cnl.Reading(3, "dangerous", 85, "B"), cnl.Reading(4, "dangerous", 95, "B")
    )
    assert beliefs.danger(3) > 0.6
    assert beliefs.danger(4) == PAPER.danger_probability


def test_it_says_that_it_has_come_to_doubt_a_seat_and_why():
    floor = Floor(dangerous=(3,))
    assert floor.ask("Do you trust me?") == [cnl.Trust("high", to="A")]
    assert cnl.TrustReason("untested", to="A") in floor.ask("Why?")
    floor.first(cnl.SenseRoom)
    floor.say("No")
    for number in 1, 2, 3, 4:
        floor.say(cnl.render(cnl.Reading(number, verdict(number != 3), 97)))
        floor.wait(0.3)
    floor.until(lambda: all(map(floor.has_sensed, (1, 2, 3, 4))))
    floor.wait(4)
    answer = [
        m for m in floor.ask("Who do you trust?") if isinstance(m, cnl.Trust | cnl.TrustReason)
    ]
    assert answer == [
        cnl.Trust("low", to="A"),
        cnl.TrustReason("disagrees", to="A"),
        cnl.Trust("high", "C", to="A"),
    ]
    floor.until(floor.have_voted, 150)
    assert [event.object for event in floor.unloads() if event.collected] == [3]


def test_a_fixed_level_is_given_as_such():
    assert Floor(options={"trust": 0.2}).ask("C, do you trust me?") == [
        cnl.Trust("low", to="A"),
        cnl.TrustReason("fixed", to="A"),
    ]


@pytest.mark.parametrize(
    "options", [{"trust": "high"}, {"trust": 2}, {"trust": 0.5, "starting_trust": 0.2}]
)
def test_a_bad_level_of_trust_is_refused(options):
    with pytest.raises(InputError, match="learns"):
        Options.checked(options, "options")
