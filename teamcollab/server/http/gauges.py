"""The answer to `GET /metrics`: the running totals, and how things stand at this moment."""

import asyncio
import contextlib
from collections import Counter as Tally
from collections.abc import Iterable, Iterator

import psutil
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.hosts.host import Host
from teamcollab.server.lifecycle import Status, Unavailable
from teamcollab.server.metrics import REGISTRY
from teamcollab.server.sessions.hub import Hub

_CPU = "process_cpu_seconds"
_ROOM = "teamcollab_memory_room_bytes"
_ANSWER_S = 5


async def process_readings(hub: Hub) -> list[Metric]:
    """Of one process. With several hosts, these are added up."""
    process, lives = psutil.Process(), hub.live.values()
    cpu = process.cpu_times()
    statuses = Tally(live.status for live in lives)
    sessions = GaugeMetricFamily("teamcollab_sessions", "Unfinished", labels=["status"])
    for status in (Status.WAITING, Status.RUNNING, Status.PAUSED):
        sessions.add_metric([status], statuses[status])
    players = sum(seat.connection is not None for live in lives for seat in live.seats.values())
    room = hub.memory.room() if hub.door or not hub.config.hosts else 0
    return [
        *REGISTRY.collect(),
        CounterMetricFamily(_CPU, "Processor time", cpu.user + cpu.system),
        GaugeMetricFamily(
            "process_resident_memory_bytes", "Resident memory", process.memory_info().rss
        ),
        sessions,
        _gauge("players", "Connected players", players),
        _gauge("sessions_unwritable", "Sessions paused by the disk", hub.unwritable),
        _gauge(
            "controllers_memory_bytes", "Controllers' memory", hub.memory.watch.controllers_bytes()
        ),
        GaugeMetricFamily(_ROOM, "Memory left for new sessions", room),
    ]


async def exposition(coordinator: Coordinator) -> bytes:
    capacity = coordinator.sessions.capacity
    hosts = coordinator.sessions.hosts if coordinator.config.hosts else []
    theirs = await asyncio.gather(*map(_readings_of, hosts))
    families = [
        *_added([await process_readings(coordinator.hub), *theirs]),
        _gauge("seats", "Seats in unfinished sessions", capacity.seats),
        _gauge("max_seats", "The limit on seats", capacity.max_seats),
        _gauge("sessions_queued", "Sessions that wait for room", capacity.waiting),
        _gauge("disk_free_bytes", "Room in the data folder", coordinator.data.free_bytes()),
        *(_by_host(dict(zip(hosts, theirs, strict=True))) if hosts else ()),
    ]
    return generate_latest(_Given(families))


class _Given(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"teamcollab_{name}", meaning, value)


async def _readings_of(host: Host) -> list[Metric]:
    with contextlib.suppress(Unavailable, TimeoutError):
        async with asyncio.timeout(_ANSWER_S):
            return await host.call(process_readings)
    return []


def _added(processes: Iterable[list[Metric]]) -> Iterator[Metric]:
    kinds: dict[str, Metric] = {}
    sums: dict[str, dict[tuple[str, tuple[tuple[str, str], ...]], float]] = {}
    for family in (family for readings in processes for family in readings):
        kinds.setdefault(family.name, Metric(family.name, family.documentation, family.type))
        own = sums.setdefault(family.name, {})
        # Hosts on one machine have the same room, and a session must fit in one host's.
        combine = max if family.name == _ROOM else sum
        for sample in family.samples:
            key = sample.name, tuple(sample.labels.items())
            own[key] = combine([own.get(key, 0), sample.value])
    for family in kinds.values():
        for (name, labels), value in sums[family.name].items():
            family.add_sample(name, dict(labels), value)
        yield family


def _by_host(readings: dict[Host, list[Metric]]) -> list[Metric]:
    up = GaugeMetricFamily("teamcollab_host_up", "Whether it answers", labels=["host"])
    seats = GaugeMetricFamily("teamcollab_host_seats", "Its seats in use", labels=["host"])
    cpu = CounterMetricFamily("teamcollab_host_cpu_seconds", "Its processor time", labels=["host"])
    for host, families in readings.items():
        number = [str(host.number)]
        up.add_metric(number, host.is_up)
        seats.add_metric(number, host.seats)
        for family in (each for each in families if each.name == _CPU):
            cpu.add_metric(number, family.samples[0].value)
    return [up, seats, cpu]
