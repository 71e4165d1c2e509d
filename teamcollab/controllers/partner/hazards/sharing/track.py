"""Where a teammate has been seen to go, and whether that is towards its share."""

from math import dist, hypot, inf

from teamcollab.controllers.partner.hazards.sharing.shares import Share
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.physics import Point
from teamcollab.protocol import to_ticks
from teamcollab.protocol.knowledge import NEVER

_STEP_M = 0.2
_HEADWAY_M = 0.5
_PONDERING_S = 20


class Track:
    def __init__(self, name: str, picture: Picture) -> None:
        self._name, self._picture = name, picture
        self.room: int | None = None
        self.moved_at = NEVER
        self._place: Point | None = None
        self._beside: int | None = None
        self._neared: set[int] = set()
        """The objects that it has been near enough to sense."""
        self._has_neared_more = False
        self._nearest = inf

    @property
    def beside(self) -> int | None:
        """The object that it has just walked up to."""
        return self._beside if self._picture.tick - self.moved_at < to_ticks(_PONDERING_S) else None

    @property
    def has_set_off(self) -> bool:
        """Whether it has walked out of the goal."""
        radius = self._picture.scenario.goal_radius + _HEADWAY_M
        return self.moved_at > NEVER and hypot(*self._place or (0, 0)) > radius

    def look(self) -> bool:
        """Returns whether it has moved."""
        picture, scenario = self._picture, self._picture.scenario
        view, before = picture.others.get(self._name), self._place
        if view is None or (before and dist(before, (view.x, view.y)) < _STEP_M):
            return False
        self._place = place = view.x, view.y
        if before is None:
            return False
        self.room, self.moved_at = scenario.map.room_at(*place), picture.tick
        near = sorted(
            (gap, number)
            for number, point in picture.resting.items()
            if (gap := dist(place, point)) < scenario.sensing_radius
        )
        self._beside = near[0][1] if near and near[0][0] < scenario.reach else None
        known = len(self._neared)
        self._neared.update(number for _, number in near)
        self._has_neared_more = len(self._neared) > known
        return True

    def start(self, share: Share) -> None:
        """Measure headway from here."""
        if share.kind == "reading":
            self._neared.discard(share.number)
        self._nearest = self._gap(share)

    def makes_headway(self, share: Share) -> bool:
        """Whether its last move took it nearer than ever, or on through its room."""
        gap, lookouts = self._gap(share), self._picture.lookouts
        is_in_its_room = share == ("room", self.room)
        is_at_work = is_in_its_room and (self._has_neared_more or bool(lookouts(share.number)))
        if is_headway := is_at_work or gap < self._nearest - _HEADWAY_M:
            self._nearest = gap
        return is_headway

    def stops(self, share: Share) -> list[Point]:
        """The places that it has still to go to."""
        picture = self._picture
        numbers = picture.objects_in(share.number) if share.kind == "room" else [share.number]
        if share.kind != "load":
            numbers = [number for number in numbers if number not in self._neared]
        if share.kind == "room" and not numbers and picture.lookouts(share.number):
            return [picture.centre(share.number)]
        return [picture.resting[number] for number in numbers if number in picture.resting]

    def _gap(self, share: Share) -> float:
        place = self._place
        return min((dist(place, stop) for stop in self.stops(share)), default=inf) if place else inf
