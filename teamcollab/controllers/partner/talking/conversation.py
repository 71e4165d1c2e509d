"""Who is being spoken to, when to answer, and when to ask again."""

from dataclasses import dataclass

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Rank
from teamcollab.controllers.partner.choosing.turns import is_next
from teamcollab.controllers.partner.choosing.work import Planner
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.answers import answer, need
from teamcollab.controllers.partner.talking.listening import overhear
from teamcollab.controllers.partner.talking.requests import Requests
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
)
_TAKING_IT = (cnl.Yes, cnl.WillDo, cnl.WillFetch, cnl.Status, cnl.Found, cnl.Do, cnl.Collect)


@dataclass(slots=True)
class _Pending:
    due: int
    speaker: str
    message: cnl.Message
    is_reply: bool


class Conversation:
    def __init__(self, mind: Mind, delay_s: float) -> None:
        self._mind, self._delay_s = mind, delay_s
        self.requests = Requests(mind)
        self._pending: list[_Pending] = []
        self._asked_at = self._needed_at = NEVER
        self._needs: dict[cnl.Message, tuple[int, int]] = {}
        """When each may next be said, and how often it has been."""

    def note_own(self, event: Said) -> None:
        if any(map(self._mind.voice.wants_answer, event.messages)):
            self._asked_at = event.tick

    def hear(self, event: Heard) -> None:
        mind, speaker = self._mind, event.sender
        # "Please wait" beside anything else, or soon after a request, only puts a request off.
        is_reply = len(event.messages) > 1 or event.tick - self._asked_at < to_ticks(_REPLY_S)
        for message in event.messages:
            overhear(mind, speaker, message, event.tick)
            if isinstance(message, _TAKING_IT):
                self._pending = [p for p in self._pending if not _is_met(p, speaker, message)]
            # Speech from before a hand-over is learned from, but not answered.
            if message.to not in (None, mind.robot) or mind.tick - event.tick > STALE_TICKS:
                continue
            delay_s = self._delay_s
            if message.to is None and isinstance(message, _FOR_ONE):
                delay_s += _TURN_S * self._place_in_line(speaker)
            self._pending.append(
                _Pending(event.tick + to_ticks(delay_s), speaker, message, is_reply)
            )

    def respond(self) -> None:
        mind = self._mind
        due = [each for each in self._pending if each.due <= mind.tick]
        self._pending = [each for each in self._pending if each.due > mind.tick]
        for each in due:
            self.requests.hear(each.speaker, each.message, is_reply=each.is_reply)
            answer(mind, each.speaker, each.message)
            mind.has_news = True

    def state_needs(self, plan: Planner) -> None:
        """Ask for what only others can do: once on finding it, and again when otherwise idle."""
        mind, things = self._mind, self._mind.things
        if not mind.me.hearers or mind.since(self._needed_at) < _BETWEEN_NEEDS_S or mind.call:
            return
        needs = [
            (number, need(number, verb))
            for number, verb in plan.for_others
            if number in things.seen and (verb or things.doubts(number))
            if verb != CARRY or number in things.blocking or is_next(mind, number)
        ]
        for door in plan.barred:
            if not things.open_doors[door] and (room := things.room_behind(door)):
                needs.append((0, cnl.Blocked(room)))
        is_idle = mind.choice.rank >= Rank.WAITING
        for number, message in sorted(needs, key=lambda each: self._needs.get(each[1], (0, 0))[1]):
            next_at, times = self._needs.get(message, (NEVER, 0))
            if not times or (is_idle and mind.tick >= next_at):
                self._needs[message] = mind.after(_AGAIN_S * 2**times), times + 1
                self._needed_at = mind.after(_BETWEEN_NEEDS_S * times)
                if number:
                    mind.news.tell(number, mind.me.hearers)
                mind.voice.say(message)
                return

    def _place_in_line(self, speaker: str) -> int:
        """An order to all is for one robot. They answer in turn, until one takes it."""
        mind = self._mind
        others = [name for name in mind.rules.robot_names if name != speaker]
        is_busy = len(others) > 1 and mind.choice.rank < Rank.USUAL
        return others.index(mind.robot) + len(others) * is_busy


def _is_met(pending: _Pending, speaker: str, reply: cnl.Message) -> bool:
    request = pending.message
    if request.to or speaker == pending.speaker or not isinstance(request, _FOR_ONE):
        return False
    if number := getattr(request, "object", None):
        return bool(getattr(reply, "object", None) == number)
    return reply.to == pending.speaker or isinstance(reply, cnl.WillDo | cnl.Status)
