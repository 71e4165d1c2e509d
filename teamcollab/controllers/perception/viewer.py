"""What the map and the camera share: the objects that a seat has seen."""

from collections.abc import Iterable

from teamcollab.physics import Floor
from teamcollab.protocol import Event, ObjectSeen, PublicScenario, State
from teamcollab.protocol.knowledge import SeatKnowledge


class Viewer:
    def __init__(self, scenario: PublicScenario) -> None:
        self._scenario = scenario
        # Only the seat's own sight is drawn, so it does not matter which robot this is.
        self._knowledge = SeatKnowledge("", scenario)
        self._floor = Floor(scenario.map.width, scenario.map.height, scenario.map.walls)

    def update(self, events: Iterable[Event]) -> None:
        """Take in the seat's events. Give it all of them, in order."""
        for event in events:
            if isinstance(event, ObjectSeen):
                self._knowledge.see(event)

    def _sees(self, state: State, x: float, y: float) -> bool:
        radius = self._scenario.view_radius
        return radius is None or self._floor.within((state.me.x, state.me.y), (x, y), radius)

    def _grounded(self, state: State) -> list[ObjectSeen]:
        """The resting and collected objects that are in view now."""
        # Over a network, a state can show a load before the event of its lifting arrives.
        loads = {robot.carrying for robot in state.robots}
        return [
            seen
            for seen in self._knowledge.seen.values()
            if seen.status in ("resting", "collected")
            and seen.object not in loads
            and self._sees(state, seen.x, seen.y)
        ]
