"""Taking a load to the goal without outrunning the squad."""

from math import dist, hypot

from teamcollab import cnl
from teamcollab.controllers.skills.errands import GOAL, wait
from teamcollab.controllers.skills.mind import Mind, Steps
from teamcollab.physics import Point, Router
from teamcollab.protocol import PutDown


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


def carry(mind: Mind, number: int) -> Steps:
    """Runs for as long as the robot holds the object, whoever lifted it."""
    picture, scenario = mind.picture, mind.scenario
    way = WayHome(picture.router)
    mind.say(*(cnl.FollowMe(to=name) for name in mind.teammates.squad(mind.robot)))
    patience = picture.ticks_for(metres=6, seconds=10)
    last_moved, alarms = picture.tick, 0
    while picture.me.carrying == number:
        needed = mind.weight(number) - 1
        # Well inside, so that it is plain to a person who is watching.
        is_home = hypot(*picture.here) <= max(scenario.goal_radius - 0.15, 0.1)
        # One alarm may be a helper's sidestep; two in a row mean that it is leaving.
        alarms = alarms + 1 if needed and _is_losing_strength(mind, needed) else 0
        if picture.me.handling:
            last_moved = picture.tick
        elif is_home or number in mind.vetoed or alarms >= 2:
            mind.actions.append(PutDown())
            yield from wait(mind, 0.4)
        elif not needed or (not alarms and _can_advance(mind, way, needed)):
            last_moved = picture.tick
            mind.travel.go(GOAL)
        elif picture.tick - last_moved > patience:
            for name in _stragglers(mind):
                mind.teammates.distrust(name)
                mind.say(cnl.Release(to=name))
            mind.actions.append(PutDown())
            yield from wait(mind, 0.4)
        yield


def _near(mind: Mind) -> list[tuple[str, Point]]:
    """The robots that lend their strength now."""
    picture, radius = mind.picture, mind.scenario.strength_radius
    places = ((name, (view.x, view.y)) for name, view in picture.others.items())
    return [(name, at) for name, at in places if picture.floor.within(picture.here, at, radius)]


def _can_advance(mind: Mind, way: WayHome, needed: int) -> bool:
    picture, scenario = mind.picture, mind.scenario
    here = picture.here
    ahead = way.ahead(here, 0.15 + 0.45 * scenario.max_speed)
    safe = 0.8 * scenario.strength_radius
    kept = sum(
        picture.floor.within(ahead, place, max(safe, dist(here, place))) for _, place in _near(mind)
    )
    return kept >= needed


def _is_losing_strength(mind: Mind, needed: int) -> bool:
    """Whether helpers are walking off, so that a put-down must begin now to end in time."""
    picture, scenario = mind.picture, mind.scenario
    seconds = scenario.put_down_s + 0.4
    staying = 0
    for name, (x, y) in _near(mind):
        vx, vy = picture.velocity(name)
        then = x + vx * seconds, y + vy * seconds
        close = dist(picture.here, (x, y)) < 0.55 * scenario.strength_radius
        staying += close or dist(picture.here, then) <= scenario.strength_radius
    return staying < needed


def _stragglers(mind: Mind) -> list[str]:
    close = 0.6 * mind.scenario.strength_radius
    near = [name for name, place in _near(mind) if mind.picture.distance_to(place) < close]
    return [name for name in mind.teammates.squad(mind.robot) if name not in near]
