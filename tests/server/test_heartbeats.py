"""A client that has promised heartbeats falls silent, with its socket still open."""

import asyncio
from types import SimpleNamespace

import pytest

from teamcollab.protocol import TICK_S
from teamcollab.recording import verify
from teamcollab.server.transport import heartbeat
from tests.server.player import PAIR, records

STOP = {"type": "drive", "vx": 0, "vy": 0, "heading": None}


@pytest.fixture
def ticks_until_silent(monkeypatch):
    """Gives the number of the first tick, after these intervals, at which the timer runs out."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(heartbeat, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def count(intervals):
        timer = heartbeat.SilenceTimer()
        for number, interval in enumerate(intervals, 1):
            clock.now += interval
            if timer.has_run_out(0):
                return number
        return None

    return count


def test_silence_is_noticed_within_a_second_but_not_after_two_lost_heartbeats(ticks_until_silent):
    assert 0.6 < ticks_until_silent([TICK_S] * 20) * TICK_S < 0.8


def test_a_stalled_server_that_catches_up_does_not_blame_the_client(ticks_until_silent):
    assert ticks_until_silent([0.95] + [0.001] * 18 + [TICK_S] * 4) is None


@pytest.mark.parametrize(
    ("transport", "move"),
    [
        ("websocket", {"type": "drive", "vx": 0, "vy": 1}),
        ("polling", {"type": "go_to", "x": 0, "y": 3}),
    ],
)
async def test_silence_stops_only_a_moving_robot_that_promised_heartbeats(
    server, join, transport, move
):
    seats = PAIR | {"max_speed": 0.1}
    session = server.create(["human", "remote", "human"], set=seats)
    page = await join(server, session["seats"][0], transports=[transport], heartbeat=True)
    program = await join(server, session["seats"][1])
    await join(server, session["seats"][2], heartbeat=True)
    await page.got("state", lambda state: state["status"] == "running")
    await program.act("drive", vx=0, vy=-1)
    await page.act(**move)
    answering_until = page.state["tick"] + 20
    while page.state["tick"] < answering_until:
        await page.socket.emit("heartbeat")
        await asyncio.sleep(0.1)
    assert page.state["silence_stops"] == 0

    stopped = await page.got("state", lambda state: state["silence_stops"] == 1)
    later = await page.state_after(4)
    assert (later["me"]["y"], later["me"]["destination"]) == (stopped["me"]["y"], None)
    assert later["robots"][1]["y"] < stopped["robots"][1]["y"]
    assert server.info(session)["seats"][0]["presence"] == "connected"
    server.command(session, "end")
    actions = records(server.recording(session), "action")
    assert [each["robot"] for each in actions if each["action"] == STOP] == ["A"]
    assert verify(server.recording(session)).outcome == "match"
