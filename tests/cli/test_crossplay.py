import json
from pathlib import Path
from statistics import fmean, stdev

import pytest
from scipy import stats

from teamcollab.experiments import cross_play, heat_map, run_session
from teamcollab.experiments.batches.batch import Execution
from teamcollab.experiments.comparison.design import Design, Sources
from teamcollab.experiments.crossplay.grid import build_grid
from teamcollab.world import load_scenario
from tests.browser.chromium import chromium, serious_accessibility_faults
from tests.cli.test_compare import table
from tests.learning.policies import write_policy

SHORT = "--scenario forage --set duration_s=2 --jobs 1"
STUDY = """\
scenario: forage
set: {duration_s: 2}
agents: saved
partners:
  still: idle
  same: ./saved/step-9.policy
  careful: {controller: tempdiv, options: {threshold: 0.7}}
metrics: distance
sessions: 2
"""


def grid_of(**design):
    return build_grid(Design.checked({"scenario": "forage"} | design, ""), Sources())


def test_a_rectangle_from_a_file_has_the_figures_of_its_sessions_and_resumes(teamcollab):
    Path("study").mkdir()
    write_policy("study/saved/step-10.policy", "east")
    write_policy("study/saved/step-9.policy", "north")
    Path("study/cross.yaml").write_text(STUDY)
    first = teamcollab("compare study/cross.yaml --jobs 1")
    assert first.code == 0
    done = teamcollab("compare study/cross.yaml --jobs 1 --sessions 3 --json")
    assert done.err.startswith("Resuming: the journal has 24 of 36")
    summary, scenario = json.loads(done.out), load_scenario("forage", {"duration_s": 2})

    def metres(*seats):
        seats = [f"study/saved/{s}.policy" if "step" in s else s for s in seats]
        teams = (seats, seats[::-1])
        return [fmean(run_session(scenario, n, t).distance_m for t in teams) for n in range(3)]

    def row(name, **wanted):
        wanted["metric"] = "distance_m"
        (found,) = (each for each in summary[name] if wanted.items() <= each.items())
        return found

    cell, expected = row("crossplay", agent="step-10", partner="same"), metres("step-10", "step-9")
    margin = stats.t.ppf(0.975, 2) * stdev(expected) / 3**0.5
    assert (cell["mean"], cell["high"]) == pytest.approx(
        (fmean(expected), fmean(expected) + margin)
    )
    assert [c["agent"] + c["partner"] for c in summary["crossplay"][:6] if c["self_play"]] == [
        "step-9same"
    ]
    nine = [
        row("crossplay", agent="step-9", partner=p)["mean"] for p in ("same", "still", "careful")
    ]
    figures = ("all_partners", "self_play", "cross_play", "gap")
    assert [
        row("agents", agent="step-9", figure=each)["mean"] for each in figures
    ] == pytest.approx([fmean(nine), nine[0], fmean(nine[1:]), nine[0] - fmean(nine[1:])])
    alone = row("agents", agent="step-10", figure="self_play")
    assert alone["mean"] == pytest.approx(fmean(metres("step-10", "step-10")))
    for name in ("crossplay", "agents", "tests"):
        assert len(table(f"comparison/{name}.csv")) == len(summary[name])
    sessions = table("comparison/sessions.csv")
    ours = [r for r in sessions if (r["agent"], r["partner"]) == ("step-10", "same")]
    assert [r["agent_seats"] for r in ours] == [*"AAABBB"]
    assert fmean(float(r["distance_m"]) for r in ours) == pytest.approx(cell["mean"])
    write_policy("study/saved/step-9.policy", "west")
    assert "different controller code" in teamcollab("compare study/cross.yaml").refusal()


@pytest.mark.acceptance
def test_a_failed_session_takes_its_seed_from_each_figure_that_needs_it():
    unlucky = {"controller": "mine.py:Unlucky", "options": {"fate": "exit"}}
    played = cross_play(
        "forage",
        [Path("idle")],
        {"idle": "idle", "unlucky": unlucky},
        seating=["B"],
        settings={"duration_s": 2},
        sessions=3,
        execution=Execution(jobs=1),
    )
    matrix = played.matrix("quality")
    assert [cell.n for cell in matrix.cells.values()] == [3, 2]
    assert (matrix.overall.self_play.n, matrix.overall.all_partners.n) == (3, 2)
    assert b">unlucky<" in heat_map(matrix)


def test_an_agent_takes_each_seat_in_turn_or_those_that_are_named():
    def teams(**design):
        grid = grid_of(agents=["a=idle"], partners=["p=bayes"], set={"robots": 3}, **design)
        for cell in grid.turns["a", "p"]:
            holders = ",".join(seat.holder for seat in cell.condition.seats)
            assert holders.replace("idle", "a").replace("bayes", "p") == cell.team
        return [cell.team for cell in grid.cells]

    assert teams() == ["a,p,p", "p,a,p", "p,p,a", "a"]
    assert teams(seating="c, a+b") == ["p,p,a", "a,a,p", "a"]


def test_an_agent_that_is_told_the_truth_says_so_in_its_name():
    assert [each.name for each in grid_of(agents="oracle").agents] == ["oracle (privileged)"]


def test_files_go_by_their_bare_names_unless_two_share_one():
    for path in ("lr=1,a/final", "lr=2,a/final", "lr=2,a/best"):
        write_policy(f"{path}.policy", "stop")
    grid = grid_of(agents=["lr=1,a", "lr=2,a/*.policy"])
    assert [each.name for each in grid.agents] == [
        "lr=1,a/final.policy",
        "best",
        "lr=2,a/final.policy",
    ]
    assert len(grid.cells) == 9, "a square plays each team once"


@pytest.mark.acceptance
def test_an_eight_by_eight_with_long_names_fits_its_page(teamcollab):
    for step in range(7):
        write_policy(f"saved/{'population_trained_' * 5}{step}.policy", ("east", "stop")[step % 2])
    done = teamcollab(f"compare {SHORT} --agent saved --agent <b>$x$=idle --sessions 2")
    assert (done.code, done.err.count("128/128 sessions")) == (0, 1)
    with chromium() as browser:
        page = browser.new_page()
        page.goto(Path("comparison/report.html").resolve().as_uri())
        assert page.locator("h1 + div p").all_inner_texts() == done.out.splitlines()[:2]
        assert "<b>$x$" in page.inner_text("main")
        assert page.evaluate("document.images[0].naturalWidth > 0")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert serious_accessibility_faults(page) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--agent idle --team idle", "teams, or agents and partners"),
        ("--partner idle", "needs agents"),
        ("--agent idle --sweep objects=2,3", "takes no sweep"),
        ("--agent idle --partner baye", "--partner: no controller is called 'baye'"),
        ("--agent idle,bayes", "one by one"),
        ("--agent human", "cannot have a human seat"),
        ("--agent idle --agent idle", "among the agents twice"),
        ("--agent a=idle --partner a=bayes", "two are called 'a'"),
        ("--agent saved/*.qrm", "has no .policy or .qrm file"),
        ("--agent saved --set objects=5", "--agent: saved/one.policy: "),
        ("--agent idle --seating C", "--seating: write robots from A to B"),
        ("--agent idle --seating A+B", "no seat for the partner"),
        ("--agent idle --set robots=1", "two robots or more"),
    ],
)
def test_a_wrong_cross_play_gets_one_line(teamcollab, words, cause):
    write_policy("saved/one.policy", "stop")
    assert cause in teamcollab(f"compare {SHORT} {words}").refusal()
