"""How a team member responds to what is said to it."""

from dataclasses import replace

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.recent import Remark
from teamcollab.controllers.skills.radio.turns import Footing
from teamcollab.controllers.skills.talk import questions, repairs
from teamcollab.controllers.skills.talk.commands import REPLIES, Command, Commands, ForOne
from teamcollab.controllers.skills.talk.courtesies import Courtesies, is_beside
from teamcollab.controllers.skills.talk.questions import answer_once
from teamcollab.controllers.skills.talk.worker import Worker
from teamcollab.protocol import Voted, to_ticks
from teamcollab.protocol.knowledge import NEVER

_HALT_S = 8
_PRESENT_S = 45

_Verdict = cnl.Claim | cnl.Reading | cnl.Belief


class Conversation(Commands):
    def __init__(self, member: Worker) -> None:
        super().__init__(member)
        self._courtesies = Courtesies(member.mind)

    def respond(self, speaker: str, message: cnl.Message, tick: int) -> None:
        mind, helping = self._mind, self._member.helping
        helping.overhear(speaker, message)
        if isinstance(message, cnl.Collect) and mind.robot in message.helpers and message.to:
            message = cnl.HelpCarry(message.to, message.object, to=mind.robot)
        if isinstance(message, cnl.SetDown):
            self._leave_loads(speaker, message)
        if message.to not in (None, mind.robot):
            return
        if speaker in self.leaders and message.to:
            self.last_led = mind.picture.tick
        remark = Remark(speaker, message, tick)
        if isinstance(message, Command):
            self.take(remark)
        elif isinstance(message, cnl.NeedHelp):
            helping.hear_call(speaker, message, tick)
        elif not (isinstance(message, cnl.Yes | cnl.No) and self.hear_verdict(remark)):
            questions.answer(self._member, remark)
            self._courtesies.respond(remark)
            self._keep_squad(speaker, message)
            self._oblige(remark)

    def see_vote(self, vote: Voted) -> None:
        """Follow a leader's vote, unless it is long silent: an abandoned seat votes too."""
        mate = self._mind.teammates.mates.get(vote.robot)
        if mate and vote.robot in self.leaders:
            if not vote.vote:
                self.told_to_finish = False
            elif vote.tick - mate.last_heard < to_ticks(_PRESENT_S):
                self._down_tools()

    def _down_tools(self) -> None:
        member = self._member
        self.told_to_finish = True
        member.order = member.job = None
        member.resume()
        if self._mind.picture.me.carrying is None:
            self._mind.disband()

    def _keep_squad(self, speaker: str, message: cnl.Message) -> None:
        mind, member = self._mind, self._member
        match message:
            case cnl.CancelHelp():
                member.helping.hear_release(speaker, is_for_all=not message.to)
            case cnl.Release():
                if speaker in self.leaders and member.helping.escort is None:
                    member.order, self.last_led = None, NEVER
                    mind.disband()
                member.helping.hear_release(speaker, is_for_all=not message.to)
            case cnl.Yes() | cnl.OnMyWay() | cnl.Ready() if (
                mind.asking_for is not None and not mind.teammates.is_busy(speaker)
            ):
                if message.to or not self.leaders or speaker in self.leaders:
                    mind.teammates.note_offer(speaker, mind.robot, mind.picture.tick)
            case cnl.No() | cnl.Refuse(reason="unspecified" | "likely_benign") if mind.asking_for:
                # Someone busy may soon be free, but a plain no should not be nagged.
                mind.teammates.distrust(speaker)
            case cnl.OfferHelp(to=str()) if mind.asking_for is None and member.order is None:
                # On a narrow radio, a helper's offer may outrun the leader's order to us.
                if mind.picture.me.carrying is None and not (mind.narrow and self.leaders):
                    mind.release(speaker)
            case cnl.OfferHelp(to=str()) if mind.narrow and (load := mind.picture.me.carrying):
                # An offer may get through only after the squad has set off.
                if len(mind.teammates.squad(mind.robot)) >= mind.weight(load):
                    mind.release(speaker)

    def _oblige(self, remark: Remark) -> None:
        mind, member = self._mind, self._member
        from_leader = remark.speaker in self.leaders
        match remark.message:
            case cnl.Wait():
                self._halt(remark)
            case cnl.Ready():
                mind.halted_until = NEVER
            case cnl.Hurry():
                mind.halted_until = NEVER
                self._agree(remark)
            case cnl.SetDown():
                self._set_down(remark)
            case cnl.SplitUp():
                self._split_up(remark)
            case cnl.RoomClear(room=room) | cnl.Status(activity="sensing", room=int(room)):
                self._leave_room(remark, room)
            case cnl.Stuck():
                self._come_to_aid(remark)
            case cnl.SayAgain():
                repairs.say_again(member, remark)
            case cnl.Wrong():
                repairs.own_up(member, remark)
            case cnl.Meant():
                self._correct(remark)
            case cnl.ProposeEnd() if from_leader:
                self._down_tools()
            case cnl.ProposeEnd() if mind.picture.me.voted:
                kinds = cnl.Yes | cnl.RetractEnd
                answer_once(mind, remark, Footing.BUSY, kinds, lambda: [cnl.Yes()])
            case cnl.ProposeEnd():
                objection = [cnl.RetractEnd(), member.current.status]
                answer_once(mind, remark, Footing.ABLE, cnl.RetractEnd, lambda: objection)
            case cnl.RetractEnd() if from_leader:
                self.told_to_finish = False

    def _agree(self, remark: Remark, footing: Footing = Footing.ABLE) -> None:
        answer_once(self._mind, remark, footing, REPLIES, lambda: [cnl.Yes()])

    def _halt(self, asked: Remark) -> None:
        mind, member = self._mind, self._member
        mind.halted_until = mind.picture.deadline(seconds=_HALT_S)
        # To a robot that has asked for work, "wait" is the answer, and needs none.
        is_idle = member.current.status.activity in ("waiting", "finished")
        if member.helping.escort or not (is_idle and asked.message.to):
            is_ours = asked.speaker in mind.teammates.squad(mind.robot)
            self._agree(asked, Footing.CONCERNED if is_ours else Footing.ABLE)

    def _may_stop_loads(self, name: str) -> bool:
        return (
            not self.leaders
            or name in self.leaders
            or bool(self._mind.teammates.mates[name].helping)
        )

    def _leave_loads(self, speaker: str, order: cnl.SetDown) -> None:
        """Whoever overhears it leaves that load too, or it would be lifted again at once."""
        picture = self._mind.picture
        for view in (picture.me, *picture.others.values()):
            is_meant = view.name != speaker and order.to in (None, view.name)
            if view.carrying and is_meant and self._may_stop_loads(speaker):
                self._mind.abandon(view.carrying, on_the_spot=True)

    def _set_down(self, asked: Remark) -> None:
        mind = self._mind
        if not self._may_stop_loads(asked.speaker):
            answer_once(mind, asked, Footing.BUSY, REPLIES, lambda: [cnl.Refuse("not_leader")])
        elif mind.picture.me.carrying:
            self._agree(asked)
        else:
            kinds = REPLIES | cnl.EmptyHanded
            answer_once(mind, asked, Footing.BUSY, kinds, lambda: [cnl.EmptyHanded()])

    def _split_up(self, asked: Remark) -> None:
        mind, helping = self._mind, self._member.helping
        if helping.escort and helping.escort.number is None:
            helping.hear_release(asked.speaker)
        if not any(isinstance(each, Command) for each in mind.recent.alongside(asked)):
            self._agree(asked)

    def _leave_room(self, told: Remark, room: int) -> None:
        """Plan again, if we are bound for a room that the speaker has cleared or taken on."""
        mind, member = self._mind, self._member
        is_cleared = isinstance(told.message, cnl.RoomClear)
        if member.job and member.job.status.room == room:
            is_there = mind.scenario.map.room_at(*mind.picture.here) == room
            if mind.teammates.is_ceded(room) or (is_cleared and not is_there):
                member.job = None
        if is_cleared and (
            doubts := list(filter(member.is_suspect, mind.picture.objects_in(room)))
        ):
            answer_once(mind, told, Footing.ABLE, cnl.Belief, lambda: [*map(mind.belief, doubts)])

    def _come_to_aid(self, told: Remark) -> None:
        """Those beside a stuck robot make room. If there are none, one goes to see."""
        mind, member = self._mind, self._member
        order = cnl.ComeHere(to=mind.robot)

        def reply(heard: list[cnl.Message]) -> None:
            is_seen_to = any(isinstance(each, cnl.GivingWay | cnl.OnMyWay) for each in heard)
            is_free = not (member.order or member.helping.escort or mind.picture.me.carrying)
            if is_free and not (is_seen_to or mind.asking_for):
                self._obey(told._replace(message=order), order)
                mind.tell(told.speaker, cnl.OnMyWay())

        if not is_beside(mind, told.speaker):
            mind.turns.take(told, Footing.ABLE, reply)

    def _correct(self, meant: Remark) -> None:
        """Undo what a slip has set going, and do what was meant. Beliefs are mended already."""
        mind, member, speaker = self._mind, self._member, meant.speaker
        corrections = mind.recent.corrections(meant)
        for slip, fixed in corrections:
            if isinstance(slip.message, _Verdict):
                repairs.drop_if_cleared(member, slip.message.object)
            if self.undo(slip):
                is_for_one = fixed.to or isinstance(fixed, ForOne)
                fixed = replace(fixed, to=mind.robot if is_for_one else None)
            elif self._is_in_hand(slip):
                continue
            if cnl.kind_of(fixed).request:
                self.respond(speaker, replace(fixed, to=fixed.to or meant.message.to), meant.tick)
        if not corrections:
            answer_once(mind, meant, Footing.ABLE, cnl.SayAgain, lambda: [cnl.SayAgain()])
        elif not any(cnl.kind_of(fixed).request for _, fixed in corrections):
            self._agree(meant)

    def _is_in_hand(self, slip: Remark) -> bool:
        """Whether others took on a request to all, so that the correction is theirs too."""
        mind, escort, request = self._mind, self._member.helping.escort, slip.message
        if isinstance(request, cnl.NeedHelp):
            is_enough = len(mind.teammates.squad(slip.speaker)) >= (request.count or 1)
            return is_enough and not (escort and escort.carrier == slip.speaker)
        replies = mind.recent.replies(slip, but=mind.robot)
        is_taken = any(isinstance(each, cnl.Yes) and each.to for each in replies)
        return isinstance(request, ForOne) and not request.to and is_taken
