"""The methods' scores, and whether they bear the papers out.

A method's score is a mean over runs of training and over scenes, and its interval allows for both.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import sqrt
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from teamcollab.experiments.comparison.inference import ALPHA, Bounds, Estimate
from teamcollab.experiments.crossplay.matrix import CrossPlay
from teamcollab.experiments.papers.adhoc.design import (
    CLONES,
    SELF_PLAY,
    STRANGERS,
    WITH_CLONE,
    WITH_POPULATION,
    Design,
    Run,
)
from teamcollab.protocol import HazardsResult

ALL, ITSELF = "All held-out partners", "Itself"
Table = NDArray[np.float64]
"""Scores by run and scene. One that a failed session left undefined is not a number."""
Side = tuple[str, str]
"""A method, and a group of partners."""


@dataclass(frozen=True)
class Claim:
    text: str
    paper: str
    higher: Side
    lower: Side


CLAIMS = (
    Claim(
        "Self-play agents do better with themselves than with self-play agents of other seeds",
        "Strouse and others",
        (SELF_PLAY, ITSELF),
        (SELF_PLAY, STRANGERS),
    ),
    Claim(
        "Self-play agents do better with themselves than with the held-out clone",
        "Carroll and others",
        (SELF_PLAY, ITSELF),
        (SELF_PLAY, CLONES),
    ),
    Claim(
        "With the held-out clone, training with a clone beats self-play",
        "Carroll and others",
        (WITH_CLONE, CLONES),
        (SELF_PLAY, CLONES),
    ),
    Claim(
        "Over all held-out partners, training with a population beats self-play",
        "Strouse and others",
        (WITH_POPULATION, ALL),
        (SELF_PLAY, ALL),
    ),
    Claim(
        "Over all held-out partners, training with a population beats training with a clone",
        "Strouse and others",
        (WITH_POPULATION, ALL),
        (WITH_CLONE, ALL),
    ),
)


@dataclass(frozen=True)
class Finding:
    claim: Claim
    higher: Estimate
    lower: Estimate
    difference: Estimate
    """Its interval is widened for the number of claims."""

    @property
    def verdict(self) -> str:
        low, high = self.difference.low, self.difference.high
        if low is None or high is None or low <= 0 <= high:
            return "undecided"
        return "holds" if low > 0 else "does not hold"


def tables_of(played: CrossPlay, design: Design) -> dict[Side, Table]:
    grid, results, metric = played.grid, played.results, played.headlines[0]
    groups = {
        group: [Path(each).stem for each in partners] for group, partners in design.partners.items()
    }
    groups[ALL] = [name for names in groups.values() for name in names]

    def row(agent: str, group: str) -> Table:
        cells = [cell for name in groups.get(group, ()) for cell in grid.turns[agent, name]]
        scores = [results.values(cell, metric) for cell in cells or [grid.alone[agent]]]
        by_cell = [[each.get(seed, np.nan) for seed in results.seeds] for each in scores]
        means: Table = np.mean(by_cell, 0)
        return means

    return {
        (method, group): np.array([row(run.name, group) for run in runs])
        for method, runs in design.methods.items()
        for group in (ITSELF, *groups)
    }


def shares_carried(played: CrossPlay, design: Design) -> dict[str, float | None]:
    """By method, how many of the deliveries beside held-out partners its agents carried."""
    grid, results = played.grid, played.results

    def share(runs: Sequence[Run]) -> float | None:
        deliveries = [
            (robot.name == seat, robot.dangerous_collected)
            for run, partner in product(runs, grid.partners)
            for seat, cell in zip(grid.seating, grid.turns[run.name, partner.name], strict=True)
            for _, outcome in results.sessions(cell)
            if isinstance(outcome.result, HazardsResult)
            for robot in outcome.result.robots
        ]
        total = sum(count for _, count in deliveries)
        return sum(count for is_own, count in deliveries if is_own) / total if total else None

    return {method: share(runs) for method, runs in design.methods.items()}


def judge(tables: dict[Side, Table]) -> list[Finding]:
    findings = []
    for claim in CLAIMS:
        higher, lower = tables[claim.higher], tables[claim.lower]
        are_same_runs = claim.higher[0] == claim.lower[0]
        terms = [higher - lower] if are_same_runs else [higher, -lower]
        difference = estimate_sum(terms, ALPHA / len(CLAIMS), (-1, 1))
        findings.append(Finding(claim, estimate_sum([higher]), estimate_sum([lower]), difference))
    return findings


def estimate_sum(terms: Sequence[Table], alpha: float = ALPHA, bounds: Bounds = (0, 1)) -> Estimate:
    """The sum of the means of tables that share their scenes, but not their runs.

    Its variance is that between each table's runs, plus that between scenes. This counts the chance
    within a session twice, so it errs on the wide side. `n` is the number of scenes.
    """
    is_whole = np.isfinite(np.vstack(terms)).all(0)
    if not is_whole.any():
        return Estimate(0)
    by_scene = np.sum([table[:, is_whole].mean(0) for table in terms], 0)
    samples = [by_scene, *(table[:, is_whole].mean(1) for table in terms)]
    count, mean = len(by_scene), float(by_scene.mean())
    if min(map(len, samples)) < 2:
        return Estimate(count, mean)
    parts = [(float(each.var(ddof=1)) / len(each), len(each) - 1) for each in samples]
    if (variance := sum(part for part, _ in parts)) < 1e-18:
        return Estimate(count, mean)
    # Welch and Satterthwaite's degrees of freedom.
    freedom = variance**2 / sum(part**2 / each for part, each in parts)
    margin = float(stats.t.ppf(1 - alpha / 2, freedom)) * sqrt(variance)
    return Estimate(count, mean, None, max(mean - margin, bounds[0]), min(mean + margin, bounds[1]))
