"""A team that plays the reference by discrete actions, well and badly, to reach varied states.

It reads the truth, as its only job is to make every rule come into play often.
"""

from math import atan2, dist, tau
from random import Random

import numpy as np

from teamcollab.physics import Router

MOODS = {"work": 10, "fidget": 2, "stray": 2, "chatter": 1, "crowd": 2, "ram": 2}


class Team:
    def __init__(self, env, world, seed):
        self.world, self.rng = world, Random(seed)
        self.action = {name: index for index, name in enumerate(env.action_names)}
        self.talk = [n for name, n in self.action.items() if name.startswith(("say", "report"))]
        self.router = Router(world.ground.floor, world.scenario.robot_radius, 0)
        self.moods = dict.fromkeys(world.robots, ("work", 0, 0))
        self.routes = {}
        self.target = None

    def choose(self, infos):
        robots = self.world.robots
        if self.target is None or self.target.status == "collected" or self.rng.random() < 0.003:
            left = [thing for thing in self.world.things if thing.status != "collected"]
            here = self.rng.choice(robots).position
            self.target = min(left, key=lambda thing: dist(here, thing.place), default=None)
        return {robot.name: self.act(robot, infos[robot.name]["action_mask"]) for robot in robots}

    def act(self, robot, mask):
        rng, world, action = self.rng, self.world, self.action
        if world.tick >= self.moods[robot][1]:
            mood = rng.choices(list(MOODS), list(MOODS.values()))[0]
            self.moods[robot] = mood, world.tick + rng.randint(20, 100), rng.randint(1, 8)
        mood, _, direction = self.moods[robot]
        if "vote" in action and robot.voted != (world.elapsed_s > 0.8 * world.scenario.duration_s):
            return action["vote"]
        if mood == "fidget" or self.target is None:
            # Also what the mask rules out, which must do nothing.
            return rng.randrange(len(mask))
        if mood == "stray":
            return direction
        if mood == "chatter":
            return rng.choice(self.talk)
        if mood == "crowd":
            return _towards(robot.position, world.robots[direction % len(world.robots)].position)
        if mood == "ram":
            return _towards(robot.position, self.target.place)
        if rng.random() < 0.15:
            return rng.choice([action["sense"], *np.flatnonzero(mask)[action["report"] :][:1]])
        if robot.load:
            if world.ground.in_goal(robot.position) and rng.random() < 0.3:
                return action["put_down"]
            return self.walk(robot, world.scenario.centre_of(None))
        if mask[action["pick_up"]] and rng.random() < 0.7:
            return action["pick_up"]
        if self.target.carrier and dist(robot.position, self.target.place) < 1.2:
            return action["stop"]
        return self.walk(robot, self.target.place)

    def walk(self, robot, goal):
        """Round the walls, but into whatever else is in the way."""
        here, route = robot.position, self.routes.get(robot)
        if not route or self.rng.random() < 0.1:
            route = self.routes[robot] = self.router.route(here, goal) or [goal]
        if len(route) > 1 and dist(here, route[0]) < 0.3:
            route.pop(0)
        return _towards(here, route[0] if len(route) > 1 else goal)


def _towards(here, there):
    return 1 + round(atan2(there[1] - here[1], there[0] - here[0]) / tau * 8) % 8
