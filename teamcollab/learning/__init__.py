"""Learning in the mission: environments, and the adapter that seats a policy beside people.

>>> from teamcollab.learning import parallel_env
>>> env = parallel_env("forage")
>>> observations, infos = env.reset(seed=7)
>>> env.agents, observations["A"].shape, env.action_space("A")
(['A', 'B'], (70,), Discrete(17))
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from teamcollab.learning.adapter import PolicyController
    from teamcollab.learning.batch import batch_env
    from teamcollab.learning.environment import MissionEnv as parallel_env
    from teamcollab.learning.imitation.cloning import clone
    from teamcollab.learning.imitation.gathering import demonstrations
    from teamcollab.learning.imitation.store import load_demonstrations
    from teamcollab.learning.interface import Interface
    from teamcollab.learning.networks import load_policy, save_policy
    from teamcollab.learning.single import SingleEnv as gym_env

__all__ = [
    "Interface",
    "PolicyController",
    "batch_env",
    "clone",
    "demonstrations",
    "gym_env",
    "load_demonstrations",
    "load_policy",
    "parallel_env",
    "save_policy",
]

# Found on first use, so that a controller from a subpackage never loads the environments.
_HOMES = {
    "Interface": ("interface", "Interface"),
    "PolicyController": ("adapter", "PolicyController"),
    "batch_env": ("batch", "batch_env"),
    "clone": ("imitation.cloning", "clone"),
    "demonstrations": ("imitation.gathering", "demonstrations"),
    "load_demonstrations": ("imitation.store", "load_demonstrations"),
    "gym_env": ("single", "SingleEnv"),
    "load_policy": ("networks", "load_policy"),
    "parallel_env": ("environment", "MissionEnv"),
    "save_policy": ("networks", "save_policy"),
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, attribute = _HOMES[name]
    return getattr(import_module(f"{__name__}.{module}"), attribute)
