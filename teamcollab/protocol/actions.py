"""What a seat may ask its robot to do. Each action is checked as it is built."""

from dataclasses import field
from operator import not_
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field
from pydantic.dataclasses import dataclass

from teamcollab.protocol.scenario import MAX_OBJECTS, MAX_UTTERANCE_CHARACTERS, Name
from teamcollab.protocol.user_input.settings import UPPER_CASE

_CONFIG = ConfigDict(allow_inf_nan=False)
Real = Annotated[float, Field(strict=True, ge=-1e9, le=1e9)]
Text = Annotated[str, Field(strict=True, min_length=1, max_length=MAX_UTTERANCE_CHARACTERS)]


def _plain(value: Any) -> Any:
    """Policies compute with numpy, whose integers and truth values are not Python's."""
    return value.item() if getattr(value, "shape", None) == () else value


def _unless_blank(value: Any) -> Any:
    return None if isinstance(value, str) and not value.strip() else value


@dataclass(frozen=True, slots=True, config=_CONFIG)
class Drive:
    """Hold a velocity in m/s, clamped to the top speed. `Drive(0, 0)` stops."""

    vx: Real
    vy: Real
    heading: Real | None = None
    """Radians anticlockwise from east. Without it the robot faces where it is going."""
    type: Literal["drive"] = field(default="drive", repr=False)


@dataclass(frozen=True, slots=True, config=_CONFIG)
class GoTo:
    """Follow the shortest route to a point, or to the edge of whatever covers it."""

    x: Real
    y: Real
    type: Literal["go_to"] = field(default="go_to", repr=False)
    around_robots: bool = Field(default=False, strict=True, repr=False, exclude_if=not_)
    """Find a way round any robots that it runs into, rather than wait for them to move."""
    speed: Annotated[Real, Field(gt=0)] | None = Field(default=None, repr=False, exclude_if=not_)
    """Go no faster than this, in m/s. Without it the robot goes at its top speed."""


@dataclass(frozen=True, slots=True, config=_CONFIG)
class Sense:
    """Read every object in sensing range."""

    type: Literal["sense"] = field(default="sense", repr=False)


@dataclass(frozen=True, slots=True, config=_CONFIG)
class PickUp:
    """Stop and lift an object in reach."""

    object: Annotated[int, Field(strict=True, ge=1, le=MAX_OBJECTS), BeforeValidator(_plain)]
    type: Literal["pick_up"] = field(default="pick_up", repr=False)


@dataclass(frozen=True, slots=True, config=_CONFIG)
class PutDown:
    """Stop and lower the load."""

    type: Literal["put_down"] = field(default="put_down", repr=False)


@dataclass(frozen=True, slots=True, config=_CONFIG)
class Work:
    """Stop and do a job on a thing in reach, until it is done. An order to move breaks it off."""

    object: Annotated[int, Field(strict=True, ge=1, le=MAX_OBJECTS), BeforeValidator(_plain)]
    verb: Name | None = None
    """One of its kind's `actions`. Without it, the first that this robot is able to do."""
    type: Literal["work"] = field(default="work", repr=False)


@dataclass(frozen=True, slots=True, config=_CONFIG)
class Say:
    """Speak to everyone in radio range."""

    text: Text
    type: Literal["say"] = field(default="say", repr=False)
    typed: Annotated[Text | None, BeforeValidator(_unless_blank)] = Field(
        default=None, kw_only=True, exclude_if=not_
    )
    """The speaker's own words, where `text` is a meaning that they chose or were shown."""
    verbatim: bool = Field(default=False, strict=True, kw_only=True, repr=False, exclude_if=not_)
    """Have `typed` heard under `chat: templates` too. A participant cannot ask for this."""

    @property
    def words(self) -> str:
        return self.typed or self.text


@dataclass(frozen=True, slots=True, config=_CONFIG)
class Listen:
    """Choose whom to hear, where a robot hears one speaker at a time. Null chooses nobody."""

    robot: Annotated[str, Field(strict=True, pattern="^[A-Z]$"), UPPER_CASE] | None
    type: Literal["listen"] = field(default="listen", repr=False)


@dataclass(frozen=True, slots=True, config=_CONFIG)
class Finish:
    """Vote to end the session, or retract the vote."""

    vote: Annotated[bool, Field(strict=True), BeforeValidator(_plain)] = True
    type: Literal["finish"] = field(default="finish", repr=False)


Action = Drive | GoTo | Sense | PickUp | PutDown | Say | Listen | Finish | Work
STOP = Drive(0, 0)
