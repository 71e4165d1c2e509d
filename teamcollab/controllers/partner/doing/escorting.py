"""Keeping close enough to a carrier, and in its sight, for the load to stay up."""

from math import cos, dist, inf, sin, tau

from teamcollab import cnl
from teamcollab.controllers.partner.doing.walking import keep_up, sees_clearly
from teamcollab.controllers.partner.legs import ahead_and_left
from teamcollab.controllers.partner.mind import Mind
from teamcollab.physics import Point
from teamcollab.protocol import RobotView

_STALL_S = 2
_HESITATION_S = 0.6
_TRAIL = 20
_SPOTS = 16


def escort(mind: Mind, carrier: RobotView, trail: list[Point]) -> None:
    """Follow close behind. A helper that is in front keeps there, or it would block a doorway."""
    rules, place, gap = mind.rules, (carrier.x, carrier.y), following_gap(mind)
    apart, (ahead, left) = dist(mind.here, place), ahead_and_left(carrier, mind.me)
    is_in_front = ahead > abs(left) and mind.floor.sees(mind.here, place)
    still_s, is_close = mind.team.still_for(carrier.name), apart < gap + 0.4
    mind.legs.tethers = [place]
    if not trail or dist(trail[-1], place) > 0.1:
        trail[:] = *trail[-_TRAIL:], place
    is_at_a_door = mind.things.is_by_a_door(place)
    if is_at_a_door and still_s > _HESITATION_S and not _sees_it_go_on(mind, carrier, mind.here):
        _find_a_view(mind, carrier)
    elif not is_in_front or apart > 0.6 * touch(mind) or (still_s > _STALL_S and not is_close):
        _follow(mind, carrier, trail if is_at_a_door else [])
    elif apart < gap + 0.3 and mind.things.is_by_a_door(mind.here):
        kind = rules.kinds.get(mind.things.kinds.get(carrier.carrying or 0, ""))
        mind.legs.go(rules.centre_of(kind.goes_to if kind else None))
    is_behind = 0.85 < apart / rules.strength_radius < 1 and ahead < 0
    is_slower = mind.speed < rules.speed_of(carrier.name)
    if is_behind and is_slower and len(mind.team.near(place, rules.strength_radius)) == 1:
        mind.voice.say(cnl.Wait(to=carrier.name), unless_within_s=60)
    elif is_close and still_s > _HESITATION_S and mind.voice.awaits_go_ahead(carrier.name):
        mind.voice.say(cnl.Ready(to=carrier.name))


def touch(mind: Mind) -> float:
    """How near two robots must be, both to lend strength and to know that they do."""
    sights = (mind.rules.sight_of(name) or inf for name in mind.rules.robot_names)
    return min(mind.rules.strength_radius, *sights)


def following_gap(mind: Mind, elbow_room: float = 0.25) -> float:
    width = 2 * mind.rules.robot_radius
    return max(min(width + elbow_room, touch(mind) - 0.55), width + 0.08)


def _follow(mind: Mind, carrier: RobotView, trail: list[Point]) -> None:
    """Walk where the carrier did. At a door, a cut corner would put a wall between the two."""
    place, gap = (carrier.x, carrier.y), following_gap(mind)
    behind = next((point for point in reversed(trail) if dist(point, place) >= gap), None)
    if not (behind and _is_free(mind, behind) and mind.floor.sees(behind, place)):
        keep_up(mind, carrier, gap)
    elif dist(mind.here, behind) > 0.12 and _sees_it_go_on(mind, carrier, behind):
        mind.legs.go(behind, slack=0.1)


def _find_a_view(mind: Mind, carrier: RobotView) -> None:
    """The carrier may be waiting because its next step would take it out of this robot's sight."""
    gap, radius = following_gap(mind), mind.rules.robot_radius
    rings = (metres for metres in (gap, 1.5 * gap, 2 * gap) if metres < touch(mind) - 0.3)
    spots = [
        (carrier.x + metres * cos(tau * n / _SPOTS), carrier.y + metres * sin(tau * n / _SPOTS))
        for metres in rings
        for n in range(_SPOTS)
    ]
    for spot in sorted(spots, key=lambda each: dist(mind.here, each)):
        is_open = mind.floor.has_room(spot, radius + 0.05) and mind.floor.sees(mind.here, spot)
        if is_open and _is_free(mind, spot) and _sees_it_go_on(mind, carrier, spot):
            mind.legs.go(spot, slack=0.1)
            return
    keep_up(mind, carrier, gap)


def _sees_it_go_on(mind: Mind, carrier: RobotView, spot: Point) -> bool:
    place, heading = (carrier.x, carrier.y), carrier.heading
    ahead = carrier.x + 0.4 * cos(heading), carrier.y + 0.4 * sin(heading)
    points = [place, ahead] if mind.floor.sees(place, ahead) else [place]
    return all(sees_clearly(mind, spot, point) for point in points)


def _is_free(mind: Mind, spot: Point) -> bool:
    return not mind.team.near(spot, 2 * mind.rules.robot_radius + 0.05)
