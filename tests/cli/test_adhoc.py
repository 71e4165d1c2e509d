import csv
import json
import sys
from pathlib import Path

import pytest

QUICK = "reproduce adhoc --out out --set runs=2 --set strangers=1 --set recordings=3"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--set run=2", "did you mean 'runs'"),
        ("--set runs=11", "runs"),
        ("--set stand_in=person", "slow"),
        ("--set scenario=rescue", "only for the task hazards"),
        ("--set scenario=paper", "two robots, not 5"),
        ("--sessions 1000", "use at most 277"),
        ("--seed abc", "whole number"),
    ],
)
def test_bad_input_is_refused_before_any_training(teamcollab, words, cause):
    assert cause in teamcollab(f"reproduce adhoc {words}").refusal()
    assert not Path("reproduce-adhoc").exists()


@pytest.mark.parametrize("library", ["torch", "numba"])
def test_a_missing_extra_is_named(teamcollab, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    refusal = teamcollab("reproduce adhoc").refusal()
    assert f"needs {library}" in refusal
    assert "pip install -e '.[torch,batch]'" in refusal


@pytest.mark.acceptance
@pytest.mark.timeout(1200)
def test_a_quick_run_reports_resumes_and_leaves_policies_that_play(teamcollab):
    Path("out/agents").mkdir(parents=True)
    assert "agents is in the way" in teamcollab(QUICK).refusal()
    Path("out/agents").rmdir()

    quick = f"{QUICK} --set steps=30000"
    done = teamcollab(f"{quick} --sessions 1 --json")
    data = json.loads(done.out)
    assert (done.code, data["exceptions"], data["failures"]) == (0, [], [])
    assert {each["verdict"] for each in data["findings"]} == {"undecided"}, "one scene is no proof"
    ends = {row["policy"]: row["steps"] for row in data["curves"]}
    assert (len(ends), len(set(ends.values()))) == (7, 1), "the budgets are equal"
    page = Path("out/report.html").read_text()
    assert "No person took part" in page
    rows = [row for row in data["agents"] if row["agent"] and row["figure"] == "all_partners"]
    best = max((row for row in rows if row["metric"] == "tqw"), key=lambda row: row["mean"])
    assert f"mate=agents/{best['agent']}.policy" in page

    kept = Path("out/agents/with-clone-2.policy").read_bytes()
    Path("out/agents/with-clone-2.policy").unlink()
    again = teamcollab(f"{quick} --sessions 2")
    assert "8 of 9 policies are trained" in again.err
    assert "the journal has 105 of 210" in again.err
    assert Path("out/agents/with-clone-2.policy").read_bytes() == kept
    with Path("out/sessions.csv").open() as sessions, Path("out/methods.csv").open() as methods:
        scores = [
            float(row["tqw"])
            for row in csv.DictReader(sessions)
            if row["agent"].startswith("self-play") and row["partner"] in ("slow", "noisy")
        ]
        means = {(row["method"], row["partners"]): row["mean"] for row in csv.DictReader(methods)}
    assert float(means["self-play", "Stand-ins"]) == pytest.approx(sum(scores) / 16)

    assert "another value of steps" in teamcollab(f"{QUICK} --set steps=5").refusal()
    Path("out/training/clone.json").write_text("{")
    assert "clone.json is damaged" in teamcollab(quick).refusal()
    team = "out/agents/with-population-1.policy,out/population/self-play-2-half.policy"
    assert teamcollab(f"run --scenario heavy --team {team} --json").lines[0]["errors"] == []


@pytest.mark.acceptance
@pytest.mark.timeout(3600)
def test_the_whole_experiment_trains_agents_that_lift_together(teamcollab):
    done = teamcollab("reproduce adhoc --json")
    data = json.loads(done.out)
    assert (done.code, data["exceptions"]) == (0, [])
    means = {(row["method"], row["partners"]): row["mean"] for row in data["methods"]}
    assert means["self-play", "Itself"] > 0.9
    assert min(means.values()) > 0
