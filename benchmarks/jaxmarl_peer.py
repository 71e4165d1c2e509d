"""JaxMARL's side of `benchmarks.batch`, which runs this file in JaxMARL's own virtual environment.

For each line that it reads, it takes a turn, and prints its agent-steps and its CPU seconds.
"""

import sys
from itertools import count
from time import process_time
from typing import Any

import jax
import jaxmarl

AGENTS = 5
ENVS, STEPS = map(int, sys.argv[1:])

env = jaxmarl.make("MPE_simple_spread_v3", num_agents=AGENTS, num_landmarks=AGENTS)


def step(carried: Any, drawn: Any) -> Any:
    keys, actions = drawn
    by_agent = dict(zip(env.agents, actions, strict=True))
    observations, state, rewards, dones, _ = jax.vmap(env.step)(keys, carried[1], by_agent)
    # Carried, the observations are computed at every step but need not be stored.
    return (observations, state), (rewards, dones["__all__"])


def draw(key: Any) -> Any:
    for_steps, for_actions = jax.random.split(key)
    choices = env.action_space(env.agents[0]).n
    actions = jax.random.randint(for_actions, (STEPS, AGENTS, ENVS), 0, choices)
    return jax.random.split(for_steps, (STEPS, ENVS)), actions


def main() -> None:
    play = jax.jit(lambda carried, drawn: jax.lax.scan(step, carried, drawn))
    carried = jax.vmap(env.reset)(jax.random.split(jax.random.key(0), ENVS))
    for turn, _ in zip(count(1), sys.stdin):
        drawn = jax.block_until_ready(draw(jax.random.key(turn)))
        started = process_time()
        carried, _ = jax.block_until_ready(play(carried, drawn))
        print("turn", STEPS * ENVS * AGENTS, process_time() - started, flush=True)


if __name__ == "__main__":
    main()
