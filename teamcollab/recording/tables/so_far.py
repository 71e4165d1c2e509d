"""How matters stand at a point of a recording, for the tables to look up."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from teamcollab.cnl import Verdict
from teamcollab.physics import Point
from teamcollab.protocol import Heard, ObjectSeen, Result, Said, Unloaded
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
from teamcollab.recording.tables.sheets import Row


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
        self, context: Context, header: Header, scene: SceneRecord, add: Callable[[Row], None]
    ) -> None:
        self.context = context
        self.session_id = context.session_id
        self.header = header
        self.scene = scene
        self.add = add
        self.tick = 0
        self.truth = {each.object: each for each in scene.objects}
        self.seats = dict(header.seats)
        self.places: dict[str, Point] = {each.name: (each.x, each.y) for each in scene.robots}
        self.headings = dict.fromkeys(self.seats, 0.0)
        self.carrying: dict[str, int] = {}
        self.collected: dict[int, tuple[str, int]] = {}
        """Each collected object's carrier, and the tick."""
        self.utterances = 0
        self.last_said: dict[str, tuple[int, Said]] = {}
        """Each robot's latest utterance, with its number."""
        self.result: Result | None = None
        self.damage: str | None = None
        """Why the recording could not be read to its end."""
        self.in_person: Counter[str] = Counter()
        """The ticks for which a person has controlled each robot."""
        self._unattended: set[str] = set()

    def advance(self, tick: int) -> None:
        for robot in self.seats:
            if self.control(robot) == "person":
                self.in_person[robot] += tick - self.tick
        self.tick = tick

    def take(self, record: Record) -> None:
        match record:
            case PosesRecord():
                for robot, (x, y, heading) in zip(self.seats, record.poses, strict=False):
                    self.places[robot], self.headings[robot] = (x, y), heading
            case EventRecord(event=Said() as said, to=[robot]):
                self.utterances += 1
                self.last_said[robot] = self.utterances, said
            case EventRecord(event=ObjectSeen(status="carried", robot=str(robot)) as seen):
                self.carrying[robot] = seen.object
            case EventRecord(event=Unloaded() as unloaded, to=[robot]):
                self.carrying.pop(robot, None)
                if unloaded.collected:
                    self.collected[unloaded.object] = robot, record.tick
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
        return "person" if kind == "human" else "program" if kind == "remote" else "controller"

    def actor(self, robot: str) -> Actor:
        control, person = self.control(robot), self.context.people.get(robot)
        participant = person.participant_id if person and control == "person" else None
        return {"robot": robot, "participant_id": participant, "controlled_by": control}

    def message_id(self, heard: Heard) -> int:
        return self.last_said[heard.sender][0]

    def is_right(self, number: int | None, verdict: Verdict | None) -> bool | None:
        if verdict is None or number not in self.truth:
            return None
        return self.truth[number].dangerous == (verdict == "dangerous")


class TableBuilder:
    """Turns records into the rows of some tables. `take` is called after the session's own."""

    def __init__(self, so_far: SessionSoFar) -> None:
        self.so_far = so_far

    def take(self, record: Record) -> None:
        pass

    def advance(self, tick: int) -> None:
        """Everything before this tick has been taken, and nothing of it."""

    def finish(self) -> None:
        pass
