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
    """The objects that are near enough for `pick_up` or `work`."""
    strength: tuple[str, ...]
    """The robots that add to this one's strength, as it does to theirs."""
    sight: tuple[int, ...] | None
    """The objects in view. Null where the view is not limited."""


def nearby(world: World, name: str) -> Nearby:
    robot, rules = world.robots[world.names.index(name)], world.scenario
    here, within, sees = robot.position, world.ground.floor.within, world.sight.sees
    seen = [thing for thing in world.things if thing.is_present and sees(robot, thing.place)]
    sensed = [thing for thing in seen if within(here, thing.place, rules.sensing_radius)]
    return Nearby(
        tuple(thing.number for thing in sorted(sensed, key=lambda thing: dist(here, thing.place))),
        tuple(thing.number for thing in seen if world.can_reach(robot, thing)),
        tuple(other.name for other in world.helpers(robot) if sees(robot, other.position)),
        None if rules.view_radius is None else tuple(thing.number for thing in seen),
    )
