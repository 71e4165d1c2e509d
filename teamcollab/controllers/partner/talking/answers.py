"""Answering questions, and saying what this robot needs of others."""

from math import dist

from teamcollab import cnl
from teamcollab.controllers.partner.aims import (
    Assist,
    Deliver,
    Inspect,
    Join,
    Rank,
    Search,
    Tackle,
    Visit,
)
from teamcollab.controllers.partner.doing.tackling import intention
from teamcollab.controllers.partner.knowing.naming import candidates
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol.scenario import CARRY

_MOST_FINDINGS = 5


def answer(mind: Mind, speaker: str, message: cnl.Message) -> None:
    things, say = mind.things, mind.voice.say
    is_mine = message.to == mind.robot or len(mind.team.mates) == 1
    match message:
        case cnl.AskStatus():
            say(status(mind), cnl.Position(*mind.here))
        case cnl.AskObject():
            facts = mind.news.describe(message.object, in_full=True)
            if message.object == mind.me.carrying:
                facts = [status(mind)]
            say(*(facts or ([cnl.Unknown(message.object, to=speaker)] if is_mine else [])))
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
            facts = _accounts(mind, candidates(things, None, message.what, None, near)[:2])
            say(*(facts or ([cnl.Refuse("unknown_object", to=speaker)] if is_mine else [])))
        case cnl.AskWork():
            say(*_advice(mind, speaker))
        case cnl.AskWhy():
            say(*_reason(mind, speaker))
        case cnl.ProposeEnd():
            mind.team.voters.add(speaker)
            mind.order = None
            if mind.choice.rank < Rank.WAITING and mind.choice.rank != Rank.ORDER:
                say(cnl.RetractEnd(to=speaker), status(mind))
            else:
                mind.is_asked_to_finish = True
                say(cnl.Yes(to=speaker))
        case cnl.OfferHelp() if message.to == mind.robot or is_mine:
            if not (mind.call and mind.call.number == message.object):
                is_at_it = getattr(mind.choice.aim, "number", None) == message.object
                reply = cnl.AcceptHelp if is_at_it else cnl.CancelHelp
                say(reply(message.object, to=speaker))
        case cnl.Hello():
            say(cnl.Hello(to=speaker), unless_within_s=60)


def status(mind: Mind) -> cnl.Message:
    match aim := mind.choice.aim:
        case Deliver():
            return cnl.Status("collecting", aim.number)
        case Tackle():
            return intention(aim.number, aim.verb)
        case Assist(number=int(number)) if mind.things.effort(number, CARRY):
            return cnl.Status("helping", number)
        case Assist(number=int(number)):
            return cnl.OfferHelp(number, to=aim.mate)
        case Inspect():
            return cnl.Status("sensing", aim.number)
        case Join() | Visit():
            return cnl.Position(*mind.here)
        case Search():
            return cnl.Status("sensing", room=aim.patch.room)
    return cnl.Status("finished" if mind.me.voted else "waiting")


def need(number: int, verb: str | None) -> cnl.Message:
    return cnl.NeedSomeone(verb, number) if verb else cnl.AskKind(number)


def _accounts(mind: Mind, numbers: list[int]) -> list[cnl.Message]:
    described = (mind.news.describe(number, in_full=True) for number in numbers[:_MOST_FINDINGS])
    return [facts[0] for facts in described]


def _searched(mind: Mind) -> list[cnl.Message]:
    """What there is to tell when nothing has been found."""
    return [*(cnl.Done(room=room) for room in mind.searched[-3:]), status(mind)]


def _advice(mind: Mind, asker: str) -> list[cnl.Message]:
    """Help that this robot is waiting for, or else the asker's nearest work, or else a room."""
    things, rules, call = mind.things, mind.rules, mind.call
    near = mind.team.place_of(asker) or mind.here
    if (effort := things.effort(mind.me.carrying or 0, CARRY)) and not mind.can(effort):
        return [cnl.FollowMe(to=asker)]
    if call and call.number in things.resting and call.verb:
        call.renewed = mind.tick
        request: cnl.Message = cnl.NeedHelp(call.number, to=asker)
        if call.verb != CARRY:
            request = cnl.NeedHelpTo(call.verb, call.number, to=asker)
        return [*mind.news.describe(call.number or 0, in_full=True)[:1], request]
    own = getattr(mind.choice.aim, "number", None)
    jobs: list[tuple[bool, int, cnl.Message]] = []
    ways = things.ways_from(near)
    for number in candidates(things, None, None, None, near):
        kind, is_obstacle = things.taken_for(number), number in things.blocking
        way = ways.to(things.resting[number])
        if (
            number == own
            or not things.matters(number)
            or (not is_obstacle and way and way.barred_by)
        ):
            continue
        if kind is None:
            if things.could_tell(number, asker):
                jobs.append((False, number, cnl.AskKind(number, to=asker)))
            continue
        recipe = things.recipes.for_clearing[kind] if is_obstacle else things.recipe(kind)
        for verb in recipe.verbs:
            is_early = (
                things.wanted and not is_obstacle and not things.is_a(number, things.wanted[0])
            )
            if rules.shortfall(things.recipes.efforts[kind][verb], asker, []):
                continue
            is_mine_too = mind.robot in things.recipes.able[kind, verb]
            if verb != CARRY:
                jobs.append((is_mine_too, number, cnl.Do(verb, number, to=asker)))
            elif not is_early:
                jobs.append((is_mine_too, number, cnl.Collect(number, to=asker)))
    if jobs:
        _, number, order = min(jobs, key=lambda job: job[0])
        return [*mind.news.describe(number, in_full=True)[:1], order]
    searching = mind.choice.aim.patch.room if isinstance(mind.choice.aim, Search) else None
    rooms = sorted({patch.room for patch in mind.survey.fresh if patch.room} - {searching})
    centres = {room: rules.map.rooms[room - 1].centre for room in rooms}
    rooms = [r for r in rooms if not ((way := ways.to(centres[r])) and way.barred_by)]
    if rooms:
        return [cnl.SenseRoom(min(rooms, key=lambda room: dist(near, centres[room])), to=asker)]
    return [cnl.ProposeEnd(to=asker) if mind.me.voted else cnl.FollowMe(to=asker)]


def _reason(mind: Mind, asker: str) -> list[cnl.Message]:
    rank = mind.choice.rank
    if mind.call and not mind.call.is_optional:
        return [cnl.Explain("too_heavy", mind.call.number, to=asker)]
    if rank in (Rank.ORDER, Rank.CALL, Rank.ASKED):
        return [cnl.Explain("asked", to=asker)]
    return [cnl.Explain("nothing_left", to=asker) if rank == Rank.IDLE else status(mind)]
