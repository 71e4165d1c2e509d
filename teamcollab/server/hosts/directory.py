"""Every unfinished session: where it runs, and getting it a new host when it has lost its own."""

import asyncio
import contextlib
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import UTC, datetime

from teamcollab.server.config import ServerConfig
from teamcollab.server.hosts import calls
from teamcollab.server.hosts.calls import Channel, HostLost
from teamcollab.server.hosts.capacity import Capacity
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.hosts.host import Host
from teamcollab.server.lifecycle import STOPPING, Conflict, Unavailable
from teamcollab.server.sessions import controls, recovery
from teamcollab.server.sessions.hub import Hub, SessionOrder
from teamcollab.server.sessions.news import News, Present, Released, Vacated
from teamcollab.server.storage.data_folder import new_session_id
from teamcollab.server.storage.stored_session import StoredSession

Listener = Callable[[object], None]

_CATCH_UP_S = 10
_log = logging.getLogger(__name__)


def _new_handle(order: SessionOrder) -> SessionHandle:
    return SessionHandle(new_session_id(datetime.now(UTC)), len(order.seats), order.tag)


class Directory:
    def __init__(self, config: ServerConfig) -> None:
        self.hosts: list[Host] = []
        self._hostless: dict[str, SessionHandle] = {}
        self.capacity = Capacity(
            self.hosts, self._hostless.values(), config.max_sessions, config.max_seats
        )
        self.on_recovered: list[Callable[[SessionHandle], Awaitable[None]]] = []
        """Each is awaited before a rebuilt session's players are let in. It is also given each
        session that went on while the coordinator was away."""
        self.keepers: list[Callable[[], Awaitable[bool]]] = []
        """Each says whether it has stored the news so far. Until all have, hosts keep it."""
        self.is_closed = False
        self._handles: dict[str, SessionHandle] = {}
        self._listeners: defaultdict[str, list[Listener]] = defaultdict(list)
        self._has_started = asyncio.Event()
        self._errands: set[asyncio.Task[None]] = set()

    def __contains__(self, session_id: object) -> bool:
        return session_id in self._handles

    @property
    def has_started(self) -> bool:
        return self._has_started.is_set()

    def ids(self) -> list[str]:
        return list(self._handles)

    def get(self, session_id: str) -> SessionHandle | None:
        return self._handles.get(session_id)

    def is_going_on(self, session_id: str) -> bool:
        return session_id in self._handles and not self.is_closed

    def is_recovering(self, session_id: str) -> bool:
        return session_id in self._handles and self._handles[session_id].is_recovering

    def listen(self, session_id: str, listener: Listener) -> None:
        """It is given the session's news, of which the last is `Released`."""
        self._listeners[session_id].append(listener)

    def end(self, session_id: str, broke_up: bool = False) -> None:
        if handle := self._handles.get(session_id):
            handle.is_ending = True
            handle.tell(controls.end, broke_up)

    def connect(self, channels: Sequence[Channel], unfinished: Iterable[StoredSession]) -> None:
        """Hosts that have outlasted a coordinator say what they hold. Nothing moves yet."""
        for stored in unfinished:
            handle = SessionHandle(stored.info.id, len(stored.info.seats), stored.tag)
            self._handles[handle.id] = self._hostless[handle.id] = handle
        self.hosts += (Host(number, channel, self) for number, channel in enumerate(channels, 1))
        for host in self.hosts:
            host.start()

    async def start(self) -> None:
        """Returns once hosts know what to rebuild, and pages can be shown what went on."""
        self._has_started.set()
        self._place_hostless()
        survivors = filter(None, (handle.attending for handle in self._handles.values()))
        if under_way := [*self._errands, *survivors]:
            await asyncio.wait(under_way, timeout=_CATCH_UP_S)

    async def stop(self) -> None:
        """Leave every unfinished session as the next server can take it up."""
        self.is_closed = True
        self.capacity.turn_away(STOPPING)
        for handle in self._handles.values():
            handle.attend_with(None)
        await asyncio.gather(*(host.stop() for host in self.hosts))

    async def open(self, order: SessionOrder, queue: int | None) -> SessionHandle:
        """On a full server, `queue` is its rank among those that wait. With None, it is refused."""
        if self.is_closed:
            raise Unavailable(STOPPING)
        handle, refused = _new_handle(order), []
        await self.capacity.place(handle, queue)
        while True:
            refused.append(handle.host)
            try:
                return await self._make_regardless(handle, order)
            except Unavailable as refusal:  # One that is short of memory leaves it to the next.
                other = self.capacity.host_for(handle.seats, but=refused)
                if other is None or isinstance(refusal, HostLost):
                    raise
                (handle := _new_handle(order)).move_to(other)

    async def drain(self, host: Host, is_draining: bool) -> None:
        await host.call(calls.set_draining, is_draining)
        host.is_draining = is_draining
        self._place_hostless()

    async def empty(self, host: Host) -> None:
        """Its sessions pause, and are rebuilt on the others."""
        if host.seats > (free := self.capacity.free_seats(but=host)):
            raise Conflict(
                f"it has {host.seats} seats in use, and the other hosts have {free} free"
            )
        await self.drain(host, True)
        await host.call(calls.let_go, list(host.held))

    def host_came(self, host: Host, sessions: list[str]) -> None:
        for session_id in sessions:
            if handle := self._hostless.pop(session_id, None):
                handle.move_to(host)
        if strays := [each for each in sessions if each not in host.held]:
            self._run(host.call(calls.let_go, strays))
        self._place_hostless()

    def host_said(self, host: Host, news: News) -> None:
        handle, content = self._handles.get(news.session_id), news.content
        has_ended = content == Released(is_over=True)
        if handle and handle.host not in (host, None):  # From before another took it over.
            return
        if handle and has_ended:
            self._forget(handle)
        elif handle and handle.host and isinstance(content, Released):
            self._unseat(handle)
        elif handle and handle.host and isinstance(content, Vacated):
            host.held[handle.id] = 0
        elif handle and handle.host and isinstance(content, Present):
            handle.attend_with(asyncio.create_task(self._attend(handle)))
        if has_ended or not isinstance(content, Released):
            self._tell_listeners(news.session_id, content)
        if has_ended:
            self._listeners.pop(news.session_id, None)
        if isinstance(content, Released | Vacated):
            self._place_hostless()

    def host_went(self, host: Host) -> None:
        for handle in filter(None, map(self.get, list(host.held))):
            self._unseat(handle)
        self._place_hostless()

    async def is_news_stored(self) -> bool:
        return self.has_started and all([await keeper() for keeper in self.keepers])

    async def _make_regardless(self, handle: SessionHandle, order: SessionOrder) -> SessionHandle:
        """A host cannot be stopped half way, so a session that is no longer wanted is ended."""
        self._handles[handle.id] = handle
        making = asyncio.create_task(self._make(handle, order))
        making.add_done_callback(lambda task: task.cancelled() or task.exception())
        try:
            await asyncio.shield(making)
        except asyncio.CancelledError:
            self.end(handle.id)
            raise
        return handle

    async def _make(self, handle: SessionHandle, order: SessionOrder) -> None:
        machine = handle.host and handle.host.machine
        try:
            await handle.call(Hub.open, order, sum(host.machine == machine for host in self.hosts))
            handle.mark_attended()
        except HostLost:  # It may be on disk, and the host that is given it next will look.
            if handle.host and not handle.host.is_up:
                self.host_went(handle.host)
            raise
        except Exception:
            self._forget(handle)
            self._place_hostless()
            raise

    async def _attend(self, handle: SessionHandle) -> None:
        await self._has_started.wait()
        for offer in self.on_recovered:
            try:
                await offer(handle)
            except (Conflict, Unavailable):  # It has ended, or is on the move again.
                pass
            except Exception:
                _log.exception("Session %s: its watchers cannot be attached", handle.id)
        handle.tell(recovery.let_in)
        handle.mark_attended()

    def _tell_listeners(self, session_id: str, content: object) -> None:
        for listener in tuple(self._listeners.get(session_id, ())):
            try:
                listener(content)
            except Exception:
                _log.exception("Session %s: its news could not be dealt with", session_id)

    def _unseat(self, handle: SessionHandle) -> None:
        handle.move_to(None)
        self._hostless[handle.id] = handle

    def _forget(self, handle: SessionHandle) -> None:
        handle.mark_over()
        self._handles.pop(handle.id, None)
        self._hostless.pop(handle.id, None)

    def _place_hostless(self) -> None:
        """They come before any new session."""
        if self.is_closed or not self.has_started:
            return
        shares = defaultdict(list)
        for handle in list(self._hostless.values()):
            if host := self.capacity.refuge_for(handle.seats):
                del self._hostless[handle.id]
                handle.move_to(host)
                shares[host].append(handle.id)
        for host, session_ids in shares.items():
            self._run(host.call(recovery.take_up, session_ids))
        self.capacity.let_in()

    def _run(self, call: Awaitable[None]) -> None:
        async def errand() -> None:
            with contextlib.suppress(Unavailable):  # The host's loss is dealt with by itself.
                await call

        self._errands.add(task := asyncio.create_task(errand()))
        task.add_done_callback(self._errands.discard)
