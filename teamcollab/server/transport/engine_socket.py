"""One Engine.IO socket: its pings, and a cheap way to send on it.

The library's send queue is unbounded, and its `emit` costs several tasks and two walks over the
payload for each message. This reaches inside it, so its version is pinned.
"""

import asyncio
import logging
import re
import time
from collections.abc import Callable
from math import ceil

from engineio.async_socket import AsyncSocket
from engineio.exceptions import QueueEmpty
from engineio.packet import MESSAGE, PING, Packet
from pydantic_core import from_json, to_json
from socketio.packet import ACK, EVENT

from teamcollab.protocol import Json
from teamcollab.server import limits
from teamcollab.server.limits import TokenBucket
from teamcollab.server.payloads.sockets import Accepted
from teamcollab.server.transport.encoding import encode_text
from teamcollab.server.transport.websocket import GuardedWebSocket

# Pings fall on a common grid, so that they wake the server together.
_PING_GRID_S = 0.5
_ACT = re.compile(rb'42(\d{0,15})\["act",\s*(\{[^[{]{0,1200}\})\]')
_HEARTBEAT = b'42["heartbeat"]'
_ACCEPTED = f"[{encode_text(Accepted())}]"
_log = logging.getLogger(__name__)


class EngineSocket:
    def __init__(self, socket: AsyncSocket, websocket: GuardedWebSocket | None) -> None:
        self._packets = TokenBucket(limits.FLOOD_BURST)
        self.round_trip_s: float | None = None
        self._socket = socket
        self._ping_interval_s: float = socket.server.ping_interval
        self._websocket = websocket
        self._queue: asyncio.Queue[Packet | None] = socket.queue
        self._is_writer_idle = False
        self._packets_read = 0
        self._has_pinged = False
        self._replaceable: Packet | None = None
        self._held: list[Packet] | None = None
        self._cutting: asyncio.Task[None] | None = None
        socket.poll, socket.schedule_ping = self._poll, self._schedule_ping

    @property
    def is_open(self) -> bool:
        return not (self._socket.closing or self._cutting)

    @property
    def is_backed_up(self) -> bool:
        return self._queue.qsize() > limits.MAX_UNSENT_PACKETS

    @property
    def unanswered_s(self) -> float:
        """How long the client has owed an answer to a ping."""
        return time.time() - self._socket.last_ping if self._socket.last_ping else 0

    @property
    def messages_heard(self) -> int:
        """Rises whenever the client is heard, even while a slow request holds up the next."""
        return self._websocket.arrivals if self._websocket else self._packets_read

    def take_packet(self) -> bool:
        """Count one from the client. False once it has sent too many."""
        self._packets_read += 1
        return self._packets.spend()

    def hold_until_connected(self) -> None:
        """Call in the connect handler: the library accepts a client only once that returns."""
        self._held = []
        asyncio.get_running_loop().call_soon(self._release)

    def offer_actions_to(self, accept: Callable[[Json], bool] | None) -> None:
        """An action that `accept` does not take is left to the usual handler."""

        def shortcut(text: bytes) -> bool:
            if text == _HEARTBEAT:  # It has done its job by arriving.
                return True
            if not (accept and self.is_open and (found := _ACT.fullmatch(text))):
                return False
            try:
                action = from_json(found[2])
            except ValueError:
                return False
            if (is_accepted := accept(action)) and found[1]:
                self._send(f"{ACK}{int(found[1])}{_ACCEPTED}")
            return is_accepted

        if self._websocket:
            self._websocket.shortcut = shortcut if accept else None

    def send(self, event: str, payload: object) -> None:
        """In order, without waiting."""
        self._send(f"{EVENT}{to_json((event, payload)).decode()}")

    def send_state(self, state: str) -> None:
        """It takes the place of one that is still queued."""
        self._send(f'{EVENT}["state",{state}]', replaceable=True)

    def cut(self, reason: str | None = None) -> None:
        """To a client this is a lost line, so it tries again."""
        if self.is_open:
            if reason:
                _log.warning("Closing a connection: %s", reason)
            self._cutting = asyncio.create_task(self._socket.close(wait=False, abort=True))
            self._queue.put_nowait(None)

    def _send_now(self, packet: str) -> bool:
        """False, with nothing sent, unless it is next in line on a WebSocket that keeps up."""
        if self._websocket and self._is_writer_idle and self._held is None and self._queue.empty():
            return self._websocket.send_now(packet)
        return False

    def _send(self, text: str, replaceable: bool = False) -> None:
        if self._send_now(f"{MESSAGE}{text}"):
            return
        if replaceable and self._replaceable and self._replaceable.encode_cache is None:
            self._replaceable.data = text
            return
        packet = Packet(MESSAGE, text)
        self._replaceable = packet if replaceable else None
        if self._held is None:
            self._put(packet)
        else:
            self._held.append(packet)

    def _release(self) -> None:
        held, self._held = self._held or [], None
        for packet in held:
            self._put(packet)

    def _put(self, packet: Packet) -> None:
        if self.is_backed_up:
            self.cut("it has stopped reading")
        elif self.is_open:
            self._queue.put_nowait(packet)

    def _schedule_ping(self) -> None:
        """The library calls this as the socket opens, and at each pong."""
        if (pinged_at := self._socket.last_ping) is None:
            return
        loop, wait_s = asyncio.get_running_loop(), 0.1
        if self._has_pinged:
            ponged_at = (self._websocket and self._websocket.ponged_at) or time.time()
            self.round_trip_s = max(ponged_at - pinged_at, 0)
            wait_s = self._ping_interval_s - _PING_GRID_S
        self._socket.last_ping = None
        loop.call_at(ceil((loop.time() + wait_s) / _PING_GRID_S) * _PING_GRID_S, self._ping)

    def _ping(self) -> None:
        self._has_pinged, self._socket.last_ping = True, time.time()
        if not (self.is_open and self._send_now(str(PING))):
            self._put(Packet(PING))

    async def _poll(self) -> list[Packet]:
        """As the library's, without the task that its `wait_for` starts for each message."""
        self._is_writer_idle = True
        # A WebSocket's pings pass this queue by. Its reader is what times out.
        patience_s = None if self._websocket else self._ping_interval_s + limits.PING_TIMEOUT_S
        try:
            async with asyncio.timeout(patience_s):
                packet = await self._queue.get()
        except (TimeoutError, asyncio.CancelledError):
            raise QueueEmpty from None
        finally:
            self._is_writer_idle = False
        packets: list[Packet] = []
        while True:
            self._queue.task_done()
            if packet is None:  # The end, which the next call must meet too.
                if packets:
                    self._queue.put_nowait(None)
                return packets
            packets.append(packet)
            if self._queue.empty():
                return packets
            packet = self._queue.get_nowait()
