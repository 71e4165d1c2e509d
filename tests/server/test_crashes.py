"""Real servers that are killed, stopped or starved of disk in mid-play."""

import asyncio
import json
import signal
from random import Random

import psutil
import pytest

from teamcollab.client.fleet import run_fleet
from teamcollab.controllers import Controller
from teamcollab.protocol import TICKS_PER_SECOND, Drive, Heard, Say, Seat
from teamcollab.recording import read_recording, verify
from teamcollab.recording.records import EventRecord
from tests.server.player import PAIR, eventually, records

OPEN_AIR = {"chat": "free", "communication_radius": None}
SHOWN = {"A": [], "B": []}


class Chatter(Controller):
    """Circles, counts aloud, and keeps what it is shown."""

    period = 6

    def act(self, observation):
        self.counts["turns"] += 1
        SHOWN[self.robot].extend(observation.events)
        return [Drive(self.rng.uniform(-1, 1), 0), Say(f"{self.robot} {self.counts['turns']}")]


async def restart(server, how):
    code = await asyncio.to_thread(server.stop, how)
    assert "Traceback" not in server.log
    await asyncio.to_thread(server.start_again)
    return code


@pytest.mark.parametrize("kills", [2, pytest.param(12, marks=pytest.mark.acceptance)])
async def test_play_goes_on_after_kills_at_random_moments(start_server, kills, monkeypatch):
    monkeypatch.setattr("teamcollab.client.fleet.load_team", _chatters)
    server, random = start_server(), Random(kills)
    session = server.create(["remote", "remote", "bayes", "tempdiv"], set=OPEN_AIR)
    path, tokens = server.recording(session), [seat["token"] for seat in session["seats"][:2]]
    for shown in SHOWN.values():
        shown.clear()
    fleet = asyncio.create_task(run_fleet(server.url, tokens, "chatter", webrtc=False))

    async def playing_on():
        await eventually(lambda: server.info(session)["status"] == "running")
        tick = server.info(session)["tick"]
        await eventually(lambda: all(log and log[-1].tick > tick + 6 for log in SHOWN.values()))

    reached = []
    for _ in range(kills):
        await playing_on()
        await asyncio.sleep(random.uniform(0, 1.2))
        reached.append(server.info(session)["tick"])
        await restart(server, signal.SIGKILL)
    await playing_on()
    info = server.command(session, "end")
    outcomes = await fleet

    assert [outcome.ended.ended_by for outcome in outcomes.values()] == ["stopped"] * 2
    assert (info["epoch"], info["errors"]) == (kills, [])
    assert verify(path).outcome == "match"
    resumed = [line["tick"] for line in records(path, "status") if line["status"] == "recovered"]
    assert all(r >= tick - TICKS_PER_SECOND for r, tick in zip(resumed, reached, strict=True))
    events = [line for line in read_recording(path).records if isinstance(line, EventRecord)]
    for robot, shown in SHOWN.items():
        assert shown == [line.event for line in events if robot in line.to][: len(shown)]
        assert shown[-1].tick > resumed[-1]
    from_b = [e.text for e in SHOWN["A"] if isinstance(e, Heard) and e.sender == "B"]
    assert len(set(from_b)) == len(from_b) > kills
    movers = {line["robot"] for line in records(path, "action") if line["tick"] > resumed[0]}
    assert movers == set("ABCD")


def _chatters(team, seats, registry):

    registry.add(team, Chatter)
    return [Seat(controller=team)] * seats


@pytest.mark.parametrize(
    "how", [signal.SIGTERM, pytest.param(signal.SIGINT, marks=pytest.mark.acceptance)]
)
async def test_a_stop_loses_nothing_and_each_session_comes_back_as_it_was(
    start_server, join, refusal, how
):
    server = start_server("--recovery-wait", "0.5")
    finished, waiting, damaged = (server.create(["human"]) for _ in range(3))
    result = server.command(finished, "end")["result"]
    paused, alone = server.create(["idle", "bayes"]), server.create(["idle", "bayes"])
    server.command(paused, "pause")
    playing = server.create(["human", "human"], set=PAIR)
    a, _ = [await join(server, seat) for seat in playing["seats"]]
    await a.state_after(4)
    assert (await a.act("say", text="hello"))["ok"]

    assert await asyncio.to_thread(server.stop, how) == 0
    assert (await a.got("lobby", lambda lobby: lobby["paused_for"]))["paused_for"] == "restart"
    stopped_at = (await a.got("state", lambda state: state["status"] == "paused"))["tick"]
    assert "Traceback" not in server.log
    spoiled = server.recording(damaged).read_bytes() + b'{"record":"nonsense"}\n{"tick":'
    server.recording(damaged).write_bytes(spoiled)
    with server.recording(playing).open("ab") as recording:
        recording.write(b'{"tick":9')
    await asyncio.to_thread(server.start_again)

    back = await join(server, playing["seats"][0], ready=False, after=len(a.events))
    assert (back.state["tick"], back.state["epoch"]) == (stopped_at, 1)
    assert back.received["lobby"][-1]["paused_for"] == "recovery"
    await back.call("ready")
    await back.state_after(4)  # Without B, who never returns.
    events = a.events + back.events
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert [event["text"] for event in events if event["type"] == "said"] == ["Hello"]
    server.command(playing, "end")
    assert verify(server.recording(playing)).outcome == "match"
    assert server.recording(playing).with_suffix(".torn").read_bytes() == b'{"tick":9\n'

    server.wait_for(alone, lambda info: info["status"] == "running")
    server.wait_for(paused, lambda info: info["holds"] == ["experimenter"])
    assert server.command(paused, "resume")["status"] == "running"
    await (await join(server, waiting["seats"][0])).state_after(2)
    info = server.wait_for(damaged, lambda info: info["status"] == "interrupted")
    assert "could not be rebuilt: line" in info["fault"]
    assert server.recording(damaged).read_bytes() == spoiled
    assert await refusal(server, {"token": damaged["seats"][0]["token"]}) == "interrupted"
    assert server.info(finished)["result"] == result
    late = await join(server, finished["seats"][0], ready=False)
    assert (await late.got("ended"))["ended_by"] == "stopped"


async def test_a_full_disk_pauses_play_says_why_and_loses_nothing(start_server, join):
    server = start_server()
    session = server.create(["human", "bayes"], set=OPEN_AIR)
    player, path = await join(server, session["seats"][0]), server.recording(session)
    await player.state_after(2)
    process = psutil.Process(server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (path.stat().st_size + 500, unlimited[1]))
    server.command(session, "announce", text="Written late. " * 70)

    await player.got("lobby", lambda lobby: lobby["paused_for"] == "disk")
    info = server.command(session, "resume")
    assert (info["status"], info["holds"]) == ("paused", ["disk"])
    assert "the recording cannot be written" in info["fault"]
    assert "teamcollab_sessions_unwritable 1.0" in server.http.get("/metrics").text
    assert "Written late" not in json.dumps(player.events)

    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    await player.event("announced")
    await player.state_after(4)
    assert server.command(session, "end")["fault"] is None
    assert verify(path).outcome == "match"
    assert len(records(path, "announcement")) == 1


@pytest.mark.acceptance
def test_an_end_that_a_full_disk_holds_up_is_not_reported_as_done(start_server):
    server = start_server()
    session = server.create(["bayes"])
    server.command(session, "pause")
    process = psutil.Process(server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (server.recording(session).stat().st_size, unlimited[1]))
    answer = server.http.post(f"/api/sessions/{session['id']}/end")
    assert (answer.status_code, "make room" in answer.json()["detail"]) == (409, True)

    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    server.wait_for(session, lambda info: info["status"] == "finished")
    assert verify(server.recording(session)).outcome == "match"
