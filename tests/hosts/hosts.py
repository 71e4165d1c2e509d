"""A server's hosts, as its operator sees them, and a player who comes as the pages do."""

import asyncio
import contextlib

import pytest
import socketio

from teamcollab.client.sockets import connect_to_seat
from tests.server.player import SocketClient
from tests.serving import PATIENCE_S

HOSTS = ("--hosts", "2")
PLACES = [
    pytest.param((), id="here"),
    pytest.param(HOSTS, id="hosts", marks=pytest.mark.acceptance),
]
"""For a fixture whose tests are to hold on hosts too."""


def hosts(server):
    return server.http.get("/api/hosts").raise_for_status().json()["hosts"]


def host_of(server, session):
    (route,) = (server.data / "routes" / session["id"]).iterdir()
    return next(host for host in hosts(server) if host["address"] == route.name.replace("_", ":"))


def order(server, host, name, **parameters):
    return server.http.post(f"/api/hosts/{host['number']}/{name}", params=parameters)


class Player(SocketClient):
    """It names its session to the proxy, and comes back after any loss."""

    def __init__(self, url, token):
        super().__init__()
        self.connections = 0
        self._url = url
        self._token = token
        self._staying = asyncio.create_task(self._stay())

    async def _stay(self):
        while not self.received["ended"]:
            if self.socket.eio.state == "disconnected":
                auth = {"token": self._token, "after": len(self.events)}
                with contextlib.suppress(socketio.exceptions.SocketIOError):
                    await connect_to_seat(self.socket, self._url, auth, wait_timeout=5)
                    self.connections += 1
                    await self.socket.emit("ready")
            await asyncio.sleep(0.2)

    async def plays_on(self, epoch=0, patience_s=2 * PATIENCE_S):
        def ticks():
            running = (each for each in self.received["state"][seen:] if each["epoch"] >= epoch)
            return {each["tick"] for each in running if each["status"] == "running"}

        seen = len(self.received["state"])
        async with asyncio.timeout(patience_s):
            while len(ticks()) < 5:  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    async def leave(self):
        self._staying.cancel()
        await asyncio.wait([self._staying])
        await super().leave()
