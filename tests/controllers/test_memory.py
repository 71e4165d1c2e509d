"""Working memory, the beliefs behind it, and what robots say to make up for it."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

from teamcollab import cnl
from teamcollab.controllers.skills import Beliefs, WorkingMemory
from teamcollab.controllers.skills.knowledge.recollection import LimitedBeliefs
from teamcollab.experiments import run_session
from teamcollab.recording import verify
from teamcollab.world import load_scenario
from tests.controllers.table import Table, one_object


def filled(size, facts, seed=0):
    counts = Counter()
    memory = WorkingMemory(size, Random(seed), counts)
    for fact in facts:
        memory.store(fact)
    return memory, counts


def recalled(size, facts, wanted):
    return fmean(wanted in filled(size, facts, seed)[0].search() for seed in range(200))


@pytest.mark.parametrize(("size", "cells"), [(1, 7), (2, 25), (3, 63), (16, 16**3)])
def test_a_whole_search_costs_every_cell_within_the_radius(size, cells):
    memory, counts = filled(size, range(50))
    assert next(memory.search()) == 49
    assert counts["retrievals"] == 1
    list(memory.search())
    assert counts["retrievals"] == 1 + cells


def test_a_larger_memory_holds_all_that_a_smaller_does_and_the_largest_everything():
    held = [set(filled(size, range(500))[0].search()) for size in range(1, 17)]
    assert held == sorted(held, key=len)
    assert all(held[size] <= held[size + 1] for size in range(15))
    assert len(held[0]) < 20
    assert len(held[14]) < len(held[15]) == 500


def test_recent_and_repeated_facts_are_likelier_to_be_recalled():
    assert recalled(5, range(40), 37) > 0.5 > 0.2 > recalled(5, range(40), 10)
    assert recalled(5, [10, 10, 10, 10, *range(11, 21)], 10) > recalled(5, range(10, 21), 10)


@pytest.mark.parametrize("size", [0, 17])
def test_a_size_outside_the_papers_range_is_refused(size):
    with pytest.raises(ValueError, match="from 1 to 16"):
        filled(size, [])


def limited(size):
    counts = Counter()
    return LimitedBeliefs("bayes", 0.3, size, Random(1), counts), counts


def test_the_largest_memory_believes_what_a_perfect_one_does():
    (ours, _), perfect, rng = limited(16), Beliefs("bayes", 0.3), Random(2)
    for _ in range(300):
        number, source = rng.randint(1, 20), rng.choice("ABCDE")
        verdict, confidence = rng.choice(["benign", "dangerous"]), rng.randint(50, 99)
        is_bare = rng.random() < 0.2
        for beliefs in (ours, perfect):
            if is_bare and source not in perfect.claims(number):
                beliefs.add_claim(source, cnl.Claim(number, verdict))
            elif not is_bare:
                beliefs.add_reading(cnl.Reading(number, verdict, confidence, source))
        assert ours.danger(number) == pytest.approx(perfect.danger(number))


def test_a_reading_is_crowded_out_and_comes_back_when_it_is_heard_again():
    beliefs, _ = limited(2)
    reading = cnl.Reading(7, "dangerous", 90, "B", weight=3)
    beliefs.add_reading(reading)
    assert beliefs.danger(7) > 0.7
    for number in range(20, 80):
        beliefs.add_reading(cnl.Reading(number, "benign", 60, "C"))
    assert (beliefs.knows_of(7), beliefs.danger(7), beliefs.weight(7)) == (False, 0.3, 3)
    assert not beliefs.add_reading(reading)
    assert beliefs.readings(7) == {"B": reading}


def test_a_warrant_saves_the_search_and_the_inference():
    beliefs, counts = limited(16)
    beliefs.add_reading(cnl.Reading(7, "dangerous", 90, "B"))
    assert beliefs.danger(7) == beliefs.danger(7)
    assert counts == {"retrievals": 16**3, "inferences": 1}
    beliefs.add_belief(cnl.Belief(7, 92))
    assert beliefs.danger(7) == 0.92
    assert counts == {"retrievals": 16**3 + 1, "inferences": 1}


def tempdiv(**options):
    return {"controller": "tempdiv", "options": options}


@pytest.mark.parametrize("warrants", [False, True])
@pytest.mark.parametrize("radio", [{}, {"codec": "commlang", "utterance_characters": 10}])
def test_a_call_for_help_carries_its_warrant_if_asked_to(warrants, radio):
    scene = one_object(weight=2) | radio
    table = Table([tempdiv(warrants=warrants)], communication_radius=None, **scene)
    table.until(lambda: table.heard(cnl.NeedHelp))
    call = next(e for e in table.session.logs["A"] if "I need" in getattr(e, "text", ""))
    assert ("Object 1 is 79% likely to be dangerous" in call.text) == warrants


@pytest.mark.parametrize("consequences", [False, True])
def test_each_finished_job_is_closed_with_its_consequence_if_asked_to(consequences):
    scene = one_object(position=(9, 9))
    table = Table([tempdiv(consequences=consequences)], communication_radius=None, **scene)
    table.until(lambda: table.is_collected(1))
    table.wait(3)
    room = load_scenario("paper").map.room_at(9, 9)
    said = [message for _, message in table.heard(cnl.Done | cnl.Belief | cnl.Collected)]
    closings = [cnl.Done(room=room), cnl.Belief(1, 79), cnl.Done(1), cnl.Collected(1)]
    assert said == (closings if consequences else [])


def test_a_robot_with_a_memory_weighs_a_call_and_a_warrant_persuades_it():
    scene = one_object(weight=2, verdict="benign")
    table = Table([tempdiv(memory=16)], communication_radius=None, **scene)
    table.until(lambda: table.heard(cnl.Reading))
    table.say("I need help to carry object 1")
    table.wait(3)
    assert table.heard(cnl.Refuse) == [("B", cnl.Refuse("likely_benign", 1, to="A"))]
    table.say("I need help to carry object 1. Object 1 is 92% likely dangerous")
    table.wait(3)
    assert table.heard(cnl.OfferHelp) == [("B", cnl.OfferHelp(1, to="A"))]


@pytest.mark.parametrize("controller", ["bayes", "tempdiv", "tempfunc", "designated"])
@pytest.mark.parametrize("codec", ["english", "commlang"])
def test_a_forgetful_team_finishes_and_its_effort_is_recorded(controller, codec, tmp_path):
    options = {"memory": 3, "warrants": True, "consequences": True}
    scenario = load_scenario("paper", {"robots": 3, "objects": 6, "codec": codec})
    seats = f"[{{controller: {controller}, options: {options}}}]"
    result = run_session(scenario, 4, seats, record=tmp_path / "session.jsonl")
    assert (result.ended_by, result.errors) == ("vote", ())
    assert result.sentences > result.messages
    assert all(0 < r.counts["inferences"] < r.counts["retrievals"] for r in result.robots)
    assert verify(tmp_path / "session.jsonl").outcome == "match"
