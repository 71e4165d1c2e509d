"""Each thing of a declared kind: where it was, who found it, and what became of it."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from teamcollab.protocol import Happened, ObjectSeen, Progress, Said, Unloaded, Worked
from teamcollab.protocol.starts import ThingStart
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.events import is_expiry
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder
from teamcollab.world import Scenario

Fate = Literal["delivered", "removed", "expired", "carried", "resting", "never_appeared"]


class ThingRow(Row):
    """One row for each thing of a declared kind, with the truth about it."""

    table: ClassVar = "things"
    key: ClassVar = ("session_id", "object")

    session_id: c.SessionId
    object: int
    """The thing's number."""
    kind: str
    """Its kind at the start."""
    final_kind: str
    """Its kind at the end. A job or a deadline may have changed it."""
    x: float
    """Where it started, in metres east of the centre."""
    y: float
    """Where it started, in metres north of the centre."""
    room: int | None
    """The number of the room that it started in, or whose door it blocked."""
    room_name: str | None
    """That room's name."""
    door: str | None
    """The door that it blocked."""
    appeared_tick: int | None = None
    """When it appeared: 0 unless an event or the task brought it."""
    first_seen_tick: int | None = None
    """When a robot first had it in view."""
    first_seen_by: str | None = None
    """The letters of the robots that saw it on that tick."""
    identified_tick: int | None = None
    """When a robot first saw its true kind, and not only the wider one that it is a sort of."""
    identified_by: str | None = None
    """The letters of the robots that did so on that tick."""
    first_named_tick: int | None = None
    """When a sentence on the radio first named it by its number."""
    first_named_by: str | None = None
    """The robot that said it."""
    jobs_done: int = 0
    """How many jobs were finished on it."""
    falls: int = 0
    """How often it fell, for lack of help, short of where it belongs."""
    fate: Fate = "never_appeared"
    """`removed` is by a job or by the task. `carried` and `resting` are how the end found it."""
    fate_tick: int | None = None
    """When it was delivered or removed, or expired."""
    fate_by: str | None = None
    """The robot that delivered it, removed it, or held it at the end."""
    fate_helpers: str | None = None
    """The letters of those who helped with the job that removed it."""
    in_turn: bool | None = None
    """Where things are due in an order: whether it was the next one when it was delivered."""


class Things(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        starts = (each for each in so_far.scene.objects if isinstance(each, ThingStart))
        self._rows = {start.object: self._row(start, start.kind) for start in starts}
        self._wanted: tuple[str, ...] | None = None
        self._expired: dict[int | None, int] = {}
        self._last_job: dict[int, Worked] = {}

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return [ThingRow] if scenario.kinds else []

    def take(self, record: Record) -> None:
        if not isinstance(record, EventRecord):
            return
        match event := record.event:
            case ObjectSeen(kind=str(kind)) if not record.to:
                self._take_truth(event, kind)
            case ObjectSeen(kind=str(), status="resting" | "carried" | "collected"):
                self._take_sighting(event, record.to)
            case Worked(done=True):
                self._rows[event.object].jobs_done += 1
                self._last_job[event.object] = event
            case Happened() if is_expiry(event, record.to):
                self._expired[event.object] = event.tick
            case Progress(wanted=tuple()):
                self._wanted = event.wanted
            case Unloaded() if event.object in self._rows:
                self._take_unloading(event)
            case Said():
                for message in event.messages:
                    row = self._rows.get(getattr(message, "object", None) or 0)
                    if row and row.first_named_tick is None:
                        row.first_named_tick, row.first_named_by = event.tick, record.to[0]

    def finish(self) -> None:
        for row in self._rows.values():
            self.so_far.add(row)

    def _row(self, start: ThingStart | ObjectSeen, kind: str) -> ThingRow:
        so_far, room = self.so_far, self.so_far.room_of(start)
        return ThingRow(
            session_id=so_far.session_id,
            object=start.object,
            kind=kind,
            final_kind=kind,
            x=start.x,
            y=start.y,
            room=room,
            room_name=so_far.header.scenario.map.room_name(room) if room else None,
            door=start.door,
        )

    def _take_truth(self, truth: ObjectSeen, kind: str) -> None:
        row = self._rows.get(truth.object)
        if row is None or row.appeared_tick is None:
            # Its place may have been taken, or the task may have made it.
            row = self._rows[truth.object] = self._row(truth, row.kind if row else kind)
            row.appeared_tick = truth.tick
        row.final_kind, row.fate_by = kind, truth.robot
        if truth.status == "gone":
            has_expired = self._expired.get(truth.object) == truth.tick
            row.fate, row.fate_tick = "expired" if has_expired else "removed", truth.tick
            if (job := self._last_job.get(truth.object)) and job.tick == truth.tick:
                row.fate_helpers = " ".join(job.helpers) or None
        elif truth.status == "collected":
            row.fate, row.fate_tick = "delivered", truth.tick
        else:
            row.fate = "carried" if truth.status == "carried" else "resting"

    def _take_sighting(self, seen: ObjectSeen, viewers: tuple[str, ...]) -> None:
        row = self._rows[seen.object]
        if row.first_seen_tick in (None, seen.tick):
            row.first_seen_tick, row.first_seen_by = seen.tick, _with(row.first_seen_by, viewers)
        if seen.kind == row.final_kind and row.identified_tick in (None, seen.tick):
            row.identified_tick, row.identified_by = seen.tick, _with(row.identified_by, viewers)

    def _take_unloading(self, event: Unloaded) -> None:
        row, wanted = self._rows[event.object], self._wanted
        row.falls += event.fell and not event.collected
        if event.collected and wanted is not None:
            row.in_turn = bool(wanted) and self.so_far.is_a(event.object, wanted[0])
            self._wanted = wanted[1:] if row.in_turn else wanted


def _with(letters: str | None, more: tuple[str, ...]) -> str:
    return " ".join(sorted({*(letters or "").split(), *more}))
