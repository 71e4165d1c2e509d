"""What has been said and done lately, as lines of a prompt."""

import json
from collections import deque
from dataclasses import dataclass

from teamcollab import cnl
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    Announced,
    Event,
    Happened,
    Heard,
    RadioChanged,
    Refused,
    Revealed,
    Rules,
    Said,
    Unloaded,
    Worked,
)
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.words import Words

_MOST_LINES = {"words": 12, "sentences": 6, "overheard": 4, "announced": 4, "deeds": 8}
_MOST_CHARACTERS = 6000
_LEAST_CHARACTERS = 1000

Thread = tuple[str, str]
"""A sort of line, and whose it is."""


@dataclass(slots=True)
class _Line:
    number: int
    tick: int
    text: str
    stand_in: str | None = None
    """For someone's own words: what to show if a content filter objects to them."""
    is_anothers: bool = False


class Memory:
    """The latest events that a person in this seat would have noticed.

    Each speaker's words, and each one's sentences, are kept apart, so that nobody's chatter pushes
    out what someone else said. A line is kept whole or not at all.
    """

    def __init__(self, rules: Rules, robot: str) -> None:
        self.has_held_words = False
        """Whether anyone's own words have been among the lines."""
        self._robot = robot
        self._threads: dict[Thread, deque[_Line]] = {}
        self._reword = Words(rules.words).terms.apply
        self._routine = {each.kind for each in language_for(rules).catalogue() if each.routine}
        self._allowance = _MOST_CHARACTERS
        self._count = self._shown = self._answered = 0

    def add(self, tick: int, line: str) -> None:
        self._keep(("deeds", ""), tick, line)

    def take_in(self, event: Event) -> None:
        match event:
            case Heard() | Said():
                self._take_speech(event)
            case Announced():
                line = f"The experimenter said {_quoted(event.text)}"
                self._keep(("announced", ""), event.tick, line, is_anothers=True)
            case Happened() if event.text:
                line = f"It was announced: {_quoted(event.text)}"
                self._keep(("announced", ""), event.tick, line, is_anothers=True)
            case Refused():
                self.add(event.tick, event.message)
            case _ if deed := _deed(event):
                self.add(event.tick, self._reword(deed))

    def lines(self, now: int) -> list[str]:
        """For a prompt. What others have said since the last one that was answered is marked."""
        self._shown = self._count
        return [
            f"{(now - line.tick) // TICKS_PER_SECOND} s ago"
            f"{' (new)' * (line.is_anothers and line.number > self._answered)}: {line.text}"
            for line in sorted(self._all(), key=lambda line: line.number)
        ]

    def mark_answered(self) -> None:
        self._answered = self._shown

    def withhold(self, *, only_new: bool) -> bool:
        """Leave out words that were in the last prompt. False if there were none."""
        shown = range(self._answered + 1 if only_new else 0, self._shown + 1)
        quoted = [line for line in self._all() if line.stand_in and line.number in shown]
        for line in quoted:
            line.text, line.stand_in = line.stand_in or "", None
        return bool(quoted)

    def shorten(self) -> bool:
        """Keep half as much from now on. False if that would make no prompt shorter."""
        before = _size(self._all())
        self._allowance = max(min(self._allowance, before) // 2, _LEAST_CHARACTERS)
        self._trim()
        return _size(self._all()) < before

    def _take_speech(self, speech: Heard | Said) -> None:
        who = speech.sender if isinstance(speech, Heard) else "You"
        line, stand_in = f"{who} said {_quoted(speech.text)}", None
        if words := own_words(speech):
            thread, self.has_held_words = ("words", who), True
            stand_in = line if speech.messages else f"{who} said something that cannot be shown"
            line = f"{who} said {_quoted(words)}"
            if speech.messages and isinstance(speech, Heard):
                # It names the thing that "this one" was, and is what programs will act on.
                line += f", taken as {_quoted(speech.text)}"
        elif all(m.kind in self._routine or isinstance(m, cnl.GivingWay) for m in speech.messages):
            return
        elif isinstance(speech, Said) or any(m.to in (None, self._robot) for m in speech.messages):
            thread = "sentences", who
        else:
            thread = "overheard", ""
        self._keep(thread, speech.tick, line, stand_in, is_anothers=isinstance(speech, Heard))

    def _keep(
        self,
        thread: Thread,
        tick: int,
        text: str,
        stand_in: str | None = None,
        *,
        is_anothers: bool = False,
    ) -> None:
        self._count += 1
        lines = self._threads.setdefault(thread, deque(maxlen=_MOST_LINES[thread[0]]))
        lines.append(_Line(self._count, tick, text, stand_in, is_anothers))
        self._trim()

    def _trim(self) -> None:
        """The longest thread loses its oldest line, but never its last."""
        while _size(self._all()) > self._allowance:
            spare = [lines for lines in self._threads.values() if len(lines) > 1]
            if not spare:
                return
            max(spare, key=_size).popleft()

    def _all(self) -> list[_Line]:
        return [line for lines in self._threads.values() for line in lines]


def own_words(speech: Heard | Said) -> str | None:
    """What was said, if it is not just the language's own sentences."""
    words = speech.typed or speech.text
    return words if words != speech.text or not speech.messages else None


def _size(lines: deque[_Line] | list[_Line]) -> int:
    return sum(len(line.text) for line in lines)


def _deed(event: Event) -> str | None:
    match event:
        case Unloaded():
            verb = "collected" if event.collected else "dropped" if event.fell else "put down"
            return f"You {verb} object {event.object}"
        case Revealed():
            truth = "dangerous" if event.dangerous else "benign"
            return f"Object {event.object} turned out to be {truth}"
        case Worked():
            outcome = "managed" if event.done else "stopped trying"
            return f"{event.robot} {outcome} to {event.verb} object {event.object}"
        case RadioChanged():
            return "The radio works again" if event.working else "The radio has failed"
    return None


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
