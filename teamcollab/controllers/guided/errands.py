"""One whole piece of work each. They do as they are told, even where that costs the team."""

from math import dist

from teamcollab.controllers.guided.robot import Errand, GuidedRobot
from teamcollab.controllers.partner import aims
from teamcollab.controllers.partner.doing import walking
from teamcollab.controllers.partner.doing.assisting import assist
from teamcollab.controllers.partner.doing.carrying import take_to_its_place
from teamcollab.controllers.partner.doing.tackling import tackle
from teamcollab.controllers.partner.knowing.team import Call
from teamcollab.physics import Point
from teamcollab.protocol import STOP, PickUp, PutDown
from teamcollab.protocol.scenario import CARRY

_NEAR_ENOUGH_M = 2
_ANSWER_S = 0.4
_TRIES = 3
_NO_WAY = "it could not get there"


def wait(robot: GuidedRobot, seconds: float) -> Errand:
    robot.aim_at(aims.Rest())
    yield from walking.pause(robot.mind, seconds)
    return None


def stop(robot: GuidedRobot) -> Errand:
    """Standing still does not break a job off, but a step does."""
    mind = robot.mind
    robot.aim_at(aims.Rest())
    if mind.me.working:
        mind.legs.go(mind.here)
    else:
        mind.actions.append(STOP)
    yield
    return None


def go(robot: GuidedRobot, place: Point) -> Errand:
    robot.aim_at(aims.Visit(place))
    yield from walking.walk(robot.mind, place)
    return (robot.refusal or _NO_WAY) if dist(robot.mind.here, place) > _NEAR_ENOUGH_M else None


def come_to(robot: GuidedRobot, mate: str) -> Errand:
    """Find a teammate, and stay by it for a while."""
    robot.aim_at(aim := aims.Join(mate, follows=False))
    yield from walking.join(robot.mind, aim)
    return None if mate in robot.mind.team.in_view else _NO_WAY


def search(robot: GuidedRobot, room: int | None) -> Errand:
    """Look at all of a room afresh, or for None at what is unseen of the floor between rooms."""
    mind, survey = robot.mind, robot.mind.survey
    if room:
        survey.follow_lead(room)
        if survey.has_searched(room):  # With a full view, there is nothing to look for.
            return (yield from go(robot, mind.rules.map.rooms[room - 1].centre))
    why = None
    for patch in [each for each in survey.unseen if each.room == room]:
        robot.aim_at(aim := aims.Search(patch))
        yield from walking.search(mind, aim)
        if patch in survey.unseen:
            why = robot.refusal or _NO_WAY
    yield
    survey.drop_lead(room or 0)
    return why


def inspect(robot: GuidedRobot, number: int) -> Errand:
    """Go near enough to tell a thing's kind, as far as this robot can."""
    mind = robot.mind
    if number not in mind.things.resting:
        return _not_there(number)
    robot.aim_at(aim := aims.Inspect(number))
    failures = mind.failures[aim]
    yield from walking.inspect(mind, aim)
    return (robot.refusal or _NO_WAY) if mind.failures[aim] > failures else None


def work(robot: GuidedRobot, number: int, verb: str) -> Errand:
    """Walk to a thing, call for any helpers that it takes, and do the job or the lift."""
    mind, things, aim = robot.mind, robot.mind.things, aims.Tackle(number, verb)

    def is_done() -> bool:
        return mind.me.carrying == number if verb == CARRY else number in robot.worked_on

    if number in things.resting and number not in things.kinds:
        yield from inspect(robot, number)
    robot.aim_at(aim)
    # It starts again if the thing turns out to be a narrower kind, or a robot was in the way.
    for _ in range(_TRIES):
        if number not in things.resting:
            break
        effort = things.effort(number, verb)
        if effort is None or mind.robot not in mind.rules.able(effort):
            return f"it is not able to {verb} object {number}"
        failures = mind.failures[aim]
        for _ in tackle(mind, aim):
            yield
            if is_done():
                break
        is_there = (
            number in things.resting and walking.gap_to_thing(mind, number) < mind.rules.reach
        )
        if is_done() or robot.refusal or (is_there and mind.failures[aim] > failures):
            break
    while mind.me.handling == "lifting":
        yield
    if is_done():
        return None
    carrier, carry = mind.team.carrier_of(number), things.effort(number, CARRY)
    if carrier and carry and mind.rules.shortfall(carry, carrier.name, ()):
        # Two set out to lift it together. If this one left now, it would fall.
        yield from help_with(robot, Call(carrier.name, mind.tick, number, CARRY))
        return f"{carrier.name} lifted it first, so it helped instead"
    if number not in things.resting:
        return _not_there(number)
    return robot.refusal or "it could not get there, or too few helpers came"


def pick_up(robot: GuidedRobot, number: int) -> Errand:
    robot.aim_at(aims.Deliver(number))
    robot.mind.actions.append(PickUp(number))
    yield from _handling(robot)
    return None if robot.mind.me.carrying == number else robot.refusal or _not_there(number)


def put_down(robot: GuidedRobot) -> Errand:
    mind = robot.mind
    while mind.me.carrying:
        if not mind.me.handling:
            mind.actions.append(PutDown())
        yield from _handling(robot)
    return None


def deliver(robot: GuidedRobot) -> Errand:
    """Carry the load to where it belongs, at its helpers' pace. It is kept if there is no way."""
    mind = robot.mind
    if (number := mind.me.carrying) is None:
        return "it is carrying nothing"
    robot.aim_at(aims.Deliver(number))
    for _ in take_to_its_place(mind, number):
        yield
        if mind.to_set_down == number:
            yield from put_down(robot)
            return "a teammate had it put the load down"
        if mind.me.carrying != number:
            break
    kind = mind.things.kinds.get(number)
    place = mind.rules.kinds[kind].goes_to if kind else None
    if mind.me.carrying and not mind.rules.is_in(place, *mind.here):
        return robot.refusal or f"{_NO_WAY}, or its helpers did not keep up"
    yield from put_down(robot)
    return None if number in mind.things.collected else f"object {number} was not taken in"


def fetch(robot: GuidedRobot, number: int) -> Errand:
    return (yield from work(robot, number, CARRY)) or (yield from deliver(robot))


def help_with(robot: GuidedRobot, call: Call) -> Errand:
    """Say that it is coming, and stay by a teammate until the job or the carry is over."""
    mind, calls = robot.mind, robot.mind.team.calls
    call.renewed = mind.tick
    # With no thing named, the first pass only finds the caller and what it is at.
    for _ in range(2):
        robot.aim_at(aim := aims.Assist(call.caller, call.number))
        calls[call.caller], failures = call, mind.failures[aim]
        for _ in assist(mind, aim):
            yield
            is_called_off = calls.get(call.caller) is not call
            if mind.me.carrying or (is_called_off and not mind.team.carrier_of(call.number)):
                return None
        if mind.failures[aim] > failures:
            return "it could not find the work, or nothing came of it"
        if call.number == aim.number and call.number not in mind.things.resting:
            break
    calls.pop(call.caller, None)
    return None


def _handling(robot: GuidedRobot) -> Errand:
    yield from walking.pause(robot.mind, _ANSWER_S)
    while robot.mind.me.handling:
        yield
    return None


def _not_there(number: int) -> str:
    return f"object {number} is not lying anywhere that it knows of"
