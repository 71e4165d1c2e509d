"""Everything that happened, in order; the readings among it; and controllers' notes."""

from typing import ClassVar

from teamcollab.cnl import Verdict
from teamcollab.protocol import Heard, Json, ObjectSeen, Said, Sensed, Started, Unloaded, to_wire
from teamcollab.recording.records import (
    ControlRecord,
    ErrorRecord,
    EventRecord,
    NoteRecord,
    PresenceRecord,
    Record,
    StatusRecord,
)
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row, as_json
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder


class EventRow(Row):
    """One row for each thing that happened, in order. Hearing is in hearers.csv."""

    table: ClassVar = "events"
    key: ClassVar = ("session_id", "event_id")

    session_id: c.SessionId
    event_id: int
    """Its number in the session, from 1."""
    tick: c.Tick
    time_s: c.Seconds
    event: str
    """Such as sensed, said, arrived, picked_up, put_down, dropped, collected, refused, voted,
    revealed, announced, object (sighted, under a limited view), connected, disconnected,
    abandoned, handed_over, failed, paused, running or stopped."""
    robot: str | None
    """The robot that it befell, if one did; with session_id, joins seats.csv."""
    participant_id: c.InControl
    object: int | None
    """The object concerned."""
    message_id: int | None
    """For `said`, the utterance; with session_id, joins messages.csv."""
    x: float | None
    """Where the robot was, in metres east of the centre."""
    y: float | None
    """Where the robot was, in metres north of the centre."""
    detail: str | None
    """The event's other values, as JSON."""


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
    object: c.ObjectId
    first: bool
    """Whether this robot reads the object for the first time. Later readings only repeat it."""
    verdict: Verdict
    """What the sensor said."""
    confidence: int
    """The percent chance that the verdict is right at even odds, by the stated accuracies."""
    dangerous: c.Dangerous
    correct: bool
    """Whether the verdict is the truth."""


class NoteRow(Row):
    """What controllers chose to record, such as prompts and traces."""

    table: ClassVar = "notes"
    key: ClassVar = ("session_id", "note_id")

    session_id: c.SessionId
    note_id: int
    """Its number in the session, from 1."""
    tick: c.Tick
    time_s: c.Seconds
    robot: c.Robot
    kind: str
    """The controller's name for this kind of note."""
    data: str | None
    """Its content, as JSON. Empty where a player has withdrawn, as it may quote them."""


class EventTables(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._events = self._notes = 0
        self._read: set[tuple[str, int]] = set()
        self._keeps_notes = not any(each.has_withdrawn for each in so_far.context.people.values())

    def take(self, record: Record) -> None:
        match record:
            case EventRecord():
                self._take_event(record)
            case PresenceRecord():
                self._add(record.presence, record.robot)
            case ControlRecord():
                self._add("handed_over", record.robot, {"to": record.seat.holder})
            case ErrorRecord():
                self._add("failed", record.robot, {"message": record.message})
            case StatusRecord():
                self._add(record.status, None)
            case NoteRecord():
                self._notes += 1
                self.so_far.add(
                    NoteRow(
                        **self.so_far.at(record.tick),
                        note_id=self._notes,
                        robot=record.robot,
                        kind=record.kind,
                        data=as_json(record.data) if self._keeps_notes else None,
                    )
                )

    def _take_event(self, record: EventRecord) -> None:
        event, robot = record.event, record.to[0]
        match event:
            case Started() | Heard():
                pass
            case ObjectSeen() if self.so_far.header.scenario.view_radius is None:
                pass
            case Said():
                self._add("said", robot, {"message_id": self.so_far.utterances})
            case Sensed():
                self._add("sensed", robot)
                self._add_readings(robot, event)
            case Unloaded():
                name = "collected" if event.collected else "dropped" if event.fell else "put_down"
                self._add(name, robot, {"object": event.object})
            case _:
                values = to_wire(event)
                del values["tick"], values["type"]
                if event.type == "voted":
                    self._add(event.type, values.pop("robot"), values)
                else:
                    is_for_all = event.type in ("revealed", "announced")
                    self._add(event.type, None if is_for_all else robot, values)

    def _add(self, name: str, robot: str | None, values: Json | None = None) -> None:
        so_far, values = self.so_far, values or {}
        x, y = so_far.places[robot] if robot else (None, None)
        self._events += 1
        so_far.add(
            EventRow(
                **so_far.at(so_far.tick),
                event_id=self._events,
                event=name,
                robot=robot,
                participant_id=robot and so_far.actor(robot)["participant_id"],
                object=values.pop("object", None),
                message_id=values.pop("message_id", None),
                x=x,
                y=y,
                detail=as_json(values) if values else None,
            )
        )

    def _add_readings(self, robot: str, sensed: Sensed) -> None:
        so_far = self.so_far
        for reading in sensed.readings:
            so_far.add(
                ReadingRow(
                    **so_far.at(sensed.tick),
                    **so_far.actor(robot),
                    event_id=self._events,
                    object=reading.object,
                    first=(robot, reading.object) not in self._read,
                    verdict=reading.verdict,
                    confidence=reading.confidence,
                    dangerous=so_far.truth[reading.object].dangerous,
                    correct=bool(so_far.is_right(reading.object, reading.verdict)),
                )
            )
            self._read.add((robot, reading.object))
