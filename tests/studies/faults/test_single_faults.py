"""One fault at one chosen moment. `test_any_moment.py` tries them at random ones."""

import asyncio
import json
import signal
import time

import pytest

from teamcollab.server.study.supervision.round_state import RoundState
from teamcollab.studies import tables
from tests.server.player import SocketClient
from tests.studies.lab import eventually
from tests.studies.participant import walk_together
from tests.studies.rounds.studies import FREEZING, ROUND, begin, downloaded, shown, until

pytestmark = pytest.mark.acceptance

TEAM_S = 3
PAID = ROUND | {
    "set": ROUND["set"] | {"duration_s": 80},
    "limits": {"team_s": TEAM_S},
    "dropouts": {"grace_s": 2},
    "bonus": {"per_round": 3},
    "debrief": "It was about patience.",
}
FACTS = ("outcome", "reason", "rounds_played", "bonus")


@pytest.fixture
def study():
    return PAID


@pytest.fixture
def lab(start_lab, database, study):
    return start_lab("--recovery-wait=2", database=database, study=study)


async def crash(lab, *tabs, down_s=0):
    """The tabs stay open through it, and reconnect."""
    lab.server.stop(signal.SIGKILL)
    await asyncio.sleep(down_s)
    await asyncio.to_thread(lab.server.start_again)
    for tab in tabs:
        await tab.open()


async def collect_one_of_three(tab):
    await tab.player.act("pick_up", object=1)
    await tab.player.event("picked_up")
    await tab.player.act("put_down")
    await tab.player.event("unloaded")


def facts(export, tab):
    return export.values("participants", *FACTS, participant_id=tab.id)[0]


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
async def test_two_who_are_ready_outlast_a_database_that_is_down(lab, visit, postgres):
    tabs = [await visit("study", name) for name in ("ann", "bob")]
    await walk_together(*tabs, to="lobby")
    await tabs[0].do("ready", {"ready": True})
    postgres.stop()
    try:
        assert await tabs[1].ask("ready", {"ready": True}) == "unavailable"
        await asyncio.sleep(2 * TEAM_S)
    finally:
        await asyncio.to_thread(postgres.start)
    for tab in tabs:
        await tab.sees("round")
    assert [end["outcome"] for end in await walk_together(*tabs)] == ["completed"] * 2


@pytest.mark.parametrize(
    "study", [PAID | {"lobby": {"timeout_s": 8}, "bonus": {"per_lobby_minute": 6}}]
)
async def test_the_countdown_and_the_pay_for_waiting_go_on(lab, visit, tmp_path):
    tab = await visit("study", "ann")
    await tab.walk("lobby")
    await tab.do("ready", {"ready": True})
    await asyncio.sleep(5)
    await crash(lab, tab, down_s=4)
    assert tab.step["ready"]
    assert 1 < tab.step["seconds_left"] < 5
    await tab.sees("end", outcome="lobby_timed_out")
    row = (await downloaded(lab, "study", tmp_path / "out")).one("participants")
    assert row["lobby_wait_s"] == pytest.approx(8.5, abs=0.5)
    assert row["bonus"] == pytest.approx(row["lobby_wait_s"] / 10, abs=0.011)


async def test_someone_who_never_sat_down_has_missed_the_round(lab, visit, tmp_path):
    a, b, session = await begin(lab, visit, "study", is_seated=False)
    await a.join_round()
    await until(lab, session, lambda info: info["tick"] > 0)
    await collect_one_of_three(a)
    await b.close()
    await crash(lab, a)
    await a.walk()
    end = await (await b.open()).sees("end")
    assert (end["outcome"], end["debrief"]) == ("abandoned", PAID["debrief"])
    assert end["code"] != a.step["code"]
    export = await downloaded(lab, "study", tmp_path / "out")
    assert facts(export, a) == ("completed", None, 1, 1)
    assert facts(export, b) == ("abandoned", "missed a round", 0, 0)


async def test_someone_who_sat_down_just_before_the_crash_has_not_missed_it(lab, visit):
    a, b, session = await begin(lab, visit, "study")
    await b.close()
    lab.server.stop(signal.SIGKILL)
    saved = lab.server.data / "sessions" / f"{session['id']}.json"
    behind = RoundState.new("AB").model_dump(mode="json")
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"supervision": behind}))
    await asyncio.to_thread(lab.server.start_again)
    await (await a.open()).walk()
    assert await lab.outcome_of(b) == ("abandoned", "left during a round")


async def test_a_round_does_not_wait_for_those_who_had_left_before_the_crash(lab, visit):
    a, b, session = await begin(lab, visit, "study")
    tick = lab.server.info(session)["tick"]
    for tab in (a, b):
        await tab.close()
    await until(lab, session, lambda info: info["tick"] > tick + 20)
    await crash(lab)
    for tab in (a, b):
        assert await lab.outcome_of(tab) == ("abandoned", "left during a round")


@pytest.mark.parametrize(
    "study", [PAID | {"dropouts": {"grace_s": 1, "policy": "pause", "pause_s": 1, "then": "end"}}]
)
async def test_leaving_while_ahead_earns_no_pay_and_no_speed(lab, visit, tmp_path):
    leaves, stays, session = await begin(lab, visit, "study")
    await collect_one_of_three(leaves)
    await leaves.close()
    await stays.sees("end", outcome="team_broke_up")

    export = await downloaded(lab, "study", tmp_path / "out")
    assert facts(export, leaves) == ("abandoned", "left during a round", 0, 0)
    assert facts(export, stays) == ("team_broke_up", "a teammate left", 1, 1)
    row = export.one("sessions")
    assert (row["status"], row["tsw"], row["team_score"]) == ("broke_up", 1, row["tqw"])
    assert "broke_up" in export.columns["sessions", "status"]["description"]

    await crash(lab)
    (listed,) = lab.server.http.get("/api/sessions?q=broke up").json()["sessions"]
    assert (listed["id"], listed["broke_up"], listed["result"]["tsw"]) == (session["id"], True, 1)


@pytest.mark.parametrize("study", [PAID | {"probes": [FREEZING]}])
async def test_a_response_time_leaves_out_the_downtime(lab, visit, tmp_path):
    a, b, _ = await begin(lab, visit, "study")
    probe = await shown(a, "probe")
    await asyncio.sleep(3)
    await eventually(lambda: len(lab.rows(tables.probe_askings)) == 2)
    await crash(lab, down_s=10)
    back_at = time.monotonic()
    for tab in (a, b):
        await (await tab.open()).join_round()
    await a.do("probe", {"id": probe["id"], "answers": {"mood": "well"}})
    since_s = time.monotonic() - back_at
    export = await downloaded(lab, "study", tmp_path / "out")
    answer = export.one("probe_answers", participant_id=a.id, question="mood")
    assert 1.5 < answer["response_s"] < 10 + since_s


async def test_a_rounds_results_are_shown_again(lab, visit):
    a, b, _ = await begin(lab, visit, "study")
    await collect_one_of_three(a)
    for tab in (a, b):
        await tab.player.act("finish", vote=True)
    results, step = await a.player.got("ended"), await a.sees("round", over=True)
    await crash(lab, a)
    assert a.step == step
    await a.stand_up()
    a.player = SocketClient()
    await a.player.connect(lab.server.url, {"token": step["token"]})
    assert await a.player.got("ended") == results
    assert (await a.walk())["outcome"] == "completed"
