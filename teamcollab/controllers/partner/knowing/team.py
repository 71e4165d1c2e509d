"""Where teammates are, what they have taken on, and who is calling for help."""

from dataclasses import dataclass, field
from math import dist
from typing import NamedTuple

from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND, RobotView, to_ticks
from teamcollab.protocol.scenario import CARRY

_CLAIM_S = 45
_CALL_S = 45
_CROSSED_S = 1.5


class Claim(NamedTuple):
    """Work that a robot has said, or shown, that it is doing. With no verb it is looking."""

    tick: int
    verb: str | None = None
    number: int | None = None
    what: str | None = None
    room: int | None = None


@dataclass(slots=True, eq=False)
class Call:
    """A request for helpers. A person may name no thing, or only its kind or room."""

    caller: str
    tick: int
    number: int | None = None
    verb: str | None = None
    what: str | None = None
    room: int | None = None
    count: int = 1
    is_to_me: bool = False
    is_optional: bool = False
    """Whether help would only make the work faster."""
    is_answered: bool = False
    has_yes: bool = False
    heard_by: set[str] = field(default_factory=set)
    offers: dict[str, int] = field(default_factory=dict)
    """Who has promised to come, and when."""
    replied: set[str] = field(default_factory=set)
    renewed: int = 0

    def is_open(self, tick: int) -> bool:
        return tick - max(self.tick, self.renewed, *self.offers.values()) < to_ticks(_CALL_S)


def prevails(one: str, its_tick: int, other: str, others_tick: int) -> bool:
    """Whose word stands, of two that clash. All robots agree, and a person need know no rule.

    Whoever spoke later had heard the first, and so insists. Words that crossed go by name.
    """
    if abs(its_tick - others_tick) <= to_ticks(_CROSSED_S):
        return one < other
    return its_tick > others_tick


class Team:
    def __init__(self, robot: str, names: tuple[str, ...]) -> None:
        self._robot = robot
        self.mates = tuple(name for name in names if name != robot)
        self.tick = 0
        self.in_view: dict[str, RobotView] = {}
        self.places: dict[str, tuple[Point, int]] = {}
        """Where each was last seen or said to be, and when."""
        self.claims: dict[str, Claim] = {}
        """This robot's own is among them, as is its own call."""
        self.calls: dict[str, Call] = {}
        self.put_off: dict[str, int] = {}
        """When each robot was last told by a teammate to wait."""
        self.lacking: dict[int, set[str]] = {}
        """The things that were given up for want of helpers, each with those who did not come."""
        self.voters: set[str] = set()
        self._moved_at: dict[str, int] = {}

    def see(self, tick: int, views: tuple[RobotView, ...]) -> bool:
        """Returns whether a teammate has been seen to begin something, or to stop by something."""
        before, self.tick, last_tick = self.in_view, tick, self.tick
        self.in_view = {view.name: view for view in views if view.name != self._robot}
        has_news = False
        for name, view in self.in_view.items():
            old = before.get(name)
            if old is None:
                self.count_on(name)
            if old is None or abs(old.x - view.x) + abs(old.y - view.y) > 0.05:
                self._moved_at[name] = tick
            has_news |= last_tick < self._moved_at[name] + TICKS_PER_SECOND <= tick
            self.places[name] = (view.x, view.y), tick
            was = (old.carrying, old.working) if old else (None, None)
            if was != (view.carrying, view.working):
                has_news, self._moved_at[name] = True, tick
            if view.carrying:
                self.claims[name] = Claim(tick, CARRY, view.carrying)
            elif was[0]:
                self.claims.pop(name, None)
        for caller in [name for name, call in self.calls.items() if not call.is_open(tick)]:
            del self.calls[caller]
        return has_news

    def still_for(self, name: str) -> float:
        """The seconds for which a teammate in view has stood where it is."""
        return (self.tick - self._moved_at[name]) / TICKS_PER_SECOND

    def place_of(self, name: str) -> Point | None:
        return self.places[name][0] if name in self.places else None

    def near(self, point: Point, radius: float) -> list[str]:
        return [name for name, r in self.in_view.items() if dist(point, (r.x, r.y)) <= radius]

    def carrier_of(self, number: int | None) -> RobotView | None:
        return next((r for r in self.in_view.values() if number and r.carrying == number), None)

    def rival_claims(self) -> list[Claim]:
        """Teammates' claims, less any that lose to this robot's own claim of the same sort."""
        own = self.claims.get(self._robot)
        return [
            claim
            for name, claim in self.claims.items()
            if name != self._robot and self.tick - claim.tick < to_ticks(_CLAIM_S)
            if not (
                own
                and (own.verb, own.number, own.room) == (claim.verb, claim.number, claim.room)
                and prevails(self._robot, own.tick, name, claim.tick)
            )
        ]

    def do_without(self, number: int, absent: set[str]) -> None:
        """Give up the work on a thing, until one of these turns up."""
        self.forget(number)
        self.lacking[number] = absent

    def count_on(self, name: str) -> None:
        self.lacking = {n: absent for n, absent in self.lacking.items() if name not in absent}

    def forget(self, number: int) -> None:
        """The work on a thing is over."""
        self.lacking.pop(number, None)
        self.claims = {name: each for name, each in self.claims.items() if each.number != number}
        self.calls = {name: each for name, each in self.calls.items() if each.number != number}

    @property
    def have_all_voted(self) -> bool:
        return bool(self.mates) and self.voters.issuperset(self.mates)
