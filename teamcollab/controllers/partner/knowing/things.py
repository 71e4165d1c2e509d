"""What each thing is, as far as this robot can tell, and what it is good for."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from math import dist, inf
from typing import NamedTuple

from teamcollab import cnl
from teamcollab.controllers.partner.knowing.recipes import Recipe, Recipes
from teamcollab.controllers.partner.knowing.ways import Ways, layout_of
from teamcollab.physics import Point, distance_to_segment
from teamcollab.protocol import ObjectSeen, ObjectStatus, PublicScenario
from teamcollab.protocol.knowledge import Report, SeatKnowledge
from teamcollab.protocol.scenario import Effort

# A robot is told its own place rounded, so the very edge of its view is uncertain.
_MARGIN_M = 0.05
_REMOVABLE, _FOR_GOOD = 1e3, 1e5
_REPORTS = (cnl.Found, cnl.Blocked, cnl.Did, cnl.Collected)
_UNDONE_AT_MOST = 30


class _Known(NamedTuple):
    seen: ObjectSeen | None
    status: ObjectStatus | None
    place: Point | None
    kind: str | None
    door: str | None
    is_reported: bool


class Things(SeatKnowledge):
    def __init__(self, robot: str, scenario: PublicScenario, crew: Sequence[str]) -> None:
        super().__init__(robot, scenario)
        self.layout = layout_of(scenario.map)
        self.recipes = Recipes(scenario, crew)
        self._sight = scenario.sight_of(robot) or inf
        self._private = [room for room in scenario.map.rooms if room.private]
        self._lookalikes = {name: self._hidden_sorts(name) for name in scenario.kinds}
        self.room_behind = cache(self._room_behind)
        self._ruled_out: dict[tuple[int, str], set[str]] = {}
        self.vouched: set[tuple[int, str]] = set()
        """The things whose kind a teammate has given, each with that kind."""
        self.stood_in: dict[int, str] = {}
        """The door of each obstacle, whether or not it is still there."""
        self._before: dict[cnl.Message, _Known] = {}
        """What was known of a thing before each of the last few reports on it."""

    def is_in_view(self, here: Point, point: Point, radius: float = inf) -> bool:
        layout = self.layout
        if self._sight == inf:
            return True
        return (
            layout.floor.within(here, point, min(radius, self._sight) - _MARGIN_M)
            and layout.region_of(here) == layout.region_of(point)
            and all(r.contains(*here) or not r.contains(*point) for r in self._private)
        )

    def look_around(self, here: Point) -> list[int]:
        """Check doubts and reports against what is in view. Returns the things that it settled."""
        settled = []
        for number in sorted(self.reported):
            seen, said = self.seen.get(number), self.resting.get(number)
            if seen and seen.status == "resting" and self.is_in_view(here, (seen.x, seen.y), 2):
                self.look([number])
            elif said and self._should_see(here, number, said):
                self.place(number, None, "missing")
            else:
                continue
            settled.append(number)
        for number, point in self.resting.items():
            if dist(here, point) < self._sight and (sorts := self.could_tell(number, self.robot)):
                needs = ((each, self.scenario.kinds[each].told_apart) for each in sorts)
                told = [s for s, n in needs if n and self.is_in_view(here, point, n.within or inf)]
                if told:
                    self.rule_out(number, told)
                    settled.append(number)
        return settled

    def believes(self, number: int, report: Report, tick: int) -> bool:
        """A thing that was said to be collected or gone may have been so only in words."""
        if isinstance(report, cnl.Location) and report.age is None:
            return self.status.get(number) not in ("collected", "gone")
        return super().believes(number, report, tick)

    def hear(self, speaker: str, message: cnl.Message, tick: int) -> bool:
        if isinstance(message, _REPORTS) and (number := message.object):
            self._before[message] = self._known_of(number)
            if len(self._before) > _UNDONE_AT_MOST:
                del self._before[next(iter(self._before))]
        is_news = super().hear(speaker, message, tick)
        if not (isinstance(message, cnl.Found | cnl.Blocked) and (number := message.object)):
            return is_news
        if (kind := self.kinds.get(number)) and kind == message.what:
            self.vouched.add((number, kind))
            own = self.could_tell(number, self.robot)
            self.rule_out(number, [s for s in self.could_tell(number, speaker) if s not in own])
        return is_news

    def unhear(self, message: cnl.Message) -> None:
        """Go back to what was known before a report, unless the thing has been seen since."""
        room, number = getattr(message, "room", None), getattr(message, "object", None) or 0
        if isinstance(message, cnl.Found):
            self.hearsay.drop_tips(message.what, room)
        elif isinstance(message, cnl.Blocked):
            self.hearsay.blocked.pop(message.room, None)
        self.hearsay.rooms.pop(number, None)
        known = self._before.pop(message, None)
        if known is None or known.seen is not self.seen.get(number):
            return
        self.place(number, known.place, known.status or "missing")
        if known.status is None:
            del self.status[number]
        self.kinds.pop(number, None)
        self.blocking.pop(number, None)
        self.kinds |= {number: known.kind} if known.kind else {}
        self.blocking |= {number: known.door} if known.door else {}
        (self.reported.add if known.is_reported else self.reported.discard)(number)

    def _known_of(self, n: int) -> _Known:
        facts = self.status.get(n), self.resting.get(n), self.kinds.get(n), self.blocking.get(n)
        return _Known(self.seen.get(n), *facts, n in self.reported)

    def place(self, number: int, point: Point | None, status: ObjectStatus = "resting") -> None:
        super().place(number, point, status)
        for door, centre in self.layout.centres.items() if point and status == "resting" else ():
            if point and dist(point, centre) < 0.1:
                self.blocking[number] = self.stood_in[number] = door

    def doubts(self, number: int) -> list[str]:
        """The narrower kinds that a thing may yet turn out to be."""
        kind = self.kinds.get(number, "")
        if not (sorts := self._lookalikes.get(kind)):
            return []
        ruled_out = self._ruled_out.get((number, kind), ())
        return [each for each in sorts if each not in ruled_out]

    def could_tell(self, number: int, robot: str) -> list[str]:
        rules = self.scenario
        needs = ((each, rules.kinds[each].told_apart) for each in self.doubts(number))
        return [each for each, need in needs if need and rules.is_among(robot, need.by)]

    def rule_out(self, number: int, sorts: list[str]) -> None:
        if sorts:
            self._ruled_out.setdefault((number, self.kinds[number]), set()).update(sorts)

    def recipe(self, kind: str, recipes: Recipes | None = None) -> Recipe:
        recipes = recipes or self.recipes
        if self.wanted is None:
            return (recipes.for_points if recipes.has_points else recipes.for_anything)[kind]
        books = (recipes.for_order(wanted)[kind] for wanted in self.wanted)
        return next((recipe for recipe in books if recipe.verbs), Recipe())

    def matters(self, number: int) -> bool:
        """Whether it may earn something, now or after its deadline, or is in the way."""
        kind = self.kinds.get(number)
        if kind is None or number in self.blocking:
            return True
        sorts = kind, self.scenario.kinds[kind].expires_into, *self.doubts(number)
        return any(self.recipe(each).verbs for each in sorts if each)

    def taken_for(self, number: int) -> str | None:
        """The kind to treat a thing as, or None if that depends on a closer look."""
        kind, doubts = self.kinds.get(number), self.doubts(number)
        if kind is None or not doubts:
            return kind
        # A wider kind with no use of its own is most likely only a name for its sorts.
        is_real = self.recipe(kind).verbs or self.scenario.kinds[kind].points < 0
        sorts = [*doubts, kind] if is_real else doubts
        first, *others = (self._handling(each, number in self.blocking) for each in sorts)
        if self.could_tell(number, self.robot) or any(other != first for other in others):
            return None
        return sorts[0]

    def effort(self, number: int, verb: str) -> Effort | None:
        """What a verb takes on a thing, or on the first of the sorts that it may be."""
        sorts = self.kinds.get(number, ""), *self.doubts(number)
        efforts = (self.recipes.efforts.get(each, {}).get(verb) for each in sorts)
        return next(filter(None, efforts), None)

    def own_verbs(self, number: int, robot: str) -> list[str]:
        """The useful next steps on a thing that a robot can take with no help."""
        if (kind := self.taken_for(number)) is None:
            return []
        recipe = self.recipes.for_clearing[kind] if number in self.blocking else self.recipe(kind)
        efforts, shortfall = self.recipes.efforts[kind], self.scenario.shortfall
        return [verb for verb in recipe.verbs if not shortfall(efforts[verb], robot, ())]

    def is_a(self, number: int, kind: str) -> bool:
        return kind in self.scenario.lineage(self.kinds.get(number))

    def room_of(self, number: int) -> int | None:
        """The room that a thing is in, or whose door it blocks."""
        plan = self.scenario.map
        if door := self.blocking.get(number):
            return self.room_behind(door)
        place = self.resting.get(number)
        return plan.room_at(*place) if place else self.hearsay.rooms.get(number)

    def room_told(self, kind: str | None) -> int | None:
        """The room in or at which a teammate last spoke of such a thing, giving no number."""
        told = [*((what, room) for room, what in self.hearsay.blocked.items()), *self.hearsay.tips]
        fitting = [room for what, room in told if kind and kind in self.scenario.lineage(what)]
        return fitting[-1] if fitting else None

    def _room_behind(self, door: str) -> int | None:
        plan, leads_to = self.scenario.map, self.layout.doors[door].leads_to
        rooms = [number for number, room in enumerate(plan.rooms, 1) if leads_to(room)]
        return min(rooms, key=lambda n: len(plan.doors_called(plan.room_name(n))), default=None)

    def note_bar(self, here: Point, obstacle: int | None) -> None:
        """The robot has run into a door, whatever it had been told of it."""
        if obstacle is None:
            door = min(self.layout.doors.values(), key=lambda d: distance_to_segment(*here, d.span))
            self.open_doors[door.name] = False
        else:
            self.look([obstacle])

    def is_by_a_door(self, place: Point) -> bool:
        return any(distance_to_segment(*place, door.span) < 1 for door in self.scenario.map.doors)

    def opens(self, robot: str, door: str) -> bool:
        who = self.layout.doors[door].opens_for
        return who is not None and self.scenario.is_among(robot, who)

    def ways_from(self, start: Point) -> Ways:
        tolls = {}
        for door, is_open in self.open_doors.items():
            if not (is_open or self.opens(self.robot, door)):
                can_open = any(self.opens(robot, door) for robot in self._teammates)
                tolls[door] = _REMOVABLE if can_open else _FOR_GOOD
        for number, door in self.blocking.items():
            sorts = self.kinds.get(number), *self.doubts(number)
            can_go = any(not each or self.recipes.for_clearing[each].verbs for each in sorts)
            tolls[door] = tolls.get(door, 0) + (_REMOVABLE if can_go else _FOR_GOOD)
        return Ways(self.layout, start, tolls)

    @property
    def is_open_ended(self) -> bool:
        """Whether nothing public says what counts. The task may then change any thing."""
        return self.wanted is None and not self.recipes.has_points

    @property
    def is_all_found(self) -> bool:
        """Things are numbered, so a robot can tell when it has heard of them all."""
        lost = ("missing", "carried")
        if self.is_open_ended or len(self.status) < self._objects:
            return False
        return not any(status in lost for status in self.status.values())

    def _should_see(self, here: Point, number: int, said: Point) -> bool:
        """Whether a thing that only a report puts here would have been seen by now."""
        seen = self.seen.get(number)
        if seen and seen.status == "resting" and dist((seen.x, seen.y), said) < 0.5:
            return False
        if door := self.blocking.get(number):
            return dist(here, self.layout.centres[door]) < min(1.5, self._sight - _MARGIN_M)
        return self.is_in_view(here, said, 0.8 * self._sight)

    def _handling(self, name: str, is_obstacle: bool) -> object:
        recipe = self.recipes.for_clearing[name] if is_obstacle else self.recipe(name)
        kind = self.scenario.kinds[name]
        steps = [(verb, self.recipes.able[name, verb]) for verb in recipe.verbs]
        sizes = [
            (e.robots, e.weight, e.helped_by) for e in map(kind.efforts.get, recipe.verbs) if e
        ]
        return steps, sizes, kind.goes_to, name if self.wanted and steps else None

    def _hidden_sorts(self, wider: str) -> list[str]:
        rules = self.scenario
        return [
            name
            for name in rules.kinds
            if rules.view_radius is not None and name != wider and wider in rules.lineage(name)
            if all(rules.kinds[k].told_apart for k in takewhile(wider.__ne__, rules.lineage(name)))
        ]
