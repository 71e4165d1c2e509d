"""Whether a robot may begin a lift or a job, and what it is told if not."""

from teamcollab.protocol import Refused
from teamcollab.protocol.scenario import Effort
from teamcollab.world.bodies import Robot, Thing
from teamcollab.world.stage import Stage
from teamcollab.world.task import Task, ask


def unknown_object(stage: Stage, action: str, number: int) -> Refused | None:
    if number > stage.scenario.last_object:
        return stage.refusal(action, "unknown_object", object=number)
    return None


def thing_at_hand(stage: Stage, robot: Robot, action: str, number: int) -> Thing | Refused:
    if refusal := unknown_object(stage, action, number):
        return refusal
    if robot.load:
        message = stage.words.say("refusal.hands_full", object=robot.load.number)
        return Refused(stage.tick, action, "hands_full", message, number)
    if number > len(stage.things) or not stage.can_reach(robot, stage.things[number - 1]):
        # One answer for all that is not here, or it would tell of things out of sight.
        reach = f"{stage.scenario.reach:g}"
        return stage.refusal(action, "out_of_reach", object=number, reach=reach)
    return stage.things[number - 1]


def unmet_demand(
    task: Task, robot: Robot, action: str, thing: Thing, verb: str, effort: Effort | None
) -> Refused | None:
    stage, number = task.world, thing.number
    if effort is None:
        return stage.refusal(action, "impossible", object=number, verb=verb)
    if refusal := shortfall_refusal(stage, robot, action, number, verb, effort):
        return refusal
    message = ask(_objection, task, robot, thing, verb)
    return Refused(stage.tick, action, "task", message, number) if message else None


def shortfall_refusal(
    stage: Stage, robot: Robot, action: str, number: int, verb: str, effort: Effort
) -> Refused | None:
    """If the robot and those beside it are not enough. It asks nothing of the task."""
    helpers = [helper.name for helper in stage.helpers(robot)]
    match stage.scenario.shortfall(effort, robot.name, helpers):
        case "too_weak":
            return stage.refusal(action, "too_heavy", object=number, strength=stage.strength(robot))
        case None:
            return None
        case code:
            able = (r for r in stage.names if stage.scenario.is_among(r, effort.helped_by))
            wanted = " or ".join(name for name in able if name != robot.name)
            values = {"verb": verb, "robots": effort.robots, "helpers": wanted}
            return stage.refusal(action, code, "", object=number, **values)


def _objection(task: Task, robot: Robot, thing: Thing, verb: str) -> str | None:
    key = task.objection(robot, thing, verb)
    return key and task.world.words.say(key, object=thing.number, verb=verb)
