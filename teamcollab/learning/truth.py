"""The global state, for centralised critics. It holds secrets, so no policy may be given it."""

from math import cos, sin

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.encoding.layout import ORDER_SHOWN, named
from teamcollab.protocol import Rules, to_ticks
from teamcollab.world import World

_ROBOT = ("x", "y", "heading_cos", "heading_sin", "carrying", "handling", "voted", "working")
_STATUSES = ("resting", "carried", "collected")
_OBJECT = ("x", "y", *_STATUSES, "blocks", "time_left", "progress")


def state_names(rules: Rules) -> tuple[str, ...]:
    kinds = named("is_", sorted(rules.kinds))
    return (
        *("time_left", "quality", "radio_works"),
        *(f"{robot}.{name}" for robot in rules.robot_names for name in _ROBOT),
        *(f"object{n + 1}.{name}" for n in range(rules.last_object) for name in (*_OBJECT, *kinds)),
        *(f"door{n + 1}.open" for n in range(len(rules.map.doors))),
        *(f"order{n + 1}.{name}" for n in range(ORDER_SHOWN) for name in kinds),
    )


def global_state(world: World) -> NDArray[np.float32]:
    rules, tally, kinds = world.scenario, world.tally(), sorted(world.scenario.kinds)
    side, last_tick = max(rules.map.width, rules.map.height), to_ticks(rules.duration_s)

    def flags(kind: str | None) -> list[bool]:
        lineage = set(rules.lineage(kind))
        return [each in lineage for each in kinds]

    numbers = [1 - world.tick / last_tick, tally.quality, not world.radio.has_failed]
    for robot in world.robots:
        x, y = robot.position
        numbers += x / side, y / side, cos(robot.heading), sin(robot.heading)
        numbers += bool(robot.load), bool(robot.handling), robot.voted, bool(robot.job)
    absent = [0] * (len(_OBJECT) + len(kinds))
    for thing in world.things:
        if thing.status == "gone":
            numbers += absent
            continue
        x, y = thing.place
        numbers += x / side, y / side, *(thing.status == status for status in _STATUSES)
        numbers += (
            bool(thing.door),
            (thing.expires - world.tick) / last_tick if thing.expires else 0,
        )
        numbers += max(thing.progress.values(), default=0), *flags(thing.kind)
    numbers += absent * (rules.last_object - len(world.things))
    numbers += (world.ground.doorways[door.name].is_open for door in rules.map.doors)
    for kind in (*(tally.wanted or ()), *[None] * ORDER_SHOWN)[:ORDER_SHOWN]:
        numbers += flags(kind)
    return np.array(numbers, np.float32).clip(-1, 1)
