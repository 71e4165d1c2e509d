"""Typing one line at a time: answers first, then talk and news in order, then other reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.timing import about
from teamcollab.controllers.partner.conduct.pace.worth import (
    answers,
    is_click,
    is_for_one_voice,
    is_news,
    is_on_same_subject,
    is_overtaken,
    is_report,
    is_split,
    supersedes,
    usefulness,
)
from teamcollab.controllers.skills.radio.repeats import Repeats
from teamcollab.controllers.skills.radio.worth import lifetime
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
_ANSWERED_WITHIN_S = 5
_UNREAD_S = 2
"""How long a line may have been in the chat before it sank in."""


@dataclass(slots=True)
class _Draft:
    line: Line
    at: int
    """When it was thought of."""
    ticks: int
    is_answer: bool = False


class Keyboard:
    def __init__(self, robot: str, language: cnl.Language, typing_s: float, rng: Random) -> None:
        self._robot, self._language, self._typing_s, self._rng = robot, language, typing_s, rng
        self._talk: list[_Draft] = []
        self._reports: dict[cnl.Message, _Draft] = {}
        self._repeats = Repeats()
        self._sent_at = self._free_at = self._split_heard_at = NEVER
        self._last: Line = ()
        self._questions: dict[tuple[str, cnl.Message], int] = {}
        """Who has asked what and had no answer yet, and when."""

    def add(self, line: Line, tick: int) -> None:
        is_answer = self._settles_a_question(line, tick)
        self.strike(lambda old: any(supersedes(new, old) for new in line))
        if all(map(is_report, line)) and not is_answer:
            for report in line:
                if report not in self._reports:
                    self._reports[report] = self._draft((report,), tick)
            return
        if is_answer:
            self._talk = [draft for draft in self._talk if draft.line != line]
        elif any(draft.line == line for draft in self._talk) or (
            line == self._last and tick - self._sent_at < to_ticks(_JUST_SAID_S)
        ):
            return
        for start in range(0, len(line), _MOST_SENTENCES):
            draft = self._draft(line[start : start + _MOST_SENTENCES], tick)
            draft.is_answer = is_answer
            self._talk.insert(self._place_for(draft), draft)

    def glance(self, events: Iterable[Event]) -> None:
        """That another's split has appeared is plain before its words have been read."""
        for event in events:
            if isinstance(event, Heard) and is_split(event.messages):
                self._split_heard_at = event.tick

    def see(self, event: Event, tick: int) -> None:
        """Note what is asked. Give up what someone else has just said, or events have overtaken."""
        if isinstance(event, ObjectSeen) and event.status != "resting":
            self.strike(lambda message: is_overtaken(message, event, self._robot))
        elif isinstance(event, Heard):
            for message in event.messages:
                self._hear(event.sender, message, tick)

    def lines(self, tick: int, hearers: tuple[str, ...]) -> list[Line]:
        """What is finished now: a line, led by the untold news that it needs or follows from."""
        if tick - self._sent_at < to_ticks(_LEAST_GAP_S):
            return []
        draft = self._next_talk(tick) if self._talk else self._next_report(tick, hearers)
        if draft is None:
            return []
        self._sent_at, self._last = tick, draft.line
        line = (*self._news_before(draft, hearers), *draft.line)
        named = {getattr(message, "object", None) for message in line} - {None}
        context = [r for r in self._reports if isinstance(r, _CONTEXT) and r.object in named]
        for report in (*context, *line):
            self._reports.pop(report, None)
        places = [each for each in context if isinstance(each, cnl.Location)]
        accounts = {each.object: each for each in context if each not in places}
        words = [*(each for each in accounts.values() if each not in line), *line]
        admitted = (self._admit(each, hearers, tick) for each in (places, words))
        return [each for each in admitted if each]

    def _hear(self, speaker: str, message: cnl.Message, tick: int) -> None:
        self._reports.pop(message, None)
        if is_for_one_voice(message):
            self.strike(lambda own: own == message)
        if isinstance(message, cnl.Status | cnl.WillDo | cnl.Done):
            self.strike(
                lambda own: (
                    isinstance(own, cnl.CheckIn | cnl.TakeOver)
                    and own.to == speaker
                    and is_on_same_subject(own, message)
                )
            )
        if message.to in (None, self._robot) and cnl.kind_of(message).request:
            self._questions[speaker, message] = tick

    def strike(self, is_stale: Callable[[cnl.Message], bool]) -> None:
        for draft in self._talk:
            draft.line = tuple(each for each in draft.line if not is_stale(each))
        self._talk = [draft for draft in self._talk if draft.line]
        self._reports = {r: draft for r, draft in self._reports.items() if not is_stale(r)}

    def _settles_a_question(self, line: Line, tick: int) -> bool:
        oldest = tick - to_ticks(_ANSWERED_WITHIN_S)
        fresh = {asked: at for asked, at in self._questions.items() if at >= oldest}
        self._questions = {
            asked: at for asked, at in fresh.items() if not any(answers(m, *asked) for m in line)
        }
        return len(self._questions) < len(fresh)

    def _place_for(self, new: _Draft) -> int:
        """An answer goes ahead of other talk, but not of what it could be taken to follow from."""

        def must_follow(old: _Draft) -> bool:
            pairs = ((one, other) for one in old.line for other in new.line)
            return (old.is_answer or not new.is_answer) or any(
                is_on_same_subject(one, other) or (is_click(one) and one.to == other.to)
                for one, other in pairs
            )

        return max((n for n, old in enumerate(self._talk, 1) if must_follow(old)), default=0)

    def _news_before(self, draft: _Draft, hearers: tuple[str, ...]) -> Line:
        """So news neither falls behind the talk nor piles up. Words to one robot stand alone."""
        is_all_news = all(map(is_news, draft.line))
        if draft.is_answer or not hearers or any(each.to for each in draft.line):
            return ()
        if all(map(is_report, draft.line)) and not is_all_news:
            return ()
        if any(isinstance(report, cnl.Reading) for report in self._reports):
            return ()  # A room is not done with until its readings have been given.
        return tuple(
            report
            for report, own in self._reports.items()
            if is_news(report) and own.at <= draft.at and report not in draft.line
        )

    def _admit(self, line: Iterable[cnl.Message], hearers: tuple[str, ...], tick: int) -> Line:
        if not hearers:
            return tuple(line)
        return tuple(copy for each in line for copy in self._repeats.admit(each, hearers, tick))

    def _draft(self, line: Line, tick: int) -> _Draft:
        length = sum(
            _CLICK_CHARACTERS if is_click(message) else len(self._language.render(message))
            for message in line
        )
        if all(map(is_report, line)):
            length = min(length, _LONGEST_REPORT)
        return _Draft(line, tick, about(self._typing_s * length / _SENTENCE_CHARACTERS, self._rng))

    def _next_talk(self, tick: int) -> _Draft | None:
        draft = self._talk[0]
        latest = draft.at + to_ticks(_MOST_TALK_WAIT * self._typing_s)
        ticks = min(draft.ticks, to_ticks(_MOST_TYPING * self._typing_s))
        begun_at = self._sent_at if any(map(is_click, draft.line)) else self._free_at
        if any(each.is_answer for each in self._talk):
            begun_at = draft.at
        if tick < min(max(draft.at, begun_at) + ticks, latest):
            return None
        del self._talk[0]
        if is_split(draft.line) and self._split_heard_at >= draft.at - to_ticks(_UNREAD_S):
            return None
        self._free_at = tick + min(draft.ticks - ticks, ticks)
        is_passing = isinstance(draft.line[0], cnl.MakeWay | cnl.GivingWay) and len(draft.line) == 1
        return None if is_passing and tick - draft.at > lifetime(draft.line[0]) else draft

    def _is_needless(self, report: cnl.Message, tick: int, hearers: tuple[str, ...]) -> bool:
        """Nobody passes on the reading of a teammate who is there to speak for itself."""
        is_anothers = isinstance(report, cnl.Reading) and report.source in hearers
        return is_anothers or not self._repeats.allows(report, hearers, tick)

    def _next_report(self, tick: int, hearers: tuple[str, ...]) -> _Draft | None:
        begun_at = max(self._sent_at, self._free_at) + to_ticks(_BETWEEN_REPORTS * self._typing_s)
        if not (self._reports and hearers) or tick < begun_at:
            return None
        for report in [r for r in self._reports if self._is_needless(r, tick, hearers)]:
            del self._reports[report]
        if not self._reports:
            return None
        best = max(self._reports, key=usefulness)
        draft = self._reports[best]
        if tick < max(draft.at, begun_at) + draft.ticks:
            return None
        if is_news(best):  # The latest, which takes all that came before it along.
            best = next(filter(is_news, reversed(self._reports)))
            draft = self._reports[best]
        oldest = tick - to_ticks(_REPORT_LIFE_S)
        self._reports = {r: d for r, d in self._reports.items() if d.at > oldest and r != best}
        self._free_at = tick
        return draft
