"""Each wrapped environment is played beside a bare one, which says what it must return."""

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from supersuit import (
    agent_indicator_v0,
    black_death_v3,
    clip_actions_v0,
    clip_reward_v0,
    color_reduction_v0,
    concat_vec_envs_v1,
    delay_observations_v0,
    dtype_v0,
    flatten_v0,
    frame_skip_v0,
    frame_stack_v1,
    max_observation_v0,
    normalize_obs_v0,
    pad_action_space_v0,
    pad_observations_v0,
    pettingzoo_env_to_vec_env_v1,
    reshape_v0,
    resize_v1,
    sticky_actions_v0,
)

from teamcollab.learning import gym_env, parallel_env

CAMERA = {"observation": "camera", "camera_size": (32, 16)}


def make(**arguments):
    return parallel_env("forage", settings={"duration_s": 2.4}, **arguments)


def episode(env, seed=3, repeat=1):
    """(observation, reward, info) of A at each step, as both robots wander."""
    observations, infos = env.reset(seed=seed)
    # Copies, because frame_stack writes each observation into the same array.
    steps = [(observations["A"].copy(), 0, infos["A"])]
    while env.agents:
        action = 1 + (len(steps) - 1) // repeat % 8
        observations, rewards, _, _, infos = env.step(dict.fromkeys(env.agents, action))
        assert env.observation_space("A").contains(observations["A"])
        steps.append((observations["A"].copy(), rewards["A"], infos["A"]))
    return steps


def last_two(seen):
    return [np.zeros_like(seen[0]), *seen][-2:]


# The wrapper, the environment's arguments, and what it shows given all that was seen so far.
OBSERVING = {
    "frame_stack": (lambda e: frame_stack_v1(e, 2), {}, lambda s: np.concatenate(last_two(s))),
    "frame_stack of the camera": (
        lambda e: frame_stack_v1(e, 2),
        CAMERA,
        lambda s: np.concatenate(last_two(s), axis=2),
    ),
    "delay": (lambda e: delay_observations_v0(e, 1), {}, lambda s: last_two(s)[0]),
    "max": (lambda e: max_observation_v0(e, 2), CAMERA, lambda s: np.max(s[-2:], axis=0)),
    "pad_observations": (pad_observations_v0, {}, lambda s: s[-1]),
    "pad_action_space": (pad_action_space_v0, {}, lambda s: s[-1]),
    "agent_indicator": (agent_indicator_v0, {}, lambda s: [*s[-1], 1, 0]),
    "dtype": (lambda e: dtype_v0(e, np.float64), {}, lambda s: s[-1]),
    "flatten": (flatten_v0, {"observation": "occupancy"}, lambda s: s[-1].ravel()),
    "reshape": (lambda e: reshape_v0(e, (2, 35)), {}, lambda s: s[-1].reshape(2, 35)),
    "normalize": (normalize_obs_v0, {}, lambda s: (s[-1] + 1) / 2),
    "colour": (lambda e: color_reduction_v0(e, "G"), CAMERA, lambda s: s[-1][..., 1]),
    "clip_reward": (clip_reward_v0, {}, lambda s: s[-1]),
}


@pytest.mark.parametrize(("wrap", "arguments", "shown"), OBSERVING.values(), ids=OBSERVING)
def test_a_wrapper_changes_only_what_it_is_for(wrap, arguments, shown):
    bare, wrapped = episode(make(**arguments)), episode(wrap(make(**arguments)))
    assert data_equivalence([step[1:] for step in bare], [step[1:] for step in wrapped])
    for index, (observation, _, _) in enumerate(wrapped):
        expected = shown([step[0] for step in bare[: index + 1]])
        np.testing.assert_allclose(observation, expected, atol=1e-6)


def test_a_resized_grey_camera_keeps_the_picture():
    small = episode(resize_v1(color_reduction_v0(make(**CAMERA)), 16, 8))[-1][0]
    grey = episode(make(**CAMERA))[-1][0] @ [0.299, 0.587, 0.114]
    assert np.abs(small - grey.reshape(8, 2, 16, 2).mean(axis=(1, 3))).mean() < grey.std() / 3


def test_frame_skip_sums_rewards_and_gives_the_last_steps_mask():
    bare = episode(make(reward="paper"), repeat=3)
    skipped = episode(frame_skip_v0(make(reward="paper"), 3))
    assert data_equivalence([step[::2] for step in bare[::3]], [step[::2] for step in skipped])
    assert [step[1] for step in skipped[1:]] == pytest.approx([-0.03] * 4)


@pytest.mark.parametrize(
    "wrap",
    [lambda e: frame_skip_v0(e, (1, 4)), lambda e: sticky_actions_v0(e, 0.5)],
    ids=["frame_skip", "sticky_actions"],
)
def test_a_wrappers_own_chances_follow_the_seed(wrap):
    first = episode(wrap(make()))
    assert data_equivalence(first, episode(wrap(make())), exact=True)
    assert not data_equivalence(first, episode(make()))
    assert np.array_equal(first[0][0], make().reset(3)[0]["A"])

    def alone():
        env = wrap(gym_env("forage"))
        return [env.reset(seed=3), *(env.step(action) for action in range(8))]

    assert data_equivalence(alone(), alone(), exact=True)


def test_random_skips_differ_between_episodes_but_one_seed_fixes_them_all():
    def skips():
        env = frame_skip_v0(make(reward="paper"), (1, 4))
        return [tuple(step[1] for step in episode(env, seed)) for seed in (3, None, None)]

    assert skips() == skips()
    assert len(set(skips())) == 3


def test_black_death_ends_one_blank_step_later_and_plays_again():
    env = black_death_v3(make())
    for _ in range(2):
        *steps, (blank, reward, _) = episode(env)
        assert data_equivalence(steps, episode(make()))
        assert (blank.any(), reward) == (False, 0)


def test_continuous_actions_are_clipped():
    env, bare = clip_actions_v0(make(movement="continuous")), make(movement="continuous")
    for each, size in ((env, 9), (bare, 1)):
        each.reset(seed=3)
        each.step(dict.fromkeys("AB", np.full(each.action_space("A").shape, size, np.float32)))
    assert np.array_equal(env.state(), bare.state())


@pytest.mark.parametrize("processes", [0, pytest.param(2, marks=pytest.mark.acceptance)])
def test_concatenated_environments_are_seeded_apart_and_reset_with_fresh_masks(processes):
    def pooled():
        return make(partners=["idle", "bayes", "slow"])

    envs = concat_vec_envs_v1(pettingzoo_env_to_vec_env_v1(pooled()), 2, processes)
    envs.reset(seed=3)
    for step in range(12):
        observations, _, _, truncations, infos = envs.step(np.full(2, 1 + step % 8))
    assert truncations.all()
    for index, info in enumerate(infos):
        bare = pooled()
        assert np.array_equal(info.pop("terminal_observation"), episode(bare, 3 + index)[-1][0])
        first, first_infos = bare.reset()
        assert data_equivalence((observations[index], info), (first["A"], first_infos["A"]))
    envs.close()


@pytest.mark.acceptance
def test_stable_baselines_trains_both_seats_repeatably_and_the_policy_plays(tmp_path):
    from stable_baselines3 import PPO
    from stable_baselines3.common.utils import set_random_seed

    from teamcollab.experiments import run_session
    from teamcollab.learning import save_policy

    def trained(name):
        env = make(reward="paper")
        envs = pettingzoo_env_to_vec_env_v1(env)
        envs = concat_vec_envs_v1(envs, 2, base_class="stable_baselines3")
        envs.venv.reset(seed=0)
        set_random_seed(0)
        model = PPO("MlpPolicy", envs, n_steps=32, device="cpu").learn(256)
        save_policy(tmp_path / name, model, env)
        return (tmp_path / name).read_text()

    assert trained("a.policy") == trained("b.policy")
    assert run_session("forage", 0, str(tmp_path / "a.policy")).errors == ()
