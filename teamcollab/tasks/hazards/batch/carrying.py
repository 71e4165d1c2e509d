"""Lifting, bearing and unloading, as in `world/mechanics/carrying.py`."""

from math import cos, sin, tau

from teamcollab.tasks.hazards.batch.arrays import (
    CARRIED,
    COLLECTED,
    FREE,
    LIFTING,
    LOWERING,
    NONE,
    RESTING,
    Array,
    Record,
)
from teamcollab.tasks.hazards.batch.compiling import compiled
from teamcollab.tasks.hazards.batch.geometry import (
    has_room,
    in_goal,
    in_range,
    is_apart,
    sees,
    to_millimetre,
)

_LANDING_STEP_M = 0.2
_LANDING_RINGS = 40


@compiled
def pick_up(rules: Record, tick: int, robot: Record, box: Record) -> None:
    is_at_hand = box.status == RESTING and in_range(rules, robot.x, robot.y, box, rules.reach)
    if is_at_hand and box.weight <= robot.strength:
        box.status, robot.load = CARRIED, robot.nearest
        robot.handling, robot.handling_ends = LIFTING, tick + rules.lift_ticks


@compiled
def bear(rules: Record, game: Record, robots: Array, boxes: Array, robot: Record) -> None:
    """A tick of carrying."""
    box, strength = boxes[robot.load], 0
    for other in robots:
        if strength < box.weight:
            strength += in_range(rules, robot.x, robot.y, other, rules.strength_radius)
    falls, is_due = strength < box.weight, game.tick >= robot.handling_ends
    if falls or (is_due and robot.handling == LOWERING):
        robot.load, robot.handling = NONE, FREE
        if in_goal(rules, robot.x, robot.y):
            box.status, box.x, box.y = COLLECTED, robot.x, robot.y
            game.collected += 1
            game.dangerous_collected += box.dangerous
            robot.net += 1 if box.dangerous else -1
        else:
            _land(rules, robots, boxes, robot, box)
            box.status = RESTING
            robot.net -= falls and box.dangerous
            for other in robots:
                other.leeway = 0.0
    elif is_due:
        robot.handling = FREE


@compiled
def _land(rules: Record, robots: Array, boxes: Array, robot: Record, box: Record) -> None:
    """With no free spot in sight, the box stays where it was lifted from."""
    for ring in range(_LANDING_RINGS):
        distance = rules.box_radius + rules.robot_radius + 0.03 + _LANDING_STEP_M * ring
        count = 12 + 4 * ring
        for turn in range(count):
            # Ahead, then to the left and the right by turns.
            angle = robot.heading + tau * ((turn + 1) // 2 if turn % 2 else -turn // 2) / count
            x = to_millimetre(robot.x + distance * cos(angle))
            y = to_millimetre(robot.y + distance * sin(angle))
            if (
                not in_goal(rules, x, y)
                and has_room(rules, x, y, rules.box_radius)
                and sees(rules, robot.x, robot.y, x, y)
                and is_apart(rules, robots, boxes, x, y, rules.box_radius)
            ):
                box.x, box.y = x, y
                return
