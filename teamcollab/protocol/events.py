"""What a seat is told, in order. Its log of these events is all that it knows."""

from dataclasses import dataclass, field
from functools import partial
from operator import is_
from typing import Annotated, Literal

from pydantic import Field

from teamcollab.cnl import Message
from teamcollab.protocol.acts import Acted
from teamcollab.protocol.hazards import Revealed, Sensed, Started
from teamcollab.protocol.results import Measures

UNLESS_NULL = Field(exclude_if=partial(is_, None))
"""For a field of a mechanic that most sessions lack, so that it adds nothing to what they send."""

RefusalCode = Literal[
    "busy",
    "hands_full",
    "not_carrying",
    "unknown_object",
    "out_of_reach",
    "too_heavy",
    "no_route",
    "not_understood",
    "too_long",
    "too_fast",
    "no_code",
    "radio_off",
    "hears_all",
    "unknown_robot",
    "unknown_room",
    "unknown_action",
    "impossible",
    "unable",
    "too_few",
    "wrong_helper",
    "blocked",
    "room_full",
    "task",
]
ObjectStatus = Literal["resting", "carried", "collected", "missing", "gone"]


@dataclass(frozen=True, slots=True)
class ObjectSeen:
    """An object came into view or changed. A carried one moves with `robot`.

    `robot` is the carrier, or the one credited with a collected object. `missing` means that
    the object is no longer where this seat last saw it, and `gone` that it was removed or expired.
    """

    tick: int
    object: int
    x: float
    y: float
    status: ObjectStatus
    robot: str | None = None
    type: Literal["object"] = field(default="object", repr=False)
    kind: Annotated[str | None, UNLESS_NULL] = field(default=None, kw_only=True)
    """As far as this seat can tell: it may be a wider kind than the true one."""
    door: Annotated[str | None, UNLESS_NULL] = field(default=None, kw_only=True)
    """The door that it blocks."""
    expires: Annotated[int | None, UNLESS_NULL] = field(default=None, kw_only=True)
    """The tick of its deadline, for a seat that sees its true kind."""


@dataclass(frozen=True, slots=True)
class DoorSeen:
    """A door is in view, and is not as this seat last knew it. The map says how each starts."""

    tick: int
    door: str
    open: bool
    type: Literal["door"] = field(default="door", repr=False)


@dataclass(frozen=True, slots=True)
class Worked:
    """A job has ended. Its doer and helpers are told. One not `done` can go on later."""

    tick: int
    robot: str
    object: int
    verb: str
    done: bool
    helpers: tuple[str, ...]
    type: Literal["worked"] = field(default="worked", repr=False)


@dataclass(frozen=True, slots=True)
class Progress:
    """How the task stands. Each measure holds until a later event gives it again."""

    tick: int
    measures: Measures
    wanted: tuple[str, ...] | None = None
    """Where things are due in an order, the kinds that are still to come."""
    object: int | None = None
    """The thing whose delivery this follows."""
    type: Literal["progress"] = field(default="progress", repr=False)


@dataclass(frozen=True, slots=True)
class RadioChanged:
    """The radio has failed, or works again. Everyone is told."""

    tick: int
    working: bool
    type: Literal["radio"] = field(default="radio", repr=False)


@dataclass(frozen=True, slots=True)
class Happened:
    """An event of the scenario's or the task's own. People are shown its `text`."""

    tick: int
    name: str
    text: str = ""
    object: int | None = None
    robot: str | None = None
    type: Literal["happened"] = field(default="happened", repr=False)


@dataclass(frozen=True, slots=True)
class Said:
    """This robot's own utterance, as it was sent. Free text has no `messages`."""

    tick: int
    text: str
    messages: tuple[Message, ...]
    heard_by: tuple[str, ...]
    air: str | None = None
    """The characters that were sent, where they are not `text`."""
    type: Literal["said"] = field(default="said", repr=False)
    typed: str | None = field(default=None, kw_only=True, compare=False)
    """The words exactly as they were typed. Null only in a recording of format 1."""


@dataclass(frozen=True, slots=True)
class Heard:
    """Another robot's utterance. On the wire `sender` is called `from`."""

    tick: int
    sender: Annotated[str, Field(alias="from")]
    text: str
    messages: tuple[Message, ...]
    air: str | None = None
    """The characters that were received, where they are not `text`."""
    type: Literal["heard"] = field(default="heard", repr=False)
    typed: str | None = field(default=None, kw_only=True, compare=False)
    """The words exactly as typed, under `chat: free` or if sent `verbatim`. Otherwise null."""


@dataclass(frozen=True, slots=True)
class Listening:
    """The outcome of `listen`: the speaker that this robot has chosen, if any."""

    tick: int
    robot: str | None
    type: Literal["listening"] = field(default="listening", repr=False)


@dataclass(frozen=True, slots=True)
class Arrived:
    """A `go_to` has reached its end."""

    tick: int
    x: float
    y: float
    type: Literal["arrived"] = field(default="arrived", repr=False)


@dataclass(frozen=True, slots=True)
class PickedUp:
    """The lift is over, and the robot can move again."""

    tick: int
    object: int
    type: Literal["picked_up"] = field(default="picked_up", repr=False)


@dataclass(frozen=True, slots=True)
class Unloaded:
    """This robot's load is on the ground: put down, or fallen for lack of strength."""

    tick: int
    object: int
    fell: bool
    collected: bool
    type: Literal["unloaded"] = field(default="unloaded", repr=False)


@dataclass(frozen=True, slots=True)
class Refused:
    """An action could not be carried out, and changed nothing."""

    tick: int
    action: str
    code: RefusalCode
    message: str
    object: int | None = None
    type: Literal["refused"] = field(default="refused", repr=False)
    typed: Annotated[str | None, UNLESS_NULL] = field(default=None, kw_only=True, compare=False)
    """The words of a `say`."""


@dataclass(frozen=True, slots=True)
class Voted:
    """A robot voted to finish, or retracted. Everyone is told."""

    tick: int
    robot: str
    vote: bool
    type: Literal["voted"] = field(default="voted", repr=False)


@dataclass(frozen=True, slots=True)
class Announced:
    """Plain text from the experimenter to everyone."""

    tick: int
    text: str
    type: Literal["announced"] = field(default="announced", repr=False)


Event = (
    Started
    | ObjectSeen
    | Sensed
    | Said
    | Heard
    | Listening
    | Arrived
    | PickedUp
    | Unloaded
    | Refused
    | Voted
    | Revealed
    | Announced
    | DoorSeen
    | Worked
    | Progress
    | RadioChanged
    | Happened
    | Acted
)
