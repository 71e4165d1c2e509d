"""What is said to the group as a whole, or about trust. The shared manners answer all the rest."""

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.colleague import Colleague
from teamcollab.controllers.partner.hazards.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.division import Division
from teamcollab.controllers.partner.hazards.group import Group
from teamcollab.controllers.partner.hazards.shares import given_by
from teamcollab.controllers.partner.hazards.speaker import Speaker
from teamcollab.controllers.partner.hazards.trust import TrustTalk
from teamcollab.controllers.skills import Member
from teamcollab.controllers.skills.talk.conversation import Conversation


class GroupTalk(Conversation):
    def __init__(
        self,
        member: Member,
        group: Group,
        colleagues: Colleagues,
        division: Division,
        speaker: Speaker,
        trust: TrustTalk,
    ) -> None:
        super().__init__(member)
        self._group, self._colleagues, self._division = group, colleagues, division
        self._speaker, self._trust = speaker, trust

    def respond(self, speaker: str, message: cnl.Message, tick: int) -> None:
        if not (message.to in (None, self._mind.robot) and self._takes_up(speaker, message)):
            super().respond(speaker, message, tick)

    def _takes_up(self, speaker: str, message: cnl.Message) -> bool:
        mind, group = self._mind, self._group
        if self._trust.is_asked_why(speaker, message):
            mind.say(*self._trust.reason(speaker))
            return True
        if isinstance(message, cnl.AskTrust | cnl.AskWhomTrusted):
            if message.to or group.is_nearest_voice(speaker):
                mind.say(*self._trust.answer(speaker, message))
            return True
        if isinstance(message, cnl.Hello):
            return speaker in group.grouped or self._speaker.has_greeted
        if speaker in group.members and speaker not in self.leaders:
            # It takes us for a colleague. If it had yet to hear otherwise, its offer is void.
            is_offer = bool(message.to and given_by(message))
            group.is_mistaken |= is_offer
            return isinstance(message, cnl.SplitUp) or (is_offer and group.is_new_to(speaker))
        colleague = self._colleagues.get(speaker)
        return colleague is not None and self._takes_up_from(colleague, message)

    def _takes_up_from(self, colleague: Colleague, message: cnl.Message) -> bool:
        mind, division, name = self._mind, self._division, colleague.name
        speaks = bool(message.to) or self._group.is_nearest_voice(name)
        may_direct = not self.leaders or name in self.leaders
        match message:
            case cnl.SenseRoom(to=None) if may_direct and message.room in division.rooms:
                self._member.job = None if division.room != message.room else self._member.job
                division.send_to(message.room, name)
                if speaks:
                    mind.say(cnl.Yes(to=name))
            case cnl.SplitUp():
                colleague.welcome()
                if speaks:
                    mind.say(cnl.Yes(to=name))
            case cnl.AskWork():
                colleague.welcome()
                if (share := colleague.share or division.share_for(colleague)) is None:
                    return False
                if speaks:
                    self._speaker.assign(colleague, share)
            case _:
                return False
        return True
