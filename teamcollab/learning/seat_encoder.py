"""One seat as a policy meets it. The environment and the adapter both go through this."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers.perception import Camera, OccupancyMap
from teamcollab.learning.encoding.seats import LearningSeat
from teamcollab.learning.features import Features
from teamcollab.protocol import Event, PublicScenario, State


class SeatEncoder:
    """It is given the public scenario and the seat's state and events, so it can show no secret."""

    def __init__(self, features: Features, scenario: PublicScenario, robot: str) -> None:
        self._seat = features.seat(scenario, robot)
        self.commands = self._seat.commands
        self._views: dict[str, LearningSeat | OccupancyMap | Camera] = {}
        for name in features.interface.observation:
            match name:
                case "vector":
                    self._views[name] = self._seat
                case "occupancy":
                    self._views[name] = OccupancyMap(scenario)
                case "camera":
                    self._views[name] = Camera(scenario, features.interface.camera_size)
        self._pictures = [v for v in self._views.values() if not isinstance(v, LearningSeat)]
        self._only = self._views[name] if len(self._views) == 1 else None

    def observe(self, state: State, events: Sequence[Event]) -> tuple[Any, NDArray[np.int8]]:
        """The observation and the action mask, given the events since the last call."""
        self._seat.update(state, events)
        for picture in self._pictures:
            picture.update(events)
        mask = self.commands.mask(state)
        if self._only:
            return self._only.render(state), mask
        return {name: view.render(state) for name, view in self._views.items()}, mask
