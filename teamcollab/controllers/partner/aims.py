"""The things that a partner can set out to do, and how pressing each is."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from teamcollab.controllers.partner.knowing.survey import Patch
from teamcollab.physics import Point


class Rank(IntEnum):
    """A lower rank always comes first. Within a rank, the cheaper aim does."""

    LOAD = 0
    """A load is in the air."""
    AT_HAND = 1
    """A teammate in view is at something that takes two."""
    ORDER = 2
    CALL = 3
    ASKED = 4
    USUAL = 5
    LATER = 6
    """Corridors, and obstacles that are in nobody's way so far."""
    WAITING = 7
    """Standing by work for which no helper has come."""
    SPARE = 8
    """Whatever is harmless and might set something off."""
    IDLE = 9


@dataclass(frozen=True, slots=True)
class Deliver:
    number: int


@dataclass(frozen=True, slots=True)
class Tackle:
    """Do a job on a thing, or lift it, with whatever helpers that takes."""

    number: int
    verb: str


@dataclass(frozen=True, slots=True)
class Assist:
    mate: str
    number: int | None


@dataclass(frozen=True, slots=True)
class Inspect:
    number: int


@dataclass(frozen=True, slots=True)
class Check:
    """See a thing's place for itself, because what was said of it is in doubt."""

    number: int
    place: Point


@dataclass(frozen=True, slots=True)
class Search:
    patch: Patch


@dataclass(frozen=True, slots=True)
class Visit:
    """Go to a place: to open its door, because of an order, or to see what happens."""

    place: Point


@dataclass(frozen=True, slots=True)
class Join:
    """Go to a teammate, and perhaps stay with it."""

    mate: str
    follows: bool


@dataclass(frozen=True, slots=True)
class Rest:
    pass


Aim = Deliver | Tackle | Assist | Inspect | Check | Search | Visit | Join | Rest


class Choice(NamedTuple):
    rank: Rank
    cost: float
    """In metres of walking. An infinite cost rules the aim out for now."""
    aim: Aim
