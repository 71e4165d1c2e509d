from pathlib import Path

import numpy as np
import pytest

from teamcollab.experiments import cross_play, run_session
from teamcollab.experiments.papers.adhoc.design import (
    METHODS,
    SELF_PLAY,
    WITH_POPULATION,
    Design,
    Experiment,
    Run,
)
from teamcollab.experiments.papers.adhoc.findings import (
    ALL,
    CLAIMS,
    ITSELF,
    estimate_sum,
    judge,
    shares_carried,
)


def test_heavy_takes_both_robots():
    assert run_session("heavy", 0, "bayes").quality == 1
    assert run_session("heavy", 0, "bayes,idle").quality == 0


def test_deliveries_are_credited_to_the_agent_in_whichever_seat_it_has():
    light = {"weight_decay": 0}
    played = cross_play("heavy", ["bayes", "idle"], ["idle"], settings=light, sessions=1)
    design = Design({"a": [Run(Path("bayes"))], "b": [Run(Path("idle"))]}, [])
    assert shares_carried(played, design) == {"a": 1, "b": None}


def test_no_held_out_partner_is_met_in_training_or_shares_a_seed():
    experiment = Experiment()
    design = Design.of(experiment)
    made, met = set(), set()
    for stage in design.stages:
        met |= {path for run in stage for path in run.partners}
        assert met <= made
        made |= {path for run in stage for path in (run.policy, *run.checkpoints)}
    held_out = {each for group in design.partners.values() for each in group}
    assert not held_out & {*met, *design.agents}
    seeds = [experiment.seed_of(run.name) for stage in design.stages for run in stage]
    assert len(set(seeds)) == len(seeds) == 23


@pytest.mark.parametrize(("between_runs", "between_scenes"), [(0.1, 0.0), (0.0, 0.1), (0.05, 0.1)])
def test_an_interval_covers_the_truth_whether_runs_or_scenes_differ(between_runs, between_scenes):
    rng, covered = np.random.default_rng(0), []
    for _ in range(300):
        noise = rng.normal(0, between_runs, (6, 1)) + rng.normal(0, between_scenes, 20)
        found = estimate_sum([0.5 + noise + rng.normal(0, 0.02, (6, 20))])
        covered.append(found.low <= 0.5 <= found.high)
    assert 0.92 <= np.mean(covered) <= 0.99


def test_a_failed_session_takes_its_scene_out_and_one_run_gives_no_interval():
    found = estimate_sum([np.array([[0.2, np.nan, 0.4], [0.4, 1, 0.6]])])
    assert (found.n, found.mean) == (2, pytest.approx(0.4))
    assert estimate_sum([np.array([[0.2, 0.3, 0.4]])]).low is None
    assert estimate_sum([np.full((2, 2), np.nan)]).mean is None


def test_verdicts_follow_the_scores():
    rng = np.random.default_rng(0)
    groups = {group for claim in CLAIMS for _, group in (claim.higher, claim.lower)}
    tables = {(m, g): rng.normal(0.5, 0.05, (6, 20)) for m in METHODS for g in groups}
    assert {each.verdict for each in judge(tables)} == {"undecided"}
    tables[SELF_PLAY, ITSELF] += 0.3
    tables[WITH_POPULATION, ALL] -= 0.3
    verdicts = [each.verdict for each in judge(tables)]
    assert verdicts == ["holds", "holds", "undecided", "does not hold", "does not hold"]
