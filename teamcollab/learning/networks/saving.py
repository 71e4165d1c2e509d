"""A trained model's layers, written as a `.policy` file."""

import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from teamcollab.learning.features import Features
from teamcollab.learning.fit import Numbering
from teamcollab.learning.networks.layers import ACTIVATIONS, single
from teamcollab.learning.networks.network import OTHERWISE, Network
from teamcollab.learning.saved import write_saved
from teamcollab.protocol import InputError


def save_policy(path: str | Path, model: Any, env: Any) -> None:
    """Save a Stable-Baselines3 PPO or A2C `MlpPolicy`, or a torch `Sequential` that gives logits.

    `env` is an environment like the one that it was trained in.
    """
    if isinstance(model, str | PathLike):
        raise InputError("give the file's name first: save_policy(path, model, env)")
    if isinstance(model, Mapping):
        raise InputError("model: give the network itself, not its state_dict")
    inner = getattr(env, "unwrapped", None)
    features = getattr(getattr(inner, "mission", inner), "features", None)
    if not isinstance(features, Features):
        raise InputError(
            "env: give what parallel_env, gym_env or batch_env made, before any vector wrapper, "
            f"not a {type(env).__name__}"
        )
    policy = getattr(model, "policy", model)
    if hasattr(policy, "mlp_extractor"):
        policy = [*policy.mlp_extractor.policy_net, policy.action_net]
    layers: list[dict[str, object]] = []
    for module in policy if hasattr(policy, "__iter__") else [policy]:
        kind = type(module).__name__
        if kind == "Linear":
            biases = [0] * len(module.weight) if module.bias is None else single(module.bias)
            layers.append({"weights": single(module.weight), "biases": biases})
        elif kind.lower() in ACTIVATIONS and layers and "activation" not in layers[-1]:
            layers[-1]["activation"] = kind.lower()
        else:
            raise InputError(f"a .policy file holds Linear, Tanh and ReLU, not {kind}; {OTHERWISE}")
    numbering = dict(Numbering.of(features))
    write_saved(Path(path), Network.checked(numbering | {"layers": layers}, "model"), ".policy")
    if lost := _left_behind(model, env):
        warnings.warn(
            f"{Path(path).name} will not play as it was trained, as it lacks {lost}; {OTHERWISE}",
            stacklevel=2,
        )


def _left_behind(model: Any, env: Any) -> str | None:
    """What stood between the observation and the layers in training, where that can be told."""
    normaliser = getattr(model, "get_vec_normalize_env", lambda: None)()
    if normaliser is not None and normaliser.norm_obs:
        return "VecNormalize's scaling of observations"
    extractor = getattr(getattr(model, "policy", model), "pi_features_extractor", None)
    if extractor is not None and type(extractor).__name__ != "FlattenExtractor":
        return f"the features extractor {type(extractor).__name__}"
    for each in model, env:
        space = getattr(each, "observation_space", None)
        if callable(space):
            space = space(each.possible_agents[0])
        if np.any(getattr(space, "low", -1) != -1) or np.any(getattr(space, "high", 1) != 1):
            return "the wrapper that changed its observations"
    return None
