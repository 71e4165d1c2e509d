"""Answering the questions that take no judgement: where, who, what is left, and how sure."""

from math import dist

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Assist, Deliver, Join, Rank, Rest, Tackle
from teamcollab.controllers.partner.knowing.naming import candidates
from teamcollab.controllers.partner.knowing.shares import Part
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.status import status, whereabouts
from teamcollab.protocol.scenario import CARRY

_MOST_LISTED = 4
_MOST_SAYABLE = 999


def about(mind: Mind, number: int) -> list[cnl.Message]:
    """Its kind, its room and its weight, as far as they are known."""
    things = mind.things
    facts = mind.news.describe(number, in_full=True)
    if number in things.collected:
        return facts
    if things.status.get(number) == "gone":
        verb = mind.jobs_done.get(number)
        return [cnl.Did(verb, number)] if verb else []
    if number == mind.me.carrying:
        facts = [status(mind), whereabouts(mind)]
    elif holder := things.status.get(number) == "carried" and things.carrier(number):
        facts = [cnl.Has(number, holder)]
    elif not any(getattr(each, "room", None) for each in facts):
        room = things.room_of(number)
        facts += [cnl.ObjectIn(number, room)] if room or number in things.resting else []
    if facts and number not in things.kinds:
        facts.append(cnl.NotKnown("weight", number))
    elif facts and (carry := things.effort(number, CARRY)):
        facts.append(cnl.Weight(number, min(max(carry.weight, carry.robots), _MOST_SAYABLE)))
    return facts


def who_has(mind: Mind, number: int, asker: str) -> list[cnl.Message]:
    team, aim = mind.team, mind.choice.aim
    if mind.things.status.get(number) in ("collected", "gone") and (facts := about(mind, number)):
        return facts
    if isinstance(aim, Deliver | Tackle) and aim.number == number:
        return [status(mind)]
    share = mind.shares.get(Part(number=number))
    holders = [
        *(name for name, view in team.in_view.items() if number in (view.carrying, view.working)),
        *(name for name, claim in team.claims.items() if claim.number == number and claim.verb),
        *(name for name, call in team.calls.items() if call.number == number),
        *([share.owner] if share else []),
    ]
    return [cnl.Has(number, next((n for n in holders if n != mind.robot), None), to=asker)]


def work_left(mind: Mind) -> list[cnl.Message]:
    """The nearest few things and rooms. An obstacle counts only for what may be behind it."""
    things, rooms = mind.things, mind.rules.map.rooms
    known = candidates(things, None, None, None, mind.here)
    numbers = [n for n in known if things.matters(n) and n not in things.blocking]
    fresh = [] if things.is_all_found else sorted({p.room for p in mind.survey.fresh if p.room})
    fresh.sort(key=lambda room: dist(mind.here, rooms[room - 1].centre))
    listed = numbers[: _MOST_LISTED - min(len(fresh), _MOST_LISTED // 2)]
    return [
        *(cnl.Remaining(number) for number in listed),
        *(cnl.Remaining(room=room) for room in fresh[: _MOST_LISTED - len(listed)]),
    ]


def what_is_left(mind: Mind) -> list[cnl.Message]:
    """It gives a total only once it has heard of every thing, or the task has listed them."""
    things, listed = mind.things, work_left(mind)
    lying = [n for n, state in things.status.items() if state in ("resting", "carried")]
    total = sum(things.matters(n) and n not in things.blocking for n in lying)
    if things.wanted is not None:
        total = len(things.wanted)
    is_known = things.is_all_found or things.wanted is not None or not listed
    counted = [cnl.Remaining(total=min(total, _MOST_SAYABLE))] if total and is_known else []
    return [*counted, *listed] or [cnl.Remaining()]


def certainty(mind: Mind, number: int | None, asker: str) -> list[cnl.Message]:
    """It is sure of what it has seen for itself, and could tell apart."""
    things = mind.things
    if number is None:
        return [cnl.Certainty("sure", to=asker)]
    is_seen = number in things.seen and number not in things.reported and not things.doubts(number)
    is_over = things.status.get(number) in ("collected", "gone")
    is_sure = is_seen or (is_over and number not in mind.trust.unproved)
    facts = about(mind, number)[:1] or [cnl.Unknown(number)]
    return [cnl.Certainty("sure" if is_sure else "unsure", to=asker), *facts]


def readiness(mind: Mind, asker: str) -> list[cnl.Message]:
    aim, is_beside = mind.choice.aim, asker in mind.helpers()
    if isinstance(aim, Assist | Join) and aim.mate == asker:
        return [cnl.Ready(to=asker) if is_beside else cnl.OnMyWay(to=asker)]
    if mind.call and (place := mind.things.resting.get(mind.call.number or 0)):
        is_there = dist(mind.here, place) < mind.rules.strength_radius
        return [cnl.Ready(to=asker) if is_there else cnl.OnMyWay(to=asker)]
    is_free = isinstance(aim, Rest) or mind.choice.rank >= Rank.USUAL or mind.tick < mind.held_until
    if (is_free and not mind.me.working) or (mind.me.carrying and is_beside):
        return [cnl.Ready(to=asker)]
    return [cnl.Wait(to=asker), status(mind)]


def trust_in(mind: Mind, names: list[str], asker: str) -> list[cnl.Message]:
    """With one teammate in question, the reason comes too."""
    said: list[cnl.Message] = []
    for name in names:
        if name == mind.robot:
            return [cnl.Yes(to=asker)]
        degree, grounds = mind.trust.account_of(name)
        said.append(cnl.Trust(degree, None if name == asker else name, to=asker))
        if len(names) == 1:
            said.append(cnl.TrustReason(grounds))
    return said
