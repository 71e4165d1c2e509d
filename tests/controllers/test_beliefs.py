import pytest

from teamcollab.cnl import Belief, Claim, Collected, Reading
from teamcollab.controllers.bayes.information import Readers, readers_worth_asking
from teamcollab.controllers.skills import Beliefs
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.protocol.knowledge import Evidence
from tests.controllers.table import Table, one_object

READINGS = [
    Reading(1, "dangerous", 80, "A"),
    Reading(1, "dangerous", 80, "B"),
    Reading(1, "benign", 90, "C"),
]


def fused(fusion, readings, prior=0.5):
    beliefs = Beliefs(fusion, prior)
    for reading in readings:
        beliefs.add_reading(reading)
    return beliefs


def test_highest_confidence_takes_one_reading_and_bayes_takes_all():
    assert fused("highest", READINGS).danger(1) == pytest.approx(0.1)
    assert fused("bayes", READINGS).danger(1) == pytest.approx(16 / 25)


def test_the_prior_tempers_a_reading():
    assert fused("bayes", READINGS[:1], prior=0.2).danger(1) == pytest.approx(0.5)


def test_a_relayed_reading_counts_once():
    assert fused("bayes", READINGS * 3).danger(1) == fused("bayes", READINGS).danger(1)


def test_a_claim_counts_only_until_its_speaker_gives_a_reading():
    beliefs = fused("bayes", [])
    beliefs.add_claim("A", Claim(1, "dangerous"))
    assert beliefs.danger(1) == pytest.approx(0.75)
    beliefs.add_reading(READINGS[0])
    assert beliefs.danger(1) == pytest.approx(0.8)


def test_a_fused_belief_is_never_added_to_the_readings_behind_it():
    beliefs = fused("bayes", [])
    beliefs.add_belief(Belief(1, 95))
    assert beliefs.danger(1) == 0.95
    beliefs.add_reading(READINGS[0])
    assert beliefs.danger(1) == pytest.approx(0.8)


def test_a_sensed_weight_outranks_a_reported_one():
    beliefs = fused("bayes", [])
    beliefs.add_weight(1, 3, own=True)
    beliefs.add_weight(1, 1)
    assert beliefs.weight(1) == 3


def test_a_sensor_is_recovered_from_its_two_confidences():
    # Right about 90% of dangerous objects and 70% of benign ones.
    beliefs = fused("bayes", [Reading(1, "dangerous", 75, "B"), Reading(2, "benign", 88, "B")])
    assert Readers(beliefs, (0.5, 1), threshold=0.5, cost=0).sensor("B") == pytest.approx(
        (0.9, 0.3), abs=0.01
    )


def test_readings_that_are_useless_alone_are_worth_taking_together():
    sensor = (0.75, 0.25)
    assert readers_worth_asking(0.2, (sensor,), threshold=0.5, cost=0.005) == 0
    assert readers_worth_asking(0.2, (sensor,) * 2, threshold=0.5, cost=0.005) == 2
    assert readers_worth_asking(0.2, (sensor,) * 2, threshold=0.5, cost=0.1) == 0


def test_word_of_a_collection_is_dropped_when_the_object_is_seen_lying_there():
    table = Table(["idle"], view_radius=2, **one_object(position=(3, 3)))
    picture = Picture("A", table.session.world.scenario.public(team=()), Evidence())

    def visit(x, y):
        seen = len(table.session.logs["A"])
        table.walk(x, y)
        for event in table.session.logs["A"][seen:]:
            picture.take(event)
        for _ in range(2):
            picture.update(table.session.state("A"))

    visit(2.5, 2.5)
    visit(-1, -1)
    assert picture.hear("B", Collected(1), picture.tick)
    visit(-2, -2)
    assert picture.collected == {1}
    visit(2.5, 2.5)
    assert (picture.collected, picture.resting) == (set(), {1: (3, 3)})
