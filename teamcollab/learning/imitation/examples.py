"""Demonstrations as rows to train on, split by session. They stay on disk."""

from collections.abc import Sequence
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.imitation.store import Demonstrations, labels_of
from teamcollab.learning.imitation.symmetry import Turner


class Examples:
    def __init__(
        self,
        sets: Sequence[Demonstrations],
        held_out: float,
        symmetry: bool,
        rng: np.random.Generator,
        file: IO[bytes],
    ) -> None:
        first = sets[0]
        shared = set.intersection(*(each.symmetries for each in sets)) if symmetry else ()
        self._turner = Turner(first.feature_names, first.action_names, shared)
        sessions = sorted({info.session for each in sets for info in each.episodes})
        count = min(max(round(held_out * len(sessions)), held_out > 0), len(sessions) - 1)
        self.held_out_sessions = sorted(rng.permutation(sessions)[:count].tolist())
        row = np.dtype(
            [
                ("observation", np.float32, len(first.feature_names)),
                ("mask", np.int8, len(first.action_names)),
                ("label", np.int64),
                ("velocity", np.float32, 2),
            ],
            align=True,
        )
        rows = np.asarray(np.memmap(file, row, "w+", shape=sum(each.steps for each in sets)))
        self.counts = np.zeros(len(first.action_names), int)
        """How often each action is taken in the rows to train on."""
        front, back, aside = 0, len(rows), set(self.held_out_sessions)
        for episode in (episode for each in sets for episode in each):
            steps, seen = episode.info.steps, episode.observations
            labels = labels_of(episode.actions)
            if episode.info.session in aside:
                back -= steps
                part = rows[back : back + steps]
            else:
                part, front = rows[front : front + steps], front + steps
                self.counts += np.bincount(labels, minlength=len(self.counts))
            part["observation"] = seen["vector"] if isinstance(seen, dict) else seen
            part["mask"], part["label"] = episode.masks, labels
            if episode.actions.ndim > 1:
                part["velocity"] = episode.actions[:, :2]
        self.training, self.held_out = rows[:front], rows[front:]
        self.variety = front * max(len(shared), 1)
        """How many different rows a batch can hold."""

    def batch(self, size: int, rng: np.random.Generator) -> NDArray[Any]:
        rows: NDArray[Any] = self.training.take(rng.integers(len(self.training), size=size))
        self._turner.turn(rows, rng)
        return rows
