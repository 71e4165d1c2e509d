"""Which sentences ask something of a teammate, and which can answer them."""

from typing import Literal

from teamcollab import cnl
from teamcollab.cnl.declaration import KINDS, NAMING_KINDS, Answer
from teamcollab.recording.tables.deeds import CALLS, ORDERS, Deeds, Request

Sort = Literal["call", "order", "question"]

_ALL = KINDS | NAMING_KINDS
_QUESTIONS = [name for name, kind in _ALL.items() if kind.group == "questions" and kind.request]
SORTS: dict[str, Sort] = {
    **dict.fromkeys([*CALLS, "ask_together"], "call"),
    **dict.fromkeys([*ORDERS, "follow_me", "make_way", "leaving"], "order"),
    **dict.fromkeys([*_QUESTIONS, "ask_finish"], "question"),
}
"""By the kind of message."""
WITHDRAWALS = {"cancel_help": ("call",), "release": ("call", "order")}
"""The sorts of request that each of these takes back."""

# A kind declares the replies that get a button. These answer it too.
_FURTHER = {
    "ask_whereabouts": ["whereabouts", "position"],
    "ask_findings": ["found", "blocked", "not_seen", "reading", "belief", "claim", "room_clear"],
    "ask_status": ["will_fetch", "will_do", "on_my_way"],
    "ask_work": ORDERS,
    "ask_sensor": ["accuracy"],
    "ask_certainty": ["confidence"],
}
_REPLIES = {
    name: {
        *(reply.split()[0] for each in _ALL[name].replies for reply in each.split(" or ")),
        *_FURTHER.get(name, ()),
        *("yes", "no", "wait", "refuse"),
    }
    for name in SORTS
}


def answers(message: cnl.Message, request: Request, deeds: Deeds) -> bool:
    if message.to not in (None, request.issuer):
        return False
    asked, kind = request.message.kind, cnl.kind_of(message)
    if request.room and getattr(message, "room", None) not in (None, request.room):
        return False
    is_usual = message.kind in _REPLIES[asked]
    if SORTS[asked] != "question":
        return (is_usual or kind.answer is not None) and deeds.fits(message, request)
    number, what = getattr(message, "object", None), getattr(message, "what", None)
    if request.object and number:
        return bool(number == request.object)
    if request.what and what:
        return deeds.fits(message, request)
    is_an_answer = kind.group == "questions" and not kind.request
    return is_usual or is_an_answer or (message.to is not None and not kind.request)


def answer_in(reply: cnl.Message) -> Answer | None:
    is_at_it = isinstance(reply, cnl.Status) and reply.activity == "collecting"
    return "accepted" if is_at_it else cnl.kind_of(reply).answer
