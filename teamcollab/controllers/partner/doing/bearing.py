"""Walking with a load, no faster than the helpers that it needs."""

from collections.abc import Callable, Sequence
from math import cos, dist, sin

from teamcollab import cnl
from teamcollab.controllers.partner.doing.walking import sees_clearly
from teamcollab.controllers.partner.knowing.recipes import adds_to
from teamcollab.controllers.partner.legs import towards
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.skills.mind import Steps
from teamcollab.physics import Point, Router
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.scenario import Effort

_HELPER_PATIENCE_S = 40
_REMINDER_S = 2.5
_BETWEEN_REMINDERS_S = 16
_CHANCING_IT_S = 6
_LOOK_AHEAD_S = 0.35
_SHORT_STEP_M = 0.25


def call_along(mind: Mind, effort: Effort) -> None:
    """Tell the helpers that the load needs to follow."""
    crew = _crew(mind, effort)
    mind.escorts.update(crew)
    mind.voice.say(*(cnl.FollowMe(to=name) for name in crew), unless_within_s=20)


def bear(mind: Mind, goal: Point, effort: Effort | None, is_over: Callable[[], bool]) -> Steps:
    """Walk, but stop before any helper that the load needs would lose touch, and say so."""
    rules = mind.rules
    moved_at, ends = mind.tick, mind.after(60, metres=20 * dist(mind.here, goal))
    crept_at = NEVER
    joint = effort if effort and not mind.can(effort) else None
    router = Router(mind.floor, rules.robot_radius, rules.object_size) if joint else None
    while not is_over() and mind.tick < ends:
        if mind.call:
            mind.call.renewed = mind.tick
        crew = _crew(mind, joint) if joint else []
        mind.legs.tethers = [mind.team.places[name][0] for name in crew]
        is_stalled = mind.since(moved_at) > _CHANCING_IT_S
        if mind.tick < mind.held_until:
            moved_at = mind.tick
        elif not (joint and router) or mind.can(joint, _keeping_up(mind, is_stalled)):
            moved_at = mind.tick
            mind.legs.go(goal)
        elif step := _short_step(mind, router, goal, joint):
            moved_at = crept_at = mind.tick
            mind.legs.go(step, slack=0.05)
        elif mind.since(moved_at) > _HELPER_PATIENCE_S:
            return
        elif mind.since(moved_at) > _REMINDER_S:
            awaited = [name for name in crew if name not in _keeping_up(mind, is_stalled)]
            reminders = (cnl.WaitingFor(to=name) for name in awaited)
            mind.voice.say(*reminders, unless_within_s=_BETWEEN_REMINDERS_S)
        yield
        # Over a network, word of a short step's end may come after the next order.
        if mind.legs.has_ended(goal) and mind.since(crept_at) > 1:
            return


def _crew(mind: Mind, effort: Effort) -> list[str]:
    """The helpers at hand that the load needs, those who promised to come first."""
    offers, crew = mind.call.offers if mind.call else {}, list[str]()
    for name in sorted(mind.helpers(), key=lambda each: each not in offers):
        if adds_to(mind.rules, effort, mind.robot, crew, name):
            crew.append(name)
    return crew


def _radius(mind: Mind) -> float:
    rules = mind.rules
    return min(rules.strength_radius, rules.sight_of(mind.robot) or rules.strength_radius)


def _keeping_up(mind: Mind, is_stalled: bool) -> list[str]:
    """The helpers that would still be in range and in sight, whichever way the next steps go.

    After a long stall, one that can come no closer is taken to be keeping up.
    """
    (x, y), rules, sees, radius = mind.here, mind.rules, mind.floor.sees, _radius(mind)
    step = min(_LOOK_AHEAD_S * mind.speed, max(radius - 2 * rules.robot_radius - 0.3, 0.05))
    angles = (mind.me.heading + turn for turn in (-0.8, 0, 0.8))
    ahead = [(x + step * cos(angle), y + step * sin(angle)) for angle in angles]
    ahead = [point for point in ahead if sees(mind.here, point)]
    close = mind.team.near(mind.here, min(2 * rules.robot_radius + 0.7, radius - step))
    return _just_inside(mind, 0.8 * radius) + [
        name
        for name in mind.helpers()
        if (is_stalled and name in close)
        or _stays_in_touch(mind, name, ahead, radius - 0.2 * (name not in close))
    ]


def _short_step(mind: Mind, router: Router, goal: Point, effort: Effort) -> Point | None:
    """A step along its way that is safe, where a full stride might not be."""
    things, here = mind.things, mind.here
    shut = {
        *things.blocking.values(),
        *(d for d, is_open in things.open_doors.items() if not is_open),
    }
    spans = [things.layout.doors[d].span for d in sorted(shut) if not things.opens(mind.robot, d)]
    robots = [(view.x, view.y) for view in mind.team.in_view.values()]
    route = router.route(here, goal, robots, barriers=spans) or []
    if (corner := next((point for point in route if dist(here, point) > 0.1), None)) is None:
        return None
    step = towards(here, corner, min(_SHORT_STEP_M, dist(here, corner)))
    points = step, towards(here, corner, dist(here, step) + 0.1)
    kept = [n for n in mind.helpers() if _stays_in_touch(mind, n, points, _radius(mind) - 0.1)]
    return step if mind.can(effort, kept) else None


def _stays_in_touch(mind: Mind, name: str, points: Sequence[Point], radius: float) -> bool:
    place = mind.team.places[name][0]
    return all(dist(each, place) <= radius and sees_clearly(mind, each, place) for each in points)


def _just_inside(mind: Mind, radius: float) -> list[str]:
    """Helpers in a private room that the load has left. They cannot come out until it moves on."""
    private = [room for room in mind.rules.map.rooms if room.private]
    return [
        name
        for name, (place, _) in mind.team.places.items()
        if name not in mind.team.in_view
        and mind.me.strength > mind.rules.profile(mind.robot).strength
        if any(room.contains(*place) and not room.contains(*mind.here) for room in private)
        if mind.floor.within(mind.here, place, radius)
    ]
