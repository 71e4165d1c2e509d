"""What was said, what it meant, and who heard it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from teamcollab import cnl
from teamcollab.cnl.declaration import values_of
from teamcollab.protocol import Heard, Said
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row, as_json
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder
from teamcollab.world import Scenario


class MessageRow(Row):
    """One row for each utterance that was sent, whether or not anyone heard it."""

    table: ClassVar = "messages"
    key: ClassVar = ("session_id", "message_id")

    session_id: c.SessionId
    message_id: int
    """The utterance's number in its session, from 1."""
    tick: c.Tick
    time_s: c.Seconds
    robot: c.Robot
    participant_id: c.InControl
    controlled_by: c.ControlledBy
    text: str | None
    """Its meaning, in the canonical sentences of the controlled language. For free text, the
    words themselves, which are left out for someone who has withdrawn."""
    free_text: bool
    """Whether it is outside the controlled language, and so has no row in statements.csv."""
    on_air: str | None
    """Where the radio uses a code, the characters that were sent."""
    hearers: int
    """How many robots it reached."""
    typed: c.Typed


class StatementRow(Row):
    """One row for each sentence of the controlled language in an utterance."""

    table: ClassVar = "statements"
    key: ClassVar = ("session_id", "message_id", "statement")

    session_id: c.SessionId
    message_id: c.MessageId
    statement: int
    """Its place in the utterance, from 1."""
    kind: str
    """Its kind, such as need_help or collect. docs/language.md lists them."""
    addressee: str | None
    """The robot that it names. Anyone in range hears it all the same."""
    object: int | None
    """The object that it is about. In a recording of format 1, it may not exist."""
    fields: str
    """All its values, as JSON."""


class StatementKindColumns(Row):
    table: ClassVar = StatementRow.table
    after: ClassVar = {"what": "object"}

    what: str | None
    """The kind of thing that it names."""
    verb: str | None
    """The job that it names."""
    room: int | None
    """The number of the room that it names."""
    what_is_true: bool | None
    """For found and blocked: whether a thing of that kind had that number and lay in that room or
    its doorway, as far as the sentence gives them, when it was said."""


class HearerRow(Row):
    """One row for each robot that heard each utterance."""

    table: ClassVar = "hearers"
    key: ClassVar = ("session_id", "message_id", "robot")

    session_id: c.SessionId
    message_id: c.MessageId
    robot: c.Robot
    participant_id: c.InControl
    controlled_by: c.ControlledBy
    misheard_as: str | None
    """Under a learned code, what this robot understood, where that is not what was meant."""


@dataclass(frozen=True, slots=True)
class Opinion:
    """What a sentence says about an object's danger."""

    object: int
    verdict: cnl.Verdict | None
    confidence: int | None


def opinion_in(message: cnl.Message) -> Opinion | None:
    match message:
        case cnl.Reading():
            return Opinion(message.object, message.verdict, message.confidence)
        case cnl.Claim():
            return Opinion(message.object, message.verdict, None)
        case cnl.Belief(percent=50):
            return Opinion(message.object, None, None)
        case cnl.Belief(percent=percent):
            verdict: cnl.Verdict = "dangerous" if percent > 50 else "benign"
            return Opinion(message.object, verdict, max(percent, 100 - percent))
    return None


class Speech(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        if so_far.header.scenario.kinds:
            self.extend(StatementRow, self._about_kinds)

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return [StatementKindColumns] if scenario.kinds else []

    def take(self, record: Record) -> None:
        so_far = self.so_far
        match record:
            case EventRecord(event=Said() as said, to=[robot]):
                self._note(robot, said)
            case EventRecord(event=Heard() as heard):
                number, meant = so_far.last_said[heard.sender]
                for robot in record.to:
                    so_far.add(
                        HearerRow(
                            session_id=so_far.session_id,
                            message_id=number,
                            misheard_as=None if heard.messages == meant.messages else heard.text,
                            **so_far.actor(robot),
                        )
                    )

    def _about_kinds(self, row: StatementRow) -> StatementKindColumns:
        so_far = self.so_far
        message = so_far.statement(row.statement)
        what, verb, room = (getattr(message, name, None) for name in ("what", "verb", "room"))
        is_true = None
        if what and isinstance(message, cnl.Found | cnl.Blocked):
            is_true = any(
                row.object in (None, number)
                and so_far.is_a(number, what)
                and (row.object is not None or thing.status in ("resting", "carried"))
                and room in (None, so_far.room_of(thing))
                for number, thing in so_far.things.items()
            )
        return StatementKindColumns(what=what, verb=verb, room=room, what_is_true=is_true)

    def _note(self, robot: str, said: Said) -> None:
        so_far = self.so_far
        is_erased = robot in so_far.context.withdrawn
        so_far.add(
            MessageRow(
                **so_far.at(said.tick),
                **so_far.actor(robot),
                message_id=so_far.utterances,
                text=None if is_erased and not said.messages else said.text,
                typed=None if is_erased else said.typed,
                free_text=not said.messages,
                on_air=said.air,
                hearers=len(said.heard_by),
            )
        )
        for number, message in enumerate(said.messages, 1):
            values = values_of(message)
            so_far.add(
                StatementRow(
                    session_id=so_far.session_id,
                    message_id=so_far.utterances,
                    statement=number,
                    kind=message.kind,
                    addressee=message.to,
                    object=values.get("object"),
                    fields=as_json(values),
                )
            )
