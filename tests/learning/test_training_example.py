import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from teamcollab.experiments import run_session
from teamcollab.learning import gym_env, load_policy, parallel_env, save_policy
from teamcollab.protocol import InputError

pytestmark = pytest.mark.acceptance

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_forager.py"


@pytest.mark.timeout(1200)
def test_the_example_ends_well_above_random_and_its_policy_plays(tmp_path):
    path = tmp_path / "forager.policy"
    printed = subprocess.check_output([sys.executable, EXAMPLE, path], text=True)
    quality = dict(re.findall(r"^(random|trained) +(\S+)$", printed, re.MULTILINE))
    assert float(quality["trained"]) > max(0.7, 4 * float(quality["random"]))
    assert run_session("forage", 10_000, [str(path), "bayes"]).errors == ()


@pytest.mark.timeout(1200)
def test_a_small_rescue_is_learned_well_above_random_and_its_policy_plays(tmp_path):
    path, example = tmp_path / "rescuer.policy", EXAMPLE.with_name("train_rescuer.py")
    printed = subprocess.check_output([sys.executable, example, path], text=True)
    quality = dict(re.findall(r"^(random|trained) +(\S+)$", printed, re.MULTILINE))
    assert float(quality["trained"]) > max(0.5, 3 * float(quality["random"]))
    assert run_session(EXAMPLE.with_name("small-rescue.yaml"), 1, str(path)).errors == ()


@pytest.mark.parametrize("movement", ["discrete", "continuous"])
def test_a_saved_policy_chooses_what_its_model_would(tmp_path, movement):
    from stable_baselines3 import DQN, PPO

    env = gym_env("forage", movement=movement)
    model = PPO("MlpPolicy", env, seed=0, device="cpu")
    save_policy(tmp_path / "a.policy", model, env)
    kind = load_policy(tmp_path / "a.policy")
    saved = kind("A", env.mission.scenario.public(()), None, kind.Options(greedy=True))
    env.observation_space.seed(0)
    for observation in (env.observation_space.sample() for _ in range(50)):
        chosen = saved.choose(observation, np.ones(len(env.mission.action_names)))
        assert chosen == pytest.approx(model.predict(observation, deterministic=True)[0], abs=1e-5)
    with pytest.raises(InputError, match="subclass PolicyController"):
        save_policy(tmp_path / "b.policy", DQN("MlpPolicy", gym_env("forage"), buffer_size=1), env)


def test_saving_warns_of_what_the_policy_would_play_without(tmp_path):
    from gymnasium.wrappers import NormalizeObservation
    from stable_baselines3 import PPO
    from stable_baselines3.common.torch_layers import FlattenExtractor
    from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize
    from supersuit import normalize_obs_v0

    class Doubling(FlattenExtractor):
        def forward(self, observations):
            return 2 * observations

    def ppo(seen, **own):
        return PPO("MlpPolicy", seen, device="cpu", policy_kwargs=own)

    env, path = gym_env("forage"), tmp_path / "a.policy"
    envs = DummyVecEnv([lambda: env])
    for model, given, lost in [
        (ppo(VecNormalize(envs)), env, "VecNormalize"),
        (ppo(NormalizeObservation(env)), env, "wrapper"),
        (ppo(env).policy, normalize_obs_v0(parallel_env("forage")), "wrapper"),
        (ppo(env, features_extractor_class=Doubling), env, "Doubling"),
    ]:
        with pytest.warns(UserWarning, match=f"a.policy will not play as it was trained.*{lost}"):
            save_policy(path, model, given)
    model = ppo(VecNormalize(envs, norm_obs=False))
    save_policy(path, model, env)
    for arguments, cause in [
        ((model, path, env), "the file's name first"),
        ((path, model.policy.state_dict(), env), "not its state_dict"),
        ((path, model, envs), "before any vector wrapper"),
    ]:
        with pytest.raises(InputError, match=cause):
            save_policy(*arguments)
