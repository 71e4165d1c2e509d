"""The metrics that a comparison's author asks for by name."""

from collections.abc import Mapping, Sequence

from teamcollab.experiments.comparison.metrics import (
    MEASURE_PREFIX,
    QUALITY,
    Metric,
    measure_metric,
    metrics_for,
)
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.world import Scenario, World

_SHORT_NAMES = {"time": "elapsed_s", "distance": "distance_m", "score": "team_score"}


def choose_metrics(
    names: Sequence[str], scenarios: Sequence[Scenario], seed: str, further: Mapping[str, Metric]
) -> list[Metric]:
    """Raises InputError for one that any of the scenarios lacks."""
    distinct = {each.model_dump_json(): each for each in scenarios} if names else {}
    offers = [(each, _on_offer(each, seed, further)) for each in distinct.values()]
    general, chosen = metrics_for(scenarios), {}
    for name in names:
        key = "_".join(name.lower().split())
        for scenario, offered in offers:
            if key not in offered:
                usual = (each for each in offered if not each.startswith(MEASURE_PREFIX))
                hint = did_you_mean(
                    key, [each for each in usual if each not in _SHORT_NAMES.values()]
                )
                raise InputError(f"{scenario.name} has no metric {quote(name)}: {hint}")
        metric = offers[0][1][key]
        if metric.key.startswith(MEASURE_PREFIX):
            metric = measure_metric(metric.key.removeprefix(MEASURE_PREFIX), scenarios)
        chosen[metric.key] = general.get(metric.key, metric)
    return list(chosen.values())


def _on_offer(scenario: Scenario, seed: str, further: Mapping[str, Metric]) -> dict[str, Metric]:
    """By every name that a metric answers to. A task's measures may depend on the scenario."""
    offered = {QUALITY.key: QUALITY, **metrics_for([scenario]), **further}
    offered |= {short: offered[key] for short, key in _SHORT_NAMES.items()}
    for name in World(scenario, seed).tally().measures:
        metric = measure_metric(name, [scenario])
        offered[metric.key.lower()] = metric
        offered.setdefault(name.lower(), metric)
    return offered
