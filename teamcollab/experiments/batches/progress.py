"""A batch's progress on standard error: one changing line, or in a log a line now and then."""

import sys
from datetime import timedelta
from time import monotonic

_LOG_EVERY_S = 5


class Progress:
    def __init__(self, total: int, resumed: int, unit: str = "sessions") -> None:
        self._unit = unit
        self._total = total
        self._done = self._resumed = resumed
        self._failed = 0
        self._started = self._logged = monotonic()
        self._in_place = sys.stderr.isatty()
        self._width = 0
        if resumed:
            print(f"Resuming: the journal has {resumed} of {total} sessions.", file=sys.stderr)

    def advance(self, *, failed: bool) -> None:
        self._done += 1
        self._total = max(self._total, self._done)
        self._failed += failed

    def show(self) -> None:
        text = f"{self._done}/{self._total} {self._unit}"
        if self._failed:
            text += f", {self._failed} failed"
        now, left = monotonic(), self._total - self._done
        if left and self._done > self._resumed:
            each_s = (now - self._started) / (self._done - self._resumed)
            text += f", about {timedelta(seconds=round(each_s * left))} to go"
        if self._in_place:
            self.clear()
            self._width = len(text)
            print(text, end="", file=sys.stderr, flush=True)
        elif self._done == self._resumed or not left or now - self._logged >= _LOG_EVERY_S:
            self._logged = now
            print(text, file=sys.stderr)

    def clear(self) -> None:
        """Make room for other output."""
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
