"""Any policy as a controller, for `run`, `compare`, `serve` and `fleet`."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers import Controller
from teamcollab.learning.encoding.seat_encoder import SeatEncoder
from teamcollab.learning.interface import Interface
from teamcollab.protocol import Action, Observation


class PolicyController(Controller):
    """Set `interface` to the one that the policy was trained with, and override `choose`."""

    interface: ClassVar[Interface] = Interface()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.period = cls.interface.period

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._encoder = SeatEncoder(self.interface, self.scenario, self.robot)

    @abstractmethod
    def choose(self, observation: Any, mask: NDArray[np.int8]) -> Any:
        """An element of the environment's action space, given one of its observation space."""

    def act(self, observation: Observation) -> list[Action]:
        seen, mask = self._encoder.observe(observation.state, observation.events)
        commands = self._encoder.commands
        return commands.actions(*commands.read(self.choose(seen, mask)))
