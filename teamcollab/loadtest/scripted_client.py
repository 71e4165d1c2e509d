"""A stock Socket.IO client that moves and talks, and times what comes back."""

import asyncio
import contextlib
import time
from collections import deque
from functools import cached_property, partial
from math import cos, sin, tau
from random import Random

import socketio

from teamcollab import cnl
from teamcollab.client.channel import Channel
from teamcollab.client.sockets import ServerAway, connect_to_seat
from teamcollab.protocol import DEFAULT_TASK, Json, PublicScenario, Sense, Work, from_wire, to_wire
from teamcollab.protocol.codecs import language_for

_PATIENCE_S = 30
_RETRY_S = 0.5
_DEED_EVERY_S = 4
_SAY_EVERY_S = 6
_TICKS_PER_HEARTBEAT = 4


class ScriptedClient:
    """It never reconnects, so that a dropped link shows in the report."""

    def __init__(self, url: str, token: str, rng: Random) -> None:
        self.delays_s: list[float] = []
        self.refused = 0
        self.events = 0
        self.is_dropped = False
        self.channel: Channel | None = None
        self._url = url
        self._token = token
        self._rng = rng
        self._socket = socketio.AsyncClient(reconnection=False, handle_sigint=False)
        self._welcome: Json = {}
        self._running = asyncio.Event()
        self._over = asyncio.Event()
        self._n = 0
        self._unreflected: deque[tuple[int, float]] = deque()
        self._last_seq = 0
        self._out_of_order = 0
        for event in ("welcome", "state", "events", "ended", "disconnect"):
            self._socket.on(event, getattr(self, f"_on_{event}"))

    async def join(self, *, webrtc: bool, as_page: bool = False) -> None:
        if as_page:
            self._socket.on("state", self._answer_state)
        await self._connect({"token": self._token, "person": as_page, "heartbeat": as_page})
        await self._socket.call("ready", timeout=_PATIENCE_S)
        if webrtc and (servers := self._welcome["ice_servers"]) is not None:
            self.channel = Channel(self._url, servers, None, self._on_state)
            await self.channel.open(partial(self._socket.call, "rtc_offer"))

    async def _connect(self, auth: Json) -> None:
        deadline = time.monotonic() + _PATIENCE_S
        while True:
            try:
                await connect_to_seat(self._socket, self._url, auth, wait_timeout=_PATIENCE_S)
                return
            except ServerAway:
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(_RETRY_S)

    async def play(self, inputs_per_second: float) -> None:
        """Until the session ends or the task is cancelled."""
        await self._running.wait()
        rng = self._rng
        while True:
            await asyncio.sleep(pause_s := rng.uniform(0.5, 1.5) / inputs_per_second)
            if self._over.is_set():
                return
            await self._drive(rng.uniform(0, tau))
            if rng.random() < pause_s / _DEED_EVERY_S:
                await self._act(to_wire(self._deed()))
            if rng.random() < pause_s / _SAY_EVERY_S:
                text = language_for(self._scenario).render(self._small_talk())
                await self._act({"type": "say", "text": text})

    def start_timing(self) -> None:
        self.delays_s.clear()

    def stop_timing(self) -> list[float]:
        """An input that no state has reflected counts with the time that it has waited."""
        now = time.monotonic()
        return self.delays_s + [now - sent_at for _, sent_at in self._unreflected]

    async def leave(self) -> None:
        """Call once the session has been ended."""
        if self._socket.connected:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._over.wait(), _PATIENCE_S)
        self._over.set()
        if self.channel:
            await self.channel.close()
        await self._socket.disconnect()

    @property
    def events_lost(self) -> int:
        """Those that the server says it has for this seat and that came never, or out of turn."""
        return max(self._last_seq - self.events, self._out_of_order)

    @cached_property
    def _scenario(self) -> PublicScenario:
        return from_wire(PublicScenario, self._welcome["scenario"])

    def _deed(self) -> Sense | Work:
        """Either is answered with an event, if only a refusal."""
        if self._scenario.task == DEFAULT_TASK:
            return Sense()
        return Work(self._rng.randint(1, self._scenario.last_object))

    def _small_talk(self) -> cnl.Message:
        rng, rules = self._rng, self._scenario
        number = rng.randint(1, rules.last_object)
        remarks: list[cnl.Message]
        if rules.task == DEFAULT_TASK:
            remarks = [
                cnl.Reading(number, rng.choice(["benign", "dangerous"]), rng.randint(50, 99)),
                cnl.Claim(number, "benign"),
                cnl.Status("collecting", number),
            ]
        else:
            room = rng.randint(1, len(rules.map.rooms))
            remarks = [cnl.Status("waiting"), *(cnl.Found(k, number, room) for k in rules.kinds)]
        return rng.choice(remarks)

    async def _drive(self, angle: float) -> None:
        self._n += 1
        self._unreflected.append((self._n, time.monotonic()))
        drive = {"type": "drive", "vx": cos(angle), "vy": sin(angle), "n": self._n}
        if self.channel and self.channel.is_alive:
            self.channel.send(drive)
        else:
            await self._act(drive)

    async def _act(self, action: Json) -> None:
        with contextlib.suppress(socketio.exceptions.BadNamespaceError):
            await self._socket.emit("act", action, callback=self._on_acknowledgement)

    def _on_acknowledgement(self, reply: Json) -> None:
        self.refused += not reply["ok"] and reply["error"]["code"] != "not_running"

    def _on_welcome(self, welcome: Json) -> None:
        self._welcome = welcome

    def _on_state(self, state: Json) -> None:
        now, applied = time.monotonic(), state["last_move_n"] or 0
        while self._unreflected and self._unreflected[0][0] <= applied:
            self.delays_s.append(now - self._unreflected.popleft()[1])
        self._last_seq = max(self._last_seq, state["last_seq"])
        if state["status"] == "running":
            self._running.set()
        if self.channel:
            self.channel.heartbeat()

    async def _answer_state(self, state: Json) -> None:
        self._on_state(state)
        if state["tick"] % _TICKS_PER_HEARTBEAT == 0:
            with contextlib.suppress(socketio.exceptions.BadNamespaceError):
                await self._socket.emit("heartbeat")

    def _on_events(self, events: list[Json]) -> None:
        for event in events:
            self.events += 1
            self._out_of_order += event["seq"] != self.events

    def _on_ended(self, _: Json) -> None:
        self._unreflected.clear()
        self._over.set()

    def _on_disconnect(self, _: object) -> None:
        self.is_dropped = not self._over.is_set()
        self._over.set()
