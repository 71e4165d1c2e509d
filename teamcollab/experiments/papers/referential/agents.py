"""The paper's agents, an embedding and a feed-forward network each, and their training."""

import numpy as np
import torch
from torch import Tensor

from teamcollab.experiments.papers.referential.measures import Exam, Exchanges
from teamcollab.experiments.papers.referential.pairs import WORDS, Indices, Pool
from teamcollab.learning.codes.game import Game, GameBatch
from teamcollab.learning.codes.schedule import Method, Schedule

_EMBEDDING = 8
_HIDDEN = 48
_BATCH = 256
_LEARNING_RATE = 0.01
_PAIRS_AT_ONCE = 4096


class Reader:
    def __init__(self, words: int, symbols: int, chance: torch.Generator) -> None:
        def drawn(rows: int, columns: int, spread: float) -> Tensor:
            return (torch.randn(rows, columns, generator=chance) * spread).requires_grad_()

        window = WORDS * _EMBEDDING
        self.weights = [
            drawn(words, _EMBEDDING, 0.3),
            drawn(window, _HIDDEN, window**-0.5),
            drawn(1, _HIDDEN, 0.1),
            drawn(_HIDDEN, symbols, _HIDDEN**-0.5),
        ]

    def fit(self, items: Tensor) -> Tensor:
        embedding, inner, bias, outer = self.weights
        window = embedding.index_select(0, items.flatten()).view(*items.shape[:2], -1)
        return (window @ inner + bias).relu() @ outer


class AgentPair:
    def __init__(self, words: int, symbols: int, seed: int) -> None:
        self._chance = torch.Generator().manual_seed(seed)
        self._dealer = np.random.default_rng(seed)
        self.game = Game(Reader(words, symbols, self._chance), Reader(words, symbols, self._chance))

    def train(self, pool: Pool, method: Method, pairs: int) -> list[tuple[int, float]]:
        def deal(count: int) -> GameBatch:
            return _rounds(pool, *pool.draw(count, self._dealer))

        return self.game.train(deal, method, Schedule(pairs, _BATCH, _LEARNING_RATE), self._chance)

    def play(self, exam: Exam, *, soft: bool = False) -> Exchanges:
        pool, pairs, targets = exam.pool, exam.pairs, exam.targets
        parts = (slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(pairs), _PAIRS_AT_ONCE))
        played = [self.game.play(_rounds(pool, pairs[at], targets[at]), soft=soft) for at in parts]
        messages, guesses = map(torch.cat, zip(*played, strict=True))
        return Exchanges(
            messages.argmax(1).numpy(),
            messages.mean(0).numpy(),
            guesses.argmax(1).numpy(),
            guesses.softmax(1)[:, 1].numpy(),
        )


def _rounds(pool: Pool, pairs: Indices, targets: Indices) -> GameBatch:
    return GameBatch(torch.from_numpy(pool.rows[pairs]), torch.from_numpy(targets))
