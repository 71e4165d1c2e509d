import json
from collections import Counter
from zipfile import ZipFile

import pytest

from teamcollab.controllers import Registry
from teamcollab.experiments.dry_run.findings import Tally
from teamcollab.experiments.dry_run.terms import MAX_PARTICIPANTS, Terms
from teamcollab.protocol import InputError
from teamcollab.recording.tables.bundle import open_bundle
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.study import limits
from teamcollab.studies.assignment import Design
from teamcollab.studies.loading import load_study
from teamcollab.studies.path import StudyPath
from tests.studies.dry_run.studies import PAIRS, QUIZ, SHORT, SURE, own
from tests.studies.lab import WHOLE, write_study


def test_stand_ins_go_through_the_real_design_as_people(simulate, tmp_path):
    probes = [
        {"name": "timed", "at_s": 1, "freeze": True, "questions": [SURE]},
        {"name": "late", "at_s": 1.9, "questions": [SURE]},
        {"name": "silent", "on": "collected", "questions": [SURE]},
    ]
    study = WHOLE | SHORT | {"device": True, "tutorial": WHOLE["tutorial"], "rounds": 1}
    study |= {
        "seats": ["human", own("Diarist")],
        "quiz": QUIZ,
        "phases": {"first": {}, "second": {"probes": probes}},
        "conditions": {"one": {}, "two": {}},
        "assignment": {"cap": 1},
        "lobby": {"disguise_s": 100},
        "label_ai": False,
        "bonus": {"per_lobby_minute": 0.5},
    }
    export = simulate(study, 3, pay=2, fee_percent=20)

    plan = load_study(tmp_path / "mine.yaml", Registry())
    for person in export["participants"]:
        own_rows = {"participant_id": person["participant_id"]}
        path = [(stop.key,) for stop in StudyPath(plan, person["cell"]).stops[1:]]
        assert export.values("steps", "step", **own_rows) == path
        seeds = [(Design(plan).seed(person["cell"], 0, number),) for number in (1, 2)]
        assert export.values("sessions", "seed", group_id=person["group_id"]) == seeds
        assert export.values("seats", "kind", "person_s", **own_rows) == [("human", 2)] * 2
        assert export.values("quiz_attempts", "value", "passed", **own_rows) == [("that", True)]
        assert float(export.one("survey_answers", question="age", **own_rows)["value"]) >= 18
        assert export.values("probe_answers", "probe", "outcome", "tick", **own_rows) == [
            ("timed", "answered", 20),
            ("late", "answered", 38),
        ]
    assert export.values("sessions", "pauses") == [(0,), (1,)] * 2
    assert json.loads(export["notes"][-1]["data"]) == {"phases": ["first", "second"]}

    assert export.values("participants", "outcome", "bonus") == [("completed", 0.5)] * 2
    assert export.findings.cost.total == (2 * 2 + 2 * 0.5) * 1.2
    assert export.findings.time.mean_parts["play"] == 4
    assert "1 of the 3 were turned away" in export.text
    assert "The probe silent never fired in one/second, two/second." in export.text

    assert export.manifest["simulated"] is True
    assert {row["simulated"] for table in export for row in export[table]} == {True}
    assert all(
        row["description"].startswith("SIMULATED") for row in export.where("codebook", column=None)
    )
    assert not list(export.folder.glob("*bonus*"))


def test_a_probe_is_not_missed_in_a_phase_that_cannot_have_it(tmp_path):
    study = SHORT | {
        "seats": ["human", "partner"],
        "set": {},
        "probes": [{"name": "oops", "on": "mistake", "questions": [SURE]}],
        "phases": {"calm": {}, "slip": {"options": {"B": {"mistake": "false_report"}}}},
    }
    plan = load_study(write_study(tmp_path, "mine", study), Registry())
    setups = Tally(plan, Terms(participants=1), ()).findings.setups
    assert [[*each.probes] for each in setups.values()] == [[], ["oops"]]


@pytest.mark.acceptance
def test_a_seed_gives_the_same_tables_and_another_gives_others(simulate):
    study = SHORT | {"surveys": WHOLE["surveys"]}
    one, again, other = (simulate(study, 1, out, seed=out[0]) for out in ("1a", "1b", "2"))
    assert dict(one) == dict(again)
    assert one["survey_answers"] != other["survey_answers"]
    assert one.values("sessions", "seed") == other.values("sessions", "seed")


@pytest.mark.parametrize(
    ("rule", "outcome", "teams"),
    [
        ("release", "lobby_timed_out", []),
        pytest.param("fill", "completed", [("human,bayes",)], marks=pytest.mark.acceptance),
    ],
)
def test_the_lobbys_rule_applies_to_whoever_is_left_over(simulate, rule, outcome, teams):
    export = simulate(PAIRS | {"lobby": {"on_timeout": rule, "timeout_s": 40}}, 3)
    assert export.values("participants", "outcome", "lobby_wait_s")[-1] == (outcome, 40)
    assert export.values("sessions", "team") == [("human",), *teams]


@pytest.mark.parametrize(
    ("policy", "holder"),
    [
        ("replace", "controller"),
        pytest.param("continue", "nobody", marks=pytest.mark.acceptance),
        pytest.param("pause", "nobody", marks=pytest.mark.acceptance),
        pytest.param("end", "nobody", marks=pytest.mark.acceptance),
    ],
)
def test_those_who_leave_meet_the_dropout_policy(simulate, policy, holder):
    dropouts = {"policy": policy, "grace_s": 0.5, "controller": "idle"}
    study = PAIRS | {"rounds": 2, "surveys": WHOLE["surveys"], "dropouts": dropouts}
    export = simulate(study, 12, dropout=0.5)
    outcomes = Counter(outcome for (outcome,) in export.values("participants", "outcome"))
    assert outcomes.total() == 12
    assert bool(outcomes["team_broke_up"]) == (policy == "end")
    left = export.where("participants", dropouts=1)
    assert left
    for person in left:
        assert person["outcome"] == "abandoned"
        number = int(person["step"].removeprefix("round-"))
        seat = export.one("seats", participant_id=person["participant_id"], round=number)
        where = {"session_id": seat["session_id"], "robot": seat["robot"]}
        assert export.values("control", "controlled_by", **where)[-1] == (holder,)
        assert not export.where(
            "survey_answers", round=number, participant_id=seat["participant_id"]
        )


def test_staff_get_a_stand_in_and_no_model_is_called(simulate, monkeypatch, uncalled_model):
    monkeypatch.setenv("TEAMCOLLAB_LLM_URL", uncalled_model)
    seats = ["human", "wizard", "remote", "llm"]
    export = simulate(SHORT | {"seats": seats, "staff": {"controller": "grab"}}, 1)
    assert export.values("control", "controlled_by", "controller") == [
        ("person", None),
        ("wizard", None),
        ("program", None),
        ("controller", "bayes"),
    ]
    assert all(export.one("seats", robot=robot)["distance_m"] for robot in "BC")
    for said in ("grab played the wizard seat", "bayes played in place of llm"):
        assert said in export.text
    assert len(export["participants"]) == 1


@pytest.mark.acceptance
def test_a_missed_mistake_and_a_controller_that_raises_are_named(simulate):
    script = {"mistake": {"sort": "false_report", "at_s": 1}, "repair": {"delay_s": 0}}
    partner = {"controller": "partner", "options": script}
    export = simulate(
        SHORT | {"seats": ["human", partner, own("Raising")]}, 1, stand_ins=(own("Raising"),)
    )
    assert "In main, B's mistake never came in 1 of 1 round." in export.text
    assert [fault[:2] for fault in export.findings.faults] == ["C'", "A'"]
    assert "A's stand-in stopped: ValueError: no luck" in export.text
    assert export.findings.has_failures


@pytest.mark.parametrize("out", ["real", "real.zip"])
@pytest.mark.parametrize("simulated", [False, None])
def test_a_real_export_is_never_replaced(tmp_path, out, simulated):
    with open_bundle(tmp_path / out, [], simulated=True):
        pass
    with open_bundle(tmp_path / out, [], simulated=simulated):
        pass
    with pytest.raises(InputError, match="not simulated"), open_bundle(tmp_path / out, [], True):
        pytest.fail("it must refuse before any work")
    if out.endswith("zip"):
        with ZipFile(tmp_path / out) as archive:
            archive.extractall(tmp_path / "real")
    assert not json.loads((tmp_path / "real" / "export.json").read_text()).get("simulated")


def test_wrong_terms_are_refused_by_their_option(simulate, tmp_path):
    DataFolder(tmp_path / "data").prepare()
    assert MAX_PARTICIPANTS == limits.MAX_PARTICIPANTS
    for participants in (0, -1, MAX_PARTICIPANTS + 1):
        with pytest.raises(InputError, match="--participants: give a number from 1 to 20,000"):
            Terms(participants)
    for terms, complaint in [
        ({"seed": ""}, "--seed"),
        ({"dropout": 10}, "--dropout"),
        ({"pay": float("nan")}, "--pay"),
        ({"stand_ins": ("human",)}, "--stand-in: name a controller"),
        ({"stand_ins": ("oracle",)}, "--stand-in: 'oracle' is privileged"),
        ({"out": "data/recordings"}, "--out: .* is a server's data folder"),
    ]:
        with pytest.raises(InputError, match=complaint):
            simulate(SHORT, 1, **terms)
