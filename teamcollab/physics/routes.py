"""Shortest routes for a round robot among walls and boxes.

The search is A* over obstacles' corners. An obstacle's corners join it only once the obstacle
has blocked a leg, so the cost follows what is in the way rather than the size of the map.

Routes keep a margin, and treat boxes as discs. A driven robot can enter gaps that this closes, so
where there is no such route, a second search takes the exact shapes and scrapes past them.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import atan2, cos, dist, hypot, sin, sqrt, tau

from teamcollab.physics.floor import WALL_RADIUS, Floor, Point, Segment, bounds, nearest_on_segment
from teamcollab.physics.obstacle import CORNER_ANGLE, Corner, Obstacle

_MARGIN = 0.02
_SCRAPE = 0.006
_GRAZING = sin(CORNER_ANGLE / 2) + 0.02
_RING_POINTS = 12
_RINGS = 6
_RING_STEP = 0.15


def route_length(start: Point, route: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise((start, *route)))


class Router:
    """Plans around the floor's walls and the boxes that it has been told of."""

    def __init__(self, floor: Floor, robot_radius: float, box_size: float) -> None:
        self.floor = floor
        self._robot_radius = robot_radius
        self._box_size = box_size
        self._box_clearance = robot_radius + box_size * sqrt(0.5) + _MARGIN
        wall_clearance = robot_radius + WALL_RADIUS + _MARGIN
        self._max_x = floor.half_width - wall_clearance
        self._max_y = floor.half_height - wall_clearance
        self._obstacles = [Obstacle(wall, wall_clearance) for wall in floor.walls]
        self._boxes: dict[int, Obstacle] = {}

    def add_box(self, key: int, centre: Point) -> None:
        self.remove_box(key)
        self._boxes[key] = Obstacle.disc(centre, self._box_clearance)
        self._obstacles.append(self._boxes[key])

    def remove_box(self, key: int) -> None:
        if key in self._boxes:
            self._obstacles.remove(self._boxes.pop(key))

    def is_free(self, point: Point) -> bool:
        """Whether a robot can stand at the point."""
        return self._is_free(*point, self._obstacles)

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether a robot can drive straight from one point to the other."""
        return _blocker(*start, *end, self._obstacles) is None

    def route(
        self,
        start: Point,
        goal: Point,
        robots: Sequence[Point] = (),
        *,
        barriers: Sequence[Segment] = (),
        squeeze: bool = True,
        gap: float = 3 * _MARGIN,
    ) -> list[Point] | None:
        """The waypoints after `start`, also avoiding `robots` and `barriers`; None for no way.

        Where something covers the goal, the route ends beside it, on the goal's side of any wall.
        Without `squeeze`, only a route that keeps its margin will do. `gap` is kept from `robots`.
        """
        clearance = 2 * self._robot_radius + gap
        others = [Obstacle.disc(robot, clearance) for robot in robots]
        others += [Obstacle(span, self._robot_radius + WALL_RADIUS + _MARGIN) for span in barriers]
        obstacles = self._obstacles + others
        x = min(max(goal[0], -self._max_x), self._max_x)
        y = min(max(goal[1], -self._max_y), self._max_y)
        if not _covering(x, y, obstacles) and _blocker(*start, x, y, obstacles) is None:
            return [(x, y)]
        tried = []
        for ends in self._ends(start, x, y, obstacles):
            if route := self._search(start, (x, y), ends, obstacles, 0):
                return route
            tried.append(ends)
        if not squeeze:
            return None
        walls = [Obstacle(w, self._robot_radius + WALL_RADIUS - _SCRAPE) for w in self.floor.walls]
        for ends in tried:
            # Walls alone are quick to search, and often settle it.
            for exact in (walls + others, walls + others + self._box_edges()):
                if not (route := self._search(start, (x, y), ends, exact, _MARGIN + _SCRAPE)):
                    break
            else:
                return route
        return None

    def _box_edges(self) -> list[Obstacle]:
        edges = []
        for box in self._boxes.values():
            west, south, east, north = bounds(box.segment, self._box_size / 2)
            corners = (west, south), (east, south), (east, north), (west, north), (west, south)
            edges += [
                Obstacle((*one, *other), self._robot_radius - _SCRAPE)
                for one, other in pairwise(corners)
            ]
        return edges

    def _is_free(self, x: float, y: float, obstacles: list[Obstacle]) -> bool:
        return abs(x) <= self._max_x and abs(y) <= self._max_y and not _covering(x, y, obstacles)

    def _ends(
        self, start: Point, x: float, y: float, obstacles: list[Obstacle]
    ) -> Iterator[list[Point]]:
        """The goal itself if it is free; otherwise the nearest free points, then farther ones."""
        covering = _covering(x, y, obstacles)
        if not covering:
            yield [(x, y)]
            return
        deepest = max(covering, key=lambda obstacle: obstacle.depth(x, y))
        core_x, core_y = nearest_on_segment(x, y, deepest.segment)
        if hypot(x - core_x, y - core_y) > 0.01:
            first_angle = atan2(y - core_y, x - core_x)
        else:
            first_angle = atan2(start[1] - y, start[0] - x)
        angles = [first_angle + tau * step / _RING_POINTS for step in range(_RING_POINTS)]

        extent = deepest.clearance + _RINGS * _RING_STEP
        near = [
            each
            for each in obstacles
            if each.west - extent < x < each.east + extent
            and each.south - extent < y < each.north + extent
        ]

        is_open = all(each.is_disc for each in near)

        def ring(number: int) -> list[Point]:
            radius = deepest.depth(x, y) + 0.012 + number * _RING_STEP
            points = ((x + radius * cos(angle), y + radius * sin(angle)) for angle in angles)
            return [
                point
                for point in points
                if self._is_free(*point, near) and (is_open or self.floor.sees(point, (x, y)))
            ]

        rings = filter(None, map(ring, range(_RINGS)))
        yield next(rings, [])
        # A search that fails is dear, so the remaining rings share one.
        yield [point for points in rings for point in points]

    def _search(
        self, start: Point, goal: Point, ends: list[Point], obstacles: list[Obstacle], leeway: float
    ) -> list[Point] | None:
        """`leeway` is how much nearer than usual the route may come to the outer walls."""
        if not ends:
            return None
        # Ends have no outward direction, so any leg may lead to them.
        nodes: list[Corner] = [(*start, 0, 0), *((*end, 0.0, 0.0) for end in ends)]
        slack = dist(ends[-1], goal)
        max_x, max_y = self._max_x + leeway, self._max_y + leeway
        remaining = [0.0] * len(nodes)
        reached = {0: (0.0, 0)}
        joined: list[Obstacle] = []
        legs: list[tuple[float, float, int, int]] = []

        def offer(source: int, first_target: int) -> None:
            x, y, out_x, out_y = nodes[source]
            so_far = reached[source][0]
            for target in range(first_target, len(nodes)):
                to_x, to_y, to_out_x, to_out_y = nodes[target]
                dx, dy = to_x - x, to_y - y
                length = hypot(dx, dy)
                # A shortest route only grazes corners; the extra is for points hard by one.
                limit = _GRAZING * length + 0.05
                if (
                    -limit <= dx * to_out_x + dy * to_out_y <= limit
                    and -limit <= dx * out_x + dy * out_y <= limit
                    and target not in reached
                ):
                    cost = so_far + length
                    heappush(legs, (cost + remaining[target], cost, target, source))

        offer(0, 1)
        while legs:
            _, cost, target, source = heappop(legs)
            if target in reached:
                continue
            blocker = _blocker(*nodes[source][:2], *nodes[target][:2], obstacles)
            if blocker is None:
                reached[target] = cost, source
                if target <= len(ends):
                    route = []
                    while target:
                        route.append(nodes[target][:2])
                        target = reached[target][1]
                    return route[::-1]
                offer(target, 1)
            elif blocker not in joined:
                joined.append(blocker)
                first_new = len(nodes)
                for corner in blocker.corners:
                    if abs(corner[0]) <= max_x and abs(corner[1]) <= max_y:
                        nodes.append(corner)
                        remaining.append(max(dist(corner[:2], goal) - slack, 0))
                for source in reached:
                    offer(source, first_new)
        return None


def _covering(x: float, y: float, obstacles: list[Obstacle]) -> list[Obstacle]:
    return [
        each
        for each in obstacles
        if each.west < x < each.east and each.south < y < each.north and each.depth(x, y) > 0
    ]


def _blocker(
    ax: float, ay: float, bx: float, by: float, obstacles: list[Obstacle]
) -> Obstacle | None:
    low_x, high_x = (ax, bx) if ax < bx else (bx, ax)
    low_y, high_y = (ay, by) if ay < by else (by, ay)
    for obstacle in obstacles:
        if (
            obstacle.west < high_x
            and obstacle.east > low_x
            and obstacle.south < high_y
            and obstacle.north > low_y
            and obstacle.blocks((ax, ay, bx, by))
        ):
            return obstacle
    return None
