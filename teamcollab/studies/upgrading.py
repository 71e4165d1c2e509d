"""A study with data keeps what TeamCollab gave it at the start, whatever an upgrade ships."""

from typing import Any

from sqlalchemy import Connection

from teamcollab.studies.definition import Definition, Setup
from teamcollab.studies.freezing import plan_with_data
from teamcollab.studies.layers import stacks
from teamcollab.studies.plan import Condition, Plan
from teamcollab.studies.probes.definition import Probe
from teamcollab.world import shipped
from teamcollab.world.installed import find_rules

_RELEASED_SKILLS = ("move", "sense", "talk", "carry", "lift_together", "help", "vote")


def as_begun(connection: Connection, later: Plan) -> Plan:
    """The plan with the rules, shipped scenarios and shipped questionnaires that its data have.

    Whatever then differs from the stored plan is the researcher's own edit.
    """
    if (earlier := plan_with_data(connection, later.definition.name)) is None:
        return later
    conditions, surveys = dict(later.conditions), dict(later.surveys)
    for name in conditions.keys() & earlier.conditions.keys():
        if _has_shipped_scenario(later, name) and _choices(earlier, name) == _choices(later, name):
            scenario = earlier.conditions[name].scenario
            conditions[name] = conditions[name].model_copy(update={"scenario": scenario})
    for name, _ in later.shipped_surveys & earlier.shipped_surveys:
        surveys[name] = earlier.surveys[name]
    rules = {
        task: find_rules(earlier.rules.get(task, number), task).number
        for task, number in later.rules.items()
    }
    kept: dict[str, object] = {
        "rules": rules,
        "conditions": _with_questions_of(earlier.conditions, conditions),
        "surveys": surveys,
    }
    study = _with_skills_of(earlier.definition, later.definition)
    kept["definition"] = _with_questions_of(earlier.definition, study)
    return Plan(**{field: getattr(later, field) for field in Plan.model_fields} | kept)


def _with_questions_of(earlier: Any, later: Any) -> Any:
    """A probe that names a shipped questionnaire has its items written out, at any depth."""
    match earlier, later:
        case Probe(), Probe(questionnaire=str()):
            kept = later.model_copy(update={"questions": earlier.questions})
            return kept if kept.model_dump() == earlier.model_dump() else later
        case Setup() | Condition(), Setup() | Condition():
            parts = _with_questions_of(dict(earlier), dict(later)).items()
            return later.model_copy(update={k: v for k, v in parts if v != getattr(later, k)})
        case dict(), dict():
            return {key: _with_questions_of(earlier.get(key), part) for key, part in later.items()}
        case tuple(), tuple() if len(earlier) == len(later):
            return tuple(map(_with_questions_of, earlier, later))
    return later


def _with_skills_of(earlier: Definition, later: Definition) -> Definition:
    """Release 0.1.0 stored the usual skills one by one."""
    if not (earlier.tutorial and later.tutorial and later.tutorial.skills is None):
        return later
    if earlier.tutorial.skills != _RELEASED_SKILLS:
        return later
    tutorial = later.tutorial.model_copy(update={"skills": _RELEASED_SKILLS})
    return later.model_copy(update={"tutorial": tutorial})


def _has_shipped_scenario(plan: Plan, condition: str) -> bool:
    return stacks(plan.definition)[condition].setup.scenario.lower() in shipped()


def _choices(plan: Plan, condition: str) -> object:
    """What the researcher has a say in, where a condition plays a shipped scenario."""
    scenario = plan.conditions[condition].scenario
    layers = (layer.settings for layer in stacks(plan.definition)[condition].layers)
    changes = [(each.set, each.words) for each in layers if each.set or each.words]
    return scenario.name, scenario.robots, scenario.code, changes
