"""Grounds on the hazards task: danger, its chance, and the readings behind that."""

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.explaining.grounds import Grounds
from teamcollab.controllers.partner.conduct.ledger import subject_of
from teamcollab.controllers.skills import Member

_MOST_READINGS = 3


class HazardsGrounds(Grounds):
    def __init__(self, member: Member) -> None:
        self._member, self._mind = member, member.mind

    def reason(self, message: cnl.Message) -> cnl.Message | None:
        member, (number, room) = self._member, subject_of(message)
        match message:
            case cnl.Status() if member.order and member.order.status == message:
                return cnl.Explain(member.order.reason)
            case cnl.Status(activity="helping"):
                return cnl.Explain("too_heavy")
            case cnl.Status(activity="collecting") | cnl.Collect() | cnl.LeaveObject() if number:
                is_for = not isinstance(message, cnl.LeaveObject)
                return self.about(number) if member.is_suspect(number) == is_for else None
            case cnl.NeedHelp():
                return cnl.Explain("too_heavy")
            case cnl.TakeOver():
                return cnl.Reason("stalled")
            case cnl.Status(activity="sensing") | cnl.SenseRoom() | cnl.WithGroup() if room:
                picture, knows_of = self._mind.picture, self._mind.beliefs.knows_of
                is_begun = any(map(knows_of, picture.objects_in(room)))
                return cnl.Explain("uncertain" if is_begun else "unsensed")
            case cnl.Status(activity="sensing") | cnl.AskReading() | cnl.SenseObject() if number:
                is_begun = self._mind.beliefs.knows_of(number)
                return cnl.Explain("uncertain" if is_begun else "unsensed")
            case cnl.Status(activity="finished") | cnl.ProposeEnd() if not member.suspects():
                return cnl.Explain("nothing_left")
        return None

    def about(self, number: int) -> cnl.Message | None:
        if not self._mind.beliefs.knows_of(number):
            return cnl.Explain("unsensed")
        is_suspect = self._member.is_suspect(number)
        return cnl.Explain("likely_dangerous" if is_suspect else "likely_benign")

    def confidence(self, number: int) -> list[cnl.Message]:
        return [self._mind.belief(number)] if self._mind.beliefs.knows_of(number) else []

    def evidence(self, number: int) -> list[cnl.Message]:
        """The surest readings, and always the surest on each side, so as not to pick cherries."""
        beliefs = self._mind.beliefs
        readings = sorted(beliefs.readings(number).values(), key=lambda each: -each.confidence)
        sides = {each.verdict: each for each in reversed(readings)}.values()
        chosen = list(dict.fromkeys([*sides, *readings]))[:_MOST_READINGS]
        return [
            self._mind.worded(cnl.Reading(number, each.verdict, each.confidence, each.source))
            for each in readings
            if each in chosen
        ]
