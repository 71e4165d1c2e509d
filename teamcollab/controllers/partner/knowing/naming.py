"""Which things a teammate may mean by "the rock", "the one in the kitchen" or "it"."""

from math import dist

from teamcollab.controllers.partner.knowing.things import Things
from teamcollab.physics import Point


def candidates(
    things: Things, verb: str | None, what: str | None, room: int | None, near: Point | None
) -> list[int]:
    """The resting things that fit, nearest to a place first."""
    fitting = [
        number
        for number in things.resting
        if what is None or things.is_a(number, what)
        if room is None or things.room_of(number) == room
        if verb is None or things.effort(number, verb)
    ]
    return sorted(fitting, key=lambda number: dist(things.resting[number], near or (0, 0)))
