"""Answering questions, and saying what this robot needs of others."""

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
from teamcollab.controllers.partner.talking.advice import advice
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
            say(*advice(mind, speaker, is_mine=is_mine))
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


def _reason(mind: Mind, asker: str) -> list[cnl.Message]:
    rank = mind.choice.rank
    if mind.call and not mind.call.is_optional:
        return [cnl.Explain("too_heavy", mind.call.number, to=asker)]
    if rank in (Rank.ORDER, Rank.CALL, Rank.ASKED):
        return [cnl.Explain("asked", to=asker)]
    return [cnl.Explain("nothing_left", to=asker) if rank == Rank.IDLE else status(mind)]
