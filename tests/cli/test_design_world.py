"""Effort and verdicts in `compare`, and `reproduce design-world`."""

import csv
import json
from pathlib import Path

import pytest

SMALL = "--set robots=3 --set objects=4 --set duration_s=15 --jobs 1"


def rows(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


@pytest.mark.acceptance
def test_compare_prices_effort_and_judges_a_strategy_across_sizes_of_memory(teamcollab):
    Path("design.yaml").write_text("teams: [tempdiv, idle]\ncosts: {message: 9, inference: 2}\n")
    done = teamcollab(
        f"compare design.yaml {SMALL} --sweep options.memory=2,16,null --sessions 5 "
        "--cost message=100 --cost Retrieval=0.001 --json"
    )
    for row in rows("comparison/sessions.csv"):
        figure = {key: float(row[key]) for key in ("sentences", "inferences", "retrievals")}
        effort = 100 * figure["sentences"] + 2 * figure["inferences"] + figure["retrievals"] / 1000
        assert float(row["performance"]) == pytest.approx(10 * float(row["team_score"]) - effort)
        has_memory = row["team"] == "tempdiv" and row["options.memory"] != "null"
        assert (figure["retrievals"] > 0) == has_memory
    # At that price, saying nothing wins.
    assert json.loads(done.out)["verdicts"] == [
        {"strategy": "idle", "baseline": "tempdiv", "verdict": "beneficial"}
        | {"better_at": [2, 16], "worse_at": []}
    ]
    assert "<strong>beneficial at 2, 16</strong>" in Path("comparison/report.html").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("compare --team bayes --cost mesage=1", "did you mean 'message'"),
        ("compare --team bayes --cost message=-1", "message"),
        ("run --team bayes --set options.memory=17", "16"),
        ("reproduce design-world --set task=standrd", "did you mean 'standard'"),
        ("reproduce design-world --set strategy=explicit", "file.py:Class"),
        ("reproduce design-world --set strategy=mine.py:Unlucky", "no Strategy subclass"),
        ("reproduce design-world --sessions 5000", "2,000"),
    ],
)
def test_a_mistake_is_named(teamcollab, words, cause):
    assert cause in teamcollab(words).refusal()


@pytest.mark.acceptance
def test_the_documented_strategy_joins_the_four_in_a_report(teamcollab):
    manual = (Path(__file__).parents[2] / "docs" / "design-world.md").read_text()
    Path("polite.py").write_text(manual.split("```python\n")[1].split("```")[0])
    done = teamcollab("reproduce design-world --sessions 2 --set strategy=polite.py:Polite --out o")
    assert "Two Polite agents" in done.out
    assert "Now for the study.\n         (open agent-bill agent-kim room-1)" in done.out
    assert len(rows("o/dialogues.csv")) == 5 * 5 * 16 * 2
    drawn = {path.stem for path in Path("o").glob("*.svg")}
    assert drawn == {*(f"figure-{number}" for number in range(4, 9)), "chosen", "plan"}
    assert Path("o/report.html").read_text().count("<img") == len(drawn)


@pytest.mark.acceptance
def test_the_verdicts_of_figures_5_to_8_are_the_papers(teamcollab):
    figures = json.loads(teamcollab("reproduce design-world --seed 10000 --json").out)["figures"]
    assert len(figures) == 4
    for figure in figures:
        assert figure["published"].startswith(figure["verdict"]), figure
