"""What is said to the group as a whole, or about trust. The shared manners answer all the rest."""

from dataclasses import replace
from functools import partial

from teamcollab import cnl
from teamcollab.controllers.partner.hazards.sharing.colleague import Colleague
from teamcollab.controllers.partner.hazards.sharing.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.sharing.division import Division
from teamcollab.controllers.partner.hazards.sharing.group import Group
from teamcollab.controllers.partner.hazards.sharing.route import Route
from teamcollab.controllers.partner.hazards.sharing.shares import given_by
from teamcollab.controllers.partner.hazards.talking.speaker import Speaker
from teamcollab.controllers.partner.hazards.talking.trust import TrustTalk
from teamcollab.controllers.skills import Member
from teamcollab.controllers.skills.knowledge.recent import Remark
from teamcollab.controllers.skills.radio.turns import Footing
from teamcollab.controllers.skills.talk import answers
from teamcollab.controllers.skills.talk.conversation import Conversation
from teamcollab.controllers.skills.talk.questions import Kinds, Words, answer_once

_ON_LAST_WORDS = cnl.AskWhy | cnl.AskCertainty | cnl.SayAgain | cnl.Thanks | cnl.Praise
_FOR_ANYONE = (
    cnl.AskObject
    | cnl.AskFindings
    | cnl.AskRemaining
    | cnl.AskWhoHas
    | cnl.AskWork
    | cnl.ProposeEnd
    | cnl.Hello
)
_REQUESTS = cnl.SenseRoom | cnl.SenseObject | cnl.AskReading | cnl.Collect


class GroupTalk(Conversation):
    def __init__(
        self,
        member: Member,
        group: Group,
        colleagues: Colleagues,
        division: Division,
        route: Route,
        speaker: Speaker,
        trust: TrustTalk,
    ) -> None:
        super().__init__(member)
        self._group, self._colleagues, self._division = group, colleagues, division
        self._route, self._speaker, self._trust = route, speaker, trust

    def respond(self, speaker: str, message: cnl.Message, tick: int) -> None:
        is_for_us = message.to in (None, self._mind.robot)
        if isinstance(message, cnl.AskTrust | cnl.AskWhomTrusted):
            self._trust.leave_to_another(speaker)
            if is_for_us:
                answer = partial(self._trust.answer, speaker, message)
                self._reply(Remark(speaker, message, tick), cnl.Trust, answer)
        elif is_for_us and self._takes_up(speaker, message, tick):
            return
        elif not self._needs_one_voice(speaker, message):
            super().respond(speaker, message, tick)
        elif self._is_that_voice(speaker, message, tick):
            super().respond(speaker, replace(message, to=self._mind.robot), tick)

    def _needs_one_voice(self, speaker: str, message: cnl.Message) -> bool:
        """At a person's pace, taking turns fails: all would be typing before the first is heard."""
        is_ours = self._colleagues.get(speaker) and len(self._group.members) > 1
        is_command = isinstance(message, cnl.ProposeEnd) and speaker in self.leaders
        is_for_one = isinstance(message, _ON_LAST_WORDS | _FOR_ANYONE) and not message.to
        return bool(self._mind.is_typing and is_ours and is_for_one and not is_command)

    def _is_that_voice(self, speaker: str, message: cnl.Message, tick: int) -> bool:
        mind = self._mind
        last = mind.recent.last_to_speak(speaker, tick)
        is_at_hand = last in self._group.members and last in (mind.robot, *mind.picture.me.hearers)
        if isinstance(message, _ON_LAST_WORDS) and is_at_hand:
            return last == mind.robot
        return self._group.is_nearest_voice(speaker)

    def _reply(self, asked: Remark, kinds: Kinds, words: Words) -> None:
        """One answers for the group. Until it is known who is in it, they take turns."""
        if asked.message.to or self._group.is_nearest_voice(asked.speaker):
            footing = Footing.CONCERNED if len(self._group.members) > 1 else Footing.ABLE
            answer_once(self._mind, asked, footing, kinds, words)

    def _takes_up(self, speaker: str, message: cnl.Message, tick: int) -> bool:
        if self._trust.is_asked_why(speaker, message):
            reason = self._trust.reason(speaker)
            self._mind.say(*reason)
            return bool(reason) or not message.to
        if speaker in self._group.grouped:
            return speaker not in self.leaders and self._is_not_for_us(speaker, message)
        colleague = self._colleagues.get(speaker)
        return colleague is not None and self._takes_up_from(colleague, message, tick)

    def _is_not_for_us(self, speaker: str, message: cnl.Message) -> bool:
        """Much of what one of the group says to all is meant for the colleagues."""
        group, escort = self._group, self._member.helping.escort
        if message.to and given_by(message):
            # It takes us for a colleague. If it had yet to hear otherwise, its offer is void.
            group.is_mistaken = True
            return group.is_new_to(speaker)
        if isinstance(message, cnl.FollowMe):
            # Typed slowly, it may come after the load is home.
            return escort is None or escort.carrier != speaker
        return isinstance(message, cnl.Hello | cnl.SplitUp | cnl.ProposeEnd)

    def _takes_up_from(self, colleague: Colleague, message: cnl.Message, tick: int) -> bool:
        mind, name = self._mind, colleague.name
        asked = Remark(name, message, tick)
        may_direct = not self.leaders or name in self.leaders
        match message:
            case cnl.Hello():
                return self._speaker.has_just_greeted
            case cnl.SenseRoom(to=None) if may_direct and message.room in self._route.rooms:
                self._route.send_to(message.room, name)
                self._reply(asked, cnl.Yes, lambda: [cnl.Yes()])
            case cnl.SplitUp():
                colleague.welcome()
                self._reply(asked, cnl.Yes, lambda: [cnl.Yes()])
                if (escort := self._member.helping.escort) and escort.number is None:
                    self._member.helping.hear_release(name)
            case cnl.AskWork():
                colleague.welcome()
                share = colleague.share or self._division.share_for(colleague)
                if share is None or (mind.short_by and mind.asking_for):
                    return False
                self._reply(asked, _REQUESTS, partial(self._speaker.assign, colleague, share))
            case cnl.AskWhy(object=None) if reasons := self._reasons_for_request(name, tick):
                mind.tell(name, *reasons)
            case _:
                return False
        return True

    def _reasons_for_request(self, asker: str, tick: int) -> list[cnl.Message]:
        """Why it asked what it has just asked, if it has."""
        mind = self._mind
        if mind.recent.last_to_speak(asker, tick) != mind.robot:
            return []
        for remark in mind.recent.last_words(mind.robot, asker, tick):
            match remark.message:
                case cnl.SenseRoom(room=room):
                    is_read = any(map(mind.beliefs.knows_of, mind.picture.objects_in(room)))
                    return [cnl.Explain("uncertain" if is_read else "unsensed")]
                case cnl.AskReading(object=number) | cnl.SenseObject(object=number):
                    return [cnl.Explain("uncertain", number), mind.belief(number)]
                case cnl.Collect(object=number) | cnl.LeaveObject(object=number):
                    return answers.why(self._member, number)
        return []
