"""The rewards to choose from. They are made from the truth, so they exist only in training."""

from collections.abc import Callable, Sequence
from math import hypot

from teamcollab.protocol import InputError, RobotScore, Score
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.world import World

Reward = Callable[[Score, Score, str], float]
"""The score before a step, the score after it, and the robot to reward."""

_PAPER_PRIZE, _PAPER_STEP = 10, -0.01
_CARRYING_SHARE = 0.5


def _net(score: Score | RobotScore) -> int:
    return score.dangerous_collected - score.benign_collected - score.dangerous_dropped


def _own_net(score: Score, robot: str) -> int:
    return next(_net(each) for each in score.robots if each.name == robot)


def _own(before: Score, after: Score, robot: str) -> float:
    return 0 if after is before else _own_net(after, robot) - _own_net(before, robot)


def _paper(before: Score, after: Score, robot: str) -> float:
    return _PAPER_PRIZE * (after.dangerous_collected - before.dangerous_collected) or _PAPER_STEP


_NAMED: dict[str, Reward] = {
    "team": lambda before, after, robot: 0 if after is before else _net(after) - _net(before),
    "own": _own,
    "shaped": _own,
    "tqw": lambda before, after, robot: after.tqw - before.tqw,
    "score": lambda before, after, robot: after.team_score,
    "paper": _paper,
}


class RewardFunction:
    """Call `start` with each episode's world, and `pay` after each step."""

    def __init__(self, reward: str | Reward) -> None:
        name = None if callable(reward) else str(reward).strip().lower()
        if name is not None and name not in _NAMED:
            raise InputError(
                f"no reward is called {quote(reward)}: {did_you_mean(name, [*_NAMED])}"
            )
        self._reward = reward if callable(reward) else _NAMED[name or ""]
        self._name = name

    def start(self, world: World) -> None:
        self._world = world
        self._score = world.task.score()
        self._tally = 0
        self._progress = dict.fromkeys(world.names, 0.0)

    def pay(self, robots: Sequence[str]) -> dict[str, float]:
        world, before = self._world, self._score
        if self._name == "score" and not world.ended_by:
            return dict.fromkeys(robots, 0.0)
        tally = 0
        for robot in world.robots:
            tally += len(world.task.collected[robot.name]) + robot.faults
        # Scoring is slow, and what the named rewards take from it seldom changes.
        if tally != self._tally or world.ended_by or self._name is None:
            self._tally, self._score = tally, world.task.score()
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
            if robot.load and not world.ended_by:
                way = max(hypot(*robot.position) - world.scenario.goal_radius, 0) / farthest
                worth = _CARRYING_SHARE * (1 - way)
                progress[robot.name] = worth if robot.load.start.dangerous else -worth
        return progress
