"""The parameters of actions, and the actions that are the same on every task."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

from teamcollab.controllers.entity.body import Body
from teamcollab.eis import Action, Parameter

_NAME = re.compile(r"[a-z]\w{0,39}", re.ASCII)
_Execute = TypeVar("_Execute", bound=Callable[..., Iterator[None] | None])
Obstacle = Callable[[Body], str | None]


def _is_within(value: Any, low: float, high: float) -> bool:
    return type(value) in (int, float) and bool(low <= value <= high)


def _is_one_of(value: Any, count: int) -> bool:
    return type(value) is int and 1 <= value <= count


_Parameter = Parameter[Any]
X = _Parameter("an x coordinate", lambda _, x: _is_within(x, -1000, 1000))
Y = _Parameter("a y coordinate", X.accepts)
OBJECT = _Parameter("an object's number", lambda r, n: _is_one_of(n, r.scenario.last_object))
ANY_OBJECT = _Parameter("an object or none", lambda r, n: n == "none" or OBJECT.accepts(r, n))
ROOM = _Parameter("a room's number", lambda r, n: _is_one_of(n, len(r.scenario.map.rooms)))
_SWITCH = _Parameter("true or false", lambda _, value: type(value) is bool)
TEAMMATE = _Parameter(
    "another robot", lambda r, name: type(name) is str and name.upper() in r.teammates
)
_KIND = _Parameter("a name", lambda _, name: type(name) is str and bool(_NAME.fullmatch(name)))
_VALUE = _Parameter("a number or a name", lambda _, value: type(value) in (int, float, str, bool))


def hands_full(robot: Body) -> str | None:
    load = robot.state.me.carrying
    return f"it is carrying object {load}" if load else None


def hands_empty(robot: Body) -> str | None:
    return None if robot.state.me.carrying else "it is carrying nothing"


class Register(Protocol):
    def __call__(
        self, *parameters: Parameter[Any], unless: Obstacle = ..., standing: bool = ...
    ) -> Callable[[_Execute], _Execute]: ...


def registrar(actions: list[Action[Any]]) -> Register:
    """A decorator that adds a function to a list of actions, under its own name."""

    def action(
        *parameters: Parameter[Any], unless: Obstacle = lambda _: None, standing: bool = False
    ) -> Callable[[_Execute], _Execute]:
        def register(execute: _Execute) -> _Execute:
            name = execute.__name__.strip("_")
            actions.append(Action(name, parameters, execute, unless, standing))
            return execute

        return register

    return action


SHARED: list[Action[Any]] = []
_action = registrar(SHARED)


@_action(_SWITCH)
def _relay(robot: Body, is_on: bool) -> None:
    robot.relays = is_on


@_action(_SWITCH)
def _finish(robot: Body, vote: bool) -> None:
    robot.vote = vote


@_action(_KIND, _VALUE)
def _note(robot: Body, kind: str, value: float | str) -> None:
    robot.note(kind, value=value)
