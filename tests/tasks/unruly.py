"""Tasks that break a promise each."""

import random
import sys
from dataclasses import replace

from teamcollab.protocol import Settings
from teamcollab.tasks import Tally, Task
from teamcollab.world.sight import sighting


class Unruly(Task):
    class Options(Settings):
        fault: str = ""

    def start(self):
        if self.options.fault == "start":
            raise KeyError("early")
        if self.options.fault == "gossip":
            self.world.announce(f"Object 1 is a {self.world.things[0].kind}")

    def step(self):
        world = self.world
        match self.options.fault if world.tick == 30 else "":
            case "step":
                raise ZeroDivisionError("broken")
            case "exit":
                sys.exit(3)
            case "kind":
                world.change(world.things[0], "unheard of")
            case "dice":
                world.show(world.robots[0], luck=random.random())
            case "teleport":
                world.robots[0].position = (6, 2)
            case "peek":
                world.tell(world.robots[0], sighting(world.tick, world.things[0], "crate"))
            case "seed":
                world.announce(world.seed)
            case "add":
                assert [bool(world.add("crate", (0, 0))) for _ in range(3)] == [True, True, False]

    spare_objects = 2

    def tally(self):
        if self.options.fault == "tally" and self.world.tick >= 30:
            return replace(Tally(1), quality=7)
        return Tally(0.5)
