"""What a speaker's words may lean on, and what comes of reading them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from teamcollab.cnl.message import Message

_ROBOT_FIELDS = ("to", "source", "carrier", "robot")


class Absent(NamedTuple):
    """Something that was named, and does not exist."""

    sort: Literal["object", "room", "robot"]
    name: int | str


@dataclass(frozen=True, slots=True)
class Situation:
    """Only what the speaker knows. Whatever is left out is not used, and not checked."""

    #: The objects that "this one" and "it" may mean.
    selected: int | None = None
    carried: int | None = None
    beside: int | None = None
    #: The last that the speaker named, or was asked or told about, a short while ago.
    mentioned: int | None = None
    #: The room that the speaker is in, for "this room".
    room: int | None = None
    #: The middle of rooms 1, 2 and so on, in metres east and north, for "the top left room".
    centres: tuple[tuple[float, float], ...] | None = None
    #: The robots that exist, and the highest number that an object has.
    robots: tuple[str, ...] | None = None
    last_object: int | None = None

    def checked(self, messages: tuple[Message, ...]) -> "Understanding":
        absent = self.absent_from(messages)
        return Understanding(absent=absent) if absent else Understanding(messages)

    def absent_from(self, messages: Iterable[Message]) -> Absent | None:
        """The first thing that these name which does not exist."""
        for message in messages:
            values = vars(message)
            number, room = values.get("object"), values.get("room")
            if number and self.last_object is not None and number > self.last_object:
                return Absent("object", number)
            if room and self.centres is not None and room > len(self.centres):
                return Absent("room", room)
            for robot in (*map(values.get, _ROBOT_FIELDS), *values.get("helpers", ())):
                if robot and self.robots is not None and robot not in self.robots:
                    return Absent("robot", robot)
        return None


@dataclass(frozen=True, slots=True)
class Understanding:
    """With `messages`, the words were understood. Otherwise the rest says what can be done."""

    messages: tuple[Message, ...] = ()
    #: What they may have meant, likeliest first.
    suggestions: tuple[tuple[Message, ...], ...] = ()
    absent: Absent | None = None
    #: They would be understood if it were clear which object "it" is.
    needs_object: bool = False
