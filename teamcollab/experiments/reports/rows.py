"""A comparison as tidy rows, which the CSV files, the JSON and the page all show."""

from dataclasses import asdict

from teamcollab.experiments.comparison.design import Cell, level_text
from teamcollab.experiments.comparison.results import Results
from teamcollab.experiments.conditions import json_seed
from teamcollab.experiments.incidents import Incident, incidents
from teamcollab.experiments.outcome import DecisionTimes
from teamcollab.protocol import DEFAULT_TASK, Json

_OF_HAZARDS = ("dangerous_total", "dangerous_collected", "benign_collected")
_FROM_RESULT = (
    "tsw",
    "ended_by",
    *_OF_HAZARDS,
    "characters",
    "references",
    "misunderstood",
    "state_hash",
)


def session_rows(results: Results) -> list[Json]:
    rows = []
    fields = [
        key for key in _FROM_RESULT if DEFAULT_TASK in results.tasks or key not in _OF_HAZARDS
    ]
    for cell in results.cells:
        for seed, outcome in results.sessions(cell):
            result, plan = outcome.result, outcome.plan
            rows.append(
                _identity(cell)
                | {"seed": json_seed(seed)}
                | {key: result and metric.of(result) for key, metric in results.metrics.items()}
                | {key: getattr(result, key, None) for key in fields}
                | {
                    **({"ended_by": "error"} if outcome.broken else {}),
                    "plan_makespan_s": plan and plan.makespan_s,
                    "plan_optimal": plan and plan.optimal,
                    "errors": result and len(result.errors),
                    "failed": outcome.failure,
                    "recording": outcome.recording,
                    "task": cell.task,
                    "quality": result and result.quality,
                }
            )
    return rows


def mean_rows(results: Results) -> list[Json]:
    return [
        _identity(cell) | {"metric": key} | asdict(results.mean(cell, metric))
        for cell in results.cells
        for key, metric in results.metrics.items()
        if metric.applies_to(cell.task)
    ]


def contrast_rows(results: Results) -> list[Json]:
    return [
        {
            "metric": key,
            "first": contrast.first.label,
            "second": contrast.second.label,
            "pairs": contrast.difference.n,
            "difference": contrast.difference.mean,
            "low": contrast.difference.low,
            "high": contrast.difference.high,
            "p": contrast.p,
            "p_holm": contrast.p_holm,
            "ks": contrast.ks,
            "ks_p": contrast.ks_p,
            "ks_p_holm": contrast.ks_p_holm,
            "low_holm": contrast.corrected.low,
            "high_holm": contrast.corrected.high,
        }
        for key, family in results.contrasts.items()
        for contrast in family
    ]


def failure_rows(results: Results) -> list[Json]:
    return [
        {"condition": cell.label, "seed": json_seed(seed), "cause": outcome.failure}
        for cell in results.distinct_cells
        for seed, outcome in results.sessions(cell)
        if outcome.result is None
    ]


def exception_rows(results: Results) -> list[Json]:
    """One row for each message that a controller raised in a condition."""
    rows: dict[tuple[str, str, str], Json] = {}
    for cell in results.distinct_cells:
        for seed, outcome in results.sessions(cell):
            for error in outcome.result.errors if outcome.result else ():
                traces = (text for text in outcome.tracebacks if error.message in text)
                first: Json = {
                    "condition": cell.label,
                    "controller": error.controller,
                    "message": error.message,
                    "seeds": [],
                    "traceback": next(traces, None),
                }
                row = rows.setdefault((cell.label, error.controller, error.message), first)
                if json_seed(seed) not in row["seeds"][-1:]:
                    row["seeds"].append(json_seed(seed))
    return list(rows.values())


def cell_incidents(results: Results) -> list[tuple[Cell, Incident]]:
    cells = results.distinct_cells
    return [(cell, each) for cell in cells for each in incidents(results.sessions(cell))]


def warning_rows(results: Results) -> list[Json]:
    """One row for each fault that a controller played on with in a condition."""
    return [
        {
            "condition": cell.label,
            "controller": each.controller,
            "message": each.message,
            "seeds": list(map(json_seed, each.seeds)),
        }
        for cell, each in cell_incidents(results)
        if not each.has_stopped
    ]


def decision_rows(results: Results) -> list[Json]:
    rows = []
    for cell in results.distinct_cells:
        by_controller: dict[str, list[DecisionTimes]] = {}
        for _, outcome in results.sessions(cell):
            for controller, times in outcome.decisions.items():
                by_controller.setdefault(controller, []).append(times)
        for controller, sessions in by_controller.items():
            if calls := sum(times.calls for times in sessions):
                rows.append(
                    {
                        "condition": cell.label,
                        "controller": controller,
                        "calls": calls,
                        "mean_ms": 1000 * sum(times.total_s for times in sessions) / calls,
                        "longest_ms": 1000 * max(times.longest_s for times in sessions),
                        "over_a_tick": sum(times.over_a_tick for times in sessions),
                    }
                )
    return rows


def plan_rows(results: Results) -> list[Json]:
    rows = []
    for cell in results.distinct_cells:
        if plans := [outcome.plan for _, outcome in results.sessions(cell) if outcome.plan]:
            rows.append(
                {
                    "condition": cell.label,
                    "plans": len(plans),
                    "proven_optimal": sum(plan.optimal for plan in plans),
                    "mean_makespan_s": sum(plan.makespan_s for plan in plans) / len(plans),
                }
            )
    return rows


def incident_rows(results: Results) -> dict[str, list[Json]]:
    """What every report says about how its sessions went."""
    return {
        "failures": failure_rows(results),
        "exceptions": exception_rows(results),
        "warnings": warning_rows(results),
        "decision_times": decision_rows(results),
        "plans": plan_rows(results),
    }


def _identity(cell: Cell) -> Json:
    levels = {
        key: value if type(value) in (int, float) else level_text(value)
        for key, value in cell.levels.items()
    }
    condition = cell.condition
    known = {"scenario": condition.scenario.name, "team": cell.team}
    return known | {"privileged": condition.privileged} | levels
