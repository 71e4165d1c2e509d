import json
import subprocess
from dataclasses import replace

import pytest

from teamcollab.loadtest.figures import Figures
from teamcollab.loadtest.scripted_client import ScriptedClient
from teamcollab.recording import read_recording, verify
from tests.server.player import eventually
from tests.serving import TEAMCOLLAB, Server, clean_environment


def loadtest(*arguments):
    command = [TEAMCOLLAB, "loadtest", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=clean_environment())


@pytest.fixture(scope="module")
def small_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("load") / "data", "--max-sessions", "2")
    yield server
    server.stop()


@pytest.fixture(scope="module")
def rehearsal(small_server):
    load = "--sessions 3 --players 2 --teammates bayes --seconds 2 --inputs 10 --json"
    return loadtest("--admin-token", small_server.link, *load.split())


def test_a_rehearsal_reports_what_its_recordings_hold_and_leaves_no_session(
    small_server, rehearsal
):
    figures = json.loads(rehearsal.stdout)
    assert (figures["clients"], figures["events_lost"], figures["clients_dropped"]) == (4, 0, 0)
    assert min(figures[key] for key in ("ticks", "inputs", "delay_p50_ms", "server_cores")) > 0
    sessions = small_server.http.get("/api/sessions").json()["sessions"]
    assert [session["status"] for session in sessions] == ["finished"] * 2
    paths = [small_server.recording(session) for session in sessions]
    assert {verify(path).outcome for path in paths} == {"match"}
    events = [r for path in paths for r in read_recording(path).records if r.record == "event"]
    assert figures["events"] == sum(len({"A", "B"} & set(event.to)) for event in events)


@pytest.mark.acceptance
def test_a_rehearsal_of_another_task_is_understood(server):
    load = "--scenario rescue --sessions 1 --players 8 --seconds 1 --inputs 4 --json"
    figures = json.loads(loadtest("--admin-token", server.link, *load.split()).stdout)
    assert (figures["inputs_refused"], figures["events_lost"]) == (0, 0)
    newest = server.http.get("/api/sessions").json()["sessions"][0]
    assert '"said"' in server.recording(newest).read_text()


def test_sessions_past_the_servers_capacity_fail_the_rehearsal(rehearsal):
    assert rehearsal.returncode == 1
    assert "sessions were refused (1)" in json.loads(rehearsal.stdout)["troubles"][0]


@pytest.mark.parametrize(
    "change",
    [{"ticks_on_time": 0.98}, {"inputs_on_time": 0.98}, {"events_lost": 1}, {"ticks": 0}],
    ids=str,
)
def test_each_shortfall_changes_the_verdict(rehearsal, change):
    data = json.loads(rehearsal.stdout)
    del data["troubles"]
    sound = {"ticks_on_time": 1, "inputs_on_time": 1, "ticks": 10**6}
    good = Figures(**data | sound | {"sessions_refused": 0, "inputs_refused": 0})
    assert good.text().endswith("The server holds this load.")
    assert "did not hold" in replace(good, **change).text()


async def test_a_missing_event_is_counted():
    player = ScriptedClient("", "", None)
    player._on_events([{"seq": 1}, {"seq": 3}])
    assert player.events_lost == 1


async def test_as_a_page_a_client_is_told_what_is_nearby_and_is_never_taken_for_silent(server):
    states = []

    class Noting(ScriptedClient):
        def _on_state(self, state):
            states.append(state)

    session = server.create(["human"])
    player = Noting(server.url, session["seats"][0]["token"], None)
    await player.join(webrtc=False, as_page=True)
    await player._drive(0)
    await eventually(lambda: states and states[-1]["tick"] > 24)
    server.command(session, "end")
    await player.leave()
    assert (states[-1]["last_move_n"], states[-1]["silence_stops"]) == (1, 0)
    assert states[-1]["nearby"]["speed"] > 0


def test_a_wrong_token_is_named(small_server):
    refused = loadtest("--url", small_server.url, "--admin-token", "wrong")
    assert (refused.returncode, "does not accept that admin token" in refused.stderr) == (2, True)
