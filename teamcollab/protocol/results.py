"""Everything about how a session ended. For the experimenter, never for a seat."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from teamcollab.protocol.scenario import DEFAULT_TASK

EndedBy = Literal["vote", "timeout", "stopped", "complete", "error"]
"""`complete` is the task's own ending, and `error` means that the task raised."""

Measures = dict[str, float]
"""A task's own figures, by name. The scenario's words have a label for each, as `score.NAME`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RobotResult:
    name: str
    distance_m: float
    controller: str
    """A controller's name, `human` or `remote`: whoever held the seat at the start."""
    counts: dict[str, int] = field(default_factory=dict)
    """What the seat's controllers tallied."""
    measures: Measures = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ControllerError:
    tick: int
    robot: str
    controller: str
    message: str


@dataclass(frozen=True, slots=True)
class Missed:
    """A step of a robot's script that the session ended without."""

    robot: str
    act: Literal["mistake", "mistake_plain", "repair"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    scenario: str
    team: str
    seed: str
    task: str = DEFAULT_TASK
    quality: float
    """How much of the task was done, from 0 to 1."""
    tsw: float
    """The team's speed, from 1 to 10."""
    team_score: float
    """Quality times speed."""
    measures: Measures = field(default_factory=dict)
    elapsed_s: float
    ended_by: EndedBy
    failure: str | None = None
    """What the task raised, if that ended the session."""
    distance_m: float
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
    missed: Annotated[tuple[Missed, ...] | None, Field(exclude_if=lambda each: not each)] = None
    """Any scripted mistake or repair that did not happen."""

    def without_speed(self) -> Self:
        """For a session that was cut short, and so was not quick."""
        return replace(self, tsw=1.0, team_score=self.quality)
