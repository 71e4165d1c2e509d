"""Means with confidence intervals, tests of two samples, and Holm's correction."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, sqrt
from statistics import fmean, stdev

from scipy import stats

ALPHA = 0.05
# Differences of equal scores are rarely exactly equal as floats.
_ROUNDING = 1e-12

Bounds = tuple[float, float]
UNBOUNDED: Bounds = (-inf, inf)


@dataclass(frozen=True)
class Estimate:
    """A mean with its interval. Whatever too few values leave undefined is None."""

    n: int
    mean: float | None = None
    sd: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def whiskers(self) -> tuple[float, float]:
        """How far the interval reaches below the mean, and above it."""
        if self.mean is None or self.low is None or self.high is None:
            return 0, 0
        return max(self.mean - self.low, 0), max(self.high - self.mean, 0)

    @property
    def is_constant(self) -> bool:
        return self.sd is not None and self.sd < _ROUNDING

    @property
    def is_nothing(self) -> bool:
        """Whether every value is zero."""
        return self.mean is not None and abs(self.mean) + (self.sd or 0) < _ROUNDING

    def __neg__(self) -> "Estimate":
        mean, low, high = (None if x is None else -x for x in (self.mean, self.high, self.low))
        return Estimate(self.n, mean, self.sd, low, high)


def estimate(values: Sequence[float], alpha: float = ALPHA, bounds: Bounds = UNBOUNDED) -> Estimate:
    """The interval holds each possible mean that the test of `paired_p` would not reject."""
    n = len(values)
    if n < 2:
        return Estimate(n, values[0] if values else None)
    mean, sd = fmean(values), stdev(values)
    if sd < _ROUNDING:
        mean = 0.0 if abs(mean) < _ROUNDING else mean
        end = mean if _sign_test(n) < alpha else None
        return Estimate(n, mean, sd, end, end)
    margin = float(stats.t.ppf(1 - alpha / 2, n - 1)) * sd / sqrt(n)
    return Estimate(n, mean, sd, max(mean - margin, bounds[0]), min(mean + margin, bounds[1]))


def _sign_test(n: int) -> float:
    """The two-sided p of n values that all fall on one side."""
    return 2.0 ** (1 - n)


def paired_p(difference: Estimate) -> float | None:
    """Two-sided paired t-test; or the exact sign test, where t is undefined for lack of spread."""
    if difference.mean is None or difference.sd is None:
        return None
    if difference.is_constant:
        return _sign_test(difference.n) if difference.mean else 1.0
    t = abs(difference.mean) / difference.sd * sqrt(difference.n)
    return float(2 * stats.t.sf(t, difference.n - 1))


def kolmogorov_smirnov(
    first: Sequence[float], second: Sequence[float]
) -> tuple[float, float] | tuple[None, None]:
    """The largest gap between the two distributions, and its two-sided p."""
    if min(len(first), len(second)) < 2:
        return None, None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "ks_2samp: Exact calculation unsuccessful")
        test = stats.ks_2samp(first, second)
    return float(test.statistic), float(test.pvalue)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """
    >>> holm([0.04, None, 0.01, 0.03])
    [0.06, None, 0.03, 0.06]
    """
    ranked = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, index) in enumerate(ranked):
        adjusted[index] = highest = max(highest, min(p * (len(ranked) - rank), 1.0))
    return adjusted


def holm_alphas(p_values: Sequence[float | None]) -> list[float]:
    """The level that Holm's method holds each test to. An interval at it agrees with `holm`.

    >>> holm_alphas([0.04, None, 0.001, 0.03])[:2]
    [0.025, 0.05]
    """
    ranked = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    alphas, left = [ALPHA] * len(p_values), len(ranked)
    for p, index in ranked:
        alphas[index] = ALPHA / left
        if p < alphas[index]:
            left -= 1
    return alphas
