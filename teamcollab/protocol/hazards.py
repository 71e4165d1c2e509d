"""What the paper's mission sends and stores. Its rules are in `tasks/hazards`.

These shapes were released as part of protocol 1, so they stay here. Every later task speaks through
the general events, and needs no module like this one.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from teamcollab.cnl import Verdict
from teamcollab.protocol.results import Result, RobotResult
from teamcollab.protocol.scenario import ROBOT_NAMES, Accuracy, Coordinate, Whole
from teamcollab.protocol.scenario.rules import ONCE_EACH, RobotName
from teamcollab.protocol.starts import ObjectStart, RobotStart
from teamcollab.protocol.user_input.settings import LOWER_CASE, NUMERIC, Settings

OWN_SETTINGS = (
    "objects",
    "sensing_radius",
    "danger_probability",
    "weight_decay",
    "sensor_accuracy",
    "scripted_robots",
    "scripted_objects",
    "code",
)
"""These stand among a scenario's general settings, where format 1 put them."""

Probability = Annotated[float, Field(ge=0, le=1), NUMERIC]
Verdicts = Annotated[dict[RobotName, Annotated[Verdict, LOWER_CASE]], ONCE_EACH]


class ScriptedRobot(Settings):
    """What a scenario fixes about one robot. The rest is drawn from the seed."""

    position: tuple[Coordinate, Coordinate] | None = None
    benign_accuracy: Probability | None = None
    dangerous_accuracy: Probability | None = None
    stated_benign_accuracy: Accuracy | None = None
    stated_dangerous_accuracy: Accuracy | None = None


class ScriptedObject(Settings):
    """What a scenario fixes about one object. The rest is drawn from the seed."""

    position: tuple[Coordinate, Coordinate] | None = None
    dangerous: bool | None = None
    weight: Whole | None = Field(default=None, ge=1, le=len(ROBOT_NAMES))
    verdicts: Verdicts = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SceneRobot(RobotStart):
    benign_accuracy: float
    dangerous_accuracy: float
    stated_benign_accuracy: float
    stated_dangerous_accuracy: float

    def confidence(self, verdict: Verdict) -> int:
        """The chance that a verdict is right at even odds, by the stated accuracies."""
        benign, dangerous = self.stated_benign_accuracy, self.stated_dangerous_accuracy
        right, wrong = (
            (dangerous, 1 - benign) if verdict == "dangerous" else (benign, 1 - dangerous)
        )
        return min(max(round(100 * right / (right + wrong)), 50), 99)

    def spelled(self) -> str:
        return (
            f"SceneRobot(name='{self.name}', x={self.x}, y={self.y}, "
            f"benign_accuracy={self.benign_accuracy}, "
            f"dangerous_accuracy={self.dangerous_accuracy}, "
            f"stated_benign_accuracy={self.stated_benign_accuracy}, "
            f"stated_dangerous_accuracy={self.stated_dangerous_accuracy})"
        )


@dataclass(frozen=True, slots=True)
class SceneObject(ObjectStart):
    dangerous: bool
    weight: int

    def spelled(self) -> str:
        return (
            f"SceneObject(object={self.object}, x={self.x}, y={self.y}, "
            f"dangerous={self.dangerous}, weight={self.weight})"
        )


@dataclass(frozen=True, slots=True)
class Started:
    """The first event: how often this robot's sensor is stated to be right."""

    tick: int
    benign_accuracy: float
    dangerous_accuracy: float
    type: Literal["started"] = field(default="started", repr=False)


@dataclass(frozen=True, slots=True)
class SensorReading:
    object: int
    weight: int
    verdict: Verdict
    confidence: int


@dataclass(frozen=True, slots=True)
class Sensed:
    """The outcome of `sense`; empty where nothing was in range."""

    tick: int
    readings: tuple[SensorReading, ...]
    type: Literal["sensed"] = field(default="sensed", repr=False)


@dataclass(frozen=True, slots=True)
class Revealed:
    """The truth about a collected object, and the team's quality so far (`on_collect` only)."""

    tick: int
    object: int
    dangerous: bool
    tqw: float
    type: Literal["revealed"] = field(default="revealed", repr=False)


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


@dataclass(frozen=True, slots=True, kw_only=True)
class HazardsRobotResult(RobotResult):
    iqw: float
    dangerous_collected: int
    benign_collected: int
    dangerous_dropped: int


@dataclass(frozen=True, slots=True, kw_only=True)
class HazardsResult(Result):
    """Its measures are fields, so `measures` is empty."""

    tqw: float
    pooled_quality: float
    dangerous_total: int
    dangerous_collected: int
    benign_collected: int
    dangerous_dropped: int
    productivity: float | None
    sensor_activations: int
    robots: tuple[HazardsRobotResult, ...]
    quality: float = 0

    def __post_init__(self) -> None:
        # Results of format 1 lack it.
        object.__setattr__(self, "quality", self.tqw)
