"""The last step before the radio: lines are cut to fit it, and sent no faster than it allows."""

from collections import deque

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.keyboard import Line
from teamcollab.controllers.partner.conduct.pace.worth import is_click
from teamcollab.controllers.skills.radio.outbox import ALLOWANCE_TICKS
from teamcollab.protocol import Rules, Say, to_ticks
from teamcollab.protocol.codecs import fits_radio, language_for
from teamcollab.protocol.knowledge import NEVER

_QUIET_S = 6
_MOST_WAITING = 30


class Mouth:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._language = rules, language_for(rules)
        self._announcements: deque[Say] = deque()
        self._lines: deque[Line] = deque(maxlen=_MOST_WAITING)
        self._spoken: deque[int] = deque()
        self._quiet_until = NEVER

    def add(self, line: Line) -> None:
        self._lines.extend(part for part in self._parts(line) if part not in self._lines)

    def announce(self, line: Line, words: str | None, tick: int) -> None:
        """A line that goes first, with a silence after it so that it is not lost in the chat."""
        self._quiet_until = tick + to_ticks(_QUIET_S)
        # Coordinates move a mark on the hearer's map, and go apart so that the chat folds them.
        places = tuple(each for each in line if isinstance(each, cnl.Location))
        parts = self._parts(places) + self._parts(tuple(m for m in line if m not in places))
        self._announcements = deque(
            Say(self._language.encode(part), typed=words, verbatim=words is not None)
            for part in parts
        )

    def flush(self, tick: int) -> list[Say]:
        while self._spoken and tick - self._spoken[0] >= ALLOWANCE_TICKS:
            self._spoken.popleft()
        says: list[Say] = []
        while self._is_free(tick) and (say := self._next(tick)):
            says.append(say)
            self._spoken.append(tick)
        return says

    def _is_free(self, tick: int) -> bool:
        rules, spoken = self._rules, self._spoken
        if rules.hearing == "one":
            return not spoken or tick // rules.turn_ticks > spoken[-1] // rules.turn_ticks
        return len(spoken) < rules.utterances_per_second

    def _next(self, tick: int) -> Say | None:
        if self._announcements:
            return self._announcements.popleft()
        for line in self._lines:
            if tick >= self._quiet_until or any(map(is_click, line)):
                self._lines.remove(line)
                return Say(self._language.encode(line))
        return None

    def _parts(self, line: Line) -> list[Line]:
        if fits_radio(self._rules, line):
            return [line] if line else []
        parts: list[tuple[cnl.Message, ...]] = []
        for message in line:
            if parts and fits_radio(self._rules, (*parts[-1], message)):
                parts[-1] += (message,)
            elif fits_radio(self._rules, (message,)):
                parts.append((message,))
        return parts
