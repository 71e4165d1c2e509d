"""The vector observation. This is the environment's hot path."""

from collections.abc import Sequence
from functools import partial
from math import cos, sin
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from teamcollab.protocol import PublicScenario, RobotView, State, to_ticks
from teamcollab.tasks.hazards.learning.layout import NEAREST, TEAMMATE
from teamcollab.tasks.hazards.learning.memory import HazardsMemory
from teamcollab.tasks.hazards.learning.surroundings import Surroundings

_PACK_POINT = Struct("2f").pack_into
_NO_OBJECT = (0.0,) * len(NEAREST)
_OUT_OF_VIEW = (0.0,) * (len(TEAMMATE) - 1)


class VectorView:
    """Lengths are divided by the map's longer side, so every number lies between -1 and 1."""

    def __init__(
        self, scenario: PublicScenario, knowledge: HazardsMemory, near: Surroundings
    ) -> None:
        layout = knowledge.layout
        self._knowledge = knowledge
        self._near = near
        self._scenario = scenario
        self._scale = 1 / max(scenario.map.width, scenario.map.height)
        self._robots = scenario.robots
        strengths = (scenario.profile(name).strength for name in scenario.robot_names)
        self._team_strength = sum(strengths) or 1
        self._teammates = [(scenario.robot_names.index(name), name) for name in knowledge.teammates]
        self._last_tick = to_ticks(scenario.duration_s)
        # Several times quicker than assigning a list to a slice.
        self._pack = partial(Struct(f"{layout.offsets}f").pack_into, knowledge.values.data, 0)
        self._offsets = knowledge.values[layout.offsets : layout.sensor]
        # This matrix times (x, y, 1) gives every object's offset in one operation.
        self._shifts = np.zeros((len(self._offsets), 3), np.float32)
        self._here = np.ones(3, np.float32)
        self._here_buffer = self._here.data
        self._placed_moves = -1

    def render(self, state: State) -> NDArray[np.float32]:
        knowledge, me, scale = self._knowledge, state.me, self._scale
        x, y = me.x, me.y
        to_x, to_y = self._destination(me.destination) if me.destination else (x, y)
        load = knowledge.facts[me.carrying or 0]
        # Floats pack quicker than truth values.
        numbers = [
            x * scale,
            y * scale,
            cos(me.heading),
            sin(me.heading),
            1.0 if me.carrying else 0.0,
            1.0 if me.handling else 0.0,
            me.strength / self._team_strength,
            1.0 if me.in_goal else 0.0,
            1 - state.tick / self._last_tick,
            1.0 if me.destination else 0.0,
            (to_x - x) * scale,
            (to_y - y) * scale,
            load[0],
            load[1],
        ]
        near = self._near
        if near.nearest:
            to_x, to_y = near.place
            numbers += 1.0, (to_x - x) * scale, (to_y - y) * scale, 1.0 if near.in_reach else 0.0
            numbers += knowledge.facts[near.nearest]
        else:
            numbers += _NO_OBJECT
        views: Sequence[RobotView | None] = state.robots
        if len(views) < self._robots:
            in_view = {view.name: view for view in state.robots}
            views = [in_view.get(name) for name in self._scenario.robot_names]
        hearers = me.hearers
        for index, name in self._teammates:
            hears = 1.0 if name in hearers else 0.0
            if (view := views[index]) is not None:
                dx, dy = (view.x - x) * scale, (view.y - y) * scale
                numbers += 1.0, dx, dy, 1.0 if view.carrying else 0.0, hears
            else:
                numbers += *_OUT_OF_VIEW, hears
        self._pack(*numbers)
        if self._placed_moves != knowledge.moves:
            self._place_objects()
        _PACK_POINT(self._here_buffer, 0, x * scale, y * scale)
        self._shifts.dot(self._here, self._offsets)
        return knowledge.values.copy()

    def _destination(self, point: tuple[float, float]) -> tuple[float, float]:
        """A seat's earlier holder may have aimed off the map."""
        east, north = self._scenario.map.width / 2, self._scenario.map.height / 2
        return min(max(point[0], -east), east), min(max(point[1], -north), north)

    def _place_objects(self) -> None:
        shifts = [0.0] * self._shifts.size
        for number, (x, y) in self._knowledge.resting.items():
            shifts[6 * number - 6 : 6 * number] = -1, 0, x * self._scale, 0, -1, y * self._scale
        self._shifts.ravel()[:] = shifts
        self._placed_moves = self._knowledge.moves
