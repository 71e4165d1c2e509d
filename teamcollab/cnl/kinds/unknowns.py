"""Saying just what is not known of an object, when something else is."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import Choice, Wordings

Detail = Literal["weight", "place", "nature"]


@declare(
    "questions",
    {"I don't know its weight or place": "I don't know {detail} object {object} is"},
    codes="_K",
    hears=("([i] do not know | <i_have> no idea) {detail} {object} is",),
    choices={
        "detail": Choice(
            weight=Wordings("how heavy", "how heavy"),
            place=Wordings("where", "where"),
            nature=Wordings("how heavy or dangerous", "how heavy or <dangerous>", True),
        )
    },
    replies=("thanks",),
)
class NotKnown(BaseMessage):
    """The speaker does not know an object's `weight`, its `place`, or its `nature` at all."""

    detail: Detail
    object: int
    kind: Literal["not_known"] = "not_known"
