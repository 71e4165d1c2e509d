"""One seat as a policy meets it. The environment and the adapter both go through this."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers.perception import Camera, OccupancyMap
from teamcollab.learning.encoding.commands import Commands
from teamcollab.learning.encoding.features import Features
from teamcollab.learning.encoding.surroundings import Surroundings
from teamcollab.learning.encoding.vector import VectorView
from teamcollab.learning.interface import Interface
from teamcollab.learning.sentences import Sentence
from teamcollab.protocol import Event, PublicScenario, State

_sentence = lru_cache(maxsize=256)(Sentence)


class SeatEncoder:
    """It is given the public scenario and the seat's state and events, so it can show no secret."""

    def __init__(self, interface: Interface, scenario: PublicScenario, robot: str) -> None:
        sentences = [_sentence(template) for template in interface.sentences]
        self._knowledge = knowledge = Features(robot, scenario, sentences)
        self._near = near = Surroundings(scenario, knowledge)
        self.commands = Commands(interface, scenario, sentences, knowledge, near)
        self._views: dict[str, VectorView | OccupancyMap | Camera] = {}
        for name in interface.observation:
            match name:
                case "vector":
                    self._views[name] = VectorView(scenario, knowledge, near)
                case "occupancy":
                    self._views[name] = OccupancyMap(scenario)
                case "camera":
                    self._views[name] = Camera(scenario, interface.camera_size)
        self._pictures = [v for v in self._views.values() if not isinstance(v, VectorView)]
        self._only = self._views[name] if len(self._views) == 1 else None

    def observe(self, state: State, events: Sequence[Event]) -> tuple[Any, NDArray[np.int8]]:
        """The observation and the action mask, given the events since the last call."""
        self._knowledge.update(events, state.tick)
        self._near.update((state.me.x, state.me.y))
        for picture in self._pictures:
            picture.update(events)
        mask = self.commands.mask(state)
        if self._only:
            return self._only.render(state), mask
        return {name: view.render(state) for name, view in self._views.items()}, mask
