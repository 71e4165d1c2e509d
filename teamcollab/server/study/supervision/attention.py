"""Noting, by tick, whether a person's tab is hidden, whether they are idle, and their delay."""

from teamcollab.protocol import to_ticks
from teamcollab.server.study.supervision.messages import Rows
from teamcollab.studies import tables

_AFTER_JOB_TICKS = to_ticks(30)
"""As long as the page waits after a key or a click."""
_SAMPLE_TICKS = 20
_LEAST_CHANGE_MS = 10
_LEAST_CHANGE_SHARE = 0.2


class AttentionLog:
    """A row is written for each change, and stands until the next."""

    def __init__(self, session_id: str, robot: str, rows: int, writes: Rows) -> None:
        self.hidden = self.idle = False
        self._seat = {"session_id": session_id, "robot": robot}
        self._rows = rows
        self._busy_until = 0
        self._writes = writes
        self._delay_ms: float | None = None
        self._written: tuple[bool, bool, float | None] | None = None

    def note(self, tick: int, delay_ms: float | None, is_working: bool) -> None:
        """Call it as each tick passes. The row is for the tick that has just been played."""
        if self._delay_ms is None or (tick % _SAMPLE_TICKS == 0 and self._differs(delay_ms)):
            self._delay_ms = delay_ms
        if is_working:  # A job takes no keys, however long it is.
            self._busy_until = tick + _AFTER_JOB_TICKS
        idle = self.idle and tick >= self._busy_until
        if (now := (self.hidden, idle, self._delay_ms)) != self._written:
            self._written = now
            self._rows += 1
            facts = {"hidden": self.hidden, "idle": idle, "delay_ms": self._delay_ms}
            row = self._seat | {"seq": self._rows, "tick": tick - 1} | facts
            self._writes.put(tables.attention, row)

    def _differs(self, delay_ms: float | None) -> bool:
        if delay_ms is None or self._delay_ms is None:
            return True
        least = max(_LEAST_CHANGE_MS, _LEAST_CHANGE_SHARE * self._delay_ms)
        return abs(delay_ms - self._delay_ms) >= least
