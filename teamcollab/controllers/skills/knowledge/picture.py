"""Where things are, as far as one robot has seen or been told."""

from math import ceil, dist, hypot

from teamcollab import cnl
from teamcollab.physics import Floor, Point, Router
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    ObjectSeen,
    ObjectStatus,
    OwnStatus,
    PublicScenario,
    RobotView,
    State,
)
from teamcollab.protocol.knowledge import Evidence, Report, SeatKnowledge
from teamcollab.protocol.knowledge.sightings import Sighting

# A robot is told its own place rounded, so the very edge of its view is uncertain.
_MARGIN_M = 0.1


class Picture(SeatKnowledge):
    """What a seat knows of the objects, with what a robot needs to move: teammates and routes."""

    me: OwnStatus
    here: Point

    def __init__(self, robot: str, scenario: PublicScenario, evidence: Evidence) -> None:
        super().__init__(robot, scenario, evidence)
        self.floor = Floor(scenario.map.width, scenario.map.height, scenario.map.walls)
        self.router = Router(self.floor, scenario.robot_radius, scenario.object_size)
        self.tick = 0
        self.others: dict[str, RobotView] = {}
        """The teammates in view."""
        self.gone: set[int] = set()
        """Objects that are collected, or no longer where they were."""
        self.room_of: dict[int, int] = {}
        self.said_to_be_in: dict[int, int] = {}
        """The room of each object that this robot has only been told the room of."""
        self.rooms = range(1, len(scenario.map.rooms) + 1)
        self._shown: dict[int, Point] = {}
        """The objects that were lying there when this robot itself last saw them."""
        self._before: dict[str, RobotView] = {}
        self._elapsed = 1
        self._last_seen: dict[str, RobotView] = {}
        self._lookouts = {room: self._lay_out_lookouts(room) for room in self.rooms}

    def update(self, state: State) -> None:
        if self.scenario.view_radius is not None and not self.collected.isdisjoint(self._shown):
            # From the last place, since the events of the new one have yet to be taken in.
            self._doubt_collections(self.scenario.view_radius)
        self._before, self._elapsed = self.others, max(state.tick - self.tick, 1)
        self.tick, self.me = state.tick, state.me
        self.here = state.me.x, state.me.y
        self.others = {view.name: view for view in state.robots}
        del self.others[self.robot]
        if self.scenario.view_radius is not None:
            self._look_around(self.scenario.view_radius)

    def see(self, event: ObjectSeen) -> None:
        super().see(event)
        self._shown.pop(event.object, None)
        if event.status == "resting":
            self._shown[event.object] = event.x, event.y

    def believes(self, number: int, report: Report, tick: int) -> bool:
        """A robot changes its plans for fewer reports than a page shows to a person."""
        match report:
            case cnl.Location(age=None):
                # It may be very old, so it only fills a blank.
                return number not in self.sightings and number not in self.collected
            case cnl.Location():
                return super().believes(number, report, tick)
            case cnl.Collected():
                place, radius = self.resting.get(number), self.scenario.view_radius or 0
                return not (place and self.floor.within(self.here, place, radius))
        return False

    def place(self, number: int, point: Point | None, status: ObjectStatus = "resting") -> None:
        super().place(number, point, status)
        self.said_to_be_in.pop(number, None)
        if point and status == "resting":
            self.gone.discard(number)
            self.router.add_box(number, point)
            # An object in no room counts with the nearest one, so that surveys miss nothing.
            self.room_of[number] = self.scenario.map.room_at(*point) or min(
                self.rooms, key=lambda room: dist(point, self.centre(room))
            )
        else:
            self.router.remove_box(number)
            if status != "carried":
                self.gone.add(number)

    def hear_position(self, speaker: str, report: cnl.Position, tick: int) -> None:
        """Take a teammate's word for where a robot was, unless we know better."""
        name, point = report.robot or speaker, (report.x, report.y)
        seen_at = tick - (report.age or 0) * TICKS_PER_SECOND
        is_possible = name in self._teammates and self.scenario.map.contains(*point)
        if is_possible and self.sightings.is_newer(name, seen_at):
            self.sightings[name] = Sighting(point, seen_at)
            self._last_seen[name] = RobotView(name, *point, 0, None)

    def hear_of_room(self, speaker: str, report: cnl.Message, tick: int) -> None:
        """Take in what is said by room. It is vague, so it only fills blanks."""
        room: int = getattr(report, "room", None) or 0
        if room not in self.rooms:
            return
        match report:
            case cnl.ObjectIn(object=number) if number not in self.status:
                if number <= self.scenario.objects:
                    self.said_to_be_in[number] = room
            case cnl.Whereabouts() if speaker not in self.others:
                place = self.locate(speaker)
                if place is None or self.scenario.map.room_at(*place) != room:
                    self.hear_position(speaker, cnl.Position(*self.centre(room)), tick)
            case cnl.RoomClear():
                for number in self.objects_in(room):
                    if speaker not in {
                        *self.evidence.claims(number),
                        *self.evidence.readings(number),
                    }:
                        self.evidence.add_claim(speaker, cnl.Claim(number, "benign"))

    def take_back(self, speaker: str, report: cnl.Message) -> None:
        """Forget what its speaker says was a slip."""
        match report:
            case cnl.ObjectIn():
                self.said_to_be_in.pop(report.object, None)
            case cnl.RoomClear():
                for number in self.objects_in(report.room):
                    self.evidence.retract(speaker, cnl.Claim(number, "benign"))
            case cnl.Claim() | cnl.Reading() | cnl.Belief() | cnl.Weight():
                self.evidence.retract(speaker, report)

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

    def _doubt_collections(self, radius: float) -> None:
        """An object that is said to be collected is not, if it is in view where it lay."""
        self.look(
            number
            for number in sorted(self._shown.keys() & self.collected)
            if self.floor.within(self.here, self._shown[number], radius - _MARGIN_M)
        )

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
