"""The Socket.IO server: who gets in, to which seat, and who is shown the door."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

import socketio
from pydantic import ValidationError

from teamcollab.protocol import PROTOCOL_VERSION, Json, PublicScenario, from_wire
from teamcollab.protocol.user_input.settings import explain
from teamcollab.server import limits
from teamcollab.server.language import Composer
from teamcollab.server.lifecycle import Status
from teamcollab.server.limits import SeatRateLimits
from teamcollab.server.payloads.sockets import Auth, ConnectCode, ConnectRefusal
from teamcollab.server.players.client import SeatClient, SeatRequestError
from teamcollab.server.players.requests import accept_at_once, answer
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.seat import LINK_ENDED, is_same_token, owner_of, session_id_in
from teamcollab.server.storage.stored_session import PlayerKind, SeatAccess
from teamcollab.server.transport.connection import Connection
from teamcollab.server.transport.encoding import encode
from teamcollab.server.transport.engine_socket import EngineSocket
from teamcollab.server.transport.strict_server import StrictServer


def _refuse(code: ConnectCode, message: str, may_return: bool = False) -> Exception:
    data = encode(ConnectRefusal(code, message, may_return))
    refusal: Exception = socketio.exceptions.ConnectionRefusedError(message, data)
    return refusal


def _identify(auth: Auth, seats: Mapping[str, SeatAccess]) -> tuple[str, PlayerKind]:
    """The robot that the token is for, and whose token it is."""
    for robot, access in seats.items():
        if (owner := owner_of(auth.token, access)) == "remote" and auth.person:
            raise _refuse("bad_token", "This link is for a program. Ask for a person's link.")
        if owner:
            return robot, owner
        if any(is_same_token(auth.token, ended) for ended in access.ended_tokens):
            raise _refuse("bad_token", LINK_ENDED.message)
    raise _refuse("bad_token", "This link or token belongs to no seat on this server.")


def _may_connect(engine_socket: EngineSocket, rate_limits: SeatRateLimits) -> bool:
    if not (is_affordable := rate_limits.requests.spend(limits.JOIN_COST)):
        engine_socket.cut("it reconnects too often")
    return is_affordable


class Gateway:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._players: dict[str, SeatClient] = {}
        self._limits_after_end: Callable[[str, str], SeatRateLimits] = lru_cache(maxsize=4096)(
            lambda session_id, robot: SeatRateLimits()
        )
        self.sio = StrictServer(hub.base_url)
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
        await self._admit(sid, auth)

    async def _admit(self, sid: str, auth: Auth) -> None:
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
        robot, owner = _identify(auth, {robot: seat.access for robot, seat in live.seats.items()})
        seat = live.seats[robot]
        if replaced := seat.refusal_for(owner, auth.client):
            raise _refuse("replaced", replaced.message, replaced.may_return)
        if _may_connect(engine_socket, seat.rate_limits):
            connection = Connection(self.sio, sid, engine_socket, auth)
            self._players[sid] = SeatClient(
                self._hub,
                live.id,
                robot,
                connection,
                seat.rate_limits,
                Composer(live.session.public),
            )
            engine_socket.offer_actions_to(partial(accept_at_once, self._players[sid]))
            live.join(seat, connection)

    async def _visit_finished(self, sid: str, engine_socket: EngineSocket, auth: Auth) -> None:
        archive, session_id = self._hub.archive, session_id_in(auth.token)
        stored = await asyncio.to_thread(archive.load, session_id)
        robot, _ = _identify(auth, stored.access if stored else {})
        assert stored is not None
        if self._hub.door and not Status(stored.info.status).is_over:
            engine_socket.cut()  # It has moved to another host.
            return
        if stored.info.status != "finished":
            raise _refuse("interrupted", "This session was interrupted and cannot go on.")
        if robot not in stored.farewells:
            raise _refuse("bad_token", "This session is over. A controller played this seat's end.")
        rate_limits = self._limits_after_end(session_id, robot)
        if not _may_connect(engine_socket, rate_limits):
            return
        log = await archive.log(session_id, robot)
        if not engine_socket.is_open:
            return
        connection = Connection(self.sio, sid, engine_socket, auth)
        welcome = dict(stored.farewells[robot])["welcome"]
        composer = Composer(from_wire(PublicScenario, welcome["scenario"]))
        self._players[sid] = SeatClient(
            self._hub, session_id, robot, connection, rate_limits, composer
        )
        for event, payload in stored.farewells[robot]:
            if event == "state":
                connection.send_events(log[connection.events_sent :])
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
