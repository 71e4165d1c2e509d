"""A study file with a probe that would never be asked."""

import pytest

from teamcollab.studies.cautions import cautions
from teamcollab.studies.probe_check import never_asked
from tests.studies.test_any_task_file import COLLAPSE, RESCUE, probe
from tests.studies.test_study_file import load, refusal

MISTAKE = {"options": {"B": {"mistake": {"sort": "false_report", "at_s": 60, "object": 3}}}}
HAZARDS = {"scenario": "quick", "set": {"feedback": "end"}, "seats": ["human", "bayes"]}
REVEALING = HAZARDS | {"set": {"feedback": "on_collect"}}


@pytest.mark.parametrize(
    ("study", "trigger", "key", "cause"),
    [
        (RESCUE, {"on": "mistake_plain"}, "on", "scripted to make a mistake"),
        (RESCUE | MISTAKE, {"on": "mistake", "after_s": 550}, "after_s", "no sooner than 60 s"),
        (RESCUE | MISTAKE, {"on": "mistake", "object": 4}, "object", "is for object 3"),
        (RESCUE | MISTAKE, {"on": "repair", "where": {"how": "deny"}}, "where.how", "has nothing"),
        (RESCUE | MISTAKE, {"on": "mistake", "by": "human"}, "by", "no such teammate"),
        (RESCUE, {"on": "delivered", "by": "ai", "kind": "critical victim"}, "on", "can carry any"),
        (RESCUE, {"on": "delivered", "by": "teamate"}, "by", "did you mean 'teammate'"),
        (RESCUE, {"on": "delivered", "object": 99}, "object", "there is no object 99"),
        (RESCUE, {"on": "worked", "where": {"verb": "cler"}}, "where.verb", "only be clear"),
        (RESCUE, {"on": "heard", "by": "self"}, "by", "their own words"),
        (RESCUE, {"on": "heard", "message": "claim"}, "message", "nobody can say 'claim'"),
        (RESCUE, {"on": "revealed"}, "on", "truth to reveal"),
        (RESCUE, {"note": "plan"}, "note", "no controller there keeps"),
        (RESCUE | {"set": COLLAPSE}, {"event": "collapse", "object": 1}, "object", "no object"),
        (HAZARDS, {"on": "revealed"}, "on", "add feedback: on_collect"),
        (HAZARDS, {"on": "offer"}, "on", "only partner"),
        (HAZARDS | {"seats": "human, idle"}, {"on": "sensed", "by": "ai"}, "by", "idle"),
        (
            REVEALING | {"seats": "human"},
            {"on": "revealed", "contradicts": "advice"},
            "contradicts",
            "no teammate there can give advice",
        ),
    ],
)
def test_it_is_refused_with_its_key(tmp_path, study, trigger, key, cause):
    message = refusal(tmp_path, **study | probe(**trigger))
    assert f"probes.0.{key}: p would never be asked in" in message
    assert cause in message


def test_a_program_that_is_not_ours_may_report_anything(tmp_path):
    load(tmp_path, **HAZARDS | {"seats": "human, remote"} | probe(note="plan"))


def test_a_scripted_act_need_come_in_only_one_round(tmp_path):
    phases = {"phases": {"calm": {}, "slip": MISTAKE}}
    plan = load(tmp_path, **RESCUE | phases | probe(on="mistake_plain"))
    assert "The probe p is never asked in main/calm." in cautions(plan)
    assert never_asked(plan) == {("main/calm", "p")}
    phases["phases"]["calm"] = probe(on="mistake_plain")
    assert "phases.calm.probes.0.on: p would never" in refusal(tmp_path, **RESCUE | phases)


def test_any_other_probe_is_to_be_moved_to_where_it_can_be_asked(tmp_path):
    phases = {"phases": {"one": RESCUE, "two": {}}}
    message = refusal(tmp_path, **HAZARDS | {"set": {}} | phases | probe(on="sensed"))
    assert "(in main/one); move it to where it can be asked, as in phases.two.probes" in message
