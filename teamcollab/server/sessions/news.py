"""What a host tells its coordinator. It is numbered, kept until stored, and safe to repeat."""

import asyncio
import contextlib
import time
from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

LISTEN_S = 1.0
_SILENCE_S = 3 * LISTEN_S


class News(NamedTuple):
    """A tuple, which is several times cheaper to send than a dataclass."""

    number: int
    session_id: str
    content: object


@dataclass(frozen=True, slots=True)
class Present:
    """The session is in this host's memory. If it was rebuilt, its players wait to be let in."""


@dataclass(frozen=True, slots=True)
class Vacated:
    """The session is over, so its seats are free. It is still being saved."""


@dataclass(frozen=True, slots=True)
class Released:
    """This host has done with the session, and all of it is on disk."""

    is_over: bool


class Outbox:
    def __init__(self) -> None:
        self._kept: deque[News] = deque()
        self._last = 0
        self._last_urgent = 0
        self._last_sent = 0
        self._arrival = asyncio.Event()
        self._heard_at = time.monotonic()

    @property
    def is_heard(self) -> bool:
        """False while the coordinator is away."""
        return time.monotonic() - self._heard_at < _SILENCE_S

    def note_heard(self) -> None:
        self._heard_at = time.monotonic()

    def add(self, session_id: str, content: object, is_urgent: bool = True) -> None:
        """What is not urgent goes with the next news that is, or within a second."""
        self._last += 1
        self._kept.append(News(self._last, session_id, content))
        if is_urgent:
            self._last_urgent = self._last
            self._arrival.set()

    def after(self, number: int) -> list[News]:
        self._last_sent = self._last
        return list(islice(reversed(self._kept), max(self._last - number, 0)))[::-1]

    async def listen(self, seen: int, stored: int) -> None:
        """Forget what has been stored, and wait a moment for more than has been seen."""
        while self._kept and self._kept[0].number <= stored:
            self._kept.popleft()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(LISTEN_S):
                # What a call has caused goes with that call's own answer.
                while self._last_urgent <= max(seen, self._last_sent):
                    self._arrival.clear()
                    await self._arrival.wait()
