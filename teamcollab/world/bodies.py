"""The changing state of each robot and thing."""

from dataclasses import dataclass, field
from typing import NamedTuple

from teamcollab.physics import Point
from teamcollab.protocol import Handling, ObjectStatus
from teamcollab.protocol.scenario import Carry
from teamcollab.protocol.starts import ObjectStart


@dataclass(slots=True, eq=False)
class Thing:
    start: ObjectStart
    position: Point
    """Where it lies, or was last lifted from."""
    status: ObjectStatus = "gone"
    """Also `gone` before it has appeared."""
    has_appeared: bool = False
    kind: str | None = None
    """None for an object that only its task understands."""
    carry: Carry | None = None
    carrier: "Robot | None" = None
    """Who carries it, or who delivered or removed it."""
    door: str | None = None
    """The door that it blocks."""
    expires: int | None = None
    progress: dict[str, float] = field(default_factory=dict)
    """How much of each job on it is done, by verb."""

    @property
    def number(self) -> int:
        return self.start.object

    @property
    def place(self) -> Point:
        return self.carrier.position if self.carrier and self.status == "carried" else self.position

    @property
    def is_present(self) -> bool:
        return self.status in ("resting", "carried")


class JobInHand(NamedTuple):
    thing: Thing
    kind: str
    verb: str


@dataclass(slots=True, eq=False)
class Robot:
    index: int
    name: str
    position: Point
    heading: float
    speed: float
    """Its top speed now, which a load lowers."""
    strength: int = 1
    """Its own, without helpers."""
    sight: float | None = None
    load: Thing | None = None
    job: JobInHand | None = None
    handling: Handling | None = None
    handling_ends: int = 0
    voted: bool = False
    distance_m: float = 0
    faults: int = 0
    """Whatever the task counts against it. The state hash covers this."""
