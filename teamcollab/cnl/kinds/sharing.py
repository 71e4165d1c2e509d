"""Keeping together as a group, proposing a share of the work, and taking one back."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare


@declare(
    "reports",
    {"I am going with the group": "I am going with the group"},
    also=("I am taking a group to room {room}",),
    codes="_> _*",
    replies=("thanks",),
)
class WithGroup(BaseMessage):
    """The speaker goes from room to room with all who say this, and needs no share of its own."""

    room: int | None = None
    kind: Literal["with_group"] = "with_group"


@declare(
    "courtesies",
    {"Is that all right?": "Is that all right with you?"},
    codes="_/",
    hears=("is that (ok|alright|all right) [with you] ?",),
    replies=("yes", "no"),
)
class AskAgreement(BaseMessage):
    """Makes a proposal of the order before it. The answer is to that order."""

    kind: Literal["ask_agreement"] = "ask_agreement"


@declare(
    "reports",
    {
        "I will take over a room": "I will take over room {room}",
        "I will take over an object": "I will take over object {object}",
    },
    codes="_+ _-",
    replies=("thanks", "no"),
    withdraws=True,
)
class TakeOver(BaseMessage):
    """Work that was the hearer's is now the speaker's."""

    room: int | None = None
    object: int | None = None
    kind: Literal["take_over"] = "take_over"
