"""Telling each teammate, once, what this robot has found, done and searched."""

from teamcollab import cnl
from teamcollab.controllers.partner.knowing.things import Things
from teamcollab.controllers.partner.radio.voice import Voice

_MOST_AT_ONCE = 3
_REMEMBERED_S = 20


class News:
    """A thing is described as it is when someone is there to hear, not as it was first seen."""

    def __init__(self, things: Things, voice: Voice, mates: tuple[str, ...]) -> None:
        self._things, self._voice, self._mates = things, voice, frozenset(mates)
        self._untold: dict[int | cnl.Message, frozenset[str]] = {}
        self._told: dict[cnl.Message, frozenset[str]] = {}

    def add(self, subject: int | cnl.Message) -> None:
        """A thing that has changed, by its number, or a fact as it is to be said."""
        self._untold.pop(subject, None)
        self._untold[subject] = self._mates

    def outdate(self, number: int) -> None:
        """A thing has become another kind, so what was said of it before would be news again."""
        self._told = {
            m: names for m, names in self._told.items() if getattr(m, "object", 0) != number
        }

    def note_told(self, messages: tuple[cnl.Message, ...], hearers: tuple[str, ...]) -> None:
        for message in messages:
            self._told[message] = self._told.get(message, frozenset()).union(hearers)

    def share(self, hearers: tuple[str, ...]) -> None:
        if not self._untold:
            return
        due = [subject for subject, names in self._untold.items() if not names.isdisjoint(hearers)]
        for subject in due[:_MOST_AT_ONCE]:
            self.tell(subject, hearers)

    def tell(self, subject: int | cnl.Message, hearers: tuple[str, ...]) -> None:
        if rest := self._untold.pop(subject, frozenset()).difference(hearers):
            self._untold[subject] = rest
        if not isinstance(subject, int):
            facts = [subject]
        elif self._things.scenario.view_radius and self._is_of_interest(subject):
            facts = self.describe(subject)
        else:
            return
        facts = [f for f in facts if not self._told.get(f, frozenset()).issuperset(hearers)]
        self.note_told(tuple(facts), hearers)
        self._voice.say(*facts)

    def recall(self, number: int, hearers: tuple[str, ...]) -> None:
        """Before asking about a thing, say again what and where it is. A person has forgotten."""
        self.tell(number, hearers)
        if self._things.scenario.view_radius and self._things.scenario.codec == "english":
            self._voice.say(*self.describe(number)[:1], unless_within_s=_REMEMBERED_S)

    def _is_of_interest(self, number: int) -> bool:
        """A useless thing is worth a word too, to a teammate who cannot tell that it is."""
        things, rules = self._things, self._things.scenario
        if things.matters(number):
            return True
        need = rules.kinds[things.kinds[number]].told_apart
        return bool(need and not all(rules.is_among(mate, need.by) for mate in self._mates))

    def describe(self, number: int, *, in_full: bool = False) -> list[cnl.Message]:
        """Naming a kind vouches for it, so that waits for any closer look that would settle it."""
        things = self._things
        if number in things.collected:
            return [cnl.Collected(number)]
        place, room, kind = (
            things.resting.get(number),
            things.room_of(number),
            things.kinds.get(number),
        )
        if things.could_tell(number, things.robot) and not in_full:
            kind = None
        facts: list[cnl.Message] = []
        plan = things.scenario.map
        if room and number in things.blocking:
            facts.append(cnl.Blocked(room, kind, number))
            if len(plan.doors_called(plan.room_name(room))) == 1 and self._voice.can_say(facts[0]):
                return facts
        elif kind and (place or room):
            facts.append(cnl.Found(kind, number, room))
        return [*facts, cnl.Location(number, *place)] if place else facts
