"""The rewards to choose from. They are made from the truth, so they exist only in training."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import dist, hypot
from typing import Any

from teamcollab.protocol import InputError, Rules
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.world import World
from teamcollab.world.bodies import Robot
from teamcollab.world.task import Tally

Reward = Callable[[Any, Any, str], float]
"""How the team stood before a step, how it stands after it, and the robot to reward."""

ADVANCE_SHARE = 0.5
"""How much of a thing's worth `shaped` pays in advance, at most."""


class Paymaster(ABC):
    """Call `start` with each episode's world, and `pay` after each step."""

    @abstractmethod
    def start(self, world: World) -> None: ...

    @abstractmethod
    def pay(self, robots: Sequence[str]) -> dict[str, float]: ...


def reward_name(reward: str | Reward, known: Sequence[str]) -> str | None:
    """None for a function. Raises InputError for a name that is not known."""
    if callable(reward):
        return None
    name = str(reward).strip().lower()
    if name not in known:
        raise InputError(f"no reward is called {quote(reward)}: {did_you_mean(name, [*known])}")
    return name


class TallyRewards(Paymaster):
    """Those of any task. A function is given two `Tally`s."""

    def __init__(self, reward: str | Reward, rules: Rules) -> None:
        self._measures = [key[6:] for key in rules.words if key.startswith("score.")]
        named: dict[str, Reward] = {name.lower(): _change_in(name) for name in self._measures}
        named |= dict.fromkeys(("team", "quality"), lambda old, new, _: new.quality - old.quality)
        named |= {"own": self._own, "shaped": self._own, "score": self._final_score}
        self._name = reward_name(reward, list(named))
        self._reward = reward if callable(reward) else named[self._name or ""]
        self._own_measure = ""

    def start(self, world: World) -> None:
        self._world, self._tally = world, world.tally()
        self._advances = dict.fromkeys(world.names, 0.0)
        if self._name in ("own", "shaped"):
            own = [name for measures in self._tally.robots.values() for name in measures]
            if not own:
                raise InputError(
                    f"reward: {self._name} needs each robot's own measures, and "
                    f"{world.scenario.task} gives none; use team"
                )
            self._own_measure = next((name for name in self._measures if name in own), own[0])

    def pay(self, robots: Sequence[str]) -> dict[str, float]:
        world, before = self._world, self._tally
        self._tally = world.tally()
        paid = {robot: float(self._reward(before, self._tally, robot)) for robot in robots}
        if self._name == "shaped":
            earlier = self._advances
            self._advances = {robot.name: self._advance(robot) for robot in world.robots}
            for name in robots:
                paid[name] += self._advances[name] - earlier[name]
        return paid

    def _own(self, before: Tally, after: Tally, robot: str) -> float:
        old, new = (
            each.robots.get(robot, {}).get(self._own_measure, 0) for each in (before, after)
        )
        return new - old

    def _final_score(self, before: Tally, after: Tally, robot: str) -> float:
        return after.quality * self._world.tsw if self._world.ended_by else 0

    def _advance(self, robot: Robot) -> float:
        """On the job or the load in hand. It is taken back when that or the episode goes."""
        rules, wanted = self._world.scenario, self._tally.wanted
        if self._world.ended_by:
            return 0
        if job := robot.job:
            # A job that earns nothing itself is there to open the way to something that does.
            worth = rules.kinds[job.kind].actions[job.verb].points or 1
            return ADVANCE_SHARE * worth * job.thing.progress.get(job.verb, 0)
        if not (robot.load and robot.load.kind):
            return 0
        kind = rules.kinds[robot.load.kind]
        is_due = bool(wanted and wanted[0] in rules.lineage(robot.load.kind))
        worth = kind.points if wanted is None else is_due
        way = dist(robot.position, rules.centre_of(kind.goes_to))
        return ADVANCE_SHARE * worth * (1 - way / hypot(rules.map.width, rules.map.height))


def _change_in(measure: str) -> Reward:
    return lambda old, new, _: new.measures.get(measure, 0) - old.measures.get(measure, 0)
