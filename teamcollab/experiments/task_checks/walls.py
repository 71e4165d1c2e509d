"""Nothing passes through a wall, a closed door or an obstacle, and no room is overfull."""

from collections.abc import Sequence
from math import dist

from teamcollab.physics import WALL_RADIUS, Point, distance_to_segment
from teamcollab.physics.floor import segments_cross
from teamcollab.protocol import TICK_S
from teamcollab.world import World

_SLACK_M = 0.025


def check_walls(world: World, before: Sequence[Point]) -> None:
    """`before` has the robots' places one tick ago."""
    rules, floor = world.scenario, world.ground.floor
    barred = [each.door.span for each in world.ground.doorways.values() if each.is_barred]
    solid = [*floor.walls, *floor.outer_walls, *barred]
    clearance = rules.robot_radius + WALL_RADIUS - _SLACK_M
    for robot, old in zip(world.robots, before, strict=True):
        at = f"at tick {world.tick} robot {robot.name}"
        if dist(old, robot.position) > rules.speed_of(robot.name) * TICK_S + _SLACK_M:
            raise AssertionError(f"{at} went faster than it can")
        for wall in solid if old != robot.position or barred else ():
            is_in = distance_to_segment(*robot.position, wall) < clearance
            if is_in or segments_cross((*old, *robot.position), wall):
                raise AssertionError(f"{at} went into the wall or doorway at {wall}")
    for number, room in enumerate(rules.map.rooms, 1):
        if room.admits and sum(room.contains(*r.position) for r in world.robots) > room.admits:
            raise AssertionError(f"at tick {world.tick} {rules.map.room_name(number)} is overfull")
    for thing in world.things if world.tick % 20 == 0 else ():
        is_loose = thing.status == "resting" and not thing.door
        if is_loose and not floor.has_room(thing.position, rules.object_size / 2):
            raise AssertionError(f"at tick {world.tick} object {thing.number} lies in a wall")
