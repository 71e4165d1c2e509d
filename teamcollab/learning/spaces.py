"""The Gymnasium spaces of an interface."""

from typing import Any

import numpy as np
from gymnasium import spaces

from teamcollab.controllers.perception import Cell, OccupancyMap
from teamcollab.learning.features import Features
from teamcollab.protocol import PublicScenario


def observation_space(features: Features, scenario: PublicScenario) -> spaces.Space[Any]:
    names = features.interface.observation
    views: dict[str, spaces.Space[Any]]
    views = {name: _view_space(name, features, scenario) for name in names}
    return spaces.Dict(views) if len(views) > 1 else views[names[0]]


def view_shapes(features: Features, scenario: PublicScenario) -> dict[str, tuple[int, ...]]:
    names = features.interface.observation
    return {name: _view_space(name, features, scenario).shape or () for name in names}


def action_space(features: Features) -> spaces.Space[Any]:
    count = len(features.action_names)
    if features.interface.movement == "continuous":
        return spaces.Box(-1, 1, (2 + count,), np.float32)
    return spaces.Discrete(count)


def _view_space(name: str, features: Features, scenario: PublicScenario) -> spaces.Space[Any]:
    if name == "camera":
        width, height = features.interface.camera_size
        return spaces.Box(0, 255, (height, width, 3), np.uint8)
    if name == "occupancy":
        grid = OccupancyMap(scenario)
        middle, east = grid.cell(scenario.map.width / 2, 0)
        return spaces.Box(int(Cell.UNSEEN), grid.highest, (2 * middle + 1, east + 1), np.int8)
    return spaces.Box(-1, 1, (len(features.feature_names),), np.float32)
