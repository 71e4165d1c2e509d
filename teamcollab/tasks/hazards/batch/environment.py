"""Many worlds of the paper's mission, behind `reset` and `step`."""

from typing import Any

import numpy as np

from teamcollab.learning.batch import BatchEnv, Info
from teamcollab.learning.features import Features
from teamcollab.tasks.hazards.batch.arrays import (
    CARRIED,
    COLLECTED,
    FREE,
    NONE,
    RESTING,
    TIMED_OUT,
    VOTED,
    Array,
    Worlds,
)
from teamcollab.tasks.hazards.batch.coverage import check_coverage
from teamcollab.tasks.hazards.batch.observing import observe
from teamcollab.tasks.hazards.batch.rewards import Rewards, quality
from teamcollab.tasks.hazards.batch.rules import rules_of
from teamcollab.tasks.hazards.batch.scenes import Scenes
from teamcollab.tasks.hazards.batch.stepping import advance
from teamcollab.world import Scenario


class HazardsBatch(BatchEnv):
    worlds: Worlds

    def __init__(self, scenario: Scenario, features: Features, envs: int, reward: str) -> None:
        check_coverage(scenario, features)
        super().__init__(scenario, features, envs, reward)
        self._rewards = Rewards(reward, scenario)
        self._rules = rules_of(scenario, features)
        self.scenes = Scenes(scenario, self._rules)
        bodies = scenario.robots + scenario.objects + len(scenario.map.walls) + 4
        self._limits = np.empty((bodies, 3))

    def observe(self) -> tuple[Array, Array]:
        """The vectors and the masks of the worlds as they stand."""
        seats = self.worlds.robots.shape
        vectors = np.empty((*seats, len(self.feature_names)), np.float32)
        masks = np.empty((*seats, len(self.action_names)), np.int8)
        self._write(np.arange(self.envs), vectors, masks)
        return vectors, masks

    def _reset(self) -> tuple[Array, Info]:
        self.worlds = self.scenes.draw(self.np_random, self.envs)
        vectors, masks = self.observe()
        return vectors, {"action_mask": masks}

    def _step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        worlds = self.worlds
        before = self._rewards.standing(worlds)
        advance(self._rules, *worlds, actions, self._limits)
        rewards = self._rewards.pay(before, worlds)
        vectors, masks = self.observe()
        info = {"action_mask": masks, "final_observation": vectors, "quality": quality(worlds)}
        ends = worlds.games["ended"].copy()
        if len(ended := np.flatnonzero(ends)):
            for old, new in zip(worlds, self.scenes.draw(self.np_random, len(ended)), strict=True):
                old[ended] = new
            vectors = vectors.copy()
            self._write(ended, vectors, masks)
        return vectors, rewards, ends == VOTED, ends == TIMED_OUT, info

    def _state(self) -> Array:
        games, robots, boxes, *_ = self.worlds
        side = max(self.scenario.map.width, self.scenario.map.height)
        heading, carries, places = robots["heading"], robots["load"] != NONE, boxes.copy()
        for axis in "xy":
            places[axis][carries.nonzero()[0], robots["load"][carries]] = robots[axis][carries]
        of_robots: list[Any] = [robots["x"] / side, robots["y"] / side]
        of_robots += np.cos(heading), np.sin(heading), carries, robots["handling"] != FREE
        of_robots += robots["voted"], *np.moveaxis(robots["true_accuracies"], -1, 0)
        of_boxes = [places["x"] / side, places["y"] / side]
        of_boxes += [boxes["status"] == status for status in (RESTING, CARRIED, COLLECTED)]
        of_boxes += boxes["dangerous"], np.minimum(boxes["weight"] / self.scenario.robots, 1)
        time_left = 1 - games["tick"] / (self._rules["second"] * self.scenario.duration_s)
        blocks = (np.stack(each, -1).reshape(self.envs, -1) for each in (of_robots, of_boxes))
        return np.hstack([time_left[:, None], *blocks], dtype=np.float32)

    def _write(self, which: Array, vectors: Array, masks: Array) -> None:
        games, robots, boxes, _, beliefs, said_until = self.worlds
        observe(self._rules, games, robots, boxes, beliefs, said_until, which, vectors, masks)
