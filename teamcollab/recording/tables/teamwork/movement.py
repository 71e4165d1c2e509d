"""When each robot was told to move, and when it really did."""

from collections.abc import Sequence
from math import hypot
from typing import Literal

from teamcollab.protocol import TICK_S, Action, Drive, GoTo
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
        self._poses: Sequence[Sequence[float]] = ()
        speeds = map(so_far.header.scenario.speed_of, so_far.seats)
        self._least_m = [min(_SLOWEST_M_S, top / 10) * POSE_TICKS * TICK_S for top in speeds]

    def take_action(self, tick: int, robot: str, action: Action) -> None:
        """One that was not refused: to move, or to handle something, for which it stops."""
        if isinstance(action, Drive):
            self.order(tick, robot, "move" if action.vx or action.vy else None)
        elif isinstance(action, GoTo):
            self.order(tick, robot, "move")
        else:
            self.order(tick, robot, None)

    def order(self, tick: int, robot: str, order: Order) -> None:
        if self.orders[robot][-1][1] != order:
            self.orders[robot].append((tick, order))

    def take_poses(self, record: PosesRecord) -> None:
        tick, before, self._poses = record.tick, self._poses, record.poses
        # Poses are left out while nothing changes, so any change is since the last that was due.
        since = (tick - 1) // POSE_TICKS * POSE_TICKS
        robots = zip(before, record.poses, self._least_m, self.headway.values(), strict=False)
        for (x, y, _), (to_x, to_y, _), least, spans in robots:
            if hypot(to_x - x, to_y - y) >= least:
                if spans and (last := spans[-1])[1] == since:
                    last[1] = tick
                else:
                    spans.append([max(since, 0), tick])
