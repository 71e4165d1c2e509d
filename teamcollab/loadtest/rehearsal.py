"""Fills a server with sessions, measures it while they play, and ends them."""

import asyncio
import contextlib
import gc
import time
from dataclasses import dataclass, field
from math import inf
from random import Random

import socketio

from teamcollab.client.admin import Admin, ServerFull
from teamcollab.loadtest.figures import LATE_S, LEAST_SHARE, SLOW_S, Figures, bucket_ms, percentile
from teamcollab.loadtest.gauges import Gauges
from teamcollab.loadtest.scripted_client import ScriptedClient
from teamcollab.protocol import InputError, Json

_SETTLING_S = 2
_GAUGE_INTERVAL_S = 2


@dataclass(frozen=True, slots=True)
class Load:
    sessions: int = 10
    players: int = 5
    teammates: tuple[str, ...] = ()
    scenario: str = "paper"
    settings: Json = field(default_factory=dict)
    seconds: float = 60
    inputs_per_second: float = 4
    webrtc: bool = False
    pages: bool = False
    """The clients ask for what is nearby and send heartbeats, as a person's page does."""
    seed: str | None = None
    """Without one, the server draws each session's."""

    def request(self, number: int) -> Json:
        seats = [*[{"kind": "human", "label": "Load test"}] * self.players, *self.teammates]
        # Long enough to outlast the slowest start.
        fixed = {"name": "loadtest", "robots": len(seats), "duration_s": self.seconds + 600}
        seed = {"seed": f"{self.seed}-{number}"} if self.seed else {}
        return {"scenario": self.scenario, "set": self.settings | fixed, "seats": seats, **seed}


class Rehearsal:
    """Rehearsals that share the barrier `together` measure over the same seconds."""

    def __init__(self, admin: Admin, load: Load, together: asyncio.Barrier | None = None) -> None:
        self._together = together or asyncio.Barrier(1)
        self._admin = admin
        self._load = load
        self._sessions: list[str] = []
        self._players: list[ScriptedClient] = []
        self._playing: list[asyncio.Task[None]] = []
        self._refusal: str | None = None

    async def run(self) -> Figures:
        try:
            await self._fill()
            await self._together.wait()
            await asyncio.sleep(_SETTLING_S)
            gc.freeze()  # This program's own pauses would count as the server's delay.
            for player in self._players:
                player.start_timing()
            started_cpu_s = time.process_time()
            readings = await self._watch()
            client_cpu_s = time.process_time() - started_cpu_s
            delays_s = sorted(delay for player in self._players for delay in player.stop_timing())
            on_webrtc = sum(bool(p.channel and p.channel.is_alive) for p in self._players)
            await self._together.wait()
        finally:
            await self._clear()
        return self._figures(readings, delays_s, client_cpu_s, on_webrtc)

    async def _fill(self) -> None:
        load = self._load
        for number in range(load.sessions):
            try:
                session = await self._admin.post("/api/sessions", load.request(number))
            except ServerFull as refusal:
                if not self._sessions:
                    raise
                self._refusal = str(refusal)
                return
            self._sessions.append(session["id"])
            for seat in session["seats"][: load.players]:
                player = ScriptedClient(self._admin.url, seat["token"], Random(len(self._players)))
                self._players.append(player)
                try:
                    await player.join(webrtc=load.webrtc, as_page=load.pages)
                except socketio.exceptions.SocketIOError as error:
                    raise InputError(
                        f"client {len(self._players)} could not join: {error!r}"
                    ) from None
                self._playing.append(asyncio.create_task(player.play(load.inputs_per_second)))

    async def _watch(self) -> list[Gauges]:
        readings = [await Gauges.read(self._admin)]
        end = readings[0].read_at + self._load.seconds
        while (left_s := end - time.monotonic()) > 0:
            await asyncio.sleep(min(left_s, _GAUGE_INTERVAL_S))
            readings.append(await Gauges.read(self._admin))
        return readings

    async def _clear(self) -> None:
        for task in self._playing:
            task.cancel()
        for session in self._sessions:
            with contextlib.suppress(InputError):  # It is over already, or the server is gone.
                await self._admin.post(f"/api/sessions/{session}/end")
        await asyncio.gather(*(player.leave() for player in self._players))

    def _figures(
        self, readings: list[Gauges], delays_s: list[float], client_cpu_s: float, on_webrtc: int
    ) -> Figures:
        first, last, players = readings[0], readings[-1], self._players
        seconds = last.read_at - first.read_at
        within = {bound: n - first.ticks_within[bound] for bound, n in last.ticks_within.items()}
        per_client_kb = 1 / (1000 * len(players) * seconds)
        return Figures(
            sessions=len(self._sessions),
            sessions_refused=self._load.sessions - len(self._sessions),
            refusal=self._refusal,
            clients=len(players),
            clients_on_webrtc=on_webrtc,
            seconds=seconds,
            ticks=int(within[inf]),
            ticks_on_time=within[LATE_S] / max(within[inf], 1),
            lateness_p99_ms=bucket_ms(within, LEAST_SHARE),
            inputs=len(delays_s),
            inputs_on_time=sum(delay <= SLOW_S for delay in delays_s) / max(len(delays_s), 1),
            delay_p50_ms=percentile(delays_s, 0.5) * 1000,
            delay_p99_ms=percentile(delays_s, LEAST_SHARE) * 1000,
            inputs_refused=sum(player.refused for player in players),
            events=sum(player.events for player in players),
            events_lost=sum(player.events_lost for player in players),
            clients_dropped=sum(player.is_dropped for player in players),
            server_cores=(last.cpu_s - first.cpu_s) / seconds,
            server_peak_mb=max(reading.memory_bytes for reading in readings) / 1e6,
            sent_kb_per_client_s=(last.sent_bytes - first.sent_bytes) * per_client_kb,
            received_kb_per_client_s=(last.received_bytes - first.received_bytes) * per_client_kb,
            client_cores=client_cpu_s / seconds,
        )


def rehearse(url: str, admin_token: str, load: Load) -> Figures:
    async def run() -> Figures:
        async with Admin(url, admin_token) as admin:
            return await Rehearsal(admin, load).run()

    return asyncio.run(run())
