from pathlib import Path
from statistics import fmean, stdev

import pytest

from teamcollab.experiments.batches.batch import Execution, run_batch
from teamcollab.experiments.conditions import build_condition, count_seeds
from teamcollab.experiments.papers import Request, find_paper

pytestmark = [pytest.mark.acceptance, pytest.mark.timeout(1800)]
TEAM = Path(__file__).parents[2] / "examples" / "agentspeak" / "team.asl"


def test_the_shipped_team_is_short_and_good_enough():
    assert len(TEAM.read_text().splitlines()) <= 110
    batch = run_batch(
        [build_condition("paper", str(TEAM), {})], count_seeds("10000", 200), Execution()
    )
    results = [outcome.result for _, outcome in batch]
    assert not any(result.errors or result.ended_by != "vote" for result in results)
    scores = [result.tqw for result in results]
    print(f"mean TQW {fmean(scores):.3f}, standard deviation {stdev(scores):.3f}")
    assert fmean(scores) >= 0.40


def test_the_papers_findings_hold(tmp_path):
    found = find_paper("agentspeak")(Request(tmp_path, "10000", None, Execution()))
    print(found.text)
    spreading, waits = found.data["spreading"], found.data["starvation"]
    assert all(max(row) - min(row) <= 1 for row in spreading["with the delay"]["attackers"])
    assert spreading["without it"]["gap"] > 3
    fair, greedy = (waits[policy]["heavy"]["mean_wait_s"] for policy in waits)
    assert greedy > 1.5 * fair
