"""Real Ray hosts behind a real Caddy, killed, frozen, drained and outlived."""

import asyncio
import os
import secrets
import signal
from pathlib import Path

import httpx
import psutil
import pytest

from teamcollab.recording import verify
from teamcollab.studies import tables
from tests.conftest import CONTROLLERS
from tests.hosts.hosts import HOSTS, Player, host_of, hosts, order
from tests.server.player import PAIR, SocketClient, records
from tests.studies.lab import Lab, eventually
from tests.studies.participant import Tab, walk_together
from tests.studies.rounds.studies import MOOD, downloaded, probing, shown

pytestmark = pytest.mark.acceptance

OPEN_AIR = PAIR | {"chat": "free", "communication_radius": None}
ASKED = {"name": "read", "on": "asked_for_help", "timeout_s": 8, "questions": [MOOD]}
STUDY = probing(ASKED) | {"dropouts": {"grace_s": 600}}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    mine = f"--controller=crasher={CONTROLLERS}:Crasher"
    running = Lab(tmp_path_factory.mktemp("hosts"), *HOSTS, mine, asking=STUDY)
    yield running
    running.server.stop()


@pytest.fixture
async def server(lab):
    server = lab.server
    await eventually(lambda: all(host["status"] == "up" for host in hosts(server)))
    return server


@pytest.fixture
async def sit(server):
    players = []

    def sit(token):
        players.append(Player(server.url, token))
        return players[-1]

    yield sit
    for player in players:
        await player.leave()


async def begun(server, sit, teammate="bayes"):
    session = await asyncio.to_thread(server.create, ["remote", teammate], set=OPEN_AIR)
    await (player := sit(session["seats"][0]["token"])).plays_on()
    assert (await player.act("say", text="before"))["ok"]
    await player.event("said")
    return session, player


async def assert_whole(server, session, player, epoch):
    """The player has seen exactly what the recording addresses to them, and it verifies."""
    await player.plays_on(epoch)
    assert (await asyncio.to_thread(server.command, session, "end"))["epoch"] == epoch
    await player.got("ended")
    path = server.recording(session)
    sent = [each["event"] for each in records(path, "event") if "A" in each["to"]]
    assert [(e["seq"], e["type"], e["tick"]) for e in player.events] == [
        (number, e["type"], e["tick"]) for number, e in enumerate(sent, 1)
    ]
    assert verify(path).outcome == "match"


async def restart(server, how, **options):
    await asyncio.to_thread(server.stop, how)
    await asyncio.to_thread(server.start_again, **options)


async def test_sessions_are_spread_and_a_killed_hosts_go_on_elsewhere(server, sit):
    (one, a), (two, b) = await begun(server, sit), await begun(server, sit)
    doomed, spared = host_of(server, one), host_of(server, two)
    assert doomed != spared
    os.kill(doomed["pid"], signal.SIGKILL)
    await assert_whole(server, one, a, epoch=1)
    await assert_whole(server, two, b, epoch=0)
    assert b.connections == 1
    await eventually(lambda: hosts(server)[doomed["number"] - 1]["status"] == "up")


async def test_a_frozen_host_is_replaced_and_never_writes_again(server, sit):
    session, player = await begun(server, sit)
    frozen = psutil.Process(host_of(server, session)["pid"])
    frozen.suspend()
    await player.plays_on(epoch=1)
    assert not frozen.is_running() or frozen.status() == psutil.STATUS_ZOMBIE
    await assert_whole(server, session, player, epoch=1)


async def test_a_host_is_drained_emptied_and_restarted(server, sit):
    session, player = await begun(server, sit)
    old = host_of(server, session)
    assert order(server, old, "drain").is_success
    others = [server.create(["human"]) for _ in range(3)]
    assert old["number"] not in {host_of(server, each)["number"] for each in others}
    refusal = order(server, host_of(server, others[0]), "drain", move=True)
    assert (refusal.status_code, "0 free" in refusal.text) == (409, True)
    assert order(server, old, "drain", move=True).json()["hosts"][old["number"] - 1]["seats"] == 0
    await assert_whole(server, session, player, epoch=1)
    assert order(server, old, "restart").is_success
    await eventually(lambda: hosts(server)[old["number"] - 1]["status"] == "up")
    assert hosts(server)[old["number"] - 1]["pid"] != old["pid"]
    assert host_of(server, server.create(["human"]))["number"] == old["number"]


async def test_a_users_controller_runs_on_a_host_and_its_fault_reaches_the_log(server, sit):
    session, _ = await begun(server, sit, "crasher")
    await eventually(lambda: server.info(session)["errors"])
    await eventually(lambda: "Robot B (crasher) stopped" in server.log)


@pytest.mark.parametrize("transport", ["websocket", "polling"])
async def test_a_stock_client_that_names_no_session_is_relayed(server, transport):
    session = server.create(["remote"])
    first, second, auth = SocketClient(), SocketClient(), {"token": session["seats"][0]["token"]}
    await first.connect(server.url, auth, [transport])
    await first.call("ready")
    await first.got("state", lambda state: state["tick"] > 2)
    assert first.order[:2] == ["welcome", "lobby"]
    assert (await first.act("fly"))["error"]["code"] == "malformed"
    await second.connect(f"{server.url}?session={session['id']}", auth, [transport])
    assert (await first.got("replaced"))["by"] == "connection"
    server.command(session, "end")
    await second.got("ended")
    for client in (first, second):
        await client.leave()


async def test_play_outlasts_the_coordinator_and_the_study_catches_up(lab, server, sit, tmp_path):
    tabs = [await Tab(lab, "asking", secrets.token_hex(12)).open() for _ in range(2)]
    await walk_together(*tabs, to="round-1")
    tokens = [(await tab.sees("round"))["token"] for tab in tabs]
    session, players = {"id": tokens[0].partition("_")[0]}, list(map(sit, tokens))
    await players[0].plays_on()
    before = [host["pid"] for host in hosts(server)]

    await asyncio.to_thread(server.stop, signal.SIGKILL)
    await asyncio.sleep(4)
    assert (await players[0].act("say", text="I need help"))["ok"]
    await asyncio.sleep(ASKED["timeout_s"] + 1)
    await players[1].plays_on()
    with pytest.raises(AssertionError, match="2 participants under way"):
        await asyncio.to_thread(server.start_again, without="--study")
    await asyncio.to_thread(server.start_again)
    assert [host["pid"] for host in hosts(server)] == before

    probe = await shown(await tabs[0].open(), "probe")
    await tabs[0].do("probe", {"id": probe["id"], "answers": {"mood": "well"}})
    await asyncio.to_thread(server.stop, signal.SIGKILL)
    for player in players:
        await player.act("finish", vote=True)
    await players[0].got("ended")
    assert [player.connections for player in players] == [1, 1]
    await asyncio.to_thread(server.start_again)
    for tab in tabs:
        await (await tab.open()).sees("round", over=True)
        assert (await tab.walk())["outcome"] == "completed"
        await tab.close()
    export = await downloaded(lab, "asking", tmp_path / "export")
    assert export.values("probe_answers", "outcome", "value") == [("answered", "well")]
    assert [row.dropouts for row in lab.rows(tables.seats)] == [0, 0]
    assert server.info(session)["epoch"] == 0


async def test_a_restart_without_hosts_takes_over_and_a_stop_leaves_nothing(start_server, tmp_path):
    server = start_server("--hosts=1")
    player = Player(server.url, (session := server.create(["remote"]))["seats"][0]["token"])
    await player.plays_on()
    started = psutil.Process(server.process.pid).children(recursive=True)
    assert {"caddy", "raylet"} <= {process.name() for process in started}
    for process in started:
        listening = (each for each in process.net_connections() if each.status == "LISTEN")
        assert {each.laddr.ip.removeprefix("::ffff:") for each in listening} <= {"127.0.0.1"}

    await restart(server, signal.SIGKILL, without="--hosts")
    await player.plays_on(epoch=1)
    await eventually(lambda: not any(map(_is_alive, started)))
    await restart(server, signal.SIGTERM)
    await assert_whole(server, session, player, epoch=2)
    await player.leave()
    started = psutil.Process(server.process.pid).children(recursive=True)
    assert await asyncio.to_thread(server.stop, signal.SIGINT) == 0
    await eventually(lambda: not any(map(_is_alive, started)))


async def test_a_page_says_that_the_server_is_away_and_a_closed_terminal_stops_all(start_server):
    server = start_server("--hosts=1")
    started = psutil.Process(server.process.pid).children(recursive=True)
    await asyncio.to_thread(server.stop, signal.SIGKILL)
    async with httpx.AsyncClient(base_url=server.url, timeout=60) as http:
        page, data = await asyncio.gather(
            http.get("/play", headers={"Accept": "text/html"}), http.get("/api/sessions")
        )
    await asyncio.to_thread(server.start_again)
    assert (page.status_code, page.headers["Refresh"], data.status_code) == (502, "5", 502)
    assert "restarting" in page.text
    assert await asyncio.to_thread(server.stop, signal.SIGHUP) == 0
    await eventually(lambda: not any(map(_is_alive, started)))


def _is_alive(process):
    return Path(f"/proc/{process.pid}").exists() and process.status() != psutil.STATUS_ZOMBIE
