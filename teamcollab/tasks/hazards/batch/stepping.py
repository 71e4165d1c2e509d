"""A step of every world: the actions, and then its ticks, as in `world/world.py`."""

from teamcollab.tasks.hazards.batch.arrays import (
    FREE,
    LOWERING,
    NONE,
    PICK_UP,
    PUT_DOWN,
    REPORT,
    SAY,
    SENSE,
    STOP,
    TIMED_OUT,
    VOTED,
    Array,
    Record,
)
from teamcollab.tasks.hazards.batch.carrying import bear, pick_up
from teamcollab.tasks.hazards.batch.compiling import compiled, kernel
from teamcollab.tasks.hazards.batch.knowing import report, say, sense, take_the_air
from teamcollab.tasks.hazards.batch.motion import move


@compiled
def is_possible(rules: Record, robot: Record, action: int) -> bool:
    """The action mask. It goes by what the seat knew at its last observation."""
    if action == PICK_UP:
        return bool(robot.can_lift)
    if action == PUT_DOWN:
        return bool(robot.load != NONE and robot.handling == FREE)
    if action == REPORT:
        return bool(robot.hearers != 0 and robot.unreported != 0)
    if SAY <= action < SAY + rules.sentences:
        has_topic = robot.load != NONE or robot.nearest != NONE
        return bool(robot.hearers != 0 and (has_topic or not rules.has_blank[action - SAY]))
    return True


@kernel
def advance(
    rules: Record,
    games: Array,
    all_robots: Array,
    all_boxes: Array,
    odds: Array,
    beliefs: Array,
    said_until: Array,
    actions: Array,
    limits: Array,
) -> None:
    for world in range(len(games)):
        game, robots, boxes = games[world], all_robots[world], all_boxes[world]
        votes = 0
        for turn in range(len(robots)):
            own = (game.tick + turn) % len(robots)
            robot, action = robots[own], actions[world, own]
            if action == STOP or not is_possible(rules, robot, action):
                pass
            elif action < SENSE:
                robot.heading = rules.drives[action, 2]
            elif action == SENSE:
                sense(rules, robots, boxes, odds[world], beliefs[world], own)
            elif action == PICK_UP:
                pick_up(rules, game.tick, robot, boxes[robot.nearest])
            elif action == PUT_DOWN:
                robot.handling, robot.handling_ends = LOWERING, game.tick + rules.lower_ticks
            elif action == SAY + rules.sentences:
                robot.voted = not robot.voted
            elif not take_the_air(rules, robot):
                pass
            elif action == REPORT:
                report(rules, robot, odds[world], beliefs[world], own)
            else:
                say(rules, game.tick, robot, beliefs[world], said_until[world], own, action - SAY)
            if not rules.voting:
                robot.voted = game.collected == len(boxes)
            votes += robot.voted
            robot.spoke = robot.spoke << min(rules.period, rules.second) & (1 << rules.second) - 1
        for _ in range(rules.period):
            game.tick += 1
            move(rules, robots, boxes, actions[world], limits)
            for robot in robots:
                if robot.load != NONE:
                    bear(rules, game, robots, boxes, robot)
            if votes == len(robots) or game.tick >= rules.last_tick:
                game.ended = VOTED if votes == len(robots) else TIMED_OUT
                break
