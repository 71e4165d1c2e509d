"""Which sentences are answers, talk or reports, which come first, and which have gone stale."""

from teamcollab import cnl
from teamcollab.controllers.skills.radio.worth import makes_obsolete
from teamcollab.protocol import ObjectSeen

_NEWS = (cnl.Found, cnl.Blocked, cnl.Did, cnl.RoomClear)
_CLICKS = (cnl.OfferHelp, cnl.AcceptHelp, cnl.FollowMe, cnl.Release, cnl.Leaving, cnl.WaitingFor)
_SAID_ONCE = (
    cnl.NotSeen,
    cnl.Belief,
    cnl.ObjectIn,
    cnl.Weight,
    cnl.Remaining,
    cnl.SplitUp,
    cnl.AskAgreement,
    cnl.Trust,
)
_USEFULNESS: dict[type, float] = {cnl.Collected: 0.7, cnl.Location: 0.3, cnl.Position: 0.1}
_DOING = (cnl.Status, cnl.WillDo, cnl.Whereabouts)
_ANSWERS: dict[type, tuple[type, ...]] = {
    cnl.AskStatus: _DOING,
    cnl.AskWhy: _DOING,
    cnl.AskWhereabouts: (cnl.Whereabouts,),
    cnl.AskFindings: (cnl.Found, cnl.Blocked, cnl.Done),
    cnl.AskWhere: (cnl.Found, cnl.Blocked),
    cnl.AskRemaining: (cnl.Remaining,),
    cnl.AskWork: (cnl.Remaining,),
    cnl.Do: (cnl.WillDo,),
    cnl.Fetch: (cnl.Status,),
    cnl.SayAgain: (object,),
}
_CALLS = (cnl.NeedHelp, cnl.NeedHelpTo, cnl.AskTogether)
_OF_A_THING_AT_REST = (cnl.Location, cnl.Found, cnl.Blocked, cnl.NeedSomeone, cnl.AskPermission)
_OF_A_THING_IN_PLAY = (*_CALLS, cnl.WillDo, cnl.Status, cnl.Remaining)
_VERDICTS = (cnl.Reading, cnl.Belief, cnl.Weight)


def is_report(message: cnl.Message) -> bool:
    """News for everyone. It answers nobody, so it can wait."""
    return message.to is None and (cnl.kind_of(message).routine or is_news(message))


def is_news(message: cnl.Message) -> bool:
    """A report of something found or done, which makes sense only in the order that it happened."""
    is_searched = isinstance(message, cnl.Done) and message.room is not None
    return isinstance(message, _NEWS) or is_searched


def answers(message: cnl.Message, asker: str, question: cnl.Message) -> bool:
    if message.to:
        return message.to == asker
    if isinstance(message, _ANSWERS.get(type(question), ())):
        return True
    return is_on_same_subject(message, question) and not cnl.kind_of(message).routine


def is_on_same_subject(one: cnl.Message, other: cnl.Message) -> bool:
    """The same thing, or where they name none, the same room."""
    for key in "object", "room":
        if named := getattr(one, key, None) or getattr(other, key, None):
            return bool(getattr(one, key, None) == named == getattr(other, key, None))
    return False


def supersedes(new: cnl.Message, old: cnl.Message) -> bool:
    """Whether a sentence that is still being typed is no longer true, given a later one."""
    if isinstance(old, cnl.Status | cnl.WillDo) and old.to is None:
        if isinstance(new, cnl.Done | cnl.Did):
            return is_on_same_subject(new, old)
        if isinstance(new, cnl.Status | cnl.WillDo) and new.to is None:
            return new != old
    if isinstance(old, _CALLS) and isinstance(new, cnl.CancelHelp | cnl.Did):
        return is_on_same_subject(new, old) and new.to in (None, old.to)
    if isinstance(old, cnl.Location) and isinstance(new, cnl.Location):
        return new != old and (new.object, new.to) == (old.object, old.to)
    return makes_obsolete(new, old)


def is_overtaken(message: cnl.Message, seen: ObjectSeen, robot: str) -> bool:
    """Whether a thing has been lifted or removed, so that there is no point in saying this."""
    if getattr(message, "object", None) != seen.object:
        return False
    if seen.status == "carried":
        names_own_load = seen.robot == robot and isinstance(message, cnl.Found)
        return isinstance(message, _OF_A_THING_AT_REST + _CALLS) and not names_own_load
    is_verdict = isinstance(message, _VERDICTS) and message.to is None
    is_of_it = is_verdict or isinstance(message, _OF_A_THING_AT_REST + _OF_A_THING_IN_PLAY)
    return is_of_it and seen.status in ("collected", "gone")


def is_split(line: tuple[cnl.Message, ...]) -> bool:
    """Whether a line proposes who searches where."""
    return {cnl.SplitUp, cnl.SenseRoom} <= set(map(type, line))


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
