"""How a team member responds to what is said to it."""

from dataclasses import replace
from typing import Protocol

from teamcollab import cnl
from teamcollab.controllers.skills.mind import Job, Mind
from teamcollab.controllers.skills.squads.helping import Helping
from teamcollab.controllers.skills.talk import answers, orders
from teamcollab.protocol import Voted, to_ticks
from teamcollab.protocol.knowledge import NEVER

_PAUSE_S = 8
_PRESENT_S = 45

_Command = orders.Order | cnl.HelpCarry | cnl.FollowMe | cnl.LeaveObject


class Worker(Protocol):
    """The part of a team member that talk can ask about or change: its work."""

    mind: Mind
    helping: Helping
    order: Job | None
    job: Job | None
    paused_until: int

    @property
    def current(self) -> Job: ...

    def is_suspect(self, number: int) -> bool: ...

    def suspects(self) -> list[int]: ...

    def join(self, carrier: str, number: int | None) -> None: ...


class Conversation:
    def __init__(self, member: Worker) -> None:
        self._member = member
        self._mind = member.mind
        self.leaders = member.mind.scenario.with_role("leader")
        self.told_to_finish = False
        self.last_led = 0
        """When a leader last spoke to this robot."""
        self.advice_due: dict[str, int] = {}
        self._greeted: set[str] = set()

    def respond(self, speaker: str, message: cnl.Message, tick: int) -> None:
        mind, helping = self._mind, self._member.helping
        escort = helping.escort
        if escort and escort.carrier == speaker and _has_moved_on(message, escort.number):
            helping.hear_release(speaker)
        if isinstance(message, cnl.AcceptHelp):
            helping.hear_acceptance(speaker)
        if isinstance(message, cnl.Collect) and mind.robot in message.helpers and message.to:
            message = cnl.HelpCarry(message.to, message.object, to=mind.robot)
        if message.to not in (None, mind.robot):
            self.advice_due.pop(message.to or "", None)
            return
        if speaker in self.leaders and message.to:
            self.last_led = mind.picture.tick
        if isinstance(message, _Command):
            self._take_order(speaker, message)
        elif isinstance(message, cnl.NeedHelp):
            helping.hear_call(speaker, message, tick)
        else:
            self._answer(speaker, message)
            self._oblige(speaker, message)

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
        member.paused_until = NEVER
        if self._mind.picture.me.carrying is None:
            self._mind.disband()

    def _answer(self, speaker: str, message: cnl.Message) -> None:
        mind, member = self._mind, self._member
        match message:
            case cnl.AskObject():
                mind.say(*answers.about(mind, message.object, speaker))
            case cnl.AskFindings():
                mind.say(*answers.findings(mind, speaker, member.current.status))
            case cnl.AskStatus():
                mind.say(replace(member.current.status, to=speaker))
            case cnl.AskWhy():
                mind.say(*self._explanation(message.object, speaker))
            case cnl.AskWork():
                is_first = message.to or mind.robot in self.leaders
                turns = 0 if is_first else bool(self.leaders) + mind.nearer_to(speaker)
                self.advice_due[speaker] = mind.turn(turns)
            case cnl.Hello() if speaker not in self._greeted:
                self._greeted.add(speaker)
                mind.say(cnl.Hello(to=speaker))

    def give_advice(self) -> None:
        """Answer those who asked for work, if it is our turn and nobody else has."""
        mind = self._mind
        for asker in [name for name, due in self.advice_due.items() if due <= mind.picture.tick]:
            del self.advice_due[asker]
            mind.teammates.mates[asker].unreliable_until = NEVER
            mind.say(*answers.work_for(mind, asker, self._member.suspects()))

    def _oblige(self, speaker: str, message: cnl.Message) -> None:
        mind, member = self._mind, self._member
        from_leader = speaker in self.leaders
        match message:
            case cnl.AcceptHelp() if member.helping.escort:
                member.helping.escort.is_accepted |= member.helping.escort.carrier == speaker
            case cnl.CancelHelp():
                member.helping.hear_release(speaker)
            case cnl.Release():
                if from_leader and member.helping.escort is None:
                    member.order, self.last_led = None, NEVER
                    mind.disband()
                member.helping.hear_release(speaker)
            case cnl.Yes() if mind.asking_for is not None and not mind.teammates.is_busy(speaker):
                if message.to or not self.leaders:
                    mind.teammates.note_offer(speaker, mind.robot, mind.picture.tick)
            case cnl.No() | cnl.Refuse(reason="unspecified" | "likely_benign") if mind.asking_for:
                # Someone busy may soon be free, but a plain no should not be nagged.
                mind.teammates.distrust(speaker)
            case cnl.OfferHelp(to=str()) if mind.asking_for is None and member.order is None:
                if mind.picture.me.carrying is None:
                    mind.teammates.mates[speaker].helping = None
                    mind.say(cnl.Release(to=speaker))
            case cnl.OfferHelp(to=str()) if mind.narrow and (load := mind.picture.me.carrying):
                # An offer may get through only after the squad has set off.
                if len(mind.teammates.squad(mind.robot)) >= mind.weight(load):
                    mind.teammates.mates[speaker].helping = None
                    mind.say(cnl.Release(to=speaker))
            case cnl.MakeWay():
                view = mind.picture.others.get(speaker)
                if view and mind.picture.distance_to((view.x, view.y)) < 2:
                    mind.travel.step_aside(speaker)
                    mind.say(cnl.GivingWay(to=speaker))
            case cnl.Wait() if (
                message.to or from_leader or speaker in mind.teammates.squad(mind.robot)
            ):
                member.paused_until = mind.picture.deadline(seconds=_PAUSE_S)
            case cnl.ProposeEnd() if from_leader:
                self._down_tools()
            case cnl.ProposeEnd():
                status = member.current.status
                if mind.picture.me.voted:
                    mind.say(cnl.Yes(to=speaker))
                else:
                    mind.say(cnl.RetractEnd(to=speaker), status)
            case cnl.RetractEnd() if from_leader:
                self.told_to_finish = False

    def _explanation(self, number: int | None, asker: str) -> list[cnl.Message]:
        mind, member, job = self._mind, self._member, self._member.current
        if number is None or number == job.status.object:
            number, reason = job.status.object, job.reason
        elif number > mind.scenario.objects:
            return [cnl.Refuse("unknown_object", number, to=asker)]
        elif not mind.beliefs.knows_of(number):
            reason = "unsensed"
        elif not member.is_suspect(number):
            reason = "likely_benign"
        else:
            reason = "too_heavy" if number in mind.failures else "likely_dangerous"
        explanation: list[cnl.Message] = [cnl.Explain(reason, number, to=asker)]
        if number is not None and mind.beliefs.knows_of(number):
            explanation.append(mind.belief(number, asker))
        return explanation

    def _take_order(self, boss: str, order: _Command) -> None:
        mind, member, escort = self._mind, self._member, self._member.helping.escort
        if isinstance(order, cnl.FollowMe) and escort and escort.carrier == boss:
            escort.renew()
            return
        if isinstance(order, cnl.HelpCarry) and order.carrier not in mind.teammates.mates:
            return
        if refusal := self._objection(boss, order):
            mind.say(replace(refusal, to=boss))
            return
        self.told_to_finish, member.paused_until = False, NEVER
        if boss in self.leaders:
            self.last_led = mind.picture.tick
        match order:
            case cnl.LeaveObject():
                mind.vetoed.add(order.object)
                mind.say(cnl.Yes(to=boss))
            case cnl.HelpCarry():
                member.order = None
                member.join(order.carrier, order.object)
                if mind.narrow:
                    # The offer is repeated only until the carrier has heard it.
                    mind.say(cnl.Yes(to=boss))
            case cnl.FollowMe():
                member.order = None
                member.join(boss, None)
            case _:
                if escort and not escort.is_bearing:
                    mind.say(cnl.Refuse("ordered", escort.number, to=escort.carrier))
                    member.helping.leave()
                if mind.picture.me.carrying is None:
                    mind.disband()
                reason: cnl.ExplainReason = "ordered" if boss in self.leaders else "asked"
                member.order, member.job = orders.job_for(mind, order, boss, reason), None
                mind.say(cnl.Yes(to=boss))

    def _objection(self, boss: str, order: _Command) -> cnl.Refuse | None:
        """A leader is refused only the impossible. Where nobody leads, anyone may ask."""
        mind, member, escort = self._mind, self._member, self._member.helping.escort
        number: int | None = getattr(order, "object", None)
        from_leader = boss in self.leaders
        if self.leaders and not (from_leader or isinstance(order, cnl.AskReading | cnl.FollowMe)):
            return cnl.Refuse("not_leader", number)
        if isinstance(order, cnl.LeaveObject):
            return None
        if isinstance(order, orders.Order) and (refusal := orders.objection(mind, order)):
            return refusal
        if isinstance(order, cnl.HelpCarry) and order.object > mind.scenario.objects:
            return cnl.Refuse("unknown_object", number)
        # A leader's errand waits until the load is down; a second load cannot.
        can_wait = from_leader and isinstance(order, orders.Order)
        if mind.picture.me.carrying is not None and not can_wait:
            return cnl.Refuse("carrying", number)
        is_promised = escort and escort.carrier != boss and (escort.is_bearing or not from_leader)
        if is_promised and not can_wait:
            return cnl.Refuse("helping", number)
        if from_leader:
            return None
        if member.order and member.order.reason == "ordered":
            return cnl.Refuse("ordered", number)
        if isinstance(order, cnl.Collect) and mind.beliefs.readings(order.object):
            return None if member.is_suspect(order.object) else cnl.Refuse("likely_benign", number)
        return None


def _has_moved_on(message: cnl.Message, number: int | None) -> bool:
    """Whether a carrier that says this is no longer raising the squad that we joined."""
    if isinstance(message, cnl.Status):
        return message.to is None and number not in (None, message.object)
    return isinstance(message, cnl.OfferHelp)
