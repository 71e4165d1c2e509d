"""Any policy as a controller, for `run`, `compare`, `serve` and `fleet`."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers import Controller
from teamcollab.learning.encoding.commands import CHOICE
from teamcollab.learning.features import features_for
from teamcollab.learning.interface import Interface
from teamcollab.learning.seat_encoder import SeatEncoder
from teamcollab.protocol import Action, Observation, Rules


class PolicyController(Controller):
    """Set `interface` to the one that the policy was trained with, and override `choose`."""

    interface: ClassVar[Interface] = Interface()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.period = cls.interface.period

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        features = features_for(self.interface, self.scenario)
        self._encoder = SeatEncoder(features, self.scenario, self.robot)

    @classmethod
    def check_scenario(cls, scenario: Rules) -> None:
        features_for(cls.interface, scenario)

    @abstractmethod
    def choose(self, observation: Any, mask: NDArray[np.int8]) -> Any:
        """An element of the environment's action space, given one of its observation space."""

    def act(self, observation: Observation) -> list[Action]:
        seen, mask = self._encoder.observe(observation.state, observation.events)
        commands = self._encoder.commands
        chosen, drive = commands.read(self.choose(seen, mask))
        if commands.has_twin(chosen):
            self.note(CHOICE, action=commands.names[chosen])
        return commands.actions(chosen, drive)
