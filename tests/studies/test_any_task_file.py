"""A study file whose conditions play other tasks than the first."""

import json

import pytest

from teamcollab.studies import upgrading
from teamcollab.studies.cautions import cautions
from teamcollab.studies.export.bonuses import round_pay
from teamcollab.studies.freezing import changes
from teamcollab.studies.plan import Plan
from tests.studies.test_study_file import load, refusal

RESCUE = {"scenario": "rescue", "set": {}, "seats": ["human", "partner"]}
MIXED = {"set": {}, "conditions": {"old": {"scenario": "quick"}, "new": {"scenario": "rescue"}}}
COLLAPSE = {"events": [{"name": "collapse", "at_s": 30, "close": "gym"}]}


def probe(**trigger):
    return {"probes": [{"name": "p", "questions": [{"name": "q", "text": "Well?"}], **trigger}]}


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"seats": ["human", "bayes"]}, "seats.1: "),
        ({"lobby": {"fill_with": "bayes"}}, "lobby.fill_with: "),
        ({"dropouts": {"controller": "bayes"}}, "dropouts.controller: "),
        ({"set": {"task": "sorting"}}, "task: none called 'sorting' is installed"),
        (probe(on="sensed"), "probes.0.on: p would never be asked in rescue, as no thing there"),
        ({"conditions": {"c": probe(on="advised")}}, "conditions.c.probes.0.on: p would never"),
        (probe(on="dropped"), "a load falls only for lack of help"),
        (probe(on="worked", kind="victim"), "no job to do on any victim"),
        (probe(on="found", kind="rok"), "probes.0.kind: no kind is called 'rok'; did you mean"),
        (
            probe(on="delivered", kind="critical victim") | {"seats": ["partner", "human"]},
            "no participant's robot can carry any critical victim",
        ),
        (probe(event="colapse") | {"set": COLLAPSE}, "probes.0.event: p would never be asked"),
        (probe(event="collapse") | {"set": COLLAPSE | {"duration_s": 20}}, "over at 20 s"),
        ({"bonus": {"per": {"pionts": 1}}}, "bonus.per.pionts: the task delivery has no measure"),
        (MIXED | {"seats": "human, human", "bonus": {"per": {"points": 1}}}, "task hazards has no"),
        ({"words": {"study.lobby.redy": "Go"}}, "did you mean 'study.lobby.ready'?"),
        (
            {"conditions": {"c": {"words": {"study.step": "Page {page}"}}}},
            "conditions.c: words.study.step: there is no gap {page}",
        ),
        ({"tutorial": {"conditions": "mian"}}, "tutorial.conditions: no condition is called"),
    ],
)
def test_what_does_not_fit_the_task_is_refused_by_its_key(tmp_path, edits, message):
    assert message in refusal(tmp_path, **RESCUE | edits)


@pytest.mark.parametrize(
    ("stage", "figure", "message"),
    [("each_round", "pints", "no measure 'pints'"), ("after", "points", "under each_round")],
)
def test_a_survey_names_only_figures_that_it_will_have(tmp_path, stage, figure, message):
    question = {"type": "text", "name": "why", "visibleIf": f"{{round.{figure}}} > 3"}
    (tmp_path / "why.json").write_text(json.dumps({"elements": [question]}))
    assert message in refusal(tmp_path, **RESCUE, surveys={stage: "why.json"})


def test_each_task_has_its_own_rules_and_usual_teammate(tmp_path):
    plan = load(tmp_path, **MIXED, words={"score.points": "Lives"})
    stored = Plan.model_validate(plan.model_dump(mode="json"))
    assert stored.rules.keys() == {"hazards", "delivery"}
    for name, teammate in ("old", "bayes"), ("new", "partner"):
        condition = stored.conditions[name]
        assert stored.filler(condition).holder == condition.dropouts.controller.holder == teammate
    assert isinstance(load(tmp_path).model_dump(mode="json")["rules"], int)


def test_a_change_to_a_kind_reaches_its_sorts(tmp_path):
    heavy = {"heavy": {"set": {"kinds": {"block": {"carry": {"robots": 2}}}}}}
    faster = {"kinds": {"block": {"carry": {"speed": 0.5}}}}
    plan = load(tmp_path, scenario="blocks", set=faster, conditions=heavy)
    carry = plan.conditions["heavy"].scenario.kinds["red block"].carry
    assert (carry.robots, carry.speed) == (2, 0.5)


def test_a_penalty_comes_only_out_of_its_own_round(tmp_path):
    bonus = {"per_round": 1, "per": {"points": 0.1, "dropped": -1}}
    rule = load(tmp_path, **RESCUE, bonus=bonus).definition.bonus
    assert round_pay(rule, {"quality": 0.5, "points": 20, "dropped": 1}) == 1.5
    assert round_pay(rule, {"quality": 0.5, "points": 20, "dropped": 9}) == 0


def test_a_usual_word_that_would_still_show_is_warned_of(tmp_path):
    conditions = {"a": {"words": {"dangerous": "toxic"}}, "b": {}}
    plan = load(
        tmp_path, consent="You move dangerous things.", tutorial=True, conditions=conditions
    )
    said = " ".join(cautions(plan))
    assert "The consent says 'dangerous'" in said
    assert "The tutorial comes before the conditions" in said


def test_the_usual_skills_as_the_release_stored_them_are_no_edit(tmp_path, monkeypatch):
    later = load(tmp_path, tutorial=True)
    stored = later.model_dump(mode="json")
    skills = ["move", "sense", "talk", "carry", "lift_together", "help", "vote"]
    stored["definition"]["tutorial"] = {"skills": skills, "time_limit_s": 900}
    earlier = Plan.model_validate(stored)
    monkeypatch.setattr(upgrading, "plan_with_data", lambda connection, name: earlier)
    assert changes(earlier, upgrading.as_begun(None, later)) == []
