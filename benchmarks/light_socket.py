"""As much of a Socket.IO client as a scripted player needs, at a fraction of the library's CPU.

With the library's, the clients of a crowd take more of a small machine than its server does.
"""

import asyncio
import contextlib
import json
import re
from collections.abc import Callable
from inspect import iscoroutine
from itertools import count
from typing import Any

import aiohttp
from pydantic_core import from_json

_PACKET = re.compile(r"4([234])(\d*)")
_EVENT, _ANSWER = "2", "3"


class LightSocket:
    def __init__(self, http: aiohttp.ClientSession) -> None:
        self.connected = False
        self._http = http
        self._handlers: dict[str, Callable[[Any], object]] = {}
        self._callbacks: dict[int, Callable[[Any], object]] = {}
        self._numbers = count()

    def on(self, event: str, handler: Callable[[Any], object]) -> None:
        self._handlers[event] = handler

    async def connect(self, url: str, auth: object) -> None:
        """`url` has the socket's path and a query, if only an empty one."""
        self._socket = await self._http.ws_connect(f"{url}&EIO=4&transport=websocket")
        await self._socket.receive()
        await self._socket.send_str(f"40{json.dumps(auth)}")
        self.connected = True
        self._reading = asyncio.create_task(self._read())

    async def emit(
        self, event: str, data: object = None, callback: Callable[[Any], object] | None = None
    ) -> None:
        number: int | str = ""
        if callback:
            self._callbacks[number := next(self._numbers)] = callback
        await self._send(f"42{number}{json.dumps([event] if data is None else [event, data])}")

    async def call(self, event: str, data: object = None, timeout: float = 60) -> Any:  # noqa: ASYNC109
        answers: asyncio.Queue[Any] = asyncio.Queue()
        await self.emit(event, data, answers.put_nowait)
        return await asyncio.wait_for(answers.get(), timeout)

    async def disconnect(self) -> None:
        await self._socket.close()
        await self._reading

    async def _send(self, text: str) -> None:
        with contextlib.suppress(aiohttp.ClientError):  # The reader tells of that.
            await self._socket.send_str(text)

    async def _read(self) -> None:
        async for message in self._socket:
            if (text := str(message.data)) == "2":
                await self._send("3")
            elif found := _PACKET.match(text):
                body = from_json(text[found.end() :])
                if found[1] == _ANSWER:
                    self._callbacks.pop(int(found[2]))(body[0])
                elif found[1] != _EVENT:
                    raise ConnectionError(f"the server refused: {body}")
                elif (handler := self._handlers.get(body[0])) and iscoroutine(
                    job := handler(body[1])
                ):
                    await job
        self.connected = False
        if handler := self._handlers.get("disconnect"):
            handler(None)
