"""What a controller does towards its teammates that a study may want to follow and count.

A controller reports an act as a note of the kind `ACT`. The session turns that into an `Acted`
event for the controller's own seat, so a controller that inherits the seat knows what was done.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from teamcollab.protocol.results import Missed
from teamcollab.protocol.scenario import MAX_OBJECTS

ACT = "teamcollab.act"

ActName = Literal[
    "mistake_planned",
    "mistake_begun",
    "mistake_void",
    "mistake",
    "mistake_plain",
    "repair_planned",
    "repair",
    "repair_answer",
    "explanation",
    "offer",
    "check_in",
    "take_over",
]
MistakeSort = Literal["false_report", "wrong_delivery", "dropped_load"]
RepairSort = Literal["nothing", "apologise", "explain", "promise", "deny"]
Manner = Literal[MistakeSort, RepairSort, "reason", "confidence", "evidence"]


class Act(BaseModel, frozen=True, extra="forbid", defer_build=True):
    """It has no free text, so it outlasts a redaction."""

    act: ActName
    object: int | None = Field(default=None, ge=1, le=MAX_OBJECTS, strict=True)
    room: int | None = Field(default=None, ge=1, le=999, strict=True)
    to: Annotated[str, Field(pattern="^[A-Z]$")] | None = None
    how: tuple[Manner, ...] = Field(default=(), max_length=5)


@dataclass(frozen=True, slots=True)
class Acted:
    """This seat's controller has made a scripted mistake, a repair, an offer or the like."""

    tick: int
    act: ActName
    object: int | None = None
    room: int | None = None
    toward: str | None = None
    """The robot that it was meant for."""
    how: tuple[Manner, ...] = ()
    type: Literal["acted"] = field(default="acted", repr=False)


def act_in(kind: object, data: object, tick: int = 0) -> Acted | None:
    """The act that a note reports, if it does."""
    if kind != ACT:
        return None
    try:
        act = Act.model_validate(data)
    except ValidationError:
        return None
    return Acted(tick, act.act, act.object, act.room, act.to, act.how)


def missed(acts: Iterable[tuple[str, Acted]]) -> tuple[Missed, ...]:
    """For each robot, the first step of its script that was planned and never came."""
    done: dict[str, set[str]] = {}
    for robot, acted in acts:
        names = done.setdefault(robot, set())
        names.add(acted.act)
        if acted.act == "mistake_void":
            names.discard("mistake")
    found = []
    for robot, names in sorted(done.items()):
        steps: list[Literal["mistake", "mistake_plain", "repair"]] = []
        steps += ["mistake", "mistake_plain"] if "mistake_planned" in names else []
        steps += ["repair"] if "repair_planned" in names else []
        found += [Missed(robot, step) for step in steps if step not in names][:1]
    return tuple(found)
