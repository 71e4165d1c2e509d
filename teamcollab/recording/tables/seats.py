"""Who held each seat, who controlled its robot at each tick, and how they attended."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import ClassVar

from teamcollab.protocol import Role, Said
from teamcollab.protocol.scenario import SeatKind
from teamcollab.recording.records import (
    ControlRecord,
    ErrorRecord,
    EventRecord,
    PresenceRecord,
    Record,
)
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.measures import measure_cells
from teamcollab.recording.tables.sheets import Row, as_json
from teamcollab.recording.tables.so_far import SessionSoFar, TableBuilder
from teamcollab.world import Scenario


class SeatRow(Row):
    """One row for each robot of each session. Its scores are the robot's, whoever drove it."""

    table: ClassVar = "seats"
    key: ClassVar = ("session_id", "robot")

    session_id: c.SessionId
    robot: str
    """The robot's letter."""
    participant_id: str | None
    """The participant who was given the seat; joins participants.csv."""
    group_id: c.GroupId
    round: c.RoundNumber
    condition: c.Condition
    phase: c.Phase
    kind: SeatKind
    """What the seat was at the start."""
    controller: str | None
    """The built-in controller that held it at the start."""
    options: str | None
    """That controller's options, as JSON."""
    role: Role | None
    """The seat's public role."""
    label: str | None
    """The name shown beside its letter."""
    distance_m: float | None
    """Metres travelled."""
    messages: int
    """Utterances sent."""
    person_s: float
    """Seconds of play under a person's control."""
    unattended_s: float
    """Seconds of play under nobody's control."""
    hidden_s: float | None
    """Of person_s, the seconds with the page in a hidden tab. Only a study measures this."""
    idle_s: float | None
    """Of person_s, the seconds for which the page reported no recent input."""
    mean_delay_ms: float | None
    """The round trip between server and page, averaged over person_s."""
    counts: str | None
    """What its controllers tallied, as JSON."""
    held_by: str | None
    """In a study, the wizard or the fleet that held it at the start."""


class ProfileColumns(Row):
    table: ClassVar = SeatRow.table
    after: ClassVar = {"name": "label"}

    name: str | None
    """What the scenario calls the robot."""
    abilities: str | None
    """What the scenario says that it can do, with commas between."""


class ControlRow(Row):
    """Who controlled each robot. A robot's spans cover every tick of the session once."""

    table: ClassVar = "control"
    key: ClassVar = ("session_id", "robot", "from_tick")

    session_id: c.SessionId
    robot: c.Robot
    from_tick: c.FromTick
    until_tick: c.UntilTick
    participant_id: c.InControl
    controlled_by: c.ControlledBy
    controller: str | None
    """The built-in controller that held the seat."""
    held_by: str | None
    """In a study, the wizard or the fleet that held the seat."""


class AttentionRow(Row):
    """In a study, spans of steady attention and delay, wherever a person was in control."""

    table: ClassVar = "attention"
    key: ClassVar = ("session_id", "robot", "from_tick")

    session_id: c.SessionId
    robot: c.Robot
    from_tick: c.FromTick
    until_tick: c.UntilTick
    participant_id: c.InControl
    hidden: bool
    """Whether the page was in a hidden tab."""
    idle: bool
    """Whether the page reported no recent key, click or touch."""
    delay_ms: float | None
    """The round trip between server and page, sampled each second. Small changes start no span."""


class Seats(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._first = dict(so_far.seats)
        self._spans = {robot: [self._span(robot)] for robot in so_far.seats}
        self._said: Counter[str] = Counter()
        if so_far.header.scenario.profiles:
            self.extend(SeatRow, self._profile)

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        return [ProfileColumns] if scenario.profiles else []

    def take(self, record: Record) -> None:
        match record:
            case EventRecord(event=Said(), to=[robot]):
                self._said[robot] += 1
            case ControlRecord() | PresenceRecord() | ErrorRecord():
                if record.tick == 0:
                    self._first[record.robot] = self.so_far.seats[record.robot]
                spans, new = self._spans[record.robot], self._span(record.robot)
                if spans[-1].from_tick == new.from_tick:
                    spans.pop()
                if not spans or _holder(spans[-1]) != _holder(new):
                    spans.append(new)

    def finish(self) -> None:
        so_far = self.so_far
        for robot, starts in self._spans.items():
            ends = [*(span.from_tick for span in starts[1:]), so_far.tick]
            spans = [
                span.model_copy(update={"until_tick": end})
                for span, end in zip(starts, ends, strict=True)
                if end > span.from_tick
            ]
            attention = [row for span in spans for row in self._attention_in(span)]
            for row in (*spans, *attention):
                so_far.add(row)
            score = so_far.score_of(robot)
            measures = measure_cells(so_far, SeatRow.table, score.measures if score else {})
            so_far.add(self._seat(robot, spans, attention), **measures)

    def _profile(self, row: SeatRow) -> ProfileColumns:
        profile = self.so_far.header.scenario.profile(row.robot)
        return ProfileColumns(name=profile.name, abilities=", ".join(profile.abilities) or None)

    def _span(self, robot: str) -> ControlRow:
        so_far = self.so_far
        return ControlRow(
            session_id=so_far.session_id,
            from_tick=so_far.tick,
            until_tick=so_far.tick,
            controller=so_far.seats[robot].controller,
            held_by=so_far.seats[robot].held_by,
            **so_far.actor(robot),
        )

    def _attention_in(self, span: ControlRow) -> Iterator[AttentionRow]:
        if span.participant_id is None:
            return
        changes = self.so_far.context.people[span.robot].attention
        ends = [*(change.tick for change in changes[1:]), span.until_tick]
        for change, end in zip(changes, ends, strict=False):
            start, end = max(change.tick, span.from_tick), min(end, span.until_tick)
            if start < end:
                yield AttentionRow(
                    session_id=span.session_id,
                    robot=span.robot,
                    from_tick=start,
                    until_tick=end,
                    participant_id=span.participant_id,
                    hidden=change.hidden,
                    idle=change.idle,
                    delay_ms=change.delay_ms,
                )

    def _seat(self, robot: str, spans: list[ControlRow], attention: list[AttentionRow]) -> SeatRow:
        so_far, seat = self.so_far, self._first[robot]
        person = so_far.context.people.get(robot)
        score = so_far.score_of(robot)
        delays = [(row.delay_ms, _ticks(row)) for row in attention if row.delay_ms is not None]
        measured = sum(ticks for _, ticks in delays)
        return SeatRow(
            session_id=so_far.session_id,
            robot=robot,
            participant_id=person and person.participant_id,
            group_id=so_far.context.group_id,
            round=so_far.context.round,
            condition=so_far.context.condition,
            phase=so_far.context.phase,
            kind=seat.kind,
            controller=seat.controller,
            options=as_json(seat.options) if seat.controller else None,
            role=seat.role,
            label=seat.label,
            held_by=seat.held_by,
            distance_m=score and score.distance_m,
            messages=self._said[robot],
            person_s=c.seconds(so_far.in_person[robot]),
            unattended_s=c.seconds(sum(_ticks(s) for s in spans if s.controlled_by == "nobody")),
            hidden_s=c.seconds(sum(_ticks(r) for r in attention if r.hidden))
            if attention
            else None,
            idle_s=c.seconds(sum(_ticks(r) for r in attention if r.idle)) if attention else None,
            mean_delay_ms=round(sum(d * t for d, t in delays) / measured, 1) if measured else None,
            counts=as_json(score.counts) if score and score.counts else None,
        )


def _holder(span: ControlRow) -> tuple[str | None, ...]:
    return span.controlled_by, span.controller, span.held_by


def _ticks(span: ControlRow | AttentionRow) -> int:
    return span.until_tick - span.from_tick
