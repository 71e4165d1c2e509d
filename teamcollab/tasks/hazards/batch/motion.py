"""A tick of driving. Robots slide as in `physics/arena.py`, with no solver after that."""

from math import inf, sqrt

from teamcollab.tasks.hazards.batch.arrays import NONE, RESTING, SENSE, STOP, Array, Record
from teamcollab.tasks.hazards.batch.compiling import compiled
from teamcollab.tasks.hazards.batch.geometry import is_within, to_wall

_CONTACT_M = 0.004


@compiled
def move(rules: Record, robots: Array, boxes: Array, actions: Array, limits: Array) -> None:
    """`limits` is scratch space. A row is a direction, and how far a robot may move along it."""
    touching = 2 * rules.robot_radius
    for index in range(len(robots)):
        robot, action = robots[index], actions[index]
        robot.dx = robot.dy = 0.0
        if action == STOP or action >= SENSE or robot.handling:
            continue
        stride = rules.stride * (1.0 if robot.load == NONE else rules.loaded_speed_factor)
        robot.dx, robot.dy = rules.drives[action, 0] * stride, rules.drives[action, 1] * stride
        count = 0
        for other in range(len(robots)):
            dx, dy = robots[other].x - robot.x, robots[other].y - robot.y
            if other != index and is_within(dx, dy, touching + 2 * stride):
                # Each of the two may close half of the gap, so neither ever shoves the other.
                count = _limit(limits, count, dx, dy, touching, 0.5)
        if robot.leeway < stride:
            count = _fixed_limits(rules, robot, boxes, stride, limits, count)
        robot.leeway -= stride
        if count:
            _slide(robot, limits, count)
    for robot in robots:
        robot.x += robot.dx
        robot.y += robot.dy


@compiled
def _limit(limits: Array, count: int, dx: float, dy: float, touching: float, share: float) -> int:
    distance = max(sqrt(dx * dx + dy * dy), 1e-9)
    limits[count, 0], limits[count, 1] = dx / distance, dy / distance
    limits[count, 2] = max(distance - touching, 0.0) * share
    return count + 1


@compiled
def _fixed_limits(
    rules: Record, robot: Record, boxes: Array, stride: float, limits: Array, count: int
) -> int:
    """Adds the walls and boxes within a stride, and notes how far off the nearest of them is."""
    from_box = rules.robot_radius - _CONTACT_M
    from_wall = from_box + rules.wall_radius
    nearest_wall = nearest_box = inf
    for wall in range(rules.wall_count + 4):
        dx, dy = to_wall(rules, wall, robot.x, robot.y)
        nearest_wall = min(nearest_wall, dx * dx + dy * dy)
        if is_within(dx, dy, from_wall + stride):
            count = _limit(limits, count, dx, dy, from_wall, 1.0)
    half = rules.half_box
    for box in boxes:
        if box.status == RESTING:
            dx, dy = box.x - robot.x, box.y - robot.y
            dx, dy = dx - min(max(dx, -half), half), dy - min(max(dy, -half), half)
            nearest_box = min(nearest_box, dx * dx + dy * dy)
            if is_within(dx, dy, from_box + stride):
                count = _limit(limits, count, dx, dy, from_box, 1.0)
    robot.leeway = min(sqrt(nearest_wall) - from_wall, sqrt(nearest_box) - from_box)
    return count


@compiled
def _slide(robot: Record, limits: Array, count: int) -> None:
    """Changes its move to the one that keeps within every limit and makes the most headway."""
    dx, dy, best = robot.dx, robot.dy, -inf
    for along in range(count):
        excess = dx * limits[along, 0] + dy * limits[along, 1] - limits[along, 2]
        if excess <= 0:
            continue
        x, y = dx - excess * limits[along, 0], dy - excess * limits[along, 1]
        for other in range(count):
            closing, gap = x * limits[other, 0] + y * limits[other, 1], limits[other, 2]
            if closing > gap + 1e-9:
                x, y = x * gap / closing, y * gap / closing
        if x * dx + y * dy > best:
            robot.dx, robot.dy, best = x, y, x * dx + y * dy
