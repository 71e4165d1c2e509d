"""One host as the coordinator knows it: whether it is up, and what it has said."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar, TypeVarTuple

from teamcollab.protocol import InputError
from teamcollab.server.hosts import calls
from teamcollab.server.hosts.calls import Call, Channel, Greeting, HostLost
from teamcollab.server.lifecycle import Unavailable
from teamcollab.server.payloads.http import HostInfo
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.news import News

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

_RETRY_S = 1
_ACKNOWLEDGE_S = 5
"""Each time may cost a write, and a study writes by itself within a second."""
_RETRY_AFTER_FAULT_S = 10
_log = logging.getLogger(__name__)


class HostListener(Protocol):
    @property
    def has_started(self) -> bool: ...

    def host_came(self, host: "Host", sessions: list[str]) -> None: ...

    def host_said(self, host: "Host", news: News) -> None: ...

    def host_went(self, host: "Host") -> None: ...

    async def is_news_stored(self) -> bool: ...


class Host:
    def __init__(self, number: int, channel: Channel, listener: HostListener) -> None:
        self.number = number
        self.held: dict[str, int] = {}
        """Its sessions, each with its number of seats: none once it is over."""
        self.is_draining = False
        self.fault: str | None = None
        """Why it cannot start."""
        self.has_answered = asyncio.Event()
        self._channel = channel
        self._listener = listener
        self._greeting: Greeting | None = None
        self._seen = self._stored = 0
        self._lost: asyncio.Future[None] | None = None
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def is_up(self) -> bool:
        return self._greeting is not None

    @property
    def door(self) -> str | None:
        return self._greeting.door if self._greeting else None

    @property
    def machine(self) -> str | None:
        return self.door and self.door.rpartition(":")[0]

    @property
    def sessions(self) -> int:
        return sum(map(bool, self.held.values()))

    @property
    def seats(self) -> int:
        return sum(self.held.values())

    def info(self) -> HostInfo:
        return HostInfo(
            number=self.number,
            status="down" if not self.is_up else "draining" if self.is_draining else "up",
            address=self.door,
            pid=self._greeting.pid if self._greeting else None,
            sessions=self.sessions,
            seats=self.seats,
            fault=self.fault,
        )

    def start(self) -> None:
        self._tasks = [asyncio.create_task(job) for job in (self._follow(), self._acknowledge())]

    async def call(
        self, function: Callable[[Hub, *Arguments], Awaitable[T]], *arguments: *Arguments
    ) -> T:
        """Raises what the function does, or HostLost."""
        if (lost := self._lost) is None:
            raise HostLost(f"host {self.number} is down")
        sending = asyncio.ensure_future(self._channel.send(Call(function, arguments, self._seen)))
        try:
            either: list[asyncio.Future[Any]] = [sending, lost]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            if not sending.cancel() and isinstance(sending.exception(), HostLost):
                self._lose(lost, str(sending.exception()))
        if lost.done():
            raise HostLost(f"host {self.number} went down")
        reply = sending.result()
        if isinstance(reply.result, Greeting):
            self._welcome(reply.result)
        for news in reply.news:
            if news.number > self._seen and self.is_up:
                self._seen = news.number
                self._listener.host_said(self, news)
        if reply.error:
            raise reply.error
        result: T = reply.result
        return result

    async def restart(self) -> None:
        """Its sessions pause, and go on elsewhere or in its new process."""
        self.is_draining = True
        with contextlib.suppress(Unavailable):
            await self.call(Hub.close)
        if self._lost:
            self._lose(self._lost, "it is being restarted")
        self.is_draining = False
        self._channel.restart()

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        with contextlib.suppress(Unavailable):
            await self.call(Hub.close)
        await self._channel.close()

    async def _follow(self) -> None:
        while True:
            try:
                await self._channel.open()
                self._lost = asyncio.get_running_loop().create_future()
                self._seen = self._stored = 0
                await self.call(calls.greet)
                await self.call(calls.set_draining, self.is_draining)
                while True:
                    is_serving = self._listener.has_started
                    await self.call(calls.listen, self._seen, self._stored, is_serving)
            except HostLost:
                await asyncio.sleep(_RETRY_S)
            except Exception as error:
                self._note_fault(error)
                await asyncio.sleep(_RETRY_AFTER_FAULT_S)
                self._channel.restart()

    async def _acknowledge(self) -> None:
        while True:
            await asyncio.sleep(_ACKNOWLEDGE_S)
            seen, contact = self._seen, self._lost
            is_stored = seen > self._stored and await self._listener.is_news_stored()
            if is_stored and contact is self._lost:
                self._stored = seen

    def _welcome(self, greeting: Greeting) -> None:
        self._greeting, self.fault = greeting, None
        self.is_draining |= greeting.is_draining
        if greeting.door:
            _log.info("Host %d is up at %s", self.number, greeting.door)
        self._listener.host_came(self, greeting.sessions)
        self.has_answered.set()

    def _note_fault(self, error: Exception) -> None:
        is_foreseen = isinstance(error, InputError)
        fault = str(error) if is_foreseen else repr(error)
        if fault != self.fault:
            trace = None if is_foreseen else error
            _log.error("Host %d cannot start: %s", self.number, fault, exc_info=trace)
        self.fault = fault
        if self._lost:
            self._lose(self._lost, fault)
        self.has_answered.set()

    def _lose(self, contact: asyncio.Future[None], cause: str) -> None:
        if not contact.done():
            _log.warning("Host %d is down: %s", self.number, cause)
            contact.set_result(None)
            self._lost = self._greeting = None
            self._listener.host_went(self)
