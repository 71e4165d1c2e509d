"""Which messages cannot both stand, so that no utterance says a thing and its opposite."""

from dataclasses import replace

from teamcollab import cnl

_AGREES = cnl.Yes | cnl.OnMyWay | cnl.OfferHelp | cnl.WillDo
_DECLINES = cnl.No | cnl.Refuse | cnl.Cannot
_WANTS_HELP = cnl.NeedHelp | cnl.AcceptHelp | cnl.FollowMe | cnl.WaitingFor
_DISMISSES = cnl.CancelHelp | cnl.Release


def contradict(one: cnl.Message, other: cnl.Message) -> bool:
    """Whether a hearer of both, in one breath, could not tell which holds.

    >>> contradict(cnl.Refuse("ordered", to="A"), cnl.Yes(to="A"))
    True
    >>> contradict(cnl.Refuse("busy", to="A"), cnl.Yes(to="B"))
    False
    """
    if one.to and other.to and one.to != other.to:
        return False
    if isinstance(one, cnl.Status) and isinstance(other, cnl.Status):
        return replace(one, to=other.to) != other
    return (_opposes(one, other) or _opposes(other, one)) and len(_objects(one, other)) < 2


def takes_back(new: cnl.Message, old: cnl.Message) -> bool:
    """Whether a message that has yet to be said need no longer be, as its opposite follows.

    A bare "yes" or "no" may answer another request, and a dismissal must still be acted on.
    """
    if new.to not in (None, old.to) or isinstance(old, _DISMISSES) or not contradict(new, old):
        return False
    if isinstance(new, cnl.Status):
        return new.to == old.to
    if isinstance(new, _DISMISSES):
        return True
    return all(getattr(each, "object", None) for each in (new, old))


def _opposes(one: cnl.Message, other: cnl.Message) -> bool:
    if isinstance(one, _AGREES):
        return isinstance(other, _DECLINES) and one.to == other.to
    if isinstance(one, _WANTS_HELP):
        return isinstance(other, _DISMISSES) and other.to in (None, one.to)
    return isinstance(one, cnl.ProposeEnd) and isinstance(other, cnl.RetractEnd)


def _objects(*messages: cnl.Message) -> set[int | None]:
    return {getattr(each, "object", None) for each in messages} - {None}
