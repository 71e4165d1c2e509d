"""Lower bounds on the time that a thing takes, with every door open and nobody in the way."""

from math import dist
from typing import NamedTuple

from teamcollab.physics import Floor, Point, Router, route_length
from teamcollab.protocol import Kind
from teamcollab.protocol.scenario import Area, Carry, Effort
from teamcollab.protocol.user_input.settings import quote
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.script import Placed


class Spot(NamedTuple):
    name: str
    """With its preposition."""
    centre: Point
    radius: float = 0
    """How far from the centre the thing, or the robot, may be."""


def spots(scenario: Scenario, placed: Placed) -> list[Spot]:
    """Everywhere that the seed may put these things."""
    plan = scenario.map
    if placed.at:
        return [Spot(f"at {list(placed.at)}", placed.at)]
    if placed.blocks:
        doors = dict.fromkeys(door for name in placed.blocks for door in plan.doors_called(name))
        return [Spot(f"in {quote(d.name)}", d.centre, dist(d.centre, d.span[:2])) for d in doors]
    places = plan.places
    return [_spot(name, places[name]) for name in placed.where or scenario.usual_rooms()]


def _spot(name: str, area: Area) -> Spot:
    return Spot(f"in {quote(name)}", area.centre, dist(area.centre, (area.x[0], area.y[0])))


class Walks:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        floor = Floor(scenario.map.width, scenario.map.height, scenario.map.walls)
        self._router = Router(floor, scenario.robot_radius, scenario.object_size)
        self._lengths: dict[frozenset[Point], float] = {}

    def least_s(self, kind: Kind, spot: Spot, *, is_from_start: bool) -> float:
        """Until the quickest robot has delivered it, or done a job on it."""
        scenario, times = self._scenario, []
        for effort in kind.efforts.values():
            for robot in scenario.able(effort):
                start = self._place(scenario.profile(robot).starts_in)
                walk = self._metres(start, spot) / scenario.speed_of(robot) if is_from_start else 0
                times.append(walk + self._work_s(kind, effort, robot, spot))
        return min(times)

    def _work_s(self, kind: Kind, effort: Effort, robot: str, spot: Spot) -> float:
        scenario, own = self._scenario, getattr(effort, "seconds", None)
        alone: float = scenario.pick_up_s if own is None else own
        seconds = alone if effort.together_s is None else min(alone, effort.together_s)
        if not isinstance(effort, Carry):
            return seconds
        share = max(effort.speed or scenario.loaded_speed_factor, effort.together_speed or 0)
        carrying = self._metres(self._place(kind.goes_to), spot) / (
            scenario.speed_of(robot) * share
        )
        return seconds + carrying + scenario.put_down_s

    def _place(self, name: str | None) -> Spot:
        area = self._scenario.area(name)
        return _spot("", area) if area else Spot("", (0, 0), self._scenario.goal_radius)

    def _metres(self, start: Spot, end: Spot) -> float:
        ends = frozenset((start.centre, end.centre))
        if ends not in self._lengths:
            route = self._router.route(start.centre, end.centre, squeeze=False) or [end.centre]
            self._lengths[ends] = route_length(start.centre, route)
        return max(self._lengths[ends] - start.radius - end.radius - self._scenario.reach, 0)
