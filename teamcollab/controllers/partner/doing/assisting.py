"""Coming to a teammate's aid, and staying beside it until its work or its carry is done."""

from math import dist

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Assist
from teamcollab.controllers.partner.doing.escorting import escort, following_gap, touch
from teamcollab.controllers.partner.doing.tackling import begin
from teamcollab.controllers.partner.doing.walking import gap_to_thing, keep_up, seek, walk
from teamcollab.controllers.partner.knowing.naming import candidates
from teamcollab.controllers.partner.knowing.team import Call
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.skills.mind import Steps
from teamcollab.physics import Point
from teamcollab.protocol.scenario import CARRY

_PATIENCE_S = 40
_UNASKED_PATIENCE_S = 20
_BEFORE_WORKING_S = 1
_BEFORE_LIFTING_S = 8
_FAR_M = 2.2


def assist(mind: Mind, aim: Assist) -> Steps:
    team = mind.team
    call = team.calls.get(aim.mate)
    if call and call.number != aim.number:
        call = None
    if call and mind.robot not in call.offers:
        call.offers[mind.robot] = mind.tick
        if not call.has_yes:
            offer = cnl.OfferHelp(call.number, to=aim.mate) if call.number else cnl.Yes(to=aim.mate)
            mind.voice.say(offer)
        call.is_answered = call.has_yes = True
    if own := team.calls.pop(mind.robot, None):
        mind.voice.say(cnl.CancelHelp(own.number))
    if aim.number and (aim.number in mind.things.resting or team.carrier_of(aim.number)):
        yield from _stay_with(mind, aim, aim.number, call)
    elif call:
        yield from _find(mind, aim, call)
    else:
        mind.give_up(aim)


def _find(mind: Mind, aim: Assist, call: Call) -> Steps:
    """Where the thing is not known, or was not named, the caller is taken to be beside it."""
    things, found_at = mind.things, None
    named = candidates(things, call.verb, call.what, call.room, mind.team.place_of(aim.mate))
    guesses = [things.resting[number] for number in named if call.what or call.room][:3]
    if things.status.get(call.number or 0) in ("carried", "missing"):
        guesses.append(mind.rules.centre_of(None))
    elif room := call.room or things.room_of(call.number or 0):
        guesses.append(mind.rules.map.rooms[room - 1].centre)
    while (yield from seek(mind, aim.mate, guesses)):
        view, found_at = mind.team.in_view[aim.mate], found_at or mind.tick
        call.renewed, place = mind.tick, (view.x, view.y)
        near = candidates(things, call.verb, call.what, None, place)
        near = [n for n in near if dist(place, things.resting[n]) < 3 and things.matters(n)]
        if call.number is None:
            call.number = view.carrying or view.working or next(iter(near), None)
        if call.number in things.resting or view.carrying:
            return
        if things.status.get(call.number or 0) in ("carried", "missing") and not view.carrying:
            mind.team.forget(call.number or 0)
            return
        if mind.since(found_at) > _PATIENCE_S:
            break
        keep_up(mind, view, following_gap(mind))
        yield
    _withdraw(mind, aim, call, "unknown_object")


def _stay_with(mind: Mind, aim: Assist, number: int, call: Call | None) -> Steps:
    things, team = mind.things, mind.team
    kind, waiting_since, ready_since = things.kinds.get(number), None, mind.tick
    trail: list[Point] = []
    patience_s = _PATIENCE_S if call else _UNASKED_PATIENCE_S
    if not mind.is_in_touch:
        patience_s = round(mind.rng.uniform(1, 2) * _PATIENCE_S)
    while True:
        if call:
            call.renewed = mind.tick
        mate = team.in_view.get(aim.mate)
        if carrier := team.carrier_of(number):
            waiting_since = None
            escort(mind, carrier, trail)
        elif number not in things.resting:
            if call and things.status.get(number) in ("carried", "missing"):
                yield from _find(mind, aim, call)
            return
        elif kind and things.kinds[number] != kind and not things.is_a(number, kind):
            team.forget(number)
            return
        elif gap_to_thing(mind, number) > _FAR_M:

            def is_near() -> bool:
                return number not in things.resting or gap_to_thing(mind, number) <= _FAR_M

            yield from walk(mind, things.resting[number], is_near)
            if not is_near():
                _withdraw(mind, aim, call, "unreachable")
                return
            ready_since = mind.tick
            continue
        elif mind.me.working or (mate and mate.working == number):
            waiting_since = None
            if mate and not mind.me.working and aim.mate not in mind.helpers(margin=0.4):
                keep_up(mind, mate, following_gap(mind))
        else:
            waiting_since = waiting_since or mind.tick
            if mind.since(waiting_since) > patience_s:
                absent = _awaited(mind, call) if call else set()
                _withdraw(mind, aim, call, "no_helpers" if absent else "busy")
                if absent:
                    team.do_without(number, absent)
                return
            verb = _own_verb(mind, aim, number, call)
            if verb is None:
                ready_since = mind.tick
            if verb and mind.since(ready_since) > _delay_s(mind, aim, number, verb):
                yield from _take_over(mind, number, verb)
                ready_since = mind.tick
            elif mate and dist((mate.x, mate.y), things.resting[number]) < 3:
                keep_up(mind, mate, following_gap(mind, elbow_room=0.55))
            elif gap_to_thing(mind, number) > touch(mind) - mind.rules.reach:
                # From farther off, it and the doer might not see each other.
                mind.legs.go(things.resting[number])
        yield


def _awaited(mind: Mind, call: Call) -> set[str]:
    """Those who have not come, if the caller has and the work cannot be done without them."""
    effort = mind.things.effort(call.number or 0, call.verb or "")
    present = {mind.robot, *mind.team.near(mind.here, mind.rules.strength_radius + _FAR_M)}
    if effort is None or call.caller not in present:
        return set()
    is_short = mind.rules.shortfall(effort, call.caller, present - {call.caller})
    return set(mind.team.mates) - present if is_short else set()


def _own_verb(mind: Mind, aim: Assist, number: int, call: Call | None) -> str | None:
    """What this robot could do to the thing itself, with the helpers that it has here."""
    things, kind = mind.things, mind.things.taken_for(number)
    if kind is None:
        return None
    recipe = things.recipes.for_clearing[kind] if number in things.blocking else things.recipe(kind)
    efforts, helpers = things.recipes.efforts[kind], mind.helpers(margin=0.2)
    verbs = [call.verb] if call and call.verb in efforts else recipe.verbs
    return next((verb for verb in verbs if verb and mind.can(efforts[verb], helpers)), None)


def _delay_s(mind: Mind, aim: Assist, number: int, verb: str) -> float:
    """The caller has the first chance to lift, if it is able to."""
    effort = mind.things.effort(number, verb)
    is_theirs = verb == CARRY and effort and mind.rules.is_among(aim.mate, effort.by)
    return _BEFORE_LIFTING_S if is_theirs else _BEFORE_WORKING_S


def _take_over(mind: Mind, number: int, verb: str) -> Steps:
    def is_in_reach() -> bool:
        is_there = number in mind.things.resting
        return not is_there or gap_to_thing(mind, number) <= mind.rules.reach - 0.03

    yield from walk(mind, mind.things.resting[number], is_in_reach)
    if number in mind.things.resting:
        yield from begin(mind, number, verb)


def _withdraw(mind: Mind, aim: Assist, call: Call | None, reason: cnl.RefusalReason) -> None:
    mind.give_up(aim)
    if call:
        mind.team.calls.pop(call.caller, None)
        mind.voice.say(cnl.Refuse(reason, call.number, to=call.caller))
