"""Objects named by a learned code. Each robot goes by the places that it knows, never the truth."""

from collections.abc import Iterable, Sequence

from teamcollab.cnl import Location, Message
from teamcollab.cnl.commlang.symbolic import referent, referring_to
from teamcollab.physics import Point
from teamcollab.protocol import ObjectSeen
from teamcollab.world.setup.learned_code import LearnedCode


class Interpreter:
    """One robot's side of the code. It knows an object by where it first saw it."""

    def __init__(self, code: LearnedCode) -> None:
        self.places: dict[int, Point] = {}
        self._code = code
        self._seen: set[int] = set()
        self._symbols: dict[int, int] = {}

    def see(self, sighting: ObjectSeen) -> None:
        if sighting.object not in self._seen:
            self._seen.add(sighting.object)
            self._place(sighting.object, (sighting.x, sighting.y))

    def say(self, message: Message) -> Message:
        """The message with a symbol for its object, which must be among `places`."""
        if (number := referent(message)) is None:
            return message
        if number not in self._symbols:
            rivals = (place for other, place in self.places.items() if other != number)
            self._symbols[number] = self._code.name(self.places[number], rivals) + 1
        return referring_to(self._symbols[number], message)

    def hear(self, message: Message) -> Message | None:
        """The message about the object that its symbol suggests; None if it suggests none."""
        if isinstance(message, Location) and message.object not in self.places:
            self._place(message.object, (message.x, message.y))
        if (symbol := referent(message)) is None:
            return message
        number = self._code.resolve(symbol - 1, self.places)
        return None if number is None else referring_to(number, message)

    def _place(self, number: int, place: Point) -> None:
        self.places[number] = place
        self._symbols.clear()


class References:
    """Everyone's interpreter, and a tally of how they fare that no robot is told."""

    def __init__(self, code: LearnedCode, robots: Iterable[str]) -> None:
        self.heard = self.misunderstood = 0
        self._of = {name: Interpreter(code) for name in robots}

    def see(self, viewers: Iterable[str], sighting: ObjectSeen) -> None:
        for name in viewers:
            self._of[name].see(sighting)

    def unknown_to(self, speaker: str, messages: Sequence[Message]) -> int | None:
        """The first object in the messages that the speaker could not point to."""
        known = self._of[speaker].places
        return next((n for n in map(referent, messages) if n and n not in known), None)

    def say(self, speaker: str, messages: Sequence[Message]) -> list[Message]:
        return [self._of[speaker].say(message) for message in messages]

    def hear(
        self, hearer: str, coded: Sequence[Message], meant: Sequence[Message]
    ) -> tuple[Message, ...]:
        """What the hearer makes of the coded messages. `meant` is only for the tally."""
        taken = [self._of[hearer].hear(message) for message in coded]
        for ours, theirs in zip(meant, taken, strict=True):
            if referent(ours) is not None:
                self.heard += 1
                self.misunderstood += theirs is None or referent(theirs) != referent(ours)
        return tuple(message for message in taken if message is not None)
