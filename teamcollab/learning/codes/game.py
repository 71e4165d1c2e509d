"""The referential game: a sender points out one of some items with a symbol, and a receiver picks.

Each agent has weights of its own that say how well each symbol fits an item. The sender says the
symbol that fits the target best compared with its strongest rival. The receiver picks the item
that the symbol fits best. Neither uses the items' order, so a symbol cannot mean "the first one".
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Protocol

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot
from torch.optim.adam import adam

from teamcollab.learning.codes.schedule import Method, Schedule

_LOSS_POINTS = 100
_EXPLORATION = 0.02
_TINY = 1e-9


@contextmanager
def _one_thread() -> Iterator[None]:
    """The agents are too small to gain from more, and sums then come out the same on every run."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


class Agent(Protocol):
    @property
    def weights(self) -> list[Tensor]: ...

    def fit(self, items: Tensor) -> Tensor:
        """From [round, item, feature] to [round, item, symbol]."""


@dataclass(frozen=True)
class GameBatch:
    items: Tensor
    """[round, item, feature]"""
    targets: Tensor
    """For each round, the index of the item that the sender means."""


@dataclass(frozen=True)
class Game:
    sender: Agent
    receiver: Agent

    def preferences(self, rounds: GameBatch) -> Tensor:
        """The sender's logits, [round, symbol]."""
        fit = self.sender.fit(rounds.items)
        is_target = one_hot(rounds.targets, fit.shape[1]).bool().unsqueeze(2)
        return (fit * is_target).sum(1) - fit.masked_fill(is_target, -inf).max(1).values

    def guesses(self, items: Tensor, messages: Tensor) -> Tensor:
        """The receiver's logits, [round, item]. A message is a weight for each symbol."""
        return (self.receiver.fit(items) * messages.unsqueeze(1)).sum(2)

    @_one_thread()
    def play(self, rounds: GameBatch, *, soft: bool = False) -> tuple[Tensor, Tensor]:
        """The messages and the receiver's logits. Unless `soft`, a message is one whole symbol."""
        with torch.no_grad():
            preferences = self.preferences(rounds)
            messages = preferences.softmax(1) if soft else _strongest(preferences)
            return messages, self.guesses(rounds.items, messages)

    @_one_thread()
    def train(
        self,
        deal: Callable[[int], GameBatch],
        method: Method,
        schedule: Schedule,
        chance: torch.Generator,
    ) -> list[tuple[int, float]]:
        """Learn from freshly dealt rounds. Returns the receiver's loss by rounds played."""
        weights = [*self.sender.weights, *self.receiver.weights]
        improve = _adam(weights)
        steps = max(schedule.rounds // schedule.batch, 1)
        losses = torch.zeros(steps)
        for step in range(steps):
            left = 1 - step / steps
            rounds = deal(schedule.batch)
            preferences = self.preferences(rounds)
            messages = _message(preferences, method, chance)
            misses = cross_entropy(
                self.guesses(rounds.items, messages), rounds.targets, reduction="none"
            )
            variety = _entropy(preferences.softmax(1).mean(0))
            loss = misses.mean() - schedule.variety * left * variety
            if method == "reinforce":
                loss = loss + _policy_loss(preferences, messages, payoffs=(-misses.detach()).exp())
            gradients = [each.contiguous() for each in torch.autograd.grad(loss, weights)]
            improve(gradients, lr=schedule.learning_rate * left)
            losses[step] = misses.detach().mean()
        played = torch.arange(1, steps + 1) * schedule.batch
        parts = zip(played.chunk(_LOSS_POINTS), losses.chunk(_LOSS_POINTS), strict=True)
        return [(int(counts[-1]), float(part.mean())) for counts, part in parts]


def _adam(weights: list[Tensor]) -> Callable[..., None]:
    """Adam as a function of the gradients, since its class spends seconds importing a compiler."""
    return partial(
        adam,
        [each.detach() for each in weights],
        exp_avgs=[torch.zeros_like(each) for each in weights],
        exp_avg_sqs=[torch.zeros_like(each) for each in weights],
        max_exp_avg_sqs=[],
        state_steps=[torch.zeros(()) for _ in weights],
        fused=True,
        amsgrad=False,
        beta1=0.9,
        beta2=0.999,
        weight_decay=0,
        eps=1e-8,
        maximize=False,
    )


def _message(preferences: Tensor, method: Method, chance: torch.Generator) -> Tensor:
    if method == "soft":
        return preferences.softmax(1)
    uniform = torch.rand(preferences.shape, generator=chance).clamp_min(_TINY)
    # With Gumbel noise added, the strongest symbol is a draw from the softmax.
    relaxed = (preferences - (-uniform.log()).log()).softmax(1)
    drawn = _strongest(relaxed)
    # Straight through: the receiver gets the whole symbol, and the sender the relaxed gradient.
    return drawn + (relaxed - relaxed.detach()) if method == "gumbel" else drawn


def _policy_loss(preferences: Tensor, messages: Tensor, payoffs: Tensor) -> Tensor:
    """REINFORCE. The sender learns only how likely the receiver was to pick the target."""
    said = (preferences.log_softmax(1) * messages).sum(1)
    advantage = payoffs - payoffs.mean()
    return -(advantage * said).mean() - _EXPLORATION * _entropy(preferences.softmax(1)).mean()


def _strongest(scores: Tensor) -> Tensor:
    return one_hot(scores.argmax(1), scores.shape[1]).float()


def _entropy(shares: Tensor) -> Tensor:
    return -(shares * (shares + _TINY).log()).sum(-1)
