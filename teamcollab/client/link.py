"""A program's hold on a seat: it keeps what the seat has been told, and reconnects by itself."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Self, get_args

import aiohttp
import socketio
from pydantic import ValidationError

from teamcollab.client.channel import Channel
from teamcollab.client.sent_actions import SentActions
from teamcollab.client.sockets import ServerAway, connect_to_seat
from teamcollab.client.urls import read_token, read_url
from teamcollab.protocol import (
    PROTOCOL_VERSION,
    Action,
    Drive,
    Ended,
    Event,
    Json,
    RefusalCode,
    Refused,
    Role,
    Welcome,
    from_wire,
    read_event,
    to_wire,
)
from teamcollab.protocol.reports import Report

PATIENCE_S = 600
"""Long enough for the server's machine to restart."""

_CONNECT_TIMEOUT_S = 20
_LONGEST_RETRY_S = 2.0
_RESEND_S = 0.1
_log = logging.getLogger(__name__)


class SeatLost(Exception):
    """The server refused the token, gave the seat to another, or stayed out of reach."""


def _read_if_known(data: Json) -> Event | None:
    """A newer server may send a message or a code that this version has no class for."""
    try:
        return read_event(data)
    except ValidationError:
        _log.warning("Skipping a %s event that this version cannot read", data["type"])
        return None


class Link:
    """Use as `async with Link(url, token) as link`; it is connected, but not ready, on entry."""

    welcome: Welcome

    def __init__(
        self, url: str, token: str, *, patience_s: float = PATIENCE_S, webrtc: bool = True
    ) -> None:
        self.url = read_url(url, "url")
        self.status = "waiting"
        self.state: Json | None = None
        self.ended: Ended | None = None
        self.channel: Channel | None = None
        self._webrtc = webrtc
        self._ice_servers: list[Json] | None = None
        self._camera_size: tuple[int, int] | None = None
        self._errands: set[asyncio.Task[None]] = set()
        self._token = read_token(token)
        self._patience_s = patience_s
        self._client = secrets.token_hex(8)
        self._socket: socketio.AsyncClient | None = None
        self._arriving: socketio.AsyncClient | None = None
        self._changed = asyncio.Event()
        self._lost: SeatLost | None = None
        self._has_met_proxy = False
        self._seq = 0
        self._unread: list[tuple[int, Event]] = []
        self._sent_actions = SentActions()
        self._standing_requests: dict[str, Json] = {}

    async def __aenter__(self) -> Self:
        self._keeper = asyncio.create_task(self._stay_connected())
        try:
            await self.until(lambda: self.state is not None)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._keeper.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._keeper

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait for the condition or the session's end. Raises SeatLost."""
        while not (self.ended or condition()):
            if self._lost:
                raise self._lost
            self._changed.clear()
            await self._changed.wait()

    @property
    def is_playable(self) -> bool:
        """Connected, running, and told every event that the newest state takes in."""
        is_running = self._socket and self.status == "running"
        return bool(is_running and self.state and self.state["last_seq"] <= self._seq)

    @property
    def is_settled(self) -> bool:
        """The newest state shows the effect of every action sent."""
        return self.state is not None and self._sent_actions.is_settled(self.state)

    def take_events(self) -> list[Event]:
        """Those that the newest state takes in. Later ones wait for a later state."""
        last = self.state["last_seq"] if self.state else 0
        events = [event for seq, event in self._unread if seq <= last]
        self._unread = [(seq, event) for seq, event in self._unread if seq > last]
        return events

    async def ready(self, role: Role | None, camera_size: tuple[int, int] | None = None) -> None:
        """With `camera_size`, the WebRTC connection also brings the camera's video."""
        self._camera_size = camera_size
        await self._request_on_every_connection("ready", {"role": role})
        self._upgrade_once_ready()

    async def report(self, report: Report) -> None:
        """One note a message, to stay within the server's limit. Reports made offline are lost."""
        parts = [Report(notes=[note]) for note in report.notes]
        for part in [*parts, Report(counts=report.counts)] if report.counts else parts:
            await self._emit("report", part.model_dump())

    async def report_failure(self, message: str) -> None:
        printable = message[:500].encode(errors="replace").decode()
        await self._request_on_every_connection("failed", {"message": printable})

    async def send(self, actions: list[Action]) -> None:
        for n, action in self._sent_actions.number(actions):
            if isinstance(action, Drive) and self.channel and self.channel.is_alive:
                self._start(self._drive_by_channel(self.channel, n, action))
            else:
                await self._send_numbered(n, action)

    async def _drive_by_channel(self, channel: Channel, n: int, drive: Drive) -> None:
        while n in self._sent_actions.unacknowledged and channel.is_alive:
            channel.send(to_wire(drive) | {"n": n})
            await asyncio.sleep(_RESEND_S)
        if n in self._sent_actions.unacknowledged:
            await self._send_numbered(n, drive)

    def _upgrade_once_ready(self) -> None:
        is_wanted = self._webrtc and "ready" in self._standing_requests and not self.channel
        if is_wanted and self._socket and self._ice_servers is not None:
            self.channel = Channel(self.url, self._ice_servers, self._camera_size, self._on_state)
            self._start(self.channel.open(partial(self._socket.call, "rtc_offer")))

    def _start(self, errand: Coroutine[None, None, None]) -> None:
        """Runs until the connection ends. If it fails, play goes on over the socket."""

        def finished(task: asyncio.Task[None]) -> None:
            self._errands.discard(task)
            if not task.cancelled() and (error := task.exception()):
                _log.warning("Robot %s: WebRTC failed: %r", self.welcome.robot, error)

        self._errands.add(task := asyncio.create_task(errand))
        task.add_done_callback(finished)

    async def _send_numbered(self, n: int, action: Action) -> None:
        await self._emit("act", to_wire(action) | {"n": n}, partial(self._on_acknowledgement, n))

    async def _request_on_every_connection(self, event: str, data: Json) -> None:
        self._standing_requests[event] = data
        await self._emit(event, data)

    async def _emit(
        self, event: str, data: Json, callback: Callable[[Json], None] | None = None
    ) -> None:
        """While the link is down this does nothing: what matters is sent again on connecting."""
        if self._socket:
            with contextlib.suppress(socketio.exceptions.BadNamespaceError):
                await self._socket.emit(event, data, callback=callback)

    async def _stay_connected(self) -> None:
        last_contact, delay = time.monotonic(), 0.1
        try:
            async with aiohttp.ClientSession() as http:
                while not (self.ended or self._lost):
                    if await self._connect_and_stay(http):
                        last_contact, delay = time.monotonic(), 0.1
                    elif self._gives_up(time.monotonic() - last_contact):
                        self._lose(f"cannot reach a TeamCollab server at {self.url}")
                    await asyncio.sleep(delay)
                    delay = min(delay * 2, _LONGEST_RETRY_S)
        finally:
            self._lose("the link was closed")

    def _gives_up(self, waited_s: float) -> bool:
        """At once where nothing has ever answered, as the address is then likely wrong."""
        return waited_s > self._patience_s or not (self.state or self._has_met_proxy)

    async def _connect_and_stay(self, http: aiohttp.ClientSession) -> bool:
        """Returns when the connection ends: False if it was never made."""
        socket = socketio.AsyncClient(reconnection=False, handle_sigint=False, http_session=http)
        socket.on("*", self._on_message)
        socket.on("connect_error", self._on_refusal)
        auth = {
            "token": self._token,
            "after": self._seq,
            "protocol": PROTOCOL_VERSION,
            "client": self._client,
        }
        self._arriving = socket
        try:
            # A server that is still rebuilding the session hangs up without an answer.
            async with asyncio.timeout(_CONNECT_TIMEOUT_S):
                await connect_to_seat(socket, self.url, auth, wait=False)
        except ServerAway as away:
            if not self._has_met_proxy:
                _log.warning("Waiting for the server: %s", away)
            self._has_met_proxy = True
            return False
        except (socketio.exceptions.ConnectionError, aiohttp.ClientError, TimeoutError):
            return False
        else:
            await asyncio.shield(socket.eio.read_loop_task)
            return True
        finally:
            await self._hang_up(socket)

    async def _hang_up(self, socket: socketio.AsyncClient) -> None:
        channel, self.channel = self.channel, None
        self._socket = self._arriving = None
        for errand in self._errands:
            errand.cancel()
        async with contextlib.AsyncExitStack() as closers:
            if socket.eio.ws:  # The library leaves it open when the line is cut.
                closers.push_async_callback(socket.eio.ws.close)
            if channel:
                closers.push_async_callback(channel.close)
            await socket.disconnect()

    async def _catch_up(self, socket: socketio.AsyncClient) -> None:
        self._socket = socket
        for event, data in list(self._standing_requests.items()):
            await self._emit(event, data)
        for n, action in self._sent_actions.to_resend():
            await self._send_numbered(n, action)
        self._upgrade_once_ready()
        self._changed.set()

    def _lose(self, reason: str) -> None:
        self._lost = self._lost or SeatLost(reason)
        self._changed.set()

    def _on_refusal(self, error: object) -> None:
        if isinstance(error, dict) and "data" in error:
            self._lose(error["message"])

    def _on_message(self, event: str, payload: Json | list[Json] | None = None) -> None:
        match event, payload:
            case "welcome", dict(welcome):
                self.welcome = from_wire(Welcome, welcome)
                self._ice_servers = welcome.get("ice_servers")
            case "lobby", {"status": str(status)}:
                self.status = status
                if status == "interrupted":
                    self._lose("the session was interrupted")
            case "events", list(events):
                self._seq = events[-1]["seq"]
                known = [(e["seq"], read) for e in events if (read := _read_if_known(e))]
                self._unread += known
                if self.state and self.state["epoch"] != self.welcome.epoch:
                    self._sent_actions.note_restart(event for _, event in known)
            case "state", dict(state):
                self._on_state(state)
                if socket := self._arriving:
                    self._arriving = None
                    self._start(self._catch_up(socket))
            case "ended", dict(ended):
                self.ended = from_wire(Ended, ended)
            case "replaced", {"message": str(message)}:
                self._lose(message)
        self._changed.set()

    def _on_state(self, state: Json) -> None:
        if self.channel:
            self.channel.heartbeat()
        if self.state and state["epoch"] > self.state["epoch"]:
            self.state = None
            self._sent_actions.note_restart()
            self._seq = min(self._seq, state["last_seq"])
        if self.state is None or state["tick"] >= self.state["tick"]:
            self.state = state
        self._sent_actions.note_state(state)
        self._changed.set()

    def _on_acknowledgement(self, n: int, reply: Json) -> None:
        if (action := self._sent_actions.unacknowledged.pop(n, None)) is None:
            return
        code, message = map(reply.get("error", {}).get, ("code", "message"))
        if reply["ok"]:
            self._sent_actions.accept(n)
        elif code == "not_running":
            self._sent_actions.hold(action)
        elif code in get_args(RefusalCode):
            # A built-in controller learns of these through an event, so this one does too.
            tick = self.state["tick"] if self.state else 0
            about = getattr(action, "object", None)
            typed = getattr(action, "words", None)
            self._unread.append((0, Refused(tick, action.type, code, message, about, typed=typed)))
        else:
            _log.warning("Robot %s: %s was refused: %s", self.welcome.robot, action.type, message)
        self._changed.set()
