"""Motion: each robot's standing order to drive or follow a route, carried out on the floor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import atan2, cos, dist, hypot, remainder, sin, sqrt, tau
from typing import Literal

from teamcollab.physics import WALL_RADIUS, Arena, Floor, Point, Router
from teamcollab.physics.floor import Segment, segments_cross
from teamcollab.protocol import TICK_S, Drive, Rules
from teamcollab.world.bodies import Robot, Thing
from teamcollab.world.motion.admission import Admission
from teamcollab.world.motion.doorways import Doorway, first_in_the_way

_AT_WAYPOINT_M = 0.01
_CROWD_RADII = 10
_LANDING_STEP_M = 0.2
_LANDING_RINGS = 40

JourneysEnd = Literal["arrived", "no_route"] | Doorway | int
"""How a journey ended, or the number of the full room at which a robot has begun to wait."""


@dataclass(slots=True)
class _Journey:
    goal: Point
    waypoints: list[Point]
    planned_from: Point | None
    """None once the obstacles have changed, and for a detour."""
    around_robots: bool
    off_course: bool = False
    bar: Doorway | None = None
    """The first on its route that will stop it."""


class Ground:
    def __init__(
        self, rules: Rules, robots: Sequence[Robot], things: Sequence[Thing], replan_ticks: int
    ) -> None:
        self.floor = Floor(rules.map.width, rules.map.height, rules.map.walls)
        self._replan_ticks = replan_ticks
        self._rules = rules
        self._robots = robots
        self._things = things
        self._goal = rules.area(None)
        self._router = Router(self.floor, rules.robot_radius, rules.object_size)
        starts = [robot.position for robot in robots]
        self._arena = Arena(self.floor, starts, rules.robot_radius, TICK_S)
        self._orders: list[Point | _Journey | None] = [None] * len(robots)
        self._speed_limits: list[float | None] = [None] * len(robots)
        self._admission = Admission(rules, robots)
        self._halting_m = min(rules.reach - 0.03, rules.robot_radius + 0.45)
        self._barred: list[Doorway] = []
        self.doorways: dict[str, Doorway] = {}
        for door in rules.map.doors:
            who = door.opens_for
            openers = (r for r in rules.robot_names if who is not None and rules.is_among(r, who))
            self.doorways[door.name] = Doorway(door, frozenset(openers))
            if not door.open:
                self.set_door(self.doorways[door.name], open=False)

    def in_goal(self, point: Point) -> bool:
        if self._goal:
            return self._goal.contains(*point)
        return hypot(*point) <= self._rules.goal_radius

    def add_obstacle(self, thing: Thing) -> None:
        if thing.door:
            self.doorways[thing.door].obstacle = thing.number
            self._refit(self.doorways[thing.door])
            return
        self._arena.add_box(thing.number, thing.position, self._rules.object_size)
        self._router.add_box(thing.number, thing.position)
        for order in self._orders:
            if isinstance(order, _Journey):
                order.planned_from, order.off_course = None, True

    def remove_obstacle(self, thing: Thing) -> None:
        if thing.door:
            doorway, thing.door = self.doorways[thing.door], None
            doorway.obstacle = None
            self._refit(doorway)
        else:
            self._arena.remove(thing.number)
            self._router.remove_box(thing.number)

    def set_door(self, doorway: Doorway, *, open: bool) -> None:
        doorway.is_open = open
        self.floor.set_screens(d.door.span for d in self.doorways.values() if not d.is_open)
        self._refit(doorway)

    def is_barred(self, start: Point, end: Point) -> bool:
        """Whether a closed door or an obstacle stands between two points."""
        return any(segments_cross((*start, *end), each.door.span) for each in self._barred)

    def is_empty(self, doorway: Doorway) -> bool:
        touching = self._rules.robot_radius + WALL_RADIUS - 0.01
        return all(doorway.distance(robot.position) >= touching for robot in self._robots)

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
        if route is None:
            return False
        journey = self._set_out(robot, _Journey(goal, route, robot.position, around_robots))
        if journey.bar and robot.name in journey.bar.met_by:
            self._go_round(robot, journey)
        return True

    def limit_speed(self, robot: Robot, speed: float | None) -> None:
        """For the journey that has just begun, with any detours that it takes."""
        self._speed_limits[robot.index] = speed

    def is_moving(self, robot: Robot) -> bool:
        """Whether it has an order to move, even if something blocks it."""
        return self._orders[robot.index] is not None

    def held_at(self, robot: Robot) -> int | None:
        """The number of the full room that it is waiting to enter."""
        return self._admission.held_at(robot)

    def destination(self, robot: Robot) -> Point | None:
        order = self._orders[robot.index]
        return order.waypoints[-1] if isinstance(order, _Journey) else None

    def goal(self, robot: Robot) -> Point | None:
        """The point that the robot's journey was asked to reach."""
        order = self._orders[robot.index]
        return order.goal if isinstance(order, _Journey) else None

    def step(self, tick: int) -> tuple[list[int], list[tuple[Robot, JourneysEnd]]]:
        """Move everyone. Returns who moved, and what became of journeys."""
        velocities: dict[int, Point] = {}
        travellers = []
        robots, orders = self._robots, self._orders
        for robot in robots:
            order = orders[robot.index]
            if order is None or robot.handling:
                continue
            top_speed = robot.speed
            if isinstance(order, tuple):
                vx, vy = order
            else:
                (x, y), (to_x, to_y) = robot.position, order.waypoints[0]
                vx, vy = (to_x - x) / TICK_S, (to_y - y) / TICK_S
                if abs(vx) + abs(vy) > 0.01:
                    robot.heading = atan2(vy, vx)
                if limit := self._speed_limits[robot.index]:
                    top_speed = min(top_speed, limit)
            speed = hypot(vx, vy)
            if speed > top_speed:
                vx, vy = vx * top_speed / speed, vy * top_speed / speed
            velocities[robot.index] = vx, vy
            if type(order) is _Journey:
                travellers.append((robot, order, (x + vx * TICK_S, y + vy * TICK_S)))
        ended: list[tuple[Robot, JourneysEnd]] = []
        if self._admission.rooms:
            ended += self._admission.hold_back(velocities)
        moved, positions = [], self._arena.positions
        for index, distance in self._arena.step(velocities):
            robot = robots[index]
            robot.position = positions[index]
            robot.distance_m += distance
            moved.append(index)
        for robot, journey, expected in travellers:
            if journey.bar and journey.bar.distance(robot.position) <= self._halting_m:
                journey.bar.met_by.add(robot.name)
                if not self._go_round(robot, journey):
                    self.stop(robot)
                    ended.append((robot, "arrived" if self._is_at_bar(journey) else journey.bar))
                continue
            if dist(robot.position, journey.waypoints[0]) < _AT_WAYPOINT_M:
                journey.waypoints.pop(0)
                if not journey.waypoints:
                    self.stop(robot)
                    ended.append((robot, "arrived"))
                    continue
            elif dist(robot.position, expected) > 1e-4:
                journey.off_course = True
            if (
                journey.off_course
                and tick % self._replan_ticks == 0
                and not self._replan(robot, journey)
            ):
                self.stop(robot)
                ended.append((robot, "no_route"))
        return moved, ended

    def _set_out(self, robot: Robot, journey: _Journey) -> _Journey:
        self._orders[robot.index] = journey
        bars = [doorway for doorway in self._barred if doorway.stops(robot.name)]
        route = robot.position, *journey.waypoints
        journey.bar = first_in_the_way(bars, route, self._rules.robot_radius) if bars else None
        return journey

    def _go_round(self, robot: Robot, journey: _Journey) -> bool:
        """Take another way, past none of the doorways that the robot has found barred."""
        if self._is_at_bar(journey):
            return False
        here, goal = robot.position, journey.goal
        route = self._router.route(here, goal, barriers=self._met(robot), squeeze=False)
        if route:
            self._set_out(robot, _Journey(goal, route, here, journey.around_robots))
        return bool(route)

    def _is_at_bar(self, journey: _Journey) -> bool:
        return bool(journey.bar and journey.bar.distance(journey.goal) <= self._halting_m)

    def _met(self, robot: Robot) -> list[Segment]:
        return [doorway.door.span for doorway in self._barred if robot.name in doorway.met_by]

    def _refit(self, doorway: Doorway) -> None:
        """Bring the physics, and every journey, up to date with a doorway."""
        if doorway.is_barred and doorway not in self._barred:
            self._barred.append(doorway)
            self._arena.add_barrier(doorway.door.name, doorway.door.span)
        elif doorway in self._barred and not doorway.is_barred:
            self._barred.remove(doorway)
            self._arena.remove(doorway.door.name)
            doorway.met_by.clear()
        for robot, order in zip(self._robots, self._orders, strict=True):
            if isinstance(order, _Journey):
                self._set_out(robot, order)

    def _replan(self, robot: Robot, journey: _Journey) -> bool:
        if journey.around_robots and (detour := self._detour(robot, journey.goal)):
            self._set_out(robot, _Journey(journey.goal, detour, None, around_robots=True))
            return True
        stuck = journey.planned_from and dist(robot.position, journey.planned_from) < 0.05
        return bool(stuck) or self.go_to(robot, journey.goal, journey.around_robots)

    def _detour(self, robot: Robot, goal: Point) -> list[Point] | None:
        """A route that also avoids the robots close by. Those farther off will have moved."""
        here, close = robot.position, _CROWD_RADII * self._rules.robot_radius
        others = (other.position for other in self._robots if other is not robot)
        crowd = [place for place in others if dist(here, place) < close]
        met = self._met(robot)
        roomy = self._router.route(here, goal, crowd, barriers=met, squeeze=False)
        # It may have slid in among them by a gap that only a tight route leads out of.
        return roomy or self._router.route(here, goal, crowd, barriers=met, gap=0)

    def landing_place(self, robot: Robot, load: Thing) -> Point:
        """The nearest free spot outside the goal for a robot's load, in front of it if possible."""
        nearest = self._rules.object_size * sqrt(0.5) + self._rules.robot_radius + 0.03
        here = robot.position
        spots = (
            spot for spot in _spots_around(here, robot.heading, nearest) if not self.in_goal(spot)
        )
        # With nowhere free in sight, it goes back to where it was lifted.
        return next((spot for spot in spots if self._has_room(here, spot)), load.position)

    def free_place(self, near: Point) -> Point | None:
        spots = chain([near], _spots_around(near, 0, _LANDING_STEP_M))
        return next((spot for spot in spots if self._has_room(near, spot)), None)

    def _has_room(self, origin: Point, spot: Point) -> bool:
        """Whether a box fits at a spot, with nothing between there and where it comes from."""
        box_radius = self._rules.object_size * sqrt(0.5)
        from_robots = box_radius + self._rules.robot_radius
        resting = (thing.position for thing in self._things if thing.status == "resting")
        return (
            self.floor.has_room(spot, box_radius)
            and self.floor.sees(origin, spot)
            and all(dist(spot, other.position) > from_robots for other in self._robots)
            and all(dist(spot, other) > 2 * box_radius for other in resting)
            and all(doorway.distance(spot) > 2 * from_robots for doorway in self.doorways.values())
            and not self.is_barred(origin, spot)
        )


def _spots_around(centre: Point, heading: float, nearest: float) -> Iterator[Point]:
    x, y = centre
    for ring in range(_LANDING_RINGS):
        distance = nearest + _LANDING_STEP_M * ring
        count = 12 + 4 * ring
        for step in sorted(range(count // 2, -count // 2, -1), key=abs):
            angle = heading + tau * step / count
            yield round(x + distance * cos(angle), 3), round(y + distance * sin(angle), 3)
