"""Whoever is at the other end of a connection, and what they are entitled to."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from teamcollab.cnl import Situation
from teamcollab.server.language import Composer
from teamcollab.server.limits import REQUESTS_PER_SECOND, SeatRateLimits
from teamcollab.server.payloads.sockets import ErrorCode, Rejection
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.transport.connection import Connection
from teamcollab.world.situation import situation_of


class SeatRequestError(Exception):
    def __init__(self, code: ErrorCode, message: str) -> None:
        self.rejection = Rejection(code, message)


@dataclass
class SeatClient:
    """Holds its session by id, so that a page left open does not keep a finished one in memory."""

    hub: Hub
    session_id: str
    robot: str
    connection: Connection
    rate_limits: SeatRateLimits
    composer: Composer

    def situation(self, selected: int | None) -> Situation:
        """What this player's words may lean on. Once they have left play, that is little."""
        try:
            known = situation_of(self.place()[0].session.world, self.robot)
        except SeatRequestError:
            known = self.composer.reader.public
        return replace(known, selected=selected)

    def place(self) -> tuple[LiveSession, LiveSeat]:
        if (live := self.hub.live.get(self.session_id)) is None:
            raise SeatRequestError("not_running", "the session is over")
        if live.seats[self.robot].connection is not self.connection:
            raise SeatRequestError("not_your_seat", "this connection no longer holds the seat")
        return live, live.seats[self.robot]

    def spend(self, cost: int) -> None:
        if not self.rate_limits.requests.spend(cost):
            raise SeatRequestError(
                "rate_limited", f"send at most {REQUESTS_PER_SECOND} requests a second"
            )

    @contextmanager
    def parsing(self, keeping_ms: float = 0) -> Iterator[None]:
        """Charges the seat for the processor time that the block takes, if it has any to spare."""
        if self.rate_limits.language_ms.left < keeping_ms:
            raise SeatRequestError("rate_limited", "too much text to read; wait a second")
        started = time.thread_time()
        try:
            yield
        finally:
            self.rate_limits.language_ms.charge((time.thread_time() - started) * 1000)
