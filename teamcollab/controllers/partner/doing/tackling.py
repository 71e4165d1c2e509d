"""Going to a thing, gathering the helpers that it takes, and doing the job or the lift."""

from math import dist

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Rank, Tackle
from teamcollab.controllers.partner.doing.walking import finish_room, gap_to_thing, walk
from teamcollab.controllers.partner.knowing.recipes import helpers_needed, seconds_saved
from teamcollab.controllers.partner.knowing.team import Call, Claim
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.skills.mind import Steps
from teamcollab.protocol import PickUp, Work
from teamcollab.protocol.scenario import CARRY, Effort

_WORTH_ASKING_S = 10
_ANSWER_S = 4
_TURN_S = 0.4
_STANDING_S = 0.4
_OFF_CENTRE_M = 0.5
_REFUSALS = 3
_VIGIL_S = 40, 90


def intention(number: int, verb: str) -> cnl.Message:
    return cnl.Status("collecting", number) if verb == CARRY else cnl.WillDo(verb, number)


def tackle(mind: Mind, aim: Tackle) -> Steps:
    number, verb, things = aim.number, aim.verb, mind.things
    if (effort := things.effort(number, verb)) is None:
        mind.give_up(aim)
        return
    kind, is_joint = things.kinds[number], not mind.can(effort)
    mind.news.tell(number, mind.me.hearers)
    if not is_joint:
        mind.claim(Claim(mind.tick, verb, number), intention(number, verb))

    # Robots that come free together call in turn, so that the later ones answer instead.
    asks_at = mind.after(_TURN_S * mind.rules.robot_names.index(mind.robot))

    def is_over() -> bool:
        return number not in things.resting or things.kinds[number] != kind

    def is_in_reach() -> bool:
        if is_over():
            return True
        if mind.tick >= asks_at:
            _ask(mind, aim, effort)
        return gap_to_thing(mind, number) <= mind.rules.reach - 0.03

    refusals, vigil_ends = 0, None
    is_unhurried = mind.choice.rank == Rank.USUAL and not mind.rules.kinds[kind].deadline_s
    # A helper would wander off meanwhile, so a carry that wants one begins at once.
    is_alone = not is_joint and not seconds_saved(mind.rules, effort, mind.robot, metres=10)
    if verb == CARRY and is_unhurried and is_alone:
        room = things.room_of(number)
        if mind.survey.is_fresh(room) and number not in things.blocking:

            def is_inside() -> bool:
                return is_over() or mind.rules.map.room_at(*mind.here) == room

            yield from walk(mind, things.resting[number], is_inside)
            yield from finish_room(mind)
    while not is_over():
        if not is_in_reach():
            yield from walk(mind, things.resting[number], is_in_reach)
            if not is_in_reach():
                break
            continue
        if vigil_ends is None and not mind.me.working and (is_joint or mind.call):
            yield from _face_the_middle(mind, number)
            if is_over():
                continue
        vigil_ends = vigil_ends or mind.after(mind.rng.uniform(*_VIGIL_S))
        if mind.me.working == number:
            refusals, vigil_ends = 0, None
        elif _is_ready(mind, aim, effort):
            if (refusals := refusals + 1) > _REFUSALS:
                break
            yield from begin(mind, number, verb)
        elif mind.tick > vigil_ends and not (mind.call and mind.call.offers):
            break
        yield
    else:
        mind.tried.add(aim)
        return
    mind.give_up(aim)


def _face_the_middle(mind: Mind, number: int) -> Steps:
    """From one end of a doorway, a helper who stops at the other would be too far off to count."""
    if (door := mind.things.blocking.get(number)) is None:
        return
    (x, y), (middle_x, middle_y) = mind.here, mind.things.resting[number]
    x1, y1, x2, y2 = mind.things.layout.doors[door].span
    spot = (middle_x, y) if abs(x2 - x1) > abs(y2 - y1) else (x, middle_y)

    def will_do() -> bool:
        is_gone = number not in mind.things.blocking
        return is_gone or bool(mind.helpers(margin=0.2)) or dist(mind.here, spot) < _OFF_CENTRE_M

    if mind.floor.has_room(spot, mind.rules.robot_radius):
        yield from walk(mind, spot, will_do)


def begin(mind: Mind, number: int, verb: str) -> Steps:
    mind.actions.append(PickUp(number) if verb == CARRY else Work(number, verb))
    if verb == CARRY:
        mind.wishes = [wish for wish in mind.wishes if wish.number != number]
        mind.is_clearing = number in mind.things.blocking
    yield


def _is_ready(mind: Mind, aim: Tackle, effort: Effort) -> bool:
    """A lift is slow to the end if it begins alone, so it is worth a short wait for a helper."""
    helpers, call = mind.helpers(margin=0.2), mind.call
    if aim.verb == CARRY and not mind.can(effort):
        helpers = [name for name in helpers if _will_stay(mind, name)]
    if not mind.can(effort, helpers):
        return False
    if helpers or aim.verb != CARRY or not (call and call.number == aim.number):
        return True
    saved_s = seconds_saved(mind.rules, effort, mind.robot, _haul(mind, aim.number))
    return mind.since(call.tick) > (saved_s if call.offers else _ANSWER_S * (not call.replied))


def _will_stay(mind: Mind, name: str) -> bool:
    """One who is only passing, or is in sight for a moment through a door, would let it fall."""
    team, region_of = mind.team, mind.things.layout.region_of
    view, has_promised = team.in_view[name], mind.call is not None and name in mind.call.offers
    if view.carrying or view.working:
        return False
    is_alongside = region_of((view.x, view.y)) == region_of(mind.here)
    return (has_promised and is_alongside) or team.still_for(name) >= _STANDING_S


def _haul(mind: Mind, number: int) -> float:
    goal = mind.rules.centre_of(mind.rules.kinds[mind.things.kinds[number]].goes_to)
    return dist(mind.things.resting[number], goal)


def _ask(mind: Mind, aim: Tackle, effort: Effort) -> None:
    """Call once. A call is said again only for a teammate who has just come within range."""
    number, call, hearers = aim.number, mind.call, mind.me.hearers
    if not hearers or (call and (call.number != number or call.heard_by.issuperset(hearers))):
        return
    is_needed = not mind.can(effort)
    if call is None:
        if mind.tick < mind.next_call and mind.choice.rank >= Rank.USUAL:
            return
        if not is_needed:
            saved_s = seconds_saved(mind.rules, effort, mind.robot, _haul(mind, number))
            if saved_s < _WORTH_ASKING_S or mind.helpers() or mind.team.calls:
                return
            if gap_to_thing(mind, number) > 4 or mind.me.working:
                return
        call = mind.team.calls[mind.robot] = Call(mind.robot, mind.tick, number, aim.verb)
        call.is_optional = not is_needed
        mind.team.claims[mind.robot] = Claim(mind.tick, aim.verb, number)
    call.heard_by.update(hearers)
    count = helpers_needed(mind.rules, effort, mind.robot)
    several = count if count > 1 else None
    mind.news.recall(number, hearers)
    is_a_choice = mind.offers_choices and not is_needed
    ways: list[cnl.Message] = [cnl.AskTogether(number)] if is_a_choice else []
    ways += [] if aim.verb == CARRY else [cnl.NeedHelpTo(aim.verb, number, several)]
    mind.voice.say(next(filter(mind.voice.can_say, ways), cnl.NeedHelp(number, several)))
