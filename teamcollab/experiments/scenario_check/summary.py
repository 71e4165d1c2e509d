"""A scenario in words."""

from collections.abc import Iterator, Sequence
from math import hypot
from statistics import fmean

from teamcollab.world import Scenario, Scene

_FEEDBACK = {
    "end": "The truth and the score are shown at the end.",
    "on_collect": "The truth about an object is shown when it is collected.",
    "never": "The truth and the score are never shown.",
}


def sections(scenario: Scenario, scenes: Sequence[Scene]) -> dict[str, list[str]]:
    """Sentences under their headings. `scenes` are a sample of what the seeds draw."""
    return {
        "Team": [*_team(scenario)],
        "Radio": [*_radio(scenario)],
        f"Objects, over {len(scenes)} seeds": [*_objects(scenario, scenes)],
        "Ending": [
            f"Play ends when everyone votes to finish, or after {scenario.duration_s:g} s.",
            _FEEDBACK[scenario.feedback],
        ],
        "Take care": [*_cautions(scenario, scenes)],
    }


def _team(scenario: Scenario) -> Iterator[str]:
    yield f"Robots: {', '.join(scenario.robot_names)}."
    loaded = scenario.max_speed * scenario.loaded_speed_factor
    yield f"They drive at {scenario.max_speed:g} m/s, or {loaded:g} m/s with a load."
    if scenario.view_radius is None:
        yield "They see everything, even through walls."
    else:
        yield f"They see {scenario.view_radius:g} m, and not through walls."
    low, high = scenario.sensor_accuracy
    yield f"A sensor reads {scenario.sensing_radius:g} m. Its accuracy is {low:.0%} to {high:.0%}."
    for name, script in scenario.scripted_robots.items():
        if fixed := script.model_dump(mode="json", exclude_none=True):
            yield f"Fixed for {name}: {', '.join(f'{key} {it}' for key, it in fixed.items())}."


def _radio(scenario: Scenario) -> Iterator[str]:
    if scenario.codec == "silent":
        yield "Nothing that is said is heard."
        return
    reach = scenario.communication_radius
    yield "It reaches everyone." if reach is None else f"It reaches {reach:g} m."
    words = "any text" if scenario.chat == "free" else "only the controlled language"
    yield f"It carries {words}, in the {scenario.codec} codec."
    yield (
        f"A robot may speak every {1 / scenario.utterances_per_second:.2g} s, "
        f"in up to {scenario.utterance_characters} characters."
    )
    if scenario.hearing == "one":
        yield "A robot hears one speaker at a time."


def _objects(scenario: Scenario, scenes: Sequence[Scene]) -> Iterator[str]:
    yield f"In all: {scenario.objects}."
    dangerous = [[box for box in scene.objects if box.dangerous] for scene in scenes]
    yield f"Dangerous: {_spread([len(boxes) for boxes in dangerous])}."
    heavy = [sum(box.weight > 1 for box in boxes) for boxes in dangerous]
    yield f"Dangerous, and too heavy for one robot: {_spread(heavy)}."
    if scenario.scripted_objects:
        yield f"Scripted: {', '.join(map(str, sorted(scenario.scripted_objects)))}."


def _spread(counts: list[int]) -> str:
    low, high = min(counts), max(counts)
    return str(low) if low == high else f"{low} to {high}, and {fmean(counts):.1f} on average"


def _cautions(scenario: Scenario, scenes: Sequence[Scene]) -> Iterator[str]:
    """What is allowed, but keeps even a perfect team from a perfect result."""
    for number, script in scenario.scripted_objects.items():
        if script.weight and script.weight > scenario.robots:
            yield (
                f"scripted_objects.{number}.weight: the team's strength is {scenario.robots}, "
                f"so nobody can lift {script.weight}."
            )
    heaviest = max(box.weight for scene in scenes for box in scene.objects if box.dangerous)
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
    speed = scenario.max_speed * scenario.loaded_speed_factor
    spared = scenario.goal_radius + scenario.reach
    carries = [
        scenario.pick_up_s + max(hypot(box.x, box.y) - spared, 0) / speed
        for box in scene.objects
        if box.dangerous
    ]
    return max(*carries, sum(carries) / scenario.robots)
