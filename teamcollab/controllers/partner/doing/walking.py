"""Walking up to things, places and teammates, and searching."""

from collections.abc import Callable, Generator
from math import cos, dist, sin, tau

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Check, Inspect, Join, Search, Visit
from teamcollab.controllers.partner.knowing.team import Claim
from teamcollab.controllers.partner.legs import towards
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.skills.mind import Steps
from teamcollab.physics import Point, distance_to_segment
from teamcollab.protocol import RobotView

_CLOSE_LOOK_M = 1.4
_FEW_STEPS_M = 6
_CLEARANCE_M = 0.07
_STAY_S = 6
_LEADER_STILL_S = 25


def walk(
    mind: Mind, goal: Point, is_there: Callable[[], bool] = lambda: False
) -> Generator[None, None, bool]:
    """Returns whether the robot got there, or as near as the floor allows."""
    ends = mind.after(20, metres=3 * (mind.rules.map.width + mind.rules.map.height))
    while not is_there() and dist(mind.here, goal) > 0.1:
        mind.legs.go(goal)
        yield
        if mind.legs.has_ended(goal) or mind.tick > ends:
            return is_there() or not (mind.legs.has_failed or mind.tick > ends)
    return True


def pause(mind: Mind, seconds: float) -> Steps:
    ends = mind.after(seconds)
    while mind.tick < ends:
        yield


def gap_to_thing(mind: Mind, number: int) -> float:
    """How far a resting thing is for the purpose of reach. Behind a wall, it is far."""
    place = mind.things.resting[number]
    if door := mind.things.blocking.get(number):
        gap = distance_to_segment(*mind.here, mind.things.layout.doors[door].span)
    else:
        gap = dist(mind.here, place)
    return gap if gap < 10 and mind.floor.sees(mind.here, place) else gap + 100


def sees_clearly(mind: Mind, one: Point, other: Point) -> bool:
    """Whether the line between two places is clear with a little to spare on either side."""
    share = _CLEARANCE_M / max(dist(one, other), _CLEARANCE_M)
    dx, dy = (one[1] - other[1]) * share, (other[0] - one[0]) * share
    return all(
        mind.floor.sees((one[0] + x, one[1] + y), (other[0] + x, other[1] + y))
        for x, y in ((dx, dy), (-dx, -dy))
    )


def keep_up(mind: Mind, leader: RobotView, gap: float) -> None:
    place = leader.x, leader.y
    if not mind.floor.sees(mind.here, place):
        mind.legs.go(place, slack=1)
    elif (apart := dist(mind.here, place)) > gap + 0.1:
        mind.legs.go(towards(place, mind.here, gap), slack=max(0.15, (apart - gap) / 4))


def search(mind: Mind, aim: Search) -> Steps:
    patch, survey = aim.patch, mind.survey
    if patch.room and patch in survey.fresh:
        # A robot that is only passing has often seen the room before it could have said so.
        yield from _head_for_unseen(mind, aim, mind.after(0.3))
        if patch in survey.unseen:
            mind.claim(Claim(mind.tick, room=patch.room), cnl.Status("sensing", room=patch.room))
    yield from _head_for_unseen(mind, aim, mind.after(600))


def finish_room(mind: Mind) -> Steps:
    """See the last corners of the room that it is in, or it would have to come back for them."""
    room, survey = mind.rules.map.room_at(*mind.here), mind.survey
    for patch in [each for each in survey.fresh if room and each.room == room]:
        if all(dist(mind.here, point) < _FEW_STEPS_M for point in survey.unseen.get(patch, ())):
            yield from _head_for_unseen(mind, Search(patch), mind.after(2, metres=_FEW_STEPS_M))


def _head_for_unseen(mind: Mind, aim: Search, ends: int) -> Steps:
    unseen = mind.survey.unseen
    while aim.patch in unseen and mind.tick < ends:
        point = min(unseen[aim.patch], key=lambda each: dist(mind.here, each))

        def is_over(point: Point = point) -> bool:
            return point not in unseen.get(aim.patch, ()) or mind.tick >= ends

        if not (yield from walk(mind, point, is_over)):
            mind.give_up(aim)
            return
        if mind.tick < ends:
            mind.survey.skip(aim.patch, point)


def inspect(mind: Mind, aim: Inspect) -> Steps:
    things, number = mind.things, aim.number

    def is_settled() -> bool:
        is_known = number in things.kinds and not things.could_tell(number, mind.robot)
        return is_known or number not in things.resting

    is_far = dist(mind.here, things.resting[number]) > 5
    mind.claim(Claim(mind.tick, number=number), cnl.Status("sensing", number) if is_far else None)
    has_arrived = yield from walk(mind, things.resting[number], is_settled)
    if has_arrived and number in things.kinds:
        things.rule_out(number, things.could_tell(number, mind.robot))
        mind.news.add(number)
    else:
        mind.give_up(aim)


def check(mind: Mind, aim: Check) -> Steps:
    things, number = mind.things, aim.number
    mind.claim(Claim(mind.tick, number=number), cnl.Status("sensing", number))
    yield from walk(mind, aim.place, lambda: things.is_in_view(mind.here, aim.place, _CLOSE_LOOK_M))
    yield from pause(mind, 0.4)
    mind.trust.unproved.pop(number, None)
    if mind.disputed.pop(number, None):
        mind.voice.say(*mind.news.describe(number, in_full=True)[:1])


def visit(mind: Mind, aim: Visit) -> Steps:
    is_ordered = mind.order is not None and mind.order[0] == aim
    has_arrived = yield from walk(mind, aim.place, lambda: dist(mind.here, aim.place) < 0.7)
    mind.tried.add(aim)
    if is_ordered:
        mind.voice.say(cnl.Done() if has_arrived else cnl.Refuse("unreachable"))
        yield from pause(mind, _STAY_S if has_arrived else 0)
        mind.order = None
    else:
        mind.give_up(aim)


def seek(mind: Mind, mate: str, guesses: list[Point]) -> Generator[None, None, bool]:
    """Look for a teammate where it is likely to be, and then from room to room."""
    team, plan = mind.team, mind.rules.map
    rooms = [room.centre for room in plan.rooms]
    known = None
    while mate not in team.in_view:
        if team.places.get(mate) != known:
            known = team.places[mate]
            guesses.insert(0 if mind.since(known[1]) < 10 else len(guesses), known[0])
        if not guesses:
            ways = mind.things.ways_from(mind.here)
            found = [(way, each) for each in rooms if (way := ways.to(each)) and not way.barred_by]
            if not found:
                return False
            guesses.append(min(found, key=lambda each: each[0].metres)[1])
            rooms.remove(guesses[0])
        goal, before = guesses.pop(0), known

        def has_word(goal: Point = goal, before: object = before) -> bool:
            return team.places.get(mate) != before or dist(mind.here, goal) < 1.5

        yield from walk(mind, goal, has_word)
    return True


def join(mind: Mind, aim: Join) -> Steps:
    team, near_at = mind.team, None
    while (yield from seek(mind, aim.mate, [])):
        leader = team.in_view[aim.mate]
        keep_up(mind, leader, gap=2 * mind.rules.robot_radius + 0.7)
        if near_at is None and dist(mind.here, (leader.x, leader.y)) < 2.5:
            near_at = mind.tick
        waited_s = 0 if near_at is None else mind.since(near_at)
        if aim.follows:
            waited_s = min(waited_s, team.still_for(aim.mate))
            if mind.order and mind.order[0] == aim:
                mind.order = aim, max(mind.order[1], mind.after(2 * _LEADER_STILL_S))
        if waited_s > (_LEADER_STILL_S if aim.follows else _STAY_S):
            break
        yield
    else:
        mind.voice.say(cnl.Refuse("unreachable", to=aim.mate))
    mind.order = None


def rest(mind: Mind) -> Steps:
    """Stand out of the way: in no doorway, and in no room that admits only a few."""
    if mind.tick >= mind.held_until and _is_in_the_way(mind, mind.here):
        x, y = mind.rules.centre_of(None)
        angles = (tau * mind.rng.random() for _ in range(12))
        spots = ((x + r * cos(angle), y + r * sin(angle)) for r, angle in enumerate(angles, 1))
        free = (s for s in spots if mind.floor.has_room(s, 0.5) and not _is_in_the_way(mind, s))
        spot = next(free, (x, y))
        if not ((way := mind.things.ways_from(mind.here).to(spot)) and way.barred_by):
            yield from walk(mind, spot, lambda: not _is_in_the_way(mind, mind.here))
    yield from pause(mind, 5)


def _is_in_the_way(mind: Mind, place: Point) -> bool:
    plan = mind.rules.map
    return mind.things.is_by_a_door(place) or any(
        room.admits and dist(place, room.nearest(*place)) < 0.8 for room in plan.rooms
    )
