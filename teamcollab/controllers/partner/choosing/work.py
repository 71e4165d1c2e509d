"""The partner's own plan: look where nobody has, do what pays, and clear the way to both."""

from collections.abc import Iterator
from math import dist, inf
from random import Random

from teamcollab.controllers.partner.aims import (
    Aim,
    Assist,
    Check,
    Choice,
    Inspect,
    Rank,
    Search,
    Tackle,
    Visit,
)
from teamcollab.controllers.partner.knowing.recipes import Recipe, adds_to, helpers_needed
from teamcollab.controllers.partner.knowing.shares import Part
from teamcollab.controllers.partner.knowing.ways import Way
from teamcollab.controllers.partner.mind import Mind
from teamcollab.controllers.partner.turns import fills, is_next, own_turn
from teamcollab.physics import Point
from teamcollab.protocol import TICKS_PER_SECOND
from teamcollab.protocol.scenario import CARRY, MAX_OBJECTS, Effort

# What each consideration counts for, in metres of walking.
_SEARCHING = 5
_MOST_VALUABLE = -6
_ONLY_I_CAN = -5
_URGENT = -25
_CAN_WAIT = 15
_A_LEAD = -15
_TAKEN = 40
_FULL = 10
_HELPERS_AWAY = 6
_EACH_HELPER = 5
_EACH_REPEAT = 100

_MEETING_S = 15
_SPELLS = 5
_ANSWER_S = 10
"""How long to stay by a thing for an answer, before doing something else meanwhile."""


class Planner:
    """One look at what there is to do. It also notes what is left for others."""

    def __init__(self, mind: Mind) -> None:
        self.mind, self._things = mind, mind.things
        self.ways = mind.things.ways_from(mind.here)
        self.for_others: list[tuple[int, str | None]] = []
        """The things that this robot can do nothing about, each with its verb or None to look."""
        self.barred: dict[str, Rank] = {}
        """The doors that are in the way of something, and how pressing that is."""
        self.withheld: list[Part] = []
        """The teammates' shares in which this robot would otherwise have work."""
        self._claims = mind.team.rival_claims()
        self._seeming = mind.intentions.parts
        self._turn = own_turn(mind) if mind.things.wanted else None
        kinds = mind.rules.kinds
        self._is_a_race = any(p.room for p in mind.survey.fresh) and any(
            kind.deadline_s and mind.things.recipe(name).verbs for name, kind in kinds.items()
        )
        self._best = max(recipe.worth for recipe in mind.things.recipes.for_points.values()) or 1

    def choices(self) -> Iterator[Choice]:
        things = self._things
        yield from self._searches()
        for number in things.resting:
            if number not in things.blocking and number not in self.mind.vetoed:
                yield from self._on_thing(number, Rank.USUAL)
        for room in things.hearsay.blocked:
            for each in self.mind.rules.map.doors_called(self.mind.rules.map.room_name(room)):
                self.barred.setdefault(each.name, Rank.USUAL)
        for number, door in things.blocking.items():
            if number not in self.mind.vetoed:
                yield from self._on_thing(number, self.barred.get(door, Rank.SPARE))
        yield from self._doors_to_open()
        yield from self._checks()

    @property
    def closed_doors(self) -> set[str]:
        """Those that are in the way of something."""
        return {door for door in self.barred if not self._things.open_doors[door]}

    def way_to(self, number: int, rank: Rank) -> float | None:
        """The metres to a thing, or None if a door must first be dealt with."""
        things = self._things
        if (door := things.blocking.get(number)) in self.ways.to_door:
            return self._open(self.ways.to_door[door or ""], rank)
        return self.walk(things.resting[number], rank)

    def walk(self, place: Point, rank: Rank) -> float | None:
        mind = self.mind
        metres = self._open(self.ways.to(place) or Way(3 * dist(mind.here, place)), rank)
        if metres is not None and mind.full_until:
            room = mind.rules.map.room_at(*place)
            metres += _FULL * (mind.full_until.get(room or 0, 0) > mind.tick)
        return metres

    def tackling(self, number: int, verb: str, effort: Effort, rank: Rank, cost: float) -> Choice:
        """Work that takes helpers is worth going to only if they can be had."""
        mind, aim = self.mind, Tackle(number, verb)
        if mind.can(effort):
            return Choice(rank, cost, aim)
        call, place = mind.call, self._things.resting[number]
        if mind.can(effort, mind.team.near(place, mind.rules.strength_radius)):
            return Choice(rank, cost, aim)
        if not mind.can(effort, mind.me.hearers):
            return self._in_common_order(aim, number, rank)
        if call and call.number == number:
            is_in_hope = mind.since(call.tick) < _ANSWER_S and not call.replied >= {
                *mind.team.mates
            }
            return Choice(rank if is_in_hope else max(rank, Rank.WAITING), cost - _TAKEN, aim)
        may_call = call is None and (mind.tick >= mind.next_call or rank < Rank.USUAL)
        cost += _EACH_HELPER * (helpers_needed(mind.rules, effort, mind.robot) - 1)
        cost += _EACH_HELPER * 5 * (not mind.rules.profile(mind.robot).strength)
        cost += _HELPERS_AWAY * (not mind.can(effort, list(mind.team.in_view)))
        return Choice(rank if may_call else max(rank, Rank.WAITING), cost, aim)

    def _open(self, way: Way, rank: Rank) -> float | None:
        if way.barred_by:
            self.barred[way.barred_by] = min(rank, self.barred.get(way.barred_by, rank))
            return None
        return way.metres

    def _searches(self) -> Iterator[Choice]:
        mind, survey = self.mind, self.mind.survey
        is_all_found = self._things.is_all_found
        taken = {claim.room for claim in self._claims if claim.verb is None}
        taken |= {mind.rules.map.room_at(r.x, r.y) for r in mind.team.in_view.values()}
        taken |= {part.room for part in self._seeming} | mind.intentions.visited.keys()
        own = mind.rules.map.room_at(*mind.here)
        for patch, points in survey.unseen.items():
            point = min(points, key=lambda each: dist(mind.here, each))
            if patch.room is None and self.ways.to(point) is None:
                continue
            is_lead = patch.room in survey.leads
            rank = Rank.USUAL if patch.room else Rank.LATER
            if not is_lead and (is_all_found or patch not in survey.fresh):
                rank = Rank.IDLE
            elif patch.room in mind.rooms_asked:
                rank = Rank.ASKED
            if (metres := self.walk(point, rank)) is None:
                continue
            share = mind.shares.get(Part(patch.room))
            is_first_there = share and not share.is_lasting and patch.room == own
            if rank != Rank.ASKED and not is_first_there and mind.shares.keeps_out_of(patch.room):
                self.withheld += [Part(patch.room)] * (rank != Rank.IDLE)
                continue
            metres += _A_LEAD if is_lead else _SEARCHING
            if patch.room and patch.room == own:
                metres -= 2 * _SEARCHING
            elif patch.room and patch.room in taken and not is_lead:
                rank, metres = max(rank, Rank.LATER), metres + _TAKEN
            yield Choice(rank, metres, Search(patch))

    def _on_thing(self, number: int, rank: Rank) -> Iterator[Choice]:
        mind, things = self.mind, self._things
        if not things.matters(number):
            return
        if (kind := things.taken_for(number)) is None:
            yield from self._inspection(number, rank)
            return
        recipe = things.recipe(kind)
        if number in things.blocking:
            if recipe.verbs and things.wanted is None and things.recipes.has_points:
                rank = Rank.USUAL
            elif rank < Rank.SPARE or things.recipes.is_free_to_clear(kind):
                recipe = Recipe(0, things.recipes.for_clearing[kind].verbs)
        if not recipe.verbs or (metres := self.way_to(number, rank)) is None:
            return
        verbs = [verb for verb in recipe.verbs if mind.robot in things.recipes.able[kind, verb]]
        if not verbs:
            is_shared = Part(number=number) in mind.shares
            if rank < Rank.SPARE and not (is_shared or self._is_taken(number)):
                self.for_others.append((number, recipe.verbs[0]))
                yield from self._standing_by(number, kind, recipe.verbs[0])
            return
        efforts = things.recipes.efforts[kind]
        done = {verb: mind.repeats[Tackle(number, verb)] for verb in verbs}
        verb = min(verbs, key=lambda each: (not mind.can(efforts[each]), done[each]))
        metres += _EACH_REPEAT * done[verb] * things.is_open_ended
        share = mind.shares.covering(number, verb)
        if not share and (self._is_taken(number) or Part(number=number) in self._seeming):
            return
        if verb == CARRY and recipe.worth:
            if things.wanted:
                if not fills(mind, number, kind, self._turn):
                    return
                metres += _URGENT
            if self.walk(mind.rules.centre_of(mind.rules.kinds[kind].goes_to), rank) is None:
                return
        if share:
            self.withheld += [share] * (rank < Rank.SPARE)
            return
        metres += _MOST_VALUABLE * min(recipe.worth / self._best, 1) + self._haste(number, kind)
        metres += _ONLY_I_CAN * (len(things.recipes.able[kind, verb]) < mind.rules.robots)
        yield self.tackling(number, verb, efforts[verb], rank, metres)

    def _standing_by(self, number: int, kind: str, verb: str) -> Iterator[Choice]:
        """A doer that is out of earshot cannot call, so its helpers go and wait for it."""
        mind, things = self.mind, self._things
        effort, doer = things.recipes.efforts[kind][verb], things.recipes.able[kind, verb][0]
        if doer in mind.me.hearers or not mind.rules.shortfall(effort, doer, []):
            return
        is_due = verb != CARRY or number in things.blocking or is_next(mind, number)
        if is_due and adds_to(mind.rules, effort, doer, [], mind.robot):
            yield self._in_common_order(Assist(doer, number), number, Rank.WAITING)

    def _in_common_order(self, aim: Aim, number: int, rank: Rank) -> Choice:
        """With no word between them, robots meet by all ranking such things alike.

        The ranking changes by the clock, in case one of them does not know of the first. Some
        spells are left free, for looking around.
        """
        rules = self.mind.rules
        crossing_s = (rules.map.width + rules.map.height) / min(
            map(rules.speed_of, rules.robot_names)
        )
        spell = int(self.mind.since(0) // (_MEETING_S + crossing_s))
        cost = Random(MAX_OBJECTS * spell + number).random() if (spell + 1) % _SPELLS else inf
        return Choice(max(rank, Rank.WAITING), cost, aim)

    def _inspection(self, number: int, rank: Rank) -> Iterator[Choice]:
        mind, things = self.mind, self._things
        kind = things.kinds.get(number)
        if (metres := self.way_to(number, rank)) is None or self._is_taken(number):
            return
        if kind and not things.could_tell(number, mind.robot):
            self.for_others.append((number, None))
            return
        if kind and (number, kind) in things.vouched and not things.recipe(kind).verbs:
            rank = max(rank, Rank.LATER)
        yield Choice(rank, metres + _ONLY_I_CAN, Inspect(number))

    def _checks(self) -> Iterator[Choice]:
        """A doubted report is looked into, unless the work on its thing leads there anyway."""
        things = self._things
        for number in self.mind.trust.doubted:
            seen = things.seen.get(number)
            place = things.resting.get(number) or (seen and (seen.x, seen.y))
            if not place or (things.own_verbs(number, things.robot) and number in things.resting):
                continue
            way = self.ways.to_door.get(things.blocking.get(number) or (seen and seen.door) or "")
            if (way := way or self.ways.to(place)) and not way.barred_by:
                yield Choice(Rank.USUAL, way.metres, Check(number, place))

    def _haste(self, number: int, kind: str) -> float:
        """What has a deadline comes first, and while more may be unfound, so does searching."""
        deadline_s, seen = self.mind.rules.kinds[kind].deadline_s, self._things.seen.get(number)
        if not deadline_s:
            return _CAN_WAIT * (self._is_a_race and number not in self._things.blocking)
        ends = seen.expires if seen and seen.expires else deadline_s * TICKS_PER_SECOND
        return _URGENT * (1 - min(max(-self.mind.since(int(ends)), 0) / 400, 0.5))

    def _is_taken(self, number: int) -> bool:
        mind, things = self.mind, self._things
        if any(view.working == number for view in mind.team.in_view.values()):
            return mind.me.working != number
        if any(c.number == number and c.caller != mind.robot for c in mind.team.calls.values()):
            return not (mind.call and mind.call.number == number)
        # A job that can be done again and again is nobody's own.
        again = things.recipes.upkeep.get(things.kinds.get(number, ""), ())
        claims = (claim for claim in self._claims if claim.verb not in again)
        return any(claim.number == number for claim in claims) and number in things.resting

    def _doors_to_open(self) -> Iterator[Choice]:
        """A door that opens for this robot alone may be keeping a teammate in or out."""
        mind, things = self.mind, self._things
        for door, is_open in things.open_doors.items():
            if is_open or not things.opens(mind.robot, door) or door not in self.ways.to_door:
                continue
            if all(things.opens(mate, door) for mate in mind.team.mates):
                continue
            aim: Aim = Visit(things.layout.centres[door])
            if (metres := self._open(self.ways.to_door[door], Rank.LATER)) is not None:
                yield Choice(Rank.USUAL, metres + (_A_LEAD if door in self.barred else 0), aim)
