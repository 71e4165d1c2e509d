"""How much a server takes on, and the line of sessions that wait for room."""

import asyncio
from dataclasses import dataclass

from teamcollab.server.lifecycle import Unavailable


@dataclass(eq=False)
class _Waiter:
    rank: int
    seats: int
    turn: asyncio.Future[None]


class Capacity:
    """A session counts from its creation to its end, so that one which waits can always start."""

    def __init__(self, max_sessions: int, max_seats: int) -> None:
        self.max_sessions = max_sessions
        self.max_seats = max_seats
        self.sessions = 0
        self.seats = 0
        self._line: list[_Waiter] = []

    @property
    def waiting(self) -> int:
        return len(self._line)

    def has_room(self, seats: int) -> bool:
        return self.sessions < self.max_sessions and self.seats + seats <= self.max_seats

    async def reserve(self, seats: int, rank: int | None) -> None:
        """With a rank, waits for room, lowest rank first. Without, raises Unavailable."""
        if seats > self.max_seats or (rank is None and not self.has_room(seats)):
            raise Unavailable(self._shortage(seats))
        if rank is None:
            self.take(seats)
            return
        waiter = _Waiter(rank, seats, asyncio.get_running_loop().create_future())
        self._line = sorted([*self._line, waiter], key=lambda each: each.rank)
        self._let_in()
        try:
            await waiter.turn
        except asyncio.CancelledError:
            if waiter.turn.cancelled():
                self._line = [other for other in self._line if other is not waiter]
                self._let_in()
            elif not waiter.turn.exception():
                self.release(seats)
            raise

    def take(self, seats: int) -> None:
        self.sessions += 1
        self.seats += seats

    def release(self, seats: int) -> None:
        self.sessions -= 1
        self.seats -= seats
        self._let_in()

    def turn_away(self, reason: str) -> None:
        line, self._line = self._line, []
        for waiter in line:
            if not waiter.turn.done():
                waiter.turn.set_exception(Unavailable(reason))

    def _let_in(self) -> None:
        # Strictly in order, or small sessions would keep a large one out for ever.
        while self._line and self.has_room(self._line[0].seats):
            waiter = self._line.pop(0)
            if not waiter.turn.done():
                self.take(waiter.seats)
                waiter.turn.set_result(None)

    def _shortage(self, seats: int) -> str:
        if self.sessions >= self.max_sessions:
            return (
                f"the server already holds {self.sessions} unfinished sessions; "
                "end one, or raise --max-sessions"
            )
        return (
            f"the session needs {seats} seats, and {max(self.max_seats - self.seats, 0)} of the "
            f"server's {self.max_seats} are free; end a session, or raise --max-seats"
        )
