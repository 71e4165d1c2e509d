"""The one place where a seat's events become knowledge of the objects.

`web/src/common/knowledge.ts` does the same for the pages.
"""

from collections.abc import Iterable
from dataclasses import replace
from math import dist

from teamcollab import cnl
from teamcollab.physics import Point
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    DoorSeen,
    Event,
    Heard,
    Measures,
    ObjectSeen,
    ObjectStatus,
    Progress,
    PublicScenario,
    RadioChanged,
    Revealed,
    Sensed,
    SensorReading,
    Unloaded,
    Worked,
)
from teamcollab.protocol.knowledge.evidence import Evidence
from teamcollab.protocol.knowledge.hearsay import Hearsay
from teamcollab.protocol.knowledge.sightings import NEVER, Sighting, Sightings

Report = cnl.Message | Unloaded | Revealed | Progress
"""Word of what has become of an object, as opposed to the sight of it."""


class SeatKnowledge:
    """Give it every event, in order, through `take`.

    Under a limited view, a report replaces the seat's last sight of an object, until the seat
    sees for itself. With a full view, its sight is never out of date.
    """

    def __init__(
        self, robot: str, scenario: PublicScenario, evidence: Evidence | None = None
    ) -> None:
        self.robot = robot
        self.scenario = scenario
        self.evidence = Evidence() if evidence is None else evidence
        self.sensed: set[int] = set()
        self.revealed: dict[int, bool] = {}
        """Whether each object whose truth has been told is dangerous."""
        self.seen: dict[int, ObjectSeen] = {}
        """The seat's own last sight of each object, whatever it has been told since."""
        self.status: dict[int, ObjectStatus] = {}
        self.resting: dict[int, Point] = {}
        self.collected: set[int] = set()
        self.reported: set[int] = set()
        """The objects whose status comes from a report."""
        self.sightings = Sightings()
        self.kinds: dict[int, str] = {}
        """The narrowest kind that each thing has been seen or said to be."""
        self.hearsay = Hearsay(scenario)
        self.blocking: dict[int, str] = {}
        """The door that each obstacle stands in, for as long as it is thought to."""
        self.open_doors = {door.name: door.open for door in scenario.map.doors}
        self.measures: Measures = {}
        self.wanted: tuple[str, ...] | None = None
        """Where things are due in an order, the kinds that are still to come."""
        self.has_radio = True
        self._teammates = frozenset(scenario.robot_names) - {robot}
        self._objects = scenario.last_object
        self._past_places: dict[int, list[Point]] = {}

    def take(self, event: Event) -> None:
        match event:
            case Heard():
                for message in event.messages:
                    self.hear(event.sender, message, event.tick)
            case ObjectSeen():
                self.see(event)
            case Sensed():
                self.sense(event.readings)
            case Unloaded(collected=True):
                self._note_collected(event.object, event, event.tick)
            case Revealed():
                self.revealed[event.object] = event.dangerous
                self._note_collected(event.object, event, event.tick)
            case Progress():
                self.measures |= event.measures
                self.wanted = self.wanted if event.wanted is None else event.wanted
                if event.object:
                    self._note_collected(event.object, event, event.tick)
            case Worked(done=True):
                self._note_job(event.object, event.verb)
            case DoorSeen():
                self.open_doors[event.door] = event.open
            case RadioChanged():
                self.has_radio = event.working

    def see(self, event: ObjectSeen) -> None:
        number, point = event.object, (event.x, event.y)
        self.seen[number] = event
        self.hearsay.rooms.pop(number, None)
        if event.kind:
            self.note_kind(number, event.kind)
            if self.hearsay.tips and event.status == "resting":
                self.hearsay.drop_tips(event.kind, self.scenario.map.room_at(*point))
        if event.status != "missing":
            self.reported.discard(number)
            self.place(number, point, event.status)
            if event.door:
                self.blocking[number] = event.door
            else:
                self._unblock(number)
            if self.scenario.view_radius is not None:
                self.sightings[number] = Sighting(point, event.tick)
        elif number not in self.reported:
            # Otherwise the seat has already been told where the object went.
            self.place(number, None, "missing")

    def note_kind(self, number: int, kind: str) -> None:
        """A wider kind adds nothing to a narrower one that is already known."""
        if kind in self.scenario.kinds and kind not in self.scenario.lineage(
            self.kinds.get(number)
        ):
            self.kinds[number] = kind

    def look(self, in_view: Iterable[int]) -> None:
        """Drop any report on these objects. No event says that one is just as it was last seen."""
        for number in in_view:
            seen = self.seen.get(number)
            if seen and seen.status != "missing" and number in self.reported:
                self.see(seen)

    def sense(self, readings: Iterable[SensorReading]) -> list[cnl.Reading]:
        """Returns the readings that are new."""
        new = []
        for each in readings:
            self.sensed.add(each.object)
            found = cnl.Reading(each.object, each.verdict, each.confidence, self.robot, each.weight)
            if self.evidence.add_reading(found, own=True):
                new.append(found)
        return new

    def hear(self, speaker: str, message: cnl.Message, tick: int) -> bool:
        """Returns whether it gave a new reading, or changed where an object is thought to be."""
        if isinstance(message, cnl.Reading):
            if message.to or not message.source:
                message = replace(message, source=message.source or speaker, to=None)
            # Nobody knows this seat's own readings better than it does.
            if message.object > self._objects or message.source not in self._teammates:
                return False
            return self.evidence.add_reading(message) or (
                message.source == speaker and self.evidence.correct_reading(message)
            )
        number: int | None = getattr(message, "object", None)
        if number is not None and number > self._objects:
            return False
        if self.scenario.kinds or isinstance(message, cnl.ObjectIn | cnl.RoomClear):
            self.hearsay.hear(message)
        if number is None:
            return isinstance(message, cnl.Dropped) and self._note_drop(speaker, message, tick)
        match message:
            case cnl.Found() if self._is_news(number, message, tick):
                self._hear_kind(number, message.what)
            case cnl.Blocked() if self._is_news(number, message, tick):
                return self._note_obstacle(number, message)
            case cnl.Did() if self._is_news(number, message, tick):
                return self._note_job(number, message.verb)
            case cnl.Claim():
                self.evidence.add_claim(speaker, message)
            case cnl.Belief():
                self.evidence.add_belief(message)
            case cnl.Weight():
                self.evidence.add_weight(number, message.weight)
            case cnl.Location():
                return self._note_place(message, tick)
            case cnl.Collected() | cnl.Refuse(reason="collected"):
                return self._note_collected(number, message, tick)
            case cnl.Dropped():
                return self._note_drop(speaker, message, tick)
        return False

    def carrier(self, number: int) -> str | None:
        """Who was seen to hold an object or to bring it in, unless a report has come since."""
        seen = self.seen.get(number)
        return seen.robot if seen and number not in self.reported else None

    def believes(self, number: int, report: Report, tick: int) -> bool:
        """Whether a report, under a limited view, is newer than what is known."""
        if number in self.collected:
            return False
        if not isinstance(report, cnl.Location):
            return True
        if report.age is not None:
            return self.sightings.is_newer(number, tick - report.age * TICKS_PER_SECOND)
        # Robots pass a place on long after they saw it. So one with no age is believed only if
        # it is new to this seat, which has not itself seen the object lying elsewhere.
        if number in self.resting and number not in self.reported:
            return False
        past = self._past_places.get(number, ())
        return not any(self._is_same_place((report.x, report.y), place) for place in past)

    def place(self, number: int, point: Point | None, status: ObjectStatus = "resting") -> None:
        """Every change to what has become of an object passes through here."""
        self.status[number] = status
        if point and status == "resting":
            self.resting[number] = point
            self._past_places.setdefault(number, []).append(point)
        else:
            self.resting.pop(number, None)
            self._unblock(number)
        if status == "collected":
            self.collected.add(number)
        else:
            self.collected.discard(number)

    def _unblock(self, number: int) -> None:
        if door := self.blocking.pop(number, None):
            plan = self.scenario.map
            for room in list(self.hearsay.blocked):
                if plan.doors_called(door)[0].leads_to(plan.rooms[room - 1]):
                    del self.hearsay.blocked[room]

    def _hear_kind(self, number: int, kind: str) -> None:
        """Word that goes against the seat's own sight holds only until it looks again."""
        self.note_kind(number, kind)
        seen = self.seen.get(number)
        if seen and seen.kind and seen.kind not in self.scenario.lineage(self.kinds.get(number)):
            self.reported.add(number)

    def _note_obstacle(self, number: int, report: cnl.Blocked) -> bool:
        """A room with one door leaves no doubt of where its obstacle is."""
        plan = self.scenario.map
        if report.what:
            self._hear_kind(number, report.what)
        if (
            report.room > len(plan.rooms)
            or number in self.seen
            or self.status.get(number) == "gone"
        ):
            return False
        doors = plan.doors_called(plan.room_name(report.room))
        place = self.resting.get(number)
        doors = tuple(d for d in doors if place is None or self._is_same_place(place, d.centre))
        if len(doors) != 1:
            return False
        self._accept(number, doors[0].centre, "resting")
        self.blocking[number] = doors[0].name
        return True

    def _note_job(self, number: int, verb: str) -> bool:
        """A job is done. That tells what the thing is now, if it ends alike for all it might be."""
        rules, known = self.scenario, self.kinds.get(number)
        results = {
            kind.actions[verb].becomes
            for name, kind in rules.kinds.items()
            if verb in kind.actions and (known is None or known in rules.lineage(name))
        }
        if len(results) != 1 or self.status.get(number) == "gone":
            return False
        if result := results.pop():
            self.kinds[number] = result
            self._hear_kind(number, result)
        else:
            self._accept(number, None, "gone")
        return result is None

    def _note_collected(self, number: int, report: Report, tick: int) -> bool:
        if is_news := self._is_news(number, report, tick):
            self._accept(number, None, "collected")
        return is_news

    def _note_drop(self, speaker: str, report: cnl.Dropped, tick: int) -> bool:
        """The load is no longer with the speaker, but nobody has said where it lies."""
        for number, status in self.status.items():
            is_meant = status == "carried" and report.object in (None, number)
            if is_meant and self.carrier(number) == speaker and self._is_news(number, report, tick):
                self._accept(number, None, "missing")
                return True
        return False

    def _note_place(self, report: cnl.Location, tick: int) -> bool:
        number, point = report.object, (report.x, report.y)
        if not (self._is_news(number, report, tick) and self.scenario.map.contains(*point)):
            return False
        known = self.resting.get(number)
        # A report is rounded, so one that agrees with what is known only confirms it.
        if known and self._is_same_place(known, point):
            point = known
        if report.age is not None:
            self.sightings[number] = Sighting(point, tick - report.age * TICKS_PER_SECOND)
        else:
            self.sightings.setdefault(number, Sighting(point, NEVER))
        if point != known:
            self._accept(number, point, "resting")
        return point != known

    def _accept(self, number: int, point: Point | None, status: ObjectStatus) -> None:
        self.reported.add(number)
        self.place(number, point, status)

    def _is_news(self, number: int, report: Report, tick: int) -> bool:
        return self.scenario.view_radius is not None and self.believes(number, report, tick)

    def _is_same_place(self, one: Point, other: Point) -> bool:
        return dist(one, other) < self.scenario.object_size
