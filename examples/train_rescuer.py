"""Train a policy for `small-rescue.yaml` with Stable-Baselines3's PPO, on one core.

python examples/train_rescuer.py rescuer.policy
teamcollab run --scenario examples/small-rescue.yaml --team rescuer.policy,partner
"""

import sys
from pathlib import Path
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
from teamcollab.world import load_scenario

SCENARIO = load_scenario(Path(__file__).with_name("small-rescue.yaml"))
STEPS = 100_000
TEST_SEEDS = range(10_000, 10_100)


def make_env() -> SingleEnv:
    return gym_env(
        SCENARIO, team="remote,idle", reward="shaped", movement="targets", sentences=[], period=20
    )


class RandomPolicy(PolicyController):
    interface = make_env().mission.interface

    def choose(self, observation: Any, mask: Any) -> Any:
        return self.rng.choice(np.flatnonzero(mask).tolist())


def mean_quality(controller: type[Controller]) -> float:
    """Beside an idle robot, in scenes that training never meets."""
    registry = Registry()
    registry.add("tested", controller)
    return fmean(
        run_session(SCENARIO, seed, "tested,idle", registry=registry).quality for seed in TEST_SEEDS
    )


def main(path: str) -> None:
    torch.set_num_threads(1)
    envs = make_vec_env(make_env, n_envs=16, seed=0)
    tuning: dict[str, Any] = {"learning_rate": 1e-3, "gamma": 0.95, "ent_coef": 0.01}
    model = PPO(
        "MlpPolicy", envs, n_steps=128, batch_size=256, seed=0, device="cpu", verbose=1, **tuning
    )
    model.learn(STEPS, log_interval=10)
    save_policy(path, model, make_env())
    print(f"Mean quality over {len(TEST_SEEDS)} new scenes")
    print(f"random  {mean_quality(RandomPolicy):.2f}")
    print(f"trained {mean_quality(load_policy(path)):.2f}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "rescuer.policy")
