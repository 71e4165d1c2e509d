"""The answer to `GET /metrics`: the running totals, and how things stand at this moment."""

from collections import Counter as Tally
from collections.abc import Iterator

import psutil
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from teamcollab.server.lifecycle import Status
from teamcollab.server.metrics import REGISTRY
from teamcollab.server.sessions.hub import Hub


class _Readings(Collector):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def collect(self) -> Iterator[Metric]:
        yield from REGISTRY.collect()
        hub, process = self._hub, psutil.Process()
        cpu = process.cpu_times()
        yield CounterMetricFamily("process_cpu_seconds", "Processor time", cpu.user + cpu.system)
        yield GaugeMetricFamily(
            "process_resident_memory_bytes", "Resident memory", process.memory_info().rss
        )
        lives = hub.live.values()
        statuses = Tally(live.status for live in lives)
        sessions = GaugeMetricFamily("teamcollab_sessions", "Unfinished", labels=["status"])
        for status in (Status.WAITING, Status.RUNNING, Status.PAUSED):
            sessions.add_metric([status], statuses[status])
        yield sessions
        seats = [seat for live in lives for seat in live.seats.values()]
        for name, meaning, value in [
            ("players", "Connected players", sum(seat.connection is not None for seat in seats)),
            ("seats", "Seats in unfinished sessions", hub.capacity.seats),
            ("max_seats", "The limit on seats", hub.capacity.max_seats),
            ("sessions_queued", "Sessions that wait for room", hub.capacity.waiting),
            ("sessions_unwritable", "Sessions paused by the disk", hub.unwritable),
            ("disk_free_bytes", "Room in the data folder", hub.data.free_bytes()),
        ]:
            yield GaugeMetricFamily(f"teamcollab_{name}", meaning, value)


def exposition(hub: Hub) -> bytes:
    return generate_latest(_Readings(hub))
