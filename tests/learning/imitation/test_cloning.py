"""We have no people's play, so the scripted `tempdiv` stands in for it."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from teamcollab.experiments import run_session
from teamcollab.learning import clone, demonstrations, parallel_env
from teamcollab.learning.imitation.symmetry import Turner, symmetries_of
from teamcollab.learning.networks import load_network
from teamcollab.world import load_scenario
from tests.serving import TEAMCOLLAB, clean_environment
from tests.world.yard import yard

CLONE = Path(__file__).with_name("clone.policy")
RANDOM = f"{Path(__file__).parents[1] / 'policies.py'}:RandomValid"
UNSEEN = 10_000


def recorded(folder, scenario, sessions):
    for seed in range(sessions):
        run_session(scenario, seed, "tempdiv", record=folder / f"{seed}.jsonl")
    return folder


def quality(scenario, team, sessions):
    """The mean, and half its 95% interval."""
    results = [run_session(scenario, UNSEEN + n, str(team)) for n in range(sessions)]
    assert not any(result.errors for result in results)
    values = [result.quality for result in results]
    return np.mean(values), stats.sem(values) * stats.t.ppf(0.975, sessions - 1)


def test_a_stored_clone_still_collects():
    """It was cloned on `forage`, with narrow layers. Never make it anew to get this to pass."""
    assert quality(load_scenario("forage", {"duration_s": 20}), CLONE, 4)[0] > 0.6


def test_a_network_gives_many_observations_what_it_gives_each():
    seen, network = list(parallel_env("forage").reset(seed=0)[0].values()), load_network(CLONE)
    assert np.allclose(network.outputs(np.array(seen)), [*map(network.outputs, seen)], atol=1e-4)


def test_a_map_has_the_symmetries_that_it_looks_to_have():
    found = {name: symmetries_of(load_scenario(name)) for name in ("paper", "pair")}
    assert found == {"paper": set(range(8)), "pair": {0, 6}}
    assert symmetries_of(yard([(0, 0)], walls=[(5, 1, 5, 3)])) == {0}


def test_a_turned_step_is_that_of_the_turned_scene():
    def shown(robot, mate, thing):
        robots = {"A": {"position": robot}, "B": {"position": mate}}
        settings = {"scripted_robots": robots, "scripted_objects": {1: {"position": thing}}}
        env = parallel_env("forage", settings=settings | {"objects": 1})
        return env, env.reset(seed=0)[0]["A"]

    env, seen = shown([1, 0.5], [-1, 0], [3, 2])
    row = [("observation", "f4", len(seen)), ("label", int), ("velocity", "f4", 2)]
    rows = np.array([(seen, env.action_names.index("east"), (1, 0))] * 9, row)
    Turner(env.feature_names, env.action_names, [5]).turn(rows, np.random.default_rng(0))
    turned = next(each for each in rows if env.action_names[each["label"]] == "north")
    places = [n for n, name in enumerate(env.feature_names) if "heading" not in name]
    swapped = shown([0.5, 1], [0, -1], [2, 3])[1]
    assert np.allclose(turned["observation"][places], swapped[places])
    assert turned["velocity"].tolist() == [0, 1]


@pytest.mark.acceptance
@pytest.mark.parametrize("movement", ["discrete", "targets", "continuous"])
def test_a_seed_gives_one_clone_which_is_tested_on_whole_sessions(tmp_path, movement):
    found = demonstrations(recorded(tmp_path, "forage", 3), {"movement": movement}, who="tempdiv")
    first, again = (clone(found, tmp_path / f"{n}.policy", updates=10, seed=4) for n in "ab")
    assert first.path.read_bytes() == again.path.read_bytes()
    (session,) = first.held_out_sessions
    assert first.held_out_steps == sum(e.steps for e in found.episodes if e.session == session)
    assert first.training_steps + first.held_out_steps == found.steps
    assert quality(load_scenario("forage", {"duration_s": 2}), first.path, 2)[0] == 0


@pytest.mark.acceptance
def test_the_commands_make_a_clone_that_beats_random_play_on_forage(tmp_path):
    def command(*words):
        options = {"cwd": tmp_path, "env": clean_environment(), "text": True}
        return subprocess.check_output([TEAMCOLLAB, *words], **options)

    recorded(tmp_path, "forage", 100)
    assert "Sessions: 100" in command("demonstrations", ".", "--who", "tempdiv")
    assert "Majority baseline" in command("clone", "play.demos")
    own, random = (quality("forage", team, 30) for team in (tmp_path / "clone.policy", RANDOM))
    print(own, random, quality("forage", "tempdiv", 30))
    assert own[0] - own[1] > random[0] + random[1] + 0.3


@pytest.mark.acceptance
@pytest.mark.timeout(1800)
def test_a_clone_of_tempdiv_is_far_better_than_random_play_on_paper(tmp_path):
    found = demonstrations(recorded(tmp_path, "paper", 40), who="tempdiv")
    cloned = clone(found, tmp_path / "clone.policy")
    assert cloned.accuracy > 3 * cloned.baseline
    own, random = (quality("paper", team, 12) for team in (cloned.path, RANDOM))
    print(cloned.summary(), own, random, quality("paper", "tempdiv", 12))
    assert own[0] - own[1] > random[0] + random[1]
    assert own[0] > random[0] + 0.2
