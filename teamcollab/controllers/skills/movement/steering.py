"""Keeping moving in a crowd. Under a load, stopping to sort out who goes first costs too much."""

from math import atan2, cos, dist, hypot, inf, radians, sin

from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.physics import Point
from teamcollab.protocol import RobotView

_TURNS = [radians(degrees) for degrees in (0, 20, -20, 45, -45, 70, -70, 100, -100, 140, -140)]
# What each fault of a step costs, where making no headway costs 1.
_STANDING = 1.3
_LOSING_SIGHT = 1
_SWERVING = 0.3
_CROWDING_ONE_AHEAD = 4
_CROWDING_ONE_BEHIND = 1

_Spot = tuple[float, float, float, float]
"""Where another will be from here, by what share of our step, and the cost of crowding it."""


def steer(picture: Picture, goal: Point, carrier: RobotView) -> Point | None:
    """An escort's next step among others: the most headway, with the least crowding.

    Those nearer the carrier go first, so a queue through a gap sorts itself out. None if the
    shortest way will do.
    """
    (x, y), width = picture.here, 2 * picture.scenario.robot_radius
    look = 0.9 * width
    crowd = [view for view in picture.others.values() if dist((x, y), (view.x, view.y)) < 2 * width]
    if not crowd or picture.distance_to(goal) < 0.6 * width:
        return None
    spots = [spot for view in crowd for spot in _spots(picture, view, carrier, look)]
    soon = foreseen(picture, carrier, seconds=0.8)

    def cost(dx: float, dy: float, limit: float) -> float:
        total = 0.0
        for east, north, share, weight in spots:
            gap = hypot(east - share * dx, north - share * dy) / width
            if gap < 1.1 and (total := total + weight * (1.1 - gap)) >= limit:
                return total
        return total if picture.floor.sees((x + dx, y + dy), soon) else total + _LOSING_SIGHT

    to_x, to_y = (picture.router.route((x, y), goal) or [goal])[0]
    wanted = atan2(to_y - y, to_x - x)
    if not cost(look * cos(wanted), look * sin(wanted), limit=0):
        return None
    best, least = (x, y), _STANDING + cost(0, 0, inf)
    for turn in _TURNS:
        if (lost := 1 - cos(turn)) >= least:
            break
        angle = wanted + turn
        dx, dy = look * cos(angle), look * sin(angle)
        lost += _SWERVING * (1 - cos(angle - picture.me.heading))
        total = lost + cost(dx, dy, least - lost)
        if total < least and picture.router.is_clear((x, y), step := (x + 0.6 * dx, y + 0.6 * dy)):
            best, least = step, total
    return best


def foreseen(picture: Picture, view: RobotView, seconds: float) -> Point:
    """Where a robot will be if it keeps going, unless that is through a wall."""
    vx, vy = picture.velocity(view.name)
    soon = view.x + seconds * vx, view.y + seconds * vy
    return soon if picture.floor.sees((view.x, view.y), soon) else (view.x, view.y)


def _spots(picture: Picture, view: RobotView, carrier: RobotView, look: float) -> list[_Spot]:
    speed, (vx, vy) = picture.scenario.max_speed, picture.velocity(view.name)
    gap = hypot(carrier.x - view.x, carrier.y - view.y)
    is_ahead = gap < picture.distance_to((carrier.x, carrier.y))
    if is_ahead and gap > 3 * look and not picture.is_moving(view.name):
        # It is held up, so leave it the way that it wants to go.
        vx, vy = 0.6 * speed * (carrier.x - view.x) / gap, 0.6 * speed * (carrier.y - view.y) / gap
    weight = _CROWDING_ONE_AHEAD if is_ahead else _CROWDING_ONE_BEHIND
    east, north, seconds = view.x - picture.here[0], view.y - picture.here[1], look / speed
    return [(east + s * seconds * vx, north + s * seconds * vy, s, weight) for s in (0.4, 1)]
