import csv
import json
import shutil
from pathlib import Path

import pytest

from teamcollab.controllers.tempdiv import TempDiv
from teamcollab.experiments.batches import batch
from teamcollab.experiments.batches.journal import Journal, locked

RUN = "run --team mine.py:Counted --json --journal batch.jsonl"
JOURNAL = Path("batch.jsonl")


@pytest.fixture(autouse=True)
def _without_workers(monkeypatch):
    """Each would take a second to start, and other tests cover them."""
    monkeypatch.setattr(batch, "_may_play_here", lambda condition: True)


def played():
    return len(Path("played").read_text())


def test_only_missing_sessions_are_played_even_after_a_cut_line(teamcollab):
    first = [teamcollab(f"{RUN} --seed {seed}").lines[0] for seed in range(3)]
    JOURNAL.write_bytes(JOURNAL.read_bytes()[:-40])
    assert teamcollab(f"{RUN} --sessions 3").lines == first
    assert played() == 4
    assert teamcollab(f"{RUN} --sessions 3").lines == first
    assert played() == 4


def test_a_session_is_played_again_if_its_recording_is_wanted_and_missing(teamcollab):
    teamcollab(RUN)
    for _ in range(2):
        teamcollab(f"{RUN} --record kept")
    assert played() == 2
    assert len(list(Path("kept").iterdir())) == 1


def test_a_journal_refuses_another_team(teamcollab):
    teamcollab(RUN)
    before = JOURNAL.read_bytes()
    assert "different teams" in teamcollab(RUN.replace("mine.py:Counted", "idle")).refusal()
    assert JOURNAL.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("--set max_speed=2", "different scenario settings"),
        ("--scenario quick", "different scenario settings"),
        ("--set options.ticks=8", "different seats or options"),
    ],
)
def test_a_journal_refuses_another_batch(teamcollab, change, cause):
    teamcollab(RUN)
    before = JOURNAL.read_bytes()
    assert cause in teamcollab(f"{RUN} {change}").refusal()
    assert JOURNAL.read_bytes() == before


def test_a_journal_refuses_a_controller_that_was_edited(teamcollab):
    teamcollab(RUN)
    with Path("mine.py").open("a") as source:
        source.write("Wander.period = 2\n")
    assert "different controller code" in teamcollab(RUN).refusal()


def edit_header(change):
    first, *sessions = JOURNAL.read_text().splitlines()
    JOURNAL.write_text("\n".join([json.dumps(change(json.loads(first))), *sessions, ""]))


def test_a_newer_format_is_refused(teamcollab):
    teamcollab(RUN)
    edit_header(lambda header: header | {"format": 2})
    assert "upgrade" in teamcollab(RUN).refusal()


@pytest.fixture
def released():
    """The command with which the first release wrote this journal, of seeds 0 and 1."""
    shutil.copy(Path(__file__).with_name("steady.py"), ".")
    shutil.copy(Path(__file__).with_name("journal-format-1.jsonl"), JOURNAL)
    return f"run --team steady.py:Steady --set robots=2 --json --jobs 1 --journal {JOURNAL}"


def test_the_first_releases_journal_opens_and_is_extended(teamcollab, released):
    before = JOURNAL.read_text()
    stored = [json.loads(line)["outcome"]["result"] for line in before.splitlines()[1:]]
    done = teamcollab(f"{released} --sessions 2")
    assert [line["state_hash"] for line in done.lines] == [each["state_hash"] for each in stored]
    assert "These are its results" in done.err
    assert JOURNAL.read_text() == before

    longer = teamcollab(f"{released} --sessions 3")
    assert longer.lines[:2] == done.lines
    assert "2 were played again with the same results" in longer.err
    assert "has 3 of 3 sessions" in teamcollab(f"{released} --sessions 3").err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"rules":1', '"rules":0', "rules version 0"),
        ('"elapsed_s":2.05', '"elapsed_s":3', "now plays seed 0 differently"),
    ],
)
def test_results_of_code_that_played_otherwise_open_but_are_not_added_to(
    teamcollab, released, old, new, cause
):
    before = "".join(JOURNAL.read_text().replace(old, new).splitlines(keepends=True)[:2])
    JOURNAL.write_text(before)
    assert cause in teamcollab(f"{released} --sessions 2").refusal()
    assert JOURNAL.read_text() == before
    assert teamcollab(released).lines[0]["seed"] == 0


def test_a_setting_or_an_option_added_since_counts_as_at_its_default(teamcollab):
    run = f"run --team tempdiv --set duration_s=1 --json --journal {JOURNAL}"
    first = teamcollab(run)

    def older(header):
        (condition,) = header["conditions"].values()
        del condition["scenario"]["hearing"]
        for seat in condition["seats"]:
            del seat["options"]["readings"]
        return header

    edit_header(older)
    (key,) = json.loads(JOURNAL.read_text().splitlines()[0])["conditions"]
    JOURNAL.write_text(JOURNAL.read_text().replace(key, "an older key"))
    again = teamcollab(run)
    assert (again.lines, "has 1 of 1" in again.err) == (first.lines, True)
    assert "seats or options" in teamcollab(f"{run} --set options.readings=3").refusal()
    assert "scenario settings" in teamcollab(f"{run} --set hearing=one").refusal()


def test_two_batches_cannot_share_a_journal(teamcollab):
    with locked(JOURNAL):
        assert "another batch is using" in teamcollab(RUN).refusal()
    assert teamcollab(RUN).code == 0
    assert not list(Path().glob("*.lock"))


def interrupting(function, *, after):
    def interrupted(*arguments):
        if after:
            function(*arguments)
        raise KeyboardInterrupt

    return interrupted


@pytest.mark.parametrize("after", [False, True], ids=["before", "after"])
@pytest.mark.parametrize(("owner", "step"), [(TempDiv, "act"), (Journal, "add"), (Path, "replace")])
def test_ctrl_c_at_any_step_leaves_one_row_a_session(teamcollab, monkeypatch, owner, step, after):
    run = f"run --team tempdiv --set duration_s=1 --record runs --journal {JOURNAL}"
    with monkeypatch.context() as patch:
        patch.setattr(owner, step, interrupting(getattr(owner, step), after=after))
        assert teamcollab(run).code == 130
    assert teamcollab(run).code == 0
    assert [path.name for path in Path("runs").iterdir()] == ["paper_tempdiv_0.jsonl"]


def test_an_export_never_counts_a_cut_off_session_without_a_warning(teamcollab):
    teamcollab("run --team tempdiv --set duration_s=1 --record runs")
    start = "".join(Path("runs/paper_tempdiv_0.jsonl").read_text().splitlines(keepends=True)[:9])
    for seed in "01":
        Path(f"runs/paper_tempdiv_{seed}.0123abcd.partial").write_text(start)
    assert teamcollab("export runs --out tables").err.splitlines() == [
        "Warning: Left out: paper_tempdiv_0.0123abcd.partial was cut off, and then played again",
        "Warning: paper_tempdiv_1.0123abcd.partial was cut off, and counts as far as it got",
    ]
    rows = csv.DictReader(Path("tables/sessions.csv").read_text("utf-8-sig").splitlines())
    assert [row["session_id"] for row in rows] == ["paper_tempdiv_0", "paper_tempdiv_1.0123abcd"]


def test_a_damaged_line_is_named(teamcollab):
    teamcollab(RUN)
    JOURNAL.write_text(JOURNAL.read_text() + "{}\n")
    assert "line 3 is damaged" in teamcollab(RUN).refusal()
