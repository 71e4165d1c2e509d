"""Many worlds stepped at once, in arrays. A task that has a batch world names it in its `parts`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from importlib import import_module
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from teamcollab.learning import spaces
from teamcollab.learning.environment import chosen_partner, read_scenario
from teamcollab.learning.environment.lineup import LEARNER
from teamcollab.learning.features import Features, features_for
from teamcollab.learning.interface import read_interface
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote
from teamcollab.world import Scenario, random_seed, stream
from teamcollab.world.installed import task_part

MOST_NUMBERS = 250_000_000
"""In the observations of one step, which then take a gigabyte."""

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, NDArray[Any]]


def not_covered(key: str, what: str) -> InputError:
    return InputError(f"{key}: the batch world does not cover {what}; use parallel_env")


class BatchEnv(ABC):
    """Arrays go by world, then by agent. docs/batch-world.md describes them."""

    envs: int
    np_random: np.random.Generator
    _has_begun: bool = False

    def __init__(self, scenario: Scenario, features: Features, envs: int, reward: str) -> None:
        self.scenario, self.features, self.interface = scenario, features, features.interface
        self.agents = list(scenario.robot_names)
        self.feature_names, self.action_names = features.feature_names, features.action_names
        self.state_names = features.state_names
        self.single_observation_space = spaces.observation_space(features, scenario.public(()))
        self.single_action_space = spaces.action_space(features)
        most = MOST_NUMBERS // (len(self.agents) * len(self.feature_names))
        if isinstance(envs, bool) or not isinstance(envs, Integral) or not 1 <= envs <= most:
            raise InputError(f"envs: use a whole number from 1 to {most}, not {quote(envs)}")
        self.envs = int(envs)
        self.np_random = _generator(random_seed())

    @property
    def unwrapped(self) -> Self:
        return self

    def reset(self, seed: int | str | None = None, options: object = None) -> tuple[Floats, Info]:
        """Begins a new episode in every world. A seed fixes these scenes and all later ones."""
        if chosen_partner(options) is not None:
            raise not_covered("options.partner", "controllers, as every seat learns")
        if seed is not None:
            self.np_random = _generator(str(seed))
        begun = self._reset()
        self._has_begun = True
        return begun

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        """Observations, rewards, terminations, truncations and info. Ended worlds begin anew."""
        self._require_episode()
        return self._step(self._checked(actions))

    def state(self) -> Floats:
        """Each world's truth, for a centralised critic."""
        self._require_episode()
        return self._state()

    def close(self) -> None:
        """There is nothing to free, but training loops call it."""
        self._has_begun = False

    @abstractmethod
    def _reset(self) -> tuple[Floats, Info]: ...

    @abstractmethod
    def _step(self, actions: NDArray[np.int64]) -> tuple[Floats, Floats, Flags, Flags, Info]: ...

    @abstractmethod
    def _state(self) -> Floats: ...

    def _require_episode(self) -> None:
        if not self._has_begun:
            raise RuntimeError("no episode has begun; call reset()")

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        """Compiled code checks no index, so nothing else may reach it."""
        shape, last = (self.envs, len(self.agents)), len(self.action_names) - 1
        wanted = f"actions: give whole numbers in an array of shape {shape}, by world and agent"
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"{wanted}; this is no array ({error})") from None
        if given.shape != shape or given.dtype.kind not in "iu":
            raise InputError(f"{wanted}, not {given.dtype} of shape {given.shape}")
        if given.min() < 0 or given.max() > last:
            world, agent = np.argwhere((given < 0) | (given > last))[0]
            raise InputError(
                f"actions[{world}, {agent}]: an action is a whole number from 0 to {last}, "
                f"not {given[world, agent]}"
            )
        return np.array(given, np.int64, order="C")


def _generator(seed: str) -> np.random.Generator:
    return np.random.default_rng(stream(seed, "batch").getrandbits(128))


def batch_env(
    scenario: Scenario | str | Path = "paper",
    envs: int = 256,
    *,
    settings: Mapping[str, object] | None = None,
    reward: str = "team",
    team: str | Sequence[str] | None = None,
    partners: None = None,
    record: None = None,
    render_mode: None = None,
    **interface: object,
) -> BatchEnv:
    """It takes `parallel_env`'s arguments, and raises InputError for what it does not cover."""
    seats = team.split(",") if isinstance(team, str) else team or ()
    if any(str(seat).strip().lower() != LEARNER for seat in seats):
        raise not_covered("team", "controllers, as every seat learns")
    if partners is not None:
        raise not_covered("partners", "controllers, as every seat learns")
    if callable(reward):
        raise not_covered("reward", "a function, only the named rewards")
    if record is not None:
        raise not_covered("record", "recording")
    if render_mode is not None:
        raise not_covered("render_mode", "rendering")
    rules = read_scenario(scenario, settings)
    try:
        import_module("numba")
    except ImportError as error:
        advice = "pip install 'teamcollab[batch]'"
        raise ImportError(f"batch_env needs Numba ({error}); run {advice}") from error
    world: Any = task_part(rules.task, "batch", None)
    if world is None:
        raise not_covered("task", quote(rules.task))
    chosen = read_interface(interface, "environment", "scenario", "envs", "settings", "reward")
    features = features_for(chosen, rules)
    made: BatchEnv = world(rules, features, envs, reward)
    return made
