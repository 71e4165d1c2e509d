"""Whether a server's memory levels off: in one very long session, and over 500 in a row.

The server is a real one with a real client, but its clock runs up to 100 times too fast.
Run from the checkout: python -m benchmarks.memory
"""

# mypy: allow-untyped-calls

import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import psutil

from teamcollab.client import play
from teamcollab.controllers import Controller
from teamcollab.protocol import Action, GoTo, Json, Observation, Say, Sense, to_ticks
from teamcollab.server.sessions import clock
from teamcollab.world import load_scenario
from tests.serving import Server

SESSIONS = 500
SHORT_S = 10
LONG_S = 10 * load_scenario("paper").duration_s
MOST_GROWTH_MB = 3
"""Over the second half."""

HURRIED = (
    f"import {clock.__name__} as clock; clock.TICK_S /= 100; from teamcollab.cli import app; app()"
)


class Restless(Controller):
    """Never votes, and keeps its teammates answering."""

    period = 120

    def act(self, observation: Observation) -> list[Action]:
        x, y = self.rng.uniform(-9, 9), self.rng.uniform(-9, 9)
        return [Say(f"Is {self.rng.randint(1, 20)} safe?"), Sense(), GoTo(x, y)]


def create(server: Server, duration_s: float) -> Json:
    settings = {"duration_s": duration_s, "communication_radius": None}
    session: Json = server.create(["remote", *["bayes"] * 4], set=settings, seed=None)
    return session


async def attend(server: Server, session: Json) -> None:
    await play(server.url, session["seats"][0]["token"], Restless, webrtc=False)


async def one_long_session(server: Server) -> AsyncIterator[None]:
    session = create(server, LONG_S)
    playing = asyncio.create_task(attend(server, session))
    for tenth in range(1, 11):
        # The last reading comes just before the end, which would free the session.
        tick = to_ticks(LONG_S * min(tenth / 10, 0.99))
        while (await asyncio.to_thread(server.info, session))["tick"] < tick:
            if playing.done():
                raise RuntimeError(f"the session ended early: {playing.result()}")
            await asyncio.sleep(0.5)
        yield
    await playing


async def many_sessions(server: Server) -> AsyncIterator[None]:
    for _ in range(10):
        for _ in range(SESSIONS // 10):
            session = create(server, SHORT_S)
            await attend(server, session)
            server.info(session)
        yield


async def is_level(title: str, tenths: Callable[[Server], AsyncIterator[None]]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        command = (sys.executable, "-c", HURRIED, "serve", "--port", "0")
        server = Server(Path(folder) / "data", command=command)
        try:
            process = psutil.Process(server.process.pid)
            megabytes = [process.memory_info().rss / 1e6 async for _ in tenths(server)]
            recorded = sum(path.stat().st_size for path in server.data.rglob("*.jsonl")) / 1e6
        finally:
            server.stop()
    growth = megabytes[-1] - megabytes[4]
    print(f"{title}, with {recorded:.0f} MB recorded")
    print("  resident MB after each tenth:", *(f"{each:.1f}" for each in megabytes))
    print(f"  growth over the second half: {growth:.1f} MB (at most {MOST_GROWTH_MB})", flush=True)
    return growth <= MOST_GROWTH_MB


async def main() -> int:
    verdicts = [
        await is_level(f"One session of {LONG_S / 60:.0f} minutes", one_long_session),
        await is_level(f"{SESSIONS} sessions of {SHORT_S} s in a row", many_sessions),
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
