"""Who is being spoken to, and when to answer."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Rank
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.advice import own_request
from teamcollab.controllers.partner.talking.answers import answer
from teamcollab.controllers.partner.talking.corrections import put_right
from teamcollab.controllers.partner.talking.facts import readiness
from teamcollab.controllers.partner.talking.listening import overhear
from teamcollab.controllers.partner.talking.needs import FOR_THE_ABLE, TO_ANSWER_S, Needs
from teamcollab.controllers.partner.talking.questions import Questions
from teamcollab.controllers.partner.talking.requests import Requests
from teamcollab.controllers.partner.talking.status import status
from teamcollab.controllers.skills.knowledge.recent import Recent, Remark
from teamcollab.controllers.skills.member import STALE_TICKS
from teamcollab.protocol import Event, Heard, Said, to_ticks
from teamcollab.protocol.knowledge import NEVER

_TURN_S = 0.6
_REPLY_S = 25
_PUT_OFF_S = 4
_FOR_ONE = (
    cnl.Do,
    cnl.Collect,
    cnl.Fetch,
    cnl.NeedSomeone,
    cnl.SenseRoom,
    cnl.AskKind,
    cnl.AskWork,
    cnl.AskObject,
    cnl.AskWhere,
    cnl.AskFindings,
    cnl.AskWhoHas,
    cnl.AskRemaining,
    cnl.AskPermission,
    cnl.Stuck,
)
_FOR_THE_LAST_SPEAKER = (cnl.SayAgain, cnl.Wrong, cnl.AskCertainty, cnl.AskWhy)
_CALLS = (cnl.NeedHelp, cnl.NeedHelpTo, cnl.AskTogether, cnl.HelpCarry)
_ANSWERED_BY_NAME = (cnl.SenseRoom, cnl.AskWork)
_WHEREABOUTS = (cnl.ObjectIn, cnl.Has, cnl.Collected, cnl.Did)
_NO_WORK = (cnl.AskObject, cnl.AskWhere, cnl.AskFindings, cnl.AskWhoHas, cnl.AskRemaining)


@dataclass(slots=True)
class _Pending:
    tick: int
    due: int
    speaker: str
    message: cnl.Message
    is_reply: bool
    is_to_all: bool


class Conversation:
    def __init__(self, mind: Mind, delay_s: float) -> None:
        self._mind, self._delay_s = mind, delay_s
        self._recent = Recent(mind.rules.robot_names)
        self.is_mute = False
        """Whether it only takes things in, and leaves every word to its caller."""
        self.questions = Questions(mind)
        self.on_hearing: Callable[[str, Sequence[cnl.Message]], None] = lambda *_: None
        """Is told of each utterance once it has been taken in, with any slip put right."""
        self.needs = Needs(mind, self.questions)
        self.requests = Requests(mind)
        self._pending: list[_Pending] = []
        self._asked_at = NEVER

    def follow(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Heard):
                self._hear(event)
            elif isinstance(event, Said):
                self._recent.note(self._mind.robot, event.messages, event.tick)
                if any(map(self._mind.voice.wants_answer, event.messages)):
                    self._asked_at = event.tick

    def _hear(self, event: Heard) -> None:
        mind, speaker = self._mind, event.sender
        # Beside anything else, "Please wait" only puts a request off. A narrow radio parts them.
        is_awaited = event.tick - self._asked_at < to_ticks(_REPLY_S)
        is_reply = len(event.messages) > 1 or (is_awaited and mind.rules.codec != "english")
        # Speech from before a hand-over is learned from, but not answered.
        is_recent = mind.tick - event.tick <= STALE_TICKS
        self._recent.note(speaker, event.messages, event.tick)
        messages = [each for said in event.messages for each in self._put_right(event, said)]
        for message in messages:
            mind.voice.note_heard(message)
            if self.questions.is_answered_by(speaker, message):
                continue
            overhear(mind, speaker, message, event.tick)
            self._pending = [p for p in self._pending if not _is_met(p, speaker, message)]
            if isinstance(message, FOR_THE_ABLE):
                self.needs.note(message)
            if isinstance(message, cnl.AskWork) and message.to not in (None, mind.robot):
                # Whoever was asked may not know that this robot is waiting for the asker.
                may_speak = is_recent and not self.is_mute
                mind.voice.say(*(own_request(mind, speaker) if may_speak else ()))
            if message.to not in (None, mind.robot) or not is_recent:
                continue
            if message.to is None and not self._may_be_meant(speaker, message, event.tick):
                continue
            pending = _Pending(
                event.tick, event.tick, speaker, message, is_reply, message.to is None
            )
            turns = self._place_in_line(pending) if _is_for_one(pending) else 0
            pending.due += to_ticks(self._delay_s + _TURN_S * turns)
            self._pending.append(pending)
        if is_recent:
            self.on_hearing(speaker, messages)

    def _put_right(self, event: Heard, message: cnl.Message) -> list[cnl.Message]:
        """A correction undoes the slip, and is then heard as what should have been said."""
        mind, speaker = self._mind, event.sender
        if not isinstance(message, cnl.Meant):
            return [message]
        remark = Remark(speaker, message, event.tick)
        corrections = put_right(mind, self.requests, self._recent, remark)
        slips = [slip[:2] for slip, _ in corrections]
        self._pending = [p for p in self._pending if (p.speaker, p.message) not in slips]
        meant = [fixed for _, fixed in corrections]
        if any(map(mind.voice.wants_answer, meant)):
            return meant
        is_to_ask = message.to == mind.robot or not (message.to or self._turn_after(speaker))
        if is_to_ask and not (meant or self.is_mute or mind.tick - event.tick > STALE_TICKS):
            mind.voice.say(cnl.SayAgain(to=speaker))
        return [*meant, message] if meant else []

    def _may_be_meant(self, speaker: str, message: cnl.Message, tick: int) -> bool:
        """Whether words that name nobody may be for this robot."""
        if len(self._mind.team.mates) == 1 or not isinstance(message, _FOR_THE_LAST_SPEAKER):
            return True
        number = getattr(message, "object", None)
        is_witness = number in self._mind.things.seen
        return is_witness or self._recent.last_to_speak(speaker, tick) in (self._mind.robot, None)

    def respond(self, only: tuple[type, ...] | None = None) -> None:
        """Act on what is due. With `only`, any other kind of message is left to the caller."""
        mind = self._mind
        self.questions.pass_time()
        due = [each for each in self._pending if each.due <= mind.tick]
        self._pending = [each for each in self._pending if each.due > mind.tick]
        for each in (p for p in due if only is None or isinstance(p.message, only)):
            before = mind.voice.queued, len(mind.wishes)
            # All act at once on what is for all, but one "yes" will do for them.
            is_for_all = each.is_to_all and not isinstance(each.message, _FOR_ONE + _CALLS)
            with mind.voice.in_turn(_TURN_S * self._turn_after(each.speaker) * is_for_all):
                is_asked = mind.voice.wants_answer(each.message)
                with mind.voice.answering(each.speaker) if is_asked else nullcontext():
                    self._react(each)
            mind.has_news = True
            is_passed = _is_for_one(each) and before == (mind.voice.queued, len(mind.wishes))
            number = getattr(each.message, "object", None)
            is_plain = isinstance(each.message, FOR_THE_ABLE) and number in mind.things.resting
            if is_passed and len(mind.team.mates) > 1 and not is_plain:
                # It is not for this robot, which will say so if nobody else answers.
                wait_s = _TURN_S * 2 * len(mind.team.mates)
                own = replace(each.message, to=mind.robot)
                self._pending.append(replace(each, due=mind.after(wait_s), message=own))

    def _react(self, pending: _Pending) -> None:
        mind, speaker, message = self._mind, pending.speaker, pending.message
        last = [each.message for each in self._recent.last_words(mind.robot, speaker, pending.tick)]
        if isinstance(message, cnl.AskCertainty | cnl.Wrong) and message.object is None:
            named = filter(None, (getattr(each, "object", None) for each in reversed(last)))
            message = replace(message, object=next(named, None))
        was_held = mind.tick < mind.held_until
        is_awaited = mind.call is not None and speaker in mind.call.offers
        if isinstance(message, cnl.Wait) and self._is_put_off(pending):
            mind.held_until = mind.after(_PUT_OFF_S)
            return
        self.requests.hear(speaker, message, is_reply=pending.is_reply)
        answer(mind, speaker, message, last)
        match message:
            case cnl.SayAgain():
                mind.voice.say(*(last or [status(mind)]))
            case cnl.Meant():
                mind.voice.say(cnl.Yes(to=speaker))
            case cnl.Ready() if not (mind.me.carrying or is_awaited):
                reply = [cnl.Yes(to=speaker)] if was_held else readiness(mind, speaker)
                mind.voice.say(*reply, unless_within_s=_REPLY_S)
            case cnl.Praise() | cnl.Thanks() | cnl.Sorry() if not pending.is_reply:
                polite = cnl.Thanks if isinstance(message, cnl.Praise) else cnl.NoWorries
                mind.voice.say(polite(to=speaker))

    def _is_put_off(self, wait: _Pending) -> bool:
        """Whether "one sec" answers this robot's request. Said twice, it means "stop"."""
        mind, since = self._mind, wait.tick - to_ticks(2 * TO_ANSWER_S)
        if wait.is_reply or mind.call or mind.me.carrying:
            return False
        waits = sum(isinstance(r.message, cnl.Wait) for r in self._recent.by(wait.speaker, since))
        own = self._recent.by(mind.robot, since)
        return waits == 1 and any(isinstance(each.message, FOR_THE_ABLE) for each in own)

    def _place_in_line(self, pending: _Pending) -> int:
        """An order to all is for one robot. They answer in turn, until one takes it."""
        mind = self._mind
        others = len(mind.team.mates)
        is_busy = mind.choice.rank < Rank.USUAL and not isinstance(pending.message, _NO_WORK)
        return self._turn_after(pending.speaker) + others * (others > 1 and is_busy)

    def _turn_after(self, speaker: str) -> int:
        names = self._mind.rules.robot_names
        return [name for name in names if name != speaker].index(self._mind.robot)


def _is_for_one(pending: _Pending) -> bool:
    return pending.message.to is None and isinstance(pending.message, _FOR_ONE)


def _is_met(pending: _Pending, speaker: str, reply: cnl.Message) -> bool:
    """Whether another robot has dealt with a request to all."""
    request = pending.message
    if not pending.is_to_all or speaker == pending.speaker or not isinstance(request, _FOR_ONE):
        return False
    if reply.to == pending.speaker:
        is_no = isinstance(reply, cnl.Cannot | cnl.Unknown | cnl.NotSeen) or (
            isinstance(reply, cnl.Refuse) and reply.reason != "unreachable"
        )
        return bool(request.to) or not is_no
    is_account = isinstance(reply, cnl.Found | cnl.Blocked)
    is_claim = isinstance(reply, cnl.WillDo) or getattr(reply, "activity", None) == "collecting"
    if isinstance(request, cnl.AskRemaining):
        return isinstance(reply, cnl.Remaining)
    if getattr(request, "object", None) not in (None, getattr(reply, "object", None)):
        return False
    if isinstance(request, cnl.AskKind):
        return isinstance(reply, cnl.Found | cnl.Status)
    is_question = isinstance(request, cnl.AskObject | cnl.AskWhere | cnl.AskFindings)
    if isinstance(request, cnl.AskObject) and (is_claim or isinstance(reply, _WHEREABOUTS)):
        return True
    return is_account if is_question else is_claim and not isinstance(request, _ANSWERED_BY_NAME)
