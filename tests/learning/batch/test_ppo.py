"""The trainer, and what its policies are worth in the reference. All of it loads PyTorch."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from teamcollab.controllers import Registry
from teamcollab.experiments import run_session
from teamcollab.experiments.papers.adhoc.shaping import Hints
from teamcollab.learning import batch_env, load_policy
from teamcollab.learning.networks import load_network
from teamcollab.protocol import InputError
from teamcollab.world import load_scenario
from tests.learning.policies import write_policy

pytestmark = pytest.mark.acceptance

EXAMPLE = Path(__file__).parents[3] / "examples" / "train_batch.py"
EPISODES, SESSIONS = 4000, 1000


@pytest.fixture
def ppo():
    import torch

    from teamcollab.learning.ppo import PPO

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield PPO
    torch.set_num_threads(threads)


def in_the_batch_world(scenario, path, is_random=False):
    """Each world's first episode only, or short ones would count more often."""
    network = load_network(path)
    env = batch_env(scenario, EPISODES, **dict(network.interface))
    seen, info = env.reset(seed="unseen")
    qualities = np.full(EPISODES, np.nan)
    while np.isnan(qualities).any():
        logits = env.np_random.gumbel(size=info["action_mask"].shape)
        logits += 0 if is_random else network.outputs(seen)
        actions = np.where(info["action_mask"], logits, -np.inf).argmax(-1)
        seen, _, terminated, truncated, info = env.step(actions)
        is_first = (terminated | truncated) & np.isnan(qualities)
        qualities[is_first] = info["quality"][is_first]
    return qualities


def assert_keeps_its_score(scenario, path):
    registry, rules = Registry(), load_scenario(scenario)
    registry.add("trained", load_policy(path))
    batch, random = (in_the_batch_world(scenario, path, each) for each in (False, True))
    reference = np.array(
        [run_session(rules, seed, "trained", registry=registry).quality for seed in range(SESSIONS)]
    )
    kept = reference.mean() / batch.mean()
    # The delta method, for a ratio of independent means.
    spreads = (each.var(ddof=1) / len(each) / each.mean() ** 2 for each in (batch, reference))
    margin = 1.96 * kept * np.sqrt(sum(spreads))
    print(
        f"{scenario}: random {random.mean():.3f}, batch {batch.mean():.3f}, reference "
        f"{reference.mean():.3f}, kept {kept:.1%} [{kept - margin:.1%}, {kept + margin:.1%}]"
    )
    assert batch.mean() > random.mean() + 0.5
    assert kept - margin >= 0.95


@pytest.mark.timeout(1800)
def test_a_pair_that_lifts_together_keeps_its_score_in_the_reference(ppo, tmp_path):
    env = batch_env("heavy", 128, period=10)
    trainer = ppo(env, shaping=Hints(env.feature_names))
    assert [*trainer.learn()][-1].steps >= trainer.training.steps
    trainer.save(tmp_path / "pair.policy")
    assert_keeps_its_score("heavy", tmp_path / "pair.policy")


@pytest.mark.timeout(1800)
def test_the_examples_foragers_keep_their_score_in_the_reference(tmp_path):
    printed = subprocess.check_output([sys.executable, EXAMPLE, tmp_path / "a.policy"], text=True)
    print(printed)
    assert float(re.search(r"new scenes: (\S+)", printed)[1]) > 0.7
    assert_keeps_its_score("forage", tmp_path / "a.policy")


def test_each_partner_keeps_its_worlds_and_the_learner_has_both_seats_beside_it(ppo, tmp_path):
    partners = [tmp_path / f"{action}.policy" for action in ("east", "north")]
    for path in partners:
        write_policy(path, path.stem)
    env, taken = batch_env("forage", 8), []
    step = env.step
    env.step = lambda actions: taken.append(actions) or step(actions)
    (update,) = ppo(env, partners, steps=1, rollout=20).learn()
    assert update.steps == 8 * 20
    played = [
        [env.action_names[seat[0]] if len(set(seat)) == 1 else "learner" for seat in world]
        for world in np.transpose(taken, (1, 2, 0))
    ]
    turns = [["learner", "east"], ["learner", "north"], ["east", "learner"], ["north", "learner"]]
    assert played == turns * 2


def test_a_seed_gives_one_policy(ppo, tmp_path):
    def trained(seed):
        trainer = ppo(batch_env("forage", 4), steps=500, seed=seed)
        assert len([*trainer.learn()]) == 2
        trainer.save(tmp_path / "a.policy")
        return (tmp_path / "a.policy").read_text()

    assert trained(1) == trained(1) != trained(2)


def test_partners_that_do_not_fit_are_refused_by_file_and_cause(ppo, tmp_path):
    write_policy(path := tmp_path / "mate.policy", "stop")
    for arguments, partners, cause in (
        ({"period": 10}, [path], r"mate\.policy was trained with period 4, not 10"),
        ({"settings": {"objects": 3}}, path, r"mate\.policy was trained with 2 robots and 4 obj"),
        ({"settings": {"robots": 1}}, [path], "no seat for them"),
        ({}, [path] * 3, "3 need as many worlds, but envs is 2"),
        ({}, [tmp_path / "gone.policy"], r"gone\.policy"),
    ):
        with pytest.raises(InputError, match=cause):
            ppo(batch_env("forage", 2, **arguments), partners)
    with pytest.raises(InputError, match="did you mean 'steps'"):
        ppo(batch_env("forage", 2), step=5)
