"""Small feed-forward policies as `.policy` files, which play with numpy alone."""

import warnings
from collections.abc import Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from teamcollab.learning.adapter import PolicyController
from teamcollab.learning.attention import Attention, Glance, Reader
from teamcollab.learning.features import Features
from teamcollab.learning.fit import Numbering
from teamcollab.learning.layers import ACTIVATIONS, Layer, NumpyLayer, output_size, single
from teamcollab.learning.saved import Saved, read_saved, write_saved
from teamcollab.protocol import InputError, Rules, Settings
from teamcollab.protocol.user_input.settings import within

_OTHERWISE = "subclass PolicyController to play it"


class Network(Numbering, Saved):
    layers: list[Layer] = Field(min_length=1)
    attention: Attention | None = Field(default=None, exclude_if=lambda given: given is None)
    """A clone's: it comes between the observation and the layers."""

    def outputs(self, observations: NDArray[Any]) -> NDArray[Any]:
        """For one observation or an array of them: the logits, after any continuous velocity."""
        if self.attention is None:
            return self._through_layers(observations)
        reader, glances = self._attending
        prepared = reader.prepare(observations.reshape(-1, observations.shape[-1]))
        found: NDArray[Any] = reader.outputs(prepared, glances, self._through_layers, _softmax)
        return found.reshape(*observations.shape[:-1], -1)

    def _through_layers(self, values: NDArray[Any]) -> NDArray[Any]:
        for layer in self._numpy_layers:
            values = layer(values)
        return values

    @cached_property
    def _numpy_layers(self) -> list[NumpyLayer]:
        # Other policies keep double precision, with which a seed gave their released sessions.
        return [NumpyLayer(each, np.float32 if self.attention else float) for each in self.layers]

    @cached_property
    def _attending(self) -> tuple[Reader, list[Glance]]:
        assert self.attention
        reader = Reader(self, self.attention.ignored)
        groups = (self.attention.groups[name] for name in reader.groups)
        return reader, [Glance(*(NumpyLayer(x, np.float32) for _, x in each)) for each in groups]

    @model_validator(mode="after")
    def _fits_its_interface(self) -> Self:
        interface = self.interface
        if interface.observation != ("vector",):
            raise ValueError(f"a .policy file takes vector observations alone; {_OTHERWISE}")
        fit = self.trained_for()
        size = len(fit.features)
        outputs = len(fit.actions) + 2 * (interface.movement == "continuous")
        if self.attention:
            reader = Reader(self, self.attention.ignored)
            self.attention.check(reader)
            size, outputs = reader.summary_size, reader.output_size
        for index, layer in enumerate(self.layers):
            size = output_size(layer, size, f"layers.{index}")
        if size != outputs:
            raise ValueError(f"the last layer should give {outputs} numbers, not {size}")
        with np.errstate(all="ignore"):
            if not np.isfinite(self.outputs(np.ones(len(fit.features), np.float32))).all():
                raise ValueError("its weights are so large that its numbers overflow")
        return self


def _softmax(scores: NDArray[Any]) -> NDArray[Any]:
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)  # type: ignore[no-any-return]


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
            raise InputError(
                f"a .policy file holds Linear, Tanh and ReLU, not {kind}; {_OTHERWISE}"
            )
    numbering = dict(Numbering.of(features))
    write_saved(Path(path), Network.checked(numbering | {"layers": layers}, "model"), ".policy")
    if lost := _left_behind(model, env):
        warnings.warn(
            f"{Path(path).name} will not play as it was trained, as it lacks {lost}; {_OTHERWISE}",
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


def load_network(path: str | Path) -> Network:
    """A `.policy` file's network, whose `outputs` takes many observations at once."""
    return read_saved(Path(path), Network)


def load_policy(path: str | Path) -> type[PolicyController]:
    """The controller that plays a `.policy` file."""
    network, name = load_network(path), Path(path).name

    class SavedPolicy(PolicyController):
        interface = network.interface

        class Options(Settings):
            greedy: bool = False
            """Always take the likeliest possible action, instead of drawing one."""

        @classmethod
        def check_scenario(cls, scenario: Rules) -> None:
            with within(name):
                misfit = network.misfit(scenario)
            if misfit:
                raise InputError(f"{name} was trained {misfit}")

        def choose(self, observation: Any, mask: NDArray[np.int8]) -> Any:
            values = network.outputs(observation)
            if self.interface.movement != "continuous":
                return self._draw(values, mask)
            if network.attention:
                # A clone's scores are logits, which clipping would tie.
                values[2:] = np.arange(len(mask)) == self._draw(values[2:], mask)
            return values.clip(-1, 1)

        def _draw(self, values: NDArray[Any], mask: NDArray[np.int8]) -> int:
            logits = np.where(mask, values, -np.inf)
            if self.options.greedy:
                return int(logits.argmax())
            return self.rng.choices(range(len(logits)), np.exp(logits - logits.max()).tolist())[0]

    return SavedPolicy
