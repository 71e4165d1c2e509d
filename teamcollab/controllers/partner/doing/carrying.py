"""Taking a load where it belongs, at the pace of its helpers and in its turn."""

from collections.abc import Generator
from math import dist

from teamcollab.controllers.partner.aims import Assist, Deliver, Tackle
from teamcollab.controllers.partner.doing.bearing import bear, call_along
from teamcollab.controllers.partner.knowing.team import Claim
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.turns import gap_to, is_needed_later, is_well_inside, open_turns
from teamcollab.controllers.skills.mind import Steps
from teamcollab.physics import Point
from teamcollab.protocol import PutDown
from teamcollab.protocol.scenario import CARRY, Effort

_TURN_PATIENCE_S = 20
_AT_THE_EDGE_M = 1.8


def deliver(mind: Mind, aim: Deliver) -> Steps:
    for _ in _see_through(mind, aim.number):
        yield
        if mind.to_set_down == aim.number:
            yield from _put_down(mind)


def _see_through(mind: Mind, number: int) -> Steps:
    rules = mind.rules
    mind.team.claims[mind.robot] = Claim(mind.tick, CARRY, number)
    effort, start = mind.things.effort(number, CARRY), mind.here
    if effort and not mind.can(effort):
        call_along(mind, effort)
    while mind.me.handling:
        yield
    while _is_worth_bringing(mind, number):
        place = rules.kinds[_kind(mind, number)].goes_to
        if _is_due(mind, number):
            if not (yield from _bring_in(mind, number, place, effort)):
                mind.give_up(Tackle(number, CARRY))
                for mate in mind.team.mates:
                    mind.give_up(Assist(mate, number))
                break
            if _is_due(mind, number):
                yield from _put_down(mind)
                return
        elif not (yield from _await_turn(mind, number, place, effort)):
            break
        yield
    yield from _set_aside(mind, number, start, effort)


def take_to_its_place(mind: Mind, number: int) -> Steps:
    """The walk alone, whatever the load is worth and whether or not it is due."""
    rules, kind = mind.rules, mind.things.kinds.get(number)
    place, effort = rules.kinds[kind].goes_to if kind else None, mind.things.effort(number, CARRY)
    mind.team.claims[mind.robot] = Claim(mind.tick, CARRY, number)
    while mind.me.handling:
        yield
    yield from bear(
        mind, rules.centre_of(place), effort, lambda: is_well_inside(rules, place, mind.here)
    )


def _kind(mind: Mind, number: int) -> str:
    things = mind.things
    doubts = (each for each in things.doubts(number) if things.recipe(each).verbs)
    own = things.kinds[number]
    return things.taken_for(number) or (own if things.recipe(own).verbs else next(doubts, own))


def _is_worth_bringing(mind: Mind, number: int) -> bool:
    if number in mind.vetoed or number not in mind.things.kinds:
        return False
    kind, wanted = _kind(mind, number), mind.things.wanted
    if wanted is not None:
        return any(each in wanted for each in mind.rules.lineage(kind))
    points = mind.rules.kinds[kind].points
    return points > 0 or (points == 0 and not mind.is_clearing)


def _is_due(mind: Mind, number: int) -> bool:
    if not (wanted := mind.things.wanted):
        return True
    kind = _kind(mind, number)
    return wanted[0] in mind.rules.lineage(kind) and not is_needed_later(mind, kind, 0)


def _bring_in(
    mind: Mind, number: int, place: str | None, effort: Effort | None
) -> Generator[None, None, bool]:
    rules = mind.rules

    def is_over() -> bool:
        return is_well_inside(rules, place, mind.here) or not (
            _is_due(mind, number) and _is_worth_bringing(mind, number)
        )

    yield from bear(mind, rules.centre_of(place), effort, is_over)
    if mind.things.wanted and rules.is_in(place, *mind.here):
        yield from _let_rivals_go_first(mind, number, place)
    is_in = rules.is_in(place, *mind.here) and _is_worth_bringing(mind, number)
    return is_in or not _is_due(mind, number)


def _let_rivals_go_first(mind: Mind, number: int, place: str | None) -> Steps:
    """Of two things put down for one place in the order, the second is out of turn."""
    things, arrived = mind.things, mind.tick
    wanted = things.wanted or ("",)
    while _is_due(mind, number) and things.wanted == wanted:
        rivals = [
            name
            for name, view in mind.team.in_view.items()
            if view.carrying and gap_to(mind.rules, place, (view.x, view.y)) < 0.3
            if things.is_a(view.carrying, wanted[0]) or things.doubts(view.carrying)
        ]
        ahead = 1 + sum(name < mind.robot for name in rivals)
        if not rivals or mind.since(arrived) > ahead * (mind.rules.put_down_s + 0.7):
            return
        yield


def _await_turn(
    mind: Mind, number: int, place: str | None, effort: Effort | None
) -> Generator[None, None, bool]:
    """Hold the load just outside, for as long as teammates are bringing all that comes before."""

    def is_at_the_edge() -> bool:
        return _is_due(mind, number) or gap_to(mind.rules, place, mind.here) < _AT_THE_EDGE_M

    yield from bear(mind, mind.rules.centre_of(place), effort, is_at_the_edge)
    ends = mind.after(_TURN_PATIENCE_S)
    while not _is_due(mind, number):
        if 0 in open_turns(mind) or mind.tick > ends or mind.team.calls or mind.order:
            return False
        yield
    return True


def _set_aside(mind: Mind, number: int, start: Point, effort: Effort | None) -> Steps:
    """Put a load down where that does not count as delivering it."""
    rules = mind.rules
    place = rules.kinds[_kind(mind, number)].goes_to if number in mind.things.kinds else None
    rooms = sorted((room.centre for room in rules.map.rooms), key=lambda c: dist(mind.here, c))
    for goal in (start, *rooms[:3]):
        if gap_to(rules, place, mind.here) < 0.1 and gap_to(rules, place, goal) > 0.5:
            yield from bear(mind, goal, effort, lambda: gap_to(rules, place, mind.here) > 0.5)
    yield from _put_down(mind)


def _put_down(mind: Mind) -> Steps:
    while True:
        if not mind.me.handling:
            mind.actions.append(PutDown())
        yield
