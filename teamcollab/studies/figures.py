"""The figures of a round that a bonus may pay for, and that a survey may show."""

import json

from teamcollab.protocol import InputError, Json, Measures, Result
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.layers import Stack
from teamcollab.studies.plan import Plan
from teamcollab.studies.surveys.faults import PIPED, SURVEY_VARIABLE, names_in
from teamcollab.studies.surveys.parts import Part
from teamcollab.world import World


def figures_of(result: Result) -> Measures:
    return result.measures | {"quality": result.quality, "team_score": result.team_score}


def check_figures(plan: Plan, stack: Stack, world: World) -> None:
    """Refuse a bonus or a survey that names a figure which this world's task does not give."""
    study, own = plan.definition, plan.conditions[stack.name].surveys
    for name in () if stack.is_practice else study.bonus.per:
        _require_figure(f"bonus.per.{name}", name, world)
    lists = {f"surveys.{stage}": uses for stage, uses in study.surveys}
    following = {f"{stack.place}.surveys.after": own.after}
    each_round = lists.pop("surveys.each_round")
    following["surveys.each_round"] = () if stack.is_practice else each_round
    for where, uses in (lists | {f"{stack.place}.surveys.before": own.before} | following).items():
        for index, use in enumerate(uses):
            for name in piped_into(plan.surveys[use.name or ""]):
                key = f"{where}.{index}: {{{SURVEY_VARIABLE}.{name}}}"
                if where not in following:
                    raise InputError(
                        f"{key}: only a survey under each_round, or after a phase, has a round"
                    )
                _require_figure(key, name, world)


def _require_figure(key: str, name: str, world: World) -> None:
    known = [
        *dict.fromkeys(["quality", "team_score", *world.task.measures, *world.tally().measures])
    ]
    if name not in known:
        raise InputError(
            f"{key}: the task {world.scenario.task} has no measure {quote(name)}; "
            f"{did_you_mean(name, known)}"
        )


def piped_into(form: Json) -> list[str]:
    """The figures that a form asks for, as in `{round.points}`."""
    if SURVEY_VARIABLE in names_in(Part(form)):  # Its own question has that name.
        return []
    return [*dict.fromkeys(PIPED.findall(json.dumps(form, ensure_ascii=False)))]
