"""What a `.policy` file holds, and the numbers that it gives."""

from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from teamcollab.learning.fit import Numbering
from teamcollab.learning.networks.attention import Attention, Glance, Reader
from teamcollab.learning.networks.layers import Layer, NumpyLayer, output_size
from teamcollab.learning.saved import Saved, read_saved

OTHERWISE = "subclass PolicyController to play it"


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
            raise ValueError(f"a .policy file takes vector observations alone; {OTHERWISE}")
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


def load_network(path: str | Path) -> Network:
    """A `.policy` file's network, whose `outputs` takes many observations at once."""
    return read_saved(Path(path), Network)
