"""What there is still time for. Time is counted in metres at top speed, to suit any scenario."""

from collections.abc import Iterable
from math import hypot

from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.physics import Point
from teamcollab.protocol import TICK_S, PublicScenario

# Typical walks: for one more reading in a room, for sensing a room, and for mustering a squad.
_DETOUR_M = 1.5
_SURVEY_M = 10
_MUSTER_M = 3


class Clock:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._hauls = {room: self._haul(picture.centre(room)) for room in picture.rooms}

    @property
    def _scenario(self) -> PublicScenario:
        """Read afresh, as a robot may be set to go slower than it could."""
        return self._picture.scenario

    def allows_collecting(self, number: int) -> bool:
        place = self._picture.resting[number]
        approach = self._picture.distance_to(place) - self._scenario.reach
        return approach + self._haul(place) < self._left()

    def allows_sensing(self, room: int) -> bool:
        """Whether a load could still be brought home from a room after more sensing there."""
        return _MUSTER_M + self._hauls[room] < self._left()

    def allows_walking(self, metres: float) -> bool:
        return metres < self._left()

    def cost_of_reading(self, rooms: Iterable[int]) -> float:
        """The objects lost by the walk for one reading: almost none, unless time is short."""
        scenario = self._scenario
        centres = map(self._picture.centre, rooms)
        needed = sum(hypot(*centre) + _SURVEY_M + self._haul(centre) for centre in centres)
        at_stake = scenario.danger_probability * scenario.objects / scenario.robots
        return _DETOUR_M * at_stake / max(needed, self._left())

    def _left(self) -> float:
        return (self._scenario.duration_s - self._picture.tick * TICK_S) * self._scenario.max_speed

    def _haul(self, place: Point) -> float:
        scenario = self._scenario
        handling = (scenario.pick_up_s + scenario.put_down_s) * scenario.max_speed
        # Hopeful, since a load that is not home in time costs nothing.
        way = max(hypot(*place) - scenario.goal_radius - scenario.reach / 2, 0)
        return way / scenario.loaded_speed_factor + handling
