"""The policies in the physics world, as `teamcollab run` would play them."""

import json
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean

from scipy.stats import binomtest

from teamcollab.experiments.batches.batch import Execution, run_batch
from teamcollab.experiments.conditions import build_condition
from teamcollab.experiments.console import Troubles
from teamcollab.protocol import HazardsResult, Json

PAPER_SUCCESS = 0.6


def measure_transfer(
    scenario: str, files: Mapping[str, Path], seeds: Sequence[str], execution: Execution
) -> tuple[list[Json], int]:
    """A row for each team, and the number of sessions that failed or had a controller raise."""
    conditions = [
        build_condition(scenario, json.dumps([path.name]), {}, team, path.parent)
        for team, path in files.items()
    ]
    results: dict[str, list[HazardsResult]] = {team: [] for team in files}
    troubles, broken = Troubles(), 0
    with closing(run_batch(conditions, seeds, execution)) as batch:
        for trial, outcome in batch:
            troubles.note(trial, outcome)
            broken += outcome.result is None or bool(outcome.result.errors)
            if isinstance(outcome.result, HazardsResult):
                results[trial.condition.team].append(outcome.result)
    return [_summary(team, played, len(seeds)) for team, played in results.items()], broken


def _summary(team: str, results: Sequence[HazardsResult], sessions: int) -> Json:
    delivered = [each for each in results if each.dangerous_collected + each.benign_collected]
    interval = binomtest(len(delivered), sessions).proportion_ci()
    return {
        "team": team,
        "sessions": sessions,
        "delivered": len(delivered),
        "interval": [interval.low, interval.high],
        "without_a_drop": sum(not each.dangerous_dropped for each in delivered),
        "mean_s": fmean(each.elapsed_s for each in delivered) if delivered else None,
    }


def transfer_table(rows: Sequence[Json]) -> list[list[str]]:
    table = [["Policies", "Delivered", "95% interval", "Without a drop", "Mean time (s)"]]
    for row in rows:
        table.append(
            [
                row["team"],
                f"{row['delivered']} of {row['sessions']}",
                "{:.0%} to {:.0%}".format(*row["interval"]),
                str(row["without_a_drop"]),
                "-" if row["mean_s"] is None else f"{row['mean_s']:.1f}",
            ]
        )
    return [*table, ["trained, in the paper", f"{PAPER_SUCCESS:.0%}", "-", "-", "-"]]
