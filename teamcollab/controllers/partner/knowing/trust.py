"""How far each teammate's reports and promises have held, and which are still untried."""

from dataclasses import dataclass
from typing import NamedTuple

from teamcollab import cnl
from teamcollab.controllers.partner.knowing.things import Things
from teamcollab.protocol import to_ticks
from teamcollab.protocol.knowledge import Tip

# How often a reliable teammate's word holds, and how often an unreliable one's does.
_REPORTS = 0.97, 0.7
_PROMISES = 0.93, 0.3
# No record is so long that a change of ways goes unnoticed.
_SUREST = 0.97
_DOUBTED, _TRUSTED = 0.5, 0.75
_UNDER_WAY_TICKS = to_ticks(30)


@dataclass(slots=True)
class Record:
    """`level` is the chance that a teammate is reliable in one respect."""

    level: float
    held: int = 0
    failed: int = 0

    def note(self, has_held: bool, rates: tuple[float, float]) -> None:
        reliable, unreliable = rates if has_held else (1 - rates[0], 1 - rates[1])
        level = min(max(self.level, 1 - _SUREST), _SUREST)
        odds = level / (1 - level) * reliable / unreliable
        self.level = odds / (1 + odds)
        self.held, self.failed = self.held + has_held, self.failed + (not has_held)


class Promise(NamedTuple):
    tick: int
    number: int
    is_to_help: bool = False


@dataclass(slots=True)
class _Find:
    """Word of a thing by its kind and room alone."""

    speaker: str
    delivered: int
    """How many things teammates had delivered by then. One more may have been this."""
    missed_at: int | None = None


class Trust:
    """Only what this robot sees for itself counts as proof."""

    def __init__(self, things: Things, mates: tuple[str, ...], level: float, learns: bool) -> None:
        self._things, self._learns = things, learns
        self._reports = {name: Record(level) for name in mates}
        self._promises = {name: Record(level) for name in mates}
        self.unproved: dict[int, tuple[str, cnl.Message]] = {}
        """The last report on each thing that it has not seen since, after its speaker."""
        self._finds: dict[Tip, _Find] = {}
        self.own_deliveries = 0
        self.said_clear: dict[int, str] = {}
        self.promised: dict[str, Promise] = {}

    def believes(self, name: str) -> bool:
        return self._reports[name].level >= _DOUBTED

    def counts_on(self, name: str) -> bool:
        return self._promises[name].level >= _DOUBTED

    @property
    def doubted(self) -> list[int]:
        """The things of which it has only a doubted teammate's word."""
        return [number for number, (name, _) in self.unproved.items() if not self.believes(name)]

    def account_of(self, name: str) -> tuple[cnl.TrustDegree, cnl.TrustGrounds]:
        reports, promises = self._reports[name], self._promises[name]
        level = min(reports.level, promises.level)
        degree: cnl.TrustDegree = (
            "high" if level >= _TRUSTED else "some" if level >= _DOUBTED - 0.1 else "low"
        )
        if not self._learns:
            return degree, "fixed"
        faulty = [each for each in (reports, promises) if each.failed and each.level < _TRUSTED]
        if faulty:
            worst = min(faulty, key=lambda each: each.level)
            return degree, "proved_wrong" if worst is reports else "broken"
        if degree != "high" or not (reports.held or promises.held):
            return degree, "untested"
        return degree, "proved_right" if reports.held >= promises.held else "kept"

    def hear(self, speaker: str, message: cnl.Message) -> None:
        things, number = self._things, getattr(message, "object", None)
        if isinstance(message, cnl.RoomClear):
            self.said_clear[message.room] = speaker
        if isinstance(message, cnl.Found) and message.room and not number:
            tip = Tip(message.what, message.room)
            if not self._is_seen(tip):
                self._finds[tip] = _Find(speaker, self._others_deliveries)
        is_report = isinstance(message, cnl.Found | cnl.Blocked | cnl.Did | cnl.Collected)
        if not (is_report and number and number <= things.scenario.last_object):
            return
        # What agrees with its own sight may be only an echo, and earns nothing.
        if number not in things.seen or number in things.reported:
            self.unproved[number] = speaker, message

    def take_back(self, message: cnl.Message) -> None:
        """A slip that its speaker puts right is not held against them."""
        self.unproved.pop(getattr(message, "object", None) or 0, None)
        if isinstance(message, cnl.RoomClear):
            self.said_clear.pop(message.room, None)
        elif isinstance(message, cnl.Found):
            self._finds.pop(Tip(message.what, message.room or 0), None)

    def judge_reports(self, tick: int) -> None:
        things = self._things
        for tip, find in list(self._finds.items()):
            is_overdue = find.missed_at is not None and tick - find.missed_at > _UNDER_WAY_TICKS
            if is_overdue or self._is_seen(tip):
                del self._finds[tip]
                if not is_overdue or find.delivered == self._others_deliveries:
                    self._note_report(find.speaker, not is_overdue)
        for number in [n for n in self.unproved if n in things.seen and n not in things.reported]:
            speaker, report = self.unproved.pop(number)
            if (is_right := self._is_right(number, report)) is not None:
                self._note_report(speaker, is_right)

    def note_searched(self, room: int, tick: int) -> None:
        """A thing that is not where it was said to be may be on its way to the goal."""
        things = self._things
        self.judge_room(room, is_clear=True)
        for tip, find in list(self._finds.items()):
            kind = things.scenario.kinds[tip.what]
            if tip.room != room or find.missed_at is not None or self._is_seen(tip):
                continue
            if kind.actions or kind.deadline_s or any(map(things.doubts, self._seen_in(room))):
                del self._finds[tip]
            else:
                find.missed_at = tick

    def judge_room(self, room: int | None, *, is_clear: bool) -> None:
        if speaker := self.said_clear.pop(room or 0, None):
            self._note_report(speaker, is_clear)

    def judge_promise(self, name: str, *, is_kept: bool) -> None:
        self.promised.pop(name, None)
        if self._learns:
            self._promises[name].note(is_kept, _PROMISES)

    def note_done(self, number: int) -> None:
        for name, promise in list(self.promised.items()):
            if promise.number == number and promise.is_to_help:
                del self.promised[name]
            elif promise.number == number:
                self.judge_promise(name, is_kept=True)

    @property
    def _others_deliveries(self) -> int:
        return len(self._things.collected) - self.own_deliveries

    def _seen_in(self, room: int) -> list[int]:
        things = self._things
        return [n for n in things.resting if n in things.seen and things.room_of(n) == room]

    def _is_seen(self, tip: Tip) -> bool:
        return any(self._things.is_a(number, tip.what) for number in self._seen_in(tip.room))

    def _note_report(self, speaker: str, is_right: bool) -> None:
        if self._learns:
            self._reports[speaker].note(is_right, _REPORTS)

    def _is_right(self, number: int, report: cnl.Message) -> bool | None:
        """None where the sight settles nothing, as when the thing may have changed since."""
        things, rules = self._things, self._things.scenario
        seen, is_there = things.seen[number].kind, number in things.resting
        if isinstance(report, cnl.Collected):
            return False if is_there else None
        if isinstance(report, cnl.Did):
            if not (is_there and things.effort(number, report.verb)):
                return True
            return None if report.verb in things.recipes.upkeep.get(seen or "", ()) else False
        said: str | None = getattr(report, "what", None)
        if not (said and seen):
            return None
        if said in rules.lineage(seen):
            return True
        kind = rules.kinds[said]
        may_change = kind.expires_into or any(job.becomes for job in kind.actions.values())
        return None if may_change or seen in rules.lineage(said) else False
