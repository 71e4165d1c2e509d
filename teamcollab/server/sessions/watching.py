"""Following a live session from outside it."""

import logging
from collections import deque
from collections.abc import Callable, Sequence

from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.world import Delivery

_log = logging.getLogger(__name__)


class Watcher:
    """Is called once a change is complete, so it may itself change the session."""

    def ticked(self, deliveries: Sequence[Delivery]) -> None:
        """A tick has passed, with these events."""

    def presence_changed(self, seat: LiveSeat) -> None:
        """Someone has joined or left, or the seat was abandoned or handed over."""

    def readied(self, seat: LiveSeat) -> None:
        """The seat's player has said that they are ready."""

    def controller_failed(self, seat: LiveSeat) -> None:
        """A remote program has reported that its controller raised."""

    def status_changed(self) -> None:
        """The status or the holds have changed. Nothing follows the end of the session."""

    def suspended(self) -> None:
        """The host is letting the session go. Nothing follows."""


class Watchers:
    """Tells each piece of news to all, in order, even if one of them makes more news."""

    def __init__(self) -> None:
        self.all: list[Watcher] = []
        self._news: deque[Callable[[Watcher], None]] = deque()
        self._is_telling = False

    def add_news(self, tell: Callable[[Watcher], None]) -> None:
        if self.all:
            self._news.append(tell)

    def tell(self) -> None:
        if self._is_telling:
            return
        self._is_telling = True
        while self._news:
            tell = self._news.popleft()
            for watcher in tuple(self.all):
                try:
                    if watcher in self.all:
                        tell(watcher)
                except Exception:
                    _log.exception("A session's watcher failed")
        self._is_telling = False
