import json
from pathlib import Path

import pytest

from teamcollab.recording import verify

PROGRAM = '!go.\n{ include("more.asl") }\n+!go <- .print("hi"); finish(true); !missing.\n'


def _write_program(more=""):
    Path("my.asl").write_text(PROGRAM)
    Path("more.asl").write_text(more)


def test_a_program_runs_in_a_mixed_team_with_a_trace_and_its_warnings(teamcollab):
    _write_program()
    done = teamcollab(
        "run --team my.asl,idle,my.asl --set robots=3 --set options.trace=c --record out --json"
    )
    (line,) = done.lines
    assert (line["ended_by"], line["robots"][0]["counts"]) == ("vote", {"warnings": 1})
    assert "0.0 s A  hi" in done.err
    assert "A  my.asl:3:37: no plan is written for +!missing" in done.err
    assert "C  event +!go" in done.err
    assert "A  event" not in done.err
    assert verify(Path(line["recording"])).outcome == "match"


def test_a_mistake_is_one_line(teamcollab):
    _write_program("n(1)\nn(2).")
    assert "more.asl:1:5: a full stop is missing" in teamcollab("run --team my.asl").refusal()
    _write_program()
    assert "more.asl has no plans" in teamcollab("run --team more.asl").refusal()
    assert "cannot read no.asl" in teamcollab("run --team no.asl").refusal()


@pytest.mark.acceptance
def test_a_comparison_plays_in_workers_and_resumes_only_the_same_program(teamcollab):
    _write_program()
    command = "compare --team my.asl --team idle --sessions 2 --jobs 1 --out out"
    assert "A  hi" in teamcollab(command).err
    again = teamcollab(command)
    assert (again.code, "hi" in again.err) == (0, False)
    _write_program("n(1).")
    assert "different controller code" in teamcollab(command).refusal()


@pytest.mark.acceptance
def test_reproduce_shows_the_delay_ending_the_clump(teamcollab):
    done = teamcollab(
        "reproduce agentspeak --sessions 1 --jobs 1 --set spreading_s=12 --set lifting_s=15 --json"
    )
    data = json.loads(done.out)
    assert data["spreading"]["with the delay"]["gap"] == 1
    assert data["spreading"]["without it"]["gap"] > 3
    assert data["starvation"]["grab when free"]["light"]["granted"] >= 3
    assert "Ended even" in Path("reproduce-agentspeak/report.html").read_text()
