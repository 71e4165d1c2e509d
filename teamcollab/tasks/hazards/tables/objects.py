"""Each object, with the truth about it."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar

from teamcollab.protocol import Unloaded
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar
from teamcollab.tasks.hazards.tables.columns import Dangerous
from teamcollab.tasks.hazards.tables.truth import KnowingBuilder
from teamcollab.world import Scenario


class ObjectRow(Row):
    """One row for each object of each session, with the truth about it."""

    table: ClassVar = "objects"
    key: ClassVar = ("session_id", "object")

    session_id: c.SessionId
    object: int
    """The object's number."""
    dangerous: Dangerous
    weight: int
    """How many robots it takes to lift."""
    x: float
    """Where it started, in metres east of the centre."""
    y: float
    """Where it started, in metres north of the centre."""
    room: int | None
    """The room that it started in."""
    falls: int
    """How often it fell outside the goal."""
    collected_by: str | None
    """The robot that brought it to the goal."""
    collected_tick: int | None
    """When that was."""


class Objects(KnowingBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._falls: Counter[int] = Counter()

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return [ObjectRow]

    def take(self, record: Record) -> None:
        match record:
            case EventRecord(event=Unloaded(fell=True, collected=False, object=number)):
                self._falls[number] += 1

    def finish(self) -> None:
        so_far = self.so_far
        for truth in self.truth.values():
            carrier, tick = so_far.collected.get(truth.object, (None, None))
            so_far.add(
                ObjectRow(
                    session_id=so_far.session_id,
                    object=truth.object,
                    dangerous=truth.dangerous,
                    weight=truth.weight,
                    x=truth.x,
                    y=truth.y,
                    room=so_far.header.scenario.map.room_at(truth.x, truth.y),
                    falls=self._falls[truth.object],
                    collected_by=carrier,
                    collected_tick=tick,
                )
            )
