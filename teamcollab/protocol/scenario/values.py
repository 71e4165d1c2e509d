"""The limits of a scenario, and the sorts of value that its settings take."""

import re
from string import ascii_uppercase
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from teamcollab.protocol.user_input.settings import AS_LIST, LOWER_CASE, NUMERIC, fold_keys, quote

TICKS_PER_SECOND = 20
TICK_S = 1 / TICKS_PER_SECOND
ROBOT_NAMES = ascii_uppercase
MAX_OBJECTS = 999
MAX_SIDE_M = 200
MAX_WALLS = 200
MAX_ROOMS = 99
MAX_ZONES = 26
MAX_DOORS = 200
MAX_KINDS = 50
MAX_VERBS = 6
MAX_NAME_CHARACTERS = 40
MAX_UTTERANCE_CHARACTERS = 1000

_NAME = re.compile(r"[^\W\d_][^\W_]*(?:[ '-][^\W_]+)*")


def to_ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def _tidied(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return " ".join(value.replace("_", " ").replace("\u2019", "'").lower().split())


def _sayable(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(
            f"{quote(name)} cannot be said on the radio; start with a letter, and use only "
            "letters, digits, spaces and hyphens"
        )
    return name


def _by_name(value: Any) -> Any:
    if not isinstance(value, dict):
        return {} if value is None else value
    named = {_tidied(key): each for key, each in fold_keys(value).items()}
    if len(named) < len(value):
        raise ValueError("two of these are one name, spelled differently; keep one")
    return named


def _without_anyone(names: tuple[str, ...]) -> tuple[str, ...]:
    return () if {"anyone", "anybody", "everyone"}.intersection(names) else names


Number = Annotated[float, NUMERIC]
Whole = Annotated[int, NUMERIC]
Coordinate = Annotated[float, Field(ge=-100, le=100), NUMERIC]
Radius = Annotated[float, Field(gt=0, le=1000), NUMERIC]
Accuracy = Annotated[float, Field(ge=0.5, le=1), NUMERIC]
Seconds = Annotated[float, Field(ge=0, le=86_400), NUMERIC]
Role = Annotated[Literal["leader", "follower", "scout", "lifter"], LOWER_CASE]
SeatKind = Annotated[Literal["human", "remote", "controller", "wizard"], LOWER_CASE]
Wall = tuple[Coordinate, Coordinate, Coordinate, Coordinate]

Name = Annotated[
    str, Field(max_length=MAX_NAME_CHARACTERS), BeforeValidator(_tidied), AfterValidator(_sayable)
]
"""Of a kind, a place, an ability or a verb. It is kept in lower case."""
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_ROOMS), AS_LIST]
Who = Annotated[Names, AfterValidator(_without_anyone)]
"""Abilities, robots' names or their letters, any of which will do. Empty for anyone."""
BY_NAME = BeforeValidator(_by_name)
"""For a mapping's keys. Without it, `Rock` would silently replace `rock`."""
