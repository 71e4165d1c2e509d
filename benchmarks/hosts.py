"""What a playing participant costs the coordinator, the hosts, Caddy and Ray. Needs Caddy.

Run from the checkout, on an idle machine: python -m benchmarks.hosts [SECONDS [CASE...]]
"""

import asyncio
import json
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import aiohttp
import psutil
import uvloop

from benchmarks.light_socket import LightSocket
from teamcollab.client.urls import linked_server
from teamcollab.loadtest.rehearsal import Load
from teamcollab.loadtest.scripted_client import ScriptedClient
from teamcollab.protocol import Json

HOSTS = 2
PARTS = ("coordinator", "hosts", "Caddy", "Ray")
WINDOW_S = 30
PROBE_EVERY_S = 120
ATTENTION_EVERY_S = 120
SERVE = (str(Path(sys.executable).with_name("teamcollab")), "serve", "--port=0", "--no-webrtc")
_JOINING_S = 120
_SETTLING_S = 3


@dataclass(frozen=True)
class Case:
    seats: list[str]
    loads: tuple[int, int]
    is_probed: bool
    """Its participants also report changes of attention."""
    most_share: float = 0.05


CASES = {
    "play": Case(["human"] * 5, (200, 400), is_probed=False),
    # This one misses the aim of 5%. Its limit only keeps it from growing.
    "probes": Case(["human"] * 5, (200, 400), is_probed=True, most_share=0.1),
    "teammates": Case(["human", *["bayes"] * 4], (60, 100), is_probed=True),
}


def study(case: Case) -> Json:
    """Its conditions take turns to be probed, so that every window has its share."""
    question = {"name": "mood", "text": "How is it going?", "choices": ["well", "badly"]}

    def probed_from(start_s: int) -> Json:
        times = list(range(start_s, 900, PROBE_EVERY_S))
        return {"probes": [{"name": "now", "at_s": times, "questions": [question]}]}

    conditions = {f"from{s}": probed_from(s) for s in range(1, PROBE_EVERY_S, WINDOW_S)}
    return {
        "consent": "Do you agree?",
        "device": False,
        "tutorial": False,
        "seats": case.seats,
        "set": {"duration_s": 900},
        "conditions": conditions if case.is_probed else {"plain": {}},
    }


class Seat(ScriptedClient):
    def __init__(self, http: aiohttp.ClientSession, url: str, token: str, rng: Random) -> None:
        super().__init__(url, token, rng)
        self._socket = LightSocket(http)
        for event in ("welcome", "state", "events", "ended", "disconnect"):
            self._socket.on(event, getattr(self, f"_on_{event}"))

    async def _connect(self, auth: Json) -> None:
        address = f"{self._url}/socket.io/?session={self._token.partition('_')[0]}"
        await self._socket.connect(address, auth)


class Participant:
    """The study's page, with the load test's client in its seat."""

    def __init__(self, http: aiohttp.ClientSession, url: str, rng: Random) -> None:
        self.seat: ScriptedClient | None = None
        self.is_seated = asyncio.Event()
        self.probes: set[object] = set()
        self._http, self._url, self._rng = http, url, rng
        self._page = LightSocket(http)
        self._steps: asyncio.Queue[Json] = asyncio.Queue()
        self._page.on("step", lambda view: self._steps.put_nowait(view["step"]))

    async def take_part(self, delay_s: float, is_probed: bool) -> None:
        await asyncio.sleep(delay_s)
        auth = {"study": "load", "parameters": {"PROLIFIC_PID": secrets.token_hex(12)}}
        await self._page.connect(f"{self._url}/study.io/?", auth)
        async with asyncio.TaskGroup() as meanwhile:
            if is_probed:
                meanwhile.create_task(self._report_attention())
            while step := await self._steps.get():
                if step["kind"] == "consent":
                    await self._ask("consent")
                elif step["kind"] == "lobby" and not step["ready"]:
                    await self._page.emit("ready", {"ready": True})
                elif step["kind"] == "round" and self.seat is None:
                    self.seat = Seat(self._http, self._url, step["token"], self._rng)
                    await self.seat.join(webrtc=False, as_page=True)
                    meanwhile.create_task(self.seat.play(Load().inputs_per_second))
                    self.is_seated.set()
                probe = (step.get("round") or {}).get("probe")
                if probe and probe["id"] not in self.probes:
                    self.probes.add(probe["id"])
                    meanwhile.create_task(self._answer(probe["id"]))

    async def leave(self) -> None:
        await self._page.disconnect()
        if self.seat:
            await self.seat.leave()

    async def _answer(self, probe_id: object) -> None:
        """Each at their own moment, so that the server cannot store many answers at once."""
        await asyncio.sleep(self._rng.uniform(1, 10))
        await self._ask("probe", {"id": probe_id, "answers": {"mood": "well"}})

    async def _report_attention(self) -> None:
        is_idle = False
        while True:
            await self._ask("attention", {"hidden": False, "idle": is_idle})
            await asyncio.sleep(self._rng.expovariate(1 / ATTENTION_EVERY_S))
            is_idle = not is_idle

    async def _ask(self, event: str, data: Json | None = None) -> None:
        if not (answer := await self._page.call(event, data))["ok"]:
            raise RuntimeError(f"{event} was refused: {answer}")


@dataclass(frozen=True)
class Reading:
    clients: int
    cores: dict[str, float]


@contextmanager
def serving(case: Case) -> Iterator[tuple[psutil.Process, str]]:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "load.yaml")).write_text(json.dumps(study(case)))
        command = [*SERVE, f"--hosts={HOSTS}", f"--data={folder}/data", f"--study={file}"]
        with (
            Path(folder, "log").open("w") as log,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server,
        ):
            try:
                link = next((line for line in server.stdout or () if "#token=" in line), None)
                if link is None:
                    sys.exit(Path(log.name).read_text())
                yield psutil.Process(server.pid), linked_server([link]) or ""
            finally:
                server.terminate()
                server.communicate()


def cpu_seconds(server: psutil.Process) -> dict[str, float]:
    """Every thread counts, so Ray's own within the coordinator are the coordinator's."""
    spent = dict.fromkeys(PARTS, 0.0)
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            name = process.name()
            part = "Caddy" if name == "caddy" else "hosts" if "ray::Host" in name else "Ray"
            spent["coordinator" if process == server else part] += sum(process.cpu_times()[:2])
    return spent


async def read(server: psutil.Process, people: list[Participant], seconds: float) -> Reading:
    seats = [person.seat for person in people if person.seat]
    for seat in seats:
        seat.start_timing()
    probes = sum(len(person.probes) for person in people)
    before, started = cpu_seconds(server), time.monotonic()
    await asyncio.sleep(seconds)
    after, seconds = cpu_seconds(server), time.monotonic() - started
    if not (after["Caddy"] and after["hosts"]):
        raise RuntimeError("Caddy or the hosts are not running")
    dropped, still = sum(s.is_dropped for s in seats), sum(not s.delays_s for s in seats)
    if dropped or still:
        raise RuntimeError(f"{dropped} were dropped and {still} never moved; is the machine idle?")
    inputs = sum(len(seat.delays_s) for seat in seats) / len(seats) / seconds
    probes = sum(len(person.probes) for person in people) - probes
    print(f"{len(seats)} played, each with {inputs:.1f} moves a second, and met {probes} probes.")
    cores = {part: (after[part] - before[part]) / seconds for part in PARTS}
    print("Cores:", ", ".join(f"{part} {cores[part]:.3f}" for part in PARTS), flush=True)
    return Reading(len(seats), cores)


async def measure(case: Case, seconds: float) -> list[Reading]:
    people: list[Participant] = []
    tasks, readings = [], []
    async with AsyncExitStack() as held:
        server, url = held.enter_context(serving(case))
        http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        await held.enter_async_context(http)
        async with asyncio.TaskGroup() as group:
            for load in case.loads:
                for number in range(load - len(people)):
                    people.append(Participant(http, url, Random(len(people))))
                    taking_part = people[-1].take_part(number * 0.03, case.is_probed)
                    tasks.append(group.create_task(taking_part))
                async with asyncio.timeout(_JOINING_S):
                    for person in people:
                        await person.is_seated.wait()
                await asyncio.sleep(_SETTLING_S)
                readings.append(await read(server, people, seconds))
            for task in tasks:
                task.cancel()
        server.terminate()
        await asyncio.gather(*(person.leave() for person in people))
    return readings


def report(low: Reading, high: Reading) -> float:
    """Gives the coordinator's largest share."""
    rows = {
        f"{each.clients} participants": {part: each.cores[part] / each.clients for part in PARTS}
        for each in (low, high)
    }
    more = high.clients - low.clients
    rows["Each one more"] = {part: (high.cores[part] - low.cores[part]) / more for part in PARTS}
    print("CPU for each participant, in ms a second:\n")
    print("| Load |", " | ".join(PARTS), "| Coordinator / hosts |")
    print("| --- " * (len(PARTS) + 2) + "|")
    shares = []
    for title, row in rows.items():
        shares.append(row["coordinator"] / row["hosts"])
        cells = " | ".join(f"{row[part] * 1000:.3f}" for part in PARTS)
        print(f"| {title} | {cells} | {shares[-1]:.1%} |", flush=True)
    return max(shares)


def main(seconds: str = str(WINDOW_S), *names: str) -> int:
    passed = []
    for case in (CASES[name] for name in names or CASES):
        probes = "with" if case.is_probed else "without"
        print(f"\n## {', '.join(case.seats)}, {probes} probes, on {HOSTS} hosts", flush=True)
        passed.append(report(*uvloop.run(measure(case, float(seconds)))) < case.most_share)
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
