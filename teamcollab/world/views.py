"""What each seat may know, built up from an allow-list and never cut down from the truth."""

from teamcollab.protocol import Ended, OwnStatus, RobotView, State, Summary
from teamcollab.protocol.outcome import ThingTruth
from teamcollab.protocol.starts import ThingStart
from teamcollab.world.world import World


def robot_views(world: World) -> tuple[RobotView, ...]:
    """Every robot as an onlooker sees it, to the millimetre."""
    views = []
    for robot in world.robots:
        x, y = robot.position
        view = RobotView(
            robot.name,
            round(x * 1000) / 1000,
            round(y * 1000) / 1000,
            round(robot.heading * 1000) / 1000,
            robot.load.number if robot.load else None,
        )
        if robot.job:
            view.working = robot.job.thing.number
        views.append(view)
    return tuple(views)


def seat_state(world: World, index: int, views: tuple[RobotView, ...]) -> State:
    """The state for the robot at `index`, given this tick's `robot_views`."""
    robot, view = world.robots[index], views[index]
    end = world.ground.destination(robot)
    if end and not world.sight.sees(robot, end):
        # A route that ends short of its goal would tell of an object out of sight.
        end = world.ground.goal(robot)
    me = OwnStatus(
        view.name,
        view.x,
        view.y,
        view.heading,
        view.carrying,
        world.strength(robot),
        robot.handling,
        end and (round(end[0] * 1000) / 1000, round(end[1] * 1000) / 1000),
        world.radio.hearers(robot),
        world.ground.in_goal(robot.position),
        robot.voted,
    )
    if job := robot.job:
        me.working, me.progress = view.working, round(job.thing.progress.get(job.verb, 0), 3)
    if world.scenario.view_radius is not None:
        views = tuple(
            views[other.index]
            for other in world.robots
            if other is robot or world.sight.sees(robot, other.position)
        )
    return State(world.tick, me, views)


def debrief(world: World) -> Ended:
    if world.ended_by is None:
        raise RuntimeError("the session is not over")
    if world.scenario.feedback == "never":
        return Ended(world.ended_by, world.elapsed_s, None, None)
    tally = world.tally()
    things = tuple(
        ThingTruth(
            thing.number,
            thing.kind,
            thing.start.kind,
            thing.start.x,
            thing.start.y,
            thing.status,
            thing.carrier.name if thing.carrier else None,
        )
        for thing in world.things
        if thing.kind and isinstance(thing.start, ThingStart)
    )
    scores = tally.quality, world.tsw, tally.quality * world.tsw
    summary = Summary(*scores, tally.measures, dict(tally.robots), things)
    return world.task.debrief(Ended(world.ended_by, world.elapsed_s, None, None, summary))
