"""Small feed-forward policies as `.policy` files, which play with numpy alone."""

from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from teamcollab.learning.adapter import PolicyController
from teamcollab.learning.features import Features, features_for
from teamcollab.learning.interface import Interface
from teamcollab.learning.saved import Saved, read_saved, write_saved
from teamcollab.protocol import DEFAULT_TASK, InputError, Rules, Settings
from teamcollab.protocol.scenario import MAX_OBJECTS, ROBOT_NAMES

_ACTIVATIONS = {"tanh": np.tanh, "relu": lambda values: np.maximum(values, 0), None: np.asarray}
_OTHERWISE = "subclass PolicyController to play it"


class Layer(Settings):
    weights: list[list[float]]
    """A row for each output."""
    biases: list[float]
    activation: Literal["tanh", "relu"] | None = None


class Fit(Settings):
    """What a network's numbers mean, where the counts of robots and objects do not settle that."""

    task: str
    kinds: list[str]
    features: list[str]
    actions: list[str]

    @classmethod
    def of(cls, features: Features) -> Self:
        rules = features.rules
        names = {"features": features.feature_names, "actions": features.action_names}
        return cls.model_validate({"task": rules.task, "kinds": sorted(rules.kinds), **names})


class Network(Saved):
    interface: Interface
    robots: int = Field(ge=1, le=len(ROBOT_NAMES))
    objects: int = Field(ge=1, le=MAX_OBJECTS)
    layers: list[Layer] = Field(min_length=1)
    fit: Fit | None = Field(default=None, exclude_if=lambda fit: fit is None)

    def trained_for(self) -> Fit:
        counts = Rules(robots=self.robots, objects=self.objects)
        # Its sentences may be in a scenario's own words, and only their number matters here.
        plain = self.interface.model_copy(
            update={"sentences": ("Yes",) * len(self.interface.sentences)}
        )
        return self.fit or Fit.of(features_for(plain, counts))

    def misfit(self, rules: Rules) -> str | None:
        """How a scenario differs from the one that it was trained in, if that matters."""
        then = self.trained_for()
        if then.task != rules.task:
            return f"for the task {then.task}, but this scenario's is {rules.task}"
        if then.kinds != sorted(rules.kinds):
            old, new = (", ".join(sorted(kinds)) or "none" for kinds in (then.kinds, rules.kinds))
            return f"with other kinds ({old}) than this scenario's ({new})"
        if (self.robots, self.objects) != (rules.robots, rules.last_object):
            return (
                f"with {self.robots} robots and {self.objects} objects, "
                f"but this scenario has {rules.robots} and {rules.last_object}"
            )
        now = Fit.of(features_for(self.interface, rules))
        before, after = (dict.fromkeys(fit.features + fit.actions) for fit in (then, now))
        if lost := [name for name in before if name not in after]:
            return f"with {lost[0]}, which this scenario lacks"
        if gained := [name for name in after if name not in before]:
            return f"without {gained[0]}, which this scenario has"
        return None

    @model_validator(mode="after")
    def _fits_its_interface(self) -> Self:
        interface = self.interface
        if interface.observation != ("vector",):
            raise ValueError(f"a .policy file takes vector observations alone; {_OTHERWISE}")
        fit = self.trained_for()
        size = len(fit.features)
        for index, layer in enumerate(self.layers):
            if {len(row) for row in layer.weights} != {size}:
                raise ValueError(f"layers.{index} should take {size} numbers")
            size = len(layer.weights)
            if len(layer.biases) != size:
                raise ValueError(f"layers.{index} should have {size} biases")
        outputs = len(fit.actions)
        outputs += 2 * (interface.movement == "continuous")
        if size != outputs:
            raise ValueError(f"the last layer should give {outputs} numbers, not {size}")
        return self


def save_policy(path: str | Path, model: Any, env: Any) -> None:
    """Save a Stable-Baselines3 PPO or A2C `MlpPolicy`, or a torch `Sequential` that gives logits.

    `env` is an environment like the one that it was trained in.
    """
    mission = getattr(env.unwrapped, "mission", env.unwrapped)
    policy = getattr(model, "policy", model)
    if hasattr(policy, "mlp_extractor"):
        policy = [*policy.mlp_extractor.policy_net, policy.action_net]
    layers: list[dict[str, object]] = []
    for module in policy if hasattr(policy, "__iter__") else [policy]:
        kind = type(module).__name__
        if kind == "Linear":
            biases = [0] * len(module.weight) if module.bias is None else _numbers(module.bias)
            layers.append({"weights": _numbers(module.weight), "biases": biases})
        elif kind.lower() in _ACTIVATIONS and layers and "activation" not in layers[-1]:
            layers[-1]["activation"] = kind.lower()
        else:
            raise InputError(
                f"a .policy file holds Linear, Tanh and ReLU, not {kind}; {_OTHERWISE}"
            )
    sizes = {"robots": mission.scenario.robots, "objects": mission.scenario.last_object}
    fit = Fit.of(mission.features)
    is_plain = fit.task == DEFAULT_TASK and not (fit.kinds or mission.scenario.map.doors)
    sizes |= {} if is_plain else {"fit": fit}
    network = Network.checked({"interface": mission.interface, "layers": layers, **sizes}, "model")
    write_saved(Path(path), network, ".policy")


def _numbers(tensor: Any) -> Any:
    """With no more digits than single precision has, which halves the file."""
    return np.array(tensor.tolist(), np.float32).astype(str).astype(float).tolist()


def load_policy(path: str | Path) -> type[PolicyController]:
    """The controller that plays a `.policy` file."""
    network = read_saved(Path(path), Network)
    layers = [
        (np.array(layer.weights), np.array(layer.biases), _ACTIVATIONS[layer.activation])
        for layer in network.layers
    ]

    class SavedPolicy(PolicyController):
        interface = network.interface

        class Options(Settings):
            greedy: bool = False
            """Always take the likeliest possible action, instead of drawing one."""

        @classmethod
        def check_scenario(cls, scenario: Rules) -> None:
            if misfit := network.misfit(scenario):
                raise InputError(f"{Path(path).name} was trained {misfit}")

        def choose(self, observation: Any, mask: NDArray[np.int8]) -> Any:
            values = observation
            for weights, biases, activation in layers:
                values = activation(weights @ values + biases)  # type: ignore[operator]
            if self.interface.movement == "continuous":
                return values.clip(-1, 1)
            logits = np.where(mask, values, -np.inf)
            if self.options.greedy:
                return logits.argmax()
            return self.rng.choices(range(len(logits)), np.exp(logits - logits.max()))[0]

    return SavedPolicy
