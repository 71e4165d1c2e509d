"""Words that were not sent, and why."""

from typing import ClassVar

from teamcollab.protocol import Refused
from teamcollab.recording.records import EventRecord, Record, RejectionRecord
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder


class RefusedMessageRow(Row):
    """One row for each utterance that the radio refused. It has no row in messages.csv."""

    table: ClassVar = "refused_messages"
    key: ClassVar = ("session_id", "refusal_id")

    session_id: c.SessionId
    refusal_id: int
    """Its number in the session, from 1."""
    tick: c.Tick
    time_s: c.Seconds
    robot: c.Robot
    participant_id: c.InControl
    controlled_by: c.ControlledBy
    typed: c.Typed
    code: str
    """Why, such as not_understood, unknown_object or too_fast. docs/protocol.md lists the codes."""
    reason: str
    """The sentence that the speaker was shown."""


class Refusals(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._count = 0

    def take(self, record: Record) -> None:
        match record:
            case EventRecord(event=Refused(action="say") as refused, to=[robot]):
                self._add(robot, refused.typed, refused.code, refused.message)
            case RejectionRecord():
                self._add(record.robot, record.action.words, record.code, record.message)

    def _add(self, robot: str, typed: str | None, code: str, reason: str) -> None:
        so_far = self.so_far
        self._count += 1
        so_far.add(
            RefusedMessageRow(
                **so_far.at(so_far.tick),
                **so_far.actor(robot),
                refusal_id=self._count,
                typed=None if robot in so_far.context.withdrawn else typed,
                code=code,
                reason=reason,
            )
        )
