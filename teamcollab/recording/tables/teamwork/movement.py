"""When each robot was told to move, and when it really did."""

from math import dist
from typing import Literal

from teamcollab.protocol import TICK_S, Action, Drive, GoTo, PickUp, PutDown, Work
from teamcollab.recording.recorder import POSE_TICKS
from teamcollab.recording.records import PosesRecord
from teamcollab.recording.tables.so_far import SessionSoFar

_SLOWEST_M_S = 0.05

Order = Literal["move", "arrive"] | None
"""`arrive` is a journey's last tick, in which there may be no way left to go."""


class Movement:
    """An order is exact to the tick, and a change of place to the two ticks between poses."""

    def __init__(self, so_far: SessionSoFar) -> None:
        self.orders: dict[str, list[tuple[int, Order]]] = {r: [(0, None)] for r in so_far.seats}
        """Each holds until the next."""
        self.headway: dict[str, list[list[int]]] = {robot: [] for robot in so_far.seats}
        """From and until which tick it changed its place."""
        self._places = dict(so_far.places)
        speed_of = so_far.header.scenario.speed_of
        self._least_m = {
            robot: min(_SLOWEST_M_S, speed_of(robot) / 10) * POSE_TICKS * TICK_S
            for robot in so_far.seats
        }

    def take_action(self, tick: int, robot: str, action: Action) -> None:
        """One that was not refused."""
        if isinstance(action, Drive):
            self.order(tick, robot, "move" if action.vx or action.vy else None)
        elif isinstance(action, GoTo):
            self.order(tick, robot, "move")
        elif isinstance(action, PickUp | PutDown | Work):
            self.order(tick, robot, None)

    def order(self, tick: int, robot: str, order: Order) -> None:
        if self.orders[robot][-1][1] != order:
            self.orders[robot].append((tick, order))

    def take_poses(self, record: PosesRecord, places: dict[str, tuple[float, float]]) -> None:
        # Poses are left out while nothing changes, so any change is since the last that was due.
        since = (record.tick - 1) // POSE_TICKS * POSE_TICKS
        for robot, was in self._places.items():
            if dist(was, places[robot]) >= self._least_m[robot] and record.tick:
                spans = self.headway[robot]
                if spans and spans[-1][1] == since:
                    spans[-1][1] = record.tick
                else:
                    spans.append([since, record.tick])
        self._places = places.copy()
