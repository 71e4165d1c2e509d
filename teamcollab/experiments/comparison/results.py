"""The outcomes of a grid of conditions on shared seeds, and what follows from them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from operator import attrgetter

from teamcollab.experiments.batches.batch import Execution, run_batch
from teamcollab.experiments.comparison.design import MEMORY, Cell, level_text
from teamcollab.experiments.comparison.effort import PERFORMANCE, Costs, effort_metrics
from teamcollab.experiments.comparison.inference import (
    ALPHA,
    Estimate,
    estimate,
    holm,
    holm_alphas,
    kolmogorov_smirnov,
    paired_p,
)
from teamcollab.experiments.comparison.metrics import Metric, metrics_for
from teamcollab.experiments.comparison.verdicts import Difference, Verdict
from teamcollab.experiments.conditions import Condition
from teamcollab.experiments.console import Troubles
from teamcollab.experiments.outcome import Outcome
from teamcollab.protocol import DEFAULT_TASK

_USUAL_HEADLINES = 3


@dataclass(frozen=True)
class Contrast:
    """`first` less `second`, over the seeds on which both have a value."""

    first: Cell
    second: Cell
    difference: Estimate
    corrected: Estimate
    """The same, with an interval as strict as `p_holm`."""
    p: float | None
    p_holm: float | None
    ks: float | None
    ks_p: float | None
    ks_p_holm: float | None

    @property
    def significant(self) -> bool:
        return self.p_holm is not None and self.p_holm < ALPHA

    @property
    def direction(self) -> int:
        """1 where `first` is clearly higher, -1 where it is clearly lower, and otherwise 0."""
        return (1 if (self.difference.mean or 0) > 0 else -1) if self.significant else 0

    def reversed(self) -> "Contrast":
        return replace(
            self,
            first=self.second,
            second=self.first,
            difference=-self.difference,
            corrected=-self.corrected,
        )


@dataclass(frozen=True)
class Results:
    cells: Sequence[Cell]
    seeds: Sequence[str]
    outcomes: dict[tuple[str, str], Outcome]
    costs: Costs
    chosen: Sequence[Metric] = ()
    """The headlines, where the comparison's author has named them."""

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        played = [outcome.result for outcome in self.outcomes.values() if outcome.result]
        metrics = metrics_for([cell.condition.scenario for cell in self.cells], played)
        chosen = {metric.key: metric for metric in self.chosen}
        return metrics | further_metrics(self.cells, self.costs) | chosen

    @property
    def headlines(self) -> list[Metric]:
        metrics = enumerate(self.metrics.values())
        usual = [m for place, m in metrics if place < _USUAL_HEADLINES or m.key == PERFORMANCE]
        return list(self.chosen) or usual

    @property
    def tasks(self) -> list[str]:
        return list(dict.fromkeys(cell.task for cell in self.cells))

    @property
    def is_of_hazards(self) -> bool:
        """Whether a report may use the paper's words."""
        return self.tasks == [DEFAULT_TASK]

    def cells_with(self, metric: Metric) -> list[Cell]:
        return [cell for cell in self.cells if metric.applies_to(cell.task)]

    @property
    def failures(self) -> int:
        return sum(outcome.result is None for outcome in self.outcomes.values())

    @property
    def distinct_cells(self) -> list[Cell]:
        """A team without a swept option plays once, however many cells it fills."""
        keys = [cell.condition.key for cell in self.cells]
        return [cell for index, cell in enumerate(self.cells) if keys.index(keys[index]) == index]

    def sessions(self, cell: Cell) -> Iterator[tuple[str, Outcome]]:
        return ((seed, self.outcomes[cell.condition.key, seed]) for seed in self.seeds)

    def values(self, cell: Cell, metric: Metric) -> dict[str, float]:
        """By seed."""
        return {
            seed: value
            for seed, outcome in self.sessions(cell)
            if outcome.result and (value := metric.of(outcome.result)) is not None
        }

    def constant(self, metric: Metric) -> float | None:
        """The value that every session has, if there is one."""
        found = {value for cell in self.cells for value in self.values(cell, metric).values()}
        return found.pop() if len(found) == 1 else None

    def mean(self, cell: Cell, metric: Metric) -> Estimate:
        return estimate(list(self.values(cell, metric).values()), bounds=metric.bounds)

    @cached_property
    def contrasts(self) -> dict[str, list[Contrast]]:
        """By metric. Each metric's tests of one kind are one family for Holm's correction."""
        return {key: self.family(metric) for key, metric in self.metrics.items()}

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """For each two strategies that were compared at several sizes of memory."""
        found: dict[tuple[str, str], list[Difference]] = {}
        for each in self.contrasts.get(PERFORMANCE, ()):
            size = each.first.levels.get(MEMORY)
            if isinstance(size, int) and size == each.second.levels.get(MEMORY):
                difference = Difference(size, each.difference, each.ks_p)
                found.setdefault((each.first.strategy, each.second.strategy), []).append(difference)
        return [
            Verdict(*names, sorted(differences, key=attrgetter("size")))
            for names, differences in found.items()
            if len(differences) > 1
        ]

    def family(self, metric: Metric) -> list[Contrast]:
        pairs = _pairs(self.cells_with(metric))
        sides = [[self.values(cell, metric) for cell in pair] for pair in pairs]
        gaps = [[a[seed] - b[seed] for seed in a if seed in b] for a, b in sides]
        differences = [estimate(each, ALPHA, metric.difference_bounds) for each in gaps]
        p = [paired_p(each) for each in differences]
        ks = [kolmogorov_smirnov(list(a.values()), list(b.values())) for a, b in sides]
        p_holm, alphas, ks_p_holm = holm(p), holm_alphas(p), holm([each for _, each in ks])
        return [
            Contrast(
                first=first,
                second=second,
                difference=differences[i],
                corrected=estimate(gaps[i], alphas[i], metric.difference_bounds),
                p=p[i],
                p_holm=p_holm[i],
                ks=ks[i][0],
                ks_p=ks[i][1],
                ks_p_holm=ks_p_holm[i],
            )
            for i, (first, second) in enumerate(pairs)
        ]


def further_metrics(cells: Sequence[Cell], costs: Costs) -> dict[str, Metric]:
    """Effort is measured only where it has a price, or some robot has a working memory."""
    seats = (seat for cell in cells for seat in cell.condition.seats)
    has_effort = costs != Costs() or any(seat.options.get("memory") for seat in seats)
    return effort_metrics(costs) if has_effort else {}


def play_cells(
    cells: Sequence[Cell],
    seeds: Sequence[str],
    execution: Execution,
    costs: Costs | None = None,
    chosen: Sequence[Metric] = (),
) -> Results:
    outcomes, troubles = {}, Troubles()
    conditions = [_labelled(cell, cells) for cell in cells]
    with redirect_stdout(sys.stderr), closing(run_batch(conditions, seeds, execution)) as batch:
        for trial, outcome in batch:
            troubles.note(trial, outcome)
            outcomes[trial.key] = outcome
    return Results(cells, seeds, outcomes, costs or Costs(), chosen)


def _labelled(cell: Cell, cells: Sequence[Cell]) -> Condition:
    """A team plays once for all values of an option that it lacks, so its label leaves that out."""
    same = [other.levels for other in cells if other.condition.key == cell.condition.key]
    levels = {k: v for k, v in cell.levels.items() if all(other[k] == v for other in same)}
    return replace(cell.condition, label=replace(cell, levels=levels).label)


def _pairs(cells: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
    """Every two teams at each setting; and each swept value against its setting's first."""
    baseline = {key: level_text(value) for key, value in cells[0].levels.items()}
    pairs: dict[tuple[str, str], tuple[Cell, Cell]] = {}
    for earlier, later in combinations(cells, 2):
        levels = {key: level_text(value) for key, value in earlier.levels.items()}
        changed = [key for key in levels if levels[key] != level_text(later.levels[key])]
        if earlier.team == later.team:
            wanted = len(changed) == 1 and levels[changed[0]] == baseline[changed[0]]
        else:
            wanted = not changed
        if wanted and earlier.condition.key != later.condition.key:
            pairs.setdefault((earlier.condition.key, later.condition.key), (later, earlier))
    return sorted(pairs.values(), key=lambda pair: pair[0].team == pair[1].team)
