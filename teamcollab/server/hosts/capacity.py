"""Which host gets a session, and the line of those that wait for room."""

import asyncio
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass

from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.hosts.host import Host
from teamcollab.server.lifecycle import Unavailable


@dataclass(eq=False)
class _Waiter:
    rank: int
    handle: SessionHandle
    turn: asyncio.Future[None]


class Capacity:
    """A session counts from its creation to its end, so that one which waits can always start.

    The limits are each host's. `hostless` are under way, and the line waits until they have room.
    """

    def __init__(
        self,
        hosts: Sequence[Host],
        hostless: Collection[SessionHandle],
        max_sessions: int,
        max_seats: int,
    ) -> None:
        self._hosts = hosts
        self._hostless = hostless
        self._max_sessions = max_sessions
        self._max_seats = max_seats
        self._line: list[_Waiter] = []

    @property
    def waiting(self) -> int:
        return len(self._line)

    @property
    def seats(self) -> int:
        return sum(host.seats for host in self._hosts)

    @property
    def max_seats(self) -> int:
        return self._max_seats * len(self._serving())

    def free_seats(self, but: Host) -> int:
        others = (host for host in self._serving() if host is not but)
        return sum(max(self._max_seats - host.seats, 0) for host in others)

    def host_for(self, seats: int, but: Container[Host | None] = ()) -> Host | None:
        """The least loaded with room."""
        able = (
            host
            for host in self._serving()
            if host.sessions < self._max_sessions
            and host.seats + seats <= self._max_seats
            and host not in but
        )
        return min(able, key=lambda host: host.seats, default=None)

    def refuge_for(self, seats: int) -> Host | None:
        """For a session under way. It waits for room only while some host may yet come back."""
        if (host := self.host_for(seats)) or not all(each.is_up for each in self._hosts):
            return host
        return min(self._hosts, key=lambda each: (each.is_draining, each.seats))

    async def place(self, handle: SessionHandle, rank: int | None) -> None:
        """With a rank, waits for room, lowest rank first. Without, raises Unavailable."""
        if rank is None or handle.seats > self._max_seats:
            if (host := self.host_for(handle.seats)) is None:
                raise Unavailable(self._shortage(handle.seats))
            handle.move_to(host)
            return
        waiter = _Waiter(rank, handle, asyncio.get_running_loop().create_future())
        self._line = sorted([*self._line, waiter], key=lambda each: each.rank)
        self.let_in()
        try:
            await waiter.turn
        except asyncio.CancelledError:
            self._line = [other for other in self._line if other is not waiter]
            handle.move_to(None)
            self.let_in()
            raise

    def let_in(self) -> None:
        # Strictly in order, or small sessions would keep a large one out for ever.
        if any(handle.seats <= self._max_seats for handle in self._hostless):
            return
        while self._line and (host := self.host_for(self._line[0].handle.seats)):
            waiter = self._line.pop(0)
            if not waiter.turn.done():
                waiter.handle.move_to(host)
                waiter.turn.set_result(None)

    def turn_away(self, reason: str) -> None:
        line, self._line = self._line, []
        for waiter in line:
            if not waiter.turn.done():
                waiter.turn.set_exception(Unavailable(reason))

    def _serving(self) -> list[Host]:
        return [host for host in self._hosts if host.is_up and not host.is_draining]

    def _shortage(self, seats: int) -> str:
        if not (serving := self._serving()):
            return "every host is down or draining"
        if not (open_hosts := [host for host in serving if host.sessions < self._max_sessions]):
            return (
                f"the server already holds {sum(host.sessions for host in serving)} unfinished "
                "sessions; end one, or raise --max-sessions"
            )
        free = max(self._max_seats - min(host.seats for host in open_hosts), 0)
        whose = "server's" if len(self._hosts) == 1 else "emptiest host's"
        return (
            f"the session needs {seats} seats, and {free} of the {whose} {self._max_seats} "
            "are free; end a session, or raise --max-seats"
        )
