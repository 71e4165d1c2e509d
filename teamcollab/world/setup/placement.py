"""Where robots and objects start: apart, off the walls, and all reachable from the goal."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import cos, dist, hypot, sin, sqrt, tau
from typing import NamedTuple

from teamcollab.physics import Floor, Point, Router, distance_to_segment
from teamcollab.protocol import InputError
from teamcollab.protocol.scenario import Area
from teamcollab.protocol.user_input.settings import quote
from teamcollab.world.chance import stream
from teamcollab.world.setup.scenario import Scenario

_TRIES = 200
_REDRAWS = 25


class Spot(NamedTuple):
    key: str
    """The setting to blame if there is no room there."""
    place: Point | Area


class Placement:
    def __init__(
        self, scenario: Scenario, seed: str, objects: Mapping[int, Spot], robots: Mapping[str, Spot]
    ) -> None:
        self.robots: dict[str, Point] = {}
        self.objects: dict[int, Point] = {}
        self._scenario = scenario
        self._spots = objects
        self._home = scenario.centre_of(None)
        self._destinations = {None, *(kind.goes_to for kind in scenario.kinds.values())}
        self._floor = Floor(scenario.map.width, scenario.map.height, scenario.map.walls)
        self._router = Router(self._floor, scenario.robot_radius, scenario.object_size)
        self._box_radius = scenario.object_size * sqrt(0.5)
        self._object_draws = stream(seed, "object places")
        self._robot_draws = stream(seed, "robot places")
        if not self._router.is_free(self._home):
            x, y = self._home
            raise InputError(
                f"map.walls: a wall crosses the goal's centre; keep ({x:g}, {y:g}) clear"
            )
        self._place_fixed(robots)
        self._place_objects()
        self._place_robots()

    def _place_fixed(self, robots: Mapping[str, Spot]) -> None:
        for number, (key, point) in self._spots.items():
            if isinstance(point, tuple):
                self._check_fixed(key, point, self._scenario.object_size / 2, 0)
                self._add_object(number, point)
        for name, (key, point) in sorted(robots.items()):
            if isinstance(point, tuple):
                self._check_fixed(key, point, 0, self._scenario.robot_radius)
                self.robots[name] = point
                if self._router.route(point, self._home) is None:
                    raise InputError(f"{key}: walled off from the goal; move it or open a gap")
        for number in self.objects:
            if not self._is_reachable(number):
                raise InputError(
                    f"{self._spots[number].key}: object {number} is walled in; "
                    f"move it, or open a gap of at least {self._narrowest_gap} m"
                )

    def _check_fixed(self, key: str, point: Point, half_side: float, radius: float) -> None:
        """A box has a side and no radius, and a robot a radius and no side."""
        if not self._floor.has_room(point, half_side + radius):
            raise InputError(f"{key}: {list(point)} is in a wall or off the map; move it")
        if not self._is_clear_of_doors(point, half_side + radius + 0.1):
            raise InputError(f"{key}: {list(point)} is in a doorway; move it")
        sides = half_side + self._scenario.object_size / 2 - 1e-9
        on_a_box = any(
            hypot(max(abs(point[0] - x) - sides, 0), max(abs(point[1] - y) - sides, 0)) <= radius
            for x, y in self.objects.values()
        )
        touching = radius + self._scenario.robot_radius - 1e-9
        if on_a_box or any(dist(point, robot) < touching for robot in self.robots.values()):
            raise InputError(f"{key}: {list(point)} overlaps a robot or an object; move it")

    def _place_objects(self) -> None:
        drawn = {n: spot.place for n, spot in self._spots.items() if isinstance(spot.place, Area)}
        unplaced = list(drawn)
        # Showing that there is no route is slow, so the number of times is bounded.
        redraws = _REDRAWS
        while redraws:
            for number in unplaced:
                self.objects.pop(number, None)
                self._add_object(number, self._draw_object_place(number, drawn[number]))
            cut_off = list(islice((n for n in self._spots if not self._is_reachable(n)), redraws))
            if not cut_off:
                return
            redraws -= len(cut_off)
            unplaced = [number for number in cut_off if number in drawn] or list(drawn)
        raise InputError(
            f"{self._spots[cut_off[0]].key}: object {cut_off[0]} is walled in; open a "
            f"gap of at least {self._narrowest_gap} m in map.walls, or place fewer objects"
        )

    def _draw_object_place(self, number: int, area: Area) -> Point:
        rng, scenario = self._object_draws, self._scenario
        avoided = [place for place in self._destinations if scenario.area(place) != area]
        # Leave a lane for a robot all round the object, unless the room is too crowded for that.
        for gap in (2 * scenario.robot_radius + 0.1, 0.02):
            for _ in range(_TRIES):
                point = round(rng.uniform(*area.x), 3), round(rng.uniform(*area.y), 3)
                radius = self._box_radius + gap
                if (
                    not any(scenario.is_in(place, *point) for place in avoided)
                    and self._floor.has_room(point, radius)
                    and self._is_apart(point, radius)
                    and self._is_clear_of_doors(point, self._box_radius + self._narrowest_gap)
                ):
                    return point
        raise InputError(
            f"{self._spots[number].key}: no place for object {number} outside the goal; "
            "place fewer objects, shrink the goal or enlarge the room"
        )

    def _place_robots(self) -> None:
        radius = self._scenario.robot_radius + 0.05
        for name in self._scenario.robot_names:
            if name in self.robots:
                continue
            start = self._scenario.profile(name).starts_in or self._scenario.goal
            for point in self._points_in(self._scenario.area(start)):
                if (
                    self._router.is_free(point)
                    and self._is_apart(point, radius)
                    and self._is_clear_of_doors(point, radius + 0.1)
                    and self._router.route(point, self._home, squeeze=False)
                ):
                    self.robots[name] = point
                    break
            else:
                where = quote(start) if start else "the goal"
                advice = "enlarge it" if start else "raise goal_radius"
                raise InputError(
                    f"robots: no place for robot {name} in {where}; lower robots or {advice}"
                )

    def _points_in(self, area: Area | None) -> Iterator[Point]:
        scenario, rng = self._scenario, self._robot_draws
        extent = min(scenario.goal_radius, max(scenario.map.width, scenario.map.height))
        for _ in range(_TRIES):
            if area:
                yield round(rng.uniform(*area.x), 3), round(rng.uniform(*area.y), 3)
                continue
            radius = max(extent - scenario.robot_radius, 0) * sqrt(rng.random())
            angle = rng.random() * tau
            yield round(radius * cos(angle), 3), round(radius * sin(angle), 3)

    def _add_object(self, number: int, point: Point) -> None:
        self.objects[number] = point
        self._router.add_box(number, point)

    def _is_apart(self, point: Point, radius: float) -> bool:
        from_robots = radius + self._scenario.robot_radius - 1e-9
        from_boxes = radius + self._box_radius - 1e-9
        return all(dist(point, robot) >= from_robots for robot in self.robots.values()) and all(
            dist(point, box) >= from_boxes for box in self.objects.values()
        )

    def _is_clear_of_doors(self, point: Point, radius: float) -> bool:
        doors = self._scenario.map.doors
        return all(distance_to_segment(*point, door.span) >= radius for door in doors)

    def _is_reachable(self, number: int) -> bool:
        place = self.objects[number]
        route = self._router.route(self._home, place, squeeze=False)
        return route is not None and self._floor.within(route[-1], place, self._scenario.reach)

    @property
    def _narrowest_gap(self) -> float:
        return round(2 * self._scenario.robot_radius + 0.4, 1)
