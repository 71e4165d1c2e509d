"""What the paper's mission adds to a scenario's explanation: sensors, danger and weight."""

from collections.abc import Iterator, Sequence
from math import dist
from statistics import fmean

from teamcollab.experiments.hazards_only import hazards_in
from teamcollab.world import Scenario, Scene

FEEDBACK = {
    "end": "The truth and the score are shown at the end.",
    "on_collect": "The truth about an object is shown when it is collected.",
    "never": "The truth and the score are never shown.",
}


def sensors(scenario: Scenario) -> Iterator[str]:
    low, high = scenario.sensor_accuracy
    yield f"A sensor reads {scenario.sensing_radius:g} m. Its accuracy is {low:.0%} to {high:.0%}."
    for name, script in scenario.scripted_robots.items():
        if fixed := script.model_dump(mode="json", exclude_none=True):
            yield f"Fixed for {name}: {', '.join(f'{key} {it}' for key, it in fixed.items())}."


def objects(scenario: Scenario, scenes: Sequence[Scene]) -> Iterator[str]:
    yield f"In all: {scenario.objects}."
    dangerous = [[box for box in hazards_in(scene) if box.dangerous] for scene in scenes]
    yield f"Dangerous: {_spread([len(boxes) for boxes in dangerous])}."
    heavy = [sum(box.weight > 1 for box in boxes) for boxes in dangerous]
    yield f"Dangerous, and too heavy for one robot: {_spread(heavy)}."
    if scenario.scripted_objects:
        yield f"Scripted: {', '.join(map(str, sorted(scenario.scripted_objects)))}."


def _spread(counts: list[int]) -> str:
    low, high = min(counts), max(counts)
    return str(low) if low == high else f"{low} to {high}, and {fmean(counts):.1f} on average"


def cautions(scenario: Scenario, scenes: Sequence[Scene]) -> Iterator[str]:
    """What is allowed, but keeps even a perfect team from a perfect result."""
    strength = sum(scenario.profile(robot).strength for robot in scenario.robot_names)
    for number, script in scenario.scripted_objects.items():
        if script.weight and script.weight > strength:
            yield (
                f"scripted_objects.{number}.weight: the team's strength is {strength}, "
                f"so nobody can lift {script.weight}."
            )
    heaviest = max(box.weight for scene in scenes for box in hazards_in(scene) if box.dangerous)
    if heaviest > 1 and scenario.strength_radius < 2 * scenario.robot_radius:
        yield "strength_radius: robots cannot get that close, so nothing heavy can be lifted."
    if late := sum(_least_time_s(scenario, scene) > scenario.duration_s for scene in scenes):
        yield (
            f"duration_s: on {late} of {len(scenes)} seeds, it is too short to collect every "
            "dangerous object, even for a team that knows which they are."
        )
    if scenario.objects < len(scenario.map.rooms):
        yield "objects: there are fewer than rooms, so the last rooms are always empty."


def _least_time_s(scenario: Scenario, scene: Scene) -> float:
    """A lower bound: each object must be lifted and carried, by robots that are already there."""
    speed = max(map(scenario.speed_of, scenario.robot_names)) * scenario.loaded_speed_factor
    goal, zone = scenario.centre_of(None), scenario.area(None)
    spared = scenario.reach + (dist(goal, (zone.x[0], zone.y[0])) if zone else scenario.goal_radius)
    carries = [
        scenario.pick_up_s + max(dist((box.x, box.y), goal) - spared, 0) / speed
        for box in hazards_in(scene)
        if box.dangerous
    ]
    return max(*carries, sum(carries) / scenario.robots)
