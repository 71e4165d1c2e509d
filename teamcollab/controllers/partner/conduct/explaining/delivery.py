"""Grounds on a task with kinds of things: what a thing is good for, and how that is known."""

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Rank
from teamcollab.controllers.partner.conduct.explaining.grounds import Grounds
from teamcollab.controllers.partner.conduct.ledger import subject_of
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol import Heard
from teamcollab.protocol.scenario import CARRY

_FRESH_S = 60
_ABOUT_A_THING = (cnl.Collect, cnl.Do, cnl.WillDo, cnl.AskPermission)


class DeliveryGrounds(Grounds):
    def __init__(self, mind: Mind) -> None:
        self._mind, self._things = mind, mind.things
        self._tellers: dict[int, str] = {}

    def hear(self, heard: Heard) -> None:
        for message in heard.messages:
            if isinstance(message, cnl.Found | cnl.Blocked | cnl.Location) and message.object:
                self._tellers.setdefault(message.object, heard.sender)

    def reason(self, message: cnl.Message) -> cnl.Message | None:
        mind, (number, room) = self._mind, subject_of(message)
        is_told = mind.choice.rank in (Rank.ORDER, Rank.CALL, Rank.ASKED)
        match message:
            case cnl.Status() | cnl.WillDo() if is_told and self._is_in_hand(number, room):
                return cnl.Explain("asked")
            case cnl.Status(activity="finished") | cnl.ProposeEnd():
                is_left = any(map(self._things.matters, self._things.resting))
                return None if is_left else cnl.Explain("nothing_left")
            case cnl.Status(activity="sensing") | cnl.AskKind() if number:
                return cnl.Reason("closer_look")
            case cnl.Status(activity="sensing") | cnl.SenseRoom() if room:
                is_fresh = any(patch.room == room for patch in mind.survey.fresh)
                is_just_done = not is_fresh and mind.searched[-1:] == [room]
                return None if is_just_done else cnl.Reason("unsearched" if is_fresh else "recheck")
            case (
                cnl.NeedHelp()
                | cnl.NeedHelpTo()
                | cnl.AskTogether()
                | cnl.Status(activity="helping")
            ):
                effort = self._things.effort(number or 0, getattr(message, "verb", CARRY))
                is_faster = isinstance(message, cnl.AskTogether) or (effort and mind.can(effort))
                return cnl.Reason("faster" if is_faster else "takes_more")
            case cnl.NeedSomeone() | cnl.Cannot():
                return cnl.Reason("unable")
            case cnl.TakeOver():
                return cnl.Reason("stalled")
            case cnl.Status(activity="collecting") if number:
                return self.about(number)
        return self.about(number) if number and isinstance(message, _ABOUT_A_THING) else None

    def about(self, number: int) -> cnl.Message | None:
        things = self._things
        if number in things.blocking:
            return cnl.Reason("in_the_way")
        if number not in things.kinds or not things.matters(number):
            return None
        if things.taken_for(number) is None:
            return cnl.Reason("closer_look")
        if things.wanted:
            is_next = things.is_a(number, things.wanted[0])
            return cnl.Reason("wanted_next" if is_next else "wanted_later")
        return None if things.is_open_ended else cnl.Reason("earns")

    def confidence(self, number: int) -> list[cnl.Message]:
        """It is sure of what it has lately seen and told apart, and of nothing else."""
        mind, things = self._mind, self._things
        if number not in things.kinds:
            return []
        seen, place = things.seen.get(number), things.resting.get(number)
        is_fresh = seen is not None and (
            number == mind.me.carrying
            or mind.since(seen.tick) < _FRESH_S
            or (place is not None and things.is_in_view(mind.here, place))
        )
        is_sure = is_fresh and number not in things.reported and not things.doubts(number)
        return [cnl.Confidence("sure" if is_sure else "unsure", number)]

    def evidence(self, number: int) -> list[cnl.Message]:
        things, kind = self._things, self._things.kinds.get(number)
        if kind is None:
            return []
        facts = self._mind.news.describe(number, in_full=True)[:1]
        if number in things.seen:
            facts.append(cnl.Source(number))
        elif teller := self._tellers.get(number):
            facts.append(cnl.Source(number, teller))
        points = self._mind.rules.kinds[kind].points
        if not things.wanted and points == int(points) and 2 <= points < 1000:
            facts.append(cnl.Worth(number, int(points)))
        return facts

    def _is_in_hand(self, number: int | None, room: int | None) -> bool:
        aim = self._mind.choice.aim
        patch = getattr(aim, "patch", None)
        return (number, room) == (getattr(aim, "number", None), patch and patch.room)
