"""A study's report, from exports whose right figures are known."""

import json
import re
import shutil
from datetime import timedelta

import pytest

from teamcollab.experiments.study_report import attrition
from teamcollab.experiments.study_report.page import read_report, to_page
from teamcollab.protocol import InputError
from teamcollab.studies.path import StudyPath
from tests.studies.lab import BARE, write_study
from tests.studies.report.invented import START, Invented

PROBE = {"name": "now", "at_s": 5, "questions": [{"name": "sure", "text": "?", "scale": [0, 100]}]}
STUDY = BARE | {
    "scenario": "quick",
    "phases": {"warm_up": {"practice": True, "surveys": ["trust"]}, "early": {}, "late": {}},
    "conditions": {"kind": {}, "curt": {}},
    "surveys": {"each_round": ["trust"]},
    "probes": [PROBE],
    "bonus": {"per_round": 1},
}


@pytest.fixture
def invent(tmp_path):
    def start(*revisions):
        files = [
            write_study(tmp_path, f"v{number}", {"name": "pilot", "revision": number} | settings)
            for number, settings in enumerate(revisions or [STUDY], 1)
        ]
        return Invented(*files)

    return start


@pytest.fixture
def report(tmp_path):
    return lambda data, **more: read_report(data.write(tmp_path / "export", **more))


def measures(report, section):
    blocks = next(each.blocks for each in report.sections if each.title == section)
    return {measure.title: measure for block in blocks for measure in block.measures}


def warnings(report):
    return {check.title: list(check.found) for check in report.warnings}


def trusting(score):
    return [score] * 5 + [8 - score, score]


def test_a_group_counts_once_and_practice_not_at_all(invent, report):
    data = invent(STUDY | {"rounds": 2})
    scores = {"a": 1, "b": 3, "c": 4, "d": 4, "e": 5, "f": 7}
    for pair, level in (("ab", 0.2), ("cd", 0.4), ("ef", 0.6)):
        data.group(
            "kind",
            *pair,
            trust=lambda person, round: trusting(7 if round.is_practice else scores[person]),
            quality=lambda round, level=level: level + (0.1 if round.opens_phase else -0.1),
        )
    found = report(data)
    trust = measures(found, "Survey trust")
    assert [*trust["trust"].estimates()] == [("kind", "early"), ("kind", "late")]
    scale = trust["trust"].estimates()["kind", "late"]
    assert (scale.n, scale.mean, scale.sd, scale.low, scale.high) == (3, 4, 2, 1, 7)
    assert trust["doubt_reversed"].units()["kind", "late"] == {"g1": 6, "g2": 4, "g3": 2}
    quality = measures(found, "The team's work")["Quality"].estimates()["kind", "early"]
    assert (quality.n, quality.mean, quality.high) == pytest.approx((3, 0.4, 0.8968), abs=1e-4)
    (idle,) = measures(found, "Fluency, as shares of a round's time").values()
    assert idle.estimates()["kind", "early"].mean == pytest.approx(0.2)
    assert "12 finished rounds of 3 groups" in found.basis
    assert found.left_out.endswith("Rounds left out: 3 of practice.")


def test_those_who_are_excluded_or_withdrew_are_left_out_and_counted(invent, report):
    data = invent()
    for pair in ("ab", "cd", "ef"):
        data.group("kind", *pair, trust=lambda person, _: trusting(1 if person in "ac" else 5))
    data.edit("participants", {"participant_id": "a"}, excluded="it was secret-a again")
    data.edit("participants", {"participant_id": "c"}, withdrawn=True, outcome="withdrew")
    found = report(data)
    trust = measures(found, "Survey trust")["trust"]
    assert trust.units()["kind", "late"] == {"g1": 5, "g2": 5, "g3": 5}
    assert trust.estimates()["kind", "late"].low is None
    assert [*measures(found, "The team's work")["Quality"].units()["kind", "late"]] == ["g3"]
    assert "Participants left out: 1 excluded and 1 withdrawn." in found.left_out
    assert "4 with someone excluded or withdrawn" in found.left_out
    assert attrition.bonus_sentence(found.sample).startswith("Bonuses so far come to 2.50")


def test_a_conditions_own_survey_is_not_split_by_the_phase_that_came_last(invent, report):
    design = {"phases": ["a", "b"], "phase_order": "counterbalanced"}
    data = invent(BARE | design | {"conditions": {"kind": {"surveys": "trust"}, "curt": {}}})
    data.group("kind/a>b", "a", "b", trust=lambda *_: trusting(2))
    data.group("kind/b>a", "c", "d", trust=lambda *_: trusting(4))
    units = measures(report(data), "Survey trust")["trust"].units()
    assert units == {("kind", "after play"): {"g1": 2, "g2": 4}}


def test_crossed_factors_have_their_own_means_and_attrition(invent, report):
    factors = {"tone": {"kind": {}, "curt": {}}, "sight": {"near": {}, "far": {}}}
    design = {"factors": factors, "assignment": {"within": ["sight"]}}
    data = invent(BARE | design)
    values = {"kind+near": 0.1, "kind+far": 0.3, "curt+near": 0.5, "curt+far": 0.9}
    for cell, pair in (("kind+near>kind+far", "ab"), ("curt+far>curt+near", "cd")):
        data.group(cell, *pair, quality=lambda round: values[round.condition])
    data.group("curt+near>curt+far", "e", "f", quality=lambda _: 0.5, left_at="round-2")
    found = report(data)
    quality = measures(found, "The team's work")["Quality"]
    assert quality.units("tone")["curt", "in rounds"] == pytest.approx({"g2": 0.7, "g3": 0.5})
    assert quality.units("sight")["far", "in rounds"] == {"g1": 0.3, "g2": 0.9}
    arms = attrition.by_condition(found.sample)
    assert [(arm.name, arm.losses, arm.groups) for arm in arms] == [("kind", 0, 1), ("curt", 1, 2)]
    lost = dict(attrition.rounds_table(found.sample))
    assert (lost["curt+far"], lost["curt+near"][:6]) == ("1 of 2: 50% [1%, 99%]", "0 of 2")
    assert attrition.steps_table(found.sample)[-2:] == [
        ["Round 2", "6 (100%)", "2", "2", "1.0 min"],
        ["Completed", "4 (67%)", "", "", ""],
    ]


def test_each_fault_is_found_with_its_ids_and_a_sound_study_has_none(invent, report):
    data = invent(STUDY, STUDY | {"title": "Again"})
    for number in range(20):
        data.group("kind" if number % 2 else "curt", f"a{number}", f"b{number}", definition=2)
    assert warnings(report(data)) == {}

    data.group("kind", "old", "older")
    for number in range(3):
        data.group("kind", f"c{number}", f"d{number}", definition=2, left_at="round-2")
        data.group("kind", f"e{number}", f"f{number}", definition=2)
    for number in range(1, 20, 2):
        data.edit("sessions", {"session_id": f"g{number}-2"}, quality=1)
    data.edit("sessions", {"session_id": "g1-2"}, script_missed="B: mistake")
    data.edit("sessions", {"session_id": "g2-2"}, status="damaged", problem="line 9")
    data.edit("groups", {"group_id": "g3"}, filled=True)
    span = {"from_tick": 0, "until_tick": 200, "controller": "bayes"}
    data.add("control", session_id="g4-2", robot="C", controlled_by="nobody", **span)
    data.add("control", session_id="g1-2", robot="A", controlled_by="controller", **span)
    data.add("notes", session_id="g5-2", robot="C", kind="warning")
    data.add("staff_losses", session_id="g6-2", robot="C", cause="left", outcome="replaced")
    data.edit("participants", {"participant_id": "a1"}, dropouts=1)
    for attempt, passed in ((1, False), (2, True)):
        data.add("quiz_attempts", participant_id="a2", step="quiz", attempt=attempt, passed=passed)
    data.add("quiz_attempts", participant_id="b2", step="quiz", attempt=1, passed=True)
    data.edit("survey_answers", {"participant_id": "a3", "round": 2}, value=7)
    data.edit("survey_answers", {"participant_id": "b3", "round": 1}, value=7)
    data.edit("probe_answers", {"participant_id": "a5"}, outcome="timed_out", value=None)
    data.edit("probe_answers", {"participant_id": "b5"}, outcome="ended", value=None)
    for person, cells in {
        "a6": {"hidden_s": 11},
        "b6": {"idle_s": 26},
        "a7": {"idle_s": 24},
    }.items():
        data.edit("seats", {"participant_id": person}, **cells)
    data.edit("seats", {"participant_id": "a8"}, mean_delay_ms=301)
    hasty = {"participant_id": "a4", "step": "round-3:trust"}
    data.edit("steps", hasty, entered_at=START + timedelta(minutes=8, seconds=-6))
    unfired = ["g1-3", "g3-3", "g5-3"]
    for session in unfired:
        data.edit("probe_answers", {"session_id": session}, outcome="missed", value=None)
    assert warnings(report(data)) == {
        "Scripted mistakes that never came": ["g1-2"],
        "Failed controllers": ["g4-2", "g5-2", "g6-2"],
        "Damaged recordings and broken rounds": ["g2-2"],
        "Probes that did not fire": unfired,
        "Mixed revisions": ["old", "older"],
        "Unbalanced cells": ["curt"],
        "Uneven attrition": ["kind"],
        "Ceiling or floor effects": ["The team's work: Quality"],
        "Groups filled with AI": ["g3"],
        "Dropouts and stand-ins": ["a1", "a0"],
        "Failed quizzes": ["a2"],
        "Straight-lining": ["a3"],
        "Very fast answers": ["a4"],
        "Unanswered probes": ["a5"],
        "Hidden tabs and idleness": ["a6", "b6"],
        "High delay": ["a8"],
    }


def test_a_step_that_took_no_time_lends_none_to_the_next(invent, report):
    data = invent(STUDY | {"phases": {"only": {"surveys": {"before": ["workload"]}}}})
    data.group("kind", "a", "b")
    data.edit("steps", {"step": "lobby"}, entered_at=START + timedelta(minutes=2))
    data.rows["steps"].reverse()
    stays = report(data).sample.stays
    assert (stays["a", "lobby"], stays["a", "before-round-1:workload"]) == (0, 60)


def test_a_researchers_own_form_is_scored_and_its_words_stay_text(invent, report, tmp_path):
    columns = [1, 2, 3, 4, 5, {"value": 99, "text": "No opinion"}]
    rows = ["warm", "cold_reversed", "fair", {"value": "wise", "text": "<script>wise</script>"}]
    elements = [
        {"type": "matrix", "name": "m", "columns": columns, "rows": rows},
        {"type": "rating", "name": "check"},
        {"type": "radiogroup", "name": "hand", "choices": [1, 2], "showOtherItem": True},
        {"type": "text", "name": "who"},
    ]
    (tmp_path / "own.json").write_text(json.dumps({"elements": elements}))
    own = {"survey": "own.json", "require": {"check": 1}}
    data = invent(BARE | {"title": "<b>A</b>", "surveys": {"before": [own]}})
    data.group("main", "a", "b")
    data.rows["sessions"].clear()
    stop = StudyPath(data.plans[1])["before:own"]
    given = {"m.warm": 5, "m.cold_reversed": 2, "m.fair": 3, "check": 1, "who": "secret-a"}
    data.answer("a", stop, given | {"m.wise": 99, "hand": "secret-a"})
    data.answer("b", stop, {"m.warm": 1, "m.wise": 2, "hand": 2})
    found = report(data, simulated=True)
    scored = measures(found, "Survey own")
    assert scored["own"].units() == {("main", "before play"): {"a": 4}}
    assert scored["hand: 2"].units() == {("main", "before play"): {"a": 0, "b": 1}}
    page = to_page(found)
    assert "&lt;script&gt;wise" in page
    assert not re.search("<script|<b>|secret", page)
    assert "<title>SIMULATED: pilot</title>" in page
    assert "answer is random" in page


def test_a_study_with_nobody_in_it_has_a_page(invent, report):
    assert "Nobody has consented yet." in to_page(report(invent()))


def test_an_export_may_be_zipped_again_but_not_broken(invent, tmp_path):
    data = invent()
    data.group("kind", "a", "b")
    folder = data.write(tmp_path / "export")
    again = tmp_path / shutil.make_archive(tmp_path / "again", "zip", tmp_path, "export")
    assert read_report(again).headline == "2 participants consented: 2 completed."
    for file, old, new, complaint in (
        ("seats.csv", b",100,", b",long,", "seats.csv, row 2: person_s"),
        ("groups.csv", b"kind", b"cruel", "groups.csv: study.json has no cell 'cruel'"),
        ("steps.csv", b"lobby", b"\xff", "cannot read steps.csv"),
        ("study.json", b'"pilot"', b'"../x"', "study.json: study"),
        ("export.json", b'"format": 1', b'"format": 9', "upgrade it"),
    ):
        sound = (folder / file).read_bytes()
        (folder / file).write_bytes(sound.replace(old, new))
        with pytest.raises(InputError, match=complaint):
            read_report(folder)
        (folder / file).write_bytes(sound)
