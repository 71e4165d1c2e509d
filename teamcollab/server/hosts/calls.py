"""A call from the coordinator, as a host answers it.

What is called is any function whose first argument is the host's `Hub`. It travels by name.
"""

import logging
import os
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol

from teamcollab.protocol import InputError
from teamcollab.server.lifecycle import Conflict, NotFound, Unavailable
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.news import News, Present

_log = logging.getLogger(__name__)


class HostLost(Unavailable):
    """The call may or may not have been carried out."""


@dataclass(frozen=True, slots=True)
class Reply:
    """It brings the host's news, so that the caller has seen all that its call caused."""

    news: list[News]
    result: Any = None
    error: Exception | None = None


@dataclass(frozen=True, slots=True)
class Call:
    function: Callable[..., Awaitable[Any]]
    arguments: tuple[object, ...]
    seen: int
    """The number of the last news that the coordinator has."""

    async def answered_by(self, hub: Hub) -> Reply:
        result = None
        error: Exception | None = None
        try:
            result = await self.function(hub, *self.arguments)
        except (InputError, NotFound, Conflict, Unavailable) as refusal:
            error = refusal
        except Exception as fault:
            _log.exception("A host failed at %s", self.function.__qualname__)
            error = RuntimeError(f"the host failed: {fault!r}")
        return Reply(hub.outbox.after(self.seen), result, error)


class Channel(Protocol):
    """The way to one host. Any method may raise HostLost."""

    async def open(self) -> None:
        """Returns once the host is ready. Raises InputError if it cannot be."""

    async def send(self, call: Call) -> Reply: ...

    def restart(self) -> None:
        """End the host's process, for a new one to take its place."""

    async def close(self) -> None: ...


class OwnProcess:
    """The default host."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    async def open(self) -> None:
        pass

    async def send(self, call: Call) -> Reply:
        return await call.answered_by(self._hub)

    def restart(self) -> None:
        pass

    async def close(self) -> None:
        pass


@dataclass(frozen=True, slots=True)
class Greeting:
    door: str | None
    pid: int
    is_draining: bool
    sessions: list[str]


async def greet(hub: Hub) -> Greeting:
    """For a coordinator that knows nothing of this host."""
    for session_id in hub.live:
        hub.outbox.add(session_id, Present())
    return Greeting(hub.door, os.getpid(), hub.is_draining, [*hub.live, *hub.backlog.in_order()])


async def listen(hub: Hub, seen: int, stored: int, is_serving: bool) -> None:
    """A coordinator that still waits for its other hosts shows no pages, so it counts as away."""
    if is_serving:
        hub.outbox.note_heard()
    await hub.outbox.listen(seen, stored)


async def set_draining(hub: Hub, is_draining: bool) -> None:
    hub.is_draining = is_draining


async def let_go(hub: Hub, session_ids: list[str]) -> None:
    for session_id in session_ids:
        hub.let_go(session_id)
    for session_id in session_ids:
        await hub.released(session_id)
