"""Agent-steps a second of the batch world, beside JaxMARL's `simple_spread`, on one core.

Run from the checkout, on Linux: make benchmark-batch

Each plays random valid actions. The CPU time of stepping and resetting counts. That of compiling
and of drawing the actions does not. They take turns, as a shared machine's speed wanders.
"""

import os
import resource
import subprocess
import sys
from pathlib import Path
from time import process_time

import numpy as np

from teamcollab.learning import batch_env

ENVS, MORE_ENVS = 256, 2560
TURN_STEPS = 100
TURNS = 60
"""A whole episode of `paper`, so that every world is reset in the time that counts."""
MOST_MB = 500
MOST_GROWTH = 1.25
"""In the cost of an agent-step, from `ENVS` to `MORE_ENVS`."""


class Runner:
    steps = 0
    spent_s = 0.0

    @property
    def speed(self) -> float:
        return self.steps / self.spent_s


class Ours(Runner):
    def __init__(self, envs: int) -> None:
        self.env, self.rng = batch_env("paper", envs), np.random.default_rng(0)
        self.env.reset()
        self.env.step(np.zeros((envs, len(self.env.agents)), int))
        started = process_time()
        _, self.info = self.env.reset(seed=0)
        self.spent_s, self.episodes = process_time() - started, 0

    def take_turn(self) -> None:
        for _ in range(TURN_STEPS):
            mask = self.info["action_mask"]
            actions = (self.rng.random(mask.shape, np.float32) * mask).argmax(-1)
            started = process_time()
            _, _, terminations, truncations, self.info = self.env.step(actions)
            self.spent_s += process_time() - started
            self.steps += actions.size
            self.episodes += int((terminations | truncations).sum())


class Peer(Runner):
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        # The first turns compile.
        self.take_turn()
        self.take_turn()
        self.steps, self.spent_s = 0, 0.0

    def take_turn(self) -> None:
        assert self.process.stdin
        assert self.process.stdout
        print(file=self.process.stdin, flush=True)
        _, steps, spent_s = next(a for a in self.process.stdout if a.startswith("turn ")).split()
        self.steps += int(steps)
        self.spent_s += float(spent_s)


def race(*runners: Ours | Peer) -> None:
    for _ in range(TURNS):
        for runner in runners:
            runner.take_turn()
    assert all(each.episodes >= each.env.envs for each in runners if isinstance(each, Ours))


def main(peer_python: str) -> int:
    # The peer inherits this.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    script = str(Path(__file__).with_name("jaxmarl_peer.py"))
    command = [peer_python, "-I", script, str(ENVS), str(TURN_STEPS)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as jax:
        ours, peer = Ours(ENVS), Peer(jax)
        race(ours, peer)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{f'TeamCollab paper, {ENVS} worlds':<40}{ours.speed:10,.0f} agent-steps a second")
    ratio = ours.speed / peer.speed
    print(
        f"{f'JaxMARL simple_spread, {ENVS} worlds':<40}{peer.speed:10,.0f}; ours is {ratio:.2f} x"
    )
    print(f"Our peak memory: {peak_mb:.0f} MB")
    few, many = Ours(ENVS), Ours(MORE_ENVS)
    race(few, many)
    growth = few.speed / many.speed
    print(f"With {MORE_ENVS} worlds, an agent-step costs {growth:.2f} x as much")
    return int(not (ratio > 1 and peak_mb < MOST_MB and growth <= MOST_GROWTH))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
