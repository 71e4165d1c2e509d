"""Metrics that count every message or tick. Only the event loop's thread may add to them.

Prometheus's own take a lock and check their labels at each call, which is ten times the work.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf

from prometheus_client import CollectorRegistry, Metric
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString


class Total(Collector):
    def __init__(self, name: str, meaning: str, registry: CollectorRegistry) -> None:
        self._naming = name, meaning
        self._total = 0
        registry.register(self)

    def inc(self, amount: int) -> None:
        self._total += amount

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily(*self._naming, value=self._total)

    describe = collect


class Distribution(Collector):
    def __init__(
        self, name: str, meaning: str, bounds: Sequence[float], registry: CollectorRegistry
    ) -> None:
        self._naming = name, meaning
        self._bounds = [*bounds, inf]
        self._counts = [0] * len(self._bounds)
        self._sum = 0.0
        registry.register(self)

    def observe(self, value: float) -> None:
        self._counts[bisect_left(self._bounds, value)] += 1
        self._sum += value

    def collect(self) -> Iterator[Metric]:
        buckets = zip(map(floatToGoString, self._bounds), accumulate(self._counts), strict=True)
        yield HistogramMetricFamily(*self._naming, buckets=list(buckets), sum_value=self._sum)

    describe = collect
