"""Putting a choice to a teammate. Only a scenario that has kinds has these."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare

_FASTER = "I can manage object {object} alone, but will you help to make it faster?"


@declare(
    "questions",
    {"Ask whether to take something on": "Do you want me to deal with object {object}?"},
    replies=("yes", "no"),
    request=True,
    needs="kinds",
)
class AskPermission(BaseMessage):
    """Asks whether to take on a thing. "No" keeps it for the hearer."""

    object: int
    kind: Literal["ask_permission"] = "ask_permission"


@declare(
    "help",
    {"Ask for help to go faster": _FASTER},
    replies=("offer_help or yes", "no"),
    request=True,
    job="help",
    needs="kinds",
)
class AskTogether(BaseMessage):
    """Asks for a helper, where the work can be done alone but is faster together."""

    object: int
    kind: Literal["ask_together"] = "ask_together"


@declare(
    "ending",
    {"Ask whether to vote": "I can do no more, so shall I vote to finish?"},
    replies=("yes", "no"),
    request=True,
    needs="kinds",
)
class AskFinish(BaseMessage):
    """The speaker can do no more of what is left, and will vote unless it is told not to."""

    kind: Literal["ask_finish"] = "ask_finish"
