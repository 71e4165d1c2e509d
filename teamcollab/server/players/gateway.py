"""The Socket.IO server: who gets in, to which seat, and who is shown the door."""

import asyncio
import contextlib
from functools import partial

import socketio
from pydantic import ValidationError

from teamcollab.protocol import PROTOCOL_VERSION, InputError, Json
from teamcollab.protocol.settings import explain
from teamcollab.server import limits
from teamcollab.server.limits import SeatRateLimits
from teamcollab.server.payloads.sockets import Auth, ConnectCode, ConnectRefusal
from teamcollab.server.players.client import SeatClient, SeatRequestError
from teamcollab.server.players.requests import accept_at_once, answer
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.seat import is_same_token, session_id_in
from teamcollab.server.transport.connection import Connection
from teamcollab.server.transport.encoding import encode, encode_events
from teamcollab.server.transport.engine_socket import EngineSocket
from teamcollab.server.transport.strict_server import StrictServer


def strict_server(hub: Hub) -> StrictServer:
    return StrictServer(hub.base_url)


def _refuse(code: ConnectCode, message: str) -> Exception:
    data = encode(ConnectRefusal(code, message))
    refusal: Exception = socketio.exceptions.ConnectionRefusedError(message, data)
    return refusal


def _unknown_token() -> Exception:
    return _refuse("bad_token", "This link or token belongs to no seat on this server.")


class Gateway:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._players: dict[str, SeatClient] = {}
        self.sio = strict_server(hub)
        self.sio.on("connect", self._connect)
        self.sio.on("disconnect", self._disconnect)
        self.sio.on("*", self._request)

    async def _connect(self, sid: str, environ: Json, data: object) -> None:
        if sid in self._players:  # The client has sent an event that it named `connect`.
            return
        try:
            auth = Auth.model_validate(data or {})
        except ValidationError as error:
            raise _refuse("bad_auth", f"auth: {explain(error)}") from None
        if auth.protocol not in (None, PROTOCOL_VERSION):
            raise _refuse("bad_protocol", f"This server speaks protocol {PROTOCOL_VERSION}.")
        is_admitted = await self._hub.admits(session_id_in(auth.token))
        if (engine_socket := self.sio.engine_socket(sid)) is None:
            return
        if not is_admitted:
            engine_socket.cut()
        elif live := self._hub.live.get(session_id_in(auth.token)):
            self._join(sid, engine_socket, auth, live)
        else:
            await self._visit_finished(sid, engine_socket, auth)

    def _join(self, sid: str, engine_socket: EngineSocket, auth: Auth, live: LiveSession) -> None:
        seat = next((s for s in live.seats.values() if is_same_token(auth.token, s.token)), None)
        if seat is None:
            raise _unknown_token()
        if replaced := seat.refusal_for(auth.client):
            raise _refuse("replaced", replaced.message)
        if not seat.rate_limits.requests.spend(limits.JOIN_COST):
            engine_socket.cut("it reconnects too often")
            return
        connection = Connection(self.sio, sid, engine_socket, auth)
        self._players[sid] = SeatClient(
            self._hub, live.id, seat.robot, connection, seat.rate_limits
        )
        engine_socket.offer_actions_to(partial(accept_at_once, self._players[sid]))
        live.join(seat, connection)

    async def _visit_finished(self, sid: str, engine_socket: EngineSocket, auth: Auth) -> None:
        archive, session_id = self._hub.archive, session_id_in(auth.token)
        stored = archive.load(session_id)
        seats = stored.info.seats if stored else []
        seat = next((s for s in seats if s.token and is_same_token(auth.token, s.token)), None)
        if stored is None or seat is None:
            raise _unknown_token()
        if seat.robot not in stored.farewells:
            raise _refuse("interrupted", "This session was interrupted and cannot go on.")
        try:
            log = await asyncio.to_thread(archive.log, session_id, seat.robot)
        except InputError:  # The experimenter has moved the recording away.
            log = []
        connection = Connection(self.sio, sid, engine_socket, auth)
        self._players[sid] = SeatClient(
            self._hub, session_id, seat.robot, connection, SeatRateLimits()
        )
        for event, payload in stored.farewells[seat.robot]:
            if event == "state":
                connection.send_events(encode_events(log, connection.events_sent, person=None))
            connection.send(event, payload)

    async def _disconnect(self, sid: str, *_: object) -> None:
        if player := self._players.pop(sid, None):
            player.connection.dispose()
            with contextlib.suppress(SeatRequestError):
                live, seat = player.place()
                live.leave(seat)

    async def _request(self, event: object, sid: str, data: object = None, *_: object) -> object:
        player = self._players.get(sid)
        return await answer(player, event, data) if player else None
