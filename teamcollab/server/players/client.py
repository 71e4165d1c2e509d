"""Whoever is at the other end of a connection, and what they are entitled to."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from teamcollab.cnl import PLAIN, Language
from teamcollab.server.limits import REQUESTS_PER_SECOND, SeatRateLimits
from teamcollab.server.payloads.sockets import ErrorCode, Rejection
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.transport.connection import Connection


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
    language: Language = PLAIN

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
    def parsing(self) -> Iterator[None]:
        """Charges the seat for the processor time that the block takes."""
        if self.rate_limits.language_ms.left < 0:
            raise SeatRequestError("rate_limited", "too much text to read; wait a second")
        started = time.thread_time()
        try:
            yield
        finally:
            self.rate_limits.language_ms.charge((time.thread_time() - started) * 1000)
