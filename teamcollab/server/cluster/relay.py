"""Passing a player's messages to and from their host, where the proxy has not led them there.

That is a stock client which names no session in its address, or a server without Caddy.
"""

import asyncio
import contextlib

import aiohttp
import socketio

from teamcollab.client.sockets import connect_to_seat
from teamcollab.protocol import Json
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.limits import STALLED_S
from teamcollab.server.payloads.sockets import Auth
from teamcollab.server.players.gateway import Gateway
from teamcollab.server.sessions.seat import session_id_in
from teamcollab.server.transport.engine_socket import EngineSocket
from teamcollab.server.transport.strict_server import StrictServer

_RECOVERY_WAIT_S = 2
_ANSWER_S = 10


class _Line:
    """One player's second leg, from the coordinator to the host."""

    def __init__(self, sio: StrictServer, sid: str, player: EngineSocket) -> None:
        self._sio, self._sid, self._player = sio, sid, player
        self._http = aiohttp.ClientSession()
        self._host = socketio.AsyncClient(
            reconnection=False, handle_sigint=False, http_session=self._http
        )
        self._early: list[tuple[str, object]] | None = []
        self._refusal: object = None
        self._host.on("*", self._pass_on)
        self._host.on("connect_error", self._note_refusal)
        self._host.on("disconnect", self._hang_up)

    async def open(self, door: str, auth: Auth) -> bool:
        """Raises the host's own refusal, if it gives one."""
        try:
            async with asyncio.timeout(_ANSWER_S):
                given = auth.model_dump(exclude_unset=True)
                await connect_to_seat(self._host, f"http://{door}", given, wait_timeout=_ANSWER_S)
        except (socketio.exceptions.ConnectionError, aiohttp.ClientError, TimeoutError):
            if isinstance(refusal := self._refusal, dict) and "data" in refusal:
                error = socketio.exceptions.ConnectionRefusedError
                raise error(refusal["message"], refusal["data"]) from None
            return False
        self._player.hold_until_connected()
        early, self._early = self._early or [], None
        for event, payload in early:
            self._pass_on(event, payload)
        return self._player.is_open and self._host.connected

    async def ask(self, event: str, data: object) -> object:
        try:
            return await self._host.call(event, (data,), timeout=_ANSWER_S)
        except socketio.exceptions.SocketIOError:
            self._player.cut()
            return None

    async def close(self) -> None:
        with contextlib.suppress(aiohttp.ClientError, OSError):
            await self._host.disconnect()
        await self._http.close()

    def _pass_on(self, event: str, payload: object) -> None:
        if self._early is not None:
            self._early.append((event, payload))
        elif event != "state" or self._player.unanswered_s < STALLED_S or _is_still(payload):
            self._player.send(event, payload)

    def _note_refusal(self, refusal: object) -> None:
        self._refusal = refusal

    async def _hang_up(self, reason: str) -> None:
        if reason == self._host.reason.SERVER_DISCONNECT:
            await self._sio.disconnect(self._sid)
        elif self._early is None:
            self._player.cut()


def _is_still(state: object) -> bool:
    """No newer state follows such a one, so it must not be dropped."""
    return isinstance(state, dict) and state["status"] != "running"


class Relay(Gateway):
    """It serves sessions that are over by itself."""

    def __init__(self, coordinator: Coordinator) -> None:
        super().__init__(coordinator.hub)
        self._sessions = coordinator.sessions
        self._lines: dict[str, _Line] = {}
        self._closing: set[asyncio.Task[None]] = set()

    async def _connect(self, sid: str, environ: Json, data: object) -> None:
        if sid not in self._lines:
            await super()._connect(sid, environ, data)

    async def _admit(self, sid: str, auth: Auth) -> None:
        if handle := self._sessions.get(session_id_in(auth.token)):
            await handle.wait_until_attended(_RECOVERY_WAIT_S)
        if handle is None or handle.is_over:
            await super()._admit(sid, auth)
        elif player := self.sio.engine_socket(sid):
            door, is_open = handle.host and handle.host.door, False
            line = self._lines[sid] = _Line(self.sio, sid, player)
            try:
                is_open = await line.open(door, auth) if door else False
                if not is_open:
                    player.cut()
            finally:
                if not is_open:
                    self._lines.pop(sid, None)
                    self._close(line)

    async def _disconnect(self, sid: str, *_: object) -> None:
        if line := self._lines.pop(sid, None):
            self._close(line)
        await super()._disconnect(sid)

    async def _request(self, event: object, sid: str, data: object = None, *_: object) -> object:
        if line := self._lines.get(sid):
            return await line.ask(str(event), data)
        return await super()._request(event, sid, data)

    def _close(self, line: _Line) -> None:
        self._closing.add(closing := asyncio.create_task(line.close()))
        closing.add_done_callback(self._closing.discard)
