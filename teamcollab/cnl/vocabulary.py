"""What a scenario calls things. A `Language` is made from nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property

from teamcollab.cnl.slots import CARRY

Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Vocabulary:
    """The defaults are the plain words of `hazards`. Lists and mappings are stored as tuples."""

    #: Usual words and what replaces them, as in ("dangerous", "radioactive").
    terms: Pairs = ()
    #: The names of rooms 1, 2 and so on; None where a room has only its number.
    rooms: tuple[str | None, ...] = ()
    #: The names of the kinds of things.
    kinds: tuple[str, ...] = ()
    #: What can be done to things, apart from carrying them.
    verbs: tuple[str, ...] = ()
    #: Each kind with each verb that applies to it, "carry" included. Empty if that is not known.
    uses: Pairs = ()
    #: Kinds and their colours, by which people may call them.
    colours: Pairs = ()
    #: Robots' letters and their names.
    robots: Pairs = ()
    #: The goal's name.
    goal: str | None = None
    #: Whether robots have sensors, and so talk of danger and readings.
    sensing: bool = True
    #: Keys of the composer's buttons, and labels to use instead of the usual ones.
    labels: Pairs = ()
    #: Whether the radio carries only the kinds of message that have a code.
    packed: bool = False

    def __post_init__(self) -> None:
        stored = vars(self)
        for each in fields(self):
            if each.default == ():
                given = stored[each.name]
                stored[each.name] = tuple(given.items() if isinstance(given, Mapping) else given)
        stored["verbs"] = tuple(verb for verb in dict.fromkeys(self.verbs) if verb != CARRY)
        stored["rooms"] = self.rooms if any(self.rooms) else ()

    @property
    def own_terms(self) -> dict[str, str]:
        """`terms`, and the goal's name unless a room has it too."""
        named = self.goal and self.goal not in self.rooms
        terms = ({"goal": self.goal} if self.goal and named else {}) | dict(self.terms)
        return {usual: word for usual, word in terms.items() if usual != word}

    def verbs_for(self, kind: str | None) -> tuple[str, ...]:
        """What can be done to a kind, or to anything."""
        if not self.uses:
            return (*self.verbs, CARRY)
        return self._verbs_by_kind.get(kind, ())

    @cached_property
    def _verbs_by_kind(self) -> dict[str | None, tuple[str, ...]]:
        return {
            kind: tuple(dict.fromkeys(verb for each, verb in self.uses if kind in (each, None)))
            for kind in (None, *self.kinds)
        }
