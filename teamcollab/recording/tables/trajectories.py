"""Where each robot was, at regular moments."""

from collections.abc import Iterable
from typing import ClassVar

from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder
from teamcollab.world import Scenario


class TrajectoryRow(Row):
    """One row for each robot at regular moments: by default, twice a second."""

    table: ClassVar = "trajectories"
    key: ClassVar = ("session_id", "tick", "robot")

    session_id: c.SessionId
    tick: c.Tick
    time_s: c.Seconds
    robot: c.Robot
    participant_id: c.InControl
    controlled_by: c.ControlledBy
    x: float
    """Metres east of the centre."""
    y: float
    """Metres north of the centre."""
    heading: float
    """Radians anticlockwise from east."""
    room: int | None
    """The room that the robot is in."""
    carrying: int | None
    """The object that it holds."""


class PlaceColumn(Row):
    table: ClassVar = TrajectoryRow.table

    place: str | None
    """The name of the zone, or else the room, that the robot is in."""


class WorkingColumn(Row):
    table: ClassVar = TrajectoryRow.table

    working: int | None
    """The thing that it is doing a job on. A helper only stands by, and has none."""


class Trajectories(TableBuilder):
    def __init__(self, so_far: SessionSoFar, step_ticks: int) -> None:
        super().__init__(so_far)
        self._step = step_ticks
        self._next = 0
        scenario = so_far.header.scenario
        self._places = list(reversed(scenario.map.places.items()))
        if PlaceColumn in self.tables(scenario):
            self.extend(TrajectoryRow, self._place)
        if WorkingColumn in self.tables(scenario):
            self.extend(TrajectoryRow, lambda row: WorkingColumn(working=so_far.jobs.of(row.robot)))

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        if scenario.map.zones or any(room.name for room in scenario.map.rooms):
            yield PlaceColumn
        if any(kind.actions for kind in scenario.kinds.values()):
            yield WorkingColumn

    def advance(self, tick: int) -> None:
        so_far = self.so_far
        while self._next < tick:
            for robot, (x, y) in so_far.places.items():
                so_far.add(
                    TrajectoryRow(
                        **so_far.at(self._next),
                        **so_far.actor(robot),
                        x=x,
                        y=y,
                        heading=so_far.headings[robot],
                        room=so_far.header.scenario.map.room_at(x, y),
                        carrying=so_far.carrying.get(robot),
                    )
                )
            self._next += self._step

    def finish(self) -> None:
        self.advance(self.so_far.tick + 1)

    def _place(self, row: TrajectoryRow) -> PlaceColumn:
        names = (name for name, area in self._places if area.contains(row.x, row.y))
        return PlaceColumn(place=next(names, None))
