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


async def connect_to_seat(
    socket: socketio.AsyncClient, url: str, auth: Json, **options: Any
) -> None:
    """The query names the session, by which a proxy chooses its host."""
    session = session_in(auth["token"])
    try:
        await socket.connect(
            f"{url}?session={session}" if session else url,
            auth=auth,
            transports=["websocket"],
            socketio_path=socket_path(url, "/socket.io"),
            **options,
        )
    except socketio.exceptions.ConnectionError as error:
        if (status := _status_behind(error)) in _NO_UPSTREAM:
            raise ServerAway(f"the proxy at {url} answers {status}") from None
        raise


def _status_behind(error: BaseException | None) -> int | None:
    """The library's own error says only that the connection failed."""
    if isinstance(error, aiohttp.WSServerHandshakeError):
        return error.status
    return _status_behind(error.__context__) if error else None
