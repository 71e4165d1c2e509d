"""Sensing and talking, and what a seat keeps of them, as in `hazards/learning/memory.py`."""

from teamcollab.tasks.hazards.batch.arrays import NONE, RESTING, Array, Record
from teamcollab.tasks.hazards.batch.compiling import compiled
from teamcollab.tasks.hazards.batch.geometry import in_range


@compiled
def sense(
    rules: Record, robots: Array, boxes: Array, odds: Array, beliefs: Array, own: int
) -> None:
    robot, radius = robots[own], rules.sensing_radius
    for number in range(len(boxes)):
        box, belief = boxes[number], beliefs[own, number]
        if belief.sources >> own & 1:
            continue
        is_read = False
        if box.status == RESTING:
            is_read = in_range(rules, robot.x, robot.y, box, radius)
        else:
            for carrier in robots:
                if carrier.load == number:
                    is_read = in_range(rules, robot.x, robot.y, carrier, radius)
        if is_read:
            robot.unreported += 1
            belief.news = robot.unreported
            _take_reading(rules, belief, odds, own, number)


@compiled
def report(rules: Record, robot: Record, odds: Array, beliefs: Array, own: int) -> None:
    """Tells its newest reading that nobody has heard."""
    for number in range(beliefs.shape[1]):
        if beliefs[own, number].news == robot.unreported:
            beliefs[own, number].news = 0
            for hearer in range(len(beliefs)):
                if robot.hearers >> hearer & 1:
                    _take_reading(rules, beliefs[hearer, number], odds, own, number)
    robot.unreported -= 1


@compiled
def say(
    rules: Record, tick: int, robot: Record, beliefs: Array, said_until: Array, own: int, which: int
) -> None:
    topic = robot.nearest if robot.load == NONE else robot.load
    for hearer in range(len(beliefs)):
        if robot.hearers >> hearer & 1:
            for sentence in range(rules.sentences):
                if int(rules.implies[which]) >> sentence & 1:
                    said_until[hearer, own, sentence] = tick + rules.echo_ticks
            if rules.asks_help[which]:
                beliefs[hearer, topic].help_until = tick + rules.echo_ticks


@compiled
def take_the_air(rules: Record, robot: Record) -> bool:
    """False if it has spoken too often in the last second."""
    count, ticks = 0, robot.spoke
    while ticks:
        count, ticks = count + 1, ticks & (ticks - 1)
    if count >= rules.utterances_per_second:
        return False
    robot.spoke |= 1
    return True


@compiled
def _take_reading(rules: Record, belief: Record, odds: Array, source: int, number: int) -> None:
    belief.sources |= 1 << source
    weighed = rules.prior
    for each in range(len(odds)):
        if belief.sources >> each & 1:
            weighed *= odds[each, number]
    belief.danger = weighed / (weighed + 1 - rules.prior)
