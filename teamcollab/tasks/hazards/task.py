"""The rules that the paper's mission adds to the core: sensing, danger and its score."""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from functools import cache
from math import dist
from typing import Any, ClassVar

from teamcollab.protocol import (
    Action,
    Ended,
    Event,
    HazardsResult,
    InputError,
    Json,
    ObjectTruth,
    Result,
    Revealed,
    Score,
    Sense,
    Sensed,
    SensorReading,
    Started,
)
from teamcollab.protocol.hazards import HazardsRobotResult, SceneObject, SceneRobot
from teamcollab.protocol.scenario import Carry
from teamcollab.tasks import Robot, Tally, Task, Thing
from teamcollab.tasks.hazards.scene import draw_scene, read_sensor
from teamcollab.tasks.hazards.scoring import score
from teamcollab.world import Scenario, Scene


@cache
def _weighing(weight: int) -> Carry:
    return Carry(weight=weight)


class Hazards(Task):
    has_scoreboard = False
    parts: ClassVar = {
        "features": "teamcollab.tasks.hazards.learning.features:HazardsFeatures",
        "batch": "teamcollab.tasks.hazards.batch.environment:HazardsBatch",
        "tables": "teamcollab.tasks.hazards.tables:Tables",
        "lessons": "teamcollab.tasks.hazards.lessons.course:courses",
    }

    @classmethod
    def defaults(cls, given: Scenario) -> Json:
        return {}

    @classmethod
    def check(cls, scenario: Scenario, options: Any) -> None:
        named = {f"scripted_robots.{name}": name for name in scenario.scripted_robots}
        for number, script in scenario.scripted_objects.items():
            key = f"scripted_objects.{number}"
            if not 1 <= number <= scenario.objects:
                raise InputError(
                    f"{key}: use a number from 1 to {scenario.objects}, or raise objects"
                )
            named |= {f"{key}.verdicts.{name}": name for name in script.verdicts}
        for key, name in named.items():
            if name not in scenario.robot_names:
                raise InputError(f"{key[:80]}: use one of {', '.join(scenario.robot_names)}")
        scripts = scenario.scripted_objects.values()
        if sum(each.dangerous is False for each in scripts) == scenario.objects:
            raise InputError("scripted_objects: all are benign; let at least one be dangerous")

    @classmethod
    def own_objects(cls, scenario: Scenario) -> int:
        return scenario.objects

    @classmethod
    def draw_scene(cls, scenario: Scenario, seed: str) -> Scene:
        cls.check(scenario, None)
        return draw_scene(scenario, seed)

    def start(self) -> None:
        world = self.world
        self.sensor_activations = 0
        self.sensors = [each for each in world.scene.robots if isinstance(each, SceneRobot)]
        self.truths = {t: t.start for t in world.things if isinstance(t.start, SceneObject)}
        self.collected: dict[str, list[bool]] = {name: [] for name in world.names}
        self._dangerous_total = sum(truth.dangerous for truth in self.truths.values())
        self._readings: list[dict[int, SensorReading]] = [{} for _ in world.robots]
        for thing, truth in self.truths.items():
            thing.carry = _weighing(truth.weight)
        for robot, own in zip(world.robots, self.sensors, strict=True):
            world.tell(robot, Started(0, own.stated_benign_accuracy, own.stated_dangerous_accuracy))

    def act(self, robot: Robot, action: Action) -> bool:
        if isinstance(action, Sense):
            self._sense(robot)
        return isinstance(action, Sense)

    def unloaded(self, robot: Robot, thing: Thing, fell: bool) -> None:
        world, truth = self.world, self.truths.get(thing)
        if truth is None:
            return
        if thing.status != "collected":
            robot.faults += fell and truth.dangerous
            return
        self.collected[robot.name].append(truth.dangerous)
        if world.scenario.feedback == "on_collect":
            revealed = Revealed(world.tick, thing.number, truth.dangerous, self.score().tqw)
            world.out.append((world.names, revealed))

    def score(self) -> Score:
        world = self.world
        return score(world.robots, self.collected, self._dangerous_total, world.speed_weight)

    def tally(self) -> Tally:
        return Tally(self.score().tqw)

    def with_other_secrets(self, scene: Scene, log: Sequence[Event]) -> Scene:
        sensed = {r.object for event in log if isinstance(event, Sensed) for r in event.readings}
        objects = (
            replace(each, dangerous=not each.dangerous)
            if isinstance(each, SceneObject) and each.object not in sensed
            else each
            for each in scene.objects
        )
        return replace(scene, objects=tuple(objects))

    def result(self, general: Result) -> Result:
        own = self.score()
        robots = tuple(
            HazardsRobotResult(**asdict(each) | asdict(scored))
            for each, scored in zip(general.robots, own.robots, strict=True)
        )
        values: Json = {each.name: getattr(general, each.name) for each in fields(general)}
        values |= asdict(own) | {"robots": robots}
        distance_m = general.distance_m
        return HazardsResult(
            **values,
            productivity=own.dangerous_collected / distance_m if distance_m else None,
            sensor_activations=self.sensor_activations,
        )

    def debrief(self, general: Ended) -> Ended:
        objects = tuple(
            ObjectTruth(
                truth.object,
                truth.x,
                truth.y,
                truth.dangerous,
                truth.weight,
                thing.carrier.name if thing.carrier and thing.status == "collected" else None,
            )
            for thing, truth in self.truths.items()
        )
        return replace(general, score=self.score(), objects=objects)

    def _sense(self, robot: Robot) -> None:
        self.sensor_activations += 1
        world, readings = self.world, self._readings[robot.index]
        here, radius, found = robot.position, world.scenario.sensing_radius, []
        for thing, truth in self.truths.items():
            place = thing.place if thing.carrier else thing.position
            if dist(here, place) > radius or thing.status == "collected":
                continue
            if world.ground.floor.sees(here, place):
                if truth.object not in readings:
                    sensor = self.sensors[robot.index]
                    readings[truth.object] = read_sensor(world.scenario, world.seed, sensor, truth)
                found.append(readings[truth.object])
        world.tell(robot, Sensed(world.tick, tuple(found)))
