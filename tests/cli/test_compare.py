import csv
import json
from pathlib import Path
from statistics import fmean

import pytest

from tests.browser.chromium import chromium, serious_accessibility_faults

STUDY = """\
format: 1
name: <script>alert(1)</script>
scenario: pair.yaml
teams:
  =1+1: mine.py:Unlucky
  $fragile_{$ 队: {controller: mine.py:Unlucky, options: {fate: exit}}
  still: [idle, idle]
sweep:
  options: {ticks: [20, 40]}
sessions: 100
"""


def table(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_a_study_from_a_file_gives_tidy_data_and_a_report(teamcollab):
    Path("study").mkdir()
    Path("mine.py").rename("study/mine.py")
    Path("study/pair.yaml").write_text("robots: 2\n")
    Path("study/study.yaml").write_text(STUDY, encoding="utf-8-sig", newline="\r\n")
    done = teamcollab("compare study/study.yaml --sessions 4 --out out --json --record runs")
    summary = json.loads(done.out)
    assert done.code == 1
    assert "20/20 sessions, 2 failed" in done.err, "a team without the option plays once"

    sessions = table("out/sessions.csv")
    assert len(sessions) == 3 * 2 * 4
    assert {row["team"] for row in sessions} == {"'=1+1", "$fragile_{$ 队", "still"}
    assert [row["seed"] for row in sessions if row["failed"]] == ["1", "1"]
    for seed in "023":
        assert len({row["dangerous_total"] for row in sessions if row["seed"] == seed}) == 1

    teamcollab("export runs --out data")
    assert {row["condition"] for row in table("data/fluency.csv")} == {
        *(f"{team}, options.ticks={n}" for team in ("'=1+1", "$fragile_{$ 队") for n in (20, 40)),
        "still",
    }

    def distances(ticks):
        rows = (r for r in sessions if (r["team"], r["options.ticks"]) == ("'=1+1", ticks))
        return [float(row["distance_m"]) for row in rows]

    tests = {(t["first"], t["second"]): t for t in summary["tests"] if t["metric"] == "distance_m"}
    longer = tests["=1+1, options.ticks=40", "=1+1, options.ticks=20"]
    assert len(tests) == 3 * 2 + 2
    assert longer["difference"] == pytest.approx(fmean(distances("40")) - fmean(distances("20")))
    assert longer["p"] < longer["p_holm"]
    assert tests["still, options.ticks=20", "$fragile_{$ 队, options.ticks=20"]["pairs"] == 3
    assert len(table("out/tests.csv")) == len(summary["tests"])
    assert len(table("out/means.csv")) == len(summary["means"])
    assert [row["seeds"] for row in summary["exceptions"]] == [[1], [1]]
    assert summary["decision_times"][0]["calls"] == 3 * 2 * 6 + 6 + 1

    with chromium() as browser:
        page = browser.new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(Path("out/report.html").resolve().as_uri())
        assert len(requests) == 1
        assert page.inner_text("h1") == "<script>alert(1)</script>"
        assert page.locator("h1 + div p").all_inner_texts() == summary["answer"]
        assert "ValueError: <b>no luck</b>" in page.inner_text("main")
        assert "exited with code 7" in page.inner_text("main")
        widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
        assert len(widths) == 15
        assert all(widths)
        assert serious_accessibility_faults(page) == []


def test_flags_alone_make_a_comparison_that_keeps_its_folder(teamcollab):
    done = teamcollab("compare --team idle --team mine=mine.py:Wander --jobs 1 --sessions 2")
    assert done.code == 0
    assert done.out.startswith("idle and mine have the same TQW on every seed.\n")
    assert "mine   idle" in done.out
    assert [row["seed"] for row in table("comparison/sessions.csv")] == ["0", "1", "0", "1"]
    assert "different teams" in teamcollab("compare --team idle").refusal()


def test_a_users_own_file_is_not_replaced(teamcollab):
    Path("sessions.csv").write_text("mine")
    assert "in the way" in teamcollab("compare --team idle --out .").refusal()
    assert Path("sessions.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "give 1 to 16 teams"),
        ("--team idle --team IDLE", "two teams are called 'idle'"),
        ("--team idle --scenario paper --scenario quick", "--sweep scenario="),
        ("--team idle --sweep robots=2,2", "twice"),
        ("--team idle --sweep robots=2,99", "robots"),
        ("--team idle --sweep robots=2,3 --set robots=2", "both set and swept"),
        ("--team idle --sweep options.pace=1,2", "no controller here has an option 'pace'"),
        ("--team idle --sweep scenario=paper,papr", "did you mean 'paper'"),
        (f"--team idle --sweep objects={','.join(map(str, range(1, 300)))}", "limit is 200"),
        ("--team idle --sweep robots=2,3 --sessions 60000", "limit is 100,000"),
    ],
)
def test_bad_flags_get_one_line(teamcollab, words, cause):
    assert cause in teamcollab(f"compare {words}").refusal()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected lines of 'key: value'"),
        ("format: 2\nteams: [idle]", "upgrade"),
        ("team: [idle]", "did you mean 'teams'"),
        ("teams: idle, grab", "write a list of teams"),
        ("teams: [idle]\nsweep: {robots: 3}", "sweep.robots"),
        ("teams: [idle]\nsweep: {robots: []}", "no values"),
        ("teams: [idle]\nsessions: true", "sessions"),
        ("teams: [idle]\nsessions: 0", "sessions: should be at least 1"),
        ("teams: [idle, bays]", "teams.1: no controller is called 'bays'"),
        ("teams: {a: {controller: bayes, options: {memory: 0}}}", "teams.a: options of bayes: mem"),
        ("teams: [idle]\nscenario: quik", "scenario: no scenario is called 'quik'"),
        ("teams: [idle]\nset: {reach: 0}\nsweep: {robots: [1]}", "set: reach: should be more"),
        ("teams: [idle]\nset: {reach: 1}\nsweep: {robots: [0]}", "sweep: robots: should be at"),
        ("teams: [bayes]\nset: {options: {threshold: 2}}", "set: options of bayes: threshold"),
        ("teams:\n\xa0\xa0mine: idle", "line 2: it is not indented"),
    ],
)
def test_a_bad_file_gets_one_line(teamcollab, text, cause):
    Path("study.yaml").write_text(text, "utf-8")
    line = teamcollab("compare study.yaml").refusal()
    assert line.startswith("Error: study.yaml")
    assert cause in line
