"""What an entity can do on `hazards`. Each action is a means; none chooses what to work on."""

from teamcollab.controllers.entity.actions import (
    ANY_OBJECT,
    OBJECT,
    ROOM,
    SHARED,
    TEAMMATE,
    X,
    Y,
    hands_empty,
    hands_full,
    registrar,
)
from teamcollab.controllers.entity.robot import Robot
from teamcollab.controllers.skills import Steps, errands
from teamcollab.controllers.skills.squads.carrying import carry
from teamcollab.controllers.skills.squads.escorting import Escort
from teamcollab.controllers.skills.squads.lifting import collect
from teamcollab.eis import Action, ActionFailed
from teamcollab.protocol import PickUp, PutDown

ACTIONS: list[Action[Robot]] = [*SHARED]
_action = registrar(ACTIONS)
_MOST_RELIFTS = 3


@_action(X, Y)
def _go(robot: Robot, x: float, y: float) -> Steps:
    mind = robot.mind
    yield from errands.walk(mind, (x, y))
    if mind.picture.distance_to((x, y)) > 2:
        raise ActionFailed("it could not get there")


@_action()
def _meet(robot: Robot) -> Steps:
    yield from errands.go_to_meeting_place(robot.mind)
    if robot.relays:
        yield from errands.tell_news(robot.mind)


@_action(OBJECT, standing=True)
def _approach(robot: Robot, number: int) -> Steps:
    robot.approaching = number
    try:
        while number in robot.mind.picture.resting:
            yield
    finally:
        robot.approaching = None


@_action()
def _stop(robot: Robot) -> Steps:
    yield


@_action()
def _sense(robot: Robot) -> Steps:
    robot.mind.sense()
    yield


@_action(OBJECT)
def _inspect(robot: Robot, number: int) -> Steps:
    yield from errands.sense_object(robot.mind, number)
    if number not in robot.mind.sensed:
        raise ActionFailed(f"it could not sense object {number}")


@_action(ROOM)
def _survey(robot: Robot, room: int) -> Steps:
    yield from errands.survey(robot.mind, room)


@_action(OBJECT, unless=hands_full)
def _pick_up(robot: Robot, number: int) -> Steps:
    robot.mind.actions.append(PickUp(number))
    yield from _handling(robot)
    if robot.mind.picture.me.carrying != number:
        raise ActionFailed(f"object {number} is out of reach, or too heavy")


@_action(unless=hands_empty)
def _put_down(robot: Robot) -> Steps:
    robot.mind.actions.append(PutDown())
    yield from _handling(robot)
    robot.mind.disband()


@_action(OBJECT, unless=hands_full)
def _lift(robot: Robot, number: int) -> Steps:
    mind, picture = robot.mind, robot.mind.picture
    try:
        for _ in collect(mind, number):
            yield
            while picture.me.handling:
                yield
            if picture.me.carrying == number:
                return
        raise ActionFailed(f"object {number} is gone, taken, out of reach or short of helpers")
    finally:
        if picture.me.carrying is None:
            mind.disband()


@_action(unless=hands_empty)
def _deliver(robot: Robot) -> Steps:
    mind, number = robot.mind, robot.mind.picture.me.carrying or 0
    yield from carry(mind, number)
    # A carrier lowers its load when a helper strays, so that it does not fall.
    for _ in range(_MOST_RELIFTS):
        if number in mind.picture.resting:
            yield from _lift(robot, number)
            yield from carry(mind, number)
    mind.disband()
    if number not in mind.picture.collected:
        raise ActionFailed(f"object {number} came down outside the goal")


@_action(TEAMMATE, ANY_OBJECT, unless=hands_full)
def _escort(robot: Robot, carrier: str, number: int | str) -> Steps:
    travel = robot.mind.travel
    escort = Escort(robot.mind, carrier.upper(), number if isinstance(number, int) else None)
    travel.anchor = escort.carrier
    try:
        for _ in escort.steps():
            # Over a network, a lift that was given up may yet have happened.
            if why := hands_full(robot):
                raise ActionFailed(why)
            yield
    finally:
        travel.anchor = None


def _handling(robot: Robot) -> Steps:
    yield from errands.wait(robot.mind, 0.4)
    while robot.mind.picture.me.handling:
        yield
