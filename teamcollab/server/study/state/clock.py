"""The clock that all of a study's limits and waits are counted on."""

import time

_UNATTENDED_S = 1.0


class StudyClock:
    """It stands still while the server cannot serve participants.

    The study's loop sets it running after each write, and it then runs for a second at most. So a
    database that hangs or a stalled server stops it too, without anything having to notice.
    """

    def __init__(self) -> None:
        self._seconds = 0.0
        self._set_at = self._runs_until = time.monotonic()

    @property
    def is_running(self) -> bool:
        return time.monotonic() < self._runs_until

    def now(self) -> float:
        return self._seconds + (min(time.monotonic(), self._runs_until) - self._set_at)

    def set_running(self, is_running: bool) -> None:
        self._seconds, self._set_at = self.now(), time.monotonic()
        self._runs_until = self._set_at + (_UNATTENDED_S if is_running else 0)
