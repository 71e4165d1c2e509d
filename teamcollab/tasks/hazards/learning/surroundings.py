"""The resting object nearest to a robot, which its actions and sentences refer to."""

from math import dist, inf

from teamcollab.physics import Floor, Point
from teamcollab.protocol import PublicScenario
from teamcollab.tasks.hazards.learning.memory import HazardsMemory

_NOWHERE = inf, inf


class Surroundings:
    def __init__(self, scenario: PublicScenario, knowledge: HazardsMemory) -> None:
        self.nearest: int | None = None
        self.place = _NOWHERE
        self.in_reach = False
        self._knowledge = knowledge
        self._reach = scenario.reach
        self._floor = Floor(scenario.map.width, scenario.map.height, scenario.map.walls)
        self._searched_from: Point = 0, 0
        self._searched_moves = -1
        self._leeway = 0.0

    def update(self, here: Point) -> None:
        knowledge = self._knowledge
        if (
            knowledge.moves != self._searched_moves
            or dist(here, self._searched_from) >= self._leeway
        ):
            self._search(here)
        place = self.place
        self.in_reach = dist(here, place) <= self._reach and self._floor.sees(here, place)

    def _search(self, here: Point) -> None:
        least = second = inf
        self.nearest, self.place = None, _NOWHERE
        for number, place in self._knowledge.resting.items():
            distance = dist(here, place)
            if distance < least:
                self.nearest, self.place, least, second = number, place, distance, least
            elif distance < second:
                second = distance
        # No other object can become the nearest before the robot has gone this far.
        self._leeway = inf if second == inf else (second - least) / 2 - 1e-9
        self._searched_from, self._searched_moves = here, self._knowledge.moves
