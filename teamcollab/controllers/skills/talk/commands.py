"""Deciding whether to obey, and which robot takes an order that was given to all."""

from functools import partial

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.recent import Remark
from teamcollab.controllers.skills.radio.turns import Footing
from teamcollab.controllers.skills.talk import orders
from teamcollab.controllers.skills.talk.questions import answer_once
from teamcollab.controllers.skills.talk.worker import Worker
from teamcollab.physics import Point
from teamcollab.protocol import to_ticks
from teamcollab.protocol.knowledge import NEVER

Command = orders.Order | cnl.HelpCarry | cnl.FollowMe | cnl.LeaveObject
REPLIES = cnl.Yes | cnl.OnMyWay | cnl.Refuse
ForOne = cnl.SenseObject | cnl.AskReading | cnl.SenseRoom | cnl.Collect | cnl.HelpCarry
"""The orders that one robot is enough for."""

_CONFIRM_S = 90


class Commands:
    def __init__(self, member: Worker) -> None:
        self._member = member
        self._mind = member.mind
        self.leaders = member.mind.scenario.with_role("leader")
        self.told_to_finish = False
        self.last_led = 0
        """When a leader last spoke to this robot."""
        self.taken: list[Remark] = []
        """The orders of the last utterance that this robot obeyed."""
        self._doubted: dict[str, Remark] = {}
        """For each robot, its order to collect that we have questioned, and when we did."""

    def take(self, given: Remark) -> None:
        mind, escort, order = self._mind, self._member.helping.escort, given.message
        assert isinstance(order, Command)
        if isinstance(order, cnl.HelpCarry) and order.carrier not in mind.teammates.mates:
            return
        if isinstance(order, cnl.Collect) and not order.to and mind.robot in order.helpers:
            return
        if isinstance(order, cnl.FollowMe) and escort and escort.carrier == given.speaker:
            escort.renew()
            mind.halted_until = NEVER
        elif order.to or not isinstance(order, ForOne):
            self._settle(given, order)
        else:
            self._queue(given, order, self._footing(given, order))

    def hear_verdict(self, reply: Remark) -> bool:
        """Take a yes or a no as the answer to our doubt about an order, if we have voiced one."""
        boss, mind, member = reply.speaker, self._mind, self._member
        doubted = self._doubt_put_to(boss)
        if doubted is None or not self._is_awaited(reply):
            return False
        assert isinstance(doubted.message, cnl.Collect)
        if isinstance(reply.message, cnl.Yes):
            order = cnl.Collect(doubted.message.object, to=mind.robot)
            self._settle(Remark(boss, order, reply.tick), order)
        else:
            del self._doubted[boss]
            member.order = None
            mind.tell(boss, cnl.Refuse("likely_benign", doubted.message.object))
        return True

    def undo(self, given: Remark) -> bool:
        """Take back an order that was a slip. False if this robot had not obeyed it."""
        mind, member, order = self._mind, self._member, given.message
        mind.turns.drop(given)
        if not any(each.message == order and each.speaker == given.speaker for each in self.taken):
            return False
        match order:
            case cnl.LeaveObject():
                mind.vetoed.discard(order.object)
            case cnl.HelpCarry():
                member.helping.hear_release(order.carrier)
            case _:
                member.order = None
                if isinstance(order, cnl.Collect) and mind.picture.me.carrying == order.object:
                    mind.abandon(order.object)
        return True

    def _queue(self, given: Remark, order: Command, footing: Footing) -> None:
        def reply(heard: list[cnl.Message]) -> None:
            if any(_is_taking(each, order) for each in heard):
                return
            now = self._footing(given, order)
            if now > footing:
                self._queue(given, order, now)
            elif now < Footing.UNABLE or not any(_is_refusal(each, given) for each in heard):
                self._settle(given, order)

        self._mind.turns.take(given, footing, reply, self._place(order))

    def _footing(self, given: Remark, order: Command) -> Footing:
        mind, member = self._mind, self._member
        if self._objection(given.speaker, order):
            return Footing.UNABLE
        number = getattr(order, "object", None)
        is_ours = number and number in (mind.fetching, mind.picture.me.carrying)
        if isinstance(order, cnl.Collect) and (is_ours or self._is_confirmed(given.speaker, order)):
            return Footing.CONCERNED
        has_read = isinstance(order, cnl.SenseObject | cnl.AskReading) and number in mind.sensed
        is_busy = member.order or member.helping.escort or mind.fetching or mind.picture.me.carrying
        return Footing.BUSY if is_busy or has_read else Footing.ABLE

    def _place(self, order: Command) -> Point:
        picture, room = self._mind.picture, getattr(order, "room", None)
        if room and room in picture.rooms:
            return picture.centre(room)
        return picture.resting.get(getattr(order, "object", 0), (0, 0))

    def _settle(self, given: Remark, order: Command) -> None:
        """Obey or refuse. Of an order that all obey, such as "come here", one speaks for all."""
        mind, boss = self._mind, given.speaker
        is_for_all = not (order.to or isinstance(order, ForOne))
        refusal = self._objection(boss, order)
        words = [refusal] if refusal else self._obey(given, order)
        if refusal and refusal.reason == "likely_benign":
            self._doubt(boss, order)
        if is_for_all:
            footing = Footing.UNABLE if refusal else Footing.ABLE
            answer_once(mind, given, footing, REPLIES, lambda: words)
        else:
            mind.tell(boss, *words)

    def _obey(self, given: Remark, order: Command) -> list[cnl.Message]:
        """Returns what to say."""
        mind, member, boss = self._mind, self._member, given.speaker
        follows_on = bool(self.taken) and self.taken[0][::2] == given[::2]
        self.taken = [*self.taken, given] if follows_on else [given]
        self.told_to_finish = False
        member.resume()
        if boss in self.leaders:
            self.last_led = mind.picture.tick
        match order:
            case cnl.LeaveObject():
                mind.vetoed.add(order.object)
                return [cnl.Yes()]
            case cnl.HelpCarry():
                member.order = None
                member.join(order.carrier, order.object)
                # A narrow radio repeats the offer only until the carrier has heard it.
                return [cnl.Yes()] if mind.narrow or not order.to else []
            case cnl.FollowMe():
                member.order = None
                member.join(boss, None)
                mind.outbox.unsay(cnl.Yes(to=boss))
                return [mind.agreement(boss)]
        return self._start(boss, order, follows_on)

    def _start(self, boss: str, order: orders.Order, follows_on: bool) -> list[cnl.Message]:
        mind, member, escort = self._mind, self._member, self._member.helping.escort
        if escort and (escort.carrier == boss or not escort.is_bearing):
            if escort.carrier != boss:
                mind.say(cnl.Refuse("ordered", escort.number, to=escort.carrier))
            member.helping.hear_release(escort.carrier)
        reason: cnl.ExplainReason = "ordered" if boss in self.leaders else "asked"
        words = [mind.agreement(boss)]
        if isinstance(order, cnl.Collect):
            is_known = orders.reads_benign(mind, order.object, member.is_suspect)
            if is_known and not self._is_confirmed(boss, order):
                words.append(mind.belief(order.object))
            on_doubt = None if is_known else partial(self._doubt, boss, order)
            self._doubted.pop(boss, None)
            job = orders.collection(mind, order, boss, reason, member.is_suspect, on_doubt)
        else:
            job = orders.job_for(mind, order, boss, reason)
        if follows_on and member.order:
            member.order = orders.one_after_another(member.order, job)
        else:
            keeps_squad = isinstance(order, cnl.Collect) and mind.fetching == order.object
            if mind.picture.me.carrying is None and not keeps_squad:
                mind.disband()
            member.order, member.job = job, None
        # It tells the others which order has been taken, and stands in for a third "yes".
        if isinstance(order, ForOne) and not (order.to and words[0] == cnl.Yes()):
            words = [job.status, *words[1:]] if order.to else [*words, job.status]
        return words

    def _doubt(self, boss: str, order: Command) -> None:
        self._doubted[boss] = Remark(boss, order, self._mind.picture.tick)

    def _doubt_put_to(self, boss: str) -> Remark | None:
        doubted = self._doubted.get(boss)
        age = self._mind.picture.tick - (doubted.tick if doubted else NEVER)
        return doubted if age < to_ticks(_CONFIRM_S) else None

    def _is_awaited(self, reply: Remark) -> bool:
        """An "ok" after a refusal accepts the refusal, so only one to our question counts."""
        mind, boss = self._mind, reply.speaker
        last = mind.recent.last_words(mind.robot, boss, reply.tick)
        is_for_us = reply.message.to or mind.recent.last_to_speak(boss, reply.tick) == mind.robot
        asked = (each.message for each in mind.recent.by(mind.robot, self._doubted[boss].tick))
        is_open = not any(isinstance(each.message, cnl.Refuse) for each in last)
        has_asked = any(isinstance(each, cnl.AskConfirm) for each in asked)
        return bool(self._member.order and is_for_us and is_open and has_asked)

    def _is_confirmed(self, boss: str, order: cnl.Collect) -> bool:
        doubted = self._doubt_put_to(boss)
        return doubted is not None and getattr(doubted.message, "object", None) == order.object

    def _objection(self, boss: str, order: Command) -> cnl.Refuse | None:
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
        # An errand can wait until the load is down; a second load cannot.
        load, is_errand = mind.picture.me.carrying, isinstance(order, orders.Order)
        if load and not (is_errand and (from_leader or load == number or mind.is_left(load))):
            return cnl.Refuse("carrying", number)
        if escort and escort.is_bearing and not is_errand:
            return cnl.Refuse("helping", number)
        if from_leader:
            return None
        if escort and escort.carrier != boss:
            return cnl.Refuse("helping", number)
        if member.order and member.order.reason == "ordered":
            return cnl.Refuse("ordered", number)
        if isinstance(order, cnl.Collect) and not self._is_confirmed(boss, order):
            is_benign = orders.reads_benign(mind, order.object, member.is_suspect)
            return cnl.Refuse("likely_benign", number) if is_benign else None
        return None


def _is_taking(message: cnl.Message, order: Command) -> bool:
    number, room = getattr(order, "object", None), getattr(order, "room", None)
    if isinstance(order, cnl.HelpCarry):
        return isinstance(message, cnl.Yes) and message.to is not None
    return (
        isinstance(message, cnl.Status)
        and (message.object, message.room) == (number, room)
        and bool(message.to)
    )


def _is_refusal(message: cnl.Message, given: Remark) -> bool:
    number = getattr(given.message, "object", None)
    return isinstance(message, cnl.Refuse) and (message.to, message.object) == (
        given.speaker,
        number,
    )
