"""Answering questions."""

from dataclasses import replace

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Rank, Search
from teamcollab.controllers.partner.conduct.explaining.delivery import DeliveryGrounds
from teamcollab.controllers.partner.knowing.naming import candidates
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking import facts
from teamcollab.controllers.partner.talking.advice import advice
from teamcollab.controllers.partner.talking.status import status, whereabouts

_MOST_FINDINGS = 5
_PROPOSALS = (cnl.Collect, cnl.Do, cnl.SenseRoom, cnl.NeedSomeone, cnl.AskTogether, cnl.TakeOver)


def answer(mind: Mind, speaker: str, message: cnl.Message, last: list[cnl.Message]) -> None:
    """`last` is what this robot last said to the speaker."""
    things, say = mind.things, mind.voice.say
    is_mine = message.to == mind.robot or len(mind.team.mates) == 1
    match message:
        case cnl.AskStatus():
            say(status(mind), cnl.Position(*mind.here))
        case cnl.AskWhereabouts():
            say(whereabouts(mind))
        case cnl.AskObject():
            known = facts.about(mind, message.object)
            say(*(known or ([cnl.Unknown(message.object, to=speaker)] if is_mine else [])))
        case cnl.AskWhoHas():
            say(*facts.who_has(mind, message.object, speaker))
        case cnl.AskRemaining():
            say(*facts.what_is_left(mind))
        case cnl.AskReady():
            say(*facts.readiness(mind, speaker))
        case cnl.AskCertainty():
            say(*facts.certainty(mind, message.object, speaker))
        case cnl.AskSensor():
            say(cnl.Sensor("none", to=speaker))
        case cnl.AskTrust() if (message.robot or speaker) in mind.rules.robot_names:
            say(*facts.trust_in(mind, [message.robot or speaker], speaker))
        case cnl.AskWhomTrusted():
            say(*facts.trust_in(mind, list(mind.team.mates), speaker))
        case cnl.Wrong():
            _own_up(mind, speaker, message.object)
        case cnl.RoomClear():
            inside = candidates(things, None, None, message.room, None)
            left = [n for n in inside if n in things.seen and n not in things.reported]
            say(*_accounts(mind, [n for n in left if things.matters(n)][:1]))
        case cnl.Refuse(object=int(number)) if number in things.resting and number in things.seen:
            if message.reason == "unknown_object":
                say(*mind.news.describe(number, in_full=True))
            elif message.reason == "unreachable":
                say(*_ways_cleared(mind, things.room_of(number)), unless_within_s=30)
        case cnl.CheckIn():
            say(_progress(mind, message, speaker))
        case cnl.AskPermission():
            is_own = getattr(mind.choice.aim, "number", None) == message.object
            say(*((cnl.No(to=speaker), status(mind)) if is_own else (cnl.Yes(to=speaker),)))
        case cnl.AskFinish():
            say(cnl.No(to=speaker) if mind.call else cnl.Yes(to=speaker))
        case cnl.Hurry():
            say(cnl.Yes(to=speaker))
        case cnl.AskFindings():
            left = [n for n in candidates(things, None, None, None, mind.here) if things.matters(n)]
            say(
                *(
                    _accounts(mind, sorted(left, key=things.blocking.__contains__))
                    or _searched(mind)
                )
            )
        case cnl.AskWhere():
            near = mind.team.place_of(speaker)
            known = _accounts(mind, candidates(things, None, message.what, None, near)[:2])
            if not known and (room := things.room_told(message.what)):
                known = [cnl.Found(message.what, room=room)]
            if not known and is_mine:
                known = _what_became_of(mind, message.what)
            say(*(known or ([cnl.NotSeen(message.what, to=speaker)] if is_mine else [])))
        case cnl.AskWork():
            say(*(tip := advice(mind, speaker, is_mine=is_mine)))
            if mind.keeps_shares:
                mind.shares.offer(speaker, tip, mind.tick)
        case cnl.AskWhy():
            say(*_reason(mind, speaker, message.object, last))
        case cnl.ProposeEnd():
            mind.team.voters.add(speaker)
            mind.order = None
            if mind.choice.rank < Rank.WAITING and mind.choice.rank != Rank.ORDER:
                say(cnl.RetractEnd(to=speaker), status(mind), *facts.work_left(mind)[:2])
            else:
                mind.is_asked_to_finish = True
                say(cnl.Yes(to=speaker), *facts.work_left(mind)[:2])
        case cnl.OfferHelp() if message.to == mind.robot or is_mine:
            if not (mind.call and mind.call.number == message.object):
                is_at_it = getattr(mind.choice.aim, "number", None) == message.object
                reply = cnl.AcceptHelp if is_at_it else cnl.CancelHelp
                say(reply(message.object, to=speaker))
        case cnl.Hello():
            say(cnl.Hello(to=speaker), unless_within_s=60)


def _accounts(mind: Mind, numbers: list[int]) -> list[cnl.Message]:
    described = (mind.news.describe(number, in_full=True) for number in numbers[:_MOST_FINDINGS])
    return [each[0] for each in described]


def _what_became_of(mind: Mind, kind: str) -> list[cnl.Message]:
    """Of a kind that it knows of, though none lies anywhere now."""
    numbers = [n for n in reversed(mind.things.kinds) if mind.things.is_a(n, kind)]
    return next(filter(None, (facts.about(mind, n)[:1] for n in numbers)), [])


def _ways_cleared(mind: Mind, room: int | None) -> list[cnl.Message]:
    """What a teammate who thinks that a room is blocked may have missed."""
    things = mind.things
    return [
        cnl.Did(verb, number)
        for number, verb in mind.jobs_done.items()
        if things.status.get(number) == "gone" and number in things.stood_in
        if room and things.room_behind(things.stood_in[number]) == room
    ]


def _own_up(mind: Mind, speaker: str, number: int | None) -> None:
    """It stands by what it can see from where it is. Anything else it goes to see again."""
    place = mind.things.resting.get(number or 0)
    if number and place and mind.things.is_in_view(mind.here, place):
        mind.voice.say(*facts.certainty(mind, number, speaker))
        return
    mind.voice.say(cnl.Sorry(to=speaker))
    if number and place:
        mind.disputed[number] = speaker


def _progress(mind: Mind, question: cnl.CheckIn, asker: str) -> cnl.Message:
    room, number, aim = question.room, question.object, mind.choice.aim
    if room and room in mind.searched:
        return cnl.Done(room=room, to=asker)
    if room:
        searching = aim.patch.room if isinstance(aim, Search) else None
        is_in_hand = room in (searching, *mind.rooms_asked)
    else:
        is_in_hand = number in (getattr(aim, "number", None), *(w.number for w in mind.wishes))
    return cnl.Yes(to=asker) if is_in_hand else cnl.No(to=asker)


def _searched(mind: Mind) -> list[cnl.Message]:
    """What there is to tell when nothing has been found."""
    return [*(cnl.Done(room=room) for room in mind.searched[-3:]), status(mind)]


def _reason(
    mind: Mind, asker: str, number: int | None, last: list[cnl.Message]
) -> list[cnl.Message]:
    """For what it has just asked of the asker, or else for what it is doing."""
    rank, grounds = mind.choice.rank, DeliveryGrounds(mind)

    def because(message: cnl.Message) -> list[cnl.Message]:
        is_meant = mind.gives_reasons and number in (None, getattr(message, "object", None))
        reason = grounds.reason(message) if is_meant else None
        return [replace(reason, to=asker)] if reason and mind.voice.can_say(reason) else []

    for message in reversed(last):
        if isinstance(message, _PROPOSALS) and (reason := because(message)):
            return reason
    if mind.call and not mind.call.is_optional:
        return [cnl.Explain("too_heavy", mind.call.number, to=asker)]
    if rank in (Rank.ORDER, Rank.CALL, Rank.ASKED):
        return [cnl.Explain("asked", to=asker)]
    if rank == Rank.IDLE:
        return [cnl.Explain("nothing_left", to=asker)]
    return [status(mind), *because(status(mind))]
