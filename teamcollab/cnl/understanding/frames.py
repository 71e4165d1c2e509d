"""A frame is a kind of message with its choices fixed, as in "status activity=sensing"."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

from teamcollab.cnl.declaration import Kind, values_of
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.slots import CARRY, Choice

Pointer = Literal["this", "it", "nothing"]
"""How a clause refers to an object that it does not name."""
Filled = dict[str, tuple[Any, ...]]
"""The values of each field. A list in the words gives several."""
UNNAMED = 999
"""What its messages have for that object, until it is known."""

#: Without all of these fields a kind says the opposite, as "Nobody has object 7" does.
_TURNED_WITHOUT = {
    "remaining": {"object", "room", "total"},
    "has": {"robot"},
    "object_in": {"room"},
}
_MOST_MESSAGES = 12


@dataclass(frozen=True, slots=True)
class Clause:
    """One way to read some words. Only a reading that `is_sure` is sent without asking."""

    messages: tuple[Message, ...]
    chance: float
    is_sure: bool
    pointer: Pointer | None = None
    ends_sentence: bool = False


def frame_of(message: Message) -> str:
    values, fillers = values_of(message), message._declared.fillers
    chosen = (name for name in values if isinstance(fillers[name], Choice) and name != "verdict")
    is_turned = message.kind in _TURNED_WITHOUT and _TURNED_WITHOUT[message.kind].isdisjoint(values)
    parts = [message.kind, *(f"{name}={values[name]}" for name in chosen)]
    return " ".join([*parts, "not"] if is_turned else parts)


def choices_of(frame: str) -> Filled:
    return {name: (value,) for name, _, value in (e.partition("=") for e in frame.split()) if value}


def messages_with(grammar: Grammar, kind: Kind, filled: Filled) -> tuple[Message, ...]:
    """One for each value of a list. None at all, unless each can be said and makes sense."""
    messages: list[Message] = []
    for values in _each(filled):
        if "verb" in kind.fillers and "verb" not in values:
            verbs = grammar.vocabulary.verbs_for(values.get("what"))
            jobs = [each for each in verbs if each != CARRY]
            values["verb"] = verbs[0] if len(verbs) == 1 else jobs[0] if len(jobs) == 1 else None
        if "verb" in values and "object" in values:
            # A number says which thing is meant.
            values = {name: each for name, each in values.items() if name not in ("what", "room")}
        message, is_sensible = grammar.message(kind, values)
        if not (message and is_sensible) or len(messages) == _MOST_MESSAGES:
            return ()
        messages.append(message)
    return tuple(dict.fromkeys(messages))


def _each(filled: Filled) -> Iterator[dict[str, Any]]:
    options = [(values,) if name == "helpers" else values for name, values in filled.items()]
    for values in product(*options):
        yield dict(zip(filled, values, strict=True))
