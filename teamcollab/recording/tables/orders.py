"""Orders, how they were answered, and whether the deed followed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from teamcollab import cnl
from teamcollab.protocol import Said
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.deeds import CALLS, ORDERS, REPLY_TICKS, Deeds, Request
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder
from teamcollab.world import Scenario

_KINDS = (
    f"{', '.join(ORDERS[:-1])} or {ORDERS[-1]}. In a scenario with kinds of things, also the "
    f"calls for help: {', '.join(CALLS)}."
)


class OrderRow(Row):
    """One row for each order and recipient: the robot that it names, or else each that heard it."""

    table: ClassVar = "orders"
    key: ClassVar = ("session_id", "message_id", "statement", "robot")

    session_id: c.SessionId
    message_id: c.MessageId
    statement: int
    """The sentence's place in the utterance; joins statements.csv."""
    tick: c.Tick
    time_s: c.Seconds
    issuer: str
    """The robot that gave the order."""
    issuer_participant_id: str | None
    """The participant who controlled that robot then."""
    issuer_controlled_by: c.Control
    """Who controlled that robot then."""
    robot: str
    """The recipient; with session_id, joins seats.csv."""
    participant_id: c.InControl
    controlled_by: c.ControlledBy
    kind: Annotated[str, Field(description=_KINDS)]
    object: int | None
    """The object that it names."""
    room: int | None
    """The room that it names."""
    heard: bool = False
    """Whether the recipient heard it. If not, the columns after this are empty."""
    reply: Literal["accepted", "refused"] | None = None
    """The recipient's yes or offer, or its no or refusal, within 30 s. A reply is taken to
    answer the latest open order that it fits. Many robots obey without a word."""
    reply_tick: int | None = None
    """When it replied."""
    refusal_reason: str | None = None
    """The reason that it gave."""
    carried_out: bool | None = None
    """Whether the deed was done by the end of the recording: the recipient had delivered the
    object, or one of the kind; had done the job, or helped as it was finished; came within
    strength range of the loaded carrier, or of the issuer; was in the goal or the room; had sensed
    the object, or all that are left of those which started in the room; carried nothing. For
    leave_object: it did not deliver the object. Empty for split_up."""
    carried_out_tick: int | None = None
    """The first tick, from the order on, at which that held. Empty for leave_object."""


class OrderKindColumns(Row):
    table: ClassVar = OrderRow.table
    after: ClassVar = {"what": "object"}

    what: str | None
    """The kind of thing that it names."""
    verb: str | None
    """The job that it names."""


@dataclass(slots=True)
class _Order:
    row: OrderRow
    request: Request


class Orders(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._orders: list[_Order] = []
        self._open: list[_Order] = []
        self._kinds = [*ORDERS, *CALLS] if so_far.header.scenario.kinds else ORDERS
        self._deeds = Deeds(so_far)

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return [OrderKindColumns] if scenario.kinds else []

    def take(self, record: Record) -> None:
        if type(record) is not EventRecord:
            return
        self._deeds.take(record)
        match record:
            case EventRecord(event=Said() as said, to=[robot]):
                for number, message in enumerate(said.messages, 1):
                    if message.kind in self._kinds:
                        self._issue(robot, said, number, message)
                    else:
                        self._note_reply(robot, message)

    def advance(self, tick: int) -> None:
        if not self._open:
            return
        for order in self._open:
            if self._deeds.is_done(order.request, order.row.robot):
                order.row.carried_out, order.row.carried_out_tick = True, self.so_far.tick
        self._open = [order for order in self._open if not order.row.carried_out]

    def finish(self) -> None:
        self.advance(self.so_far.tick + 1)
        for order in self._orders:
            row, request = order.row, order.request
            if row.heard and isinstance(request.message, cnl.LeaveObject):
                row.carried_out = not self._deeds.has_collected(request, row.robot)
            more = OrderKindColumns(what=request.what, verb=request.verb)
            self.so_far.add(row, **vars(more) if self.so_far.header.scenario.kinds else {})

    def _issue(self, robot: str, said: Said, number: int, message: cnl.Message) -> None:
        so_far, issuer = self.so_far, self.so_far.actor(robot)
        request = Request.of(message, robot, said.tick)
        for recipient in [message.to] if message.to else said.heard_by:
            if recipient not in so_far.seats:
                continue
            row = OrderRow(
                **so_far.at(said.tick),
                **so_far.actor(recipient),
                message_id=so_far.utterances,
                statement=number,
                issuer=robot,
                issuer_participant_id=issuer["participant_id"],
                issuer_controlled_by=issuer["controlled_by"],
                kind=message.kind,
                object=request.object,
                room=request.room,
            )
            self._orders.append(_Order(row, request))
            if recipient in said.heard_by:
                row.heard = True
                if self._deeds.is_done(request, recipient) is not None:
                    row.carried_out = False
                    self._open.append(self._orders[-1])

    def _note_reply(self, robot: str, message: cnl.Message) -> None:
        answer = cnl.kind_of(message).answer
        if answer is None or answer == "put_off":
            return
        tick = self.so_far.tick
        for order in reversed(self._orders):
            row = order.row
            if tick - row.tick > REPLY_TICKS:
                return
            is_open = row.robot == robot and row.heard and row.reply is None and row.tick < tick
            is_to_issuer = message.to in (None, row.issuer)
            if is_open and is_to_issuer and self._deeds.fits(message, order.request):
                for each in (row, *self._proposals_with(row)):
                    each.reply = answer
                    each.reply_tick, each.refusal_reason = tick, getattr(message, "reason", None)
                return

    def _proposals_with(self, row: OrderRow) -> Iterator[OrderRow]:
        """Whoever answers "you take room 1" has answered the "let's split up" before it."""
        for other in (order.row for order in reversed(self._orders)):
            if other.message_id < row.message_id:
                return
            is_same = (other.message_id, other.robot) == (row.message_id, row.robot)
            if is_same and other.kind == "split_up" and other.reply is None:
                yield other
