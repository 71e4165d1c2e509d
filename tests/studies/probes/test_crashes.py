"""A server that is killed while a probe waits, or before a due one is stored."""

import signal

import pytest
from sqlalchemy import delete

from teamcollab.studies import tables
from teamcollab.studies.database import database_url, open_engine
from tests.studies.lab import eventually
from tests.studies.rounds.studies import MOOD, WHY, begin, downloaded, probing, shown, until

pytestmark = pytest.mark.acceptance

PATIENT = {"dropouts": {"grace_s": 600}}
ASKING = {"timeout_s": 300, "questions": [MOOD, WHY]}
WHOLE = {"mood": "well", "why": "so"}
STUDIES = {
    "delayed": probing(
        {"name": "done", "on": "asked_for_help", **ASKING},
        {"name": "unstored", "on": "sensed", "limit": 1, "freeze": True, **ASKING},
        {"name": "later", "on": "sensed", "limit": 1, "after_s": 2, **ASKING},
    )
    | PATIENT,
    "last": probing({"name": "p", "on": "voted", **ASKING}) | PATIENT,
}


@pytest.fixture
def lab(start_lab):
    return start_lab(**STUDIES)


def crash(lab, losing=None):
    lab.server.stop(signal.SIGKILL)
    if losing:
        engine = open_engine(database_url(None, lab.folder / "data"), create=False)
        with engine.begin() as connection:
            connection.execute(delete(tables.probe_askings).filter_by(probe=losing))
        engine.dispose()
    lab.server.start_again()


async def test_no_probe_is_lost_or_asked_twice(lab, visit, tmp_path):
    a, b, session = await begin(lab, visit, "delayed")
    await a.player.act("say", text="I need help")
    await a.do("probe", {"id": (await shown(a, "probe"))["id"], "answers": WHOLE})
    await a.player.act("sense")
    await eventually(lambda: lab.rows(tables.probe_askings, probe="unstored"))

    crash(lab, losing="unstored")
    for tab in (a, b):
        await (await tab.open()).join_round()
    first = await shown(a, "probe")
    await a.do("probe", {"id": first["id"], "answers": WHOLE})
    second = await shown(a, "probe", lambda probe: probe and probe["id"] != first["id"])
    await a.do("probe", {"id": second["id"], "answers": WHOLE})
    lab.server.command(session, "end")
    await until(lab, session, lambda info: info["status"] == "finished")
    export = await downloaded(lab, "delayed", tmp_path / "export")
    rows = export.values("probe_answers", "probe", "outcome", "tick", "trigger_tick")[::2]
    assert [(name, outcome, tick - since) for name, outcome, tick, since in rows] == [
        ("done", "answered", 0),
        ("unstored", "answered", 0),
        ("later", "answered", 40),
    ]


async def test_a_probe_outlasts_its_round_and_then_a_crash(lab, visit, tmp_path):
    a, b, _ = await begin(lab, visit, "last")
    for tab in (a, b):
        await tab.player.act("finish")
    await b.sees("round", over=True)
    probe = await shown(b, "probe")
    await b.do("probe", {"id": probe["id"], "answers": {"mood": "badly"}})
    await a.sees("round", over=True)
    await a.next()
    await eventually(lambda: lab.rows(tables.probe_askings, outcome="ended"))

    crash(lab)
    assert (await shown(await b.open(), "probe"))["answers"] == {"mood": "badly"}
    await b.do("probe", {"id": probe["id"], "answers": {"why": "so"}, "done": False})
    assert (await shown(b, "probe", lambda shown: len(shown["answers"]) == 2))["id"] == probe["id"]
    await b.do("probe", {"id": probe["id"], "answers": {}})
    await b.sees("round", over=True, round=None)
    export = await downloaded(lab, "last", tmp_path / "export")
    assert set(export.values("probe_answers", "robot", "outcome", "value", "after_round")) == {
        ("A", "ended", None, None),
        ("B", "answered", "badly", True),
        ("B", "answered", "so", True),
    }
