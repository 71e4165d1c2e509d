"""uvicorn's WebSocket, with guards against floods and with shortcuts for play.

It reaches inside uvicorn, whose version is pinned for it.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from teamcollab.server import limits, metrics
from teamcollab.server.limits import TokenBucket
from teamcollab.server.transport.frames import short_text, text_frame
from teamcollab.server.transport.inbox import INBOX
from teamcollab.server.transport.outbox import OUTBOX

SCOPE_KEY = "teamcollab.websocket"

_SLICE_BYTES = 2048
_PONG = b"3"
_log = logging.getLogger(__name__)


class GuardedWebSocket(WebSocketsSansIOProtocol):
    shortcut: Callable[[bytes], bool] | None = None
    """Is offered a text message before the application is, and says whether it dealt with it."""
    ponged_at: float | None = None
    """When the last answer to Engine.IO's ping arrived, however long it then lay unread."""
    arrivals = 0
    """How often data has come, whether or not it has been read yet."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._frames = TokenBucket(limits.FLOOD_BURST)
        self._bytes = TokenBucket(limits.FLOOD_BURST_BYTES, limits.BYTES_PER_SECOND)
        self._unread: list[tuple[float, bytes]] = []
        self._unwritten: list[bytes] = []
        self._arrived_at = 0.0
        self._is_between_messages = False
        self._is_application_behind = False
        self._deadline: asyncio.TimerHandle | None = None
        take_frame = self.conn.recv_frame

        def count_frame(frame: Frame) -> None:
            self._frames.charge(1)
            take_frame(frame)
            is_whole_text = frame.fin and frame.opcode is Opcode.TEXT
            self._is_between_messages = is_whole_text and not self.conn.reader.buffer

        self.conn.recv_frame = count_frame  # type: ignore[method-assign]

    async def run_asgi(self) -> None:
        self.scope[SCOPE_KEY] = self  # type: ignore[literal-required]
        await super().run_asgi()

    def send_now(self, text: str) -> bool:
        """False, with nothing sent, unless the socket is open and keeping up."""
        if self.close_sent or self.transport.is_closing() or not self.writable.is_set():
            return False
        frame = text_frame(text.encode())
        if not OUTBOX.is_holding:
            self.transport.write(frame)
        elif self._unwritten:
            self._unwritten.append(frame)
        else:
            self._unwritten = [frame]
            OUTBOX.writers.append(self._write)
        metrics.SENT_BYTES.inc(len(text))
        return True

    def _write(self) -> None:
        unwritten, self._unwritten = self._unwritten, []
        if unwritten and not self.transport.is_closing():
            self.transport.write(b"".join(unwritten))

    def data_received(self, data: bytes) -> None:
        self.arrivals += 1
        self._unread.append((time.time(), data))
        if not (self.shortcut and INBOX.is_gathering) or len(data) > _SLICE_BYTES:
            self._read()
        elif len(self._unread) == 1:
            INBOX.add(self._read)

    def eof_received(self) -> None:
        self._read()

    def _read(self) -> None:
        unread, self._unread = self._unread, []
        for self._arrived_at, data in unread:
            text = short_text(data) if self._is_between_messages else None
            if text is None or text == _PONG:
                self._parse(data)
            elif self._may_read(data):
                if self._takes_shortcut(text):
                    self._frames.charge(1)
                else:
                    self._feed(data)

    def _parse(self, data: bytes) -> None:
        """In slices: one read can hold forty thousand frames, which would make ticks late."""
        for start in range(0, len(data), _SLICE_BYTES):
            if not self._may_read(piece := data[start : start + _SLICE_BYTES]):
                return
            self._feed(piece)

    def _may_read(self, data: bytes) -> bool:
        if self.transport.is_closing():
            return False
        if self._frames.is_in_debt or not self._bytes.spend(len(data)):
            self._drop("it sent too much")
            return False
        return True

    def _feed(self, data: bytes) -> None:
        self._is_between_messages = False
        super().data_received(data)

    def handle_text(self, event: Frame) -> None:
        if event.data == _PONG:
            self.ponged_at = self._arrived_at
        elif not event.fin:
            self._is_application_behind = True
        elif self._takes_shortcut(bytes(event.data)):
            return
        super().handle_text(event)

    def _takes_shortcut(self, text: bytes) -> bool:
        # A message must not overtake one that the application has yet to deal with.
        if not self._is_application_behind and self.shortcut and self.shortcut(text):
            metrics.RECEIVED_BYTES.inc(len(text))
            return True
        self._is_application_behind = True
        return False

    def handle_close(self, event: Frame) -> None:
        self._write()  # Nothing may follow the answer to it.
        super().handle_close(event)

    async def receive(self) -> Any:
        """What has queued gets the shortcut too, or a busy server would never catch up."""
        while not self.queue.empty():
            message: Any = await super().receive()
            text = (message.get("text") or "").encode()
            if not (self.shortcut and self.shortcut(text)):
                return message
            metrics.RECEIVED_BYTES.inc(len(text))
        self._is_application_behind = False
        return await super().receive()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._deadline = self.loop.call_later(
            limits.PING_TIMEOUT_S, self._drop, "it has stopped reading"
        )

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._deadline:
            self._deadline.cancel()

    def _drop(self, reason: str) -> None:
        """Closing politely would wait for ever to send what the client does not read."""
        if not self.disconnected:
            _log.warning("Closing a connection: %s", reason)
            self.transport.abort()
