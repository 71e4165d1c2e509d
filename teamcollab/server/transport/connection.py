"""One player's socket: what is sent on it, in order, and how good the link is."""

import asyncio
from typing import Protocol, cast

from teamcollab.protocol import Json
from teamcollab.server.lifecycle import Status
from teamcollab.server.limits import STALLED_S
from teamcollab.server.payloads.http import Transport
from teamcollab.server.payloads.sockets import Auth
from teamcollab.server.transport.engine_socket import EngineSocket
from teamcollab.server.transport.heartbeat import SilenceTimer
from teamcollab.server.transport.strict_server import StrictServer

_EVENTS_PER_MESSAGE = 250
_LAST_WORDS_S = 0.3


class Upgrade(Protocol):
    """A faster route for state, which may fail at any moment."""

    messages_heard: int

    @property
    def is_alive(self) -> bool: ...

    def send(self, state: str) -> None: ...

    def close(self) -> None: ...


class Connection:
    """Sending never waits, so a tick never does."""

    def __init__(
        self, sio: StrictServer, sid: str, engine_socket: EngineSocket, auth: Auth
    ) -> None:
        self.client = auth.client
        self.is_person = auth.person
        self.silence_stops = 0
        self.events_sent = auth.after or 0
        self.status_sent: Status | None = None
        self.has_failed = False
        self.upgrade: Upgrade | None = None
        self._sio = sio
        self._sid = sid
        self._engine_socket = engine_socket
        self._latest: dict[str, Json] = {}
        self._silence = SilenceTimer() if auth.heartbeat else None
        engine_socket.hold_until_connected()

    @property
    def delay_ms(self) -> float | None:
        """An answer that is overdue counts too, or a stalled link would look healthy."""
        if self._engine_socket.round_trip_s is None:
            return None
        return round(
            max(self._engine_socket.round_trip_s, self._engine_socket.unanswered_s) * 1000, 1
        )

    @property
    def transport(self) -> Transport:
        if self.upgrade and self.upgrade.is_alive:
            return "webrtc"
        try:
            return cast(Transport, self._sio.transport(self._sid))
        except KeyError:  # Closed this instant.
            return "websocket"

    def has_fallen_silent(self) -> bool:
        """Ask once a tick. Never true of a client that has promised no heartbeats."""
        if self._silence is None:
            return False
        on_upgrade = self.upgrade.messages_heard if self.upgrade else 0
        return self._silence.has_run_out(self._engine_socket.messages_heard + on_upgrade)

    def send(self, event: str, payload: Json | list[Json]) -> None:
        self._engine_socket.send(event, payload)

    def send_if_changed(self, event: str, payload: Json) -> None:
        """A repeat would tell a player that something hidden from them has happened."""
        if self._latest.get(event) != payload:
            self._latest[event] = payload
            self.send(event, payload)

    def send_events(self, events: list[Json]) -> None:
        for start in range(0, len(events), _EVENTS_PER_MESSAGE):
            self.send("events", events[start : start + _EVENTS_PER_MESSAGE])

    def stream_state(self, state: str) -> None:
        """Send a state, as JSON, that may be lost, as a newer one follows."""
        if self.upgrade and self.upgrade.is_alive:
            self.upgrade.send(state)
        # Socket buffers would hold minutes of stale states for a client that is not reading.
        elif self._engine_socket.unanswered_s < STALLED_S:
            self._engine_socket.send_state(state)

    def replace_upgrade(self, upgrade: Upgrade | None) -> None:
        if self.upgrade:
            self.upgrade.close()
        self.upgrade = upgrade

    def hang_up(self) -> None:
        """Disconnect, once everything queued has gone."""
        self._hanging_up = asyncio.create_task(self._sio.disconnect(self._sid))

    def cut_shortly(self) -> None:
        """The client takes this for a lost line, and comes back by way of the proxy."""
        asyncio.get_running_loop().call_later(_LAST_WORDS_S, self._engine_socket.cut)

    def dispose(self) -> None:
        self._engine_socket.offer_actions_to(None)
        self.replace_upgrade(None)
