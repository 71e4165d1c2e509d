"""A dense layer: as a `.policy` file holds it, and as numpy runs it."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from teamcollab.protocol import Settings

ACTIVATIONS: dict[str | None, Callable[[Any], NDArray[Any]]] = {
    "tanh": np.tanh,
    "relu": lambda values: np.maximum(values, 0),
    None: np.asarray,
}


class Layer(Settings):
    weights: list[list[float]]
    """A row for each output."""
    biases: list[float]
    activation: Literal["tanh", "relu"] | None = None


class NumpyLayer:
    def __init__(self, layer: Layer, precision: DTypeLike) -> None:
        self._weights = np.array(layer.weights, precision).T
        self._biases = np.array(layer.biases, precision)
        self._activation = ACTIVATIONS[layer.activation]

    def __call__(self, values: NDArray[Any]) -> NDArray[Any]:
        return self._activation(values @ self._weights + self._biases)


def output_size(layer: Layer, inputs: int, key: str) -> int:
    """Raises ValueError, naming the layer by its key, unless it takes that many inputs."""
    if (sizes := {len(row) for row in layer.weights}) != {inputs}:
        wrong = max(sizes - {inputs}, default=0)
        raise ValueError(f"{key} should take {inputs} numbers, not {wrong}")
    if len(layer.biases) != len(layer.weights):
        raise ValueError(f"{key} should have {len(layer.weights)} biases")
    return len(layer.weights)


def single(tensor: Any) -> Any:
    """As lists, with no more digits than single precision has, which halves the file."""
    return np.array(tensor.tolist(), np.float32).astype(str).astype(float).tolist()
