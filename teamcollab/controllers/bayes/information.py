"""Whose reading of an object is worth having."""

from collections.abc import Iterable
from functools import lru_cache

from teamcollab.controllers.skills import Beliefs

Sensor = tuple[float, float]
"""The chance of the verdict "dangerous" for a dangerous object, and for a benign one."""

_MOST_READERS = 6


class Readers:
    """Ranks a crew's sensors. Robots that have heard the same readings reach the same answer."""

    def __init__(
        self, beliefs: Beliefs, accuracy_range: tuple[float, float], threshold: float, cost: float
    ) -> None:
        self._beliefs = beliefs
        self._typical = min(max(round(50 * sum(accuracy_range)), 51), 99)
        self._threshold = threshold
        self._cost = cost
        self._version = beliefs.version
        self._crew: frozenset[str] = frozenset()
        self._wanted: dict[int, list[str]] = {}

    def wanted(self, number: int, crew: frozenset[str]) -> list[str]:
        """Those of a crew who should still sense an object."""
        if self._version != self._beliefs.version or self._crew is not crew:
            self._version, self._crew, self._wanted = self._beliefs.version, crew, {}
        if number not in self._wanted:
            self._wanted[number] = self._choose(number, crew)
        return self._wanted[number]

    def sensor(self, robot: str) -> Sensor:
        """A sensor, worked out from the confidence that its robot gives with each verdict."""
        dangerous = self._beliefs.confidences.get((robot, "dangerous"))
        benign = self._beliefs.confidences.get((robot, "benign"))
        return sensor_from(
            dangerous or benign or self._typical, benign or dangerous or self._typical
        )

    def _choose(self, number: int, crew: Iterable[str]) -> list[str]:
        readings = self._beliefs.readings(number)
        sensors = {name: self.sensor(name) for name in crew if name not in readings}
        if not sensors:
            return []
        best_first = sorted(sensors, key=lambda name: (sensors[name][1] - sensors[name][0], name))
        count = readers_worth_asking(
            self._beliefs.danger(number),
            tuple(sensors[name] for name in best_first[:_MOST_READERS]),
            self._threshold,
            self._cost,
        )
        # Even an object that needs no reading has a weight to be learned.
        return best_first[: count if readings else max(count, 1)]


@lru_cache(maxsize=4096)
def sensor_from(dangerous_confidence: int, benign_confidence: int) -> Sensor:
    """Solve the two likelihood ratios for the two accuracies."""
    for_danger = dangerous_confidence / (100 - dangerous_confidence)
    against = benign_confidence / (100 - benign_confidence)
    if min(for_danger, against) <= 1:
        return 0.5, 0.5
    false_alarm = (against - 1) / (for_danger * against - 1)
    return for_danger * false_alarm, false_alarm


@lru_cache(maxsize=4096)
def readers_worth_asking(
    danger: float, sensors: tuple[Sensor, ...], threshold: float, cost: float
) -> int:
    """How many of the sensors, taken in order, gain more than `cost` objects each.

    Readings are weighed together, since several may overturn a decision that none could alone.

    >>> readers_worth_asking(0.5, ((0.9, 0.1),), threshold=0.5, cost=0.05)
    1
    >>> readers_worth_asking(0.99, ((0.9, 0.1),), threshold=0.5, cost=0.05)
    0
    """
    # Each outcome holds what collecting would gain on it, and what it would lose.
    outcomes = [(2 * (1 - threshold) * danger, 2 * threshold * (1 - danger))]
    best, best_value = 0, max(outcomes[0][0] - outcomes[0][1], 0)
    for count, (hit, false_alarm) in enumerate(sensors, 1):
        outcomes = [(gain * hit, loss * false_alarm) for gain, loss in outcomes] + [
            (gain * (1 - hit), loss * (1 - false_alarm)) for gain, loss in outcomes
        ]
        value = sum([gain - loss for gain, loss in outcomes if gain > loss]) - count * cost
        if value > best_value + 1e-12:
            best, best_value = count, value
    return best
