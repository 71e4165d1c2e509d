"""A map as 1 m cells, and a robot's situation in it as one number that a Q-table is indexed by."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, dist, hypot, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.machines.machine import LOCAL_EVENTS
from teamcollab.physics import Floor, Point, Router
from teamcollab.protocol import DEFAULT_TASK, InputError, Rules, Settings
from teamcollab.protocol.scenario import Map, Radius

Numbers = NDArray[np.intp]

ACTIONS = ("do_nothing", "up", "left", "right", "down", "pick_up", "drop")
PICK_UP, DROP = ACTIONS.index("pick_up"), ACTIONS.index("drop")
RESTING, CARRIED, HELD, COLLECTED = range(4)
"""The object lies on the floor, is with the teammate, is with this robot, or is in the goal."""

PAIR = "the task hazards with 2 robots, 1 object, and no view_radius, kinds, doors or profiles"
MAX_CELLS = 400
_STEPS = ((0, 0), (0, 1), (-1, 0), (1, 0), (0, -1), (0, 0), (0, 0))
# Two robots can be this much farther apart than the centres of their cells.
_SLACK_M = sqrt(2)


def is_pair(rules: Rules) -> bool:
    if rules.task != DEFAULT_TASK or rules.kinds or rules.map.doors or rules.profiles or rules.goal:
        return False
    return (rules.robots, rules.objects, rules.view_radius) == (2, 1, None)


class Terrain(Settings):
    """The settings that a grid, and so a trained policy, depends on."""

    map: Map
    goal_radius: Radius
    strength_radius: Radius
    robot_radius: Radius

    @classmethod
    def of(cls, rules: Rules) -> "Terrain":
        return cls(**{name: getattr(rules, name) for name in cls.model_fields})


class Grid:
    """Cells are centred on whole metres. Each table has a row for each cell."""

    def __init__(self, terrain: Terrain) -> None:
        self.floor = floor = Floor(terrain.map.width, terrain.map.height, terrain.map.walls)
        router = Router(floor, terrain.robot_radius, 0)
        east, north = ceil(floor.half_width), ceil(floor.half_height)
        points = ((x, y) for y in range(-north, north + 1) for x in range(-east, east + 1))
        self.centres: list[Point] = [point for point in points if router.is_free(point)]
        self.size = len(self.centres)
        if self.size > MAX_CELLS:
            raise InputError(
                f"map: {self.size} cells of 1 m are too many for a Q-table; use up to {MAX_CELLS}"
            )
        self._numbers = {centre: cell for cell, centre in enumerate(self.centres)}
        self.after = np.array([list(self._steps(centre, router)) for centre in self.centres])
        """By action, the cell that it leads to."""
        well_inside = max(terrain.goal_radius - 0.5, 0)
        self.is_goal = np.array([hypot(*at) <= well_inside for at in self.centres])
        self.in_rooms = np.flatnonzero([terrain.map.room_at(*at) or 0 for at in self.centres])
        self.touches = np.zeros((self.size, self.size), np.bool_)
        """By another cell, whether it is this one or a step away."""
        self.touches[np.arange(self.size)[:, None], self.after] = True
        self.strengthens = self._within(terrain.strength_radius)
        """By the teammate's cell, whether it adds its strength."""
        close = self._within(terrain.strength_radius - _SLACK_M)
        self.escorts = close & self.strengthens[self.after].all(axis=1)
        """By the teammate's cell, whether it is sure to do so after any one step."""
        self.situations = 2 * self.size * (self.size + 1)

    def cell_at(self, x: float, y: float) -> int:
        """The nearest cell on this side of any wall."""
        rounded = round(x), round(y)
        if rounded in self._numbers and self.floor.sees((x, y), rounded):
            return self._numbers[rounded]
        nearest = min(
            self.centres, key=lambda at: (not self.floor.sees((x, y), at), dist(at, (x, y)))
        )
        return self._numbers[nearest]

    def situation(self, own: Any, box: Any, status: Any, escorted: Any) -> Any:
        """For numbers or arrays of them. A collected object leaves no situation; it gives 0."""
        with_load = 2 * self.size**2 + 2 * own + escorted
        without = (status * self.size + own) * self.size + box
        return np.where(status == HELD, with_load, without * (status != COLLECTED))

    def label(self, own: Any, box: Any, status: Any, escorted: Any) -> Any:
        """The local events that hold, as bits."""
        holds = {
            "at_object": self.touches[own, box] & (status != COLLECTED),
            "holding": status == HELD,
            "carried": status == CARRIED,
            "escorted": escorted & (status == HELD),
            "in_goal": self.is_goal[own],
            "collected": status == COLLECTED,
        }
        return sum(holds[event] * (1 << bit) for bit, event in enumerate(LOCAL_EVENTS))

    def every_situation(self) -> tuple[Numbers, Numbers, Numbers]:
        """The robot's cell, the object's cell and its status, in the order of `situation`."""
        status, own, box = np.indices((2, self.size, self.size)).reshape(3, -1)
        loaded = np.arange(self.size).repeat(2)
        held = np.full(len(loaded), HELD)
        return np.append(own, loaded), np.append(box, loaded), np.append(status, held)

    def _steps(self, centre: Point, router: Router) -> Iterator[int]:
        for dx, dy in _STEPS:
            beside = centre[0] + dx, centre[1] + dy
            is_open = beside != centre and beside in self._numbers
            yield self._numbers[beside if is_open and router.is_clear(centre, beside) else centre]

    def _within(self, radius: float) -> NDArray[np.bool_]:
        within = self.floor.within
        return np.array([[within(a, b, radius) for b in self.centres] for a in self.centres])


grid_for = lru_cache(maxsize=4)(Grid)
