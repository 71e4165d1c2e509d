"""The rewards of the paper's mission. A function is given two `Score`s."""

from collections.abc import Sequence
from math import dist, hypot

from teamcollab.learning.rewards import ADVANCE_SHARE, Paymaster, Reward, reward_name
from teamcollab.protocol import RobotScore, Score
from teamcollab.tasks.hazards.task import Hazards
from teamcollab.world import World

PAPER_PRIZE, PAPER_STEP = 10, -0.01


def _net(score: Score | RobotScore) -> int:
    return score.dangerous_collected - score.benign_collected - score.dangerous_dropped


def _own_net(score: Score, robot: str) -> int:
    return next(_net(each) for each in score.robots if each.name == robot)


def _own(before: Score, after: Score, robot: str) -> float:
    return 0 if after is before else _own_net(after, robot) - _own_net(before, robot)


def _paper(before: Score, after: Score, robot: str) -> float:
    return PAPER_PRIZE * (after.dangerous_collected - before.dangerous_collected) or PAPER_STEP


_NAMED: dict[str, Reward] = {
    "team": lambda before, after, robot: 0 if after is before else _net(after) - _net(before),
    "own": _own,
    "shaped": _own,
    "tqw": lambda before, after, robot: after.tqw - before.tqw,
    "quality": lambda before, after, robot: after.tqw - before.tqw,
    "score": lambda before, after, robot: after.team_score,
    "paper": _paper,
}


class ScoreRewards(Paymaster):
    def __init__(self, reward: str | Reward) -> None:
        name = reward_name(reward, list(_NAMED))
        self._reward = reward if callable(reward) else _NAMED[name or ""]
        self._name = name

    def start(self, world: World) -> None:
        assert isinstance(world.task, Hazards)
        self._world, self._task = world, world.task
        self._score = self._task.score()
        self._tally = 0
        self._progress = dict.fromkeys(world.names, 0.0)

    def pay(self, robots: Sequence[str]) -> dict[str, float]:
        world, before = self._world, self._score
        if self._name == "score" and not world.ended_by:
            return dict.fromkeys(robots, 0.0)
        tally = 0
        for robot in world.robots:
            tally += len(self._task.collected[robot.name]) + robot.faults
        # Scoring is slow, and what the named rewards take from it seldom changes.
        if tally != self._tally or world.ended_by or self._name is None:
            self._tally, self._score = tally, self._task.score()
        paid = {robot: float(self._reward(before, self._score, robot)) for robot in robots}
        if self._name == "shaped":
            earlier, self._progress = self._progress, self._carrying_progress()
            for name in robots:
                paid[name] += self._progress[name] - earlier[name]
        return paid

    def _carrying_progress(self) -> dict[str, float]:
        """An advance on each load's worth, taken back when the load or the episode goes."""
        world = self._world
        farthest = hypot(world.scenario.map.width, world.scenario.map.height) / 2
        progress = dict.fromkeys(world.names, 0.0)
        for robot in world.robots:
            if robot.load in self._task.truths and not world.ended_by:
                if goal := world.scenario.area(None):
                    way = dist(robot.position, goal.nearest(*robot.position)) / (2 * farthest)
                else:
                    way = max(hypot(*robot.position) - world.scenario.goal_radius, 0) / farthest
                worth = ADVANCE_SHARE * (1 - way)
                progress[robot.name] = worth if self._task.truths[robot.load].dangerous else -worth
        return progress
