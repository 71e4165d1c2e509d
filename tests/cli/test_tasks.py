"""Batches of tasks other than the paper's."""

import csv
import json
import re
from base64 import b64decode
from pathlib import Path

import pytest

from teamcollab.experiments.conditions import build_condition, task_digest
from teamcollab.recording import read_recording, verify
from tests.tasks.installing import tasks_installed

TASK = """
from teamcollab.tasks import RulesVersion, Tally, Task

class Luck(Task):
    measures = {"seed": "Lucky number"}
    versions = (RulesVersion(4),)

    def step(self):
        if self.world.seed == "1":
            raise KeyError("no luck")

    def tally(self):
        return Tally(0.5, {"seed": int(self.world.seed)})
"""


@pytest.fixture
def luck(tmp_path):
    """A user's task, which raises on seed 1."""
    name = f"luck_{abs(hash(tmp_path))}"
    (tmp_path / f"{name}.py").write_text(TASK)
    Path("luck.yaml").write_text("task: luck")
    task_digest.cache_clear()
    with tasks_installed(tmp_path, luck=f"{name}:Luck"):
        yield tmp_path / f"{name}.py"


def test_lines_have_the_tasks_measures_and_no_word_of_danger(teamcollab):
    run = "run --team idle --scenario blocks --set random_order=4"
    (line,) = teamcollab(f"{run} --json --record runs").lines
    assert (line["task"], line["quality"]) == ("delivery", 0)
    assert line["measures"]["points_possible"] == 4
    for text in teamcollab(run).out, teamcollab(f"replay {line['recording']}").out:
        assert "Points possible" in text
        assert not any(word in text + str(line).lower() for word in ("anger", "QW", "tqw"))


def test_set_reaches_nested_keys_of_a_file_that_is_based_on_another(teamcollab):
    Path("mine.yaml").write_text("based_on: rescue\nduration_s: 30")
    changes = [
        "kinds.rock.actions.clear.seconds=9",
        "kinds.critical_victim.carry.seconds=3",
        "profiles.B.speed=1",
        "things.0.count=1",
        "words.task.title=Drill",
    ]
    flags = [f"--set={change}" for change in changes]
    (line,) = teamcollab("run --team idle --scenario mine.yaml --json --record .", *flags).lines
    scenario = read_recording(line["recording"]).header.scenario
    clear, carry = scenario.kinds["rock"].actions["clear"], scenario.kinds["critical victim"].carry
    assert (clear.seconds, clear.robots, carry.seconds, carry.by) == (9, 2, 3, ("rescuer",))
    assert (scenario.profile("B").speed, scenario.profile("B").name) == (1, "Rover")
    assert (scenario.things[0].count, scenario.words["task.title"]) == (1, "Drill")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("random_oder=4", "did you mean 'random_order'"),
        ("random_order=99", "--set: random_order: "),
        ("things.9.count=1", "things.9: there is no such entry"),
        ("kinds.block.carry.second=1", "did you mean 'seconds'"),
        ("danger_probability=0.5", "only hazards has this setting"),
    ],
)
def test_a_wrong_setting_is_named(teamcollab, change, cause):
    assert cause in teamcollab(f"run --team idle --scenario blocks --set {change}").refusal()


def test_a_task_that_raises_fails_its_own_session_and_is_in_no_mean(teamcollab, luck):
    run = "run --team idle --scenario luck.yaml --sessions 3 --jobs 1 --journal j --record runs"
    done = teamcollab(f"{run} --json")
    assert done.code == 1
    assert [line["ended_by"] for line in done.lines] == ["vote", "error", "vote"]
    broken = done.lines[1]
    assert broken["failure"] == "KeyError: 'no luck'"
    assert broken["failure"] in broken["failed"]
    assert done.err.count('raise KeyError("no luck")') == 1
    assert Path(broken["recording"]).name == "luck_idle_1.failed.jsonl"
    assert verify(broken["recording"]).outcome == "match"
    assert "no luck" in teamcollab(f"replay {broken['recording']}").out

    again = teamcollab(run)
    assert (again.code, "has 2 of 3" in again.err) == (1, True)
    assert ["Lucky", "number", "1.000", "1.414"] in [row.split() for row in again.out.splitlines()]
    assert "1 of 3 sessions failed, and count in no mean." in again.out


def test_a_journal_notices_other_rules_or_code_of_its_task(teamcollab, luck):
    run = "run --team idle --scenario luck.yaml --journal j --seed 2"
    teamcollab(run)
    written = Path("j").read_text()
    Path("j").write_text(written.replace('"luck":4', '"luck":3'))
    assert "rules version 3 of luck, not 4" in teamcollab(f"{run} --sessions 2").refusal()
    Path("j").write_text(written)
    luck.write_text(TASK.replace("0.5", "1"))
    task_digest.cache_clear()
    assert "different task code" in teamcollab(run).refusal()


def test_a_journal_outlives_a_sentence_or_a_setting_that_its_task_has_gained(teamcollab):
    run = "run --team idle --scenario blocks --json --journal j"
    first = teamcollab(run)
    header, entry = map(json.loads, Path("j").read_text().splitlines())
    (older,) = header["conditions"].values()
    del older["scenario"]["words"]["score.dropped"], older["scenario"]["task_settings"]["order"]
    Path("j").write_text(f"{json.dumps(header)}\n{json.dumps(entry)}\n")
    again = teamcollab(run)
    assert (again.lines, "has 1 of 1" in again.err) == (first.lines, True)


def test_the_first_releases_key_of_a_condition_stands():
    here = Path(__file__).parent
    condition = build_condition("paper", "steady.py:Steady", {"robots": 2}, folder=here)
    assert f'"{condition.key}"' in (here / "journal-format-1.jsonl").read_text()


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


def test_the_usual_team_plays_and_a_doubtful_scenario_is_warned_of(teamcollab):
    done = teamcollab("run --scenario blocks --set duration_s=1 --json")
    assert (done.code, done.lines[0]["team"]) == (0, "partner")
    assert "Warning: blocks: duration_s: the work takes at least" in done.err


def test_another_task_is_compared_in_its_own_words(teamcollab):
    Path("ask.yaml").write_text(
        "scenario: blocks\nteams: [idle]\nmetrics: [points possible, time]\n"
        "set: {profiles: {B: {speed: 1}}}\nsweep: {random_order: [2, 4]}\nsessions: 6"
    )
    done = teamcollab("compare ask.yaml --jobs 1 --out out --json")
    summary = json.loads(done.out)
    assert summary["answer"][0].endswith("of idle is higher with random_order=4 (by 2.00).")
    assert {row["measure_points_possible"] for row in rows_of("out/sessions.csv")} == {"2.0", "4.0"}
    page = Path("out/report.html").read_text()
    plots = [b64decode(each).decode() for each in re.findall(r'base64,([^"]+)', page)]
    tables = [path.read_text() for path in Path("out").glob("*.csv")]
    assert "rules version 1 of delivery" in page
    assert (len(plots), "It is 0.000 in every session." in page) == (2, True)
    for text in done.out, re.sub(r'base64,[^"]+', "", page), *plots, *tables:
        assert not re.search(r"(?i)danger|\btqw|sensor", text)


def test_tasks_mix_in_one_comparison_and_a_broken_session_is_left_out(teamcollab, luck):
    compare = "compare --team idle --sweep scenario=quick,luck.yaml --sessions 3 --jobs 1 --json"
    assert "quick has no metric 'seed'" in teamcollab(f"{compare} --metric seed").refusal()
    assert not Path("comparison").exists()
    done = teamcollab(compare)
    summary = json.loads(done.out)
    means = {(row["scenario"], row["metric"]): (row["n"], row["mean"]) for row in summary["means"]}
    assert (done.code, [row["seed"] for row in summary["failures"]]) == (1, [1])
    assert (means["quick", "quality"], means["luck.yaml", "quality"]) == ((3, 0), (2, 0.5))
    assert means["luck.yaml", "measure_seed"] == (2, 1)
    assert not {("quick", "measure_seed"), ("luck.yaml", "pooled_quality")} & means.keys()
    sessions = rows_of("comparison/sessions.csv")
    assert [(row["task"], row["ended_by"]) for row in sessions[3:5]] == [
        ("luck", "vote"),
        ("luck", "error"),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("compare --team idle --scenario rescue --metric out_of_order", "rescue has no metric"),
        ("compare --team idle --scenario rescue --metric tqw", "choose from quality"),
        ("compare --team idle --scenario rescue --metric pionts", "did you mean 'points'"),
        ("run --team oracle --scenario rescue", "only the task hazards"),
        ("code dictionary --scenario blocks", "only for the task hazards"),
        ("code compare --scenario blocks", "only for the task hazards"),
        ("reproduce reward-machines --set scenario=blocks", "only for the task hazards"),
    ],
)
def test_what_a_task_lacks_is_refused_before_play(teamcollab, words, cause):
    assert cause in teamcollab(words).refusal()
