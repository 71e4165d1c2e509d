"""Under a limited view: where each teammate and object was, the last time that anyone saw it."""

from typing import NamedTuple

from teamcollab.cnl.slots import MAX_AGE_S
from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND

Thing = str | int
"""A robot's name, or an object's number."""

NEVER = -(10**9)
"""A tick long before any other."""

ROBOT_CONFIDENCE_S = 12
OBJECT_CONFIDENCE_S = MAX_AGE_S


class Sighting(NamedTuple):
    place: Point
    tick: int


class Sightings(dict[Thing, Sighting]):
    def is_newer(self, thing: Thing, tick: int) -> bool:
        """Whether a sighting at this tick is later than the one that is known."""
        return thing not in self or self[thing].tick < tick

    def is_confident(self, thing: Thing, tick: int) -> bool:
        """Whether the news of a thing is recent enough to rely on. Objects seldom move."""
        seconds = ROBOT_CONFIDENCE_S if isinstance(thing, str) else OBJECT_CONFIDENCE_S
        return thing in self and tick - self[thing].tick <= seconds * TICKS_PER_SECOND
