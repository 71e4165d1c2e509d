"""How far teammates are trusted, and asking before work is taken back from one."""

from typing import Literal

from teamcollab.cnl.declaration import BaseMessage, declare
from teamcollab.cnl.slots import Choice, Wordings

TrustDegree = Literal["high", "some", "low"]
TrustGrounds = Literal[
    "agrees", "disagrees", "proved_right", "proved_wrong", "kept", "broken", "untested", "fixed"
]

_TRUST = "(trust|believe|rely on)"
_WORD = "[readings|reports|sensor]"


@declare(
    "questions",
    {
        "Ask if they trust me": "Do you trust me?",
        "Ask if they trust another": "Do you trust robot {robot}?",
    },
    codes="_M _N",
    hears=(
        f"[how (much|far)] (do|can) you [still] [not] {_TRUST} (me | my {_WORD} | {{robot}}) [?]",
        f"you [still] {_TRUST} (me | {{robot}}) ?",
        f"(can|should) (i|we) {_TRUST} {{robot}} [?]",
        f"why do (you [not] | not you) {_TRUST} (me | my {_WORD} | {{robot}}) [?]",
        f"do not you {_TRUST} me [?]",
        "(am i | is {robot}) (reliable|trustworthy) [?]",
    ),
    replies=("trust degree=high", "trust degree=some", "trust degree=low"),
    request=True,
    needs_decision=True,
)
class AskTrust(BaseMessage):
    """Asks how far the hearer trusts the speaker, or else `robot`."""

    robot: str | None = None
    kind: Literal["ask_trust"] = "ask_trust"


@declare(
    "questions",
    {"Ask whom they trust": "Who do you trust?"},
    codes="_O",
    hears=(
        f"(who|whom) (do you [not] | do not you | (can|should) (i|we)) {_TRUST} [most|least] [?]",
        "who is [most|least] (reliable|unreliable|trustworthy) [?]",
    ),
    replies=("trust degree=high", "trust degree=some"),
    request=True,
    needs_decision=True,
)
class AskWhomTrusted(BaseMessage):
    """Asks how far the hearer trusts each teammate."""

    kind: Literal["ask_whom_trusted"] = "ask_whom_trusted"


@declare(
    "reports",
    {
        "How far I trust you": "I {degree} you",
        "How far I trust another": "I {degree} robot {robot}",
    },
    codes="_P _Q",
    hears=("i {degree} (you | your (readings|reports|sensor) | {robot})",),
    choices={
        "degree": Choice(
            high=Wordings("trust", "[do|fully] trust"),
            some=Wordings("partly trust", "(partly|half) trust"),
            low=Wordings("don't trust", "(do not trust | distrust | no longer trust)"),
        )
    },
    replies=("ask_why", "thanks"),
)
class Trust(BaseMessage):
    """How far the speaker trusts the hearer, or else `robot`."""

    degree: TrustDegree
    robot: str | None = None
    kind: Literal["trust"] = "trust"


_GROUNDS = {
    "agrees": "the reports agree with the others",
    "disagrees": "the reports often disagree with the others",
    "proved_right": "the reports have proved right",
    "proved_wrong": "some reports have proved wrong",
    "kept": "promises were kept",
    "broken": "a promise was not kept",
    "untested": "nothing has changed my mind so far",
    "fixed": "my mind was made up from the start",
}


@declare(
    "questions",
    {"Give a reason for my trust": "Because {grounds}"},
    codes="_R",
    choices={"grounds": Choice(**{k: Wordings(v, v.lower()) for k, v in _GROUNDS.items()})},
    replies=("thanks",),
)
class TrustReason(BaseMessage):
    """Why the speaker trusts as it has just said."""

    grounds: TrustGrounds
    kind: Literal["trust_reason"] = "trust_reason"


@declare(
    "questions",
    {
        "Ask if they still have a room": "Are you still working on room {room}?",
        "Ask if they still have an object": "Are you still working on object {object}?",
    },
    codes="_S _<",
    hears=("[are] you still (working on | on | doing) ({room}|{object}) [?]",),
    replies=("yes", "no"),
    request=True,
    needs_decision=True,
)
class CheckIn(BaseMessage):
    """Asked before work is taken back. "Yes" keeps it; "No", or silence, gives it up."""

    room: int | None = None
    object: int | None = None
    kind: Literal["check_in"] = "check_in"
