"""What is measured in a session. Each metric is declared once, for tables, tests and plots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf
from operator import attrgetter
from typing import Any, Literal

from teamcollab.experiments.comparison.inference import Bounds, Estimate
from teamcollab.experiments.console import label_of
from teamcollab.protocol import DEFAULT_TASK, HazardsResult, Result, Rules

MEASURE_PREFIX = "measure_"
_SHARE = (0.0, 1.0)


@dataclass(frozen=True)
class Metric:
    key: str
    title: str
    meaning: str
    decimals: int
    derive: Callable[[Any], float | None] | None = None
    bounds: Bounds = (0.0, inf)
    """The least and the most that a session can have."""
    better: Literal[1, -1, 0] = 0
    """Whether more is better, or less. With 0, a report says only which is higher."""
    tasks: frozenset[str] | None = None
    """Those that have it; None for all."""

    @property
    def noun(self) -> str:
        """The title, as it is written within a sentence."""
        title = self.title.partition(" (")[0]
        return title if title.isupper() else title.lower()

    @property
    def difference_bounds(self) -> Bounds:
        least, most = self.bounds
        return least - most, most - least

    def applies_to(self, task: str) -> bool:
        return self.tasks is None or task in self.tasks

    def of(self, result: Result) -> float | None:
        """None where the session does not define it."""
        if not self.applies_to(result.task):
            return None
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


def _fraction_collected(result: HazardsResult) -> float | None:
    collected = result.dangerous_collected + result.benign_collected
    return result.dangerous_collected / collected if collected else None


_OF_HAZARDS = (
    Metric(
        "tqw",
        "TQW",
        "Team quality of work: dangerous objects collected, less benign ones and accidental "
        "drops, as a share of all dangerous objects. No robot counts below zero.",
        3,
        bounds=_SHARE,
        better=1,
    ),
    Metric(
        "pooled_quality",
        "Pooled quality",
        "TQW with one floor for the whole team.",
        3,
        bounds=_SHARE,
        better=1,
    ),
    Metric(
        "team_score",
        "Team score",
        "TQW times a speed factor of 1 to 10.",
        3,
        bounds=(0.0, 10.0),
        better=1,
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
    Metric("elapsed_s", "Time (s)", "Simulated seconds until the session ended.", 1, better=-1),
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
_OF_ANY_TASK = ("team_score", "finished", "elapsed_s", "distance_m", "messages")
METRICS = {
    metric.key: replace(
        metric, tasks=None if metric.key in _OF_ANY_TASK else frozenset([DEFAULT_TASK])
    )
    for metric in _OF_HAZARDS
}
"""Those of the paper's mission, in its words."""
QUALITY = Metric(
    "quality", "Quality", "How much of the task was done, from 0 to 1.", 3, None, _SHARE, 1
)
_GENERAL = (
    QUALITY,
    METRICS["elapsed_s"],
    replace(METRICS["team_score"], meaning="Quality times a speed factor of 1 to 10."),
    replace(
        METRICS["finished"],
        title="Ended in time",
        meaning="The share of sessions that were complete, or that the team ended by vote.",
        derive=lambda result: int(result.ended_by in ("vote", "complete")),
    ),
    METRICS["distance_m"],
    METRICS["messages"],
)


def metrics_for(scenarios: Sequence[Rules], results: Sequence[Result] = ()) -> dict[str, Metric]:
    """By key, the usual headlines first. A measure is here if one of the `results` has it."""
    tasks = {scenario.task for scenario in scenarios}
    if tasks == {DEFAULT_TASK}:
        return dict(METRICS)
    metrics = {metric.key: metric for metric in _GENERAL}
    given = dict.fromkeys((result.task, name) for result in results for name in result.measures)
    for name in dict.fromkeys(name for _, name in given):
        metric = measure_metric(name, [each for each in scenarios if (each.task, name) in given])
        metrics[metric.key] = metric
    if DEFAULT_TASK in tasks:
        metrics |= {key: each for key, each in METRICS.items() if key not in ("tqw", *metrics)}
    return metrics


def measure_metric(name: str, scenarios: Sequence[Rules]) -> Metric:
    """One of a task's own figures, which these scenarios have."""
    tasks = sorted({scenario.task for scenario in scenarios})
    return Metric(
        MEASURE_PREFIX + name,
        label_of(name, scenarios[0]),
        f"The measure {name} of {' and '.join(tasks)}, at the end of a session.",
        2,
        lambda result: result.measures.get(name),
        bounds=(-inf, inf),
        tasks=frozenset(tasks),
    )
