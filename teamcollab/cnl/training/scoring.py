"""How well a reader does on labelled utterances."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from teamcollab.cnl.message import Message
from teamcollab.cnl.situation import Understanding
from teamcollab.cnl.training.examples import Example

Outcome = Literal["right", "suggested", "missed", "misread", "left alone", "taken as a courtesy"]
_POLITENESS = ("yes", "thanks", "sorry", "hello")


def outcome(example: Example, understanding: Understanding) -> Outcome:
    """The last two are for words that no message says. Those can be misread too."""
    meant = {_essence(each) for each in example.meanings if each}
    if messages := understanding.messages:
        if _essence(messages) in meant:
            return "right"
        is_courtesy = all(each._declared.group == "courtesies" for each in messages)
        return "taken as a courtesy" if is_courtesy and not meant else "misread"
    if () in example.meanings:
        return "left alone"
    is_offered = not meant.isdisjoint(map(_essence, understanding.suggestions[:3]))
    return "suggested" if is_offered else "missed"


def _essence(messages: Sequence[Message]) -> frozenset[Message]:
    """Beside other messages, a politeness is ignored, and so is whom a statement is said to."""
    telling = [each for each in messages if each.kind not in _POLITENESS] or messages
    if len(messages) == 1 == len(telling) and telling[0].kind in _POLITENESS:
        return frozenset(messages)
    return frozenset(each if each._declared.request else replace(each, to=None) for each in telling)
