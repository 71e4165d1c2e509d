"""Lawless play that knows the truth, so that it soon tries every mechanic, rightly and wrongly."""

from collections.abc import Iterable
from math import cos, sin, tau
from random import Random

from teamcollab.protocol import Action, Drive, GoTo, PickUp, PutDown, Say, Sense, Work
from teamcollab.world import World
from teamcollab.world.bodies import Robot

_TURN_TICKS = 5


class Restless:
    def __init__(self, world: World, seed: str) -> None:
        self._world = world
        self._rng = Random(seed)

    def actions(self, robots: Iterable[Robot]) -> dict[str, Action]:
        if self._world.tick % _TURN_TICKS:
            return {}
        return {robot.name: action for robot in robots if (action := self._choose(robot))}

    def _choose(self, robot: Robot) -> Action | None:
        world, rng = self._world, self._rng
        if rng.random() < (0.005 if robot.handling else 0.03):
            angle = rng.random() * tau
            number = rng.randint(1, world.scenario.last_object)
            lurch = Drive(9 * cos(angle), 9 * sin(angle))
            whims: list[Action] = [lurch, lurch, PutDown(), Sense(), Say("hello"), Work(number)]
            return rng.choice(whims)
        if robot.handling:
            return None
        at_hand = [thing for thing in world.things if world.can_reach(robot, thing)]
        if at_hand and not robot.load and rng.random() < 0.7:
            thing = rng.choice(at_hand)
            verbs = world.scenario.kinds[thing.kind].actions if thing.kind else {}
            jobs: list[Action] = [Work(thing.number, verb) for verb in verbs]
            return rng.choice([*jobs, PickUp(thing.number), Sense()])
        is_driving = world.ground.is_moving(robot) and world.ground.goal(robot) is None
        if world.ground.is_moving(robot) and rng.random() > (0.2 if is_driving else 0.02):
            return None
        if robot.load:
            place = world.scenario.kinds[robot.load.kind].goes_to if robot.load.kind else None
            if world.scenario.is_in(place, *robot.position):
                return PutDown()
            return GoTo(*world.scenario.centre_of(place), around_robots=True)
        places = [thing.place for thing in world.things if thing.is_present]
        mates = [other.position for other in world.robots if other is not robot]
        aims = (mates if rng.random() < 0.3 else places) or places or [robot.position]
        return GoTo(*rng.choice(aims), around_robots=True)
