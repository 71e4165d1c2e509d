"""What is within each of a robot's ranges, so that a person's page need not know the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import dist

from teamcollab.protocol import RefusalCode
from teamcollab.protocol.scenario import CARRY
from teamcollab.world.bodies import Robot, Thing
from teamcollab.world.mechanics.demands import shortfall_refusal, thing_at_hand
from teamcollab.world.world import World


@dataclass(frozen=True, slots=True)
class Prospect:
    """What would come of trying a job or a lift now. The task may still object when it is tried."""

    object: int
    verb: str
    refusal: RefusalCode | None
    message: str


@dataclass(slots=True)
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
    speed: float
    """Its top speed now, with any load."""
    prospects: tuple[Prospect, ...] = ()
    """For each verb of each thing in reach, by the kind that the robot has seen it to be."""
    held_at: int | None = None
    """The number of the full room that it is waiting to enter."""
    can_deliver: bool = False
    """Whether its load is ready and belongs here, by the kind that it has seen that to be."""


def nearby(world: World, name: str) -> Nearby:
    robot, rules = world.robots[world.names.index(name)], world.scenario
    here, within, sees = robot.position, world.ground.floor.within, world.sight.sees
    in_view = None
    if rules.view_radius is not None:
        in_view = [thing for thing in world.things if thing.is_present and sees(robot, thing.place)]
    # Most things lie far off. One that is carried or bars a door counts from another place.
    farthest = max(rules.sensing_radius, rules.reach)
    seen = [
        thing
        for thing in (world.things if in_view is None else in_view)
        if (dist(here, thing.position) <= farthest or thing.status == "carried" or thing.door)
        and thing.is_present
        and sees(robot, thing.place)
    ]
    sensed = [thing for thing in seen if within(here, thing.place, rules.sensing_radius)]
    sensed.sort(key=lambda thing: dist(here, thing.place))
    at_hand = [thing for thing in seen if world.can_reach(robot, thing)]
    load = robot.load and world.sight.kind_known_to(robot, robot.load)
    return Nearby(
        tuple([thing.number for thing in sensed]),
        tuple([thing.number for thing in at_hand]),
        tuple([other.name for other in world.helpers(robot) if sees(robot, other.position)]),
        None if in_view is None else tuple([thing.number for thing in in_view]),
        round(robot.speed, 3),
        tuple(_prospects(world, robot, at_hand)) if at_hand else (),
        world.ground.held_at(robot),
        bool(load and load in world.ready_kinds and rules.is_in(rules.kinds[load].goes_to, *here)),
    )


def _prospects(world: World, robot: Robot, things: Iterable[Thing]) -> Iterator[Prospect]:
    for thing in things:
        kind, number = world.sight.kind_known_to(robot, thing), thing.number
        for verb, effort in world.scenario.kinds[kind].efforts.items() if kind else ():
            action = "pick_up" if verb == CARRY else "work"
            found = thing_at_hand(world, robot, action, number)
            if not isinstance(found, Thing):
                yield Prospect(number, verb, found.code, found.message)
            elif refused := shortfall_refusal(world, robot, action, number, verb, effort):
                yield Prospect(number, verb, refused.code, refused.message)
            else:
                yield Prospect(number, verb, None, "")
