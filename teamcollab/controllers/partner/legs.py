"""Getting somewhere. The world finds the route; this keeps robots from jamming on it."""

from math import atan2, cos, dist, hypot, pi, sin
from random import Random

from teamcollab.controllers.partner.knowing.team import Team
from teamcollab.physics import Floor, Point
from teamcollab.protocol import STOP, TICK_S, Action, GoTo, OwnStatus, RobotView, Rules, to_ticks
from teamcollab.protocol.knowledge import NEVER

_RESEND_TICKS = 20
_JAMMED_S = 1
_DANCING_S = 6
_SIDESTEPS = (pi / 2, pi / 3, 2 * pi / 3, pi / 6, 0)


class Legs:
    """Call `go` on every turn that the robot should be moving; it stops when nobody does."""

    def __init__(self, rules: Rules, robot: str, floor: Floor, team: Team, rng: Random) -> None:
        self._rules, self._floor, self._team, self._rng = rules, floor, team, rng
        self._speed = rules.speed_of(robot)
        self._width = 2 * rules.robot_radius
        self._wanted: tuple[Point, float] | None = None
        self._sent: Point | None = None
        self._sent_at = self._ended_at = self._aside_ends = NEVER
        self._aside: Point = 0, 0
        self._headway: tuple[Point, int] = (0, 0), 0
        self._lingering: tuple[Point, int] = self._headway
        self._jams = 0
        self.tethers: list[Point] = []
        """For this turn: the robots that it must stay in touch with, or a load falls."""
        self.has_failed = False
        """Whether the last journey met a barred door, or had no route."""

    def go(self, goal: Point, slack: float = 0.3) -> None:
        """Head for a goal, keeping the present route unless the goal has moved by `slack`."""
        self._wanted = goal, slack

    def has_ended(self, goal: Point) -> bool:
        """Whether the robot has come as near to the goal as it can."""
        return self._sent == goal and self._ended_at >= self._sent_at

    def note_end(self, tick: int, *, failed: bool) -> None:
        self._ended_at, self.has_failed = tick, failed

    def step_aside(self, me: OwnStatus, other: RobotView) -> None:
        """Leave another robot's line of travel, to whichever side is nearer and free."""
        side = 1 if ahead_and_left(other, me)[1] >= 0 else -1
        angles = [other.heading + sign * side * turn for turn in _SIDESTEPS for sign in (1, -1)]
        self._move_off(me, angles, 1.6 * self._width, 0.2)

    def back_off(self, me: OwnStatus, wait_s: float) -> None:
        """Make room behind, where a door is jammed or a room is full."""
        turns = [self._rng.uniform(-1.7, 1.7) for _ in range(8)]
        metres = self._width * self._rng.uniform(1.5, 3 + min(self._jams, 4))
        self._move_off(me, [me.heading + pi + turn for turn in turns], metres, wait_s)

    def actions(self, me: OwnStatus) -> list[Action]:
        actions = self._actions(me)
        self.tethers = []
        return actions

    def _actions(self, me: OwnStatus) -> list[Action]:
        wanted, self._wanted, tick = self._wanted, None, self._team.tick
        if me.handling and not (wanted and me.handling == "working"):
            self._sent = None
            return []
        if not self._is_in_touch(self._aside):
            self._aside_ends = NEVER
        if tick >= self._aside_ends:
            self._give_way(me, is_going=wanted is not None)
        if tick < self._aside_ends:
            wanted = self._aside, 0
        if wanted is None:
            sent, self._sent = self._sent, None
            return [STOP] if sent or me.destination else []
        goal, slack = wanted
        has_lapsed = me.destination is None and (
            slack > 0 and tick - self._sent_at >= _RESEND_TICKS
        )
        if self._sent is None or dist(goal, self._sent) > slack or has_lapsed:
            self._sent, self._sent_at, self.has_failed = goal, tick, False
            self._ended_at = NEVER
            # A way round a crowd may begin by leading away from the carrier.
            may_detour = (
                bool(me.carrying) or self._is_in_touch((me.x, me.y), 0.55) or self._jams > 0
            )
            return [GoTo(round(goal[0], 3), round(goal[1], 3), around_robots=may_detour)]
        return []

    def _give_way(self, me: OwnStatus, *, is_going: bool) -> None:
        here, tick = (me.x, me.y), self._team.tick
        place, since = self._headway
        if not (is_going and me.destination) or dist(here, place) > self._width / 2:
            self._jams *= dist(here, place) < 8 * self._width and tick - since < to_ticks(6)
            self._headway, since = (here, tick), tick
        crawl_s = self._width / self._speed * (4 if me.carrying else 1)
        # Two that meet head on may dodge to and fro together, moving all the while.
        if not (is_going and me.destination) or dist(here, self._lingering[0]) > 3 * self._width:
            self._lingering = here, tick
        is_dancing = (tick - self._lingering[1]) * TICK_S > _DANCING_S + 3 * crawl_s
        if (tick - since) * TICK_S > _JAMMED_S + crawl_s or (
            is_dancing and self._team.near(here, 1.5 * self._width)
        ):
            # Chance decides who backs off, so that two robots do not mirror each other.
            if self._rng.random() < (0.1 if me.carrying else 0.35):
                self._jams += 1
                self.back_off(me, self._rng.uniform(0, 1))
            return
        for other in self._team.in_view.values():
            if abs(other.x - me.x) + abs(other.y - me.y) > 5 * self._width:
                continue
            ahead, left = ahead_and_left(other, me)
            if ahead <= 0 or abs(left) > 0.9 * self._width:
                continue
            is_pressing = hypot(ahead, left) < self._width + 0.06
            is_coming = ahead < 2.4 * self._width and not self._team.still_for(other.name)
            if (me.carrying is None and other.carrying and (is_pressing or is_coming)) or (
                is_pressing and not is_going
            ):
                self.step_aside(me, other)

    def _is_in_touch(self, spot: Point, share: float = 0.75) -> bool:
        radius = share * self._rules.strength_radius
        return all(self._floor.within(spot, each, radius) for each in self.tethers)

    def _move_off(self, me: OwnStatus, angles: list[float], metres: float, wait_s: float) -> None:
        here, floor = (me.x, me.y), self._floor
        for step in metres, metres / 2:
            for angle in angles:
                spot = me.x + step * cos(angle), me.y + step * sin(angle)
                if self._team.near(spot, self._width) or not floor.sees(here, spot):
                    continue
                if floor.has_room(spot, self._width / 2) and self._is_in_touch(spot):
                    self._aside = spot
                    self._aside_ends = self._team.tick + to_ticks(step / self._speed + wait_s)
                    self._headway = self._lingering = here, self._aside_ends
                    return


def towards(start: Point, end: Point, metres: float) -> Point:
    angle = atan2(end[1] - start[1], end[0] - start[0])
    return start[0] + metres * cos(angle), start[1] + metres * sin(angle)


def ahead_and_left(robot: RobotView, other: RobotView) -> Point:
    """Another's place in a robot's own frame."""
    east, north = cos(robot.heading), sin(robot.heading)
    dx, dy = other.x - robot.x, other.y - robot.y
    return dx * east + dy * north, dy * east - dx * north
