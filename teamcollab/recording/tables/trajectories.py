"""Where each robot was, at regular moments."""

from typing import ClassVar

from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder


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


class Trajectories(TableBuilder):
    def __init__(self, so_far: SessionSoFar, step_ticks: int) -> None:
        super().__init__(so_far)
        self._step = step_ticks
        self._next = 0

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
