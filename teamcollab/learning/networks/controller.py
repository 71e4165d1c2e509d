"""A `.policy` file in a seat."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.adapter import PolicyController
from teamcollab.learning.networks.network import load_network
from teamcollab.protocol import InputError, Rules, Settings
from teamcollab.protocol.user_input.settings import within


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
