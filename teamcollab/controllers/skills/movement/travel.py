"""Getting somewhere past other robots. Carriers and squads go first; then it goes by name."""

from collections.abc import Sequence
from math import atan2, cos, dist, hypot, pi, sin

from teamcollab.cnl import GivingWay
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.controllers.skills.knowledge.teammates import Teammates
from teamcollab.controllers.skills.movement.standoff import Standoff
from teamcollab.controllers.skills.movement.steering import steer
from teamcollab.controllers.skills.radio.outbox import Outbox
from teamcollab.physics import Point, route_length
from teamcollab.protocol import STOP, TICK_S, Action, GoTo, RobotView
from teamcollab.protocol.knowledge import NEVER

_RESEND_TICKS = 20
_STALLS_BEFORE_ASKING = 3
_STAY_CLEAR_S = 4
_SIDESTEPS = (pi / 2, pi / 3, 2 * pi / 3, pi / 6, 0)


class Travel:
    """Call `go` on every turn that the robot should be moving; it stops when nobody does."""

    def __init__(self, picture: Picture, teammates: Teammates, outbox: Outbox) -> None:
        self._picture = picture
        self._teammates = teammates
        self._outbox = outbox
        self._width = 2 * picture.scenario.robot_radius
        self._lane = 0.85 * self._width
        self._wanted: Point | None = None
        self._slack = 0.0
        self._sent: Point | None = None
        self._sent_at = NEVER
        self._ended_at = NEVER
        self._moving_since = NEVER
        self._last: tuple[int, Point] = 0, (0, 0)
        self._detour: list[Point] = []
        self._detour_ends = NEVER
        self._next_detour = NEVER
        self._aside: Point | None = None
        self._aside_ends = NEVER
        self._spoke_at = NEVER
        self._carrier_moved_at = NEVER
        self._detour_to: Point | None = None
        self._has_no_way = False
        self.standoff: Standoff | None = None
        """The last robot that was in the way, until it moves."""
        self.stalls = 0
        """Turns in a row on which the robot meant to move and hardly did."""
        self.anchor: str | None = None
        """The carrier that this robot must keep in sight."""

    def go(self, goal: Point, slack: float = 0.3) -> None:
        """Head for a goal, keeping the present route unless the goal has moved by `slack`."""
        self._wanted, self._slack = goal, slack

    def has_arrived(self, goal: Point) -> bool:
        """Whether the robot is at the goal, or as near as the map allows."""
        picture = self._picture
        ended = self._sent == goal and self._ended_at >= self._sent_at
        return picture.distance_to(goal) < 0.1 or (ended and picture.me.destination is None)

    def is_barred(self, goal: Point) -> bool:
        """Whether the only way to a goal is past a robot that has been asked to move, in vain."""
        is_shut = self._has_no_way and self._detour_to == goal and self.stalls > 0
        return bool(is_shut and self.standoff and self.standoff.is_hopeless)

    def note_end(self, tick: int) -> None:
        """The world has said that a journey is over, or cannot be made."""
        self._ended_at = tick

    def step_aside(self, name: str) -> None:
        """Leave another robot's line of travel, to whichever side is nearer and free."""
        picture, other = self._picture, self._picture.others.get(name)
        if other and picture.me.carrying is None and picture.tick >= self._aside_ends:
            self._move_off(other, other.heading, _SIDESTEPS, stay_s=0)

    def make_room(self, name: str, backwards: bool = False) -> bool:
        """Move for a robot that has asked. False if there is nowhere to go."""
        picture, other = self._picture, self._picture.others[name]
        if backwards:
            away = atan2(picture.here[1] - other.y, picture.here[0] - other.x)
            return self._move_off(other, away, sorted(_SIDESTEPS), _STAY_CLEAR_S)
        is_moving_off = picture.tick < self._aside_ends
        return is_moving_off or self._move_off(other, other.heading, _SIDESTEPS, stay_s=0)

    def _move_off(
        self, other: RobotView, line: float, turns: Sequence[float], stay_s: float
    ) -> bool:
        picture = self._picture
        x, y = picture.here
        side = 1 if _ahead_and_left(other, x, y)[1] >= 0 else -1
        step = 1.6 * self._width
        for turn in (sign * side * turn for turn in turns for sign in (1, -1)):
            spot = x + step * cos(line + turn), y + step * sin(line + turn)
            if self._can_stand(spot):
                self._aside, self._aside_ends = spot, picture.deadline(1.3 * step, stay_s)
                self._detour = []
                return True
        return False

    def actions(self) -> list[Action]:
        picture = self._picture
        goal, self._wanted = self._wanted, None
        self._count_stalls()
        if picture.me.handling:
            self._sent = None
            return []
        if self.standoff and self.standoff.is_over:
            self.standoff = None
            self._detour_ends = min(self._detour_ends, picture.deadline(metres=self._width))
        if goal and self._detour and dist(goal, self._detour_to or goal) > 4 * self._width:
            self._detour = []
        slack = self._slack
        if goal and (carrier := self._carrier_under_way()):
            self._aside, self._detour = None, []
            step = steer(picture, goal, carrier)
            return self._head_for(step or goal, 0 if step else slack)
        self._negotiate(goal)
        if self._aside and picture.tick < self._aside_ends:
            goal, slack = self._aside, 0
        elif goal and self._detour and picture.tick < self._detour_ends:
            stride = 4 * TICK_S * picture.scenario.max_speed
            while len(self._detour) > 1 and picture.distance_to(self._detour[0]) < stride:
                self._detour.pop(0)
            goal, slack = self._detour[0], 0
            if len(self._detour) == 1 and picture.distance_to(goal) < stride:
                self._detour_ends = min(self._detour_ends, picture.deadline(metres=self._width))
        return self._head_for(goal, slack)

    def _head_for(self, goal: Point | None, slack: float) -> list[Action]:
        picture, sent = self._picture, self._sent
        if goal is None:
            self._sent, self._detour = None, []
            return [] if sent is None else [STOP]
        if sent is None or picture.me.destination is None:
            self._moving_since = picture.tick
        lapsed = picture.me.destination is None and picture.tick - self._sent_at >= _RESEND_TICKS
        if sent is None or dist(goal, sent) > slack or (lapsed and picture.distance_to(goal) > 0.1):
            self._sent, self._sent_at = goal, picture.tick
            return [GoTo(round(goal[0], 3), round(goal[1], 3))]
        return []

    def _count_stalls(self) -> None:
        picture = self._picture
        tick, place = self._last
        self._last = picture.tick, picture.here
        expected = (picture.tick - tick) * TICK_S * picture.scenario.max_speed
        under_way = self._sent and picture.me.destination and tick > self._moving_since
        stalled = under_way and dist(place, picture.here) < 0.3 * expected
        self.stalls = self.stalls + 1 if stalled else 0

    def _negotiate(self, goal: Point | None) -> None:
        picture = self._picture
        (x, y), near = picture.here, 2 * self._width
        for other in picture.others.values():
            if not (-near < other.x - x < near and -near < other.y - y < near):
                continue
            if self._must_yield_to(other, goal):
                self.step_aside(other.name)
                if goal and self.anchor is None:
                    self._wave_on(other.name)
            elif goal and picture.tick >= self._next_detour and self._is_in_my_way(other, goal):
                self._plan_detour(goal)
                if not picture.is_moving(other.name):
                    self._get_past(other, goal)

    def _get_past(self, other: RobotView, goal: Point) -> None:
        """Keep to the way round a standing robot, however long. With none, ask it to move."""
        picture = self._picture
        is_held_up = self.stalls >= _STALLS_BEFORE_ASKING
        standoff = self.standoff
        if standoff is None or not (
            standoff.name == other.name or self._is_touching(standoff.name)
        ):
            standoff = self.standoff = Standoff(picture, other)
        if self._detour and self.anchor is None:
            self._detour_ends = picture.deadline(
                metres=2 * route_length(picture.here, self._detour)
            )
        if is_held_up and (request := standoff.request()):
            self._outbox.say(request)

    def _is_touching(self, name: str) -> bool:
        view = self._picture.others.get(name)
        return view is not None and self._picture.distance_to((view.x, view.y)) < 1.5 * self._width

    def _must_yield_to(self, other: RobotView, goal: Point | None) -> bool:
        picture = self._picture
        ahead, left = _ahead_and_left(other, *picture.here)
        if ahead <= 0 or picture.me.carrying is not None:
            return False
        pressing = hypot(ahead, left) < self._width + 0.05 and ahead > 0.2 * self._width
        if not (pressing or (abs(left) < self._lane and picture.is_moving(other.name))):
            return False
        if goal is None or other.carrying is not None:
            return True
        if self._is_bearing():
            # Of two wedged on their way to one carrier, the one further back makes room.
            return self.stalls > 0 and dist((other.x, other.y), goal) < picture.distance_to(goal)
        head_on = self._points_at(picture.me, other.x, other.y)
        theirs = self._teammates.mates[other.name].helping is None, other.name
        return head_on and theirs < (self.anchor is None, picture.robot) and self.stalls < 8

    def _is_in_my_way(self, other: RobotView, goal: Point) -> bool:
        picture, me = self._picture, self._picture.me
        if self.stalls:
            return hypot(other.x - me.x, other.y - me.y) < self._width + 0.1
        if self._is_bearing() and picture.is_moving(other.name):
            return False
        if me.destination is None or not self._points_at(me, other.x, other.y):
            return False
        vx, vy = picture.velocity(other.name)
        leaving = vx * cos(me.heading) + vy * sin(me.heading) > 0.4 * picture.scenario.max_speed
        return not leaving and picture.distance_to(goal) > self._width

    def _carrier_under_way(self) -> RobotView | None:
        """Our carrier, unless it has stood long enough for a jam to be worth sorting out."""
        picture = self._picture
        if not (self.anchor and self._is_bearing()):
            return None
        if picture.is_moving(self.anchor):
            self._carrier_moved_at = picture.tick
        is_under_way = picture.tick - self._carrier_moved_at < picture.ticks_for(metres=2)
        return picture.others[self.anchor] if is_under_way else None

    def _is_bearing(self) -> bool:
        carrier = self._picture.others.get(self.anchor or "")
        return carrier is not None and carrier.carrying is not None

    def _points_at(self, robot: RobotView, x: float, y: float) -> bool:
        ahead, left = _ahead_and_left(robot, x, y)
        return ahead > 0 and abs(left) < self._lane

    def _plan_detour(self, goal: Point) -> None:
        picture = self._picture
        places = ((other.x, other.y) for other in picture.others.values())
        crowd = [place for place in places if picture.distance_to(place) < 4 * self._width]
        self._detour = picture.router.route(picture.here, goal, crowd, squeeze=False) or []
        if not self._detour and self.stalls >= _STALLS_BEFORE_ASKING:
            self._detour = (
                picture.router.route(picture.here, goal, crowd, squeeze=False, gap=0) or []
            )
        self._detour_to, self._has_no_way = goal, not self._detour
        # Under a load, queueing for a moment is safer than going the long way round.
        extra = route_length(picture.here, self._detour) - picture.distance_to(goal)
        if self._is_bearing() and extra > 1.5 * self._width and self.stalls < 2:
            self._detour = []
        self._detour_ends = picture.deadline(metres=3 * self._width)
        self._next_detour = picture.deadline(metres=self._width * (1 if self._detour else 0.3))

    def _can_stand(self, spot: Point) -> bool:
        picture = self._picture
        if self.anchor and (carrier := picture.locate(self.anchor)):
            lending = 0.6 * picture.scenario.strength_radius
            if not picture.floor.within(spot, carrier, lending):
                return False
        return (
            picture.router.is_free(spot)
            and picture.router.is_clear(picture.here, spot)
            and all(dist(spot, (r.x, r.y)) > self._width for r in picture.others.values())
        )

    def _wave_on(self, name: str) -> None:
        if self._picture.tick - self._spoke_at > self._picture.ticks_for(metres=2, seconds=2):
            self._spoke_at = self._picture.tick
            self._outbox.say(GivingWay(to=name))


def _ahead_and_left(robot: RobotView, x: float, y: float) -> Point:
    """A point in a robot's own frame."""
    east, north = cos(robot.heading), sin(robot.heading)
    dx, dy = x - robot.x, y - robot.y
    return dx * east + dy * north, dy * east - dx * north
