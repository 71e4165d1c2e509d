"""Walls, the goal and free space, as in `physics/floor.py`."""

import numpy as np

from teamcollab.tasks.hazards.batch.arrays import RESTING, Array, Record
from teamcollab.tasks.hazards.batch.compiling import compiled


@compiled
def to_millimetre(metres: float) -> float:
    return float(np.rint(metres * 1000) / 1000)


@compiled
def is_within(dx: float, dy: float, radius: float) -> bool:
    return dx * dx + dy * dy <= radius * radius


@compiled
def in_goal(rules: Record, x: float, y: float) -> bool:
    if rules.has_goal_zone:
        zone = rules.goal_zone
        return bool(zone[0] <= x <= zone[1] and zone[2] <= y <= zone[3])
    return is_within(x, y, rules.goal_radius)


@compiled
def to_wall(rules: Record, wall: int, x: float, y: float) -> tuple[float, float]:
    """The way from a point to the nearest one on a wall's centre line."""
    walls = rules.walls
    ax, ay = walls[wall, 0] - x, walls[wall, 1] - y
    dx, dy = walls[wall, 2] - walls[wall, 0], walls[wall, 3] - walls[wall, 1]
    share = min(max(-(ax * dx + ay * dy) / (dx * dx + dy * dy), 0.0), 1.0)
    return ax + share * dx, ay + share * dy


@compiled
def sees(rules: Record, ax: float, ay: float, bx: float, by: float) -> bool:
    walls, ux, uy = rules.walls, bx - ax, by - ay
    for wall in range(rules.wall_count):
        cx, cy = walls[wall, 0] - ax, walls[wall, 1] - ay
        dx, dy = walls[wall, 2] - ax, walls[wall, 3] - ay
        vx, vy = dx - cx, dy - cy
        if (cx * vy - cy * vx) * ((cx - ux) * vy - (cy - uy) * vx) > 0:
            continue
        first, second = ux * cy - uy * cx, ux * dy - uy * dx
        if first == 0 and second == 0:
            # All four lie on one line, and neither point can be in the wall.
            if cx * (cx - ux) + cy * (cy - uy) < 0:
                return False
        elif first * second <= 0:
            return False
    return True


@compiled
def in_range(rules: Record, x: float, y: float, other: Record, radius: float) -> bool:
    """Whether a robot or a box is this near to a point, with no wall between."""
    return is_within(other.x - x, other.y - y, radius) and sees(rules, x, y, other.x, other.y)


@compiled
def has_room(rules: Record, x: float, y: float, radius: float) -> bool:
    """Whether a disc lies on the floor without touching a wall."""
    margin = radius + rules.wall_radius
    if abs(x) > rules.half_width - margin or abs(y) > rules.half_height - margin:
        return False
    for wall in range(rules.wall_count):
        dx, dy = to_wall(rules, wall, x, y)
        if is_within(dx, dy, margin):
            return False
    return True


@compiled
def is_apart(rules: Record, robots: Array, boxes: Array, x: float, y: float, radius: float) -> bool:
    """Whether a disc touches no robot, and the circle about no resting box."""
    for robot in robots:
        if is_within(robot.x - x, robot.y - y, radius + rules.robot_radius):
            return False
    for box in boxes:
        if box.status == RESTING and is_within(box.x - x, box.y - y, radius + rules.box_radius):
            return False
    return True
