"""The part of a scenario that every seat may know. Defaults are the `paper` scenario's."""

from collections.abc import Iterable, Iterator
from math import ceil, hypot
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from teamcollab.protocol.scenario.floor_plan import FOUR_ROOMS, Area, Map
from teamcollab.protocol.scenario.kinds import Effort, Kind
from teamcollab.protocol.scenario.profiles import Profile
from teamcollab.protocol.scenario.values import (
    BY_NAME,
    MAX_KINDS,
    MAX_OBJECTS,
    MAX_UTTERANCE_CHARACTERS,
    ROBOT_NAMES,
    TICKS_PER_SECOND,
    Accuracy,
    Name,
    Number,
    Radius,
    Role,
    SeatKind,
    Whole,
)
from teamcollab.protocol.user_input.settings import LOWER_CASE, UPPER_CASE, Settings, fold_keys
from teamcollab.protocol.words import Overrides

DEFAULT_TASK = "hazards"
"""The task of a file that names none, as no file of format 1 does."""
_LONGEST_SENTENCE = 100
_USUAL = Profile()

Shortfall = Literal["unable", "too_few", "too_weak", "wrong_helper"]
RobotName = Annotated[str, UPPER_CASE]


def _once_each(value: Any) -> Any:
    """Without this, `a` would silently replace `A`, and "1" replace 1."""
    return fold_keys(value) if isinstance(value, dict) else value


ONCE_EACH = BeforeValidator(_once_each)


class Rules(Settings):
    """The settings that are no secret."""

    map: Map = FOUR_ROOMS
    """Size, walls and rooms."""
    robots: Whole = Field(default=5, ge=1, le=len(ROBOT_NAMES))
    """Team size."""
    objects: Whole = Field(default=20, ge=1, le=MAX_OBJECTS)
    """Number of objects, dealt to the rooms in turn."""
    duration_s: Number = Field(default=1200, ge=1, le=86_400)
    """Time limit in seconds."""
    sensing_radius: Radius = 2
    """How far a sensor reads, in metres."""
    strength_radius: Radius = 3
    """How near a robot must be to lend its strength, in metres."""
    reach: Radius = 1
    """How near a robot must be to pick an object up, in metres."""
    communication_radius: Radius | None = 5
    """Radio range in metres; null for unlimited."""
    view_radius: Radius | None = None
    """How far a robot sees, in metres; null to see everything, even through walls."""
    goal_radius: Radius = 3
    """Radius of the goal about the origin, in metres."""
    danger_probability: Number = Field(default=0.3, ge=0.01, le=1)
    """Each object's chance of being dangerous."""
    weight_decay: Number = Field(default=0.5, ge=0, le=1)
    """The chance that an object of at least weight n is heavier than n."""
    sensor_accuracy: tuple[Accuracy, Accuracy] = (0.5, 1)
    """The range that each robot's two accuracies are drawn from."""
    max_speed: Number = Field(default=1, gt=0, le=4)
    """Top speed in metres a second."""
    loaded_speed_factor: Number = Field(default=0.7, gt=0, le=1)
    """The share of top speed left while carrying."""
    pick_up_s: Number = Field(default=1, ge=0, le=60)
    """Seconds that picking up takes."""
    put_down_s: Number = Field(default=1, ge=0, le=60)
    """Seconds that putting down takes."""
    robot_radius: Number = Field(default=0.25, ge=0.15, le=1)
    """A robot's radius in metres."""
    object_size: Number = Field(default=0.4, ge=0.2, le=2)
    """The side of an object's box in metres."""
    chat: Annotated[Literal["templates", "free"], LOWER_CASE] = "templates"
    """Whether text outside the controlled language is sent too."""
    nudges: bool = True
    """Whether people are offered completions, suggestions, and buttons that say set sentences."""
    codec: Annotated[Literal["english", "commlang", "learned", "silent"], LOWER_CASE] = "english"
    """What goes on the air. People read and write English whichever it is."""
    hearing: Annotated[Literal["all", "one"], LOWER_CASE] = "all"
    """Whether a robot hears all who speak in range, or one at a time."""
    utterance_characters: Whole = Field(default=1000, ge=1, le=MAX_UTTERANCE_CHARACTERS)
    """The longest utterance, in characters on the air."""
    utterances_per_second: Whole = Field(default=5, ge=1, le=20)
    """How often one robot may speak."""
    feedback: Annotated[Literal["end", "on_collect", "never"], LOWER_CASE] = "end"
    """When true danger and the score are revealed."""
    display: Annotated[Literal["top", "first_person", "both"], LOWER_CASE] = "both"
    """The views that a person may play in."""
    task: Annotated[str, LOWER_CASE] = Field(default=DEFAULT_TASK, max_length=64)
    """The game that is played."""
    task_settings: dict[str, JsonValue] = Field(default={}, max_length=100)
    """The task's own. A file writes them beside the others. Seats are told only the public ones."""
    goal: Name | None = None
    """The zone that is the goal; null for a disc about the origin."""
    profiles: Annotated[dict[RobotName, Profile], ONCE_EACH] = Field(
        default={}, max_length=len(ROBOT_NAMES)
    )
    """Each robot's own name, speed, strength, sight, radio and abilities."""
    kinds: Annotated[dict[Name, Kind], BY_NAME] = Field(default={}, max_length=MAX_KINDS)
    """The kinds of things, by name."""
    most_objects: Whole | None = Field(default=None, ge=1, le=MAX_OBJECTS)
    """The highest number that an object can have. It is worked out from the other settings."""
    words: Overrides = Field(default={})
    """Terms and sentences to use instead of the usual ones."""

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if self.sensor_accuracy[0] > self.sensor_accuracy[1]:
            raise ValueError("sensor_accuracy: write it as [low, high], with low at most high")
        nearest = round(self.robot_radius + self.object_size * 0.71 + 0.1, 2)
        for key in ("reach", "sensing_radius"):
            if getattr(self, key) < nearest:
                raise ValueError(
                    f"{key}: robots cannot get that close to an object's centre; "
                    f"use at least {nearest}"
                )
        return self

    @model_validator(mode="after")
    def _radio_carries_the_talk(self) -> Self:
        if self.codec == "english" and self.utterance_characters < _LONGEST_SENTENCE:
            raise ValueError(
                f"utterance_characters: English needs at least {_LONGEST_SENTENCE}; "
                "for fewer, set codec to commlang"
            )
        if self.chat == "free" and self.codec not in ("english", "silent"):
            raise ValueError(f"chat: {self.codec} has no code for free text; use templates")
        return self

    @property
    def turn_ticks(self) -> int:
        """Where one speaker is heard at a time, the length of a turn."""
        return ceil(TICKS_PER_SECOND / self.utterances_per_second)

    @property
    def robot_names(self) -> tuple[str, ...]:
        return tuple(ROBOT_NAMES[: self.robots])

    @property
    def last_object(self) -> int:
        """Objects are numbered from 1 to this. Some may be yet to appear."""
        return self.most_objects or self.objects

    def profile(self, robot: str) -> Profile:
        return self.profiles.get(robot, _USUAL)

    def speed_of(self, robot: str) -> float:
        return self.profile(robot).speed or self.max_speed

    def sight_of(self, robot: str) -> float | None:
        return self.profile(robot).sight or self.view_radius

    def radio_of(self, robot: str) -> float | None:
        own = self.profile(robot).radio
        return self.communication_radius if own is None else own

    def answers_to(self, robot: str) -> set[str]:
        """Every word by which `by`, `helped_by` or `opens_for` may mean this robot."""
        profile = self.profile(robot)
        name = " ".join((profile.name or robot).replace("_", " ").lower().split())
        return {robot.lower(), name, *profile.abilities}

    def is_among(self, robot: str, who: Iterable[str]) -> bool:
        return not who or not self.answers_to(robot).isdisjoint(who)

    def shortfall(self, effort: Effort, robot: str, helpers: Iterable[str]) -> Shortfall | None:
        """Why this robot with these helpers cannot make the effort, or None if it can."""
        crew = [robot, *helpers]
        if not self.is_among(robot, effort.by):
            return "unable"
        if effort.helped_by and not any(self.is_among(h, effort.helped_by) for h in crew[1:]):
            return "wrong_helper"
        if len(crew) < effort.robots:
            return "too_few"
        strength = sum(self.profile(name).strength for name in crew)
        return "too_weak" if strength < effort.weight else None

    def usual_job(self, robot: str, kind: str | None) -> str | None:
        """What `work` means without a verb: the first job that the robot can do, or the first."""
        jobs = self.kinds[kind].actions if kind in self.kinds else {}
        own = (verb for verb, job in jobs.items() if self.is_among(robot, job.by))
        return next(own, None) or next(iter(jobs), None)

    def able(self, effort: Effort) -> tuple[str, ...]:
        """The robots that could make the effort with the whole team's help."""
        names = self.robot_names
        return tuple(
            robot
            for robot in names
            if not self.shortfall(effort, robot, (name for name in names if name != robot))
        )

    def lineage(self, kind: str | None) -> Iterator[str]:
        """A kind, the one that it is a sort of, and so on."""
        for _ in self.kinds:
            if kind not in self.kinds or kind is None:
                return
            yield kind
            kind = self.kinds[kind].sort_of

    def area(self, place: str | None) -> Area | None:
        """A zone or room by name, or the goal for None. The goal's disc is no area."""
        name = place or self.goal
        return self.map.places[name] if name else None

    def centre_of(self, place: str | None) -> tuple[float, float]:
        area = self.area(place)
        return area.centre if area else (0, 0)

    def is_in(self, place: str | None, x: float, y: float) -> bool:
        area = self.area(place)
        return area.contains(x, y) if area else hypot(x, y) <= self.goal_radius

    def __hash__(self) -> int:
        """Pydantic's own would fail on the mappings."""
        return hash((self.task, self.map, self.robots, self.objects))


class Teammate(Settings):
    """What everyone knows about a seat."""

    name: str
    role: Role | None = None
    label: str | None = None
    kind: SeatKind | None = None
    """Null where the session hides who holds the seats."""
    controller: str | None = None


class StudyRound(Settings):
    """Where a session stands in its study. Programs are told this, and participants are not."""

    study: str
    group: str
    number: int
    """From 1, with practice counted."""
    rounds: int
    condition: str
    phase: str | None = None
    practice: bool = False
    notes: dict[str, JsonValue] = Field(default_factory=dict)
    """What this controller has kept on this group, in this seat."""


class PublicScenario(Rules):
    """The rules and the team, as a seat is told them."""

    name: str | None = None
    """Null where the session hides it."""
    team: tuple[Teammate, ...]
    round: StudyRound | None = None

    def with_role(self, role: Role) -> tuple[str, ...]:
        return tuple(mate.name for mate in self.team if mate.role == role)
