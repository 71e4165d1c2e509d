"""Which thing each of a robot's verbs would be used on, as far as its seat can tell."""

from math import dist

from teamcollab.learning.encoding.memory import Memory
from teamcollab.physics import Floor, Point, nearest_on_segment
from teamcollab.protocol import Rules, State
from teamcollab.protocol.scenario import CARRY, Carry, Effort

_UNDECLARED: dict[str, list[Effort]] = {CARRY: [Carry()]}
"""An object that only its task understands may be portable."""


def efforts_by_kind(rules: Rules) -> dict[str | None, dict[str, list[Effort]]]:
    """What each verb might take, for a thing that is known to be a kind or any sort of it."""
    efforts: dict[str | None, dict[str, list[Effort]]] = {name: {} for name in rules.kinds}
    for name, kind in rules.kinds.items():
        for shown in rules.lineage(name):
            for verb, effort in kind.efforts.items():
                efforts[shown].setdefault(verb, []).append(effort)
            if rules.kinds[shown].told_apart is None:
                break
    return efforts | {None: _UNDECLARED}


class Chances:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._rules = rules = memory.scenario
        self._efforts = efforts_by_kind(rules)
        self._floor = Floor(rules.map.width, rules.map.height, rules.map.walls)
        self._doors = {door.name: door for door in rules.map.doors}
        self._open: dict[str, bool] = {}
        sight = rules.sight_of(memory.robot)
        self._may_miss_helpers = sight is not None and (
            sight < rules.strength_radius or any(room.private for room in rules.map.rooms)
        )
        self.by_distance: list[int] = []
        """The resting things, the nearest first."""
        self.in_reach: list[int] = []
        self.ready: dict[str, int] = {}
        """For each verb that could begin now, the nearest thing to use it on."""

    def update(self, state: State) -> None:
        memory, here = self._memory, (state.me.x, state.me.y)
        if self._open != memory.open_doors:
            self._open = dict(memory.open_doors)
            self._floor.set_screens(
                d.span for name, d in self._doors.items() if not self._open[name]
            )
        places = {number: self._handle(number, here) for number in memory.resting}
        self.by_distance = sorted(places, key=lambda number: (dist(here, places[number]), number))
        reach = self._rules.reach
        self.in_reach = [n for n in self.by_distance if self._floor.within(here, places[n], reach)]
        self.ready = {}
        if self.in_reach and state.me.carrying is None:
            helpers = self._helpers(state)
            for number in self.in_reach:
                for verb, efforts in self._efforts[memory.kinds.get(number)].items():
                    if not all(self._rules.shortfall(e, memory.robot, helpers) for e in efforts):
                        self.ready.setdefault(verb, number)

    def nearest_for(self, verb: str | None) -> int | None:
        kinds = self._memory.kinds
        return next(
            (n for n in self.by_distance if verb is None or verb in self._efforts[kinds.get(n)]),
            None,
        )

    def _handle(self, number: int, here: Point) -> Point:
        """An obstacle can be reached anywhere along its doorway, from either side."""
        if (door := self._memory.blocking.get(number)) is None:
            return self._memory.resting[number]
        x, y = nearest_on_segment(*here, self._doors[door].span)
        share = 0.01 / max(dist(here, (x, y)), 0.01)
        return x + (here[0] - x) * share, y + (here[1] - y) * share

    def _helpers(self, state: State) -> list[str]:
        here, radius = (state.me.x, state.me.y), self._rules.strength_radius
        is_near = {v.name: self._floor.within(here, (v.x, v.y), radius) for v in state.robots}
        # Its strength tells a robot whether anyone that it cannot see is lending a hand.
        seen = sum(self._rules.profile(name).strength for name, near in is_near.items() if near)
        has_unseen = self._may_miss_helpers and state.me.strength > seen
        return [name for name in self._memory.teammates if is_near.get(name, has_unseen)]
