"""Players' input, left unread until the next tick on a busy server.

Input has no effect before a tick anyway. Waking for each message costs several times the work
itself, because the processor's caches go cold in between.
"""

import asyncio
from collections.abc import Callable

from teamcollab.protocol import TICK_S

# The next tick may never come, if the last running session has just paused.
_LONGEST_WAIT_S = 1.5 * TICK_S


class Inbox:
    def __init__(self) -> None:
        self.is_gathering = False
        self._readers: list[Callable[[], None]] = []
        self._deadline: asyncio.TimerHandle | None = None

    def add(self, read: Callable[[], None]) -> None:
        if not self._readers:
            self._deadline = asyncio.get_running_loop().call_later(_LONGEST_WAIT_S, self.empty)
        self._readers.append(read)

    def empty(self) -> None:
        if self._readers and self._deadline:
            self._deadline.cancel()
            readers, self._readers = self._readers, []
            for read in readers:
                read()


INBOX = Inbox()
