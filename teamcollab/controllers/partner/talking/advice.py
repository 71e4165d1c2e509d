"""Answering "what should I do" with something that the asker's own seat can do."""

from collections.abc import Iterator
from enum import IntEnum
from math import dist
from typing import NamedTuple

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Assist, Search, Tackle
from teamcollab.controllers.partner.knowing.naming import candidates
from teamcollab.controllers.partner.knowing.recipes import adds_to
from teamcollab.controllers.partner.knowing.shares import Part
from teamcollab.controllers.partner.knowing.team import Call
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.talking.facts import what_is_left
from teamcollab.physics import Point
from teamcollab.protocol.scenario import CARRY


class _Fit(IntEnum):
    """The sorts of work for the asker, best first."""

    CALLED_TO = 0
    ONLY_ITS_OWN = 1
    ALONE = 2
    WITH_HELP = 3
    HELPING = 4


class _Tip(NamedTuple):
    fit: _Fit
    number: int
    message: cnl.Message
    is_anothers: bool = False
    """Whether a third robot has the other part in it, and so had better say it itself."""
    call: Call | None = None
    """The call for help that the asker is spared, as this robot will come."""


def advice(mind: Mind, asker: str, *, is_mine: bool) -> list[cnl.Message]:
    """Help that is awaited, or else work, or else a room. A question to all may be passed on."""
    if request := own_request(mind, asker):
        return request
    near = mind.team.place_of(asker) or mind.here
    if tip := min(_tips(mind, asker, near), key=lambda each: each.fit, default=None):
        if tip.is_anothers and not is_mine:
            return []
        if tip.call:
            mind.team.calls[asker] = tip.call
            mind.forgive(Assist(asker, tip.number))
        return [*mind.news.describe(tip.number, in_full=True)[:1], tip.message]
    if rooms := rooms_for(mind, asker):
        return [cnl.SenseRoom(rooms[0], to=asker)]
    if not is_mine:
        return []
    return [cnl.ProposeEnd(to=asker)] if mind.me.voted else what_is_left(mind)


def work_for(mind: Mind, mate: str) -> list[cnl.Message]:
    """An order for something that a teammate can do with no help, if there is any."""
    near = mind.team.place_of(mate) or mind.here
    tips = (tip for tip in _tips(mind, mate, near) if tip.fit in (_Fit.ONLY_ITS_OWN, _Fit.ALONE))
    if tip := min(tips, key=lambda each: each.fit, default=None):
        return [*mind.news.describe(tip.number, in_full=True)[:1], tip.message]
    return [cnl.SenseRoom(room, to=mate) for room in rooms_for(mind, mate)[:1]]


def own_request(mind: Mind, asker: str) -> list[cnl.Message]:
    """The help that this robot needs now, if the asker can give it."""
    things, call, aim = mind.things, mind.call, mind.choice.aim
    if load := mind.me.carrying:
        effort = things.effort(load, CARRY)
        is_needed = effort and not mind.can(effort) and _adds(mind, load, CARRY, mind.robot, asker)
        mind.escorts.update([asker] if is_needed else [])
        return [cnl.FollowMe(to=asker)] if is_needed else []
    if call and call.number and call.verb:
        number, verb = call.number, call.verb
    elif isinstance(aim, Tackle) and (effort := things.effort(aim.number, aim.verb)):
        number, verb = (0 if mind.can(effort) else aim.number), aim.verb
    else:
        return []
    if number not in things.resting or not _adds(mind, number, verb, mind.robot, asker):
        return []
    if call:
        call.renewed = mind.tick
    return [*mind.news.describe(number, in_full=True)[:1], _request(number, verb, asker)]


def _request(number: int, verb: str, asker: str) -> cnl.Message:
    if verb == CARRY:
        return cnl.NeedHelp(number, to=asker)
    return cnl.NeedHelpTo(verb, number, to=asker)


def _adds(mind: Mind, number: int, verb: str, doer: str, helper: str) -> bool:
    effort = mind.things.effort(number, verb)
    return effort is not None and adds_to(mind.rules, effort, doer, [], helper)


def _tips(mind: Mind, asker: str, near: Point) -> Iterator[_Tip]:
    """Nearest first."""
    things, ways = mind.things, mind.things.ways_from(near)
    for number in candidates(things, None, None, None, near):
        kind, is_obstacle = things.taken_for(number), number in things.blocking
        way, aim = ways.to(things.resting[number]), mind.choice.aim
        is_own = getattr(aim, "number", None) == number and not isinstance(aim, Assist)
        if is_own or not things.matters(number) or (not is_obstacle and way and way.barred_by):
            continue
        if _is_anothers(mind, Part(number=number), asker) and not any(
            call.number == number for call in mind.team.calls.values()
        ):
            continue
        if kind is None:
            if things.could_tell(number, asker):
                yield _Tip(_Fit.ONLY_ITS_OWN, number, cnl.AskKind(number, to=asker))
            continue
        is_early = things.wanted and not is_obstacle and not things.is_a(number, things.wanted[0])
        recipe = things.recipes.for_clearing[kind] if is_obstacle else things.recipe(kind)
        for verb in recipe.verbs:
            if not (verb == CARRY and is_early):
                yield from _parts_in(mind, asker, number, kind, verb)


def _parts_in(mind: Mind, asker: str, number: int, kind: str, verb: str) -> Iterator[_Tip]:
    """The asker may do a step alone, do it with help, or help whoever can."""
    effort, able = mind.things.recipes.efforts[kind][verb], mind.things.recipes.able[kind, verb]
    order = cnl.Collect(number, to=asker) if verb == CARRY else cnl.Do(verb, number, to=asker)
    if not mind.rules.shortfall(effort, asker, []):
        yield _Tip(_Fit.ALONE if mind.robot in able else _Fit.ONLY_ITS_OWN, number, order)
        return
    callers = [name for name, call in mind.team.calls.items() if call.number == number]
    if asker in able and callers in ([], [asker]):
        if _adds(mind, number, verb, asker, mind.robot):
            call = Call(asker, mind.tick, number, verb, is_to_me=True)
            yield _Tip(_Fit.WITH_HELP, number, order, call=call)
        else:
            yield _Tip(_Fit.WITH_HELP, number, order, is_anothers=True)
        return
    for doer in callers or able:
        is_short = mind.rules.shortfall(effort, doer, []) not in (None, "unable")
        if doer == asker or not (is_short and _adds(mind, number, verb, doer, asker)):
            continue
        fit = _Fit.CALLED_TO if callers else _Fit.HELPING
        if doer == mind.robot:
            yield _Tip(fit, number, _request(number, verb, asker))
        elif verb == CARRY:
            yield _Tip(fit, number, cnl.HelpCarry(doer, number, to=asker), is_anothers=True)
        else:
            # The radio has no sentence for helping a third robot with a job.
            room, place = mind.things.room_of(number), mind.things.resting[number]
            where = cnl.GoToRoom(room, to=asker) if room else cnl.Location(number, *place, to=asker)
            yield _Tip(fit, number, where, is_anothers=True)


def _is_anothers(mind: Mind, part: Part, asker: str) -> bool:
    share = mind.shares.get(part)
    return share is not None and share.owner != asker


def rooms_for(mind: Mind, asker: str) -> list[int]:
    """The open rooms that nobody else has searched or taken, nearest to a teammate first."""
    near = mind.team.place_of(asker) or mind.here
    ways, aim = mind.things.ways_from(near), mind.choice.aim
    searching = aim.patch.room if isinstance(aim, Search) else None
    rooms = sorted({patch.room for patch in mind.survey.fresh if patch.room} - {searching})
    centres = {room: mind.rules.map.rooms[room - 1].centre for room in rooms}
    rooms = [r for r in rooms if not ((way := ways.to(centres[r])) and way.barred_by)]
    rooms = [room for room in rooms if not _is_anothers(mind, Part(room), asker)]
    return sorted(rooms, key=lambda r: (r in mind.intentions.visited, dist(near, centres[r])))
