"""When a robot had shown that it wanted help, and had not yet had it or given up."""

from dataclasses import dataclass
from math import dist

from teamcollab import cnl
from teamcollab.physics import Point
from teamcollab.protocol import Refused
from teamcollab.recording.tables.so_far import SessionSoFar
from teamcollab.recording.tables.teamwork.replies import SORTS, WITHDRAWALS

_FOR_LACK_OF_HELP = ("too_heavy", "too_few", "wrong_helper")


@dataclass(slots=True)
class _Wish:
    since: int | None
    """None while it is on its way from where it asked to the thing."""
    place: Point
    object: int | None
    what: str | None


class Waiting:
    def __init__(self, so_far: SessionSoFar) -> None:
        self.spans: dict[str, list[tuple[int, int, int | None]]] = {r: [] for r in so_far.seats}
        """From and until which tick, and about which object."""
        self.wishes: dict[str, _Wish] = {}
        self._so_far = so_far

    def take_message(self, robot: str, message: cnl.Message) -> None:
        if SORTS.get(message.kind) == "call":
            self._begin(robot, getattr(message, "object", None), getattr(message, "what", None))
        elif message.kind in WITHDRAWALS:
            wish = self.wishes.get(robot)
            if wish and (
                wish.object is None or getattr(message, "object", None) in (None, wish.object)
            ):
                self.end(robot)

    def take_refusal(self, robot: str, refusal: Refused) -> None:
        if refusal.code in _FOR_LACK_OF_HELP:
            self._begin(robot, refusal.object, None)

    def settle(self, number: int) -> None:
        """This object has been lifted, or worked on, or has gone."""
        for robot, wish in list(self.wishes.items()):
            is_of_the_kind = wish.what and self._so_far.is_a(number, wish.what)
            if wish.object == number or (wish.object is None and is_of_the_kind):
                self.end(robot)

    def take_poses(self) -> None:
        """A robot waits where it asked, or at the thing, if it asked on its way there."""
        so_far = self._so_far
        radius = so_far.header.scenario.strength_radius
        for robot, wish in list(self.wishes.items()):
            here, thing = so_far.places[robot], so_far.things.get(wish.object or 0)
            if thing and dist(here, (thing.x, thing.y)) <= radius:
                wish.place = thing.x, thing.y
                wish.since = so_far.tick if wish.since is None else wish.since
            elif dist(here, wish.place) > radius:
                self._close_span(robot, wish)
                if thing is None or wish.place == (thing.x, thing.y):
                    self.end(robot)

    def end(self, robot: str) -> None:
        if wish := self.wishes.pop(robot, None):
            self._close_span(robot, wish)

    def _close_span(self, robot: str, wish: _Wish) -> None:
        if wish.since is not None:
            self.spans[robot].append((wish.since, self._so_far.tick, wish.object))
        wish.since = None

    def _begin(self, robot: str, number: int | None, what: str | None) -> None:
        self.end(robot)
        self.wishes[robot] = _Wish(self._so_far.tick, self._so_far.places[robot], number, what)
