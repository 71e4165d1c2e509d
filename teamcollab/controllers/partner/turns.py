"""Where things are due in an order: which of them this robot should bring."""

from math import dist, hypot

from teamcollab.controllers.partner.knowing.team import prevails
from teamcollab.controllers.partner.mind import Mind
from teamcollab.physics import Point
from teamcollab.protocol import Rules
from teamcollab.protocol.scenario import CARRY

_BESIDE_M = 3.5
_SPARING_S = 180


def gap_to(rules: Rules, place: str | None, point: Point) -> float:
    """How far outside a zone, a room or the goal a point is."""
    area = rules.area(place)
    return dist(point, area.nearest(*point)) if area else max(hypot(*point) - rules.goal_radius, 0)


def is_well_inside(rules: Rules, place: str | None, point: Point) -> bool:
    (x, y), depth = point, 0.25
    corners = ((x + dx, y + dy) for dx in (-depth, depth) for dy in (-depth, depth))
    return all(rules.is_in(place, *corner) for corner in corners)


def open_turns(mind: Mind) -> list[int]:
    """The places in the order for which no teammate is bringing anything."""
    things, team, lineage = mind.things, mind.team, mind.rules.lineage
    own = team.claims.get(mind.robot)
    own_kind = things.kinds.get(own.number or 0) if own and own.verb == CARRY else None
    coming = []
    for name, claim in team.claims.items():
        kind = things.kinds.get(claim.number) if claim.number else claim.what
        if name == mind.robot or claim.verb != CARRY or mind.since(claim.tick) > 30:
            continue
        if not (own and kind == own_kind and prevails(mind.robot, own.tick, name, claim.tick)):
            coming.append(kind)
    turns = []
    for turn, wanted in enumerate(things.wanted or ()):
        fitting = (kind for kind in coming if kind and wanted in lineage(kind))
        if match := next((k for k in fitting if not is_needed_later(mind, k, turn)), None):
            coming.remove(match)
        else:
            turns.append(turn)
    return turns


def is_next(mind: Mind, number: int) -> bool:
    """Whether a thing could be delivered now, and nobody is bringing another in its place."""
    wanted = mind.things.wanted
    return not wanted or (mind.things.is_a(number, wanted[0]) and 0 in open_turns(mind))


def own_turn(mind: Mind) -> int | None:
    """The first open place that this robot could fill. It looks ahead by one for each teammate."""
    wanted, able = mind.things.wanted or (), mind.things.recipes.able
    own = [kind for kind in mind.rules.kinds if mind.robot in able.get((kind, CARRY), ())]
    for turn in open_turns(mind):
        if turn < mind.rules.robots and any(wanted[turn] in mind.rules.lineage(k) for k in own):
            return turn
    return None


def fills(mind: Mind, number: int, kind: str, turn: int | None) -> bool:
    """Whether to fetch a thing now. One that is not yet due is worth only bringing near, alone."""
    rules, wanted = mind.rules, mind.things.wanted or ()
    if turn is None or wanted[turn] not in rules.lineage(kind) or is_needed_later(mind, kind, turn):
        return False
    carry = rules.kinds[kind].carry
    return turn == 0 or (carry is not None and mind.can(carry) and not is_set_by(mind, number))


def is_set_by(mind: Mind, number: int) -> bool:
    """Whether a thing lies beside its destination, waiting for its turn."""
    things, rules = mind.things, mind.rules
    if not things.wanted or things.is_a(number, things.wanted[0]) or number in things.blocking:
        return False
    place = rules.kinds[things.kinds[number]].goes_to
    return gap_to(rules, place, things.resting[number]) < _BESIDE_M


def is_needed_later(mind: Mind, kind: str, turn: int) -> bool:
    """Whether later places ask for just this sort, and there is none to spare for this one.

    If nothing else has turned up in a long time, some of the order is better than none.
    """
    things = mind.things
    wanted, lineage = things.wanted or (), list(mind.rules.lineage(kind))
    if wanted[turn] == kind or mind.since(mind.order_moved_at) > _SPARING_S:
        return False
    left = [k for n, k in things.kinds.items() if things.status.get(n) in ("resting", "carried")]
    for narrower in lineage[: lineage.index(wanted[turn])]:
        stock = sum(bool(things.recipes.for_order(narrower)[each].verbs) for each in left)
        if 0 < wanted[turn + 1 :].count(narrower) >= stock:
            return True
    return False
