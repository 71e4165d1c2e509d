"""How a session ended: the full result, and the part of it that a seat may know."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

EndedBy = Literal["vote", "timeout", "stopped"]


@dataclass(frozen=True, slots=True)
class RobotScore:
    name: str
    iqw: float
    dangerous_collected: int
    benign_collected: int
    dangerous_dropped: int
    distance_m: float


@dataclass(frozen=True, slots=True)
class Score:
    tqw: float
    tsw: float
    team_score: float
    pooled_quality: float
    dangerous_total: int
    dangerous_collected: int
    benign_collected: int
    dangerous_dropped: int
    robots: tuple[RobotScore, ...]


@dataclass(frozen=True, slots=True)
class ObjectTruth:
    object: int
    x: float
    y: float
    """With `x`, where the object started."""
    dangerous: bool
    weight: int
    collected_by: str | None


@dataclass(frozen=True, slots=True)
class Ended:
    """A seat's debrief. With `feedback: never` it has no score and no objects."""

    ended_by: EndedBy
    elapsed_s: float
    score: Score | None
    objects: tuple[ObjectTruth, ...] | None


@dataclass(frozen=True, slots=True)
class RobotResult(RobotScore):
    controller: str
    """A controller's name, `human` or `remote`: whoever held the seat at the start."""
    counts: dict[str, int] = field(default_factory=dict)
    """What the seat's controllers tallied."""


@dataclass(frozen=True, slots=True)
class ControllerError:
    tick: int
    robot: str
    controller: str
    message: str


@dataclass(frozen=True, slots=True)
class Result:
    """Everything about the outcome. For the experimenter, never for a seat."""

    scenario: str
    team: str
    seed: str
    tqw: float
    tsw: float
    team_score: float
    pooled_quality: float
    elapsed_s: float
    ended_by: EndedBy
    dangerous_total: int
    dangerous_collected: int
    benign_collected: int
    dangerous_dropped: int
    distance_m: float
    productivity: float | None
    sensor_activations: int
    messages: int
    state_hash: str
    errors: tuple[ControllerError, ...]
    robots: tuple[RobotResult, ...]
    privileged: bool = False
    """Whether any controller was told the truth."""
    sentences: int = 0
    """The messages in all utterances. Free text counts as one."""
    characters: int = 0
    """The length of all utterances, as they went on the air."""
    references: int = 0
    """How often a robot heard an object named by a learned symbol."""
    misunderstood: int = 0
    """How often it took that for another object, or for none."""

    def without_speed(self) -> Self:
        """For a session that was cut short, and so was not quick."""
        return replace(self, tsw=1.0, team_score=self.tqw)
