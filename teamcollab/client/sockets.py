"""Finding a server's sockets, which may lie under a proxy's path and on one of several hosts."""

from typing import Any
from urllib.parse import urlsplit

import aiohttp
import socketio

from teamcollab.client.urls import session_in
from teamcollab.protocol import Json

_NO_UPSTREAM = (502, 503, 504)


class ServerAway(socketio.exceptions.ConnectionError):  # type: ignore[misc]
    """A proxy answered in the server's place, as it does while a host is replaced."""


def socket_path(url: str, path: str) -> str:
    """Socket.IO ignores the path of the URL that it is given.

    >>> socket_path("https://lab.example/teams", "/socket.io")
    '/teams/socket.io'
    """
    return urlsplit(url).path + path


async def connect(
    socket: socketio.AsyncClient, url: str, path: str, auth: Json, query: str = "", **options: Any
) -> None:
    """Raises socketio's ConnectionError, however the connection fails."""
    try:
        await socket.connect(
            url + query,
            auth=auth,
            transports=["websocket"],
            socketio_path=socket_path(url, path),
            **options,
        )
    except TypeError as error:
        # A server that stops in mid-handshake sends a close code, which is taken for a packet.
        raise socketio.exceptions.ConnectionError("the server hung up") from error
    except socketio.exceptions.ConnectionError as error:
        if (status := _status_behind(error)) in _NO_UPSTREAM:
            raise ServerAway(f"the proxy at {url} answers {status}") from None
        raise


async def connect_to_seat(
    socket: socketio.AsyncClient, url: str, auth: Json, **options: Any
) -> None:
    """The query names the session, by which a proxy chooses its host."""
    session = session_in(auth["token"])
    query = f"?session={session}" if session else ""
    await connect(socket, url, "/socket.io", auth, query, **options)


def _status_behind(error: BaseException | None) -> int | None:
    """The library's own error says only that the connection failed."""
    if isinstance(error, aiohttp.WSServerHandshakeError):
        return error.status
    return _status_behind(error.__context__) if error else None
