"""Help for a beginner, which fades out. Every method gets the same.

Random robots drop nearly all that they lift, so on the bare reward they learn to lift nothing.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from teamcollab.learning.batch import Floats

FADES_BY = 0.6
"""The share of training after which the reward is the bare one."""
_FOR_A_LOAD = 0.9
_NEAR_ENOUGH = 0.15
"""In sides of the map, like every distance here."""


class Hints:
    """It pays for nearing an object, the teammate and, with a load, the goal. Drops cost less."""

    def __init__(self, feature_names: Sequence[str]) -> None:
        self._at = {name: number for number, name in enumerate(feature_names)}

    def __call__(self, rewards: Floats, before: Floats, after: Floats, share: float) -> Any:
        strength = 1 - share / FADES_BY
        if strength <= 0:
            return rewards
        progress = self._standing(after) - self._standing(before)
        # A delivery gives up the load, which must not count against it.
        return rewards + strength * np.where(rewards > 0, 0, progress - rewards)

    def _standing(self, seen: Floats) -> Any:
        def distance(stem: str) -> Any:
            return np.hypot(seen[..., self._at[f"{stem}x"]], seen[..., self._at[f"{stem}y"]])

        carrying = seen[..., self._at["own.carrying"]]
        loaded = _FOR_A_LOAD - 2 * (carrying * distance("own.")).max(1)
        searching = -distance("nearest.d").mean(1)
        apart = distance("teammate1.d")[:, 0].clip(_NEAR_ENOUGH, None)
        return np.where(carrying.any(1), loaded, searching) - apart
