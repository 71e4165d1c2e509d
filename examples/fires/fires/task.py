"""Lightning starts fires, and they spread from tree to tree. Each robot has a small tank of water.

The scenario declares the trees, fires and wells, and the jobs `douse` and `refill`. This class adds
what YAML cannot say: the lightning, the spreading, the tanks and the score.
"""

from math import dist
from typing import Any, ClassVar

from pydantic import Field

from teamcollab.protocol import InputError, Settings
from teamcollab.tasks import Robot, Scenario, Tally, Task, Thing


class Fires(Task):
    class Options(Settings):
        tank: int = Field(default=3, ge=1, le=99)
        """How many fires a full tank puts out."""
        lightning_every_s: int = Field(default=15, ge=1)
        spread_radius: float = Field(default=2.5, ge=0)
        spread_chance: float = Field(default=0.03, ge=0, le=1)
        """The chance, each second, that a fire reaches a tree within that radius."""

    public = ("tank",)
    measures: ClassVar = {"standing": "Trees standing", "doused": "Fires put out", "water": "Water"}
    words: ClassVar = {
        "task.title": "Fire watch",
        "task.aim": "Lightning is setting the orchards alight. Douse each fire before its tree "
        "burns down, and refill your tank at the well. Keep watch until time is up.",
        "task.hint": "Walk round the orchards and look for fires.",
        "fires.dry": "Your tank is empty. Refill it at the well.",
        "fires.full": "Your tank is already full.",
    }

    @classmethod
    def check(cls, scenario: Scenario, options: Any) -> None:
        for kind in ("tree", "fire", "well"):
            if kind not in scenario.kinds:
                raise InputError(f"kinds: this task needs one called '{kind}'")
        if not any(placed.kind == "tree" and placed.count for placed in scenario.things):
            raise InputError("things: plant at least one tree")

    def start(self) -> None:
        self.weather = self.world.random("weather")
        self.planted = len(self.world.present("tree"))
        self.doused = dict.fromkeys(self.world.names, 0)
        self.water: dict[str, int] = {}
        for robot in self.world.robots:
            self.fill(robot, self.options.tank)

    def step(self) -> None:
        world, options = self.world, self.options
        if not world.elapsed_s.is_integer():
            return
        fires, trees = world.present("fire"), world.present("tree")
        for tree in trees:
            near = sum(dist(tree.place, fire.place) <= options.spread_radius for fire in fires)
            if self.weather.random() < near * options.spread_chance:
                world.change(tree, "fire")
        if trees and world.elapsed_s % options.lightning_every_s == 0:
            world.change(self.weather.choice(trees), "fire")

    def objection(self, robot: Robot, thing: Thing, verb: str) -> str | None:
        if verb == "douse" and self.water[robot.name] == 0:
            return "fires.dry"
        if verb == "refill" and self.water[robot.name] == self.options.tank:
            return "fires.full"
        return None

    def worked(self, robot: Robot, thing: Thing, kind: str, verb: str) -> None:
        if verb == "douse":
            self.doused[robot.name] += 1
            self.fill(robot, self.water[robot.name] - 1)
        elif verb == "refill":
            self.fill(robot, self.options.tank)

    def fill(self, robot: Robot, water: int) -> None:
        self.water[robot.name] = water
        self.world.show(robot, water=water)

    def is_over(self) -> bool:
        return bool(self.world.changed) and self.standing() == 0

    def standing(self) -> int:
        return len(self.world.present("tree") + self.world.present("fire"))

    def tally(self) -> Tally:
        # Otherwise the best plan would be to vote to finish before the first fire.
        watched = min(self.world.elapsed_s / self.world.scenario.duration_s, 1)
        return Tally(
            quality=self.standing() / self.planted * watched,
            measures={"standing": self.standing(), "doused": sum(self.doused.values())},
            robots={name: {"doused": count} for name, count in self.doused.items()},
        )
