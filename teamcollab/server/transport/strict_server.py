"""The Socket.IO server, within the stated limits.

The library has no public hook that sees a packet before parsing it, so its version is pinned.
"""

import asyncio
from typing import Any
from urllib.parse import urlsplit

import socketio
from engineio.payload import Payload

from teamcollab.protocol import Json
from teamcollab.server import limits
from teamcollab.server.transport.engine_socket import EngineSocket
from teamcollab.server.transport.websocket import SCOPE_KEY

_SOCKET_KEY = "teamcollab.line"
_READING_S = 0.1


class StrictServer(socketio.AsyncServer):  # type: ignore[misc]
    """Closes a connection that floods it, never reads, never signs in, or is not Socket.IO."""

    def __init__(self, base_url: str, ping_interval_s: int = limits.PING_INTERVAL_S) -> None:
        public_origin = urlsplit(base_url)._replace(path="").geturl()

        def is_same_origin(origin: str | None, environ: Json) -> bool:
            """Asked only about clients that name an origin, as browsers do."""
            host = environ.get("HTTP_HOST", "").lower()
            return (origin or "").lower() in (public_origin, f"http://{host}", f"https://{host}")

        # At the default of 16, a burst from a long-polling client is lost without a word.
        Payload.max_decode_packets = limits.MAX_PACKETS_PER_POST
        super().__init__(
            async_mode="asgi",
            async_handlers=False,
            cors_allowed_origins=is_same_origin,
            max_http_buffer_size=limits.MAX_MESSAGE_BYTES,
            ping_interval=ping_interval_s,
            ping_timeout=limits.PING_TIMEOUT_S,
        )
        self.eio._service_task = self._close_the_silent

    async def _close_the_silent(self) -> None:
        """As often as the library looks at each socket, without its waking up for each."""
        while True:
            await asyncio.sleep(limits.PING_TIMEOUT_S)
            await asyncio.sleep(_READING_S)  # After a stall, answers may be lying unread.
            for eio_sid, socket in list(self.eio.sockets.items()):
                if socket.closed:
                    self.eio.sockets.pop(eio_sid, None)
                elif not socket.closing:
                    await socket.check_ping_timeout()

    def engine_socket(self, sid: str) -> EngineSocket | None:
        """None once the client has gone."""
        return self._engine_socket(self.manager.eio_sid_from_sid(sid, "/"))

    def _engine_socket(self, eio_sid: str) -> EngineSocket | None:
        engine_socket: EngineSocket | None = self.environ.get(eio_sid, {}).get(_SOCKET_KEY)
        return engine_socket if engine_socket and engine_socket.is_open else None

    async def _handle_eio_connect(self, eio_sid: str, environ: Json) -> None:
        await super()._handle_eio_connect(eio_sid, environ)
        environ[_SOCKET_KEY] = EngineSocket(
            self.eio.sockets[eio_sid], environ["asgi.scope"].get(SCOPE_KEY)
        )
        asyncio.get_running_loop().call_later(limits.SIGN_IN_S, self._expect_sign_in, eio_sid)

    def _expect_sign_in(self, eio_sid: str) -> None:
        if (engine_socket := self._engine_socket(eio_sid)) and not self.manager.sid_from_eio_sid(
            eio_sid, "/"
        ):
            engine_socket.cut()

    async def _handle_eio_message(self, eio_sid: str, data: Any) -> None:
        if (engine_socket := self._engine_socket(eio_sid)) is None:
            return
        if not engine_socket.take_packet():
            engine_socket.cut("it sent too much")
        elif engine_socket.is_backed_up:
            engine_socket.cut("it has stopped reading")
        else:
            try:
                await super()._handle_eio_message(eio_sid, data)
            except (ValueError, TypeError, LookupError, RecursionError) as error:
                engine_socket.cut(f"its packet could not be read ({type(error).__name__})")
