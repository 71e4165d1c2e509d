"""The pymunk space: round robots among fixed walls and boxes."""

from collections.abc import Mapping, Sequence
from math import dist, hypot, inf

import pymunk

from teamcollab.physics.floor import WALL_RADIUS, Floor, Point, Segment

# A robot at rest is too heavy for the solver to move it on another's account.
_DRIVEN_MASS = 1.0
_RESTING_MASS = 1e6
# After its last motion, the solver may still ease a body out of a wall for this many steps.
_SETTLING_STEPS = 3
_CONTACT_M = 0.004
_LOOKOUT_M = 1.0
_ROBOT = pymunk.ShapeFilter(categories=1)
_FIXED_ONLY = pymunk.ShapeFilter(mask=pymunk.ShapeFilter.ALL_MASKS() ^ _ROBOT.categories)

_Limit = tuple[float, float, float]
"""A direction, and how far a robot may move along it."""

_NO_CLEARING = (0.0, 0.0), 0.0

# pymunk wraps attribute setting in a hook that is only for type checkers, and is slow.
_set_force, _set_mass = (vars(pymunk.Body)[name].fset for name in ("force", "mass"))


class Arena:
    """Moves robots, given by index, at the velocities asked for, as far as contacts allow."""

    def __init__(self, floor: Floor, starts: Sequence[Point], radius: float, step_s: float) -> None:
        self.positions = list(starts)
        self._radius = radius
        self._step_s = step_s
        self._force_per_metre = _DRIVEN_MASS / step_s**2
        self._space = pymunk.Space()
        # With no momentum kept, a force sets the velocity that the solver then limits. Setting
        # the velocity itself would move a body before the solver had seen the wall.
        self._space.damping = 0
        self._space.collision_slop = 0.005
        self._space.collision_bias = 0
        for x1, y1, x2, y2 in (*floor.outer_walls, *floor.walls):
            self._space.add(
                pymunk.Segment(self._space.static_body, (x1, y1), (x2, y2), WALL_RADIUS)
            )
        self._bodies = [pymunk.Body(_RESTING_MASS, float("inf")) for _ in starts]
        for body, start in zip(self._bodies, starts, strict=True):
            body.position = start
            circle = pymunk.Circle(body, radius)
            circle.filter = _ROBOT
            self._space.add(body, circle)
        self._fixtures: dict[int | str, pymunk.Shape] = {}
        self._driven: set[int] = set()
        # The sum of each step's longest move. No two robots close by more than twice as much.
        self._closing = 0.0
        self._alone_until = [-inf] * len(starts)
        self._settling = [_SETTLING_STEPS] * len(starts)
        self._surveys: list[tuple[Point, list[_Limit]] | None] = [None] * len(starts)
        # The centre and radius of a disc in which a robot is well within its survey's limits.
        self._clearings = [_NO_CLEARING] * len(starts)

    def add_box(self, key: int, centre: Point, size: float) -> None:
        (x, y), half = centre, size / 2
        west, south, east, north = x - half, y - half, x + half, y + half
        corners = [(west, south), (east, south), (east, north), (west, north)]
        self._add(key, pymunk.Poly(self._space.static_body, corners))

    def add_barrier(self, key: str, span: Segment) -> None:
        """A wall that can be taken away again."""
        self._add(key, pymunk.Segment(self._space.static_body, span[:2], span[2:], WALL_RADIUS))

    def remove(self, key: int | str) -> None:
        self._space.remove(self._fixtures.pop(key))

    def _add(self, key: int | str, shape: pymunk.Shape) -> None:
        self._fixtures[key] = shape
        self._space.add(shape)
        self._settling = [_SETTLING_STEPS] * len(self._bodies)
        self._surveys = [None] * len(self._bodies)
        self._clearings = [_NO_CLEARING] * len(self._bodies)

    def step(self, velocities: Mapping[int, Point]) -> list[tuple[int, float]]:
        """Advance one step, and return each robot that moved with the distance it covered."""
        step_s, settling, positions = self._step_s, self._settling, self.positions
        bodies, force_per_metre = self._bodies, self._force_per_metre
        closing, alone_until, clearings = self._closing, self._alone_until, self._clearings
        if velocities.keys() != self._driven:
            for index in velocities.keys() ^ self._driven:
                _set_mass(bodies[index], _DRIVEN_MASS if index in velocities else _RESTING_MASS)
            self._driven = set(velocities)
        unhindered: list[Point | None] = [None] * len(bodies)
        for index, (vx, vy) in velocities.items():
            dx, dy = vx * step_s, vy * step_s
            (x, y), (centre, room) = positions[index], clearings[index]
            aim, stride = (x + dx, y + dy), hypot(dx, dy)
            is_alone = closing + stride <= alone_until[index]
            if is_alone and dist(aim, centre) < room:
                unhindered[index] = aim
            else:
                if limits := [] if is_alone else self._robot_limits(index, stride):
                    dx, dy = _slide(dx, dy, limits)
                if fixed := self._fixed_limits(index, dx, dy):
                    dx, dy = _slide(vx * step_s, vy * step_s, limits + fixed)
                elif not limits:
                    unhindered[index] = aim
            _set_force(bodies[index], (dx * force_per_metre, dy * force_per_metre))
            settling[index] = _SETTLING_STEPS
        if not (velocities or any(settling)):
            return []
        self._space.step(step_s)
        moved, longest = [], 0.0
        for index, place in enumerate(unhindered):
            if not settling[index]:
                continue
            # Reading a body costs more than the whole step, so one that touches nothing is not.
            if place is None:
                is_still = settling[index] < _SETTLING_STEPS and self._touches_nothing(index)
                place = positions[index] if is_still else self._solved_place(index)
            distance = dist(place, positions[index])
            if distance > 1e-6:
                positions[index] = place
                settling[index] = _SETTLING_STEPS
                moved.append((index, distance))
                if distance > longest:
                    longest = distance
            else:
                settling[index] -= 1
        self._closing += longest
        return moved

    def _touches_nothing(self, index: int) -> bool:
        centre, room = self._clearings[index]
        is_alone = self._closing <= self._alone_until[index]
        return is_alone and dist(self.positions[index], centre) < room

    def _solved_place(self, index: int) -> Point:
        # pymunk applies the solved velocity only as its next step begins. Looking ahead to that
        # lets an action show in the tick that it is taken.
        body = self._bodies[index]
        (x, y), (vx, vy) = body.position, body.velocity
        return x + vx * self._step_s, y + vy * self._step_s

    def _robot_limits(self, index: int, stride: float) -> list[_Limit]:
        """The robots that this one could run into within a step of this length."""
        x, y = self.positions[index]
        limits = []
        touching = 2 * self._radius
        near = touching + 2 * stride
        nearest = inf
        for other, (other_x, other_y) in enumerate(self.positions):
            if other == index:
                continue
            east = other_x - x if other_x > x else x - other_x
            north = other_y - y if other_y > y else y - other_y
            apart = east if east > north else north
            if apart < nearest:
                nearest = apart
            if apart < near:
                distance = hypot(other_x - x, other_y - y) or 1e-9
                # Each of the two may close half of the gap, so neither ever shoves the other.
                gap = max(distance - touching, 0) / 2
                limits.append(((other_x - x) / distance, (other_y - y) / distance, gap))
        self._alone_until[index] = self._closing + (nearest - touching) / 2 - 1e-6
        return limits

    def _fixed_limits(self, index: int, dx: float, dy: float) -> list[_Limit]:
        """The walls and boxes near a robot, or nothing if this move is sure to miss them.

        The solver would meet one only once the robot was in it, by as much as a whole step.
        """
        x, y = position = self.positions[index]
        # Shapes are convex, so the limits found at one spot hold around it, and queries are slow.
        if survey := self._surveys[index]:
            (from_x, from_y), limits = survey
            shift_x, shift_y = x + dx - from_x, y + dy - from_y
            room = _LOOKOUT_M - hypot(shift_x, shift_y)
            for to_x, to_y, gap in limits:
                spare = gap - _CONTACT_M - (shift_x * to_x + shift_y * to_y)
                if spare < 0:
                    break
                if spare < room:
                    room = spare
            else:
                if hypot(shift_x, shift_y) < _LOOKOUT_M:
                    self._clearings[index] = (x + dx, y + dy), room - _CONTACT_M
                    return []
        limits = [
            (-hit.gradient.x, -hit.gradient.y, max(hit.distance - self._radius + _CONTACT_M, 0))
            for hit in self._space.point_query(position, self._radius + _LOOKOUT_M, _FIXED_ONLY)
        ]
        self._surveys[index], self._clearings[index] = (position, limits), _NO_CLEARING
        return limits


def _slide(dx: float, dy: float, limits: list[_Limit]) -> Point:
    """The move that keeps within every limit and makes the most headway along (dx, dy)."""
    slides = [
        (dx - excess * to_x, dy - excess * to_y)
        for to_x, to_y, gap in limits
        if (excess := dx * to_x + dy * to_y - gap) > 0
    ]
    moves = []
    for x, y in slides or [(dx, dy)]:
        for to_x, to_y, gap in limits:
            if (closing := x * to_x + y * to_y) > gap + 1e-9:
                x, y = x * gap / closing, y * gap / closing
        moves.append((x, y))
    if len(moves) == 1:
        return moves[0]
    return max(moves, key=lambda move: move[0] * dx + move[1] * dy)
