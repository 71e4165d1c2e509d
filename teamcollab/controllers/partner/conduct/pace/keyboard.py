"""Typing one line at a time: talk first and in order, then the most useful report."""

from dataclasses import dataclass
from random import Random

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.timing import about
from teamcollab.controllers.partner.conduct.pace.worth import (
    is_click,
    is_for_one_voice,
    is_report,
    usefulness,
)
from teamcollab.controllers.skills.radio.repeats import Repeats
from teamcollab.controllers.skills.radio.worth import lifetime, makes_obsolete
from teamcollab.protocol import Event, Heard, ObjectSeen, to_ticks
from teamcollab.protocol.knowledge import NEVER

Line = tuple[cnl.Message, ...]

_SENTENCE_CHARACTERS = 40
_CLICK_CHARACTERS = 8
_MOST_SENTENCES = 6
# In typing times. A longer wait would not fit the moment, so the rest is a pause afterwards.
_MOST_TYPING, _MOST_TALK_WAIT = 1, 2.5
_BETWEEN_REPORTS = 0.4
_LONGEST_REPORT = 30
"""In characters, as a person leaves out the words that every report has."""
_REPORT_LIFE_S = 60
_LEAST_GAP_S = 0.8
_JUST_SAID_S = 4
_CONTEXT = (cnl.Location, cnl.Found, cnl.Blocked)
_OUTDATED_BY_REMOVAL = (cnl.Location, cnl.Found, cnl.Blocked, cnl.Reading, cnl.Belief, cnl.Weight)


@dataclass(slots=True)
class _Draft:
    line: Line
    at: int
    """When it was thought of."""
    ticks: int


class Keyboard:
    def __init__(self, language: cnl.Language, typing_s: float, rng: Random) -> None:
        self._language, self._typing_s, self._rng = language, typing_s, rng
        self._talk: list[_Draft] = []
        self._reports: dict[cnl.Message, _Draft] = {}
        self._repeats = Repeats()
        self._sent_at = self._free_at = NEVER
        self._last: Line = ()

    def add(self, line: Line, tick: int) -> None:
        if all(map(is_report, line)):
            for report in line:
                if report not in self._reports:
                    self._reports[report] = self._draft((report,), tick)
            return
        is_just_said = line == self._last and tick - self._sent_at < to_ticks(_JUST_SAID_S)
        if is_just_said or any(draft.line == line for draft in self._talk):
            return
        for draft in self._talk:
            draft.line = tuple(m for m in draft.line if not any(makes_obsolete(n, m) for n in line))
        self._talk = [draft for draft in self._talk if draft.line]
        for start in range(0, len(line), _MOST_SENTENCES):
            self._talk.append(self._draft(line[start : start + _MOST_SENTENCES], tick))

    def see(self, event: Event) -> None:
        """Give up what someone else has just said, or events have overtaken."""
        if isinstance(event, Heard):
            for message in event.messages:
                self._reports.pop(message, None)
            said = set(filter(is_for_one_voice, event.messages))
            for draft in self._talk if said else ():
                draft.line = tuple(each for each in draft.line if each not in said)
            self._talk = [draft for draft in self._talk if draft.line]
        elif isinstance(event, ObjectSeen) and event.status in ("collected", "gone", "carried"):
            self._reports = {
                report: draft
                for report, draft in self._reports.items()
                if not (isinstance(report, _OUTDATED_BY_REMOVAL) and report.object == event.object)
                or (event.status == "carried" and isinstance(report, cnl.Reading))
            }

    def lines(self, tick: int, hearers: tuple[str, ...]) -> list[Line]:
        """What is finished now: a line, led by any untold news of the thing that it names."""
        if tick - self._sent_at < to_ticks(_LEAST_GAP_S):
            return []
        line = self._next_talk(tick) if self._talk else self._next_report(tick, hearers)
        if not line:
            return []
        self._sent_at, self._last = tick, line
        if hearers:
            line = tuple(c for each in line for c in self._repeats.admit(each, hearers, tick))
        named = {getattr(message, "object", None) for message in line}
        context = [
            r for r in self._reports if isinstance(r, _CONTEXT) and r.object in named - {None}
        ]
        for report in context:
            del self._reports[report]
        places = tuple(each for each in context if isinstance(each, cnl.Location))
        accounts = tuple(each for each in context if each not in places and each not in line)
        return [each for each in (places[-1:], (*accounts[-1:], *line)) if each]

    def _draft(self, line: Line, tick: int) -> _Draft:
        length = sum(
            _CLICK_CHARACTERS if is_click(message) else len(self._language.render(message))
            for message in line
        )
        if all(map(is_report, line)):
            length = min(length, _LONGEST_REPORT)
        return _Draft(line, tick, about(self._typing_s * length / _SENTENCE_CHARACTERS, self._rng))

    def _next_talk(self, tick: int) -> Line:
        draft = self._talk[0]
        latest = draft.at + to_ticks(_MOST_TALK_WAIT * self._typing_s)
        ticks = min(draft.ticks, to_ticks(_MOST_TYPING * self._typing_s))
        begun_at = self._sent_at if any(map(is_click, draft.line)) else self._free_at
        if tick < min(max(draft.at, begun_at) + ticks, latest):
            return ()
        self._free_at = tick + min(draft.ticks - ticks, ticks)
        del self._talk[0]
        is_passing = isinstance(draft.line[0], cnl.MakeWay | cnl.GivingWay) and len(draft.line) == 1
        return () if is_passing and tick - draft.at > lifetime(draft.line[0]) else draft.line

    def _is_needless(self, report: cnl.Message, tick: int, hearers: tuple[str, ...]) -> bool:
        """Nobody passes on the reading of a teammate who is there to speak for itself."""
        is_anothers = isinstance(report, cnl.Reading) and report.source in hearers
        return is_anothers or not self._repeats.allows(report, hearers, tick)

    def _next_report(self, tick: int, hearers: tuple[str, ...]) -> Line:
        begun_at = max(self._sent_at, self._free_at) + to_ticks(_BETWEEN_REPORTS * self._typing_s)
        if not (self._reports and hearers) or tick < begun_at:
            return ()
        for report in [r for r in self._reports if self._is_needless(r, tick, hearers)]:
            del self._reports[report]
        if not self._reports:
            return ()
        best = max(self._reports, key=usefulness)
        draft = self._reports[best]
        if tick < max(draft.at, begun_at) + draft.ticks:
            return ()
        oldest = tick - to_ticks(_REPORT_LIFE_S)
        self._reports = {r: d for r, d in self._reports.items() if d.at > oldest and r != best}
        self._free_at = tick
        return draft.line
