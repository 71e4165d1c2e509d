"""What to do when the plan has run out, and when to vote to finish."""

from collections.abc import Iterator

from teamcollab.controllers.partner.aims import Choice, Rank, Tackle, Visit
from teamcollab.controllers.partner.choosing.work import Planner
from teamcollab.controllers.partner.knowing.recipes import Recipes
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol.scenario import CARRY

_PATIENCE_S = 150
_STUCK_S = 90
_LAST_MINUTE_S = 60
_BEFORE_AGREEING_S = 30


def long_shots(plan: Planner) -> Iterator[Choice]:
    """A scenario's events are secret: a lever may open a door, or a delivery bring more work."""
    mind, things, rules = plan.mind, plan.mind.things, plan.mind.rules
    if things.is_all_found and all(things.open_doors.values()):
        return
    for number in things.resting:
        kind = things.taken_for(number)
        if kind is None or things.matters(number) or number in mind.vetoed:
            continue
        declared = rules.kinds[kind]
        for verb, effort in things.recipes.efforts[kind].items():
            if verb in things.recipes.upkeep.get(kind, ()) and things.is_open_ended:
                continue
            if verb == CARRY:
                is_harmless = declared.points >= 0 and things.wanted is None
            else:
                is_harmless = declared.actions[verb].points >= 0
            if not is_harmless or Tackle(number, verb) in mind.tried:
                continue
            metres = plan.way_to(number, Rank.SPARE)
            if metres is not None and mind.robot in things.recipes.able[kind, verb]:
                rank = Rank.LATER if plan.closed_doors else Rank.SPARE
                yield plan.tackling(number, verb, effort, rank, metres)
    for zone in rules.map.zones:
        aim = Visit(zone.centre)
        if aim not in mind.tried and (metres := plan.walk(zone.centre, Rank.SPARE)) is not None:
            yield Choice(Rank.SPARE, metres + 50, aim)


def remedies(plan: Planner) -> Iterator[Choice]:
    """After the task has refused a job, one such as `refill` may be what is lacking."""
    mind, things = plan.mind, plan.mind.things
    if things.recipes.has_only_upkeep and not any(k.carry for k in mind.rules.kinds.values()):
        return
    for number in things.resting if mind.since(mind.objected_at) < _PATIENCE_S else ():
        kind = things.kinds.get(number, "")
        for verb in things.recipes.upkeep.get(kind, ()):
            metres = plan.way_to(number, Rank.USUAL)
            if metres is not None and mind.can(things.recipes.efforts[kind][verb]):
                yield Choice(Rank.CALL, metres - 1000, Tackle(number, verb))


def second_bests(plan: Planner, alone: Recipes) -> Iterator[Choice]:
    """When teammates have long done nothing: what pays without them, and a guess at a doubt."""
    mind, things = plan.mind, plan.mind.things
    is_late = mind.rules.duration_s - mind.since(0) < min(_LAST_MINUTE_S, mind.rules.duration_s / 5)
    patience_s = _BEFORE_AGREEING_S - 5 if mind.team.have_all_voted else _PATIENCE_S
    if not (is_late or mind.is_settling or mind.since(mind.busy_at) > patience_s):
        return
    for number, kind in things.kinds.items():
        if number not in things.resting or number in mind.vetoed or things.wanted is not None:
            continue
        sorts = [kind, *things.doubts(number)]
        recipes = [things.recipe(each, alone) for each in sorts]
        worths = [
            r.worth or mind.rules.kinds[k].points for k, r in zip(sorts, recipes, strict=True)
        ]
        verb = next((recipe.verbs[0] for recipe in recipes if recipe.verbs), None)
        if verb is None or sum(worths) <= 0 or mind.failures[Tackle(number, verb)] > 1:
            continue
        if mind.shares.covering(number, verb):
            continue
        goal = mind.rules.centre_of(mind.rules.kinds[kind].goes_to)
        if verb == CARRY and plan.walk(goal, Rank.SPARE) is None:
            continue
        if (metres := plan.way_to(number, Rank.SPARE)) is not None:
            mind.is_settling = mind.team.have_all_voted
            yield Choice(Rank.LATER, metres, Tackle(number, verb))


def can_do_no_more(mind: Mind, closed_doors: set[str]) -> bool:
    """While there is hope of more work, it only joins a vote that all the others have cast."""
    if mind.choice.rank < Rank.WAITING or mind.choice.rank == Rank.SPARE:
        return False
    if mind.is_asked_to_finish or (mind.choice.rank == Rank.IDLE and not _has_hope(mind)):
        return True
    if _has_missed_its_chance(mind, closed_doors) and mind.since(mind.busy_at) > _STUCK_S:
        return True
    has_asked = mind.choice.rank == Rank.IDLE or mind.unanswered or mind.call
    is_sure = (
        has_asked and mind.is_in_touch and not (mind.call and mind.call.offers) and not closed_doors
    )
    patience_s = _BEFORE_AGREEING_S if is_sure else _PATIENCE_S
    return mind.team.have_all_voted and mind.since(mind.busy_at) > patience_s


def _has_missed_its_chance(mind: Mind, closed_doors: set[str]) -> bool:
    """A crew could not be had, or a door has shut. One that was never open may yet be opened."""
    if mind.things.is_open_ended or closed_doors - mind.doors_seen_open:
        return False
    return bool(closed_doors) or any(n in mind.things.resting for n in mind.team.lacking)


def _has_hope(mind: Mind) -> bool:
    things = mind.things
    if things.is_open_ended or len(things.status) < mind.rules.last_object:
        return True
    if "missing" in things.status.values():
        return True
    left = [n for n, status in things.status.items() if status in ("resting", "carried")]
    left = [number for number in left if number not in things.blocking and things.matters(number)]
    if left and not (mind.is_in_touch and all(things.open_doors.values())):
        return True
    return any(_has_a_part_in(mind, number) for number in left)


def _has_a_part_in(mind: Mind, number: int) -> bool:
    things, rules = mind.things, mind.rules
    if number not in things.kinds or things.doubts(number):
        return True
    names = [things.kinds[number]]
    for name in names:
        kind = rules.kinds[name]
        if kind.expires_into and things.recipe(kind.expires_into).verbs:
            return True
        for verb in things.recipe(name).verbs:
            able, effort = things.recipes.able[name, verb], things.recipes.efforts[name][verb]
            if mind.robot in able or any(rules.shortfall(effort, each, []) for each in able):
                return True
            if verb != CARRY and (made := kind.actions[verb].becomes) and made not in names:
                names.append(made)
    return False
