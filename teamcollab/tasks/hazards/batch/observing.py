"""Each seat's vector and mask, in the order of `hazards/learning/layout.py`."""

from math import cos, inf, sin

import numpy as np

from teamcollab.tasks.hazards.batch.arrays import CARRIED, COLLECTED, NONE, RESTING, Array, Record
from teamcollab.tasks.hazards.batch.compiling import compiled, kernel
from teamcollab.tasks.hazards.batch.geometry import in_goal, in_range, is_within, to_millimetre
from teamcollab.tasks.hazards.batch.stepping import is_possible


@kernel
def observe(
    rules: Record,
    games: Array,
    robots: Array,
    boxes: Array,
    beliefs: Array,
    said_until: Array,
    which: Array,
    vectors: Array,
    masks: Array,
) -> None:
    """Writes every number of the worlds in `which`."""
    for world in which:
        team, things, tick = robots[world], boxes[world], games[world].tick
        _find_company(rules, team)
        for own in range(len(team)):
            out, known = vectors[world, own], beliefs[world, own]
            at = _write_surroundings(rules, tick, team, things, known, own, out)
            _write_memory(rules, tick, team, things, known, said_until[world, own], own, out[at:])
            for action in range(masks.shape[2]):
                masks[world, own, action] = is_possible(rules, team[own], action)


@compiled
def _find_company(rules: Record, robots: Array) -> None:
    for own in range(len(robots)):
        robot = robots[own]
        robot.strength, robot.hearers = 1, 0
        for mate in range(own):
            other = robots[mate]
            if is_within(other.x - robot.x, other.y - robot.y, rules.radio_radius):
                robot.hearers |= 1 << mate
                other.hearers |= 1 << own
            if in_range(rules, robot.x, robot.y, other, rules.strength_radius):
                robot.strength += 1
                other.strength += 1


@compiled
def _facts(
    rules: Record, box: Record, belief: Record, own: int, robots: int
) -> tuple[float, float, float]:
    """The danger and the weight that a seat gives an object, and whether it has sensed it."""
    is_told = rules.reveals and box.status == COLLECTED
    danger = 1.0 * box.dangerous if is_told else 1.0 * belief.danger
    weight = min(box.weight / robots, 1.0) if belief.sources else 0.0
    return danger, weight, 1.0 * (belief.sources >> own & 1)


@compiled
def _write_surroundings(
    rules: Record, tick: int, robots: Array, boxes: Array, beliefs: Array, own: int, out: Array
) -> int:
    """It also notes the nearest box, and whether to lift it. Returns how much it wrote."""
    robot, count = robots[own], len(robots)
    scale = 0.5 / max(rules.half_width, rules.half_height)
    # A seat is told poses in thousandths.
    x, y, heading = to_millimetre(robot.x), to_millimetre(robot.y), to_millimetre(robot.heading)
    for at in range(21):
        out[at] = 0
    out[0], out[1], out[2], out[3] = x * scale, y * scale, cos(heading), sin(heading)
    out[4], out[5], out[6] = robot.load != NONE, robot.handling != 0, robot.strength / count
    out[7], out[8] = in_goal(rules, robot.x, robot.y), 1 - tick / rules.last_tick
    if robot.load != NONE:
        out[12], out[13], _ = _facts(rules, boxes[robot.load], beliefs[robot.load], own, count)
    at = 21
    for step in range(1, count):
        mate = own + step - count * (own + step >= count)
        other = robots[mate]
        out[at], out[at + 3], out[at + 4] = 1, other.load != NONE, robot.hearers >> mate & 1
        out[at + 1] = (to_millimetre(other.x) - x) * scale
        out[at + 2] = (to_millimetre(other.y) - y) * scale
        at += 5
    nearest, least = NONE, inf
    for number in range(len(boxes)):
        box, dx, dy = boxes[number], 0.0, 0.0
        if box.status == RESTING:
            dx, dy = box.x - x, box.y - y
            if dx * dx + dy * dy < least:
                nearest, least = number, dx * dx + dy * dy
        out[at], out[at + 1] = dx * scale, dy * scale
        at += 2
    robot.nearest, robot.can_lift = nearest, False
    if nearest != NONE:
        box = boxes[nearest]
        in_reach = in_range(rules, x, y, box, rules.reach)
        danger, weight, sensed = _facts(rules, box, beliefs[nearest], own, count)
        out[14], out[15], out[16] = 1, (box.x - x) * scale, (box.y - y) * scale
        out[17], out[18], out[19], out[20] = in_reach, danger, weight, sensed
        robot.can_lift = in_reach and robot.load == NONE and weight <= robot.strength / count
    return at


@compiled
def _write_memory(
    rules: Record,
    tick: int,
    robots: Array,
    boxes: Array,
    beliefs: Array,
    said_until: Array,
    own: int,
    out: Array,
) -> None:
    robot, count = robots[own], len(robots)
    out[0], out[1], out[2] = robot.benign_accuracy, robot.dangerous_accuracy, robot.voted
    at = 2 + count
    for step in range(1, count):
        mate = own + step - count * (own + step >= count)
        out[2 + step] = robots[mate].voted
        for sentence in range(rules.sentences):
            out[at] = tick < said_until[mate, sentence]
            at += 1
    for number in range(len(boxes)):
        # An unsigned index spares Numba its test for a negative one.
        box, belief, row = boxes[number], beliefs[number], np.uint32(at + 7 * number)
        out[row], out[row + 1] = box.status == RESTING, box.status == CARRIED
        out[row + 2], out[row + 6] = box.status == COLLECTED, tick < belief.help_until
        out[row + 3], out[row + 4], out[row + 5] = _facts(rules, box, belief, own, count)
