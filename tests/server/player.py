"""A stock Socket.IO client, as a program in any language would use one."""

import asyncio
import json
from collections import defaultdict

import socketio

from tests.serving import PATIENCE_S

# Two robots side by side, and one light, dangerous object just outside the goal.
PAIR = {
    "objects": 1,
    "scripted_robots": {"A": {"position": [0, 0]}, "B": {"position": [0, -1.5]}},
    "scripted_objects": {"1": {"position": [4, 0], "dangerous": True, "weight": 1}},
}


async def eventually(look):
    async with asyncio.timeout(PATIENCE_S):
        while not (found := look()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


class SocketClient:
    def __init__(self):
        self.socket = socketio.AsyncClient(reconnection=False, handle_sigint=False)
        self.received = defaultdict(list)
        self.order = []
        self.socket.on("*", self._receive)
        self.socket.on("connect_error", lambda error: self._receive("connect_error", error))

    def _receive(self, event, payload=None):
        self.received[event].append(payload)
        self.order.append(event)

    async def connect(self, url, auth, transports=("websocket",), headers=None):
        await self.socket.connect(
            url, headers or {}, auth, list(transports), wait_timeout=PATIENCE_S
        )

    @property
    def events(self):
        return [event for batch in self.received["events"] for event in batch]

    @property
    def state(self):
        return self.received["state"][-1]

    async def call(self, event, data=None):
        return await self.socket.call(event, data, timeout=PATIENCE_S)

    async def act(self, type, **fields):
        return await self.call("act", {"type": type, **fields})

    async def got(self, event, condition=lambda payload: True):
        """The newest payload of that event, once it meets the condition."""
        seen = self.received[event]
        await eventually(lambda: seen and condition(seen[-1]))
        return seen[-1]

    async def event(self, type):
        return await eventually(lambda: next((e for e in self.events if e["type"] == type), None))

    async def state_after(self, ticks):
        tick = self.state["tick"] + ticks
        return await self.got("state", lambda state: state["tick"] >= tick)

    async def leave(self):
        engine = self.socket.eio
        is_polling = engine.state == "connected" and engine.current_transport == "polling"
        if is_polling:  # A polite goodbye would wait ten seconds for the last poll to time out.
            engine.read_loop_task.cancel()
            engine.write_loop_task.cancel()
            await engine.disconnect(abort=True)
        else:
            await self.socket.disconnect()


def records(path, kind):
    lines = map(json.loads, path.read_text().split("\n")[:-1])
    return [line for line in lines if line["record"] == kind]
