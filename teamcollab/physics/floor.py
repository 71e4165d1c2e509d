"""Walls, and what they hide."""

from collections.abc import Iterable
from math import dist, hypot, inf

Point = tuple[float, float]
Segment = tuple[float, float, float, float]

WALL_RADIUS = 0.1


def nearest_on_segment(x: float, y: float, segment: Segment) -> Point:
    ax, ay, bx, by = segment
    dx, dy = bx - ax, by - ay
    along = (x - ax) * dx + (y - ay) * dy
    if along <= 0:
        return ax, ay
    length_squared = dx * dx + dy * dy
    if along >= length_squared:
        return bx, by
    share = along / length_squared
    return ax + share * dx, ay + share * dy


def distance_to_segment(x: float, y: float, segment: Segment) -> float:
    near_x, near_y = nearest_on_segment(x, y, segment)
    return hypot(x - near_x, y - near_y)


def segments_cross(first: Segment, second: Segment) -> bool:
    """Whether two segments meet. Touching counts, so nothing slips through a joint of walls."""
    ax, ay, bx, by = first
    cx, cy, dx, dy = second
    ux, uy, vx, vy = bx - ax, by - ay, dx - cx, dy - cy
    turn = ux * vy - uy * vx
    if turn == 0:
        # Parallel segments meet only where they overlap on one line.
        if (cx - ax) * vy != (cy - ay) * vx or (cx - ax) * uy != (cy - ay) * ux:
            return False
        low, high = sorted((first[:2], first[2:]))
        return low <= max(second[:2], second[2:]) and min(second[:2], second[2:]) <= high
    along_first = ((cx - ax) * vy - (cy - ay) * vx) / turn
    along_second = ((cx - ax) * uy - (cy - ay) * ux) / turn
    return 0 <= along_first <= 1 and 0 <= along_second <= 1


def bounds(segment: Segment, margin: float = 0) -> Segment:
    """West, south, east and north edge."""
    ax, ay, bx, by = segment
    return min(ax, bx) - margin, min(ay, by) - margin, max(ax, bx) + margin, max(ay, by) + margin


class Floor:
    """A rectangle about the origin with inner walls."""

    def __init__(self, width: float, height: float, walls: Iterable[Segment]) -> None:
        self.half_width = width / 2
        self.half_height = height / 2
        self.walls = tuple(walls)
        self.set_screens(())

    def set_screens(self, screens: Iterable[Segment]) -> None:
        """What blocks sight besides the walls, such as closed doors."""
        opaque = (*self.walls, *screens)
        self._bounded = [(*bounds(wall), wall) for wall in opaque]
        self._open_m = min((distance_to_segment(0, 0, wall) for wall in opaque), default=inf) - 1e-9

    @property
    def outer_walls(self) -> tuple[Segment, ...]:
        x, y = self.half_width, self.half_height
        return (-x, -y, x, -y), (x, -y, x, y), (x, y, -x, y), (-x, y, -x, -y)

    def sees(self, start: Point, end: Point) -> bool:
        """Whether no wall stands between two points."""
        (ax, ay), (bx, by) = start, end
        # Teams spend much of their time in the open space about the goal.
        if hypot(ax, ay) < self._open_m > hypot(bx, by):
            return True
        low_x, high_x = (ax, bx) if ax < bx else (bx, ax)
        low_y, high_y = (ay, by) if ay < by else (by, ay)
        for west, south, east, north, wall in self._bounded:
            if west > high_x or east < low_x or south > high_y or north < low_y:
                continue
            if segments_cross((ax, ay, bx, by), wall):
                return False
        return True

    def within(self, start: Point, end: Point, radius: float) -> bool:
        """Whether two points are in range of each other with no wall between."""
        return dist(start, end) <= radius and self.sees(start, end)

    def has_room(self, point: Point, radius: float) -> bool:
        """Whether a disc lies on the floor without touching a wall."""
        x, y = point
        margin = radius + WALL_RADIUS
        return (
            abs(x) <= self.half_width - margin
            and abs(y) <= self.half_height - margin
            and all(distance_to_segment(x, y, wall) >= margin for wall in self.walls)
        )
