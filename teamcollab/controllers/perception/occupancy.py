"""The floor as a grid of 1 m cells."""

from enum import IntEnum
from math import ceil, dist, floor

import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers.perception.viewer import Viewer
from teamcollab.physics.floor import Segment
from teamcollab.protocol import PublicScenario, State

_SAMPLES_PER_M = 20
# A cell that a wall reaches the middle of is not part of the door beside it.
_DOORPOST_M = 0.55


class Cell(IntEnum):
    """What a cell holds. A robot hides a thing, and a thing hides the floor plan."""

    UNSEEN = -1
    FREE = 0
    WALL = 1
    OBJECT = 2
    """Of no declared kind."""
    ROBOT = 3
    CARRIER = 4
    ME = 5
    ZONE = 6
    OPEN_DOOR = 7
    CLOSED_DOOR = 8
    THING = 10
    """Plus the index of its kind in `OccupancyMap.kinds`."""
    OBSTACLE = 60
    """The same, for a thing that fills a doorway."""


class OccupancyMap(Viewer):
    """Cells are centred on whole metres, with north at the top and the origin in the middle."""

    def __init__(self, scenario: PublicScenario) -> None:
        super().__init__(scenario)
        self.kinds = tuple(sorted(scenario.kinds))
        self._east = floor(scenario.map.width / 2 + 0.5)
        self._north = floor(scenario.map.height / 2 + 0.5)
        blank = Cell.FREE if scenario.view_radius is None else Cell.UNSEEN
        self._plan = np.full((2 * self._north + 1, 2 * self._east + 1), blank, np.int8)
        for zone in scenario.map.zones:
            top, left = self.cell(ceil(zone.x[0]), floor(zone.y[1]))
            bottom, right = self.cell(floor(zone.x[1]), ceil(zone.y[0]))
            self._plan[top : bottom + 1, left : right + 1] = Cell.ZONE
            self._plan[self.cell(*zone.centre)] = Cell.ZONE
        self._plan[[0, -1], :] = self._plan[:, [0, -1]] = Cell.WALL
        for wall in scenario.map.walls:
            self._plan[self._cells_along(wall)] = Cell.WALL
        self._doorways = {
            name: self._cells_along(door.span, margin_m=_DOORPOST_M)
            for name, door in self._doors.items()
        }
        for cells in self._doorways.values():
            self._plan[cells] = Cell.OPEN_DOOR

    @property
    def highest(self) -> int:
        """No cell of this scenario has a higher value."""
        if self.kinds:
            return (Cell.OBSTACLE if self._doors else Cell.THING) + len(self.kinds) - 1
        return int(Cell.CLOSED_DOOR if self._doors or self._scenario.map.zones else Cell.ME)

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """The row and column that hold a point."""
        return self._north - floor(y + 0.5), self._east + floor(x + 0.5)

    def centre(self, row: int, column: int) -> tuple[int, int]:
        """The x and y of a cell's centre."""
        return column - self._east, self._north - row

    def render(self, state: State) -> NDArray[np.int8]:
        """A new array of `Cell` values."""
        grid = self._plan.copy()
        if radius := self._scenario.sight_of(state.me.name):
            reach = ceil(radius)
            top, left = (max(index - reach, 0) for index in self.cell(state.me.x, state.me.y))
            near = grid[top : top + 2 * reach + 1, left : left + 2 * reach + 1]
            for row, column in np.argwhere(near == Cell.UNSEEN).tolist():
                if self._sees(state, *self.centre(top + row, left + column)):
                    near[row, column] = Cell.FREE
        for door in self._closed:
            grid[self._doorways[door.name]] = Cell.CLOSED_DOOR
        for seen in self._grounded(state):
            if seen.status != "resting":
                continue
            if seen.kind is None:
                grid[self.cell(seen.x, seen.y)] = Cell.OBJECT
            elif seen.door:
                grid[self._doorways[seen.door]] = Cell.OBSTACLE + self.kinds.index(seen.kind)
            else:
                grid[self.cell(seen.x, seen.y)] = Cell.THING + self.kinds.index(seen.kind)
        for robot in sorted(state.robots, key=lambda robot: robot.carrying is not None):
            grid[self.cell(robot.x, robot.y)] = Cell.CARRIER if robot.carrying else Cell.ROBOT
        grid[self.cell(state.me.x, state.me.y)] = Cell.ME
        return grid

    def _cells_along(self, line: Segment, margin_m: float = 0) -> tuple[tuple[int, ...], ...]:
        """Their rows and their columns, as an index."""
        samples = ceil(dist(line[:2], line[2:]) * _SAMPLES_PER_M) + 1
        points = np.linspace(line[:2], line[2:], samples).tolist()
        left_out = min(round(margin_m * _SAMPLES_PER_M), (samples - 1) // 2)
        cells = {self.cell(x, y) for x, y in points[left_out : samples - left_out]}
        return tuple(zip(*cells, strict=True))
