"""The vector observation of any task, in the order that `Layout` names it."""

from collections.abc import Iterable
from math import cos, sin

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.encoding.chances import Chances, efforts_by_kind
from teamcollab.learning.encoding.layout import ORDER_SHOWN, Layout
from teamcollab.learning.encoding.memory import Memory
from teamcollab.physics import Point
from teamcollab.protocol import State, to_ticks
from teamcollab.protocol.scenario import Effort

_STATUSES = ("resting", "carried", "collected", "gone")
_HALF_SCALE = 10

Numbers = list[float]


def squashed(value: float) -> float:
    """A figure of unknown range, between -1 and 1."""
    return value / (abs(value) + _HALF_SCALE)


class VectorView:
    """Lengths are divided by the map's longer side, so every number lies between -1 and 1."""

    def __init__(self, layout: Layout, sentences: int, memory: Memory, chances: Chances) -> None:
        self._layout = layout
        self._sentences = range(sentences)
        self._memory = memory
        self._chances = chances
        self._rules = rules = memory.scenario
        self._scale = 1 / max(rules.map.width, rules.map.height)
        self._last_tick = to_ticks(rules.duration_s)
        self._team_strength = sum(rules.profile(name).strength for name in rules.robot_names) or 1
        self._profiles = {name: self._profile(name) for name in rules.robot_names}
        self._lineages = {kind: set(rules.lineage(kind)) for kind in (None, *rules.kinds)}
        self._flags = {
            kind: [float(each in lineage) for each in layout.kinds]
            for kind, lineage in self._lineages.items()
        }
        most = max((abs(kind.points) for kind in rules.kinds.values()), default=0) or 1
        self._declared = {
            kind: [
                rules.kinds[kind].points / most if kind else 0,
                *self._flags[kind],
                *(max(map(self._ability, efforts.get(v, ())), default=0) for v in layout.verbs),
            ]
            for kind, efforts in efforts_by_kind(rules).items()
        }
        self._unknown = [0.0] * layout.thing_size
        self._centres = [room.centre for room in rules.map.rooms]
        self._doors = [(door.name, door.centre) for door in rules.map.doors]
        self._ways_in = [
            {door.name for door in rules.map.doors if door.leads_to(room)}
            for room in rules.map.rooms
        ]
        self._here: Point = 0, 0

    def render(self, state: State) -> NDArray[np.float32]:
        memory, tick, nearest = self._memory, state.tick, self._chances.by_distance[:1]
        self._here = state.me.x, state.me.y
        numbers = self._own(state) + self._thing(state.me.carrying, tick)
        if nearest:
            numbers += 1, *self._offset(memory.resting[nearest[0]])
            numbers += nearest[0] in self._chances.in_reach, *self._thing(nearest[0], tick)
        else:
            numbers += 0, 0, 0, 0, *self._unknown
        numbers += (squashed(memory.measures.get(name, 0)) for name in self._layout.measures)
        wanted = memory.wanted or ()
        numbers.append(squashed(len(wanted)))
        for kind in (*wanted, *[None] * ORDER_SHOWN)[:ORDER_SHOWN]:
            numbers += self._flags.get(kind, self._flags[None])
        for name in memory.teammates:
            numbers += self._teammate(name, state)
        for number in range(1, self._rules.last_object + 1):
            status = memory.status.get(number)
            numbers += self._offset(memory.resting.get(number))
            numbers += [status == each for each in _STATUSES]
            numbers += self._thing(number, tick)
        blocked = set(memory.blocking.values())
        numbers += self._rooms(blocked)
        for name, centre in self._doors:
            numbers += *self._offset(centre), memory.open_doors[name], name in blocked
        # A seat's earlier holder may have aimed off the map.
        return np.array(numbers, np.float32).clip(-1, 1)

    def _own(self, state: State) -> Numbers:
        me, rules = state.me, self._rules
        load = self._memory.kinds.get(me.carrying or 0)
        goal = rules.kinds[load].goes_to if load else None
        return [
            *(me.x * self._scale, me.y * self._scale, cos(me.heading), sin(me.heading)),
            *(me.carrying is not None, me.handling is not None),
            *(me.strength / self._team_strength, me.in_goal, 1 - state.tick / self._last_tick),
            *(me.destination is not None, *self._offset(me.destination)),
            *(me.working is not None, me.progress or 0, me.voted, self._memory.has_radio),
            *self._offset(rules.centre_of(goal)),
            me.carrying is not None and rules.is_in(goal, me.x, me.y),
            *self._profiles[me.name],
        ]

    def _teammate(self, name: str, state: State) -> Numbers:
        view, memory = (
            next((each for each in state.robots if each.name == name), None),
            self._memory,
        )
        seen: Numbers = [0] * 5
        if view:
            seen = [1, *self._offset((view.x, view.y)), bool(view.carrying), bool(view.working)]
        said = [(name, index) in memory.echoes for index in self._sentences]
        return [
            *seen,
            name in state.me.hearers,
            name in memory.voters,
            *said,
            *self._profiles[name],
        ]

    def _thing(self, number: int | None, tick: int) -> Numbers:
        memory = self._memory
        if number is None or memory.status.get(number) in ("collected", "gone"):
            return self._unknown
        kind, seen = memory.kinds.get(number), memory.seen.get(number)
        if kind is None and seen is None:
            return [0, 0, 0, 0, number in memory.help_wanted, *self._unknown[5:]]
        expires = seen.expires if seen and seen.kind == kind else None
        return [
            number in memory.blocking,
            expires is not None,
            max(expires - tick, 0) / self._last_tick if expires else 0,
            bool(memory.wanted and memory.wanted[0] in self._lineages[kind]),
            number in memory.help_wanted,
            *self._declared[kind],
        ]

    def _rooms(self, blocked: set[str]) -> Numbers:
        memory, room_at = self._memory, self._rules.map.room_at
        found: list[tuple[int | None, str | None]] = [(t.room, t.what) for t in memory.hearsay.tips]
        found += ((room_at(*place), memory.kinds.get(n)) for n, place in memory.resting.items())
        found += (
            (room, memory.kinds.get(number))
            for number, room in memory.hearsay.rooms.items()
            if memory.status.get(number, "missing") == "missing"
        )
        held: dict[int | None, set[str]] = {}
        for room, kind in found:
            held.setdefault(room, set()).update(self._lineages.get(kind, ()))
        inside, numbers = room_at(*self._here), Numbers()
        for room, centre in enumerate(self._centres, 1):
            is_blocked = room in memory.hearsay.blocked or bool(blocked & self._ways_in[room - 1])
            numbers += *self._offset(centre), room == inside, room in memory.visited, is_blocked
            kinds: Iterable[str] = held.get(room, ())
            numbers += [kind in kinds for kind in self._layout.kinds]
        return numbers

    def _offset(self, point: Point | None) -> Point:
        if point is None:
            return 0, 0
        return (point[0] - self._here[0]) * self._scale, (point[1] - self._here[1]) * self._scale

    def _profile(self, robot: str) -> Numbers:
        rules, profile = self._rules, self._rules.profile(robot)
        ranges = rules.sight_of(robot), rules.radio_of(robot)
        return [
            rules.speed_of(robot) / max(map(rules.speed_of, rules.robot_names)),
            *(1 if metres is None else metres * self._scale for metres in ranges),
            profile.strength / self._team_strength,
            *(word in profile.abilities for word in self._layout.abilities),
        ]

    def _ability(self, effort: Effort) -> float:
        """1 if this robot can make the effort alone, a half if only with help, and otherwise 0."""
        robot = self._memory.robot
        if not self._rules.shortfall(effort, robot, ()):
            return 1
        return 0.5 * (robot in self._rules.able(effort))
