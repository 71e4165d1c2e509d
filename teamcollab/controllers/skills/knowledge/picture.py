"""Where things are, as far as one robot has seen or been told."""

from math import ceil, dist, hypot

from teamcollab.controllers.skills.knowledge.sightings import Sighting, Sightings
from teamcollab.physics import Floor, Point, Router
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    ObjectSeen,
    OwnStatus,
    PublicScenario,
    RobotView,
    State,
)


class Picture:
    me: OwnStatus
    here: Point

    def __init__(self, robot: str, scenario: PublicScenario) -> None:
        self.robot = robot
        self.scenario = scenario
        self.floor = Floor(scenario.map.width, scenario.map.height, scenario.map.walls)
        self.router = Router(self.floor, scenario.robot_radius, scenario.object_size)
        self.tick = 0
        self.others: dict[str, RobotView] = {}
        """The teammates in view."""
        self.resting: dict[int, Point] = {}
        self.gone: set[int] = set()
        """Objects that are collected, or no longer where they were."""
        self.collected: set[int] = set()
        self.room_of: dict[int, int] = {}
        self.rooms = range(1, len(scenario.map.rooms) + 1)
        self.sightings = Sightings()
        self._shown: dict[int, Point] = {}
        """The objects that were lying there when this robot itself last saw them."""
        self._before: dict[str, RobotView] = {}
        self._elapsed = 1
        self._last_seen: dict[str, RobotView] = {}
        self._lookouts = {room: self._lay_out_lookouts(room) for room in self.rooms}

    def update(self, state: State) -> None:
        self._before, self._elapsed = self.others, max(state.tick - self.tick, 1)
        self.tick, self.me = state.tick, state.me
        self.here = state.me.x, state.me.y
        self.others = {view.name: view for view in state.robots}
        del self.others[self.robot]
        if self.scenario.view_radius is not None:
            self._look_around(self.scenario.view_radius)

    def see(self, event: ObjectSeen) -> None:
        if self.scenario.view_radius is not None:
            self._shown.pop(event.object, None)
            if event.status == "resting":
                self._shown[event.object] = event.x, event.y
            if event.status != "missing":
                self.sightings[event.object] = Sighting((event.x, event.y), event.tick)
        if event.status == "resting":
            self.place(event.object, (event.x, event.y))
        elif event.status == "collected":
            self.note_collected(event.object)
        else:
            self._lift(event.object)
            if event.status == "missing":
                self.gone.add(event.object)

    def place(self, number: int, point: Point) -> None:
        self.resting[number] = point
        self.gone.discard(number)
        self.collected.discard(number)
        self.router.add_box(number, point)
        # An object in no room counts with the nearest one, so that surveys miss nothing.
        self.room_of[number] = self.scenario.map.room_at(*point) or min(
            self.rooms, key=lambda room: dist(point, self.centre(room))
        )

    def take_robot(self, name: str, point: Point, tick: int) -> None:
        """Take a teammate's word for where a robot was at a tick, unless we know better."""
        if self.sightings.take(name, point, tick):
            self._last_seen[name] = RobotView(name, *point, 0, None)

    def take_object(self, number: int, point: Point, tick: int) -> bool:
        """The same for an object. True if that changes where it is thought to lie."""
        known = self.resting.get(number)
        # A report is rounded, so one that agrees with our own sight only confirms it.
        if known and dist(known, point) < self.scenario.object_size:
            point = known
        is_newer = number not in self.collected and self.sightings.take(number, point, tick)
        if has_moved := is_newer and point != known:
            self.place(number, point)
        return has_moved

    def note_collected(self, number: int) -> None:
        self._lift(number)
        self.gone.add(number)
        self.collected.add(number)

    def centre(self, room: int) -> Point:
        return self.scenario.map.rooms[room - 1].centre

    def objects_in(self, room: int) -> list[int]:
        return [number for number in self.resting if self.room_of[number] == room]

    def lookouts(self, room: int) -> list[Point]:
        """Under a limited view, the places in a room still to be looked from."""
        return self._lookouts[room]

    def locate(self, name: str) -> Point | None:
        """Where a teammate is, or was last seen."""
        view = self.others.get(name) or self._last_seen.get(name)
        return None if view is None else (view.x, view.y)

    def velocity(self, name: str) -> Point:
        """A teammate's recent velocity in m/s."""
        now, before = self.others.get(name), self._before.get(name)
        if now is None or before is None:
            return 0, 0
        rate = TICKS_PER_SECOND / self._elapsed
        return (now.x - before.x) * rate, (now.y - before.y) * rate

    def is_moving(self, name: str) -> bool:
        return hypot(*self.velocity(name)) > 0.1 * self.scenario.max_speed

    def distance_to(self, point: Point) -> float:
        return dist(self.here, point)

    def ticks_for(self, metres: float = 0, seconds: float = 0) -> int:
        """The time that a walk and a wait take, so that patience suits any top speed."""
        return ceil((metres / self.scenario.max_speed + seconds) * TICKS_PER_SECOND)

    def deadline(self, metres: float = 0, seconds: float = 0) -> int:
        return self.tick + self.ticks_for(metres, seconds)

    @property
    def span(self) -> float:
        """A long walk on this map, in metres."""
        return self.scenario.map.width + self.scenario.map.height

    def _lift(self, number: int) -> None:
        self.resting.pop(number, None)
        self.router.remove_box(number)

    def _look_around(self, radius: float) -> None:
        for view in (self.me, *self.others.values()):
            sighting = Sighting((view.x, view.y), self.tick)
            if view is not self.me:
                self.sightings[view.name] = sighting
            if view.carrying is not None:
                self.sightings[view.carrying] = sighting
        for number, point in self._shown.items():
            if number in self.resting and self.floor.within(self.here, point, radius):
                self.sightings[number] = Sighting(self.resting[number], self.tick)
        self._last_seen = {
            name: view
            for name, view in (self._last_seen | self.others).items()
            if name in self.others or not self.floor.within(self.here, (view.x, view.y), radius / 2)
        }
        if room := self.scenario.map.room_at(*self.here):
            self._lookouts[room] = [
                point
                for point in self._lookouts[room]
                if not self.floor.within(self.here, point, radius / 4)
            ]

    def _lay_out_lookouts(self, room: int) -> list[Point]:
        radius = self.scenario.view_radius
        if radius is None:
            return []
        area = self.scenario.map.rooms[room - 1]
        (west, east), (south, north) = area.x, area.y
        columns, rows = (ceil(side / max(radius, 1)) for side in (east - west, north - south))
        return [
            (west + (east - west) * (i + 0.5) / columns, south + (north - south) * (j + 0.5) / rows)
            for i in range(columns)
            for j in range(rows)
        ]
