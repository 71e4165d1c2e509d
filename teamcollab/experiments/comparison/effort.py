"""Collaborative effort, and performance as a raw score less that effort."""

from collections import Counter
from collections.abc import Mapping
from math import inf

from pydantic import Field

from teamcollab.experiments.comparison.metrics import Metric
from teamcollab.protocol import Result, Settings
from teamcollab.protocol.scenario import Number

PERFORMANCE = "performance"


class Costs(Settings):
    """In points of raw score, for each one."""

    message: Number = Field(default=0, ge=0, le=1e6)
    inference: Number = Field(default=0, ge=0, le=1e6)
    retrieval: Number = Field(default=0, ge=0, le=1e6)

    def __str__(self) -> str:
        return ", ".join(f"{name} {cost:g}" for name, cost in self)

    def effort(self, counts: Mapping[str, int]) -> float:
        """
        >>> Costs(message=1, retrieval=0.01).effort({"messages": 8, "retrievals": 250})
        10.5
        """
        return float(sum(cost * counts.get(f"{name}s", 0) for name, cost in self))


def effort_metrics(costs: Costs) -> dict[str, Metric]:
    def effort(result: Result) -> float:
        return costs.effort(_counts(result))

    declared = (
        Metric(
            PERFORMANCE,
            "Performance",
            "Ten times the team score, less collaborative effort.",
            1,
            lambda result: 10 * result.team_score - effort(result),
            bounds=(-inf, 100.0),
            better=1,
        ),
        Metric("effort", "Collaborative effort", f"At these costs: {costs}.", 1, effort),
        Metric("sentences", "Sentences", "Messages sent, counting each in an utterance.", 1),
        Metric(
            "inferences",
            "Inferences",
            "Beliefs that robots with a working memory worked out.",
            1,
            lambda result: _counts(result)["inferences"],
        ),
        Metric(
            "retrievals",
            "Retrievals",
            "Cells of working memory searched.",
            0,
            lambda result: _counts(result)["retrievals"],
        ),
    )
    return {metric.key: metric for metric in declared}


def _counts(result: Result) -> Counter[str]:
    counts: Counter[str] = sum((Counter(robot.counts) for robot in result.robots), Counter())
    counts["messages"] = result.sentences
    return counts
