import json
import os
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import pytest

from teamcollab.experiments import run_session
from teamcollab.recording import verify
from tests.serving import TEAMCOLLAB

FIELDS = {
    *("scenario", "team", "seed", "tqw", "tsw", "team_score", "pooled_quality", "elapsed_s"),
    *("ended_by", "dangerous_total", "dangerous_collected", "benign_collected"),
    *("dangerous_dropped", "distance_m", "productivity", "sensor_activations", "messages"),
    *("state_hash", "errors", "robots", "privileged"),
    *("sentences", "characters", "references", "misunderstood"),
    *("task", "quality", "measures", "failure"),
}
HANGING = "run --team mine.py:Unlucky --set options.fate=hang --sessions 3 --jobs 1 --json"


def start(words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job ignores Ctrl-C, and so would the command, for ever.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen([TEAMCOLLAB, *words.split()], text=True, process_group=0, **pipes)
    finally:
        signal.signal(signal.SIGINT, inherited)


def hanging_worker():
    while not (Path("worker").exists() and (pid := Path("worker").read_text())):
        time.sleep(0.05)
    return int(pid)


def test_version(teamcollab):
    assert teamcollab("--version").out == f"teamcollab {version('teamcollab')}\n"


def test_json_has_the_documented_fields_and_settings_are_yaml(teamcollab):
    done = teamcollab("run --team IDLE --json --set Robots=2 --set view_radius=null --seed 5")
    (line,) = done.lines
    assert set(line) == FIELDS
    assert (line["team"], line["seed"], line["productivity"]) == ("idle", 5, None)
    assert [robot["name"] for robot in line["robots"]] == ["A", "B"]
    assert "1/1 sessions" in done.err


@pytest.mark.parametrize("seed", [-3, 2**53 - 1, "9007199254740992", "007", "1e3", "c0ffee"])
def test_a_seed_is_a_number_only_where_json_holds_it_exactly(teamcollab, seed):
    assert teamcollab(f"run --team idle --json --seed={seed}").lines[0]["seed"] == seed


def test_workers_give_what_one_process_gives_in_seed_order(teamcollab):
    Path("team").mkdir()
    Path("mine.py").rename("team/mine.py")
    Path("team/pair.yaml").write_text("- mine.py:Wander\n- mine.py:Chatter\n")
    run = "run --team team/pair.yaml --set robots=2 --json"
    batch = teamcollab(f"{run} --seed 9 --sessions 4 --jobs 2")
    assert batch.lines == [teamcollab(f"{run} --seed {seed}").lines[0] for seed in range(9, 13)]
    assert len({line["state_hash"] for line in batch.lines}) == 4
    assert "thinking aloud" in batch.err


def test_the_table_has_a_row_a_session_and_tells_of_exceptions(teamcollab):
    done = teamcollab("run --team mine:Unlucky --sessions 2 --jobs 1")
    rows = [line.split() for line in done.out.splitlines()]
    assert done.code == 0
    assert [row[0] for row in rows[2:5]] == ["Seed", "0", "1"]
    assert ["TQW", "0.000", "0.000"] in rows
    assert "A controller raised in 1 of 2 sessions." in done.out
    assert 'raise ValueError("<b>no luck</b>")' in done.err


@pytest.mark.parametrize(
    ("fate", "cause"),
    [("exit", "exited with code 7"), ("kill", "signal 9"), ("hang --timeout 2", "after 2 s")],
)
def test_a_session_that_takes_its_worker_down_fails_alone(teamcollab, fate, cause):
    Path("hang").touch()
    done = teamcollab(f"run --team mine.py:Unlucky --sessions 3 --json --set options.fate={fate}")
    assert done.code == 1
    assert [(line["seed"], "tqw" in line) for line in done.lines] == [
        (0, True),
        (1, False),
        (2, True),
    ]
    assert cause in done.lines[1]["failed"]
    assert "seed 1" in done.err


def test_a_lone_session_that_ends_its_process_is_a_failure():
    with start("run --team mine.py:Vanishing --json") as process:
        out, _ = process.communicate()
    assert process.returncode == 1
    assert json.loads(out)["failed"] == "its worker process exited with code 0"


@pytest.mark.acceptance
@pytest.mark.parametrize(
    ("tool", "typed", "seen"),
    [
        ([], "p 6 * 7\nc\n", "42"),
        (["-m", "cProfile"], "c\n", "(act)"),
        (["-m", "pdb", "-c", "continue"], "bt\nc\nq\n", "batch.py"),
    ],
)
def test_a_debugger_or_a_profiler_sees_a_lone_session(tool, typed, seen):
    Path("stop.py").write_text(
        "from mine import *\nclass Stop(Wander):\n"
        "    def act(self, observation):\n"
        "        if observation.state.tick == 0: breakpoint()\n"
        "        return [Finish()]\n"
    )
    command = [sys.executable, *tool, TEAMCOLLAB, "run", "--team=stop.py:Stop", "--set=robots=1"]
    done = subprocess.run(command, input=typed, capture_output=True, text=True)
    assert seen in done.stdout + done.stderr
    assert " vote" in done.stdout


def test_a_recording_never_replaces_another(teamcollab):
    run = "run --team mine.py:Wander --json --record deep/er --seed ../x"
    first = Path(teamcollab(run).lines[0]["recording"])
    before = first.read_bytes()
    second = Path(teamcollab(f"{run} --set robots=2").lines[0]["recording"])
    assert sorted(Path("deep/er").iterdir()) == sorted([first, second])
    assert first.read_bytes() == before
    assert verify(first).outcome == verify(second).outcome == "match"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--team idel", "did you mean 'idle'"),
        ("--team human", "cannot have a human seat"),
        ("--team idle,idle", "2 seats for 5 robots"),
        ("--team mine.py:Nobody", "no Controller subclass"),
        ("--team idle --team grab", "`compare` takes several"),
        ("--team idle --scenario paper --scenario quick", "--sweep scenario="),
        ("--team bayes --set threshold=0.7", "options.NAME"),
        ("--team idle --set view_radius=None", "write null"),
        ("--team idle --set reach=2m", "--set: reach: should be a number (got '2m'): leave"),
        ("--team idle --set sensor_accuracy=0.8", "a list in square brackets"),
        ("--team idle --jobs 0", "--jobs"),
        ("--team idle --sessions 0", "sessions"),
        ("--team idle --sessions 999999999999", "100,000"),
        ("--team idle --sessions 2 --seed abc", "whole number"),
        ("--team idle --scenario nope.yaml", "cannot read nope.yaml"),
        ("--team idle --set robots", "KEY=VALUE"),
        ("--team idle --set robots=[", "--set robots"),
        ("--team idle --set robots=2 --set ROBOTS=3", "twice"),
        ("--team idle --set robot=2", "did you mean 'robots'"),
        ("--team idle --set goal_radius=0.3", "goal"),
        ("--team mine.py:Wander --set options.tick=2", "did you mean 'ticks'"),
        ("--team mine.py:Wander --set options.ticks=soon", "ticks"),
        ("--team mine.py:Counted --record mine.py", "not a folder"),
        ("--team mine.py:Counted --record mine.py/inside", "cannot write"),
        ("--team mine.py:Counted --journal mine.py", "not a batch's journal"),
        ("--team mine.py:Counted --journal .", "cannot use"),
    ],
)
def test_bad_input_gets_one_line_before_any_work(teamcollab, words, cause):
    assert cause in teamcollab(f"run {words}").refusal()
    assert not Path("played").exists()


@pytest.mark.parametrize(
    ("text", "words", "start"),
    [
        ("robots: 2", "--scenario a.yaml --set reach=0", "--set: reach: should be more than 0"),
        ("robots: 0", "--scenario a.yaml --set reach=1", "a.yaml: robots: should be at least 1"),
        ("objects: 999", "--scenario a.yaml", "a.yaml: map.rooms.3: no place for object"),
        ("code: lost.yaml", "--scenario a.yaml", "a.yaml: code: cannot read lost.yaml"),
        ("- idle\n- bays", "--team a.yaml --set robots=2", "a.yaml, seat 2: no controller is"),
        ("- idle\n- idle", "--team a.yaml", "a.yaml has 2 seats for 5 robots"),
        ("- {controller: bayes, rol: a}", "--team a.yaml", "a.yaml, seat 1: unknown key 'rol'"),
        (
            "",
            "--team \u201cidle\u201d",
            "no controller is called '\u201cidle\u201d': there are curly",
        ),
        ("", "--team bayes --set options.threshold=0,7", "--set: options of bayes: threshold: "),
    ],
)
def test_an_error_starts_with_where_the_mistake_was_written(teamcollab, text, words, start):
    Path("a.yaml").write_text(text)
    team = "" if "--team" in words else "--team idle"
    assert teamcollab(f"run {team} {words}").refusal().startswith(f"Error: {start}")


def test_a_file_that_exits_as_it_is_loaded_is_no_success(teamcollab):
    Path("script.py").write_text("import sys\nsys.exit(0)")
    assert "cannot load script.py: SystemExit" in teamcollab("run --team script.py:A").refusal()


def test_a_scenario_file_named_without_its_ending_is_pointed_out(teamcollab):
    Path("office.yaml").write_text("robots: 2")
    assert "did you mean office.yaml?" in teamcollab("run --team idle --scenario office").refusal()


def test_ctrl_c_ends_quietly_and_the_journal_resumes():
    Path("hang").touch()
    with start(f"{HANGING} --journal batch.jsonl") as process:
        worker = hanging_worker()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()
    assert process.returncode == 130
    assert all("sessions" in line for line in err.splitlines())
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
    Path("hang").unlink()
    with start(f"{HANGING} --journal batch.jsonl") as process:
        resumed, err = process.communicate()
    assert "has 1 of 3 sessions" in err
    assert [json.loads(line)["seed"] for line in resumed.splitlines()] == [0, 1, 2]
    assert resumed.splitlines()[:1] == out.splitlines()


def test_workers_do_not_outlive_a_killed_command():
    Path("hang").touch()
    with start(HANGING) as process:
        hanging_worker()
        process.kill()
        # The pipes close only once the worker, which shares them, has gone too.
        _, err = process.communicate(timeout=60)
    assert "Traceback" not in err


def test_a_closed_pipe_ends_quietly():
    with start("run --team idle --sessions 5000 --jobs 1 --json") as process:
        assert json.loads(process.stdout.readline())["seed"] == 0
        process.stdout.close()
        assert all("/5000 sessions" in line for line in process.stderr)


def test_a_plain_run_loads_no_heavy_library():
    script = """
import sys
from teamcollab.cli import app
app(["run", "--team", "tempdiv", "--set", "duration_s=5"], standalone_mode=False)
print({"scipy", "matplotlib", "ortools", "ray", "pandas", "fastapi"} & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.splitlines()[-1] == "set()"


@pytest.mark.parametrize("seats", ["idle,mine.py:Wander", ["idle", "mine.py:Wander"]])
def test_python_plays_the_session_that_the_command_does(teamcollab, seats):
    Path("pair.yaml").write_text("robots: 2")
    done = teamcollab("run --team idle,mine.py:Wander --scenario pair.yaml --seed 7 --json")
    assert run_session("pair.yaml", 7, seats).state_hash == done.lines[0]["state_hash"]


def test_without_its_solver_the_oracle_is_refused_and_others_play(teamcollab, monkeypatch):
    monkeypatch.setitem(sys.modules, "ortools", None)
    assert "the oracle needs OR-Tools" in teamcollab("run --team oracle").refusal()
    assert teamcollab("run --team idle").code == 0
