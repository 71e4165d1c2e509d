"""What each message is worth on the air, and for how long."""

from teamcollab import cnl
from teamcollab.protocol import to_ticks

_TALK = 1.1
_WEIGHTS: dict[type, float] = {
    cnl.Position: 0.4,
    cnl.Location: 0.5,
    cnl.Collected: 0.5,
    cnl.Belief: 0.8,
    cnl.GivingWay: 0.2,
    cnl.Hello: 0.2,
    cnl.Thanks: 0.2,
}
_REPLACES: dict[type, tuple[type, ...]] = {
    cnl.Status: (cnl.Status,),
    cnl.NeedHelp: (cnl.NeedHelp,),
    cnl.CancelHelp: (cnl.NeedHelp,),
    cnl.OfferHelp: (cnl.OfferHelp, cnl.Refuse),
    cnl.Release: (cnl.AcceptHelp, cnl.FollowMe),
}


def weight(message: cnl.Message) -> float:
    """Intentions, requests and answers all weigh the same, so that they keep their order."""
    match message:
        case cnl.Reading(to=None):
            return (0.8 if message.verdict == "dangerous" else 0.6) / (2 if message.source else 1)
        case cnl.Position(robot=None):
            return 0.5
        case cnl.Belief(to=None):  # A warrant or a consequence, which belongs with its talk.
            return _TALK
    return _WEIGHTS.get(type(message), _TALK)


def is_staple(message: cnl.Message) -> bool:
    """The paper's fixed composition sends the speaker's position and the ball's, and no more."""
    return isinstance(message, cnl.Location) or (
        isinstance(message, cnl.Position) and message.robot is None
    )


def lifetime(message: cnl.Message) -> int:
    """The ticks for which a message is said again to those who have missed it."""
    return to_ticks(2 if isinstance(message, cnl.MakeWay | cnl.GivingWay) else 12)


def makes_obsolete(new: cnl.Message, old: cnl.Message) -> bool:
    if isinstance(new, cnl.OfferHelp) and isinstance(old, cnl.Status) and old.to is None:
        return old.activity == "collecting"
    return isinstance(old, _REPLACES.get(type(new), ())) and old.to == new.to and old != new
