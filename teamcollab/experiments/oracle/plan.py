"""From the truth to a plan: how long each object takes, and who fetches it in what order."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, dist

from teamcollab.experiments.hazards_only import hazards_in
from teamcollab.experiments.oracle.schedule import Task, solve
from teamcollab.experiments.outcome import PlanSummary
from teamcollab.physics import Floor, Point, Router, route_length
from teamcollab.protocol import TICKS_PER_SECOND, PublicScenario, Rules
from teamcollab.world import Scene

_GOAL_CENTRE: Point = (0, 0)


@dataclass(frozen=True, slots=True)
class Trip:
    object: int
    squad: tuple[str, ...]
    """The carrier, then its helpers."""


@dataclass(frozen=True, slots=True)
class Plan:
    trips: tuple[Trip, ...]
    """By starting time. Every robot keeps to this one order, so no two wait for each other."""
    summary: PlanSummary


def collection_tasks(rules: Rules, scene: Scene, robots: int) -> dict[int, Task]:
    """By object: from the goal's centre to within reach and back, loaded up to the goal's edge."""
    floor = Floor(rules.map.width, rules.map.height, rules.map.walls)
    router = Router(floor, rules.robot_radius, rules.object_size)
    for box in scene.objects:
        router.add_box(box.object, (box.x, box.y))
    tasks = {}
    for box in hazards_in(scene):
        if box.dangerous and box.weight <= robots:
            place = box.x, box.y
            # The route ends beside the box, so the last step to its centre is added.
            route = [*(router.route(_GOAL_CENTRE, place) or ()), place]
            out = max(route_length(_GOAL_CENTRE, route) - rules.reach, 0)
            loaded = max(out - rules.goal_radius, 0)
            back = loaded / rules.loaded_speed_factor + (out - loaded)
            seconds = (out + back) / rules.max_speed + rules.pick_up_s + rules.put_down_s
            tasks[box.object] = Task(max(ceil(seconds * TICKS_PER_SECOND), 1), box.weight)
    return tasks


# Each of a session's oracles asks for the same plan, which is solved once.
@lru_cache(maxsize=1)
def make_plan(rules: PublicScenario, scene: Scene, crew: tuple[str, ...]) -> Plan:
    tasks = collection_tasks(rules, scene, len(crew))
    schedule = solve(list(tasks.values()), len(crew))
    places = {box.object: (box.x, box.y) for box in scene.objects}
    last_at = {robot.name: (robot.x, robot.y) for robot in scene.robots}
    free_at = dict.fromkeys(crew, 0)
    trips = []
    for start, number in sorted(zip(schedule.starts, tasks, strict=True)):
        free = [(dist(last_at[n], places[number]), n) for n in crew if free_at[n] <= start]
        squad = tuple(name for _, name in sorted(free)[: tasks[number].robots])
        for name in squad:
            free_at[name], last_at[name] = start + tasks[number].ticks, places[number]
        trips.append(Trip(number, squad))
    return Plan(tuple(trips), PlanSummary(schedule.makespan / TICKS_PER_SECOND, schedule.optimal))
