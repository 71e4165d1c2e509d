"""Where robots and boxes start, as in `world/setup/placement.py`.

That one also searches for a route to each, which is slow. Where the floor is in one piece and every
box has a lane all round it, there always is one. Any other scene is left to the reference.
"""

from contextlib import suppress
from math import cos, isnan, nan, sin, sqrt, tau
from typing import Any

import numpy as np
from scipy import ndimage

from teamcollab.protocol import InputError
from teamcollab.tasks.hazards.batch.arrays import BOX, ROBOT, Array, Record
from teamcollab.tasks.hazards.batch.compiling import compiled, kernel
from teamcollab.tasks.hazards.batch.geometry import has_room, in_goal, is_apart, to_millimetre
from teamcollab.world import Scenario, Scene
from teamcollab.world.installed import draw_scene

_TRIES = 200
_TRIALS = 500
_SPARE_SEEDS = 20
_ROUTE_MARGIN_M = 0.02
_CELL_M = 0.05
_MOST_CELLS_ACROSS = 1000


class Placement:
    def __init__(self, scenario: Scenario, rules: Record) -> None:
        _by_the_reference(scenario, np.random.default_rng(0))
        self._scenario, self._rules = scenario, rules
        rooms = np.array([(*room.x, *room.y) for room in scenario.map.rooms], float)
        self._rooms = rooms[np.arange(scenario.objects) % len(rooms)]
        self._robots = np.zeros(scenario.robots, ROBOT)
        self._boxes = np.zeros(scenario.objects, BOX)
        fixed: list[Any] = [(self._robots, scenario.robot_names, scenario.scripted_robots)]
        fixed += [(self._boxes, range(1, scenario.objects + 1), scenario.scripted_objects)]
        for bodies, names, scripts in fixed:
            given = [scripts[name].position if name in scripts else None for name in names]
            bodies["x"], bodies["y"] = np.transpose([each or (nan, nan) for each in given])
        self.is_quick = self._is_in_one_piece() and self._has_lanes()

    def draw(self, rng: np.random.Generator, count: int) -> tuple[Array, Array]:
        """The robots and the boxes of some new worlds, blank but for their places."""
        robots, boxes = np.tile(self._robots, (count, 1)), np.tile(self._boxes, (count, 1))
        is_placed = np.zeros(count, bool)
        if self.is_quick:
            _place(self._rules, rng, self._rooms, robots, boxes, is_placed)
        for world in np.flatnonzero(~is_placed):
            scene = _by_the_reference(self._scenario, rng)
            for bodies, starts in (robots, scene.robots), (boxes, scene.objects):
                bodies["x"][world], bodies["y"][world] = np.transpose([(s.x, s.y) for s in starts])
        return robots, boxes

    def _has_lanes(self) -> bool:
        robots, boxes = np.tile(self._robots, (_TRIALS, 1)), np.tile(self._boxes, (_TRIALS, 1))
        is_placed = np.zeros(_TRIALS, bool)
        _place(self._rules, np.random.default_rng(0), self._rooms, robots, boxes, is_placed)
        return bool(is_placed.all())

    def _is_in_one_piece(self) -> bool:
        """Whether a robot can get from anywhere in the goal and the rooms to anywhere else there.

        It is judged on a grid, for a robot a cell thinner and for one a cell stouter.
        """
        plan, goal = self._scenario.map, self._scenario.area(None)
        cell = max(_CELL_M, max(plan.width, plan.height) / _MOST_CELLS_ACROSS)
        xs, ys = (np.arange(-side / 2, side / 2, cell) for side in (plan.width, plan.height))
        x, y = np.meshgrid(xs, ys, indexing="ij", sparse=True)
        matters = (np.hypot(x, y) <= self._scenario.goal_radius) & (goal is None)
        for area in (*plan.rooms, goal) if goal else plan.rooms:
            matters |= (x == x.clip(*area.x)) & (y == y.clip(*area.y))
        is_free = np.empty(matters.shape, bool)
        fixed = self._boxes[~np.isnan(self._boxes["x"])]
        for radius in self._scenario.robot_radius + _ROUTE_MARGIN_M + np.array([-cell, cell]):
            _survey(self._rules, self._robots[:0], fixed, xs, ys, radius, is_free)
            pieces, _ = ndimage.label(is_free, np.ones((3, 3)))
            if len(np.unique(pieces[is_free & matters])) != 1:
                return False
        return True


def _by_the_reference(scenario: Scenario, rng: np.random.Generator) -> Scene:
    """Raises InputError for a scenario that leaves no room or no way."""
    # On a crowded floor the odd seed finds no room, which must not end hours of training.
    for _ in range(_SPARE_SEEDS):
        with suppress(InputError):
            return draw_scene(scenario, rng.bytes(16).hex())
    return draw_scene(scenario, rng.bytes(16).hex())


@kernel
def _survey(
    rules: Record, robots: Array, boxes: Array, xs: Array, ys: Array, radius: float, is_free: Array
) -> None:
    for column in range(len(xs)):
        for row in range(len(ys)):
            x, y = xs[column], ys[row]
            is_clear = is_apart(rules, robots, boxes, x, y, radius)
            is_free[column, row] = is_clear and has_room(rules, x, y, radius)


@compiled
def _point_in(rng: np.random.Generator, area: Array) -> tuple[float, float]:
    x = area[0] + (area[1] - area[0]) * rng.random()
    return to_millimetre(x), to_millimetre(area[2] + (area[3] - area[2]) * rng.random())


@kernel
def _place(
    rules: Record,
    rng: np.random.Generator,
    rooms: Array,
    all_robots: Array,
    all_boxes: Array,
    is_placed: Array,
) -> None:
    """Gives a place to each body whose `x` is not a number, and so is near to nothing."""
    lane = rules.box_radius + 2 * rules.robot_radius + 0.1
    extent = min(rules.goal_radius, 2 * max(rules.half_width, rules.half_height))
    for world in range(len(is_placed)):
        robots, boxes, failures = all_robots[world], all_boxes[world], 0
        for number in range(len(boxes)):
            box, tries = boxes[number], 0
            while isnan(box.x) and tries < _TRIES:
                (x, y), tries = _point_in(rng, rooms[number]), tries + 1
                is_free = not in_goal(rules, x, y) and has_room(rules, x, y, lane)
                if is_free and is_apart(rules, robots, boxes, x, y, lane):
                    box.x, box.y = x, y
            failures += isnan(box.x)
        for robot in robots:
            tries = 0
            while isnan(robot.x) and tries < _TRIES:
                tries += 1
                if rules.has_goal_zone:
                    x, y = _point_in(rng, rules.goal_zone)
                else:
                    radius = max(extent - rules.robot_radius, 0.0) * sqrt(rng.random())
                    angle = rng.random() * tau
                    x, y = to_millimetre(radius * cos(angle)), to_millimetre(radius * sin(angle))
                is_free = has_room(rules, x, y, rules.robot_radius + _ROUTE_MARGIN_M)
                if is_free and is_apart(rules, robots, boxes, x, y, rules.robot_radius + 0.05):
                    robot.x, robot.y = x, y
            failures += isnan(robot.x)
        is_placed[world] = failures == 0
