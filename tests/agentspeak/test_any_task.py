import re
from pathlib import Path

import pytest

from teamcollab import cnl
from teamcollab.controllers import Registry, load_team
from teamcollab.controllers.entity import WORKER_ACTIONS, WORKER_PERCEIVERS
from teamcollab.experiments import run_session
from teamcollab.protocol import InputError, Say
from teamcollab.recording import verify
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.tasks.ward import ward

ROOT = Path(__file__).parents[2]
RESCUE = ROOT / "examples" / "agentspeak" / "rescue.asl"
RUBBLE = """
kinds.fine crate: {sort_of: crate, deadline_s: 90}
kinds.rubble: {actions: {dig out: {by: digging, seconds: 1}}}
things: [{kind: fine crate, at: [6, 0]}, {kind: rubble, blocks: east}]
order: crate
view_radius: 9
"""


@pytest.fixture
def play(tmp_path, capsys):
    """B runs a program beside a person. Returns the session and the lines that it printed."""

    def play(program, said=None):
        (path := tmp_path / "b.asl").write_text(program)
        registry = Registry()
        session = Session(
            ward(RUBBLE), "0", load_team(f"human,{path}", 2, registry), registry=registry
        )
        if said:
            session.submit("A", Say(said))
        while session.tick < 300 and not session.finished:
            session.step()
        assert not session.errors
        return session, [line.split("B  ")[1] for line in capsys.readouterr().err.splitlines()]

    return play


def test_a_program_perceives_the_scenarios_terms_and_acts_by_its_verbs(play):
    session, printed = play("""
        !start.
        +!start : blocks(N, Door) & kind(N, Kind) & able(b, Verb, Kind) & not able(a, Verb, Kind)
                & leads_to(Door, Room) & room_name(Room, Name) & door(Door, _, _, State)
                & order([Next]) & kind(M, Sort) & sort_of(Sort, Next) & deadline(M, Due)
                & not reachable(M) & ability(b, Word) & job(Verb, Kind, Left, _)
           <- .print(Verb, " ", Kind, " ", Name, " ", State, " ", Sort, " ", Due,
                     " ", Word, " ", Left);
              work(Verb, N); ?gone(N); ?reachable(M); ?score(jobs_done, 1); lift(M); deliver.
        +progress(P) : P > 0.5 & working(Who, _) & not said <- +said; .print(Who, " is half done").
    """)
    assert printed == ["dig_out rubble east open fine_crate 90 digging none", "b is half done"]
    assert session.world.ended_by == "complete"


def test_sentences_about_kinds_are_terms_both_ways(play):
    program = """
        +!do(Verb, none, What, Room)[source(Who)]
           <- .print(Verb, " ", What, " ", Room); .send(Who, tell, found(fine_crate, none, Room)).
    """
    session, printed = play(program, said="B, dig out the rubble in the east")
    assert printed == ["dig_out rubble 2"]
    (answer,) = (event for event in session.logs["A"] if event.type == "heard")
    assert answer.messages == (cnl.Found("fine crate", room=2, to="A"),)


def test_an_action_fails_with_its_cause_and_stop_breaks_a_job_off(play):
    session, printed = play("""
        !try(search(2)).
        +!try(Action) <- Action.
        -!try(search(_))[error_msg(Why)] : blocks(N, _) <- .print(Why); !try(lift(N)).
        -!try(lift(N))[error_msg(Why)] <- .print(Why); !try(work(melt, N)).
        -!try(work(melt, N))[error(Code)] <- .print(Code); !try(work(dig_out, N)).
        -!try(_).
        +progress(_) <- stop.
    """)
    assert re.fullmatch(r"search\(2\) failed: Object \d is in the way\.", printed[0])
    assert re.search("it is not able to carry object", printed[1])
    assert printed[2:] == ["wrong_parameters"]
    assert [event.done for event in session.logs["B"] if event.type == "worked"] == [False]


def test_a_program_for_one_task_is_refused_by_the_other_with_the_place():
    with pytest.raises(InputError, match=r"team.asl:\d+:\d+: on delivery, there is no action 'sur"):
        run_session("rescue", 0, str(RESCUE.with_name("team.asl")))
    with pytest.raises(InputError, match=r"rescue.asl:\d+:\d+: on hazards, there is no action"):
        run_session("quick", 0, str(RESCUE))


def test_the_shipped_program_completes_a_rescue(tmp_path):
    small = load_scenario(
        ROOT / "examples/small-rescue.yaml", {"kinds.victim.carry": {"robots": 2}}
    )
    result = run_session(small, 0, str(RESCUE), record=tmp_path / "session.jsonl")
    assert (result.quality, result.errors) == (1, ())
    assert [robot.counts for robot in result.robots] == [{}, {}]
    assert verify(tmp_path / "session.jsonl").outcome == "match"


@pytest.mark.acceptance
@pytest.mark.timeout(900)
@pytest.mark.parametrize("mate", [str(RESCUE), "partner"], ids=["itself", "partner"])
@pytest.mark.parametrize("end", ["", "-baseline", "-complementary", "-opportunistic", "-required"])
def test_the_shipped_program_scores_in_every_condition(end, mate):
    results = [run_session(f"rescue{end}", seed, [str(RESCUE), mate]) for seed in range(10)]
    assert sum(result.quality for result in results) >= 9


def test_the_manual_has_every_percept_and_action():
    manual = (ROOT / "docs" / "agentspeak.md").read_text()
    names = [each.name for each in (*WORKER_ACTIONS, *WORKER_PERCEIVERS)]
    assert [name for name in names if not re.search(rf"`{name}[`(]", manual)] == []
