import asyncio
import contextlib
from collections import deque
from urllib.parse import urlsplit

import pytest

from teamcollab.client.link import Link
from teamcollab.client.pilot import camera_size, pilot
from teamcollab.controllers import Controller


class Proxy:
    """Stands between a client and the test's server, and can cut the line."""

    def __init__(self, target):
        self._target = urlsplit(target)
        self._writers = set()
        self.is_down = False
        self.bad_gateways = 0
        """So many of the next requests are answered with 502."""
        self.asked_for = []

    async def carry(self, reader, writer):
        if self.is_down:
            writer.close()
            return
        request = await reader.readuntil(b"\r\n\r\n")
        self.asked_for.append(request.split()[1].decode())
        if self.bad_gateways:
            self.bad_gateways -= 1
            writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target.port)
        far_writer.write(request)
        self._writers |= {writer, far_writer}
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))

    def cut(self):
        self.is_down = True
        for writer in self._writers:
            writer.transport.abort()

    @staticmethod
    async def _copy(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)


@pytest.fixture
async def proxy(server):
    proxy = Proxy(server.url)
    listener = await asyncio.start_server(proxy.carry, "127.0.0.1", 0)
    proxy.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    yield proxy
    proxy.cut()
    listener.close()


class Puppet:
    """A seat on the real client, whose controller does what the test says."""

    def __init__(self, link, senses):
        self.link = link
        self.orders, self.seen = orders, seen = deque(), []

        class Obedient(Controller):
            period = 2

            def act(self, observation):
                seen.append(observation)
                return [orders.popleft() for _ in range(len(orders))]

        Obedient.senses = senses
        self.controller = Obedient

    @property
    def me(self):
        return self.seen[-1].state.me

    def events(self, kind):
        return [e for each in self.seen for e in each.events if isinstance(e, kind)]


@pytest.fixture
async def puppet():
    async with contextlib.AsyncExitStack() as stack:

        async def start(url, seat, senses=(), **options):
            link = await stack.enter_async_context(Link(url, seat["token"], **options))
            made = Puppet(link, senses)
            await link.ready(None, camera_size(made.controller))
            made.playing = asyncio.create_task(pilot(link, made.controller, Controller.Options()))
            stack.callback(made.playing.cancel)
            return made

        yield start
