"""What the seed draws for the paper's mission, and what each sensor will say."""

from teamcollab.protocol import SensorReading
from teamcollab.protocol.hazards import SceneObject, SceneRobot, ScriptedObject, ScriptedRobot
from teamcollab.world.chance import stream
from teamcollab.world.setup.placement import Spot
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.scene import Scene, place_scene


def draw_scene(scenario: Scenario, seed: str) -> Scene:
    numbers = range(1, scenario.objects + 1)
    scripts = [scenario.scripted_objects.get(number, _UNSCRIPTED) for number in numbers]
    starts = {
        name: Spot(f"scripted_robots.{name}.position", script.position)
        for name, script in scenario.scripted_robots.items()
        if script.position
    }
    spots = {number: _spot(scenario, number, scripts[number - 1]) for number in numbers}
    placed = place_scene(scenario, seed, spots, starts)
    robots = (_draw_robot(scenario, seed, each.name, each.x, each.y) for each in placed.robots)
    dangers = _draw_dangers(scenario, seed, scripts)
    objects = (
        SceneObject(
            start.object,
            start.x,
            start.y,
            dangerous,
            script.weight or _draw_weight(scenario, seed, start.object),
        )
        for start, script, dangerous in zip(placed.objects, scripts, dangers, strict=False)
    )
    return Scene(tuple(robots), (*objects, *placed.objects[scenario.objects :]))


def read_sensor(
    scenario: Scenario, seed: str, robot: SceneRobot, box: SceneObject
) -> SensorReading:
    verdict = scenario.scripted_objects.get(box.object, _UNSCRIPTED).verdicts.get(robot.name)
    if verdict is None:
        accuracy = robot.dangerous_accuracy if box.dangerous else robot.benign_accuracy
        is_right = stream(seed, "verdict", robot.name, box.object).random() < accuracy
        verdict = "dangerous" if box.dangerous == is_right else "benign"
    return SensorReading(box.object, box.weight, verdict, robot.confidence(verdict))


_UNSCRIPTED = ScriptedObject()


def _draw_robot(scenario: Scenario, seed: str, name: str, x: float, y: float) -> SceneRobot:
    script = scenario.scripted_robots.get(name, ScriptedRobot())
    rng = stream(seed, "sensor", name)
    benign, dangerous = (rng.uniform(*scenario.sensor_accuracy) for _ in range(2))
    if script.benign_accuracy is not None:
        benign = script.benign_accuracy
    if script.dangerous_accuracy is not None:
        dangerous = script.dangerous_accuracy
    # A sensor scripted to be worse than chance is still not stated to be.
    stated_benign = script.stated_benign_accuracy or max(benign, 0.5)
    stated_dangerous = script.stated_dangerous_accuracy or max(dangerous, 0.5)
    return SceneRobot(name, x, y, benign, dangerous, stated_benign, stated_dangerous)


def _draw_dangers(scenario: Scenario, seed: str, scripts: list[ScriptedObject]) -> list[bool]:
    rng = stream(seed, "danger")
    while True:
        draws = [rng.random() < scenario.danger_probability for _ in scripts]
        dangers = [
            drawn if script.dangerous is None else script.dangerous
            for drawn, script in zip(draws, scripts, strict=True)
        ]
        if any(dangers):
            return dangers


def _draw_weight(scenario: Scenario, seed: str, number: int) -> int:
    rng = stream(seed, "weight", number)
    weight = 1
    while weight < scenario.robots and rng.random() < scenario.weight_decay:
        weight += 1
    return weight


def _spot(scenario: Scenario, number: int, script: ScriptedObject) -> Spot:
    if script.position:
        return Spot(f"scripted_objects.{number}.position", script.position)
    index = (number - 1) % len(scenario.map.rooms)
    return Spot(f"map.rooms.{index}", scenario.map.rooms[index])
