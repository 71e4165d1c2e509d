"""The grounds that a robot gives for what it says, beyond those of `Explain`."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import Choice, Sureness, Whole, Wordings

Motive = Literal[
    "unsearched",
    "recheck",
    "closer_look",
    "in_the_way",
    "earns",
    "wanted_next",
    "wanted_later",
    "takes_more",
    "faster",
    "unable",
    "stalled",
    "withheld",
]

_MOTIVES = {
    "unsearched": "nobody has searched it yet",
    "recheck": "something may have been missed there",
    "closer_look": "it needs a closer look",
    "in_the_way": "it is in the way",
    "earns": "it adds to our score",
    "wanted_next": "it is next in the order",
    "wanted_later": "it is wanted later in the order",
    "takes_more": "it cannot be done alone",
    "faster": "it is faster together",
    "unable": "I am not able to do that",
    "stalled": "it has been waiting for a while",
    "withheld": "that is what I decided",
}
_PATTERNS = {key: text.lower().replace("cannot", "can not") for key, text in _MOTIVES.items()}


@declare(
    "questions",
    {"Give a reason for some work": "Because {motive}"},
    codes="_Z",
    choices={"motive": Choice(**{k: Wordings(v, _PATTERNS[k]) for k, v in _MOTIVES.items()})},
    replies=("thanks",),
)
class Reason(BaseMessage):
    """Why the speaker has decided or proposed as it just did. `withheld` gives no reason."""

    motive: Motive
    kind: Literal["reason"] = "reason"


@declare(
    "reports",
    {
        "I am confident": "{sureness=sure}I am confident about object {object}",
        "I have doubts": "{sureness=unsure}I have doubts about object {object}",
    },
    choices={"sureness": Choice(**{each: Wordings(each, each) for each in ("sure", "unsure")})},
    replies=("thanks",),
    needs="kinds",
)
class Confidence(BaseMessage):
    """Whether the speaker is `sure` or `unsure` of what a thing is, and where."""

    sureness: Sureness
    object: int
    kind: Literal["confidence"] = "confidence"


@declare(
    "reports",
    {
        "I saw it myself": "I saw object {object} myself",
        "I was told of it": "Robot {robot} told me about object {object}",
    },
    replies=("thanks",),
    needs="kinds",
)
class Source(BaseMessage):
    """How the speaker knows of a thing: from `robot`, or else from its own sight."""

    object: int
    robot: str | None = None
    kind: Literal["source"] = "source"


@declare(
    "reports",
    {"What it is worth": "Object {object} is worth {points} points"},
    choices={"points": Whole("weight", 2, 999, sample=6)},
    replies=("thanks",),
    needs="kinds",
)
class Worth(BaseMessage):
    """What delivering a thing earns."""

    object: int
    points: int
    kind: Literal["worth"] = "worth"
