"""The figures of a round that a bonus may pay for, and that a survey may show."""

import json

from teamcollab.protocol import InputError, Json, Measures, Result
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.surveys.faults import PIPED, SURVEY_VARIABLE, names_in
from teamcollab.studies.surveys.parts import Part
from teamcollab.world import World


def figures_of(result: Result) -> Measures:
    return result.measures | {"quality": result.quality, "team_score": result.team_score}


def require_figure(key: str, name: str, world: World) -> None:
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
