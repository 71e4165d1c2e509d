"""Orders, how they were answered, and whether the deed followed."""

from collections import defaultdict
from dataclasses import dataclass
from math import dist, hypot
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from teamcollab import cnl
from teamcollab.cnl.declaration import KINDS
from teamcollab.protocol import Said, Sensed, to_ticks
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder

_REPLY_TICKS = to_ticks(30)
_ORDERS = [name for name, kind in KINDS.items() if kind.group == "orders" and kind.request]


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
    kind: Annotated[str, Field(description=f"{', '.join(_ORDERS[:-1])} or {_ORDERS[-1]}.")]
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
    """Whether the deed was done by the end of the recording: the recipient had read the object,
    or all that are left of those which started in the room; had brought the object to the goal;
    came within strength range of the loaded carrier, or of the issuer; was in the goal or the
    room. For leave_object: it did not bring the object to the goal."""
    carried_out_tick: int | None = None
    """The first tick, from the order on, at which that held. Empty for leave_object."""


@dataclass(slots=True)
class _Order:
    row: OrderRow
    message: cnl.Message


class Orders(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._orders: list[_Order] = []
        self._open: list[_Order] = []
        self._read: defaultdict[str, set[int]] = defaultdict(set)
        self._in_room: defaultdict[int | None, set[int]] = defaultdict(set)
        for each in so_far.scene.objects:
            self._in_room[so_far.header.scenario.map.room_at(each.x, each.y)].add(each.object)

    def take(self, record: Record) -> None:
        match record:
            case EventRecord(event=Sensed() as sensed, to=[robot]):
                self._read[robot].update(reading.object for reading in sensed.readings)
            case EventRecord(event=Said() as said, to=[robot]):
                for number, message in enumerate(said.messages, 1):
                    if message.kind in _ORDERS:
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
            self.so_far.add(order.row)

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
        for row in (order.row for order in reversed(self._orders)):
            if tick - row.tick > _REPLY_TICKS:
                return
            is_open = row.robot == robot and row.heard and row.reply is None and row.tick < tick
            about = getattr(message, "object", None)
            if is_open and message.to in (None, row.issuer) and about in (None, row.object):
                row.reply = answer
                row.reply_tick, row.refusal_reason = tick, getattr(message, "reason", None)
                return

    def _is_done(self, order: _Order) -> bool | None:
        """None for an order whose deed cannot be seen as it happens."""
        so_far, row, scenario = self.so_far, order.row, self.so_far.header.scenario
        here = so_far.places[row.robot]
        match order.message:
            case cnl.SenseObject(object=number):
                return number in self._read[row.robot]
            case cnl.SenseRoom(room=room):
                unread = self._in_room[room].difference(self._read[row.robot], so_far.collected)
                return room <= len(scenario.map.rooms) and not unread
            case cnl.Collect():
                return self._has_collected(row)
            case cnl.HelpCarry(carrier=carrier):
                is_loaded = so_far.carrying.get(carrier) == row.object
                return is_loaded and dist(here, so_far.places[carrier]) <= scenario.strength_radius
            case cnl.ComeHere():
                return dist(here, so_far.places[row.issuer]) <= scenario.strength_radius
            case cnl.GoToGoal():
                return hypot(*here) <= scenario.goal_radius
            case cnl.GoToRoom(room=room):
                return scenario.map.room_at(*here) == room
        return None

    def _has_collected(self, row: OrderRow) -> bool:
        carrier, tick = self.so_far.collected.get(row.object or 0, (None, 0))
        return carrier == row.robot and tick >= row.tick
