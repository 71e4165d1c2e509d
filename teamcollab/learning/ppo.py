"""PPO with action masks in the batch world, by self-play or beside frozen partners.

It is short, so that you can copy it and change it. docs/ad-hoc-teamwork.md has the arguments.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field
from torch import Tensor, nn

from teamcollab.learning.batch import BatchEnv, Floats
from teamcollab.learning.fit import Numbering
from teamcollab.learning.networks import load_network, save_policy
from teamcollab.protocol import InputError, Settings
from teamcollab.protocol.scenario import Number, Whole

Shaping = Callable[[Floats, Floats, Floats, float], Floats]
"""From each world's reward, its observations before and after, and the share of training done."""

_STRETCH = 8
"""Places are given in sides of the map, so a step changes them too little to learn from."""
_IMPOSSIBLE = -1e9


class Training(Settings):
    steps: Whole = Field(default=1_500_000, ge=1, le=10**12)
    """Of the learner, in all worlds and seats together."""
    seed: Whole = Field(default=0, ge=0, lt=2**63)
    width: Whole = Field(default=64, ge=1, le=1024)
    rollout: Whole = Field(default=32, ge=2, le=10_000)
    epochs: Whole = Field(default=2, ge=1, le=100)
    minibatch: Whole = Field(default=1024, ge=1)
    learning_rate: Number = Field(default=3e-3, gt=0, le=1)
    discount: Number = Field(default=0.97, ge=0, le=1)
    gae_lambda: Number = Field(default=0.9, ge=0, le=1)
    clip: Number = Field(default=0.2, gt=0, le=1)
    entropy: Number = Field(default=0.01, ge=0, le=10)


@dataclass(frozen=True)
class Update:
    steps: int
    """Of the learner, so far."""
    qualities: list[float]
    """Of the episodes that ended since the last update."""


class _Rollout(NamedTuple):
    """By step, and then by learning seat."""

    seen: Tensor
    allowed: Tensor
    actions: Tensor
    rewards: Tensor
    goes_on: Tensor


class PPO:
    """With no `partners`, one policy learns in every seat. All are paid the team's mean reward."""

    def __init__(
        self,
        env: BatchEnv,
        partners: Sequence[str | Path] = (),
        shaping: Shaping | None = None,
        **options: object,
    ) -> None:
        self.env, self._shaping = env, shaping
        self.training = training = Training.checked(options, "PPO")
        self._rng = np.random.default_rng(training.seed)
        self._learns, self._partners = _seat(env, partners)
        names, width = env.feature_names, training.width
        is_place = [name.endswith((".x", ".y", "dx", "dy")) for name in names]
        self._scales = torch.where(torch.tensor(is_place), float(_STRETCH), 1.0)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(training.seed)
            self._actor = _network(len(names), width, len(env.action_names), gain=0.01)
            self._critic = _network(len(names), width, 1, gain=0.1)
        self._weights = [*self._actor.parameters(), *self._critic.parameters()]
        self._optimiser = torch.optim.Adam(self._weights, eps=1e-5, fused=True)
        self._seen, info = env.reset(seed=training.seed)
        self._masks, self._steps = info["action_mask"], 0

    def learn(self) -> Iterator[Update]:
        """Trains as you iterate, and pauses after each update."""
        while (share := self._steps / self.training.steps) < 1:
            self._optimiser.param_groups[0]["lr"] = self.training.learning_rate * (1 - share)
            with torch.no_grad():
                rollout, qualities = self._play(share)
            self._improve(rollout)
            self._steps += rollout.actions.numel()
            yield Update(self._steps, qualities)

    def save(self, path: str | Path) -> None:
        """The policy as it stands, as a `.policy` file."""
        actor: Any = deepcopy(self._actor)
        actor[0].weight.data *= self._scales
        save_policy(path, actor, self.env)

    def _play(self, share: float) -> tuple[_Rollout, list[float]]:
        learns, worlds = self._learns, self._learns[0]
        rows, qualities = [], []
        for _ in range(self.training.rollout):
            before, logits = self._seen, np.empty(self._masks.shape, np.float32)
            seen = self._input(before)
            logits[learns] = self._actor(seen).numpy()
            for outputs, seats in self._partners:
                logits[seats] = outputs(before[seats])
            # The greatest logit after Gumbel noise is a draw from their softmax.
            noise = -np.log(self._rng.standard_exponential(logits.shape, np.float32) + 1e-20)
            actions = np.where(self._masks, logits + noise, _IMPOSSIBLE).argmax(-1)
            allowed = self._masks[learns] != 0
            self._seen, paid, terminated, truncated, info = self.env.step(actions)
            self._masks, ended, rewards = info["action_mask"], terminated | truncated, paid.mean(1)
            if self._shaping:
                rewards = self._shaping(rewards, before, info["final_observation"], share)
            # The vector has the time left, so the time limit is an end like any other.
            rows.append((seen.numpy(), allowed, actions[learns], rewards[worlds], ~ended[worlds]))
            qualities += info["quality"][ended].tolist()
        columns = (torch.from_numpy(np.stack(each)) for each in zip(*rows, strict=True))
        return _Rollout(*columns), qualities

    def _improve(self, rollout: _Rollout) -> None:
        training = self.training
        seen, allowed, actions = (each.flatten(0, 1) for each in rollout[:3])
        with torch.no_grad():
            advantages, returns = self._advantages(rollout)
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
            old = self._log_chances(seen, allowed).gather(1, actions[:, None])[:, 0]
        for _ in range(training.epochs):
            for rows in torch.from_numpy(self._rng.permutation(len(old))).split(training.minibatch):
                inputs, gains = seen[rows], advantages[rows]
                logs = self._log_chances(inputs, allowed[rows])
                ratio = (logs.gather(1, actions[rows, None])[:, 0] - old[rows]).exp()
                clipped = ratio.clamp(1 - training.clip, 1 + training.clip)
                loss = -torch.minimum(ratio * gains, clipped * gains).mean()
                loss += training.entropy * (logs.exp() * logs).sum(1).mean()
                loss += (self._critic(inputs)[:, 0] - returns[rows]).square().mean()
                self._optimiser.zero_grad()
                loss.backward()
                nn.utils.clip_grad_norm_(self._weights, 0.5, foreach=True)
                self._optimiser.step()

    def _advantages(self, rollout: _Rollout) -> tuple[Tensor, Tensor]:
        """By generalised advantage estimation, with the critic's targets."""
        values = self._critic(torch.cat([rollout.seen, self._input(self._seen)[None]]))[..., 0]
        discounts = self.training.discount * rollout.goes_on
        advantages = rollout.rewards.float() + discounts * values[1:] - values[:-1]
        for step in reversed(range(len(advantages) - 1)):
            advantages[step] += self.training.gae_lambda * discounts[step] * advantages[step + 1]
        return advantages.flatten(), (advantages + values[:-1]).flatten()

    def _input(self, observations: Floats) -> Tensor:
        return torch.from_numpy(observations[self._learns]) * self._scales

    def _log_chances(self, seen: Tensor, allowed: Tensor) -> Tensor:
        return torch.where(allowed, self._actor(seen), _IMPOSSIBLE).log_softmax(1)


def _network(inputs: int, width: int, outputs: int, gain: float) -> nn.Sequential:
    layers = nn.Linear(inputs, width), nn.Linear(width, width), nn.Linear(width, outputs)
    for layer, each in zip(layers, (1, 2**0.5, gain), strict=True):
        nn.init.orthogonal_(layer.weight, each)
        nn.init.zeros_(layer.bias)
    return nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])


Seats = tuple[NDArray[np.intp], ...]
"""Worlds, and a seat in each."""


def _seat(
    env: BatchEnv, partners: Sequence[str | Path]
) -> tuple[Seats, list[tuple[Callable[[Floats], Floats], Seats]]]:
    """The partners share the worlds equally, and beside each the learner has every seat in turn."""
    worlds, seats = np.indices((env.envs, len(env.agents)))
    if isinstance(partners, str | Path):
        partners = [partners]
    if not partners:
        return (worlds.ravel(), seats.ravel()), []
    if len(env.agents) < 2:
        raise InputError("partners: the scenario has one robot, so there is no seat for them")
    if len(partners) > env.envs:
        raise InputError(f"partners: {len(partners)} need as many worlds, but envs is {env.envs}")
    turn, whose = np.divmod(worlds, len(partners))
    learns, seated = seats == turn % len(env.agents), []
    for number, path in enumerate(partners):
        network = load_network(path)
        if difference := network.difference(Numbering.of(env.features)):
            raise InputError(f"partners: {path} was trained {difference}")
        seated.append((network.outputs, np.nonzero(~learns & (whose == number))))
    return np.nonzero(learns), seated  # type: ignore[return-value]
