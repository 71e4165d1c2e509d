"""An unfinished session as the coordinator holds it, wherever it runs."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

from teamcollab.protocol import Json
from teamcollab.server.hosts.host import Arguments, Host, T
from teamcollab.server.lifecycle import Conflict, Unavailable
from teamcollab.server.sessions.hub import Hub

_RETRY_S = 0.5
_log = logging.getLogger(__name__)


class SessionHandle:
    def __init__(self, session_id: str, seats: int, tag: Json | None) -> None:
        self.id = session_id
        self.seats = seats
        self.tag = tag or {}
        self.host: Host | None = None
        self.is_over = False
        self.is_ending = False
        """It has been told to end."""
        self.attending: asyncio.Task[None] | None = None
        """What is being done to bring it back."""
        self._is_attended = asyncio.Event()
        self._orders: deque[tuple[Callable[[], Awaitable[object]], asyncio.Future[None]]] = deque()
        self._delivery: asyncio.Task[None] | None = None

    @property
    def is_recovering(self) -> bool:
        """It is on no host, or not yet supervised there."""
        return not (self._is_attended.is_set() or self.is_over)

    def move_to(self, host: Host | None) -> None:
        if self.host:
            del self.host.held[self.id]
        if host:
            host.held[self.id] = self.seats
        self.host = host
        self.attend_with(None)

    def attend_with(self, task: asyncio.Task[None] | None) -> None:
        if self.attending:
            self.attending.cancel()
        self.attending = task
        self._is_attended.clear()

    def mark_attended(self) -> None:
        self._is_attended.set()

    def mark_over(self) -> None:
        self.move_to(None)
        self.is_over = True
        self._is_attended.set()

    async def wait_until_attended(self, patience_s: float) -> bool:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience_s):
                await self._is_attended.wait()
        return not self.is_recovering

    async def call(
        self, function: Callable[[Hub, str, *Arguments], Awaitable[T]], *arguments: *Arguments
    ) -> T:
        """Run a function on its host. Raises Conflict if it is over, and Unavailable if away."""
        if self.is_over:
            raise Conflict("the session has ended")
        if self.host is None:
            raise Unavailable("the session waits for a host")
        return await self.host.call(function, self.id, *arguments)

    def tell(
        self, function: Callable[[Hub, str, *Arguments], Awaitable[object]], *arguments: *Arguments
    ) -> asyncio.Future[None]:
        """As `call`, in order, and again after any loss. Done once taken, or the session ends."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._orders.append((partial(self.call, function, *arguments), done))
        self._delivery = self._delivery or asyncio.create_task(self._deliver())
        return done

    async def _deliver(self) -> None:
        while self._orders:
            await self._is_attended.wait()
            order, done = self._orders[0]
            try:
                await order()
            except Unavailable:
                await asyncio.sleep(_RETRY_S)
                continue
            except Conflict:
                pass
            except Exception:
                _log.exception("Session %s: its host did not do as it was told", self.id)
            self._orders.popleft()
            done.set_result(None)
        self._delivery = None
