"""What an entity perceives: its seat's state, and what the shared skills make of its log."""

from collections.abc import Callable, Iterable, Mapping
from math import cos, sin

from teamcollab.controllers.entity.robot import Robot
from teamcollab.controllers.skills import Mind
from teamcollab.eis import Perceiver
from teamcollab.eis.model import Values
from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND, RobotView

PERCEIVERS: list[Perceiver[Robot]] = []
Rows = Iterable[Values]


def _perceiver(read: Callable[[Mind], Rows]) -> Callable[[Mind], Rows]:
    PERCEIVERS.append(Perceiver(read.__name__.strip("_"), lambda robot: read(robot.mind)))
    return read


def faced(
    x: float, y: float, heading: float, objects: Mapping[int, Point], size: float
) -> int | None:
    """The nearest object in a robot's line of sight."""
    east, north = cos(heading), sin(heading)
    hits = [
        (ahead, number)
        for number, (to_x, to_y) in objects.items()
        if abs((to_y - y) * east - (to_x - x) * north) < size
        and (ahead := (to_x - x) * east + (to_y - y) * north) > 0
    ]
    return min(hits)[1] if hits else None


def _everyone(mind: Mind) -> list[RobotView]:
    return [mind.picture.me, *mind.picture.others.values()]


@_perceiver
def _time(mind: Mind) -> Rows:
    return [(mind.picture.tick // TICKS_PER_SECOND,)]


@_perceiver
def _role(mind: Mind) -> Rows:
    return [(mate.name.lower(), mate.role or "none") for mate in mind.scenario.team]


@_perceiver
def _room(mind: Mind) -> Rows:
    return [(room, *mind.picture.centre(room)) for room in mind.picture.rooms]


@_perceiver
def _at(mind: Mind) -> Rows:
    return [mind.picture.here]


@_perceiver
def _in_room(mind: Mind) -> Rows:
    room = mind.scenario.map.room_at(*mind.picture.here)
    return [(room,)] if room else []


@_perceiver
def _in_goal(mind: Mind) -> Rows:
    return [()] if mind.picture.me.in_goal else []


@_perceiver
def _strength(mind: Mind) -> Rows:
    return [(mind.picture.me.strength,)]


@_perceiver
def _voted(mind: Mind) -> Rows:
    return [()] if mind.picture.me.voted else []


@_perceiver
def _hears(mind: Mind) -> Rows:
    return [(name.lower(),) for name in mind.picture.me.hearers]


@_perceiver
def _robot(mind: Mind) -> Rows:
    return [(view.name.lower(), view.x, view.y) for view in mind.picture.others.values()]


@_perceiver
def _carrying(mind: Mind) -> Rows:
    return [(view.name.lower(), view.carrying) for view in _everyone(mind) if view.carrying]


@_perceiver
def _facing(mind: Mind) -> Rows:
    objects, size = mind.picture.resting, mind.scenario.object_size
    return [
        (view.name.lower(), number)
        for view in _everyone(mind)
        if (number := faced(view.x, view.y, view.heading, objects, size))
    ]


@_perceiver
def _object(mind: Mind) -> Rows:
    room_of = mind.picture.room_of
    return [(number, x, y, room_of[number]) for number, (x, y) in mind.picture.resting.items()]


@_perceiver
def _collected(mind: Mind) -> Rows:
    return [(number,) for number in sorted(mind.picture.collected)]


@_perceiver
def _unexplored(mind: Mind) -> Rows:
    return [(room,) for room in mind.picture.rooms if mind.picture.lookouts(room)]


@_perceiver
def _sensed(mind: Mind) -> Rows:
    return [(number,) for number in sorted(mind.sensed)]


@_perceiver
def _danger(mind: Mind) -> Rows:
    beliefs = mind.beliefs
    return [
        (number, beliefs.danger(number), len(beliefs.readings(number)))
        for number in mind.picture.resting
    ]


@_perceiver
def _weighs(mind: Mind) -> Rows:
    return [(n, weight) for n in mind.picture.resting if (weight := mind.beliefs.weight(n))]


@_perceiver
def _claimed(mind: Mind) -> Rows:
    teammates = mind.teammates
    return [
        (mate.collecting, name.lower())
        for name, mate in teammates.mates.items()
        if mate.collecting and teammates.claimant(mate.collecting) == name
    ]


@_perceiver
def _helping(mind: Mind) -> Rows:
    mates = mind.teammates.mates
    return [(name.lower(), mate.helping.lower()) for name, mate in mates.items() if mate.helping]
