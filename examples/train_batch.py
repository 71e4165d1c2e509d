"""Train both robots of `forage` as one policy, with PPO in the batch world, on one core.

python examples/train_batch.py pair.policy
teamcollab compare --scenario forage --agent pair.policy --partner bayes --partner slow

Name more `.policy` files to train beside those frozen partners instead.
"""

import sys
from statistics import fmean

import torch

from teamcollab.experiments import run_session
from teamcollab.learning import batch_env
from teamcollab.learning.ppo import PPO

TEST_SEEDS = range(10_000, 10_100)


def main(path: str = "pair.policy", *partners: str) -> None:
    torch.set_num_threads(1)
    env = batch_env("forage", envs=128, reward="shaped", sentences=[], period=10)
    ppo = PPO(env, partners, steps=2_000_000, seed=0)
    qualities: list[float] = []
    for update in ppo.learn():
        qualities += update.qualities
        if len(qualities) >= 1000:
            print(f"{update.steps:>9,} steps: TQW {fmean(qualities):.2f} in the batch world")
            qualities = []
    ppo.save(path)
    team = [path, partners[0] if partners else path]
    quality = fmean(run_session("forage", seed, team).quality for seed in TEST_SEEDS)
    print(f"Mean TQW in the reference, over {len(TEST_SEEDS)} new scenes: {quality:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
