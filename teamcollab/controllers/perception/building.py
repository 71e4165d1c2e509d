"""Draws what never moves: sky, floor, zones and walls.

Each pixel is given an index into one table of colours, since arithmetic on indices costs a third
of that on colours.
"""

from itertools import pairwise
from math import ceil, hypot

import numpy as np
from numpy.typing import NDArray

from teamcollab.controllers.perception import colours
from teamcollab.controllers.perception.colours import Floats, hazy, room_colour, sunlight
from teamcollab.controllers.perception.lens import EYE_HEIGHT_M, Frame, Lens, Rays
from teamcollab.physics import WALL_RADIUS, Floor
from teamcollab.protocol import PublicScenario

WALL_HEIGHT_M = 1.9
_TRIM_M = 0.1
_SKIRTING_M = 0.14
_RIM_M = 0.08
_PLAN_CELLS_PER_M = 8
_FAR_M = 1000.0
# Arrays of a whole picture would be fresh memory each time, which costs more than the sums.
_STRIP_PIXELS = 13_000


class Building:
    def __init__(self, scenario: PublicScenario, floor: Floor, lens: Lens) -> None:
        self._lens = lens
        self._goal_radius = None if scenario.goal else scenario.goal_radius
        self._faces = _wall_faces(floor)
        self._extent = ceil(max(floor.half_width, floor.half_height)) + 1
        metres = np.arange(-self._extent, self._extent, 1 / _PLAN_CELLS_PER_M)
        metres += 0.5 / _PLAN_CELLS_PER_M
        # Twice the number of the room, or 0, plus 1 on every other floor tile.
        self._plan = np.zeros((len(metres), len(metres)), np.uint8)
        for number, room in reversed(list(enumerate(scenario.map.rooms, 1))):
            (west, east), (south, north) = metres.searchsorted([room.x, room.y])
            self._plan[west:east, south:north] = 2 * number
        stripes = (np.floor(metres) % 2).astype(np.uint8)
        checks = stripes[:, None] ^ stripes
        self._plan += checks

        numbers = range(1, len(scenario.map.rooms) + 1)
        self._paint = np.array([colours.HALL_WALL, *(room_colour(n, 0.4, 0.6) for n in numbers)])
        self._trim = np.array([colours.HALL_TRIM, *(room_colour(n, 0.7, 0.8) for n in numbers)])
        floors = [colours.HALL_FLOOR, *(room_colour(n, 0.4, 0.38) for n in numbers)]
        floors += colours.ZONE, colours.GOAL
        tiles = np.array([*(c * shade for c in floors for shade in (1, 1.1)), colours.GOAL_RIM])
        self._goal, self._rim = len(tiles) - 3, len(tiles) - 1
        self._marked = self._plan.copy() if scenario.map.zones else self._plan
        """The plan with its zones, whose colour the walls do not take."""
        for zone in scenario.map.zones:
            (west, east), (south, north) = metres.searchsorted([zone.x, zone.y])
            inner = slice(west + 1, east - 1), slice(south + 1, north - 1)
            self._marked[west:east, south:north] = self._rim
            self._marked[inner] = checks[inner] + self._goal - 2 * (zone.name != scenario.goal)
        floor_depth = -EYE_HEIGHT_M / lens.upward[lens.horizon :]
        glow = np.linspace(0, 1, lens.horizon)[:, None] ** 2
        sky = colours.SKY + (colours.HAZE - colours.SKY) * glow
        floor_rows = hazy(tiles, floor_depth[:, None, None]).reshape(-1, 3)
        self._table = np.concatenate([sky, floor_rows]).astype(np.uint8)
        starts = [*range(lens.horizon), *range(lens.horizon, len(self._table), len(tiles))]
        self._row_starts = np.array(starts, np.int32)[:, None]
        self._depth = np.empty((lens.height, lens.width), np.float32)
        step = _STRIP_PIXELS // lens.width
        edges = *range(0, lens.horizon, step), *range(lens.horizon, lens.height, step), lens.height
        self._strips = [slice(*pair) for pair in pairwise(edges)]

    def draw(self, rays: Rays) -> Frame:
        lens = self._lens
        depth, bands = self._walls(rays)
        table = np.concatenate([self._table, bands])
        first_band = len(self._table) + 3 * np.arange(lens.width, dtype=np.int32)
        image = np.empty((lens.height, lens.width, 3), np.uint8)
        for rows in self._strips:
            height = EYE_HEIGHT_M + lens.upward[rows, None] * depth
            band = (height > _SKIRTING_M).view(np.uint8) + (height > WALL_HEIGHT_M - _TRIM_M)
            behind = self._row_starts[rows]
            if rows.start >= lens.horizon:
                behind = behind + self._floor_tiles(rays, rows)
            index = np.where((height >= 0) & (height <= WALL_HEIGHT_M), first_band + band, behind)
            table.take(index, axis=0, out=image[rows], mode="clip")
        # Nothing is below the floor or above the walls, so only walls can hide anything.
        self._depth[:] = depth
        return Frame(lens, rays, image, self._depth)

    def _floor_tiles(self, rays: Rays, rows: slice) -> NDArray[np.uint8]:
        depth = -EYE_HEIGHT_M / self._lens.upward[rows, None]
        x, y = rays.x + depth * rays.dx, rays.y + depth * rays.dy
        tiles = self._look_up(self._marked, x, y)
        if self._goal_radius is None:
            return tiles
        squared = x * x + y * y
        if (in_goal := squared <= self._goal_radius**2).any():
            np.copyto(tiles, self._goal + (tiles & 1), where=in_goal)
            tiles[in_goal & (squared > (self._goal_radius - _RIM_M) ** 2)] = self._rim
        return tiles

    def _look_up(self, plan: NDArray[np.uint8], x: Floats, y: Floats) -> NDArray[np.uint8]:
        i, j = (((metres + self._extent) * _PLAN_CELLS_PER_M).astype(np.int32) for metres in (x, y))
        # Points off the plan are behind an outer wall, so any value will do for them.
        return plan.take(i * len(plan) + j, mode="clip")

    def _walls(self, rays: Rays) -> tuple[Floats, NDArray[np.uint8]]:
        """For each column, the nearest wall's depth, and its skirting, panel and trim colours."""
        x, y, along_x, along_y, length = self._faces.T[:, :, None]
        to_x, to_y = x - rays.x, y - rays.y
        turn = rays.dx * along_y - rays.dy * along_x
        facing = turn < -1e-9
        turn[~facing] = -1
        depths = (to_x * along_y - to_y * along_x) / turn
        spans = (to_x * rays.dy - to_y * rays.dx) / turn
        depths[~(facing & (depths > 0) & (spans > -1e-4) & (spans < length + 1e-4))] = _FAR_M
        nearest, columns = depths.argmin(axis=0), np.arange(self._lens.width)
        depth, span = depths[nearest, columns], spans[nearest, columns]
        out_x, out_y = along_y[nearest, 0], -along_x[nearest, 0]
        beside_x = rays.x + depth * rays.dx + 0.2 * out_x
        room = self._look_up(self._plan, beside_x, rays.y + depth * rays.dy + 0.2 * out_y) // 2
        panels = self._paint[room] * (1 - 0.05 * (np.floor(span) % 2))[:, None]
        bands = np.stack(np.broadcast_arrays(colours.SKIRTING, panels, self._trim[room]), axis=1)
        lit = hazy(bands * sunlight(out_x, out_y)[:, None, None], depth[:, None, None])
        return depth, lit.reshape(-1, 3).astype(np.uint8)


def _wall_faces(floor: Floor) -> Floats:
    """Each wall's four faces, anticlockwise, as a start, a direction and a length."""
    faces = []
    for x1, y1, x2, y2 in (*floor.outer_walls, *floor.walls):
        length = hypot(x2 - x1, y2 - y1)
        along_x, along_y = (x2 - x1) / length, (y2 - y1) / length
        x, y = x1 + WALL_RADIUS * (along_y - along_x), y1 - WALL_RADIUS * (along_x + along_y)
        for side in (length + 2 * WALL_RADIUS, 2 * WALL_RADIUS) * 2:
            faces.append((x, y, along_x, along_y, side))
            x, y = x + side * along_x, y + side * along_y
            along_x, along_y = -along_y, along_x
    return np.array(faces, np.float32)
