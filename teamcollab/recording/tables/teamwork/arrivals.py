"""Where a request asks a robot to be, and who is there."""

from collections.abc import Iterable

from teamcollab import cnl
from teamcollab.physics import Point
from teamcollab.protocol import ObjectSeen
from teamcollab.recording.tables.deeds import Deeds, Request
from teamcollab.recording.tables.so_far import SessionSoFar

_TO_THE_ASKER = ("come_here", "follow_me")
_TO_HELP = ("need_help", "need_help_to", "ask_together")
_TO_A_THING = ("collect", "sense_object", "fetch", "do", "need_someone")
_TO_A_PLACE = ("go_to_room", "sense_room", "go_to_goal")
WITH_A_PLACE = frozenset({*_TO_THE_ASKER, *_TO_HELP, *_TO_A_THING, *_TO_A_PLACE, "help_carry"})


class Arrivals:
    def __init__(self, so_far: SessionSoFar, deeds: Deeds) -> None:
        self._so_far = so_far
        self._deeds = deeds
        self._lying = {each.object: (each.x, each.y) for each in so_far.scene.objects}
        self._meant: dict[int, list[Point]] = {}
        """Where the things lie that each request may mean, by its id. Kept until one changes."""

    def take(self, seen: ObjectSeen) -> None:
        if seen.status == "resting":
            self._lying[seen.object] = seen.x, seen.y
        elif seen.status != "missing":
            self._lying.pop(seen.object, None)
        self._meant.clear()

    def there(self, request: Request, robots: Iterable[str]) -> list[str]:
        so_far, message = self._so_far, request.message
        scenario, places = so_far.header.scenario, so_far.places
        if isinstance(message, cnl.GoToGoal):
            return [robot for robot in robots if scenario.is_in(None, *places[robot])]
        if message.kind in _TO_A_PLACE:
            return [r for r in robots if scenario.map.room_at(*places[r]) == request.room]
        points = self._points(request)
        return [robot for robot in robots for at in points if so_far.is_near(robot, at)]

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
