"""Train a policy for the `forage` scenario with Stable-Baselines3's PPO, on one core.

python examples/train_forager.py forager.policy
teamcollab run --scenario forage --team forager.policy,partner
"""

import sys
from statistics import fmean
from typing import Any

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

from teamcollab.controllers import Controller, Registry
from teamcollab.experiments import run_session
from teamcollab.learning import PolicyController, gym_env, load_policy, save_policy
from teamcollab.learning.single import SingleEnv

STEPS = 120_000
TEST_SEEDS = range(10_000, 10_100)


def make_env() -> SingleEnv:
    return gym_env(
        "forage", team="remote,idle", reward="shaped", movement="targets", sentences=[], period=20
    )


class RandomPolicy(PolicyController):
    interface = make_env().mission.interface

    def choose(self, observation: Any, mask: Any) -> Any:
        return self.rng.choice(np.flatnonzero(mask).tolist())


def mean_quality(controller: type[Controller]) -> float:
    """The TQW of the controller beside an idle robot, in scenes that training never meets."""
    registry = Registry()
    registry.add("tested", controller)
    return fmean(
        run_session("forage", seed, "tested,idle", registry=registry).quality for seed in TEST_SEEDS
    )


def main(path: str) -> None:
    torch.set_num_threads(1)
    envs = make_vec_env(make_env, n_envs=16, seed=0)
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=256,
        learning_rate=1e-3,
        gamma=0.95,
        ent_coef=0.01,
        seed=0,
        device="cpu",
        verbose=1,
    )
    model.learn(STEPS, log_interval=10)
    save_policy(path, model, make_env())
    print(f"Mean TQW over {len(TEST_SEEDS)} new scenes")
    print(f"random  {mean_quality(RandomPolicy):.2f}")
    print(f"trained {mean_quality(load_policy(path)):.2f}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "forager.policy")
