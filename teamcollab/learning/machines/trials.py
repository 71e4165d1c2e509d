"""Testing policies in the grid world: each robot alone, and the two as a team."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from teamcollab.learning.machines.grid import COLLECTED, Grid, Numbers
from teamcollab.learning.machines.gridworld import Alone, Viewpoint, step_together
from teamcollab.learning.machines.machine import PARTS, Machine
from teamcollab.learning.machines.qrm import UNLEARNED
from teamcollab.learning.machines.tables import NO_OFFER, Tables, possible_actions
from teamcollab.world import Scene

EPISODE_STEPS = 100
TEAM_PRIZE, TEAM_STEP = 10, -0.01


@dataclass(frozen=True)
class Verdict:
    reward: float
    """The mean undiscounted reward of an episode."""
    success: float


class GridAgent:
    def __init__(self, machine: Machine, grid: Grid, rng: Generator) -> None:
        self.part = machine.part
        self.tables = Tables(machine)
        self._possible = possible_actions(machine, grid)
        self._grid = grid
        self._rng = rng
        self.policy: Numbers = np.full(self._possible.shape[:2], UNLEARNED)

    def begin(self, scenes: list[Scene]) -> None:
        self.view = Viewpoint.opening(self._grid, scenes, PARTS.index(self.part))
        self.states = np.zeros(len(scenes), np.intp)

    def choose(self) -> Numbers:
        where = self.states, self.view.situation(self._grid)
        possible, best = self._possible[where], self.policy[where]
        chosen = np.where(
            best == UNLEARNED, (possible * self._rng.random(possible.shape)).argmax(1), best
        )
        return np.where(self.tables.is_final[self.states], 0, chosen)


def try_alone(
    player: GridAgent, grid: Grid, scenes: list[Scene], chance: float, rng: Generator
) -> Verdict:
    """The reward is that of the robot's own machine."""
    world, tables = Alone(grid, player.part, chance, rng), player.tables
    player.begin(scenes)
    rewards, is_on = np.zeros(len(scenes)), np.ones(len(scenes), np.bool_)
    for _ in range(EPISODE_STEPS):
        world.step(player.view, player.choose(), tables.is_aided[player.states])
        fires = (rng.random(len(scenes)) < chance).astype(np.intp)
        where = player.states, player.view.label(grid), fires
        rewards += is_on * tables.reward[where]
        player.states = tables.target[where]
        is_on &= ~tables.is_final[player.states] & (player.view.status != COLLECTED)
        if not is_on.any():
            break
    return Verdict(float(rewards.mean()), float((player.view.status == COLLECTED).mean()))


def try_together(
    lifter: GridAgent, follower: GridAgent, grid: Grid, scenes: list[Scene]
) -> Verdict:
    """A shared event fires when both are ready for it. The reward is the paper's."""
    players = lifter, follower
    for player in players:
        player.begin(scenes)
    rewards, is_on = np.zeros(len(scenes)), np.ones(len(scenes), np.bool_)
    for _ in range(EPISODE_STEPS):
        step_together(grid, lifter.view, follower.view, lifter.choose(), follower.choose())
        labels = [player.view.label(grid) for player in players]
        asked, offered = (
            p.tables.offer[p.states, at] for p, at in zip(players, labels, strict=True)
        )
        fires = ((asked == offered) & (asked != NO_OFFER)).astype(np.intp)
        for player, label in zip(players, labels, strict=True):
            player.states = player.tables.target[player.states, label, fires]
        is_collected = lifter.view.status == COLLECTED
        rewards += is_on * np.where(is_collected, TEAM_PRIZE, TEAM_STEP)
        is_on &= ~is_collected
        if not is_on.any():
            break
    return Verdict(float(rewards.mean()), float((~is_on).mean()))
