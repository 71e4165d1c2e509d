"""Taking the robot's wheels for a moment: to a place, or to wherever a teammate may be."""

from math import dist

from teamcollab.physics import Point
from teamcollab.protocol import Action, GoTo, Rules, State, to_ticks
from teamcollab.protocol.knowledge import NEVER

_RESEND_S = 1
_ONE_SPOT_S = 25


class Walker:
    def __init__(self, rules: Rules, sought: str) -> None:
        self._rules, self._sought = rules, sought
        self._goal: Point | None = None
        self._sent_at = self._set_out_at = NEVER
        self._spots: list[Point] = []
        self.last_seen: Point | None = None
        """Where the teammate was last in view."""
        self.sees: Point | None = None

    def look(self, state: State) -> None:
        self.sees = next(((r.x, r.y) for r in state.robots if r.name == self._sought), None)
        if self.sees:
            self.last_seen, self._spots = self.sees, [self.sees, self._rules.centre_of(None)]

    def rest(self) -> None:
        """Give the wheels back."""
        self._goal = None

    def go(self, state: State, goal: Point) -> list[Action]:
        is_new = self._goal is None or dist(goal, self._goal) > 0.5
        if state.me.handling or not (is_new or self._has_halted(state)):
            return []
        self._set_out_at = state.tick if is_new else self._set_out_at
        self._goal, self._sent_at = goal, state.tick
        return [GoTo(round(goal[0], 3), round(goal[1], 3), around_robots=True)]

    def seek(self, state: State) -> list[Action]:
        """Where it was last seen, then the goal, and then every room, the nearest first."""
        if self.sees:
            return self.go(state, self.sees)
        is_late = state.tick - self._set_out_at > to_ticks(_ONE_SPOT_S)
        if self._spots and self._spots[0] == self._goal and (self._has_halted(state) or is_late):
            del self._spots[0]
            self._spots.sort(key=lambda spot: dist(spot, (state.me.x, state.me.y)))
        if not self._spots:
            self._spots = [*(room.centre for room in self._rules.map.rooms)]
            self._spots.insert(0, self._rules.centre_of(None))
        if self._spots[0] != self._goal:
            self._goal = None
        return self.go(state, self._spots[0])

    def _has_halted(self, state: State) -> bool:
        return state.me.destination is None and state.tick - self._sent_at >= to_ticks(_RESEND_S)
