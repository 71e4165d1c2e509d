"""Which positions are worth sending under a limited view, and how old each is."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.knowledge.sightings import Thing

_REFRESH_TICKS = 3 * TICKS_PER_SECOND


class Positions:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._known: dict[tuple[str, str], int] = {}
        """For a teammate and a robot, how recent the teammate's news of that robot is at least."""

    def of_robots(self, aired_at: int) -> Iterator[cnl.Position]:
        """Each confident position that someone in range cannot see, and has no recent news of."""
        picture = self._picture
        if self._is_news(picture.robot, picture.here, picture.tick):
            yield cnl.Position(*picture.here)
        for name in picture.scenario.robot_names:
            if (age := self._age(name, aired_at)) is not None:
                place, tick = picture.sightings[name]
                if self._is_news(name, place, tick):
                    yield cnl.Position(*place, name, age)

    def dated(self, location: cnl.Location, aired_at: int) -> cnl.Location:
        """With no age, a location only fills a blank. So that is how an old one is sent."""
        sighting = self._picture.sightings.get(location.object)
        if sighting is None or location.object not in self._picture.resting:
            return location
        x, y = sighting.place
        return replace(location, x=x, y=y, age=self._age(location.object, aired_at))

    def note(self, knowers: Iterable[str], speaker: str, position: cnl.Position, tick: int) -> None:
        seen_at = tick - (position.age or 0) * TICKS_PER_SECOND
        for name in knowers:
            self._known[name, position.robot or speaker] = seen_at

    def _age(self, thing: Thing, aired_at: int) -> int | None:
        sightings = self._picture.sightings
        if not sightings.is_confident(thing, aired_at):
            return None
        # Rounded up, or news would grow younger each time that it was relayed.
        return ceil((aired_at - sightings[thing].tick) / TICKS_PER_SECOND)

    def _is_news(self, robot: str, place: Point, seen_at: int) -> bool:
        return any(
            name != robot
            and seen_at - self._known.get((name, robot), NEVER) >= _REFRESH_TICKS
            and not self._sees(name, place)
            for name in self._picture.me.hearers
        )

    def _sees(self, name: str, place: Point) -> bool:
        picture = self._picture
        view, radius = picture.others.get(name), picture.scenario.view_radius or 0
        return view is not None and picture.floor.within((view.x, view.y), place, radius)
