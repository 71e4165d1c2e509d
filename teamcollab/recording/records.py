"""The lines of a recording. Each has a `record` field that names its kind.

Those that every tick makes are not frozen, as a frozen class takes four times as long to build.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter

from teamcollab.protocol import DEFAULT_TASK, Action, AnyResult, Event, Json, RefusalCode, Say, Seat
from teamcollab.protocol.events import UNLESS_NULL
from teamcollab.protocol.hazards import SceneObject, SceneRobot
from teamcollab.protocol.starts import ObjectStart, RobotStart, ThingStart
from teamcollab.world import Scenario
from teamcollab.world.radio.speech import Interpretation

RECORDING_FORMAT = 2

Presence = Literal["connected", "disconnected", "abandoned"]


@dataclass(frozen=True, slots=True)
class Header:
    format: int
    rules: int
    """The version of the task's rules."""
    teamcollab: str
    pymunk: str
    platform: str
    created: str
    """ISO 8601, in UTC."""
    scenario: Scenario
    seed: str
    team: str
    seats: dict[str, Seat]
    hide_seats: bool
    hide_scenario: bool
    privileged: tuple[str, ...] = ()
    """The robots whose controllers were told the truth."""
    task: str = DEFAULT_TASK
    record: Literal["header"] = "header"
    condition: Annotated[str | None, UNLESS_NULL] = None
    """In a comparison, the team with its swept settings."""


@dataclass(frozen=True, slots=True)
class SceneRecord:
    """The truth at the start, so that viewing needs no simulation."""

    tick: int
    robots: tuple[SceneRobot | RobotStart, ...]
    objects: tuple[SceneObject | ThingStart | ObjectStart, ...]
    record: Literal["scene"] = "scene"


@dataclass(slots=True, unsafe_hash=True)
class ActionRecord:
    tick: int
    robot: str
    action: Annotated[Action, Field(discriminator="type")]
    meaning: Interpretation | None = None
    """Of a `say`. Format 1 lacks it."""
    record: Literal["action"] = "action"


@dataclass(frozen=True, slots=True)
class RejectionRecord:
    """Words that the server refused as they came in, so that they never reached the world."""

    tick: int
    robot: str
    action: Say
    code: RefusalCode
    message: str
    record: Literal["rejection"] = "rejection"


@dataclass(slots=True, unsafe_hash=True)
class EventRecord:
    """An event and its audience. A seat's `seq` counts the events that are sent `to` it.

    One with no audience is the truth, for the viewer and the tables.
    """

    tick: int
    to: tuple[str, ...]
    event: Annotated[Event, Field(discriminator="type")]
    record: Literal["event"] = "event"


@dataclass(slots=True, unsafe_hash=True)
class PosesRecord:
    """Written every second tick, unless nothing has changed since the last one."""

    tick: int
    poses: tuple[tuple[float, float, float], ...]
    """x, y and heading, in seat order."""
    in_view: tuple[str, ...] | None
    """Under a limited view, the letters of the robots that each seat sees."""
    record: Literal["poses"] = "poses"


@dataclass(frozen=True, slots=True)
class HashRecord:
    """A digest of the world's state, and of who has held and attended each seat so far."""

    tick: int
    hash: str
    record: Literal["hash"] = "hash"


@dataclass(frozen=True, slots=True)
class ControlRecord:
    """From this tick on, the robot has a new holder. The header has the first ones."""

    tick: int
    robot: str
    seat: Seat
    record: Literal["control"] = "control"


@dataclass(frozen=True, slots=True)
class PresenceRecord:
    tick: int
    robot: str
    presence: Presence
    record: Literal["presence"] = "presence"


@dataclass(frozen=True, slots=True)
class ErrorRecord:
    """A controller raised."""

    tick: int
    robot: str
    controller: str
    message: str
    record: Literal["error"] = "error"


@dataclass(frozen=True, slots=True)
class NoteRecord:
    """Something that a controller wanted kept, such as a prompt or a line of a trace."""

    tick: int
    robot: str
    kind: str
    data: Json
    record: Literal["note"] = "note"


@dataclass(frozen=True, slots=True)
class CountsRecord:
    """How far a controller's counts have risen."""

    tick: int
    robot: str
    counts: dict[str, int]
    record: Literal["counts"] = "counts"


@dataclass(frozen=True, slots=True)
class AnnouncementRecord:
    tick: int
    text: str
    record: Literal["announcement"] = "announcement"


@dataclass(frozen=True, slots=True)
class StatusRecord:
    """Play was paused, resumed or stopped, or was rebuilt after a restart of the server."""

    tick: int
    status: Literal["paused", "running", "stopped", "recovered"]
    record: Literal["status"] = "status"


@dataclass(frozen=True, slots=True)
class ResultRecord:
    tick: int
    result: AnyResult
    record: Literal["result"] = "result"


InputRecord = (
    ControlRecord
    | PresenceRecord
    | ErrorRecord
    | NoteRecord
    | CountsRecord
    | AnnouncementRecord
    | RejectionRecord
    | StatusRecord
)
"""What comes from outside the world, between two ticks."""

Record = (
    Header
    | SceneRecord
    | ActionRecord
    | EventRecord
    | PosesRecord
    | HashRecord
    | InputRecord
    | ResultRecord
)

_RECORDS: TypeAdapter[Record] = TypeAdapter(
    Annotated[Record, Field(discriminator="record")], config=ConfigDict(defer_build=True)
)


def to_record(data: Json) -> Record:
    return _RECORDS.validate_python(data)
