"""Motion: each robot's standing order to drive or follow a route, carried out on the floor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import atan2, cos, dist, hypot, remainder, sin, sqrt, tau

from teamcollab.physics import Arena, Floor, Point, Router
from teamcollab.protocol import TICK_S, Drive, Rules
from teamcollab.world.bodies import Box, Robot

_AT_WAYPOINT_M = 0.01
_CROWD_RADII = 10
_LANDING_STEP_M = 0.2
_LANDING_RINGS = 40


@dataclass(slots=True)
class _Journey:
    goal: Point
    waypoints: list[Point]
    planned_from: Point | None
    """None once the obstacles have changed, and for a detour."""
    around_robots: bool
    off_course: bool = False


class Ground:
    def __init__(
        self, rules: Rules, robots: Sequence[Robot], boxes: Sequence[Box], replan_ticks: int
    ) -> None:
        self.floor = Floor(rules.map.width, rules.map.height, rules.map.walls)
        self._rules = rules
        self._replan_ticks = replan_ticks
        self._top_speeds = rules.max_speed, rules.max_speed * rules.loaded_speed_factor
        self._robots = robots
        self._boxes = boxes
        self._router = Router(self.floor, rules.robot_radius, rules.object_size)
        starts = [robot.position for robot in robots]
        self._arena = Arena(self.floor, starts, rules.robot_radius, TICK_S)
        self._orders: list[Point | _Journey | None] = [None] * len(robots)
        for box in boxes:
            self.add_obstacle(box)

    def in_goal(self, point: Point) -> bool:
        return hypot(*point) <= self._rules.goal_radius

    def add_obstacle(self, box: Box) -> None:
        self._arena.add_box(box.number, box.position, self._rules.object_size)
        self._router.add_box(box.number, box.position)
        for order in self._orders:
            if isinstance(order, _Journey):
                order.planned_from, order.off_course = None, True

    def remove_obstacle(self, box: Box) -> None:
        self._arena.remove_box(box.number)
        self._router.remove_box(box.number)

    def stop(self, robot: Robot) -> None:
        self._orders[robot.index] = None

    def drive(self, robot: Robot, action: Drive) -> None:
        moving = hypot(action.vx, action.vy) > 1e-9
        self._orders[robot.index] = (action.vx, action.vy) if moving else None
        if action.heading is not None:
            robot.heading = remainder(action.heading, tau)
        elif moving:
            robot.heading = atan2(action.vy, action.vx)

    def go_to(self, robot: Robot, goal: Point, around_robots: bool) -> bool:
        """Start a journey; False, and no change, where there is no route."""
        route = self._router.route(robot.position, goal)
        if route is not None:
            self._orders[robot.index] = _Journey(goal, route, robot.position, around_robots)
        return route is not None

    def is_moving(self, robot: Robot) -> bool:
        """Whether it has an order to move, even if something blocks it."""
        return self._orders[robot.index] is not None

    def destination(self, robot: Robot) -> Point | None:
        order = self._orders[robot.index]
        return order.waypoints[-1] if isinstance(order, _Journey) else None

    def goal(self, robot: Robot) -> Point | None:
        """The point that the robot's journey was asked to reach."""
        order = self._orders[robot.index]
        return order.goal if isinstance(order, _Journey) else None

    def step(self, tick: int) -> tuple[list[int], list[tuple[Robot, bool]]]:
        """Move everyone. Returns who moved, and each journey that ended with whether it arrived."""
        free_speed, loaded_speed = self._top_speeds
        velocities: dict[int, Point] = {}
        travellers = []
        robots, orders = self._robots, self._orders
        for robot in robots:
            order = orders[robot.index]
            if order is None or robot.handling:
                continue
            top_speed = loaded_speed if robot.load else free_speed
            if isinstance(order, tuple):
                vx, vy = order
            else:
                (x, y), (to_x, to_y) = robot.position, order.waypoints[0]
                vx, vy = (to_x - x) / TICK_S, (to_y - y) / TICK_S
                if abs(vx) + abs(vy) > 0.01:
                    robot.heading = atan2(vy, vx)
            speed = hypot(vx, vy)
            if speed > top_speed:
                vx, vy = vx * top_speed / speed, vy * top_speed / speed
            velocities[robot.index] = vx, vy
            if type(order) is _Journey:
                travellers.append((robot, order, (x + vx * TICK_S, y + vy * TICK_S)))
        moved, positions = [], self._arena.positions
        for index, distance in self._arena.step(velocities):
            robot = robots[index]
            robot.position = positions[index]
            robot.distance_m += distance
            moved.append(index)
        ended = []
        for robot, journey, expected in travellers:
            if dist(robot.position, journey.waypoints[0]) < _AT_WAYPOINT_M:
                journey.waypoints.pop(0)
                if not journey.waypoints:
                    self.stop(robot)
                    ended.append((robot, True))
                    continue
            elif dist(robot.position, expected) > 1e-4:
                journey.off_course = True
            if (
                journey.off_course
                and tick % self._replan_ticks == 0
                and not self._replan(robot, journey)
            ):
                self.stop(robot)
                ended.append((robot, False))
        return moved, ended

    def _replan(self, robot: Robot, journey: _Journey) -> bool:
        if journey.around_robots and (detour := self._detour(robot, journey.goal)):
            self._orders[robot.index] = _Journey(journey.goal, detour, None, around_robots=True)
            return True
        stuck = journey.planned_from and dist(robot.position, journey.planned_from) < 0.05
        return bool(stuck) or self.go_to(robot, journey.goal, journey.around_robots)

    def _detour(self, robot: Robot, goal: Point) -> list[Point] | None:
        """A route that also avoids the robots close by. Those farther off will have moved."""
        here, close = robot.position, _CROWD_RADII * self._rules.robot_radius
        others = (other.position for other in self._robots if other is not robot)
        crowd = [place for place in others if dist(here, place) < close]
        roomy = self._router.route(here, goal, crowd, squeeze=False)
        # It may have slid in among them by a gap that only a tight route leads out of.
        return roomy or self._router.route(here, goal, crowd, gap=0)

    def landing_place(self, robot: Robot, load: Box) -> Point:
        """The nearest free spot outside the goal for a robot's load, in front of it if possible."""
        rules = self._rules
        box_radius = rules.object_size * sqrt(0.5)
        from_robots = box_radius + rules.robot_radius
        resting = [box.position for box in self._boxes if box.status == "resting"]
        for spot in self._spots_around(robot, from_robots + 0.03):
            if (
                not self.in_goal(spot)
                and self.floor.has_room(spot, box_radius)
                and self.floor.sees(robot.position, spot)
                and all(dist(spot, other.position) > from_robots for other in self._robots)
                and all(dist(spot, other) > 2 * box_radius for other in resting)
            ):
                return spot
        # With nowhere free in sight, it goes back to where it was lifted.
        return load.position

    def _spots_around(self, robot: Robot, nearest: float) -> Iterator[Point]:
        x, y = robot.position
        for ring in range(_LANDING_RINGS):
            distance = nearest + _LANDING_STEP_M * ring
            count = 12 + 4 * ring
            for step in sorted(range(count // 2, -count // 2, -1), key=abs):
                angle = robot.heading + tau * step / count
                yield round(x + distance * cos(angle), 3), round(y + distance * sin(angle), 3)
