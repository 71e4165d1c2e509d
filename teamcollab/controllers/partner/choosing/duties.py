"""What teammates want of this robot, in words or by where they stand."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import dist

from teamcollab.controllers.partner.aims import Assist, Check, Choice, Inspect, Rank, Tackle
from teamcollab.controllers.partner.choosing.work import Planner
from teamcollab.controllers.partner.knowing.recipes import adds_to, seconds_saved
from teamcollab.controllers.partner.knowing.team import Call, prevails
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.turns import is_set_by
from teamcollab.protocol import RobotView, to_ticks
from teamcollab.protocol.scenario import CARRY, Effort

_WISH_S = 120
_MOST_CREWS = 100
_WORTH_A_DETOUR_S = 4
_NEAR_M = 8
_TURN_S = 0.4
_MOST_TURNS = 5


def duties(plan: Planner) -> Iterator[Choice]:
    mind = plan.mind
    if mind.order and mind.tick >= mind.order[1]:
        mind.order = None
    if mind.order:
        yield Choice(Rank.ORDER, 0, mind.order[0])
    for view in mind.team.in_view.values():
        yield from _by_sight(plan, view)
    if mind.team.calls:
        yield from _calls(plan)
    if mind.wishes:
        yield from _wishes(plan)
    for number in mind.disputed:
        if (
            number in mind.things.resting
            and (metres := plan.way_to(number, Rank.ASKED)) is not None
        ):
            yield Choice(Rank.ASKED, metres, Check(number, mind.things.resting[number]))


def is_of_use(mind: Mind, call: Call) -> bool:
    """Whether the caller needs this robot, besides those who offered before it did."""
    own = call.offers.get(mind.robot, mind.tick + 1), mind.robot
    earlier = [name for name, tick in call.offers.items() if (tick, name) < own]
    effort = _effort_of(mind, call)
    if effort is None or mind.rules.shortfall(effort, call.caller, []) in (None, "unable"):
        return call.is_to_me or len(earlier) < call.count
    if _crowds_out(mind, call.number or 0, effort, call.caller):
        return False
    return adds_to(mind.rules, effort, call.caller, earlier, mind.robot)


def _crowds_out(mind: Mind, number: int, effort: Effort, doer: str) -> bool:
    """Whether this robot would take up the space, in a small room, that a fitter helper needs."""
    rules, room = mind.rules, mind.things.room_of(number)
    admits = rules.map.rooms[room - 1].admits if room else None
    if not admits or admits >= rules.robots or number in mind.things.blocking:
        return False
    others = [name for name in rules.robot_names if name != doer]
    crews = list(islice(combinations(others, admits - 1), _MOST_CREWS))
    fit = [crew for crew in crews if crew and not rules.shortfall(effort, doer, crew)]
    return len(crews) < _MOST_CREWS and bool(fit) and all(mind.robot not in crew for crew in fit)


def is_due(mind: Mind, call: Call) -> bool:
    """A call to all is answered in turn, so that one speaks at a time: the near ones first."""
    if call.is_to_me or len(mind.team.mates) == 1:
        return True
    place = mind.things.resting.get(call.number or 0) or mind.team.place_of(call.caller)
    others = [name for name in mind.rules.robot_names if name != call.caller]
    turns = min(len(others), _MOST_TURNS)
    is_far = place is None or dist(mind.here, place) > _NEAR_M
    turn = others.index(mind.robot) % turns + turns * is_far
    return mind.tick - call.tick >= to_ticks(_TURN_S * turn)


def _effort_of(mind: Mind, call: Call) -> Effort | None:
    return mind.things.effort(call.number, call.verb) if call.number and call.verb else None


def _calls(plan: Planner) -> Iterator[Choice]:
    mind, own = plan.mind, plan.mind.call
    if own and own.number and own.verb and own.offers and own.number in mind.things.resting:
        is_manned = mind.is_manned(own)
        if is_manned or mind.since(max(own.offers.values())) < 15:
            yield Choice(Rank.CALL, -2 if is_manned else 0, Tackle(own.number, own.verb))
    for call in mind.team.calls.values():
        if call is own or not is_due(mind, call) or not is_of_use(mind, call):
            continue
        if call.number in mind.things.resting and plan.way_to(call.number or 0, Rank.ASKED) is None:
            continue
        aim = Assist(call.caller, call.number)
        if mind.robot in call.offers:
            yield Choice(Rank.CALL, -3, aim)
        elif not own or prevails(call.caller, call.tick, mind.robot, own.tick):
            yield Choice(Rank.CALL, -1 - 1 / (2 + mind.since(call.tick)), aim)
        elif mind.since(own.tick) > 3 and not own.offers:
            # A person does not know that its call has lost.
            yield Choice(Rank.CALL, 1, aim)


def _by_sight(plan: Planner, view: RobotView) -> Iterator[Choice]:
    mind, things, rules = plan.mind, plan.mind.things, plan.mind.rules
    place, name = (view.x, view.y), view.name
    others = [each for each in mind.team.near(place, rules.strength_radius) if each != name]
    call, present = mind.team.calls.get(name), list(others)
    others += [each for each in (call.offers if call else ()) if each not in (mind.robot, *others)]
    if number := view.carrying:
        aim, effort = Assist(name, number), things.effort(number, CARRY)
        is_promised = mind.choice.aim in (aim, Tackle(number, CARRY)) or (
            isinstance(mind.choice.aim, Assist) and mind.choice.aim.number == number
        )
        if effort is None:
            return
        if rules.shortfall(effort, name, []):
            is_near = dist(mind.here, place) <= rules.strength_radius + 1
            if is_promised or (is_near and adds_to(rules, effort, name, present, mind.robot)):
                yield Choice(Rank.LOAD, 0, aim)
        elif adds_to(rules, effort, name, others, mind.robot):
            goal = rules.centre_of(rules.kinds[things.kinds[number]].goes_to)
            if is_promised or seconds_saved(rules, effort, name, dist(place, goal)) > 8:
                yield Choice(Rank.AT_HAND, 0, aim)
        return
    if not (view.working or mind.team.still_for(name) >= 1):
        return
    claim = mind.team.claims.get(name)
    own = claim.number if claim and mind.since(claim.tick) < 20 else None
    near = (n for n, point in things.resting.items() if dist(place, point) < rules.reach + 0.7)
    for number in [view.working] if view.working in things.resting else near:
        is_meant = number and number not in mind.vetoed and (view.working or own in (None, number))
        if is_meant and (choice := _at(plan, view, number, others)):
            yield choice


def _at(plan: Planner, view: RobotView, number: int, others: list[str]) -> Choice | None:
    """What to do about a teammate who is working on a thing, or standing by it."""
    mind, things, rules, name = plan.mind, plan.mind.things, plan.mind.rules, view.name
    kind = things.taken_for(number)
    if kind is None or (metres := plan.way_to(number, Rank.USUAL)) is None:
        return None
    is_obstacle = number in things.blocking
    verbs = (things.recipes.for_clearing[kind] if is_obstacle else things.recipe(kind)).verbs
    for verb in things.recipes.efforts[kind] if view.working else verbs:
        effort, able = things.recipes.efforts[kind][verb], things.recipes.able[kind, verb]
        is_early = things.wanted and not is_obstacle and not things.is_a(number, things.wanted[0])
        if verb == CARRY and (view.working or is_early):
            continue
        if mind.call and mind.call.number == number and name not in mind.team.calls:
            return Choice(Rank.AT_HAND, metres, Tackle(number, mind.call.verb or verb))
        is_alone_enough = not rules.shortfall(effort, name, [])
        if is_alone_enough and seconds_saved(rules, effort, name, 10) < _WORTH_A_DETOUR_S:
            continue
        if name in able and _crowds_out(mind, number, effort, name):
            continue
        if name in able and adds_to(rules, effort, name, others, mind.robot):
            if mind.choice.aim == Tackle(number, verb) and name not in mind.team.calls:
                return Choice(Rank.AT_HAND, metres, Tackle(number, verb))
            if not any(name in call.offers for call in mind.team.calls.values()):
                return Choice(Rank.AT_HAND, metres, Assist(name, number))
            continue
        is_free = all(claim.number != number for claim in mind.team.rival_claims())
        if name not in able and is_free and mind.can(effort, [name, *others]):
            return Choice(Rank.AT_HAND, metres, Tackle(number, verb))
    return None


def _wishes(plan: Planner) -> Iterator[Choice]:
    mind, things = plan.mind, plan.mind.things
    mind.wishes = [wish for wish in mind.wishes if mind.since(wish.tick) < _WISH_S]
    taken = {claim.number for claim in mind.team.rival_claims() if claim.verb}
    for wish in mind.wishes:
        number = wish.number or 0
        if number not in things.resting or (metres := plan.way_to(number, Rank.ASKED)) is None:
            continue
        if number not in things.kinds or things.could_tell(number, mind.robot):
            yield Choice(Rank.ASKED, metres, Inspect(number))
        elif wish.verb and number not in taken and (effort := things.effort(number, wish.verb)):
            goal = mind.rules.centre_of(mind.rules.kinds[things.kinds[number]].goes_to)
            if wish.verb == CARRY and is_set_by(mind, number):
                continue
            is_local = wish.verb != CARRY or number in things.blocking
            if is_local or plan.walk(goal, Rank.ASKED) is not None:
                yield plan.tackling(number, wish.verb, effort, Rank.ASKED, metres)
