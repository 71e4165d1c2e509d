"""Everything that happened, in order, and controllers' notes."""

from collections.abc import Iterable
from typing import ClassVar

from teamcollab.protocol import (
    DEFAULT_TASK,
    Acted,
    DoorSeen,
    Happened,
    Heard,
    Json,
    ObjectSeen,
    Progress,
    RadioChanged,
    Said,
    Sensed,
    Started,
    Unloaded,
    Worked,
    to_wire,
)
from teamcollab.protocol.acts import act_in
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
from teamcollab.world import Scenario


class EventRow(Row):
    """One row for each thing that happened, in order. Hearing and acts have their own tables."""

    table: ClassVar = "events"
    key: ClassVar = ("session_id", "event_id")

    session_id: c.SessionId
    event_id: int
    """Its number in the session, from 1."""
    tick: c.Tick
    time_s: c.Seconds
    event: str
    """Of a robot: said, arrived, picked_up, put_down, dropped, collected (delivered), job_done,
    job_broken_off, refused, voted, object (sighted, under a limited view), door_seen. Of the
    world: appeared, changed, expired, gone, door_opened, door_closed, radio_failed, radio_back,
    scripted, announcement, score, happened (a task's own). Of a seat: connected, disconnected,
    abandoned, handed_over, failed. Of the session: announced (by the experimenter), paused,
    running, stopped. A task may have others."""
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


class MechanicsColumns(Row):
    table: ClassVar = EventRow.table
    after: ClassVar = {"kind": "object"}

    kind: str | None = None
    """The true kind of that object; for a job or an expiry, its kind until then."""
    verb: str | None = None
    """The job."""
    helpers: str | None = None
    """The letters of the robots that were near enough to help when the job ended."""
    began_tick: int | None = None
    """When this robot began the job, or last took it up again."""
    door: str | None = None
    """The door concerned, or the one that the object blocks."""
    name: str | None = None
    """What the scenario or the task calls the event."""
    text: str | None = None
    """The line that players were shown."""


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
        scenario = so_far.header.scenario
        self._notes = 0
        self._has_mechanics = bool(self.tables(scenario))
        self._scripted = {each.name or f"event {n}" for n, each in enumerate(scenario.events, 1)}
        self._kinds: dict[int, str | None] = {}
        self._wanted: tuple[str, ...] | None = None
        self._last_expiry: tuple[int | None, int] | None = None
        self._keeps_notes = not so_far.context.withdrawn

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        has_any = scenario.kinds or scenario.map.doors or scenario.events
        return [MechanicsColumns] if has_any or scenario.task != DEFAULT_TASK else []

    def take(self, record: Record) -> None:
        match record:
            case EventRecord() if not self.so_far.context.is_brief:
                self._take_event(record)
            case PresenceRecord():
                self._add(record.presence, record.robot)
            case ControlRecord():
                self._add("handed_over", record.robot, {"to": record.seat.holder})
            case ErrorRecord():
                self._add("failed", record.robot, {"message": record.message})
            case StatusRecord():
                self._add(record.status, None)
            case NoteRecord() if not act_in(record.kind, record.data):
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
        so_far, event = self.so_far, record.event
        robot = record.to[0] if len(record.to) == 1 else None
        match event:
            case Started() | Heard() | Acted():
                pass
            case ObjectSeen() if not record.to:
                self._take_truth(event)
            case ObjectSeen() if so_far.header.scenario.view_radius is None:
                pass
            case Said():
                self._add("said", robot, {"message_id": so_far.utterances})
            case Sensed():
                self._add("sensed", robot)
            case Unloaded():
                name = "collected" if event.collected else "dropped" if event.fell else "put_down"
                if (event.object, event.tick) != self._last_expiry or name != "put_down":
                    self._add(name, robot, {"object": event.object})
            case Worked():
                name = "job_done" if event.done else "job_broken_off"
                job: Json = {"verb": event.verb, "began_tick": so_far.jobs.began}
                job["helpers"] = " ".join(event.helpers) or None
                self._add(name, event.robot, {"object": event.object}, job)
            case DoorSeen(open=is_open, door=door) if record.to:
                self._add("door_seen", robot, {"open": is_open}, {"door": door})
            case DoorSeen(open=is_open, door=door):
                self._add("door_opened" if is_open else "door_closed", None, None, {"door": door})
            case RadioChanged():
                self._add("radio_back" if event.working else "radio_failed", None)
            case Progress():
                self._take_progress(event, robot)
            case Happened():
                self._take_happening(event, record.to)
            case _:
                values = to_wire(event)
                del values["tick"], values["type"]
                values.pop("typed", None)  # refused_messages.csv has the words.
                if event.type == "voted":
                    self._add(event.type, values.pop("robot"), values)
                else:
                    is_for_all = event.type in ("revealed", "announced")
                    self._add(event.type, None if is_for_all else robot, values)

    def _take_truth(self, truth: ObjectSeen) -> None:
        """Lifts and deliveries have events of their own."""
        was, self._kinds[truth.object] = self._kinds.get(truth.object), truth.kind
        values = {"object": truth.object}
        if truth.kind is None:
            return
        if was is None and truth.tick:
            self._add("appeared", None, values | {"x": truth.x, "y": truth.y})
        elif was not in (None, truth.kind):
            self._add("changed", None, values | {"was": was})
        if truth.status == "gone":
            self._add("gone", truth.robot, values)

    def _take_progress(self, event: Progress, robot: str | None) -> None:
        # With none, it only repeats the order to seats that are not told the score.
        if event.measures or self._wanted != event.wanted:
            self._wanted = self._wanted if event.wanted is None else event.wanted
            values: Json = {"object": event.object, "measures": event.measures}
            values |= {} if event.wanted is None else {"wanted": event.wanted}
            self._add("score", robot, values)

    def _take_happening(self, event: Happened, audience: tuple[str, ...]) -> None:
        values = {"object": event.object}
        if is_expiry(event, audience):
            self._last_expiry = event.object, event.tick
            self._add("expired", None, values)
            return
        robot = event.robot or (audience[0] if len(audience) == 1 else None)
        if audience and event.name == "announcement":
            self._add("announcement", robot, values, {"text": event.text})
        else:
            name = "scripted" if not audience and event.name in self._scripted else "happened"
            self._add(name, robot, values, {"name": event.name, "text": event.text or None})

    def _add(
        self, name: str, robot: str | None, values: Json | None = None, more: Json | None = None
    ) -> None:
        """`more` has its `MechanicsColumns`, and what `values` has no column for is its detail."""
        so_far, values = self.so_far, values or {}
        x, y = so_far.places[robot] if robot else (None, None)
        so_far.events += 1
        row = EventRow(
            **so_far.at(so_far.tick),
            event_id=so_far.events,
            event=name,
            robot=robot,
            participant_id=robot and so_far.actor(robot)["participant_id"],
            object=values.pop("object", None),
            message_id=values.pop("message_id", None),
            x=x,
            y=y,
            detail=as_json(values) if values else None,
        )
        if self._has_mechanics:
            thing = so_far.things.get(row.object or 0)
            truth = {"kind": thing.kind, "door": thing.door} if thing else {}
            so_far.add(row, **vars(MechanicsColumns.model_validate(truth | (more or {}))))
        else:
            so_far.add(row)


def is_expiry(event: Happened, audience: tuple[str, ...]) -> bool:
    """A scripted event may have this name too, but no object."""
    return event.name == "expired" and event.object is not None and not audience
