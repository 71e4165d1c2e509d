"""The global state, for centralised critics. It holds secrets, so no policy may be given it."""

from math import cos, sin

import numpy as np
from numpy.typing import NDArray

from teamcollab.protocol import Rules
from teamcollab.protocol.hazards import SceneObject, SceneRobot
from teamcollab.world import World

_ROBOT = (
    *("x", "y", "heading_cos", "heading_sin", "carrying", "handling", "voted"),
    *("benign_accuracy", "dangerous_accuracy"),
)
_OBJECT = ("x", "y", "resting", "carried", "collected", "dangerous", "weight")


def state_names(rules: Rules) -> tuple[str, ...]:
    return (
        "time_left",
        *(f"{robot}.{name}" for robot in rules.robot_names for name in _ROBOT),
        *(f"object{n}.{name}" for n in range(1, rules.objects + 1) for name in _OBJECT),
    )


def global_state(world: World) -> NDArray[np.float32]:
    rules = world.scenario
    side = max(rules.map.width, rules.map.height)
    numbers = [1 - world.elapsed_s / rules.duration_s]
    for robot, start in zip(world.robots, world.scene.robots, strict=True):
        assert isinstance(start, SceneRobot)
        x, y = robot.position
        numbers += x / side, y / side, cos(robot.heading), sin(robot.heading)
        numbers += robot.load is not None, robot.handling is not None, robot.voted
        numbers += start.benign_accuracy, start.dangerous_accuracy
    for box in world.things[: rules.objects]:
        assert isinstance(box.start, SceneObject)
        x, y = box.place
        numbers += x / side, y / side, *(box.status == status for status in _OBJECT[2:5])
        numbers += box.start.dangerous, min(box.start.weight / rules.robots, 1)
    return np.array(numbers, np.float32)
