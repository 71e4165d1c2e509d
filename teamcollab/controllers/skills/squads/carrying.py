"""Taking a load to the goal without outrunning the squad."""

from math import atan2, cos, dist, hypot, sin

from teamcollab import cnl
from teamcollab.controllers.skills.errands import GOAL, wait
from teamcollab.controllers.skills.mind import Condition, Mind, Steps
from teamcollab.controllers.skills.squads.patience import Patience
from teamcollab.physics import Point, Router
from teamcollab.protocol import PutDown

_CLOSING_UP_S = 1.5
_LEAVING_S = 15

_Helpers = list[tuple[str, Point]]


class WayHome:
    """A carrier's shortest route to the goal, planned afresh only as the carrier moves on."""

    def __init__(self, router: Router) -> None:
        self._router = router
        self._planned_from: Point | None = None
        self._route: list[Point] = []

    def ahead(self, start: Point, metres: float) -> Point:
        """The point that far along the route."""
        if self._planned_from is None or dist(start, self._planned_from) > 1.5:
            self._planned_from = start
            self._route = self._router.route(start, GOAL) or [GOAL]
        while len(self._route) > 1 and (
            dist(start, self._route[0]) < 0.3
            or dist(start, self._route[1]) < dist(self._route[0], self._route[1])
        ):
            self._route.pop(0)
        for point in self._route:
            leg = dist(start, point)
            if leg > metres:
                share = metres / leg
                return (
                    start[0] + (point[0] - start[0]) * share,
                    start[1] + (point[1] - start[1]) * share,
                )
            start, metres = point, metres - leg
        return start


def carry(mind: Mind, number: int, is_wanted: Condition = lambda: True) -> Steps:
    """Runs for as long as the robot holds the object, whoever lifted it."""
    picture, scenario = mind.picture, mind.scenario
    way = WayHome(picture.router)
    mind.say(*(cnl.FollowMe(to=name) for name in mind.teammates.squad(mind.robot)))
    patience, alarms, has_waited = Patience(mind), 0, False
    while picture.me.carrying == number:
        needed = mind.weight(number) - 1
        # Well inside, so that it is plain to a person who is watching.
        is_home = hypot(*picture.here) <= max(scenario.goal_radius - 0.15, 0.1)
        is_left = mind.is_left(number) or not is_wanted()
        is_halted = picture.tick < mind.halted_until
        # One alarm may be a helper's sidestep; two in a row mean that it is leaving.
        near = _near(mind) if needed else []
        alarms = alarms + 1 if needed and _is_losing_strength(mind, near, needed) else 0
        if picture.me.handling:
            patience.renew()
        elif is_left and picture.me.in_goal and mind.set_down != number and alarms < 2:
            mind.travel.go(_way_out(mind))
        elif is_left or alarms >= 2 or (is_home and not is_halted):
            if alarms >= 2 and not (is_left or picture.me.in_goal):
                mind.say(*(cnl.WaitingFor(to=name) for name in _stragglers(mind, 0.55)))
            mind.actions.append(PutDown())
            yield from wait(mind, 0.4)
        elif is_halted:
            patience.renew()
        elif not needed or (not alarms and _can_advance(mind, way, near, needed, has_waited)):
            patience.renew()
            mind.travel.go(GOAL)
        elif patience.runs_out_with(stragglers := _stragglers(mind, 0.6)):
            mind.actions.append(PutDown())
            for name in stragglers:
                mind.teammates.distrust(name)
                mind.release(name)
            yield from wait(mind, 0.4)
        else:
            has_waited |= patience.waited_s > _CLOSING_UP_S
        yield


def _way_out(mind: Mind) -> Point:
    """Just outside the goal, where a load can be put down without being delivered."""
    x, y = mind.picture.here
    angle, radius = atan2(y, x), mind.scenario.goal_radius + 0.8
    return radius * cos(angle), radius * sin(angle)


def _near(mind: Mind) -> _Helpers:
    """The robots that lend their strength now, and have not said that they are off."""
    picture, mates = mind.picture, mind.teammates.mates
    lately = picture.tick - picture.ticks_for(seconds=_LEAVING_S)
    return [
        (name, (view.x, view.y))
        for name, view in picture.others.items()
        if mind.lends_strength(name) and mates[name].leaving_at < lately
    ]


def _can_advance(mind: Mind, way: WayHome, near: _Helpers, needed: int, has_waited: bool) -> bool:
    """It keeps a margin to put the load down in, unless it has had to wait for a helper."""
    picture, scenario = mind.picture, mind.scenario
    here, radius = picture.here, scenario.strength_radius
    ahead = way.ahead(here, 0.15 + 0.45 * scenario.max_speed)
    kept = 0
    for name, place in near:
        limit = max(0.8 * radius, dist(here, place))
        if has_waited and not _is_receding(mind, name, place):
            limit = max(limit, radius + 0.2 * scenario.max_speed)
        kept += picture.floor.within(ahead, place, limit)
    return kept >= needed


def _is_receding(mind: Mind, name: str, place: Point) -> bool:
    (vx, vy), gap = mind.picture.velocity(name), mind.picture.distance_to
    return gap((place[0] + vx, place[1] + vy)) > gap(place) + 0.1 * mind.scenario.max_speed


def _is_losing_strength(mind: Mind, near: _Helpers, needed: int) -> bool:
    """Whether helpers are walking off, so that a put-down must begin now to end in time."""
    picture, scenario = mind.picture, mind.scenario
    seconds = scenario.put_down_s + 0.4
    staying = 0
    for name, (x, y) in near:
        vx, vy = picture.velocity(name)
        then = x + vx * seconds, y + vy * seconds
        # A group's escort walks faster than a carrier at a person's pace, and stops by itself.
        mate = mind.teammates.mates[name]
        is_escort = mind.is_typing and mate.is_grouped and mate.helping == mind.robot
        share = 0.8 if is_escort else 0.55
        close = dist(picture.here, (x, y)) < share * scenario.strength_radius
        staying += close or dist(picture.here, then) <= scenario.strength_radius
    return staying < needed


def _stragglers(mind: Mind, share: float) -> list[str]:
    """Those of the squad who are far back; or else, whoever is about to be hidden by a wall."""
    squad, picture = mind.teammates.squad(mind.robot), mind.picture
    far = [name for name in squad if not mind.lends_strength(name, share)]
    return far or sorted(squad, key=lambda n: picture.distance_to(picture.locate(n) or GOAL))[-1:]
