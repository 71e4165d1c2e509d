"""The part of a session's outcome that a seat may know, and the type of a stored result."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Discriminator, GetJsonSchemaHandler, Tag

from teamcollab.protocol.events import ObjectStatus
from teamcollab.protocol.hazards import HazardsResult, ObjectTruth, Score
from teamcollab.protocol.results import EndedBy, Measures, Result
from teamcollab.protocol.scenario import DEFAULT_TASK


@dataclass(frozen=True, slots=True)
class ThingTruth:
    """What became of a thing."""

    object: int
    kind: str
    """Its kind at the end."""
    first_kind: str
    x: float
    y: float
    """With `x`, where it started."""
    status: ObjectStatus
    robot: str | None
    """Who holds it, delivered it or removed it."""


@dataclass(frozen=True, slots=True)
class Summary:
    """The score, as any task gives it."""

    quality: float
    tsw: float
    team_score: float
    measures: Measures
    robots: dict[str, Measures]
    things: tuple[ThingTruth, ...]


@dataclass(frozen=True, slots=True)
class Ended:
    """A seat's debrief. With `feedback: never` it says only how and when the session ended."""

    ended_by: EndedBy
    elapsed_s: float
    score: Score | None
    objects: tuple[ObjectTruth, ...] | None
    """With `score`, only on `hazards`."""
    summary: Summary | None = None


def _shape(result: Any) -> str:
    task = result.get("task", DEFAULT_TASK) if isinstance(result, dict) else result.task
    return "first" if task == DEFAULT_TASK else "general"


class _Overlapping:
    """A `HazardsResult` also fits the schema of a `Result`, which `oneOf` would forbid."""

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> Any:
        return {"anyOf": handler(core)["oneOf"]}


AnyResult = Annotated[
    Annotated[HazardsResult, Tag("first")] | Annotated[Result, Tag("general")],
    Discriminator(_shape),
    _Overlapping(),
]
"""Use this for a field that is stored or sent, or it would lose a `HazardsResult`'s own fields."""
