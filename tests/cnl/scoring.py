"""How well a reader does on labelled utterances."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from teamcollab.cnl.message import Message
from teamcollab.cnl.situation import Understanding
from teamcollab.cnl.training.examples import Example
from teamcollab.cnl.understanding.judging import gist

Outcome = Literal["right", "suggested", "missed", "misread", "left alone", "taken as a courtesy"]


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
    """Whom a statement is said to is ignored, since everyone in range takes it in."""
    return frozenset(
        each if each._declared.request else replace(each, to=None) for each in gist(messages)
    )
