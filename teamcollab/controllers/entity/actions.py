"""What an entity can be asked to do. Each action is a means; none chooses what to work on."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from teamcollab.controllers.entity.robot import Robot
from teamcollab.controllers.skills import Steps, errands
from teamcollab.controllers.skills.squads.carrying import carry
from teamcollab.controllers.skills.squads.escorting import Escort
from teamcollab.controllers.skills.squads.lifting import collect
from teamcollab.eis import Action, ActionFailed, Parameter
from teamcollab.protocol import PickUp, PutDown

ACTIONS: list[Action[Robot]] = []
_MOST_RELIFTS = 3
_NAME = re.compile(r"[a-z]\w{0,39}", re.ASCII)
_Execute = TypeVar("_Execute", bound=Callable[..., Iterator[None] | None])


def _is_within(value: Any, low: float, high: float) -> bool:
    return type(value) in (int, float) and bool(low <= value <= high)


def _is_one_of(value: Any, count: int) -> bool:
    return type(value) is int and 1 <= value <= count


_Parameter = Parameter[Robot]
_X = _Parameter("an x coordinate", lambda _, x: _is_within(x, -1000, 1000))
_Y = _Parameter("a y coordinate", _X.accepts)
_OBJECT = _Parameter("an object's number", lambda r, n: _is_one_of(n, r.mind.scenario.objects))
_ANY_OBJECT = _Parameter("an object or none", lambda r, n: n == "none" or _OBJECT.accepts(r, n))
_ROOM = _Parameter("a room's number", lambda r, n: _is_one_of(n, len(r.mind.picture.rooms)))
_SWITCH = _Parameter("true or false", lambda _, value: type(value) is bool)
_TEAMMATE = _Parameter(
    "another robot", lambda r, name: type(name) is str and name.upper() in r.mind.teammates.mates
)
_KIND = _Parameter("a name", lambda _, name: type(name) is str and bool(_NAME.fullmatch(name)))
_VALUE = _Parameter("a number or a name", lambda _, value: type(value) in (int, float, str, bool))


def _hands_full(robot: Robot) -> str | None:
    load = robot.mind.picture.me.carrying
    return f"it is carrying object {load}" if load else None


def _hands_empty(robot: Robot) -> str | None:
    return None if robot.mind.picture.me.carrying else "it is carrying nothing"


def _action(
    *parameters: Parameter[Robot],
    unless: Callable[[Robot], str | None] = lambda _: None,
    standing: bool = False,
) -> Callable[[_Execute], _Execute]:
    def register(execute: _Execute) -> _Execute:
        ACTIONS.append(Action(execute.__name__.strip("_"), parameters, execute, unless, standing))
        return execute

    return register


@_action(_X, _Y)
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


@_action(_OBJECT, standing=True)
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


@_action(_OBJECT)
def _inspect(robot: Robot, number: int) -> Steps:
    yield from errands.sense_object(robot.mind, number)
    if number not in robot.mind.sensed:
        raise ActionFailed(f"it could not sense object {number}")


@_action(_ROOM)
def _survey(robot: Robot, room: int) -> Steps:
    yield from errands.survey(robot.mind, room)


@_action(_OBJECT, unless=_hands_full)
def _pick_up(robot: Robot, number: int) -> Steps:
    robot.mind.actions.append(PickUp(number))
    yield from _handling(robot)
    if robot.mind.picture.me.carrying != number:
        raise ActionFailed(f"object {number} is out of reach, or too heavy")


@_action(unless=_hands_empty)
def _put_down(robot: Robot) -> Steps:
    robot.mind.actions.append(PutDown())
    yield from _handling(robot)
    robot.mind.disband()


@_action(_OBJECT, unless=_hands_full)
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


@_action(unless=_hands_empty)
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


@_action(_TEAMMATE, _ANY_OBJECT, unless=_hands_full)
def _escort(robot: Robot, carrier: str, number: int | str) -> Steps:
    travel = robot.mind.travel
    escort = Escort(robot.mind, carrier.upper(), number if isinstance(number, int) else None)
    travel.anchor = escort.carrier
    try:
        for _ in escort.steps():
            # Over a network, a lift that was given up may yet have happened.
            if why := _hands_full(robot):
                raise ActionFailed(why)
            yield
    finally:
        travel.anchor = None


@_action(_SWITCH)
def _relay(robot: Robot, is_on: bool) -> None:
    robot.relays = is_on


@_action(_SWITCH)
def _finish(robot: Robot, vote: bool) -> None:
    robot.vote = vote


@_action(_KIND, _VALUE)
def _note(robot: Robot, kind: str, value: float | str) -> None:
    robot.note(kind, value=value)


def _handling(robot: Robot) -> Steps:
    yield from errands.wait(robot.mind, 0.4)
    while robot.mind.picture.me.handling:
        yield
