"""How reliable each source of readings is, inferred from all the readings together.

A source is honest, careless or a coin. Each is a share of its verdicts that come out reversed, its
slip. Sources and objects tell each other what they make of the rest (belief propagation), so that
a source is judged by what the others and the revealed truth say, and never by its own word.
"""

from functools import lru_cache
from math import prod
from typing import NamedTuple

_CARELESS, _COIN = 0.2, 0.5
_COINS_AMONG_UNRELIABLE = 0.7
_ROUNDS = 3
_OVERWHELMING = 1e100


class Report(NamedTuple):
    """A verdict, by its stated chance for a dangerous object and for a benign one."""

    source: str
    object: int
    if_dangerous: float
    if_benign: float

    def ratio(self, slip: float) -> float:
        """How much likelier it is for a dangerous object, from a source with this slip."""
        return (slipped(self.if_dangerous, slip) + 1e-9) / (slipped(self.if_benign, slip) + 1e-9)


class Standing(NamedTuple):
    level: float
    """The chance that the source is honest."""
    slip: float
    """The expected share of its verdicts that are reversed."""
    slips: dict[int, float]
    """The same for its verdict on each object, going only by its other verdicts."""


def slipped(chance: float, slip: float) -> float:
    return chance + slip * (1 - 2 * chance)


def untested(level: float) -> Standing:
    return Standing(level, _mean_slip(*_prior(level)), {})


@lru_cache(maxsize=8)
def standings(
    reports: tuple[Report, ...],
    truths: tuple[tuple[int, bool], ...],
    levels: tuple[tuple[str, float], ...],
    prior: float,
) -> dict[str, Standing]:
    """`levels` has each source's level before any evidence, and `prior` is the chance of danger.

    >>> agreed = [Report(source, n, 0.1, 0.9) for source in "AB" for n in range(4)]
    >>> against = [Report("C", n, 0.97, 0.03) for n in range(4)]
    >>> found = standings((*agreed, *against), (), (("A", 0.9), ("B", 0.9), ("C", 0.9)), 0.3)
    >>> found["A"].level > 0.8, found["C"].level < 0.1
    (True, True)
    """
    starts, known = dict(levels), dict(truths)
    by_source: dict[str, list[Report]] = {}
    for report in reports:
        by_source.setdefault(report.source, []).append(report)
    odds = dict.fromkeys((report.object for report in reports), prior / (1 - prior))
    ratios: dict[Report, float] = {}
    for report in reports:
        ratios[report] = report.ratio(_mean_slip(*_prior(starts[report.source])))
        odds[report.object] *= ratios[report]
    found = {}
    for source, own in [*by_source.items()] * _ROUNDS:
        # How many times likelier each verdict is from a careless source, and from a coin.
        fits = []
        for report in own:
            others = odds[report.object] / ratios[report]
            danger = known.get(report.object, others / (1 + others))
            chance = danger * report.if_dangerous + (1 - danger) * report.if_benign
            fits.append((slipped(chance, _CARELESS) / chance, _COIN / chance))
        honest, careless, coin = _prior(starts[source])
        careless *= min(prod(fit[0] for fit in fits), _OVERWHELMING)
        coin *= min(prod(fit[1] for fit in fits), _OVERWHELMING)
        slips = {}
        for report, fit in zip(own, fits, strict=True):
            slip = slips[report.object] = _mean_slip(honest, careless / fit[0], coin / fit[1])
            ratio = report.ratio(slip)
            odds[report.object] *= ratio / ratios[report]
            ratios[report] = ratio
        level = honest / (honest + careless + coin)
        found[source] = Standing(level, _mean_slip(honest, careless, coin), slips)
    return found


def _prior(level: float) -> tuple[float, float, float]:
    """The chances of honest, careless and coin. Evidence must be able to move any level."""
    doubt = 1 - min(max(level, 0.01), 0.99)
    return 1 - doubt, doubt * (1 - _COINS_AMONG_UNRELIABLE), doubt * _COINS_AMONG_UNRELIABLE


def _mean_slip(honest: float, careless: float, coin: float) -> float:
    return (careless * _CARELESS + coin * _COIN) / (honest + careless + coin)
