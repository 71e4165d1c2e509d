"""What is within each of a robot's ranges, so that a person's page need not know the rules."""

from dataclasses import dataclass
from math import dist

from teamcollab.world.world import World


@dataclass(frozen=True, slots=True)
class Nearby:
    """Only what the robot can see, so that it gives nothing away. Walls count."""

    sensing: tuple[int, ...]
    """The objects that `sense` would read, the nearest first."""
    reach: tuple[int, ...]
    """The objects that are near enough for `pick_up`."""
    strength: tuple[str, ...]
    """The robots that add to this one's strength, as it does to theirs."""
    sight: tuple[int, ...] | None
    """The objects in view. Null where the view is not limited."""


def nearby(world: World, name: str) -> Nearby:
    robot, rules = world.robots[world.names.index(name)], world.scenario
    here, within, sees = robot.position, world.ground.floor.within, world.sight.sees
    seen = [box for box in world.boxes if box.status != "collected" and sees(robot, box.place)]
    sensed = [box for box in seen if within(here, box.place, rules.sensing_radius)]
    return Nearby(
        tuple(box.number for box in sorted(sensed, key=lambda box: dist(here, box.place))),
        tuple(
            box.number
            for box in seen
            if box.status == "resting" and within(here, box.position, rules.reach)
        ),
        tuple(
            other.name
            for other in world.robots
            if other is not robot
            and within(here, other.position, rules.strength_radius)
            and sees(robot, other.position)
        ),
        None if rules.view_radius is None else tuple(box.number for box in seen),
    )
