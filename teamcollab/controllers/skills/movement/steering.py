"""Keeping moving in a crowd. Under a load, stopping to sort out who goes first costs too much."""

from math import atan2, cos, dist, hypot, radians, sin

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

_Neighbour = tuple[float, float, float, float, float]
"""Where it is from here, how far it will move during a step, and the cost of crowding it."""


def steer(picture: Picture, goal: Point, carrier: RobotView) -> Point | None:
    """An escort's next step among others: the most headway, with the least crowding.

    Those nearer the carrier go first, so a queue through a gap sorts itself out. None if there is
    no crowd to mind.
    """
    (x, y), width = picture.here, 2 * picture.scenario.robot_radius
    look = 0.9 * width
    crowd = [view for view in picture.others.values() if dist((x, y), (view.x, view.y)) < 2 * width]
    if not crowd or picture.distance_to(goal) < 0.6 * width:
        return None
    neighbours = [_neighbour(picture, view, carrier, look) for view in crowd]
    soon = foreseen(picture, carrier, seconds=0.8)

    def cost(dx: float, dy: float) -> float:
        total = 0.0 if picture.floor.sees((x + dx, y + dy), soon) else _LOSING_SIGHT
        for east, north, move_x, move_y, weight in neighbours:
            for share in (0.4, 1):
                gap = hypot(east + share * (move_x - dx), north + share * (move_y - dy)) / width
                if gap < 1.1:
                    total += weight * (1.1 - gap)
        return total

    to_x, to_y = (picture.router.route((x, y), goal) or [goal])[0]
    wanted = atan2(to_y - y, to_x - x)
    best, least = (x, y), _STANDING + cost(0, 0)
    for turn in _TURNS:
        if (lost := 1 - cos(turn)) >= least:
            break
        angle = wanted + turn
        dx, dy = look * cos(angle), look * sin(angle)
        total = lost + cost(dx, dy) + _SWERVING * (1 - cos(angle - picture.me.heading))
        if total < least and picture.router.is_clear((x, y), step := (x + 0.6 * dx, y + 0.6 * dy)):
            best, least = step, total
    return best


def foreseen(picture: Picture, view: RobotView, seconds: float) -> Point:
    """Where a robot will be if it keeps going, unless that is through a wall."""
    vx, vy = picture.velocity(view.name)
    soon = view.x + seconds * vx, view.y + seconds * vy
    return soon if picture.floor.sees((view.x, view.y), soon) else (view.x, view.y)


def _neighbour(picture: Picture, view: RobotView, carrier: RobotView, look: float) -> _Neighbour:
    speed, (vx, vy) = picture.scenario.max_speed, picture.velocity(view.name)
    gap = hypot(carrier.x - view.x, carrier.y - view.y)
    is_ahead = gap < picture.distance_to((carrier.x, carrier.y))
    if is_ahead and gap > 3 * look and not picture.is_moving(view.name):
        # It is held up, so leave it the way that it wants to go.
        vx, vy = 0.6 * speed * (carrier.x - view.x) / gap, 0.6 * speed * (carrier.y - view.y) / gap
    weight = _CROWDING_ONE_AHEAD if is_ahead else _CROWDING_ONE_BEHIND
    x, y = picture.here
    return view.x - x, view.y - y, vx * look / speed, vy * look / speed, weight
