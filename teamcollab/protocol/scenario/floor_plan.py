"""The floor: walls, rooms, zones and doors."""

from collections import Counter
from typing import Self

from pydantic import Field, model_validator

from teamcollab.protocol.scenario.values import (
    MAX_DOORS,
    MAX_ROOMS,
    MAX_SIDE_M,
    MAX_WALLS,
    MAX_ZONES,
    ROBOT_NAMES,
    Coordinate,
    Name,
    Number,
    Wall,
    Who,
    Whole,
)
from teamcollab.protocol.user_input.settings import Settings, quote

_AT_THE_EDGE_M = 0.05


class Area(Settings):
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

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        return min(max(x, self.x[0]), self.x[1]), min(max(y, self.y[0]), self.y[1])


class Room(Area):
    """A rectangle that objects are placed in. Rooms are numbered from 1, in order."""

    name: Name | None = None
    """What people call it, instead of its number."""
    admits: Whole | None = Field(default=None, ge=1, le=len(ROBOT_NAMES))
    """How many robots may be inside at once; null for any number."""
    private: bool = False
    """Whether what is inside can be seen only from inside."""


class Zone(Area):
    """A marked rectangle, to start in or to bring things to."""

    name: Name


class Door(Settings):
    """A gap in a wall. Closed, it stops robots and sight. An obstacle may stand in it."""

    name: Name
    span: Wall
    """From one side to the other, as [x1, y1, x2, y2]."""
    open: bool = True
    """Whether it is open at the start."""
    opens_for: Who | None = None
    """Whom it opens for, as they come within reach; null for nobody."""

    @property
    def centre(self) -> tuple[float, float]:
        x1, y1, x2, y2 = self.span
        return round((x1 + x2) / 2, 6), round((y1 + y2) / 2, 6)

    def leads_to(self, room: Area) -> bool:
        (x, y), (near_x, near_y) = self.centre, room.nearest(*self.centre)
        return abs(x - near_x) + abs(y - near_y) <= _AT_THE_EDGE_M


class Map(Settings):
    """The floor plan, in metres: origin at the centre, x east, y north."""

    width: Number = Field(ge=2, le=MAX_SIDE_M)
    height: Number = Field(ge=2, le=MAX_SIDE_M)
    walls: tuple[Wall, ...] = Field(default=(), max_length=MAX_WALLS)
    """Inner walls as [x1, y1, x2, y2]. The four outer walls are always there."""
    rooms: tuple[Room, ...] = Field(min_length=1, max_length=MAX_ROOMS)
    zones: tuple[Zone, ...] = Field(default=(), max_length=MAX_ZONES)
    doors: tuple[Door, ...] = Field(default=(), max_length=MAX_DOORS)

    other_keys = "or give the whole map as a 'drawing', with its 'cell'"

    @model_validator(mode="after")
    def _fits(self) -> Self:
        advice = f"leaves the {self.width:g} x {self.height:g} m map; move it or enlarge the map"
        for key, lines in ("walls", self.walls), ("doors", [door.span for door in self.doors]):
            for index, (x1, y1, x2, y2) in enumerate(lines):
                if not (self.contains(x1, y1) and self.contains(x2, y2)):
                    raise ValueError(f"{key}.{index} {advice}")
                if (x1, y1) == (x2, y2):
                    raise ValueError(f"{key}.{index} has no length; give it two different ends")
        for key, areas in ("rooms", self.rooms), ("zones", self.zones):
            for index, area in enumerate(areas):
                if not all(map(self.contains, area.x, area.y)):
                    raise ValueError(f"{key}.{index} {advice}")
        return self

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [self.room_name(number) for number in range(1, len(self.rooms) + 1)]
        names += [zone.name for zone in self.zones] + [door.name for door in self.doors]
        name, count = Counter(names).most_common(1)[0]
        if count > 1:
            raise ValueError(f"{count} rooms, zones or doors are called {quote(name)}; rename one")
        return self

    def contains(self, x: float, y: float) -> bool:
        return abs(x) <= self.width / 2 and abs(y) <= self.height / 2

    def room_at(self, x: float, y: float) -> int | None:
        """The number of the room that holds the point."""
        return next((n for n, room in enumerate(self.rooms, 1) if room.contains(x, y)), None)

    def room_name(self, number: int) -> str:
        return self.rooms[number - 1].name or f"room {number}"

    @property
    def places(self) -> dict[str, Area]:
        """Every room and zone by name. A room that has none is `room 3`."""
        rooms = {self.room_name(number): room for number, room in enumerate(self.rooms, 1)}
        return {**rooms, **{zone.name: zone for zone in self.zones}}

    def doors_called(self, name: str) -> tuple[Door, ...]:
        """A door by its name, those of a room by the room's, or all of them for `any`."""
        room = self.places.get(name)
        return tuple(
            door
            for door in self.doors
            if name in (door.name, "any") or (room and door.leads_to(room))
        )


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
