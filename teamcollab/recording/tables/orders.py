"""Orders, how they were answered, and whether the deed followed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import dist
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from teamcollab import cnl
from teamcollab.cnl.declaration import KINDS, NAMING_KINDS
from teamcollab.protocol import ObjectSeen, Said, Worked, to_ticks
from teamcollab.protocol.scenario import CARRY
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder
from teamcollab.world import Scenario

_REPLY_TICKS = to_ticks(30)
_ORDERS = [
    name for name, kind in (KINDS | NAMING_KINDS).items() if kind.group == "orders" and kind.request
]
_CALLS = ["need_help", "need_help_to", "need_someone"]
_KINDS = (
    f"{', '.join(_ORDERS[:-1])} or {_ORDERS[-1]}. In a scenario with kinds of things, also the "
    f"calls for help: {', '.join(_CALLS)}."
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
    message: cnl.Message

    @property
    def what(self) -> str | None:
        return getattr(self.message, "what", None)

    @property
    def verb(self) -> str | None:
        return getattr(self.message, "verb", None)


class Orders(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._orders: list[_Order] = []
        self._open: list[_Order] = []
        self._kinds = [*_ORDERS, *_CALLS] if so_far.header.scenario.kinds else _ORDERS
        self._jobs: list[tuple[Worked, ObjectSeen]] = []
        """Each job that was done, with the thing as it was before."""
        self._rooms: dict[int, int | None] = {}
        """Where each thing last lay."""

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return [OrderKindColumns] if scenario.kinds else []

    def take(self, record: Record) -> None:
        match record:
            case EventRecord(event=Worked(done=True) as worked):
                self._jobs.append((worked, self.so_far.things[worked.object]))
            case EventRecord(event=ObjectSeen(status="resting") as truth, to=[]):
                self._rooms[truth.object] = self.so_far.room_of(truth)
            case EventRecord(event=Said() as said, to=[robot]):
                for number, message in enumerate(said.messages, 1):
                    if message.kind in self._kinds:
                        self._issue(robot, said, number, message)
                    else:
                        self._note_reply(robot, message)

    def advance(self, tick: int) -> None:
        for order in self._open:
            if self._is_done(order):
                order.row.carried_out, order.row.carried_out_tick = True, self.so_far.tick
        self._open = [order for order in self._open if not order.row.carried_out]

    def finish(self) -> None:
        self.advance(self.so_far.tick + 1)
        for order in self._orders:
            if order.row.heard and isinstance(order.message, cnl.LeaveObject):
                order.row.carried_out = not self._has_collected(order.row)
            more = OrderKindColumns(what=order.what, verb=order.verb)
            self.so_far.add(order.row, **vars(more) if self.so_far.header.scenario.kinds else {})

    def _issue(self, robot: str, said: Said, number: int, message: cnl.Message) -> None:
        so_far, issuer = self.so_far, self.so_far.actor(robot)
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
                object=getattr(message, "object", None),
                room=getattr(message, "room", None),
            )
            self._orders.append(_Order(row, message))
            if recipient in said.heard_by:
                row.heard = True
                if self._is_done(self._orders[-1]) is not None:
                    row.carried_out = False
                    self._open.append(self._orders[-1])

    def _note_reply(self, robot: str, message: cnl.Message) -> None:
        answer = cnl.kind_of(message).answer
        if answer is None or answer == "put_off":
            return
        tick = self.so_far.tick
        for order in reversed(self._orders):
            row = order.row
            if tick - row.tick > _REPLY_TICKS:
                return
            is_open = row.robot == robot and row.heard and row.reply is None and row.tick < tick
            if is_open and message.to in (None, row.issuer) and self._fits(message, order):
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

    def _fits(self, reply: cnl.Message, order: _Order) -> bool:
        """Whether both can be about one thing, which either may name by its kind alone."""
        number, what, verb = (getattr(reply, name, None) for name in ("object", "what", "verb"))
        so_far, asked = self.so_far, order.row.object
        if verb and verb != (order.verb or CARRY):
            return False
        if number and not asked and (order.verb or order.row.kind in ("fetch", *_CALLS)):
            return order.what is None or so_far.is_a(number, order.what)
        if what and order.what:
            lineage = so_far.header.scenario.lineage
            return what in lineage(order.what) or order.what in lineage(what)
        if what and not number:
            return so_far.is_a(asked, what) if asked else order.verb is not None
        return number in (None, asked)

    def _is_meant(self, order: _Order, thing: ObjectSeen | None, room: int | None) -> bool:
        row, lineage = order.row, self.so_far.header.scenario.lineage
        if thing is None or row.object not in (None, thing.object) or row.room not in (None, room):
            return False
        return order.what is None or order.what in lineage(thing.kind)

    def _is_done(self, order: _Order) -> bool | None:
        """None for an order whose deed cannot be seen as it happens."""
        so_far, row, scenario = self.so_far, order.row, self.so_far.header.scenario
        here = so_far.places[row.robot]
        match order.message:
            case cnl.Do() | cnl.NeedSomeone() | cnl.NeedHelpTo() if order.verb != CARRY:
                return any(
                    job.tick >= row.tick
                    and job.verb == order.verb
                    and row.robot in (job.robot, *job.helpers)
                    and self._is_meant(order, thing, so_far.room_of(thing))
                    for job, thing in self._jobs
                )
            case cnl.Fetch() | cnl.NeedSomeone():
                return any(
                    (carrier, tick >= row.tick) == (row.robot, True)
                    and self._is_meant(order, so_far.things.get(number), self._rooms.get(number))
                    for number, (carrier, tick) in so_far.collected.items()
                )
            case cnl.NeedHelp() | cnl.NeedHelpTo():
                load = so_far.carrying.get(row.issuer)
                is_near = dist(here, so_far.places[row.issuer]) <= scenario.strength_radius
                return is_near and load is not None and row.object in (None, load)
            case cnl.Collect():
                return self._has_collected(row)
            case cnl.HelpCarry(carrier=carrier):
                is_loaded = so_far.carrying.get(carrier) == row.object
                return is_loaded and dist(here, so_far.places[carrier]) <= scenario.strength_radius
            case cnl.ComeHere():
                return dist(here, so_far.places[row.issuer]) <= scenario.strength_radius
            case cnl.SetDown():
                return row.robot not in so_far.carrying
            case cnl.GoToGoal():
                return scenario.is_in(None, *here)
            case cnl.GoToRoom(room=room):
                return scenario.map.room_at(*here) == room
        verdicts = (deed(row.robot, order.message) for deed in so_far.deeds)
        return next((each for each in verdicts if each is not None), None)

    def _has_collected(self, row: OrderRow) -> bool:
        carrier, tick = self.so_far.collected.get(row.object or 0, (None, 0))
        return carrier == row.robot and tick >= row.tick
