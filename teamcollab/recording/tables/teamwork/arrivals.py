"""Where a request asks a robot to be, and who is there."""

from collections.abc import Sequence
from math import dist, inf

from teamcollab import cnl
from teamcollab.physics import Point
from teamcollab.protocol import TICK_S, ObjectSeen, Room
from teamcollab.recording.recorder import POSE_TICKS
from teamcollab.recording.tables.deeds import Deeds, Request
from teamcollab.recording.tables.so_far import SessionSoFar

_TO_THE_ASKER = ("come_here", "follow_me")
_TO_HELP = ("need_help", "need_help_to", "ask_together")
_TO_A_THING = ("collect", "sense_object", "fetch", "do", "need_someone")
_TO_A_ROOM = ("go_to_room", "sense_room")
WITH_A_PLACE = {*_TO_THE_ASKER, *_TO_HELP, *_TO_A_THING, *_TO_A_ROOM, "go_to_goal", "help_carry"}


class Arrivals:
    def __init__(self, so_far: SessionSoFar, deeds: Deeds) -> None:
        self._so_far = so_far
        self._deeds = deeds
        self._most_m_a_tick = max(map(so_far.header.scenario.speed_of, so_far.seats)) * TICK_S
        self._lying = {each.object: (each.x, each.y) for each in so_far.scene.objects}
        self._meant: dict[int, list[Point]] = {}
        """Where the things lie that each request may mean, by its id. Kept until one changes."""

    def take(self, seen: ObjectSeen) -> None:
        if seen.status == "resting":
            self._lying[seen.object] = seen.x, seen.y
        elif seen.status != "missing":
            self._lying.pop(seen.object, None)
        self._meant.clear()

    def look(self, request: Request, robots: Sequence[str]) -> tuple[list[str], float]:
        """Who is there; and for how many ticks no step can bring anyone, while no thing changes."""
        so_far, scenario, kind = self._so_far, self._so_far.header.scenario, request.message.kind
        places = [(robot, so_far.places[robot]) for robot in robots]
        if kind == "go_to_goal":
            return [robot for robot, at in places if scenario.is_in(None, *at)], 0
        if kind in _TO_A_ROOM:
            rooms = self._room(request)
            gaps = [(r, dist(at, room.nearest(*at))) for r, at in places for room in rooms]
            there = [robot for robot, gap in gaps if not gap]
        else:
            points, radius = self._points(request), scenario.strength_radius
            there = [robot for robot in robots for at in points if so_far.is_near(robot, at)]
            if kind in _TO_HELP:
                # Which of these counts may change as the asker moves.
                points = [so_far.places[request.issuer], *self._things(request)]
            gaps = [(r, dist(at, point) - radius) for r, at in places for point in points]
        movers = 1 if kind in _TO_A_ROOM or kind in _TO_A_THING else 2
        least_m = min([gap for _, gap in gaps], default=inf)
        return there, least_m / (movers * self._most_m_a_tick) - POSE_TICKS

    def _room(self, request: Request) -> Sequence[Room]:
        """None for a number that no room has."""
        rooms = self._so_far.header.scenario.map.rooms
        return rooms[request.room - 1 : request.room] if request.room else ()

    def _points(self, request: Request) -> list[Point]:
        so_far, message, issuer = self._so_far, request.message, request.issuer
        if isinstance(message, cnl.HelpCarry):
            return [so_far.places[message.carrier]] if message.carrier in so_far.places else []
        if message.kind in _TO_THE_ASKER or not (request.object or request.what):
            return [so_far.places[issuer]]
        things = self._things(request)
        if message.kind in _TO_A_THING:
            return things
        # To pass an asker who has long since gone elsewhere is not to arrive.
        load = so_far.carrying.get(issuer)
        has_it = load and (load == request.object or self._deeds.means(request, load))
        if has_it or any(so_far.is_near(issuer, at) for at in things):
            return [so_far.places[issuer]]
        return things if request.object else []

    def _things(self, request: Request) -> list[Point]:
        if request.object:
            return [self._lying[request.object]] if request.object in self._lying else []
        if id(request) not in self._meant:
            meant = [at for number, at in self._lying.items() if self._deeds.means(request, number)]
            self._meant[id(request)] = meant
        return self._meant[id(request)]
