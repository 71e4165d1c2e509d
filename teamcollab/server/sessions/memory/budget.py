"""Whether there is memory for more seats."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

from teamcollab.controllers import Registry
from teamcollab.protocol import InputError, Seat
from teamcollab.server.config import ServerConfig
from teamcollab.server.lifecycle import Unavailable
from teamcollab.server.sessions.memory.machine import tightest_supply
from teamcollab.server.sessions.memory.watch import SHARE_TO_FILL, MemoryWatch
from teamcollab.server.sizes import MB, size_text
from teamcollab.session.workers import is_known_quick

_SEAT = 1 * MB
"""What any seat takes within the server."""
_LEAST_PROCESS = 10 * MB
_FIRST_LOAD_S = 10


class MemoryBudget:
    """A seat counts from its admission, at what its controller's other seats have come to take.

    It also counts the seats that it was never asked about, such as those of a rebuilt session.
    """

    def __init__(self, config: ServerConfig, registry: Registry) -> None:
        self.watch = MemoryWatch(config.max_memory, config.controller_memory)
        self._hosts = 1
        self._registry = registry
        self._admitted: list[list[str | None]] = []

    @asynccontextmanager
    async def admit(self, seats: Iterable[Seat], hosts: int) -> AsyncIterator[None]:
        """Keeps room while the block starts these seats' controllers. Raises Unavailable.

        `hosts` is how many share this machine, this one included.
        """
        self._hosts = hosts
        names = list(map(self._worker_name, seats))
        deadline = time.monotonic() + _FIRST_LOAD_S
        while any(map(self._is_being_measured, names)) and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        self._require("the session", names)
        self._admitted.append(names)
        try:
            yield
        finally:
            self._admitted.remove(names)

    def check_hand_over(self, seats: Iterable[Seat]) -> None:
        """Raises Unavailable unless there is room for these new holders, who start at once."""
        if names := [name for name in map(self._worker_name, seats) if name]:
            self._require("the controller", names)

    def room(self) -> int:
        """For new seats."""
        return max(self._room()[0], 0)

    def _require(self, subject: str, names: Iterable[str | None]) -> None:
        need, (room, source) = sum(map(self._cost, names)), self._room()
        if need > room:
            raise Unavailable(
                f"{subject} needs about {size_text(need)} of memory, and there is "
                f"{size_text(max(room, 0))} to spare {source}"
            )

    def _room(self) -> tuple[int, str]:
        watch = self.watch
        # What is promised is read first: a seat that grows meanwhile counts twice, and not never.
        promised = sum(self._cost(name) for names in self._admitted for name in names)
        promised += sum(
            max(self._cost(seat.pilot.name) - seat.bytes, 0)
            for seat in watch.seats
            if not seat.is_settled
        )
        supply = tightest_supply()
        # Sessions are spread evenly, so the machine's other hosts have promised about as much.
        room = supply.available - 2 * supply.reserve - promised * self._hosts
        source = "on this machine; end a session, or give the machine or its container more"
        if watch.limit:
            used = watch.server_bytes() + watch.controllers_bytes()
            if (allowed := int(watch.limit * SHARE_TO_FILL) - used - promised) < room:
                room, source = allowed, f"under {watch.limit_text}; end a session, or raise that"
        return room, source

    def _cost(self, name: str | None) -> int:
        if name is None:
            return _SEAT
        if name in self.watch.costs:
            return _SEAT + self.watch.costs[name]
        # None has finished loading, so those that are at it may be only half way.
        so_far = (seat.bytes for seat in self.watch.seats if seat.pilot.name == name)
        return _SEAT + max(2 * max(so_far, default=0), _LEAST_PROCESS)

    def _is_being_measured(self, name: str | None) -> bool:
        """Whether this controller's first seats are loading, so that its cost is soon known."""
        if name is None or name in self.watch.costs:
            return False
        # A seat whose process died before it was measured has a size of 0, and will tell nothing.
        return any(name in names for names in self._admitted) or any(
            seat.pilot.name == name and seat.usual != 0 for seat in self.watch.seats
        )

    def _worker_name(self, seat: Seat) -> str | None:
        """Its controller's, if that has a process. A wrong name is for the session to refuse."""
        with suppress(InputError):
            if seat.controller and not is_known_quick(seat.controller, self._registry):
                return self._registry.resolve(seat.controller)
        return None
