"""What is measured in a session. Each metric is declared once, for tables, tests and plots."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from operator import attrgetter

from teamcollab.experiments.comparison.inference import Bounds, Estimate
from teamcollab.protocol import Result

_SHARE = (0.0, 1.0)


@dataclass(frozen=True)
class Metric:
    key: str
    title: str
    meaning: str
    decimals: int
    derive: Callable[[Result], float | None] | None = None
    bounds: Bounds = (0.0, inf)
    """The least and the most that a session can have."""

    @property
    def noun(self) -> str:
        """The title, as it is written within a sentence."""
        return self.title if self.title.isupper() else self.title.lower()

    @property
    def difference_bounds(self) -> Bounds:
        least, most = self.bounds
        return least - most, most - least

    def of(self, result: Result) -> float | None:
        """None where the session does not define it."""
        value: float | None = (self.derive or attrgetter(self.key))(result)
        return value

    def text(self, value: float | None) -> str:
        return "-" if value is None else f"{value:z.{self.decimals}f}"

    def interval_text(self, estimate: Estimate) -> str:
        mean = self.text(estimate.mean)
        if estimate.is_constant:
            return f"{mean} (every seed)"
        if estimate.low is None:
            return mean
        return f"{mean} [{self.text(estimate.low)}, {self.text(estimate.high)}]"


def _fraction_collected(result: Result) -> float | None:
    collected = result.dangerous_collected + result.benign_collected
    return result.dangerous_collected / collected if collected else None


_DECLARED = (
    Metric(
        "tqw",
        "TQW",
        "Team quality of work: dangerous objects collected, less benign ones and accidental "
        "drops, as a share of all dangerous objects. No robot counts below zero.",
        3,
        bounds=_SHARE,
    ),
    Metric(
        "pooled_quality",
        "Pooled quality",
        "TQW with one floor for the whole team.",
        3,
        bounds=_SHARE,
    ),
    Metric(
        "team_score", "Team score", "TQW times a speed factor of 1 to 10.", 3, bounds=(0.0, 10.0)
    ),
    Metric(
        "fraction_dangerous",
        "Fraction dangerous",
        "The share of all dangerous objects that were collected.",
        3,
        lambda result: result.dangerous_collected / result.dangerous_total,
        bounds=_SHARE,
    ),
    Metric(
        "fraction_collected",
        "Fraction collected",
        "The share of collected objects that were dangerous. Sessions with none are left out.",
        3,
        _fraction_collected,
        bounds=_SHARE,
    ),
    Metric("dangerous_dropped", "Accidental drops", "Dangerous objects that fell on the way.", 3),
    Metric(
        "finished",
        "Ended by vote",
        "The share of sessions that the team ended itself.",
        3,
        lambda result: int(result.ended_by == "vote"),
        bounds=_SHARE,
    ),
    Metric("elapsed_s", "Time (s)", "Simulated seconds until the session ended.", 1),
    Metric("distance_m", "Distance (m)", "Metres travelled by all robots together.", 1),
    Metric(
        "productivity",
        "Productivity (objects/m)",
        "Dangerous objects collected for each metre. Sessions with no movement are left out.",
        4,
    ),
    Metric("sensor_activations", "Sensor activations", "How often any robot sensed.", 1),
    Metric("messages", "Messages", "Utterances sent.", 1),
)
METRICS = {metric.key: metric for metric in _DECLARED}
HEADLINES = _DECLARED[:3]
