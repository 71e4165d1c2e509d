"""A seat is told nothing that it could not see or was not meant to know."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from math import dist

from teamcollab.experiments.task_checks.restless import Restless
from teamcollab.physics import Point
from teamcollab.protocol import Action, Event, ObjectSeen, PickUp, Work
from teamcollab.protocol.starts import ThingStart
from teamcollab.world import Delivery, Scenario, Scene, World, robot_views, seat_state
from teamcollab.world.bodies import Robot

_TWIN_TICKS = 300


def check_sightings(world: World, deliveries: Sequence[Delivery]) -> None:
    for audience, event in deliveries:
        if not isinstance(event, ObjectSeen) or event.status in ("missing", "gone"):
            continue
        for robot in world.robots:
            place = world.things[event.object - 1].place
            if robot.name in audience and not _is_in_sight(world, robot, place):
                raise AssertionError(
                    f"at tick {world.tick} robot {robot.name} was shown object {event.object}, "
                    "which is out of its sight"
                )


def _is_in_sight(world: World, robot: Robot, place: Point) -> bool:
    radius = world.scenario.sight_of(robot.name)
    if radius is None:
        return True
    hidden = (
        room.private and room.x[0] < place[0] < room.x[1] and room.y[0] < place[1] < room.y[1]
        for room in world.scenario.map.rooms
        if not room.contains(*robot.position)
    )
    is_near = dist(robot.position, place) <= radius
    return is_near and world.ground.floor.sees(robot.position, place) and not any(hidden)


def check_twin(scenario: Scenario, seed: str, seat: int, may_tell: Collection[str]) -> None:
    """Play one seat, then play it again in a world whose secrets differ. It must get the same.

    The comparison ends where the secrets begin to change the world itself.
    """
    scenario = scenario.model_copy(update={"feedback": "never"})
    first, name = World(scenario, seed), scenario.robot_names[seat]
    restless, script = Restless(first, seed), []
    log = _told(name, first.opening)
    while not first.ended_by and first.tick < _TWIN_TICKS:
        script.append({name: list(restless.actions([first.robots[seat]]).values())})
        log += _told(name, first.step(script[-1]))
    actions = [action for turn in script for action in turn[name]]
    other = first.task.with_other_secrets(_with_kinds_swapped(first, log, actions), log)
    worlds = World(scenario, seed), World(scenario, seed, other)
    news = [world.opening for world in worlds]
    for turn in script:
        if any(world.ended_by for world in worlds) or _course(worlds[0]) != _course(worlds[1]):
            return
        one, two = ([e for e in _told(name, each) if e.type not in may_tell] for each in news)
        states = [seat_state(world, seat, robot_views(world)) for world in worlds]
        if one != two or states[0] != states[1]:
            told = next(
                (event for event in one + two if (event in one) != (event in two)), states[0]
            )
            raise AssertionError(
                f"robot {name} got {told}, which depends on what it has not seen. "
                "If the task means to tell that, name the event's type in may_tell"
            )
        news = [world.step(turn) for world in worlds]


def _told(name: str, deliveries: Sequence[Delivery]) -> list[Event]:
    return [event for audience, event in deliveries if name in audience]


def _with_kinds_swapped(world: World, log: Sequence[Event], actions: Sequence[Action]) -> Scene:
    """Each thing takes the kind of another that looked the same to the seat, or was as unseen."""
    scene, kinds = world.scene, world.scenario.kinds
    tried = {action.object for action in actions if isinstance(action, PickUp | Work)}
    looks = defaultdict(list)
    for event in log:
        if isinstance(event, ObjectSeen):
            looks[event.object].append(event.kind)
    alike = defaultdict(list)
    for start in scene.objects:
        seen_as = frozenset(looks[start.object])
        if isinstance(start, ThingStart) and start.object not in tried and len(seen_as) < 2:
            disguise = seen_as and (kinds[start.kind].sort_of, kinds[start.kind].told_apart)
            alike[seen_as, disguise, bool(start.door), start.event].append(start)
    swapped = {
        start.object: replace(start, kind=group[index - 1].kind)
        for group in alike.values()
        for index, start in enumerate(group)
    }
    return replace(scene, objects=tuple(swapped.get(each.object, each) for each in scene.objects))


def _course(world: World) -> object:
    """What has happened so far, in terms that swapped kinds do not change."""
    things = [
        (
            thing.status,
            thing.position,
            thing.kind != getattr(thing.start, "kind", None) and thing.kind,
        )
        for thing in world.things
    ]
    doors = [doorway.is_open for doorway in world.ground.doorways.values()]
    return things, doors, world.event_ticks
