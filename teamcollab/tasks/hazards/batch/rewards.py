"""The named rewards of `hazards/learning/rewards.py`, as changes in how each world stands."""

from math import hypot

import numpy as np

from teamcollab.learning.rewards import ADVANCE_SHARE, reward_name
from teamcollab.protocol import TICKS_PER_SECOND
from teamcollab.tasks.hazards.batch.arrays import NONE, PLAYING, Array, Worlds
from teamcollab.tasks.hazards.learning.rewards import PAPER_PRIZE, PAPER_STEP
from teamcollab.world import Scenario

NAMES = ("team", "own", "shaped", "tqw", "quality", "score", "paper")


def quality(worlds: Worlds) -> Array:
    return np.maximum(worlds.robots["net"], 0).sum(1) / worlds.games["dangerous_total"]


class Rewards:
    def __init__(self, reward: str, scenario: Scenario) -> None:
        self._name = reward_name(reward, NAMES)
        self._scenario = scenario

    def standing(self, worlds: Worlds) -> Array:
        """By world, and by robot too where robots are paid apart."""
        games, nets = worlds.games, worlds.robots["net"]
        match self._name:
            case "team":
                return nets.sum(1, keepdims=True)
            case "own":
                return nets.copy()
            case "shaped":
                return nets + self._advances(worlds)
            case "paper":
                return PAPER_PRIZE * games["dangerous_collected"][:, None]
            case "score":
                limit_s = self._scenario.duration_s
                speed = limit_s / (games["tick"] / TICKS_PER_SECOND).clip(limit_s / 10, limit_s)
                return (quality(worlds) * speed * (games["ended"] != PLAYING))[:, None]
        return quality(worlds)[:, None]

    def pay(self, before: Array, worlds: Worlds) -> Array:
        change = self.standing(worlds) - before
        paid = np.empty(worlds.robots.shape, np.float32)
        paid[:] = np.where(change, change, PAPER_STEP) if self._name == "paper" else change
        return paid

    def _advances(self, worlds: Worlds) -> Array:
        scenario, robots = self._scenario, worlds.robots
        is_paid = (robots["load"] != NONE) & (worlds.games["ended"] == PLAYING)[:, None]
        carriers = robots[["x", "y", "load"]][is_paid]
        x, y = carriers["x"], carriers["y"]
        diagonal = hypot(scenario.map.width, scenario.map.height)
        if goal := scenario.area(None):
            way = np.hypot(x - x.clip(*goal.x), y - y.clip(*goal.y)) / diagonal
        else:
            way = np.maximum(np.hypot(x, y) - scenario.goal_radius, 0) / (diagonal / 2)
        is_dangerous = worlds.boxes["dangerous"][is_paid.nonzero()[0], carriers["load"]]
        advances = np.zeros(robots.shape)
        advances[is_paid] = np.where(is_dangerous, ADVANCE_SHARE, -ADVANCE_SHARE) * (1 - way)
        return advances
