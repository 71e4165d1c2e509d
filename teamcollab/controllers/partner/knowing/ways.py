"""How far places are and which door is in the way, without a route search.

Doors cut the floor into regions. A walk is reckoned as straight lines from door to door.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import ceil, dist, sqrt
from typing import NamedTuple

from teamcollab.physics import Floor, Point
from teamcollab.physics.floor import bounds, segments_cross
from teamcollab.protocol.scenario import Map

_FINEST_CELL_M = 0.5
_MOST_CELLS = 20_000
# Off the middle, so that no cell's point lies on a wall of round coordinates.
_WITHIN_CELL = 0.487, 0.471
_BESIDE_A_DOOR_M = 0.3

Cell = tuple[int, int]


class Way(NamedTuple):
    metres: float
    barred_by: str | None = None
    """The first door on it that this robot cannot pass."""


class Layout:
    def __init__(self, plan: Map) -> None:
        self.floor = Floor(plan.width, plan.height, plan.walls)
        self.doors = {door.name: door for door in plan.doors}
        self.centres = {door.name: door.centre for door in plan.doors}
        self._shut = Floor(plan.width, plan.height, (*plan.walls, *(d.span for d in plan.doors)))
        side = max(_FINEST_CELL_M, sqrt(plan.width * plan.height / _MOST_CELLS))
        self._columns, self._rows = ceil(plan.width / side), ceil(plan.height / side)
        self._size = plan.width / self._columns, plan.height / self._rows
        self._regions = self._flood()
        self.region_of = lru_cache(maxsize=4096)(self._region_of)
        self.sides = {name: self._sides_of(name) for name in self.doors}
        self.doors_of: dict[int, list[str]] = defaultdict(list)
        for name, sides in self.sides.items():
            for region in sides:
                self.doors_of[region].append(name)

    def _region_of(self, point: Point) -> int:
        i, j = own = self._cell(*point)
        around = ((i + di, j + dj) for di in (0, -1, 1) for dj in (0, -1, 1))
        cells = (c for c in around if c in self._regions and self._shut.sees(point, self._point(c)))
        return self._regions[next(cells, own)]

    def _cell(self, x: float, y: float) -> Cell:
        i = int((x + self.floor.half_width) / self._size[0])
        j = int((y + self.floor.half_height) / self._size[1])
        return min(max(i, 0), self._columns - 1), min(max(j, 0), self._rows - 1)

    def _point(self, cell: Cell) -> Point:
        return (
            (cell[0] + _WITHIN_CELL[0]) * self._size[0] - self.floor.half_width,
            (cell[1] + _WITHIN_CELL[1]) * self._size[1] - self.floor.half_height,
        )

    def _cuts(self) -> set[tuple[Cell, Cell]]:
        cuts = set()
        for wall in self._shut.walls:
            west, south, east, north = bounds(wall, max(self._size))
            (left, low), (right, high) = self._cell(west, south), self._cell(east, north)
            for i in range(left, right + 1):
                for j in range(low, high + 1):
                    for other in (i + 1, j), (i, j + 1):
                        if segments_cross((*self._point((i, j)), *self._point(other)), wall):
                            cuts |= {((i, j), other), (other, (i, j))}
        return cuts

    def _flood(self) -> dict[Cell, int]:
        cuts = self._cuts()
        regions = {(i, j): -1 for i in range(self._columns) for j in range(self._rows)}
        for region, first in enumerate(regions):
            if regions[first] >= 0:
                continue
            regions[first], front = region, [first]
            while front:
                i, j = cell = front.pop()
                for other in (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1):
                    if regions.get(other) == -1 and (cell, other) not in cuts:
                        regions[other] = region
                        front.append(other)
        return regions

    def _sides_of(self, name: str) -> tuple[int, ...]:
        (x1, y1, x2, y2), (x, y) = self.doors[name].span, self.centres[name]
        share = _BESIDE_A_DOOR_M / dist((x1, y1), (x2, y2))
        dx, dy = (y1 - y2) * share, (x2 - x1) * share
        return tuple(sorted({self.region_of((x + dx, y + dy)), self.region_of((x - dx, y - dy))}))


layout_of = lru_cache(maxsize=8)(Layout)


class Ways:
    """The ways from one place. Passing a barred door adds its toll, so an open way wins."""

    def __init__(self, layout: Layout, start: Point, tolls: Mapping[str, float]) -> None:
        self._layout, self._start, self._tolls = layout, start, tolls
        self._region = layout.region_of(start)
        self.to_door: dict[str, Way] = {}
        centres = layout.centres
        front = [(dist(start, centres[door]), door, "") for door in layout.doors_of[self._region]]
        heapify(front)
        offered = {door: metres for metres, door, _ in front}
        while front:
            metres, door, bar = heappop(front)
            if door in self.to_door:
                continue
            self.to_door[door] = Way(metres, bar or None)
            if door in tolls:
                metres, bar = metres + tolls[door], bar or door
            for region in layout.sides[door]:
                # No way through a door leads sooner to another door of the first region.
                for other in layout.doors_of[region] if region != self._region else ():
                    total = metres + dist(centres[door], centres[other])
                    if total < offered.get(other, total + 1):
                        offered[other] = total
                        heappush(front, (total, other, bar))

    def to(self, point: Point) -> Way | None:
        """None where walls alone seem to shut the place off."""
        layout, best = self._layout, None
        region = layout.region_of(point)
        if region == self._region:
            return Way(dist(self._start, point))
        for door in layout.doors_of[region]:
            if way := self.to_door.get(door):
                toll = self._tolls.get(door, 0)
                metres = way.metres + toll + dist(layout.centres[door], point)
                if best is None or metres < best.metres:
                    best = Way(metres, way.barred_by or (door if toll else None))
        return best
