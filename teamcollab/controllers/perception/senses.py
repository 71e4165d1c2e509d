"""The senses that one controller has asked for."""

from collections.abc import Iterable

from teamcollab.controllers.perception.camera import Camera
from teamcollab.controllers.perception.occupancy import OccupancyMap
from teamcollab.protocol import Observation, PublicScenario
from teamcollab.protocol.user_input.settings import did_you_mean, quote

_KNOWN = ["camera", "occupancy"]


class Senses:
    def __init__(
        self, scenario: PublicScenario, names: Iterable[str], camera_size: tuple[int, int]
    ) -> None:
        # `senses = ("camera")` is a string, and can mean only one thing.
        wanted = [names] if isinstance(names, str) else list(names)
        for name in wanted:
            if name not in _KNOWN:
                hint = did_you_mean(str(name), _KNOWN)
                raise ValueError(f"senses: there is no sense called {quote(name)}: {hint}")
        self._map = OccupancyMap(scenario) if "occupancy" in wanted else None
        self._camera = Camera(scenario, camera_size) if "camera" in wanted else None

    def fill(self, observation: Observation) -> None:
        """Add the arrays. An image that is already there, from a video track, stays."""
        if self._map:
            self._map.update(observation.events)
            observation.occupancy = self._map.render(observation.state)
        if self._camera:
            self._camera.update(observation.events)
            if observation.camera is None:
                observation.camera = self._camera.render(observation.state)
