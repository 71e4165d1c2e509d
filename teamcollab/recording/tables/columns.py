"""The columns that several tables share."""

from typing import Annotated, Literal

from pydantic import Field

from teamcollab.protocol import TICKS_PER_SECOND

Control = Literal["person", "program", "controller", "wizard", "nobody"]

SessionId = Annotated[str, Field(description="The session; joins sessions.csv.")]
Robot = Annotated[str, Field(description="The robot's letter; with session_id, joins seats.csv.")]
Tick = Annotated[
    int, Field(description=f"Ticks of play so far, {TICKS_PER_SECOND} a second. Pauses take none.")
]
Seconds = Annotated[float, Field(description="The same in seconds.")]
MessageId = Annotated[
    int, Field(description="The utterance, from 1; with session_id, joins messages.csv.")
]
FromTick = Annotated[int, Field(description="The span's first tick.")]
UntilTick = Annotated[int, Field(description="The first tick after the span.")]
InControl = Annotated[
    str | None,
    Field(description="The participant who controlled the robot then; joins participants.csv."),
]
ControlledBy = Annotated[
    Control,
    Field(
        description="Who controlled the robot then: a connected person, a remote program, a "
        "built-in controller, a wizard (an experimenter who played the AI), or nobody (its holder "
        "was away or had failed)."
    ),
]
Typed = Annotated[
    str | None,
    Field(description="The words exactly as typed. Empty for someone who has withdrawn."),
]
Condition = Annotated[
    str | None,
    Field(
        description="In a study, the round's condition. In a comparison, the team with its swept "
        "settings, as the report names them."
    ),
]
Phase = Annotated[str | None, Field(description="In a study with phases, the round's phase.")]
Practice = Annotated[
    bool, Field(description="Whether it is a study's practice round, which does not count.")
]
GroupId = Annotated[str | None, Field(description="In a study, the group; joins groups.csv.")]
RoundNumber = Annotated[
    int | None, Field(description="In a study, the group's round, from 1, with any practice.")
]


def seconds(ticks: int) -> float:
    return ticks / TICKS_PER_SECOND
