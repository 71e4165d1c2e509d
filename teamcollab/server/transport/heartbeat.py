"""Noticing a lost link long before its socket times out."""

import time

from teamcollab.protocol import TICK_S
from teamcollab.server.limits import HEARTBEAT_SILENCE_S

# A stalled server sends no states for a client to answer, so its stall is not the client's silence.
_MOST_COUNTED_PER_TICK_S = 2 * TICK_S


class SilenceTimer:
    """Times the silence of a client that has promised heartbeats. It runs only during play."""

    def __init__(self) -> None:
        self._messages = 0
        self._silent_s = 0.0
        self._checked_at = time.monotonic()

    def has_run_out(self, messages: int) -> bool:
        """Call at each tick, with a count that changes whenever the client is heard."""
        now = time.monotonic()
        if messages == self._messages:
            self._silent_s += min(now - self._checked_at, _MOST_COUNTED_PER_TICK_S)
        else:
            self._messages, self._silent_s = messages, 0
        self._checked_at = now
        return self._silent_s >= HEARTBEAT_SILENCE_S
