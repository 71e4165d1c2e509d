"""Sensors, what they read, and what was said of danger."""

from collections import defaultdict
from collections.abc import Iterable
from typing import ClassVar

from teamcollab import cnl
from teamcollab.cnl import Verdict
from teamcollab.protocol import Sensed
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar
from teamcollab.recording.tables.speech import StatementRow, opinion_in
from teamcollab.tasks.hazards.tables.columns import Dangerous, ObjectId
from teamcollab.tasks.hazards.tables.truth import KnowingBuilder
from teamcollab.world import Scenario


class SensorRow(Row):
    """One row for each robot's sensor, with its true and its stated accuracy."""

    table: ClassVar = "sensors"
    key: ClassVar = ("session_id", "robot")

    session_id: c.SessionId
    robot: c.Robot
    benign_accuracy: float
    """The true chance that it says benign of a benign object."""
    dangerous_accuracy: float
    """The true chance that it says dangerous of a dangerous object."""
    stated_benign_accuracy: float
    """What its holder was told of the first. Confidences follow from the stated figures."""
    stated_dangerous_accuracy: float
    """What its holder was told of the second."""


class ReadingRow(Row):
    """One row for each object in each use of a sensor."""

    table: ClassVar = "readings"
    key: ClassVar = ("session_id", "event_id", "object")

    session_id: c.SessionId
    event_id: int
    """The use of the sensor; with session_id, joins events.csv."""
    tick: c.Tick
    time_s: c.Seconds
    robot: c.Robot
    participant_id: c.InControl
    controlled_by: c.ControlledBy
    object: ObjectId
    first: bool
    """Whether this robot reads the object for the first time. Later readings only repeat it."""
    verdict: Verdict
    """What the sensor said."""
    confidence: int
    """The percent chance that the verdict is right at even odds, by the stated accuracies."""
    dangerous: Dangerous
    correct: bool
    """Whether the verdict is the truth."""


class OpinionColumns(Row):
    table: ClassVar = StatementRow.table
    after: ClassVar = {"verdict": "object"}

    verdict: Verdict | None
    """What a reading, a claim or a belief says of the object. A belief of 50% says nothing."""
    confidence: int | None
    """The stated percent chance that the verdict is right. A bare claim has none."""
    correct: bool | None
    """Whether the verdict is the truth."""


class Sensing(KnowingBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._read: defaultdict[str, set[int]] = defaultdict(set)
        self._in_room: defaultdict[int | None, set[int]] = defaultdict(set)
        for each in self.truth.values():
            self._in_room[so_far.header.scenario.map.room_at(each.x, each.y)].add(each.object)
        self.extend(StatementRow, self._opinion)
        so_far.deeds.append(self._has_sensed)

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return SensorRow, ReadingRow, OpinionColumns

    def take(self, record: Record) -> None:
        match record:
            case EventRecord(event=Sensed() as sensed, to=[robot]):
                self._add_readings(robot, sensed)

    def finish(self) -> None:
        so_far = self.so_far
        for robot in so_far.scene.robots:
            figures = {n: getattr(robot, n) for n in SensorRow.model_fields if "accuracy" in n}
            so_far.add(SensorRow(session_id=so_far.session_id, robot=robot.name, **figures))

    def _add_readings(self, robot: str, sensed: Sensed) -> None:
        so_far = self.so_far
        for reading in sensed.readings:
            so_far.add(
                ReadingRow(
                    **so_far.at(sensed.tick),
                    **so_far.actor(robot),
                    event_id=so_far.events,
                    object=reading.object,
                    first=reading.object not in self._read[robot],
                    verdict=reading.verdict,
                    confidence=reading.confidence,
                    dangerous=self.truth[reading.object].dangerous,
                    correct=bool(self.is_right(reading.object, reading.verdict)),
                )
            )
            self._read[robot].add(reading.object)

    def _opinion(self, row: StatementRow) -> OpinionColumns:
        opinion = opinion_in(self.so_far.statement(row.statement))
        return OpinionColumns(
            verdict=opinion and opinion.verdict,
            confidence=opinion and opinion.confidence,
            correct=opinion and self.is_right(opinion.object, opinion.verdict),
        )

    def _has_sensed(self, robot: str, order: cnl.Message) -> bool | None:
        match order:
            case cnl.SenseObject(object=number):
                return number in self._read[robot]
            case cnl.SenseRoom(room=room):
                unread = self._in_room[room].difference(self._read[robot], self.so_far.collected)
                return room <= len(self.so_far.header.scenario.map.rooms) and not unread
        return None
