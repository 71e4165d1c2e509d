"""What a teammate who has not said so seems to be doing, from where it goes."""

from math import dist

from teamcollab.controllers.partner.knowing.shares import Part
from teamcollab.controllers.partner.knowing.survey import Survey
from teamcollab.controllers.partner.knowing.team import Team
from teamcollab.controllers.partner.knowing.things import Things
from teamcollab.physics import Point
from teamcollab.protocol import to_ticks

_STRIDE_M = 0.8
_AHEAD_M = 4
_STRAIGHTNESS = 0.85
"""The share of a stride that must be towards something, for that to be where it leads."""
_LASTS_S = 12
_WORD_LASTS_S = 20


class Intentions:
    def __init__(self, things: Things, survey: Survey, team: Team) -> None:
        self._things, self._survey, self._team = things, survey, team
        self._guesses: dict[str, tuple[Part, int]] = {}
        self._strides: dict[str, Point] = {}
        """Where each teammate in view began its present stride."""
        self.visited: dict[int, str] = {}
        """The rooms that a teammate has been in, and so has most likely searched."""

    def of(self, name: str) -> Part | None:
        part, tick = self._guesses.get(name, (None, 0))
        return part if self._team.tick - tick < to_ticks(_LASTS_S) else None

    @property
    def parts(self) -> set[Part]:
        return {part for name in self._guesses if (part := self.of(name))}

    def note_in(self, name: str, room: int) -> None:
        self.visited[room] = name
        self._guesses[name] = Part(room), self._team.tick

    def watch(self, here: Point) -> bool:
        """Returns whether a guess has changed. Standing still shows nothing."""
        team, before, has_news = self._team, self._strides, False
        self._strides = {}
        for name, view in team.in_view.items():
            place = view.x, view.y
            start = self._strides[name] = before.get(name, place)
            if dist(start, place) < _STRIDE_M:
                continue
            self._strides[name], claim = place, team.claims.get(name)
            if claim and team.tick - claim.tick < to_ticks(_WORD_LASTS_S):
                self._guesses.pop(name, None)
                continue
            part = self._guess(name, start, place, here)
            has_news |= part != self.of(name)
            if part:
                self._guesses[name] = part, team.tick
            else:
                self._guesses.pop(name, None)
        return has_news

    def _guess(self, name: str, start: Point, place: Point, here: Point) -> Part | None:
        things, is_fresh = self._things, self._survey.is_fresh
        if room := things.scenario.map.room_at(*place):
            self.visited[room] = name

        def is_making_for(point: Point) -> bool:
            """Of two that make for the same thing, only the farther gives way."""
            gap, stride = dist(place, point), dist(start, place)
            is_ahead = gap < 1 or dist(start, point) - gap > _STRAIGHTNESS * stride
            is_near = gap < min(_AHEAD_M, dist(here, point))
            return is_near and is_ahead and things.layout.floor.sees(place, point)

        for number, point in things.resting.items():
            if is_making_for(point) and things.own_verbs(number, name):
                return Part(number=number)
        if room:
            return Part(room) if is_fresh(room) else None
        doors = (door for door, centre in things.layout.centres.items() if is_making_for(centre))
        return next(map(Part, filter(is_fresh, map(things.room_behind, doors))), None)
