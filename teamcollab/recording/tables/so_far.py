"""How matters stand at a point of a recording, for the tables to look up."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict, TypeVar

from teamcollab.cnl import Message
from teamcollab.physics import Floor, Point
from teamcollab.protocol import DoorSeen, Heard, ObjectSeen, Result, RobotResult, Said, Unloaded
from teamcollab.protocol.starts import ThingStart
from teamcollab.recording.records import (
    ControlRecord,
    ErrorRecord,
    EventRecord,
    Header,
    PosesRecord,
    PresenceRecord,
    Record,
    ResultRecord,
    SceneRecord,
)
from teamcollab.recording.tables.columns import Control, seconds
from teamcollab.recording.tables.jobs import Jobs
from teamcollab.recording.tables.sheets import Row, Sheets
from teamcollab.world import Scenario

R = TypeVar("R", bound=Row)
_ROUNDING_M = 0.0015
"""The most by which poses, stored to the millimetre, can lengthen a distance."""


@dataclass(frozen=True, slots=True)
class Attention:
    """How a person attended, from this tick until the next change."""

    tick: int
    hidden: bool
    idle: bool
    delay_ms: float | None


@dataclass(frozen=True, slots=True)
class Person:
    participant_id: str
    has_withdrawn: bool = False
    attention: Sequence[Attention] = ()


@dataclass(frozen=True, slots=True)
class Context:
    """What a recording does not say about its session."""

    session_id: str
    group_id: str | None = None
    round: int | None = None
    condition: str | None = None
    was_interrupted: bool = False
    broke_up: bool = False
    people: Mapping[str, Person] = field(default_factory=dict)
    phase: str | None = None
    is_practice: bool = False
    failure: str | None = None
    """Why a study stopped it, through no fault of its participants."""
    levels: Mapping[str, str] = field(default_factory=dict)
    """The condition's level of each of the study's factors."""
    is_brief: bool = False
    """Whether to leave out the tables of single events, words and places, as a report may."""

    @property
    def withdrawn(self) -> set[str]:
        """The robots of those who have withdrawn."""
        return {robot for robot, person in self.people.items() if person.has_withdrawn}


class Moment(TypedDict):
    session_id: str
    tick: int
    time_s: float


class Actor(TypedDict):
    robot: str
    participant_id: str | None
    controlled_by: Control


class SessionSoFar:
    def __init__(
        self, context: Context, header: Header, scene: SceneRecord, sheets: Sheets
    ) -> None:
        self.context = context
        self.session_id = context.session_id
        self.header = header
        self.scene = scene
        self.sheets = sheets
        self.further: dict[type[Row], list[Callable[[Any], Row]]] = {}
        self.deeds: list[Callable[[str, Message], bool | None]] = []
        """A task's own tests of whether a robot has carried an order out. None means: not mine."""
        self.tick = 0
        self.things: dict[int, ObjectSeen] = {}
        """The truth about each thing of a declared kind that has appeared."""
        self.seats = dict(header.seats)
        self.places: dict[str, Point] = {each.name: (each.x, each.y) for each in scene.robots}
        self.headings = dict.fromkeys(self.seats, 0.0)
        self.carrying: dict[str, int] = {}
        self.collected: dict[int, tuple[str, int]] = {}
        """Each collected object's carrier, and the tick."""
        self.jobs = Jobs()
        self.events = 0
        """The rows of events.csv so far."""
        self.utterances = 0
        self.last_said: dict[str, tuple[int, Said]] = {}
        """Each robot's latest utterance, with its number."""
        self.result: Result | None = None
        self.damage: str | None = None
        """Why the recording could not be read to its end."""
        self.warning: str | None = None
        """Why the task's own tables are missing, although it is installed."""
        self.in_person: Counter[str] = Counter()
        """The ticks for which a person has controlled each robot."""
        plan = header.scenario.map
        self._floor = Floor(plan.width, plan.height, plan.walls)
        self._strength_m = header.scenario.strength_radius + _ROUNDING_M
        self._closed = {door.name for door in plan.doors if not door.open}
        self._note_doors()
        self._unattended: set[str] = set()
        self._messages: tuple[Message, ...] = ()

    def advance(self, tick: int) -> None:
        for robot in self.seats:
            if self.control(robot) == "person":
                self.in_person[robot] += tick - self.tick
        self.tick = tick

    def take(self, record: Record) -> None:
        if self.things:
            self.jobs.take(record)
        match record:
            case PosesRecord():
                for robot, (x, y, heading) in zip(self.seats, record.poses, strict=False):
                    self.places[robot], self.headings[robot] = (x, y), heading
            case EventRecord(event=Said() as said, to=[robot]):
                self.utterances += 1
                self.last_said[robot] = self.utterances, said
                self._messages = said.messages
            case EventRecord(event=ObjectSeen(kind=str()) as truth, to=[]):
                self.things[truth.object] = truth
            case EventRecord(event=ObjectSeen(status="carried", robot=str(robot)) as seen):
                self.carrying[robot] = seen.object
            case EventRecord(event=Unloaded() as unloaded, to=[robot]):
                self.carrying.pop(robot, None)
                if unloaded.collected:
                    self.collected[unloaded.object] = robot, record.tick
            case EventRecord(event=DoorSeen(door=door, open=is_open), to=[]):
                (self._closed.discard if is_open else self._closed.add)(door)
                self._note_doors()
            case ControlRecord():
                self.seats[record.robot] = record.seat
                self._unattended.discard(record.robot)
            case PresenceRecord(presence="connected"):
                self._unattended.discard(record.robot)
            case PresenceRecord() | ErrorRecord():
                self._unattended.add(record.robot)
            case ResultRecord():
                self.result = record.result

    def at(self, tick: int) -> Moment:
        return {"session_id": self.session_id, "tick": tick, "time_s": seconds(tick)}

    def control(self, robot: str) -> Control:
        if robot in self._unattended:
            return "nobody"
        kind = self.seats[robot].kind
        return "person" if kind == "human" else "program" if kind == "remote" else kind

    def actor(self, robot: str) -> Actor:
        control, person = self.control(robot), self.context.people.get(robot)
        participant = person.participant_id if person and control == "person" else None
        return {"robot": robot, "participant_id": participant, "controlled_by": control}

    def score_of(self, robot: str) -> RobotResult | None:
        scores = self.result.robots if self.result else ()
        return next((each for each in scores if each.name == robot), None)

    def statement(self, number: int) -> Message:
        """A sentence of the latest utterance, counted from 1."""
        return self._messages[number - 1]

    def message_id(self, heard: Heard) -> int:
        return self.last_said[heard.sender][0]

    def add(self, row: Row, **cells: object) -> None:
        """With the further columns that any builder has for such a row, and then `cells`."""
        for more in self.further.get(type(row), ()):
            cells |= vars(more(row))
        self.sheets.add(row, cells)

    def is_a(self, number: int | None, kind: str) -> bool:
        """Whether a thing is, or last was, of this kind or a sort of it."""
        thing = self.things.get(number or 0)
        return thing is not None and kind in self.header.scenario.lineage(thing.kind)

    def is_near(self, robot: str, place: Point) -> bool:
        """Whether it is within strength range, with no wall or closed door between."""
        return self._floor.within(self.places[robot], place, self._strength_m)

    def helpers(self, robot: str) -> list[str]:
        """The others that are near enough to lend a hand, by their latest poses."""
        here, within, radius = self.places[robot], self._floor.within, self._strength_m
        return [r for r, at in self.places.items() if r != robot and within(here, at, radius)]

    def room_of(self, thing: ObjectSeen | ThingStart) -> int | None:
        """The room that it is in, or whose door it blocks."""
        plan = self.header.scenario.map
        door = next((each for each in plan.doors if each.name == thing.door), None)
        behind = (n for n, room in enumerate(plan.rooms, 1) if door and door.leads_to(room))
        return next(behind, None) or plan.room_at(thing.x, thing.y)

    def _note_doors(self) -> None:
        doors = self.header.scenario.map.doors
        self._floor.set_screens(door.span for door in doors if door.name in self._closed)


class TableBuilder:
    """Turns records into the rows of some tables. `take` is called after the session's own.

    A task names a subclass as its part `tables`, to add tables and columns of its own.
    """

    def __init__(self, so_far: SessionSoFar) -> None:
        self.so_far = so_far

    @classmethod
    def tables(cls, scenario: Scenario) -> Iterable[type[Row]]:
        """The tables and further columns that it fills in such a scenario, beyond the usual."""
        return ()

    def extend(self, kind: type[R], more: Callable[[R], Row]) -> None:
        """Have `more` give further columns for each such row, as it is added."""
        self.so_far.further.setdefault(kind, []).append(more)

    def take(self, record: Record) -> None:
        pass

    def advance(self, tick: int) -> None:
        """Everything before this tick has been taken, and nothing of it."""

    def finish(self) -> None:
        pass
