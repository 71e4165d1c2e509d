"""Who is being spoken to, when to answer, and when to ask again."""

from dataclasses import dataclass, replace

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Rank
from teamcollab.controllers.partner.choosing.work import Planner
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.advice import own_request
from teamcollab.controllers.partner.talking.answers import answer, need
from teamcollab.controllers.partner.talking.listening import overhear
from teamcollab.controllers.partner.talking.requests import Requests
from teamcollab.controllers.partner.turns import is_next
from teamcollab.controllers.skills.member import STALE_TICKS
from teamcollab.protocol import Heard, Said, to_ticks
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.scenario import CARRY

_TURN_S = 0.6
_REPLY_S = 25
_BETWEEN_NEEDS_S = 20
_AGAIN_S = 45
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
)
_ANSWERED_BY_NAME = (cnl.SenseRoom, cnl.AskWork)
_FOR_THE_ABLE = (cnl.NeedSomeone, cnl.AskKind)


@dataclass(slots=True)
class _Pending:
    due: int
    speaker: str
    message: cnl.Message
    is_reply: bool
    is_to_all: bool


class Conversation:
    def __init__(self, mind: Mind, delay_s: float) -> None:
        self._mind, self._delay_s = mind, delay_s
        self.requests = Requests(mind)
        self._pending: list[_Pending] = []
        self._asked_at = self._needed_at = NEVER
        self._needs: dict[cnl.Message, tuple[int, int]] = {}
        """When each may next be said, and how often it has been."""
        self._told_shut_in: set[str] = set()

    def note_own(self, event: Said) -> None:
        if any(map(self._mind.voice.wants_answer, event.messages)):
            self._asked_at = event.tick

    def hear(self, event: Heard) -> None:
        mind, speaker = self._mind, event.sender
        # Beside anything else, "Please wait" only puts a request off. A narrow radio parts them.
        is_awaited = event.tick - self._asked_at < to_ticks(_REPLY_S)
        is_reply = len(event.messages) > 1 or (is_awaited and mind.rules.codec != "english")
        for message in event.messages:
            overhear(mind, speaker, message, event.tick)
            self._pending = [p for p in self._pending if not _is_met(p, speaker, message)]
            if isinstance(message, _FOR_THE_ABLE):
                self._note_need(message)
            if isinstance(message, cnl.AskWork) and message.to not in (None, mind.robot):
                # Whoever was asked may not know that this robot is waiting for the asker.
                is_recent = mind.tick - event.tick <= STALE_TICKS
                mind.voice.say(*(own_request(mind, speaker) if is_recent else ()))
            # Speech from before a hand-over is learned from, but not answered.
            if message.to not in (None, mind.robot) or mind.tick - event.tick > STALE_TICKS:
                continue
            pending = _Pending(event.tick, speaker, message, is_reply, message.to is None)
            turns = self._place_in_line(speaker) if _is_for_one(pending) else 0
            pending.due += to_ticks(self._delay_s + _TURN_S * turns)
            self._pending.append(pending)

    def respond(self) -> None:
        mind = self._mind
        due = [each for each in self._pending if each.due <= mind.tick]
        self._pending = [each for each in self._pending if each.due > mind.tick]
        for each in due:
            before = mind.voice.queued, len(mind.wishes)
            self.requests.hear(each.speaker, each.message, is_reply=each.is_reply)
            answer(mind, each.speaker, each.message)
            mind.has_news = True
            is_passed = _is_for_one(each) and before == (mind.voice.queued, len(mind.wishes))
            number = getattr(each.message, "object", None)
            is_plain = isinstance(each.message, _FOR_THE_ABLE) and number in mind.things.resting
            if is_passed and len(mind.team.mates) > 1 and not is_plain:
                # It is not for this robot, which will say so if nobody else answers.
                wait_s = _TURN_S * 2 * len(mind.team.mates)
                own = replace(each.message, to=mind.robot)
                self._pending.append(replace(each, due=mind.after(wait_s), message=own))

    def state_needs(self, plan: Planner) -> None:
        """Ask for what only others can do: once on finding it, and again when otherwise idle."""
        mind, things = self._mind, self._mind.things
        self._say_if_shut_in(plan)
        if not mind.me.hearers or mind.since(self._needed_at) < _BETWEEN_NEEDS_S or mind.call:
            return
        needs = [
            (number, need(number, verb))
            for number, verb in plan.for_others
            if number in things.seen and (verb or things.doubts(number))
            if verb != CARRY or number in things.blocking or is_next(mind, number)
        ]
        for door in () if self._told_shut_in else plan.barred:
            if not things.open_doors[door] and (room := things.room_behind(door)):
                needs.append((0, cnl.Blocked(room)))
        is_idle = mind.choice.rank >= Rank.WAITING
        for number, message in sorted(needs, key=lambda each: self._needs.get(each[1], (0, 0))[1]):
            next_at, times = self._needs.get(message, (NEVER, 0))
            if not times or (is_idle and mind.tick >= next_at):
                self._note_need(message)
                if number:
                    mind.news.recall(number, mind.me.hearers)
                mind.voice.say(message)
                return

    def _say_if_shut_in(self, plan: Planner) -> None:
        mind = self._mind
        room, way = mind.rules.map.room_at(*mind.here), plan.ways.to(mind.rules.centre_of(None))
        if not (room and way and way.barred_by and not mind.things.open_doors[way.barred_by]):
            self._told_shut_in.clear()
        elif not self._told_shut_in.issuperset(mind.me.hearers):
            self._told_shut_in.update(mind.me.hearers)
            self._note_need(cnl.Blocked(room))
            mind.voice.say(cnl.Blocked(room), cnl.Position(*mind.here))

    def _note_need(self, message: cnl.Message) -> None:
        """Whoever said it, it is left longer each time before it is said again."""
        mind, (_, times) = self._mind, self._needs.get(message, (NEVER, 0))
        self._needs[message] = mind.after(_AGAIN_S * 2 ** min(times, 5)), times + 1
        turn_s = _TURN_S * mind.rules.robot_names.index(mind.robot)
        self._needed_at = mind.after(_BETWEEN_NEEDS_S * times + 4 * turn_s)

    def _place_in_line(self, speaker: str) -> int:
        """An order to all is for one robot. They answer in turn, until one takes it."""
        mind = self._mind
        others = [name for name in mind.rules.robot_names if name != speaker]
        is_busy = len(others) > 1 and mind.choice.rank < Rank.USUAL
        return others.index(mind.robot) + len(others) * is_busy


def _is_for_one(pending: _Pending) -> bool:
    return pending.message.to is None and isinstance(pending.message, _FOR_ONE)


def _is_met(pending: _Pending, speaker: str, reply: cnl.Message) -> bool:
    """Whether another robot has dealt with a request to all."""
    request = pending.message
    if not pending.is_to_all or speaker == pending.speaker or not isinstance(request, _FOR_ONE):
        return False
    if reply.to == pending.speaker:
        is_no = isinstance(reply, cnl.Cannot | cnl.Unknown) or (
            isinstance(reply, cnl.Refuse) and reply.reason != "unreachable"
        )
        return bool(request.to) or not is_no
    is_account = isinstance(reply, cnl.Found | cnl.Blocked)
    is_claim = isinstance(reply, cnl.WillDo) or getattr(reply, "activity", None) == "collecting"
    if getattr(request, "object", None) not in (None, getattr(reply, "object", None)):
        return False
    if isinstance(request, cnl.AskKind):
        return isinstance(reply, cnl.Found | cnl.Status)
    is_question = isinstance(request, cnl.AskObject | cnl.AskWhere | cnl.AskFindings)
    return is_account if is_question else is_claim and not isinstance(request, _ANSWERED_BY_NAME)
