"""Rounds of other tasks than the first, on a real server."""

import asyncio
import json

import pytest

from teamcollab.server.study.supervision.attention import AttentionLog
from tests.studies.lab import BARE, Lab, write_study
from tests.studies.participant import Tab
from tests.studies.rounds.studies import done, downloaded, shown
from tests.tasks.installing import tasks_installed

YARD = {
    "task": "delivery",
    "map": {"width": 8, "height": 8, "rooms": [{"x": [-4, 4], "y": [2, 4]}]},
    "goal_radius": 0.4,
    "reach": 3,
    "pick_up_s": 0,
    "put_down_s": 0,
    "robots": 1,
    "kinds": {
        "casualty": {"actions": {"treat": {"seconds": 0.1, "becomes": "patient"}}},
        "patient": {"carry": True, "points": 4},
    },
    "things": [{"kind": "casualty", "at": [1.5, 0]}],
    "events": [{"name": "siren", "when": {"picked_up": "patient"}}],
}
HOW = {"elements": [{"type": "text", "name": "how", "title": "You made {round.points}. How?"}]}
ALONE = BARE | {"seats": ["human"], "set": {}, "scenario": "floor.yaml"}


def asking(name, text, **trigger):
    return {"name": name, "timeout_s": 300, "questions": [{"name": "q", "text": text}], **trigger}


STUDIES = {
    "yard": ALONE
    | {
        "words": {"study.consent.agree": "Count me in", "teammate": "buddy"},
        "conditions": {"only": {"words": {"study.ending.completed": "Goodbye, hero."}}},
        "surveys": {"each_round": ["how.json", "trust"]},
        "bonus": {"per_round": 1, "per": {"points": 0.25}},
        "probes": [
            asking("job", "Why {kind} {object}?", on="worked", kind="casualty"),
            asking("siren", "Did you hear that?", event="siren"),
            asking("seen", "Well?", on="found", kind="patient", limit=1),
            asking("last", "Was that {kind} the last?", on="delivered"),
            asking("later", "And now?", on="delivered", after_s=5),
        ],
    },
    "broken": ALONE | {"scenario": "raising.yaml", "rounds": 2, "bonus": {"per_round": 1.5}},
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tasks")
    broken = YARD | {"task": "unruly", "fault": "step"}
    for name, content in {"floor.yaml": YARD, "raising.yaml": broken, "how.json": HOW}.items():
        (folder / name).write_text(json.dumps(content))
    with tasks_installed(folder, unruly="tests.tasks.unruly:Unruly"):
        running = Lab(folder, **STUDIES)
        yield running
        running.close()


async def answer(tab, text):
    probe = await shown(tab, "probe", lambda probe: probe and probe["questions"][0]["text"] == text)
    await tab.do("probe", {"id": probe["id"], "answers": {"q": "so"}})


async def test_a_round_that_is_complete_is_probed_piped_paid_and_worded(lab, visit, tmp_path):
    tab = await visit("yard", "a" * 24)
    assert tab.views[0]["words"]["study.consent.agree"] == "Count me in"
    await tab.walk(to="round-1")
    assert "hero" not in json.dumps([view for view in tab.views if view["key"] != "round-1"])
    player = await tab.join_round()
    await player.event("progress")
    await tab.until(lambda: tab.step["round"]["ready_within_s"] is None)
    await player.act("work", object=1)
    await answer(tab, "Why casualty 1?")
    await answer(tab, "Well?")
    await player.act("pick_up", object=1)
    await answer(tab, "Did you hear that?")
    await player.act("put_down")
    await tab.sees("round", over=True, failed=False)
    await answer(tab, "Was that patient the last?")
    await tab.next()
    assert tab.step["variables"] == {"round": {"points": 4}}
    await tab.next()
    assert tab.step["survey"]["title"] == "Your buddies"
    await tab.answer(**{each["name"]: 4 for each in tab.step["survey"]["elements"]})
    await tab.next()
    assert tab.views[-1]["words"]["study.ending.completed"] == "Goodbye, hero."

    export = await downloaded(lab, "yard", tmp_path)
    assert export.values("participants", "outcome", "bonus") == [("completed", 2)]
    row = export.one("sessions")
    assert [row[key] for key in ("task", "ended_by", "quality")] == ["delivery", "complete", 1]
    columns = "probe", "object", "trigger", "trigger_by", "outcome", "after_round"
    assert export.values("probe_answers", *columns) == [
        ("job", 1, "worked", "A", "answered", False),
        ("seen", 1, "found", "A", "answered", False),
        ("siren", None, "event", None, "answered", False),
        ("last", 1, "delivered", "A", "answered", True),
        ("later", 1, "delivered", "A", "missed", None),
    ]
    since, due = export.values("probe_answers", "trigger_tick", "tick")[-1]
    assert due - since == 100


@pytest.mark.acceptance
async def test_a_task_that_raises_costs_its_participant_nothing(lab, visit, tmp_path):
    tab = await visit("broken", "b" * 24)
    for key in "round-1", "round-2":
        await tab.walk(to=key)
        await tab.join_round()
        await tab.sees("round", over=True, failed=True)
        await tab.next()
    assert tab.step["outcome"] == "completed"
    await tab.close()
    await asyncio.to_thread(lab.server.stop)
    await asyncio.to_thread(lab.server.start_again)
    assert "the task raised: 2" in lab.detail("broken")["fault"]
    export = await downloaded(lab, "broken", tmp_path)
    assert export.values("participants", "rounds_played", "bonus") == [(2, 3)]
    assert sum("ZeroDivisionError" in each for each in export.manifest["warnings"]) == 2


def test_someone_at_a_job_is_not_idle():
    class Rows(list):
        def put(self, table, row):
            self.append((row["tick"], row["idle"]))

    log = AttentionLog("session", "A", 0, rows := Rows())
    log.idle = True
    for tick in range(1, 2000):
        log.note(tick, None, is_working=tick <= 1000)
    assert rows == [(0, False), (1599, True)]


@pytest.mark.acceptance
async def test_an_edit_of_the_task_gives_someone_at_the_tutorial_a_new_floor(start_lab, tmp_path):
    study = BARE | {"set": {}, "tutorial": True}
    lab = start_lab(edited=study)
    tab = await Tab(lab, "edited", "ann").open()
    await tab.walk(to="tutorial")
    await tab.sit_down((await tab.sees("tutorial"))["token"])
    await tab.player.act("say", text="hello")
    await tab.until(lambda: done(tab) == ["talk"])
    await tab.close()
    await asyncio.to_thread(lab.server.stop)
    write_study(tmp_path, "edited", study | {"scenario": "blocks", "revision": 2})
    await asyncio.to_thread(lab.server.start_again)
    step = await (await tab.open()).sees("tutorial")
    await tab.close()
    assert "order" in [skill["name"] for skill in step["tutorial"]["skills"]]
    assert done(tab) == ["talk"]
