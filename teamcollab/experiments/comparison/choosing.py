"""The metrics that a comparison's author asks for by name."""

from collections.abc import Mapping, Sequence

from teamcollab.experiments.comparison.metrics import (
    MEASURE_PREFIX,
    QUALITY,
    Metric,
    measure_metric,
    metrics_for,
)
from teamcollab.protocol import InputError, Rules
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.world.installed import find_task

_SHORT_NAMES = {"time": "elapsed_s", "distance": "distance_m", "score": "team_score"}


def choose_metrics(
    names: Sequence[str], scenarios: Sequence[Rules], further: Mapping[str, Metric]
) -> list[Metric]:
    """Raises InputError for one that any of the scenarios' tasks lacks."""
    by_task = {scenario.task: scenario for scenario in reversed(scenarios)}
    offers = {task: _on_offer(scenario, further) for task, scenario in by_task.items()}
    general = metrics_for(scenarios)
    chosen = {}
    for name in names:
        key = "_".join(name.lower().split())
        for task, offered in offers.items():
            if key not in offered:
                usual = [each for each in offered if not each.startswith(MEASURE_PREFIX)]
                usual = [each for each in usual if each not in _SHORT_NAMES.values()]
                hint = did_you_mean(key, usual)
                raise InputError(f"the task {task} has no metric {quote(name)}: {hint}")
        metric = offers[scenarios[0].task][key]
        if metric.key.startswith(MEASURE_PREFIX):
            metric = measure_metric(metric.key.removeprefix(MEASURE_PREFIX), scenarios)
        chosen[metric.key] = general.get(metric.key, metric)
    return list(chosen.values())


def _on_offer(scenario: Rules, further: Mapping[str, Metric]) -> dict[str, Metric]:
    """By every name that a metric answers to."""
    offered = {QUALITY.key: QUALITY, **metrics_for([scenario]), **further}
    offered |= {short: offered[key] for short, key in _SHORT_NAMES.items()}
    for name in find_task(scenario.task).measures:
        metric = measure_metric(name, [scenario])
        offered[metric.key.lower()] = metric
        offered.setdefault(name.lower(), metric)
    return offered
