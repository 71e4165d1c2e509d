"""Lending strength: keeping near a carrier, in its sight and out of its way."""

from math import cos, dist, sin, tau

from teamcollab import cnl
from teamcollab.controllers.skills.errands import GOAL
from teamcollab.controllers.skills.mind import Mind, Steps
from teamcollab.controllers.skills.movement.steering import foreseen
from teamcollab.controllers.skills.squads.carrying import WayHome
from teamcollab.physics import Point, distance_to_segment
from teamcollab.protocol import RobotView
from teamcollab.protocol.knowledge import NEVER

_LURCH_M = 0.8
_LEAD = 0.56
"""The share of the strength radius that an escort may be in front."""
_STIRRED_M = 0.3
_WARNINGS = 2
_WARNING_S = 12
_DIRECTIONS = [(cos(tau * step / 12), sin(tau * step / 12)) for step in range(12)]


class Escort:
    """Stays with a robot until its object is collected, or it has long stood still.

    It never leaves a load in the air without two warnings, and time to put it down after each.
    """

    def __init__(self, mind: Mind, carrier: str, number: int | None) -> None:
        self.carrier = carrier
        self.number = number
        self.is_accepted = False
        self._mind = mind
        self._way = WayHome(mind.picture.router)
        self._offset: Point | None = None
        self._width = 2 * mind.scenario.robot_radius
        self._close = max(0.34 * mind.scenario.strength_radius, 1.5 * self._width)
        self._deadline = self._warnings = 0
        self._is_dismissed = False
        self._stood_at: Point | None = None
        self.renew()

    @property
    def is_bearing(self) -> bool:
        """Whether the carrier's load is in the air."""
        view = self._mind.picture.others.get(self.carrier)
        return view is not None and view.carrying is not None

    def renew(self) -> None:
        """The carrier has shown that it still wants help."""
        picture = self._mind.picture
        metres = picture.distance_to(picture.resting.get(self.number or 0, picture.here))
        self._deadline = picture.deadline(metres=2 * metres + 20, seconds=60)
        self._warnings = 0

    def is_needed(self, others_stay: bool) -> bool:
        """Whether the load might fall without us."""
        mind = self._mind
        view = mind.picture.others.get(self.carrier)
        if view is None or view.carrying is None or not mind.lends_strength(self.carrier):
            return False
        weight = mind.beliefs.weight(view.carrying)
        return weight is None or weight > 1 + others_stay * len(mind.teammates.squad(self.carrier))

    def give_notice(self) -> None:
        """Ask for the load to be put down, and leave once it is."""
        if not self._is_dismissed:
            self._is_dismissed = True
            self._warn()

    def steps(self) -> Steps:
        mind, picture = self._mind, self._mind.picture
        while not self._is_over():
            view = picture.others.get(self.carrier)
            if view is None:
                known = picture.resting.get(self.number or 0, GOAL)
                mind.travel.go(picture.locate(self.carrier) or known)
            else:
                self._accompany(view)
            if picture.tick > self._deadline:
                if not self.is_bearing or self._warnings == _WARNINGS:
                    mind.say(cnl.Refuse("busy", self.number, to=self.carrier))
                    return
                self._warn()
            yield

    def _warn(self) -> None:
        self._mind.say(cnl.Leaving(to=self.carrier))
        self._warnings += 1
        self._deadline = self._mind.picture.deadline(seconds=_WARNING_S + self._mind.delay_s)

    def _accompany(self, view: RobotView) -> None:
        mind, place = self._mind, (view.x, view.y)
        if self._stood_at is None or dist(place, self._stood_at) > _STIRRED_M:
            if self._stood_at:
                self.renew()
            self._stood_at = place
        is_halted = mind.picture.tick < mind.halted_until
        if view.carrying is not None:
            self.number = view.carrying
            if mind.picture.is_moving(self.carrier):
                mind.halted_until = NEVER
            if not (is_halted and mind.lends_strength(self.carrier, 0.8)):
                self._keep_station(view)
        elif not is_halted:
            self._follow(view)

    def _is_over(self) -> bool:
        picture = self._mind.picture
        if (self._is_dismissed or self._warnings) and not self.is_bearing:
            return True
        if self.number is None or self.number in picture.resting:
            return False
        view = picture.others.get(self.carrier)
        if view is not None and view.carrying is not None:
            return self._mind.beliefs.weight(view.carrying) == 1
        taken = any(other.carrying == self.number for other in picture.others.values())
        return taken or self.number in picture.collected

    def _follow(self, view: RobotView) -> None:
        picture, place = self._mind.picture, (view.x, view.y)
        self._offset = None
        # Those at the back of a crowd can get no nearer, and are near enough.
        jammed = self._mind.travel.stalls > 0 or picture.me.destination is None
        radius = 0.52 * self._mind.scenario.strength_radius if jammed else self._close
        if not picture.floor.within(picture.here, place, max(radius, self._close)):
            self._mind.travel.go(place, slack=max(0.5, picture.distance_to(place) / 3))

    def _keep_station(self, view: RobotView) -> None:
        mind, picture = self._mind, self._mind.picture
        place = view.x, view.y
        if lead := self._lead(place):
            self._offset = None
            mind.travel.go(lead, slack=0.25)
            return
        soon = foreseen(picture, view, seconds=0.6)
        ahead = self._way.ahead(place, 2.5 * self._width)
        here = picture.here
        gap = dist(here, soon)
        if gap > 1.3 * self._close or not picture.floor.sees(here, place):
            self._offset = None
            mind.travel.go(soon, slack=0.25)
            return
        if self._suits(here, place, soon, ahead):
            self._offset = None
            if gap > self._close and dist(here, place) > 1.5 * self._width:
                mind.travel.go(soon, slack=0.25)
            return
        spot = self._offset and (soon[0] + self._offset[0], soon[1] + self._offset[1])
        if not (spot and mind.travel.stalls < 2 and self._is_open(spot, place, soon, ahead)):
            spot = self._best_spot(place, soon, ahead)
            self._offset = spot[0] - soon[0], spot[1] - soon[1]
        mind.travel.go(spot, slack=0.25)

    def _lead(self, place: Point) -> Point | None:
        """Stay in front of a carrier that is heading home, so that fewer queue at a door."""
        picture, far = self._mind.picture, _LEAD * self._mind.scenario.strength_radius
        if not picture.is_moving(self.carrier):
            return None
        (x, y), (vx, vy) = picture.here, picture.velocity(self.carrier)
        to_x, to_y = self._way.ahead(place, 1)
        east, north = to_x - place[0], to_y - place[1]
        is_homeward = vx * east + vy * north > 0.3 * picture.scenario.max_speed
        is_in_front = (x - place[0]) * east + (y - place[1]) * north > 0.4 * self._width
        gap = picture.distance_to(place)
        if not (is_homeward and is_in_front) or gap > 1.25 * far:
            return None
        if gap > far:
            return picture.here
        spots = (self._way.ahead(place, metres) for metres in (1.2 * far, gap + self._width))
        return next((spot for spot in spots if picture.floor.sees(spot, place)), None)

    def _suits(self, spot: Point, place: Point, soon: Point, ahead: Point) -> bool:
        """Whether a spot is off the carrier's way, and in its sight now and further on."""
        sees, lane = self._mind.picture.floor.sees, 1.3 * self._width
        return (
            distance_to_segment(*spot, (*soon, *ahead)) > lane
            and sees(spot, place)
            and sees(spot, soon)
            and sees(spot, ahead)
            and self._sees_either_side(spot, place)
        )

    def _sees_either_side(self, spot: Point, place: Point) -> bool:
        """Whether the carrier would still be in sight after a lurch to the left or right."""
        sees, scale = self._mind.picture.floor.sees, _LURCH_M / max(dist(spot, place), 0.1)
        dx, dy = (place[1] - spot[1]) * scale, (spot[0] - place[0]) * scale
        sides = (place[0] + dx, place[1] + dy), (place[0] - dx, place[1] - dy)
        return all(sees(spot, side) or not sees(place, side) for side in sides)

    def _is_open(self, spot: Point, place: Point, soon: Point, ahead: Point) -> bool:
        picture = self._mind.picture
        mine = picture.distance_to(spot)
        for other in picture.others.values():
            if dist(spot, (other.x, other.y)) < min(1.1 * self._width, mine):
                return False
        return self._suits(spot, place, soon, ahead) and picture.router.is_free(spot)

    def _best_spot(self, place: Point, soon: Point, ahead: Point) -> Point:
        picture = self._mind.picture
        for radius in (0.8 * self._close, 1.2 * self._close):
            spots = [
                (soon[0] + radius * east, soon[1] + radius * north) for east, north in _DIRECTIONS
            ]
            for spot in sorted(spots, key=picture.distance_to):
                if self._is_open(spot, place, soon, ahead) and picture.router.is_clear(
                    picture.here, spot
                ):
                    return spot
        # In a narrow passage there is only in front and behind.
        in_front = picture.distance_to(ahead) < picture.distance_to(place)
        return self._way.ahead(place, 4 * self._width) if in_front else place
