"""Which sentences are talk and which are reports, and which report a person would type first."""

from teamcollab import cnl

_NEWS = (cnl.Found, cnl.Blocked, cnl.Did, cnl.RoomClear)
_CLICKS = (cnl.OfferHelp, cnl.AcceptHelp, cnl.FollowMe, cnl.Release, cnl.Leaving, cnl.WaitingFor)
_SAID_ONCE = (cnl.Belief, cnl.ObjectIn, cnl.Weight, cnl.Remaining, cnl.SplitUp, cnl.AskAgreement)
_USEFULNESS: dict[type, float] = {
    cnl.Found: 0.9,
    cnl.Did: 0.85,
    cnl.Blocked: 0.8,
    cnl.Collected: 0.7,
    cnl.Location: 0.3,
    cnl.Position: 0.1,
}


def is_report(message: cnl.Message) -> bool:
    """News for everyone. It answers nobody, so it can wait."""
    is_searched = isinstance(message, cnl.Done) and message.room is not None
    return message.to is None and (
        cnl.kind_of(message).routine or isinstance(message, _NEWS) or is_searched
    )


def is_click(message: cnl.Message) -> bool:
    """Whether a person would send it with one click or a word, as in the thick of a carry."""
    return isinstance(message, _CLICKS) or cnl.kind_of(message).answer is not None


def is_for_one_voice(message: cnl.Message) -> bool:
    """Whether it is needless once another robot has said the very same to the same teammate."""
    is_order = cnl.kind_of(message).group == "orders" and cnl.kind_of(message).request
    return message.to is not None and (is_order or isinstance(message, _SAID_ONCE))


def usefulness(report: cnl.Message) -> float:
    """Danger before safety, sure before unsure, and its own readings before those passed on."""
    if isinstance(report, cnl.Reading):
        own = 0.4 if report.source is None else 0
        return own + 0.25 * (report.verdict == "dangerous") + 0.3 * report.confidence / 100
    return _USEFULNESS.get(type(report), 0.5)
