"""Calls for help, orders and questions, with how long a reply, an arrival and the deed took."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf
from typing import ClassVar, Literal

from teamcollab import cnl
from teamcollab.protocol import Arrived, Heard, ObjectSeen, Said, Unloaded, Worked
from teamcollab.recording.records import EventRecord, PosesRecord, Record
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.deeds import REPLY_TICKS, Deeds, Request
from teamcollab.recording.tables.sheets import Row
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder
from teamcollab.recording.tables.teamwork.arrivals import WITH_A_PLACE, Arrivals
from teamcollab.recording.tables.teamwork.replies import (
    SORTS,
    WITHDRAWALS,
    Sort,
    answer_in,
    answers,
)

# The deeds that a step can do. Any other takes an event, such as the end of a job.
_DONE_BY_BEING_THERE = ("come_here", "go_to_goal", "go_to_room", "help_carry")
_DONE_BY_BEING_NEAR_A_LOAD = ("need_help", "need_help_to", "ask_together")


class RequestRow(Row):
    """One row for each call for help, order or question in the controlled language. Its recipients
    are its hearers, or only the addressee if it has one. Times are seconds of play from the
    request, and are empty if the thing never happened."""

    table: ClassVar = "requests"
    key: ClassVar = ("session_id", "message_id", "statement")

    session_id: c.SessionId
    message_id: c.MessageId
    statement: int
    """The sentence's place in the utterance; joins statements.csv and orders.csv."""
    tick: c.Tick
    time_s: c.Seconds
    robot: str
    """The robot that asked; with session_id, joins seats.csv."""
    participant_id: c.InControl
    controlled_by: c.ControlledBy
    sort: Sort
    """A call is a call for help."""
    kind: str
    """Its kind, such as need_help. docs/language.md lists them."""
    object: int | None
    """The object that it names."""
    addressee: str | None
    """The robot that it names."""
    hearers: str | None
    """The letters of the robots that heard it."""
    repeats_message_id: int | None = None
    """If the robot had already asked this and was still waiting, the utterance in which it first
    did. Leave such rows out to count each request once."""
    reply_s: float | None = None
    """Until a recipient first replied, within 30 s. A sentence is taken to answer the latest
    utterance with a request that it fits and that its speaker has not answered. Free text fits
    any."""
    reply_by: str | None = None
    """The robot that did."""
    reply_kind: str | None = None
    """The kind of its sentence, such as yes, wait or offer_help; or free_text."""
    reply_message_id: int | None = None
    """Its utterance; with session_id, joins messages.csv."""
    accepted_by: str | None = None
    """The letters of the recipients that agreed, offered help or were at it, within 30 s."""
    refused_by: str | None = None
    """The letters of those that said no or refused, within 30 s."""
    arrival_s: float | None = None
    """Until a recipient was first where it was wanted: in the room or the goal, or within strength
    range, with no wall between, of the thing or of the robot to be helped or joined. 0 if one was
    there already. Empty for a request with no place, such as a question."""
    arrival_by: str | None = None
    """The letters of those that arrived on that tick."""
    deed_s: float | None = None
    """Until a recipient had first done it, as orders.carried_out defines that. Help with a load
    counts from the start of the lift, and a job at its end."""
    deed_by: str | None = None
    """The letters of those that did it on that tick."""
    outcome: Literal["done", "withdrawn", "overtaken", "open", "unheard"] | None = None
    """withdrawn: the asker took it back. overtaken: the object that it names was delivered, dealt
    with or lost without the recipients. After either, no arrival or deed counts. open: the
    recording ended first. unheard: it had no recipient. Otherwise empty for a request whose deed
    cannot be seen, such as a question."""


@dataclass(slots=True, eq=False)
class _Followed:
    row: RequestRow
    request: Request
    recipients: list[str]
    first: "_Followed | None" = None
    """The request that it repeats."""
    awaits_arrival: bool = False
    next_look: float = 0
    """Until this tick no step can matter to it."""
    answered_by: set[str] = field(default_factory=set)

    @property
    def is_unmet(self) -> bool:
        """Of one whose deed is not followed."""
        row = self.row
        return row.outcome in (None, "unheard") and not (self.answered_by or row.arrival_by)

    @property
    def subject(self) -> tuple[object, ...]:
        row, request = self.row, self.request
        return (
            row.robot,
            row.kind,
            row.addressee,
            row.object,
            request.what,
            request.verb,
            request.room,
        )


class Requests(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._deeds = Deeds(so_far)
        self._arrivals = Arrivals(so_far, self._deeds)
        self._all: list[_Followed] = []
        self._open: list[_Followed] = []
        """Those that await an arrival or a deed."""
        self._has_moved = False
        self._has_changed = False
        self._dealt_with: list[tuple[int, str | None]] = []
        """In this tick: each object, with the verb if only a job was done on it."""

    def take(self, record: Record) -> None:
        if type(record) is PosesRecord:
            self._has_moved = True
        elif type(record) is EventRecord and type(event := record.event) is not Heard:
            if type(event) is Said and record.to:
                self._take_speech(record.to[0], event)
                return
            if type(event) is Arrived or (type(event) is ObjectSeen and _is_old(event, record)):
                return
            self._has_changed = True
            self._deeds.take(record)
            if type(event) is ObjectSeen:
                self._arrivals.take(event)
                for each in self._open:
                    each.next_look = 0
                if event.status == "gone":
                    self._dealt_with.append((event.object, None))
            elif type(event) is Unloaded and event.collected:
                self._dealt_with.append((event.object, None))
            elif type(event) is Worked and event.done:
                self._dealt_with.append((event.object, event.verb))

    def advance(self, tick: int) -> None:
        if self._open and (self._has_moved or self._has_changed):
            now = self.so_far.tick
            for each in self._open:
                if (self._has_changed or each.next_look <= now) and not self._follow(each):
                    self._open = [other for other in self._open if other is not each]
        self._has_moved = self._has_changed = False
        self._dealt_with.clear()

    def finish(self) -> None:
        self.advance(self.so_far.tick + 1)
        for each in self._all:
            self.so_far.add(each.row)

    def _take_speech(self, robot: str, said: Said) -> None:
        if not said.messages:
            self._note_reply(robot, None)
        may_reply = self._all and said.tick - self._all[-1].request.tick <= REPLY_TICKS
        for number, message in enumerate(said.messages, 1):
            if may_reply:
                self._note_reply(robot, message)
            if message.kind in SORTS:
                self._issue(said, number, Request.of(message, robot, said.tick))
            elif message.kind in WITHDRAWALS:
                self._withdraw(robot, message)

    def _issue(self, said: Said, number: int, request: Request) -> None:
        so_far, message = self.so_far, request.message
        row = RequestRow(
            **so_far.at(said.tick),
            **so_far.actor(request.issuer),
            message_id=so_far.utterances,
            statement=number,
            sort=SORTS[message.kind],
            kind=message.kind,
            object=request.object,
            addressee=message.to,
            hearers=_letters(said.heard_by),
        )
        heard = (robot for robot in said.heard_by if robot in so_far.seats)
        new = _Followed(row, request, [robot for robot in heard if message.to in (None, robot)])
        awaited = (*self._open, *(each for each in self._recent() if each.is_unmet))
        subject = new.subject
        alike = (each for each in awaited if each.row.kind == row.kind and each.subject == subject)
        if earlier := next(alike, None):
            new.first = earlier.first or earlier
            row.repeats_message_id = new.first.row.message_id
        self._all.append(new)
        if not new.recipients:
            row.outcome = "unheard"
            return
        if self._deeds.is_done(request, new.recipients[0]) is not None:
            row.outcome = "open"
        new.awaits_arrival = message.kind in WITH_A_PLACE
        if row.outcome or new.awaits_arrival:
            self._open.append(new)
            self._has_changed = True

    def _recent(self) -> Iterable[_Followed]:
        """The latest first."""
        for each in reversed(self._all):
            if self.so_far.tick - each.request.tick > REPLY_TICKS:
                return
            yield each

    def _note_reply(self, robot: str, message: cnl.Message | None) -> None:
        tick, answered = self.so_far.tick, None
        for each in self._recent():
            if robot not in each.recipients or robot in each.answered_by or each.row.tick == tick:
                continue
            # A yes to "Let's split up. You take room 1" answers both.
            is_due = answered is None or each.row.message_id == answered.row.message_id
            fits = is_due and (message is None or answers(message, each.request, self._deeds))
            if fits or (answered and (each.first or each) is answered.first):
                answered = answered or each
                self._reply(each, robot, message)

    def _reply(self, to: _Followed, robot: str, message: cnl.Message | None) -> None:
        row, answer = to.row, message and answer_in(message)
        if row.reply_by is None:
            row.reply_s, row.reply_by = self._since(row), robot
            row.reply_kind = message.kind if message else "free_text"
            row.reply_message_id = self.so_far.utterances
        if answer == "accepted":
            row.accepted_by = _letters([*(row.accepted_by or "").split(), robot])
        elif answer == "refused":
            row.refused_by = _letters([*(row.refused_by or "").split(), robot])
        # After "wait" or loose words, a yes or a no may yet come.
        if message and answer != "put_off":
            to.answered_by.add(robot)

    def _withdraw(self, robot: str, message: cnl.Message) -> None:
        number = getattr(message, "object", None)
        for each in [each for each in self._open if each.row.robot == robot]:
            is_about_it = number is None or each.row.object in (None, number)
            is_to_all = message.to is None or each.recipients == [message.to]
            if each.row.sort in WITHDRAWALS[message.kind] and is_about_it and is_to_all:
                # What was done earlier in this tick still counts.
                if self._follow(each) and each.row.outcome:
                    each.row.outcome = "withdrawn"
                self._open.remove(each)

    def _follow(self, each: _Followed) -> bool:
        """Whether it is still open."""
        row, request = each.row, each.request
        is_loaded = row.kind in _DONE_BY_BEING_NEAR_A_LOAD and row.robot in self.so_far.carrying
        takes_a_step = is_loaded or row.kind in _DONE_BY_BEING_THERE
        if not each.awaits_arrival:
            each.next_look = 0 if takes_a_step else inf
        elif each.next_look <= self.so_far.tick:
            there, ticks_to_go = self._arrivals.look(request, each.recipients)
            each.next_look = self.so_far.tick + ticks_to_go
            if there:
                row.arrival_s, row.arrival_by = self._since(row), _letters(there)
                each.awaits_arrival, each.next_look = False, 0
        if row.outcome is None:
            return each.awaits_arrival
        if self._has_changed or takes_a_step:
            if doers := [robot for robot in each.recipients if self._deeds.is_done(request, robot)]:
                row.deed_s, row.deed_by, row.outcome = self._since(row), _letters(doers), "done"
            elif {(row.object, None), (row.object, request.verb)}.intersection(self._dealt_with):
                row.outcome = "overtaken"
        return row.outcome == "open"

    def _since(self, row: RequestRow) -> float:
        return c.seconds(self.so_far.tick - row.tick)


def _is_old(seen: ObjectSeen, record: EventRecord) -> bool:
    """A sighting of a thing with a kind only repeats the truth, which has no audience."""
    return bool(record.to and seen.kind and seen.status != "carried")


def _letters(robots: Iterable[str]) -> str | None:
    return " ".join(sorted(set(robots))) or None
