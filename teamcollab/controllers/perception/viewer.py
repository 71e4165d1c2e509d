"""What the map and the camera share: the things and doors that a seat has seen."""

from collections.abc import Iterable

from teamcollab.physics import Floor
from teamcollab.protocol import Door, DoorSeen, Event, ObjectSeen, PublicScenario, State
from teamcollab.protocol.knowledge import SeatKnowledge


class Viewer:
    def __init__(self, scenario: PublicScenario) -> None:
        self._scenario = scenario
        # Only the seat's own sight is drawn, so it does not matter which robot this is.
        self._knowledge = SeatKnowledge("", scenario)
        self._floor = Floor(scenario.map.width, scenario.map.height, scenario.map.walls)
        self._doors = {door.name: door for door in scenario.map.doors}
        self._private = [room for room in scenario.map.rooms if room.private]
        self._closed: list[Door] = []
        """As the seat last saw them."""
        self._note_doors()

    def update(self, events: Iterable[Event]) -> None:
        """Take in the seat's events. Give it all of them, in order."""
        for event in events:
            if isinstance(event, ObjectSeen):
                self._knowledge.see(event)
            elif isinstance(event, DoorSeen):
                self._knowledge.take(event)
                self._note_doors()

    def _note_doors(self) -> None:
        is_open = self._knowledge.open_doors
        self._closed = [door for name, door in self._doors.items() if not is_open[name]]
        self._floor.set_screens(door.span for door in self._closed)

    def _sees(self, state: State, x: float, y: float) -> bool:
        radius, here = self._scenario.sight_of(state.me.name), (state.me.x, state.me.y)
        if radius is None:
            return True
        return self._floor.within(here, (x, y), radius) and not any(
            room.x[0] < x < room.x[1] and room.y[0] < y < room.y[1] and not room.contains(*here)
            for room in self._private
        )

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
