"""Small scripted scenes, and a world that keeps each robot's events."""

from math import cos, sin, tau
from random import Random

from teamcollab.protocol import Drive, Finish, GoTo, PickUp, PutDown, Say, Sense
from teamcollab.world import World, build_scenario, robot_views, seat_state

OPEN_MAP = {"width": 20, "height": 20, "rooms": [{"x": [-10, 10], "y": [-10, 10]}]}


def yard(robots, objects=((-9, -9),), walls=(), **settings):
    """A scenario from robots' positions, and objects as positions or as scripts."""
    scripts = [each if isinstance(each, dict) else {"position": each} for each in objects]
    return build_scenario(
        {
            "map": {**OPEN_MAP, "walls": walls},
            "robots": len(robots),
            "objects": len(objects),
            "scripted_robots": {
                name: {"position": place} for name, place in zip("ABCDEFGH", robots, strict=False)
            },
            "scripted_objects": {
                number: {"weight": 1, "dangerous": True, **script}
                for number, script in enumerate(scripts, 1)
            },
            **settings,
        }
    )


class Game:
    def __init__(self, scenario, seed="0", scene=None):
        self.world = World(scenario, seed, scene)
        self.logs = {name: [] for name in self.world.names}
        self._deliver(self.world.opening)

    def do(self, **actions):
        """One tick, with an action or a list of them for some robots."""
        listed = {name: a if isinstance(a, list) else [a] for name, a in actions.items()}
        self._deliver(self.world.step(listed))
        return self

    def wait(self, ticks):
        for _ in range(ticks):
            self.do()
        return self

    def travel(self, name, x, y):
        self.do(**{name: GoTo(x, y)})
        for _ in range(2000):
            if self.me(name).destination is None:
                return self
            self.do()
        raise AssertionError(f"{name} is stuck at {self.place(name)} on its way to {x, y}")

    def lift(self, name, number):
        return self.do(**{name: PickUp(number)}).wait(19)

    def lower(self, name):
        return self.do(**{name: PutDown()}).wait(19)

    def state(self, name):
        return seat_state(self.world, self.world.names.index(name), robot_views(self.world))

    def me(self, name):
        return self.state(name).me

    def place(self, name):
        return self.world.robots[self.world.names.index(name)].position

    def told(self, name, kind):
        return [event for event in self.logs[name] if isinstance(event, kind)]

    def _deliver(self, deliveries):
        for audience, event in deliveries:
            for name in audience:
                self.logs[name].append(event)


def antics(world, rng: Random):
    """One tick of restless, lawless play, which never finishes."""
    actions = {}
    for robot in world.robots:
        if rng.random() > 0.15:
            continue
        x, y = robot.position
        nearest = min(world.things, key=lambda b: (b.place[0] - x) ** 2 + (b.place[1] - y) ** 2)
        angle = rng.random() * tau
        actions[robot.name] = [
            rng.choice(
                [
                    Drive(9 * cos(angle), 9 * sin(angle)),
                    GoTo(*rng.choice(world.things).position),
                    GoTo(*rng.choice(world.robots).position),
                    PickUp(nearest.number),
                    PickUp(nearest.number),
                    PutDown(),
                    Sense(),
                    Say(f"{nearest.number} is dangerous"),
                    Finish(vote=False),
                ]
            )
        ]
    return actions
