"""The part of a scenario that every seat may know. Defaults are the `paper` scenario's."""

from math import ceil
from string import ascii_uppercase
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from teamcollab.protocol.user_input.settings import LOWER_CASE, NUMERIC, Settings

TICKS_PER_SECOND = 20
TICK_S = 1 / TICKS_PER_SECOND
ROBOT_NAMES = ascii_uppercase
MAX_OBJECTS = 999
MAX_SIDE_M = 200
MAX_WALLS = 200
MAX_ROOMS = 99
MAX_UTTERANCE_CHARACTERS = 1000
_LONGEST_SENTENCE = 100

Number = Annotated[float, NUMERIC]
Whole = Annotated[int, NUMERIC]
Coordinate = Annotated[float, Field(ge=-100, le=100), NUMERIC]
Radius = Annotated[float, Field(gt=0, le=1000), NUMERIC]
Accuracy = Annotated[float, Field(ge=0.5, le=1), NUMERIC]
Role = Annotated[Literal["leader", "follower", "scout", "lifter"], LOWER_CASE]
SeatKind = Annotated[Literal["human", "remote", "controller"], LOWER_CASE]
Wall = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


def to_ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


class Room(Settings):
    """A rectangle that objects are placed in. Rooms are numbered from 1, in order."""

    x: tuple[Coordinate, Coordinate]
    """West and east edge."""
    y: tuple[Coordinate, Coordinate]
    """South and north edge."""

    @model_validator(mode="after")
    def _has_area(self) -> Self:
        if self.x[0] >= self.x[1] or self.y[0] >= self.y[1]:
            raise ValueError("write x and y as [low, high], with low below high")
        return self

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x[0] + self.x[1]) / 2, (self.y[0] + self.y[1]) / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x[0] <= x <= self.x[1] and self.y[0] <= y <= self.y[1]


class Map(Settings):
    """The floor plan, in metres: origin at the centre, x east, y north."""

    width: Number = Field(ge=2, le=MAX_SIDE_M)
    height: Number = Field(ge=2, le=MAX_SIDE_M)
    walls: tuple[Wall, ...] = Field(default=(), max_length=MAX_WALLS)
    """Inner walls as [x1, y1, x2, y2]. The four outer walls are always there."""
    rooms: tuple[Room, ...] = Field(min_length=1, max_length=MAX_ROOMS)

    other_keys = "or give the whole map as a 'drawing', with its 'cell'"

    @model_validator(mode="after")
    def _fits(self) -> Self:
        advice = f"leaves the {self.width:g} x {self.height:g} m map; move it or enlarge the map"
        for index, (x1, y1, x2, y2) in enumerate(self.walls):
            if not (self.contains(x1, y1) and self.contains(x2, y2)):
                raise ValueError(f"walls.{index} {advice}")
            if (x1, y1) == (x2, y2):
                raise ValueError(f"walls.{index} has no length; give it two different ends")
        for index, room in enumerate(self.rooms):
            if not all(map(self.contains, room.x, room.y)):
                raise ValueError(f"rooms.{index} {advice}")
        return self

    def contains(self, x: float, y: float) -> bool:
        return abs(x) <= self.width / 2 and abs(y) <= self.height / 2

    def room_at(self, x: float, y: float) -> int | None:
        """The number of the room that holds the point."""
        return next((n for n, room in enumerate(self.rooms, 1) if room.contains(x, y)), None)


_CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
FOUR_ROOMS = Map(
    width=20,
    height=20,
    walls=tuple(
        wall
        for x, y in _CORNERS
        for wall in ((4 * x, 6 * y, 4 * x, 10 * y), (6 * x, 4 * y, 10 * x, 4 * y))
    ),
    rooms=tuple(Room(x=(7 * x - 3, 7 * x + 3), y=(7 * y - 3, 7 * y + 3)) for x, y in _CORNERS),
)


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


class Teammate(Settings):
    """What everyone knows about a seat."""

    name: str
    role: Role | None = None
    label: str | None = None
    kind: SeatKind | None = None
    """Null where the session hides who holds the seats."""
    controller: str | None = None


class PublicScenario(Rules):
    """The rules and the team, as a seat is told them."""

    name: str | None = None
    """Null where the session hides it."""
    team: tuple[Teammate, ...]

    def with_role(self, role: Role) -> tuple[str, ...]:
        return tuple(mate.name for mate in self.team if mate.role == role)
