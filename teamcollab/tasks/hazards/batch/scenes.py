"""Fresh scenes for many worlds at once, from the distribution of `tasks/hazards/scene.py`."""

import numpy as np

from teamcollab.tasks.hazards.batch.arrays import NONE, Array, Record, Worlds
from teamcollab.tasks.hazards.batch.placement import Placement
from teamcollab.world import Scenario


class Scenes:
    def __init__(self, scenario: Scenario, rules: Record) -> None:
        self._scenario, self._rules = scenario, rules
        self.placement = Placement(scenario, rules)

    def draw(self, rng: np.random.Generator, count: int) -> Worlds:
        scenario, rules = self._scenario, self._rules
        robots, boxes = self.placement.draw(rng, count)
        robots["heading"], robots["load"] = np.arctan2(robots["y"], robots["x"]), NONE
        boxes["dangerous"], boxes["weight"] = self._dangers(rng, count), self._weights(rng, count)
        true, stated = self._accuracies(rng, count)
        robots["true_accuracies"] = true
        robots["benign_accuracy"], robots["dangerous_accuracy"] = stated[..., 0], stated[..., 1]
        worlds = Worlds.blank(count, scenario.robots, scenario.objects, rules["sentences"])
        worlds.games["dangerous_total"] = boxes["dangerous"].sum(1)
        worlds.beliefs["danger"] = rules["prior"]
        odds = odds_of(self._verdicts(rng, true, boxes["dangerous"][:, None]), stated)
        return worlds._replace(robots=robots, boxes=boxes, odds=odds)

    def _dangers(self, rng: np.random.Generator, count: int) -> Array:
        scenario = self._scenario
        chances = np.full(scenario.objects, scenario.danger_probability, float)
        for number, script in scenario.scripted_objects.items():
            if script.dangerous is not None:
                chances[number - 1] = script.dangerous
        dangers = np.zeros((count, scenario.objects), bool)
        while (harmless := ~dangers.any(1)).any():
            dangers[harmless] = rng.random((harmless.sum(), scenario.objects)) < chances
        return dangers

    def _weights(self, rng: np.random.Generator, count: int) -> Array:
        scenario = self._scenario
        heavier = rng.random((scenario.robots - 1, count, scenario.objects)) < scenario.weight_decay
        weights = 1 + np.logical_and.accumulate(heavier).sum(0)
        for number, script in scenario.scripted_objects.items():
            if script.weight:
                weights[:, number - 1] = script.weight
        return weights

    def _accuracies(self, rng: np.random.Generator, count: int) -> tuple[Array, Array]:
        """The true ones and the stated, each by world and robot, for benign and for dangerous."""
        scenario = self._scenario
        true = rng.uniform(*scenario.sensor_accuracy, (count, scenario.robots, 2))
        stated = true.copy()
        for name, script in scenario.scripted_robots.items():
            own = scenario.robot_names.index(name)
            for side, key in enumerate(("benign_accuracy", "dangerous_accuracy")):
                if (fixed := getattr(script, key)) is not None:
                    true[:, own, side], stated[:, own, side] = fixed, max(fixed, 0.5)
                if claimed := getattr(script, f"stated_{key}"):
                    stated[:, own, side] = claimed
        return true, stated

    def _verdicts(self, rng: np.random.Generator, true: Array, dangerous: Array) -> Array:
        """Whether each robot would call each object dangerous."""
        accuracy = np.where(dangerous, true[..., 1:], true[..., :1])
        verdicts = dangerous == (rng.random(accuracy.shape) < accuracy)
        for number, script in self._scenario.scripted_objects.items():
            for name, verdict in script.verdicts.items():
                own = self._scenario.robot_names.index(name)
                verdicts[:, own, number - 1] = verdict == "dangerous"
        return verdicts


def odds_of(verdicts: Array, stated: Array) -> Array:
    """The likelihood ratio of each verdict, by way of its confidence in whole percent."""
    confidence = np.rint(100 * stated / (stated + (1 - stated[..., ::-1]))).clip(50, 99)
    odds = confidence / (100 - confidence)
    return np.where(verdicts, odds[..., 1:], 1 / odds[..., :1])
