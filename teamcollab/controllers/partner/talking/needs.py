"""Asking for what only others can do, and asking again less and less often."""

from functools import partial

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Rank
from teamcollab.controllers.partner.choosing.work import Planner
from teamcollab.controllers.partner.knowing.team import Claim
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.questions import Questions
from teamcollab.controllers.partner.turns import is_next
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.scenario import CARRY

FOR_THE_ABLE = (cnl.NeedSomeone, cnl.AskKind)
TO_ANSWER_S = 6
_TURN_S = 0.6
_BETWEEN_NEEDS_S = 20
_AGAIN_S = 45


class Needs:
    def __init__(self, mind: Mind, questions: Questions) -> None:
        self._mind, self._questions = mind, questions
        self._needed_at = NEVER
        self._needs: dict[cnl.Message, tuple[int, int]] = {}
        """When each may next be said, and how often it has been."""
        self._told_shut_in: set[str] = set()

    def state(self, plan: Planner) -> None:
        """Ask for what only others can do: once on finding it, and again when otherwise idle."""
        mind, things = self._mind, self._mind.things
        self._say_if_shut_in(plan)
        if not mind.me.hearers or mind.since(self._needed_at) < _BETWEEN_NEEDS_S or mind.call:
            return
        if mind.tick < mind.quiet_until or self._questions.is_waiting:
            return
        needs: list[tuple[int, cnl.Message]] = [
            (number, cnl.NeedSomeone(verb, number) if verb else cnl.AskKind(number))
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
                self.note(message)
                if number:
                    mind.news.recall(number, mind.me.hearers)
                mind.quiet_until = mind.after(TO_ANSWER_S)
                if isinstance(message, cnl.NeedSomeone):
                    self._questions.ask(None, [message], 0, partial(self._note_taker, message))
                else:
                    mind.voice.say(message)
                return

    def _note_taker(self, asked: cnl.NeedSomeone, speaker: str | None, is_yes: bool | None) -> None:
        if speaker and is_yes:
            self._mind.team.claims[speaker] = Claim(self._mind.tick, asked.verb, asked.object)

    def _say_if_shut_in(self, plan: Planner) -> None:
        mind = self._mind
        room, way = mind.rules.map.room_at(*mind.here), plan.ways.to(mind.rules.centre_of(None))
        if not (room and way and way.barred_by and not mind.things.open_doors[way.barred_by]):
            self._told_shut_in.clear()
        elif not self._told_shut_in.issuperset(mind.me.hearers):
            self._told_shut_in.update(mind.me.hearers)
            self.note(cnl.Blocked(room))
            mind.voice.say(cnl.Blocked(room), cnl.Position(*mind.here))

    def note(self, message: cnl.Message) -> None:
        """Whoever said it, it is left longer each time before it is said again."""
        mind, (_, times) = self._mind, self._needs.get(message, (NEVER, 0))
        self._needs[message] = mind.after(_AGAIN_S * 2 ** min(times, 5)), times + 1
        turn_s = _TURN_S * mind.rules.robot_names.index(mind.robot)
        self._needed_at = mind.after(_BETWEEN_NEEDS_S * times + 4 * turn_s)
