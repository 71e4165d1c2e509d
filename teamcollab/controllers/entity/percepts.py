"""What an entity perceives on every task."""

from collections.abc import Callable, Iterable, Mapping
from math import cos, sin
from typing import Any, TypeVar

from teamcollab.controllers.entity.body import Body
from teamcollab.eis import Perceiver
from teamcollab.eis.model import Values
from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND, RobotView

Rows = Iterable[Values]
_Read = TypeVar("_Read", bound=Callable[[Any], Rows])


def registrar(perceivers: list[Perceiver[Any]]) -> Callable[[_Read], _Read]:
    """A decorator that adds a function to a list of perceivers, under its own name."""

    def register(read: _Read) -> _Read:
        perceivers.append(Perceiver(read.__name__.strip("_"), read))
        return read

    return register


SHARED: list[Perceiver[Any]] = []
_perceiver = registrar(SHARED)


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


def _everyone(body: Body) -> list[RobotView]:
    return [body.state.me, *_others(body)]


def _others(body: Body) -> list[RobotView]:
    return [view for view in body.state.robots if view.name != body.state.me.name]


@_perceiver
def _time(body: Body) -> Rows:
    return [(body.state.tick // TICKS_PER_SECOND,)]


@_perceiver
def _role(body: Body) -> Rows:
    return [(mate.name.lower(), mate.role or "none") for mate in body.scenario.team]


@_perceiver
def _room(body: Body) -> Rows:
    return [(number, *room.centre) for number, room in enumerate(body.scenario.map.rooms, 1)]


@_perceiver
def _at(body: Body) -> Rows:
    return [(body.state.me.x, body.state.me.y)]


@_perceiver
def _in_room(body: Body) -> Rows:
    room = body.scenario.map.room_at(body.state.me.x, body.state.me.y)
    return [(room,)] if room else []


@_perceiver
def _in_goal(body: Body) -> Rows:
    return [()] if body.state.me.in_goal else []


@_perceiver
def _strength(body: Body) -> Rows:
    return [(body.state.me.strength,)]


@_perceiver
def _voted(body: Body) -> Rows:
    return [()] if body.state.me.voted else []


@_perceiver
def _hears(body: Body) -> Rows:
    return [(name.lower(),) for name in body.state.me.hearers]


@_perceiver
def _robot(body: Body) -> Rows:
    return [(view.name.lower(), view.x, view.y) for view in _others(body)]


@_perceiver
def _carrying(body: Body) -> Rows:
    return [(view.name.lower(), view.carrying) for view in _everyone(body) if view.carrying]


@_perceiver
def _facing(body: Body) -> Rows:
    objects, size = body.knowledge.resting, body.scenario.object_size
    return [
        (view.name.lower(), number)
        for view in _everyone(body)
        if (number := faced(view.x, view.y, view.heading, objects, size))
    ]


@_perceiver
def _object(body: Body) -> Rows:
    return [
        (number, x, y, body.room_of(number)) for number, (x, y) in body.knowledge.resting.items()
    ]


@_perceiver
def _collected(body: Body) -> Rows:
    return [(number,) for number in sorted(body.knowledge.collected)]
