"""Keeping track of what teammates say that they are doing, and of their answers."""

from teamcollab import cnl
from teamcollab.controllers.partner.knowing.naming import candidates
from teamcollab.controllers.partner.knowing.team import Claim
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol.scenario import CARRY

_ASKING = (cnl.NeedHelp, cnl.NeedHelpTo, cnl.HelpCarry, cnl.Collect, cnl.Do)
_NO_SIGN = (cnl.Blocked, cnl.Position, cnl.No, cnl.Cannot, cnl.Wait)
"""What a robot may say that is still in no position to come."""


def overhear(mind: Mind, speaker: str, message: cnl.Message, tick: int) -> None:
    team, things = mind.team, mind.things
    room: int | None = getattr(message, "room", None)
    if room and room > len(mind.rules.map.rooms):
        return
    _note_who_can_come(mind, speaker, message)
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
            team.forget(number)
            mind.wishes = [wish for wish in mind.wishes if wish.number != number]
        case cnl.Did():
            named = candidates(things, message.verb, message.what, room, team.place_of(speaker))
            if len(named) == 1 and message.verb != CARRY:
                things.hear(speaker, cnl.Did(message.verb, named[0]), tick)
        case cnl.Dropped():
            team.claims.pop(speaker, None)
        case cnl.Done(room=int(searched)):
            mind.survey.take_as_searched(searched)
            doors = mind.rules.map.doors_called(mind.rules.map.room_name(searched))
            if len(doors) == 1 and not things.is_in_view(mind.here, doors[0].centre):
                things.open_doors[doors[0].name] = True
        case cnl.Found(room=int(lead)) if message.object not in things.resting:
            if message.object not in things.status:
                mind.survey.follow_lead(lead)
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
        case cnl.Yes():
            _note_offer(mind, speaker, message.to, None, tick)
        case cnl.No() | cnl.Refuse() | cnl.Cannot() | cnl.Wait():
            if message.to and isinstance(message, cnl.Wait):
                team.put_off[message.to] = tick
            for call in team.calls.values():
                if message.to in (None, call.caller) and call.caller != speaker:
                    call.replied.add(speaker)
                    if not isinstance(message, cnl.Wait):
                        call.offers.pop(speaker, None)
    if room and speaker not in team.in_view and isinstance(message, cnl.Found | cnl.Status):
        team.places[speaker] = mind.rules.map.rooms[room - 1].centre, tick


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
