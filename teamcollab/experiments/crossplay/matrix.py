"""The figures of a cross-play. Each is averaged within a seed first, as seeds are the sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from teamcollab.experiments.comparison.effort import PERFORMANCE
from teamcollab.experiments.comparison.inference import (
    ALPHA,
    Estimate,
    estimate,
    holm,
    holm_alphas,
    paired_p,
)
from teamcollab.experiments.comparison.metrics import Metric
from teamcollab.experiments.comparison.results import Results
from teamcollab.experiments.crossplay.grid import Grid
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote

BySeed = dict[str, float]


@dataclass(frozen=True)
class Summary:
    """Of one agent, or of all of them."""

    all_partners: Estimate
    self_play: Estimate
    cross_play: Estimate
    """With the partners other than itself."""
    gap: Estimate
    """Self-play less cross-play."""


@dataclass(frozen=True)
class Lead:
    """One agent's mean over all partners, less another's."""

    first: str
    second: str
    difference: Estimate
    corrected: Estimate
    p: float | None
    p_holm: float | None

    @property
    def significant(self) -> bool:
        return self.p_holm is not None and self.p_holm < ALPHA


@dataclass(frozen=True)
class Matrix:
    metric: Metric
    agents: list[str]
    partners: list[str]
    cells: dict[tuple[str, str], Estimate]
    """By agent and partner."""
    self_play: set[tuple[str, str]]
    """The cells in which an agent meets itself."""
    summaries: dict[str, Summary]
    overall: Summary
    leads: list[Lead]


@dataclass(frozen=True)
class CrossPlay:
    grid: Grid
    results: Results

    @property
    def headlines(self) -> list[Metric]:
        results = self.results
        return list(results.chosen) or [results.metrics.get(PERFORMANCE, results.headlines[0])]

    def matrix(self, metric: Metric | str | None = None) -> Matrix:
        """Of a metric, or of its key in the CSV files; by default of quality."""
        if not isinstance(metric, Metric):
            metric = self._metric(metric)
        grid, results = self.grid, self.results
        pairings = {
            pair: _averaged([results.values(cell, metric) for cell in cells])
            for pair, cells in grid.turns.items()
        }
        same = {
            (a.name, p.name) for a in grid.agents for p in grid.partners if a.identity == p.identity
        }
        agents, partners = [a.name for a in grid.agents], [p.name for p in grid.partners]
        rows = {a: _averaged([pairings[a, p] for p in partners]) for a in agents}
        alone = {a: results.values(grid.alone[a], metric) for a in agents}
        others = {a: [pairings[a, p] for p in partners if (a, p) not in same] for a in agents}

        def summary(names: Sequence[str]) -> Summary:
            every = _averaged([rows[name] for name in names])
            # An agent with no partner but itself would stand on one side of the gap only.
            paired = [name for name in names if others[name]]
            own = _averaged([alone[name] for name in paired or names])
            cross = _averaged([_averaged(others[name]) for name in paired])
            overall, with_itself, with_others = (
                estimate([*each.values()], ALPHA, metric.bounds) for each in (every, own, cross)
            )
            gap = estimate(_less(own, cross), ALPHA, metric.difference_bounds)
            return Summary(overall, with_itself, with_others, gap)

        return Matrix(
            metric,
            agents,
            partners,
            {pair: estimate([*v.values()], ALPHA, metric.bounds) for pair, v in pairings.items()},
            same,
            {name: summary([name]) for name in agents},
            summary(agents),
            _leads(rows, metric),
        )

    def _metric(self, key: str | None) -> Metric:
        metrics = {"quality": self.results.headlines[0], **self.results.metrics}
        if key is not None and key not in metrics:
            raise InputError(f"there is no metric {quote(key)}: {did_you_mean(key, [*metrics])}")
        return self.headlines[0] if key is None else metrics[key]


def _averaged(parts: Sequence[BySeed]) -> BySeed:
    """Over the seeds that every part has, or a failure would shift the weights of the rest."""
    seeds = (seed for seed in (parts[0] if parts else ()) if all(seed in part for part in parts))
    return {seed: fmean(part[seed] for part in parts) for seed in seeds}


def _less(first: BySeed, second: BySeed) -> list[float]:
    return [first[seed] - second[seed] for seed in first if seed in second]


def _leads(rows: dict[str, BySeed], metric: Metric) -> list[Lead]:
    pairs, bounds = list(combinations(rows, 2)), metric.difference_bounds
    gaps = [_less(rows[first], rows[second]) for first, second in pairs]
    differences = [estimate(each, ALPHA, bounds) for each in gaps]
    p = [paired_p(each) for each in differences]
    corrected = (estimate(*each, bounds) for each in zip(gaps, holm_alphas(p), strict=True))
    columns = zip(pairs, differences, corrected, p, holm(p), strict=True)
    return [Lead(*pair, *figures) for pair, *figures in columns]  # type: ignore[arg-type]
