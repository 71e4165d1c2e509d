"""The Gymnasium spaces of an interface."""

from typing import Any

import numpy as np
from gymnasium import spaces

from teamcollab.controllers.perception import Cell, OccupancyMap
from teamcollab.learning.encoding.commands import action_names
from teamcollab.learning.encoding.layout import layout_for
from teamcollab.learning.interface import Interface
from teamcollab.protocol import PublicScenario


def observation_space(interface: Interface, scenario: PublicScenario) -> spaces.Space[Any]:
    views: dict[str, spaces.Space[Any]]
    views = {name: _view_space(name, interface, scenario) for name in interface.observation}
    return spaces.Dict(views) if len(views) > 1 else views[interface.observation[0]]


def action_space(interface: Interface, scenario: PublicScenario) -> spaces.Space[Any]:
    count = len(action_names(interface, scenario.robots, scenario.objects))
    if interface.movement == "continuous":
        return spaces.Box(-1, 1, (2 + count,), np.float32)
    return spaces.Discrete(count)


def _view_space(name: str, interface: Interface, scenario: PublicScenario) -> spaces.Space[Any]:
    if name == "camera":
        width, height = interface.camera_size
        return spaces.Box(0, 255, (height, width, 3), np.uint8)
    if name == "occupancy":
        middle, east = OccupancyMap(scenario).cell(scenario.map.width / 2, 0)
        return spaces.Box(int(min(Cell)), int(max(Cell)), (2 * middle + 1, east + 1), np.int8)
    layout = layout_for(scenario.robots, scenario.objects, len(interface.sentences))
    return spaces.Box(-1, 1, (len(layout.names),), np.float32)
