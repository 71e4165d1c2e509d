"""Phases, practice, a quiz and a controller's notes, on a real server that is killed."""

import asyncio
import json
import signal

import pytest

from teamcollab.studies.tables import quiz_attempts
from tests.browser.participant import tables
from tests.studies.lab import BARE, eventually

DIARIST = """
from teamcollab.controllers import Controller
from teamcollab.protocol import Finish

class Diarist(Controller):
    def act(self, observation):
        met = self.round.notes.get("met", {})
        self.remember(met=met | {self.round.number: f"{self.round.condition} {self.round.phase}"})
        if not hasattr(self, "has_begun"):
            self.has_begun = True
            self.note("began", met=met, practice=self.round.practice)
        return [Finish()]
"""
QUIZ = {
    "attempts": 2,
    "questions": [
        {"text": "Who lifts?", "choices": ["Me", "You"], "answer": "me", "hint": "Not I."},
        {"name": "sum", "text": "1 + 1?", "choices": [1, 2], "answer": 2},
    ],
}
STUDY = BARE | {
    "seats": ["human", "diarist.py:Diarist"],
    "quiz": QUIZ,
    "factors": {"mood": {"glad": {"phases": {"last": {"surveys": "after.json"}}}, "sad": {}}},
    "phases": {"warm": {"practice": True}, "first": {"instructions": "Go."}, "last": {}},
    "bonus": {"per_round": 1},
}
ORDERS = {"phases": {"a": {"surveys": "after.json"}, "b": {}}, "phase_order": "counterbalanced"}


@pytest.fixture
def lab(start_lab, database, tmp_path, request):
    (tmp_path / "diarist.py").write_text(DIARIST)
    return start_lab("--recovery-wait=1", database=database, study=getattr(request, "param", STUDY))


async def exported(lab):
    """In a thread, so that open tabs go on answering the server's pings."""
    answer = await asyncio.to_thread(lab.server.http.get, "/api/studies/study/export")
    return tables(answer.raise_for_status().content)


async def crash(lab, tab):
    lab.server.stop(signal.SIGKILL)
    await asyncio.to_thread(lab.server.start_again)
    await tab.open()


async def at_quiz(visit, name):
    tab = await visit("study", name)
    await tab.walk(to="before:quiz")
    return tab


async def play(lab, tab):
    """Long enough for the controller to have had its turn."""
    await tab.join_round()
    [session] = await eventually(lab.unfinished_sessions)
    await eventually(lambda: '"memory"' in lab.server.recording(session).read_text())


@pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.acceptance)], indirect=True
)
async def test_a_group_goes_through_its_phases_and_is_remembered(lab, visit):
    ann = await at_quiz(visit, "ann")
    assert "Not I" not in json.dumps(ann.views)
    await ann.answer(q1="You", sum="2")
    await ann.next()
    await ann.do("next", {"step": "before:quiz"})
    await ann.answer(q1="Me")
    await ann.next()
    await ann.walk(to="round-1")
    await play(lab, ann)
    assert [ann.step[key] for key in ("practice", "number", "rounds")] == [True, 1, 1]
    assert ann.player.received["welcome"][-1]["scenario"]["round"] is None
    await ann.walk(to="round-2")
    await play(lab, ann)
    assert [ann.step[key] for key in ("practice", "number", "rounds")] == [False, 1, 2]
    await ann.walk(to="round-3")
    await play(lab, ann)
    await crash(lab, ann)
    await ann.join_round()
    [session] = lab.unfinished_sessions()
    await eventually(lambda: lab.server.recording(session).read_text().count("began") == 2)
    assert (await ann.walk())["outcome"] == "completed"

    export = await exported(lab)
    sessions = sorted(export["sessions"], key=lambda row: row["round"])
    mood = sessions[0]["condition"]
    assert [(row["phase"], row["practice"], row["factor_mood"]) for row in sessions] == [
        *(("warm", "True", mood), ("first", "False", mood), ("last", "False", mood))
    ]
    assert export["participants"][0]["rounds_played"] == "2"
    began = [
        [*json.loads(note["data"])["met"].values()]
        for row in sessions
        for note in export["notes"]
        if (note["session_id"], note["kind"]) == (row["session_id"], "began")
    ]
    met = [f"{mood} {phase}" for phase in ("warm", "first", "last")]
    assert began == [[], met[:1], met[:2], met]
    asked = [(row["stage"], row["phase"]) for row in export["survey_answers"] if row["round"]]
    assert asked == [("after_phase", "last")] * (mood == "glad")
    assert [(row["attempt"], row["value"], row["passed"]) for row in export["quiz_attempts"]] == [
        *(("1", "You", "False"), ("1", "2", "False"), ("2", "Me", "True"), ("2", "2", "True"))
    ]
    assert not any(word in json.dumps(ann.views) for word in (mood, "warm", "first"))


@pytest.mark.acceptance
async def test_a_restart_gives_no_further_attempt_and_withdrawal_erases_them(lab, visit):
    bob = await at_quiz(visit, "bob")
    await bob.answer(q1="You", sum="2")
    await bob.next()
    await crash(lab, bob)
    missed = [{"question": "Who lifts?", "hint": "Not I."}]
    assert bob.step["quiz"] == {"attempts_left": 1, "screens_out": True, "missed": missed}
    assert bob.step["answers"] == {"sum": "2"}
    await bob.answer(q1="You")
    await bob.next()
    assert await lab.outcome_of(bob) == ("screened_out", "quiz: q1")
    assert len((await exported(lab))["quiz_attempts"]) == 4
    await bob.do("withdraw")
    assert lab.rows(quiz_attempts) == []


@pytest.mark.acceptance
@pytest.mark.parametrize("lab", [BARE | ORDERS | {"quiz": QUIZ}], indirect=True)
async def test_a_newcomer_is_told_the_steps_of_one_order_and_not_of_all(lab, visit):
    ann = await at_quiz(visit, "ann")
    assert ann.views[-1]["total"] == len(["consent", "quiz", "lobby", "a", "after", "b", "end"])
