"""The paper's measures of how agents played some held-out pairs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from teamcollab.experiments.papers.referential.pairs import Indices, Pool
from teamcollab.protocol import Json

IN_USE = 0.01
"""The share of messages from which a symbol counts as used."""
MOST_FAILURES_KEPT = 1000


@dataclass(frozen=True)
class Exchanges:
    """What the agents did with each pair."""

    symbols: Indices
    """The message's strongest symbol."""
    shares: NDArray[np.float32]
    """For each symbol, its mean weight in a message."""
    picks: Indices
    predictions: NDArray[np.float32]
    """The receiver's chance that the second sentence is the target."""


@dataclass(frozen=True)
class Exam:
    pool: Pool
    pairs: Indices
    targets: Indices

    @cached_property
    def ordered(self) -> Indices:
        """Each pair with its target first."""
        return np.where(self.targets[:, None] == 0, self.pairs, self.pairs[:, ::-1])

    @cached_property
    def differences(self) -> Indices:
        """The target's length less the other's, both as cut."""
        target, other = self.pool.lengths[self.ordered.T]
        return np.asarray(target - other)

    def length_only(self) -> Json:
        """Saying only "longer" or "shorter" wins every unequal pair and half of the others."""
        equal = float(np.mean(self.differences == 0))
        return {"accuracy": 1 - equal / 2, "equal_length_accuracy": 0.5 if equal else None}

    def scores(self, exchanges: Exchanges) -> Json:
        right = exchanges.picks == self.targets
        return {
            "accuracy": _mean(right),
            "equal_length_accuracy": _mean(right[self.differences == 0]),
            "mean_error": _mean(abs(exchanges.predictions - self.targets)),
            "mean_prediction": [_mean(exchanges.predictions[self.targets == y]) for y in (0, 1)],
            "symbols_used": int(np.sum(np.bincount(exchanges.symbols) >= IN_USE * len(right))),
        }

    def usage(self, exchanges: Exchanges) -> list[Json]:
        """Figure 3 and Table 2."""
        signs = {"longer": 1, "equal": 0, "shorter": -1}
        counts = {
            name: np.bincount(
                exchanges.symbols[np.sign(self.differences) == sign],
                minlength=len(exchanges.shares),
            )
            for name, sign in signs.items()
        }
        return [
            {"symbol": symbol, "share": float(share)}
            | {name: int(count[symbol]) for name, count in counts.items()}
            for symbol, share in enumerate(exchanges.shares)
        ]

    def errors_by_difference(self, exchanges: Exchanges) -> list[Json]:
        """Figure 4."""
        wrong = exchanges.picks != self.targets
        groups = {
            int(each): wrong[self.differences == each] for each in np.unique(self.differences)
        }
        return [
            {"difference": difference, "pairs": len(group), "failed": int(group.sum())}
            for difference, group in groups.items()
        ]

    def failures(self, exchanges: Exchanges) -> list[Json]:
        """Table 3. Lengths are before the cut."""
        rows = []
        for index in np.flatnonzero(exchanges.picks != self.targets)[:MOST_FAILURES_KEPT]:
            row: Json = {"symbol": int(exchanges.symbols[index])}
            for role, place in zip(("target", "other"), self.ordered[index], strict=True):
                words = self.pool.sentences[place].words
                row |= {f"{role}_length": len(words), role: " ".join(words)}
            rows.append(row)
        return rows


def _mean(values: NDArray[np.generic]) -> float | None:
    return float(values.mean(dtype=float)) if len(values) else None
