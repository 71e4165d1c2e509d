"""Keeping track of what teammates say that they are doing, and of their answers."""

from teamcollab import cnl
from teamcollab.controllers.partner.knowing.naming import candidates
from teamcollab.controllers.partner.knowing.shares import Part
from teamcollab.controllers.partner.knowing.team import Claim
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol.scenario import CARRY

_FRESH_S = 10
_PLACING = (cnl.Found, cnl.Status, cnl.Whereabouts, cnl.RoomClear)
_ASKING = (cnl.NeedHelp, cnl.NeedHelpTo, cnl.AskTogether, cnl.HelpCarry, cnl.Collect, cnl.Do)
_NO_SIGN = (
    *(cnl.Blocked, cnl.Position, cnl.No, cnl.Cannot, cnl.Wait),
    *(cnl.Stuck, cnl.Remaining, cnl.AskFinish),
)
"""What a robot may say that is still in no position to come."""


def overhear(mind: Mind, speaker: str, message: cnl.Message, tick: int) -> None:
    team, things = mind.team, mind.things
    room: int | None = getattr(message, "room", None)
    if room and room > len(mind.rules.map.rooms):
        return
    _note_who_can_come(mind, speaker, message)
    mind.trust.hear(speaker, message)
    match message:
        case cnl.Status(activity="collecting"):
            team.claims[speaker] = Claim(tick, CARRY, message.object)
        case cnl.Status(activity="sensing"):
            team.claims[speaker] = Claim(tick, None, message.object, room=room)
        case cnl.Status(activity="helping", object=int()) | cnl.OfferHelp():
            _note_offer(mind, speaker, message.to, message.object, tick)
        case cnl.Status(activity="finished" | "waiting"):
            team.claims.pop(speaker, None)
        case cnl.WillDo():
            near = team.place_of(speaker)
            named = candidates(things, message.verb, message.what, room, near)
            number = message.object or next(iter(named), None)
            if mind.call and mind.call.number == number and not mind.call.is_optional:
                _note_offer(mind, speaker, None, number, tick)
            else:
                team.claims[speaker] = Claim(tick, message.verb, number)
        case cnl.WillFetch():
            # In an order, any thing of the kind will do, so none in particular is spoken for.
            named = candidates(things, CARRY, message.what, room, team.place_of(speaker))
            named = named if room or not things.wanted else []
            team.claims[speaker] = Claim(tick, CARRY, next(iter(named), None), message.what)
        case cnl.Did(object=int(number)) | cnl.Collected(object=number):
            mind.note_done(number)
        case cnl.Did():
            named = candidates(things, message.verb, message.what, room, team.place_of(speaker))
            if len(named) == 1 and message.verb != CARRY:
                things.hear(speaker, cnl.Did(message.verb, named[0]), tick)
        case cnl.Dropped():
            team.claims.pop(speaker, None)
        case cnl.TakeOver() if message.to in (None, mind.robot):
            mind.rooms_asked.discard(room or 0)
            mind.wishes = [w for w in mind.wishes if not w.number or w.number != message.object]
        case cnl.Has():
            _note_holder(mind, message, tick)
        case cnl.Done() | cnl.RoomClear() if room:
            _note_searched(mind, speaker, room)
        case cnl.Found(room=int(lead)) if message.object not in things.resting:
            is_left = _is_only_for_others(mind, message.what) and mind.trust.believes(speaker)
            if message.object not in things.status and not is_left:
                mind.survey.follow_lead(lead)
        case cnl.ObjectIn(room=int(lead)) if message.object <= mind.rules.last_object:
            is_over = things.status.get(message.object) in ("collected", "gone")
            is_placed = message.object in things.resting and things.room_of(message.object) == lead
            if not (is_over or is_placed):
                things.hearsay.rooms[message.object] = lead
                mind.survey.follow_lead(lead)
        case cnl.Remaining(room=int(left)) if not mind.survey.is_fresh(left):
            if left not in mind.searched:
                mind.survey.reopen(left)
        case cnl.Whereabouts(area="goal") if speaker not in team.in_view:
            team.places[speaker] = mind.rules.centre_of(None), tick
        case cnl.Location():
            # A carrier that gives its load a place has put it down.
            if (claim := team.claims.get(speaker)) and claim.number == message.object:
                del team.claims[speaker]
            _drop_lead(mind, message.object)
        case cnl.Position(robot=None, age=None) if mind.rules.map.contains(message.x, message.y):
            team.places[speaker] = (message.x, message.y), tick
        case cnl.CancelHelp() | cnl.Release() if message.to in (None, mind.robot):
            team.calls.pop(speaker, None)
            team.claims.pop(speaker, None)
        case cnl.Yes() | cnl.OnMyWay() | cnl.Ready():
            _note_offer(mind, speaker, message.to, None, tick)
        case cnl.No() | cnl.Refuse() | cnl.Cannot() | cnl.Wait():
            if message.to and isinstance(message, cnl.Wait):
                team.put_off[message.to] = tick
            for call in team.calls.values():
                if message.to in (None, call.caller) and call.caller != speaker:
                    call.replied.add(speaker)
                    if not isinstance(message, cnl.Wait):
                        call.offers.pop(speaker, None)
    if room and speaker not in team.in_view and isinstance(message, _PLACING):
        team.places[speaker] = mind.rules.map.rooms[room - 1].centre, tick


def take_back(mind: Mind, speaker: str, slip: cnl.Message) -> None:
    """Forget what a slip of the tongue made it believe."""
    room, number = getattr(slip, "room", None), getattr(slip, "object", None)
    mind.things.unhear(slip)
    mind.trust.take_back(slip)
    if isinstance(slip, cnl.Status | cnl.WillDo):
        mind.team.claims.pop(speaker, None)
        mind.shares.pop(Part(room, number), None)
    elif isinstance(slip, cnl.Has) and slip.robot in mind.team.mates:
        mind.team.claims.pop(slip.robot, None)
    if room and room <= len(mind.rules.map.rooms):
        mind.survey.drop_lead(room)
        mind.intentions.visited.pop(room, None)
        if isinstance(slip, cnl.Done | cnl.RoomClear) and room not in mind.searched:
            mind.survey.reopen(room)


def _note_searched(mind: Mind, speaker: str, room: int) -> None:
    """On a doubted teammate's word, a room is only left until last."""
    things, plan = mind.things, mind.rules.map
    mind.intentions.visited[room] = speaker
    if room in mind.trust.said_clear:
        things.hearsay.blocked.pop(room, None)
    if mind.trust.believes(speaker):
        if room in mind.trust.said_clear:
            mind.survey.drop_lead(room)
            mind.rooms_asked.discard(room)
        mind.survey.take_as_searched(room)
    doors = plan.doors_called(plan.room_name(room))
    # One who is shut in a room can search it too, and may be waiting for this robot's key.
    is_shut_in = room in things.hearsay.blocked or any(
        things.opens(mind.robot, door.name) and not things.opens(speaker, door.name)
        for door in doors
    )
    if len(doors) == 1 and not (is_shut_in or things.is_in_view(mind.here, doors[0].centre)):
        things.open_doors[doors[0].name] = True


def _is_only_for_others(mind: Mind, kind: str) -> bool:
    """Whether all that a thing needs is a carry that others can do alone, and this robot cannot."""
    rules, recipes = mind.rules, mind.things.recipes
    if mind.things.recipe(kind).verbs != (CARRY,) or rules.kinds[kind].expires_into:
        return False
    if any(name != kind and kind in rules.lineage(name) for name in rules.kinds):
        return False
    able, effort = recipes.able[kind, CARRY], recipes.efforts[kind][CARRY]
    return mind.robot not in able and not any(rules.shortfall(effort, each, ()) for each in able)


def _note_holder(mind: Mind, report: cnl.Has, tick: int) -> None:
    """A robot's own word on what it is doing stands against another's."""
    claims, own = mind.team.claims, mind.team.claims.get(report.robot or "")
    if report.robot in mind.team.mates and not (own and mind.since(own.tick) < _FRESH_S):
        verbs = mind.things.own_verbs(report.object, report.robot)
        claims[report.robot] = Claim(tick, next(iter(verbs), CARRY), report.object)
    elif report.robot is None:
        for name in [n for n, claim in claims.items() if claim.number == report.object]:
            if name != mind.robot and mind.since(claims[name].tick) > _FRESH_S:
                del claims[name]


def _note_who_can_come(mind: Mind, speaker: str, message: cnl.Message) -> None:
    """Work is given up when its crew cannot be had, and taken up at any sign that it can."""
    team = mind.team
    if isinstance(message, cnl.Refuse):
        call = team.calls.get(message.to or "")
        effort = call and mind.things.effort(call.number or 0, call.verb or "")
        if not (call and call.number and effort and message.object == call.number):
            return
        others = set(mind.rules.robot_names) - {speaker, call.caller}
        if message.reason == "no_helpers" and call.caller == mind.robot:
            team.do_without(call.number, others)
        elif message.reason == "unreachable" and mind.rules.shortfall(effort, call.caller, others):
            team.do_without(call.number, {speaker})
    elif isinstance(message, _ASKING) and message.object in team.lacking:
        del team.lacking[message.object or 0]
    elif not isinstance(message, _NO_SIGN) and message != cnl.Status("finished"):
        team.count_on(speaker)


def _note_offer(mind: Mind, speaker: str, to: str | None, number: int | None, tick: int) -> None:
    calls = [
        call
        for call in mind.team.calls.values()
        if to in (None, call.caller) and number in (None, call.number) and call.caller != speaker
    ]
    if calls:
        for call in mind.team.calls.values():
            call.offers.pop(speaker, None)
        max(calls, key=lambda call: call.tick).offers[speaker] = tick
        mind.team.claims.pop(speaker, None)
    elif mind.last_call and to in (None, mind.robot) and number in (None, mind.last_call.number):
        _revive(mind, speaker, tick)


def _revive(mind: Mind, speaker: str, tick: int) -> None:
    """A person may answer long after the call has lapsed."""
    call = mind.last_call
    if call and not mind.call and call.number in mind.things.resting:
        call.offers = {speaker: tick}
        mind.team.calls[mind.robot], mind.last_call = call, None


def _drop_lead(mind: Mind, number: int) -> None:
    """There is no need to look for what has been given a place."""
    things = mind.things
    room = things.hearsay.rooms.get(number)
    unplaced = [n for n, r in things.hearsay.rooms.items() if r == room and n not in things.status]
    if room and not unplaced and all(tip.room != room for tip in things.hearsay.tips):
        mind.survey.drop_lead(room)
