"""Train both robots of `forage` as one policy with RLlib's PPO, on two Ray workers.

pip install 'ray[rllib]==2.61.*' torch
python examples/train_rllib.py pair.policy
teamcollab run --scenario forage --team pair.policy --sessions 20
"""

import sys
from statistics import fmean
from typing import Any

from teamcollab.experiments import local_ray, run_session
from teamcollab.learning import parallel_env, save_policy

WORKERS = 2
ITERATIONS = 40
TEST_SEEDS = range(10_000, 10_050)


def make_env() -> Any:
    return parallel_env("forage", reward="shaped", movement="targets", sentences=[], period=20)


def save_and_test(algorithm: Any, path: str) -> float:
    """The mean TQW of the saved policy, in scenes that training never meets."""
    module = algorithm.get_module("shared")
    save_policy(path, [*module.encoder.actor_encoder.net.mlp, *module.pi.net.mlp], make_env())
    return fmean(run_session("forage", seed, path).quality for seed in TEST_SEEDS)


def main(path: str) -> None:
    # Ray reads where to listen as it is imported, so these come after `local_ray`.
    from ray.rllib.algorithms.ppo import PPOConfig
    from ray.rllib.env.wrappers.pettingzoo_env import ParallelPettingZooEnv
    from ray.tune import register_env

    register_env("forage", lambda _: ParallelPettingZooEnv(make_env()))
    algorithm = (
        PPOConfig()
        .environment("forage")
        .env_runners(num_env_runners=WORKERS, num_envs_per_env_runner=8)
        .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
        .rl_module(model_config={"fcnet_hiddens": [64, 64], "vf_share_layers": False})
        .training(train_batch_size_per_learner=1024, minibatch_size=256, num_epochs=10)
        .training(lr=1e-3, gamma=0.95, lambda_=0.95, entropy_coeff=0.01, use_kl_loss=False)
        .training(clip_param=0.2, vf_loss_coeff=0.5, grad_clip=0.5)
        .debugging(seed=0)
        .build_algo()
    )
    before = save_and_test(algorithm, path)
    for iteration in range(1, ITERATIONS + 1):
        mean = algorithm.train()["env_runners"].get("episode_return_mean", 0)
        print(f"iteration {iteration}: mean return {mean:.2f}", flush=True)
    print(f"Mean TQW over {len(TEST_SEEDS)} new scenes")
    print(f"untrained {before:.2f}")
    print(f"trained   {save_and_test(algorithm, path):.2f}")
    algorithm.stop()


if __name__ == "__main__":
    with local_ray(WORKERS):
        main(sys.argv[1] if len(sys.argv) > 1 else "pair.policy")
