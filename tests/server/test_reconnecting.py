import asyncio
import time

from teamcollab.recording import verify
from tests.server.player import PAIR, eventually, records


async def test_a_dropped_link_stops_the_robot_and_loses_no_event(server, join, pair):
    session, a, b = pair
    await a.act("drive", vx=0.2, vy=0)
    await a.got("state", lambda state: state["me"]["x"] > 0)
    await a.leave()
    server.wait_for(session, lambda info: info["seats"][0]["presence"] == "disconnected")
    await b.act("say", text="hello")
    said = await b.event("said")
    stopped = await b.got("state", lambda state: state["tick"] > said["tick"])
    assert (await b.state_after(4))["robots"][0] == stopped["robots"][0]

    back = await join(server, session["seats"][0], after=a.events[-1]["seq"])
    assert [(e["seq"], e["text"]) for e in back.events] == [(len(a.events) + 1, "Hello")]


async def test_a_reloaded_page_gets_its_whole_log_and_counts_from_one(server, join, pair):
    session, a, _ = pair
    await a.act("sense", n=50)
    await a.event("sensed")
    await a.leave()

    reloaded = await join(server, session["seats"][0], client="reloaded")
    assert reloaded.events == a.events
    assert reloaded.state["last_n"] is None
    await reloaded.act("say", text="hello", n=1)
    await reloaded.event("said")


async def test_an_action_resent_after_a_reconnect_happens_once(server, join, pair):
    session, a, _ = pair
    await a.act("say", text="hello", n=1)
    again = await join(server, session["seats"][0], client="A")
    await again.act("say", text="hello", n=1)
    await again.act("sense", n=2)
    await again.event("sensed")
    assert [event["type"] for event in again.events].count("said") == 1
    assert not a.received["replaced"]


async def test_a_second_tab_takes_the_seat_and_the_first_cannot_creep_back(
    server, join, refusal, pair
):
    session, first, _ = pair
    seat = session["seats"][0]
    second = await join(server, seat, client="second")
    assert (await first.got("replaced"))["by"] == "connection"
    await eventually(lambda: not first.socket.connected)

    assert await refusal(server, {"token": seat["token"], "client": "A"}) == "replaced"
    assert await second.act("sense") == {"ok": True}
    assert server.info(session)["seats"][0]["presence"] == "connected"


async def test_a_seat_that_returns_after_the_end_gets_its_events_and_the_result(server, join, pair):
    session, a, b = pair
    await a.leave()
    await b.act("say", text="thanks")
    await b.event("said")
    server.command(session, "end")

    back = await join(server, session["seats"][0], ready=False, after=len(a.events))
    assert await back.got("ended") == await b.got("ended")
    assert back.order == [
        "welcome",
        "lobby",
        "events",
        "state",
        "ended",
    ]
    assert [(e["seq"], e["text"]) for e in back.events] == [(len(a.events) + 1, "Thanks")]
    assert (await back.act("sense"))["error"]["code"] == "not_running"


async def test_a_seat_gone_past_the_grace_period_is_abandoned_and_may_return(start_server, join):
    server = start_server("--grace", "0.2")
    session = server.create(["human", "human"], set=PAIR)
    a, b = [await join(server, seat) for seat in session["seats"]]
    await a.leave()
    assert (await b.event("voted"))["robot"] == "A"
    assert server.info(session)["seats"][0]["presence"] == "abandoned"

    a = await join(server, session["seats"][0])
    await a.got("state", lambda state: not state["me"]["voted"])
    await b.act("finish", vote=True)
    assert (await b.state_after(4))["status"] == "running"

    await a.leave()
    assert (await b.got("ended"))["ended_by"] == "vote"
    noted = [
        r["presence"] for r in records(server.recording(session), "presence") if r["robot"] == "A"
    ]
    assert noted == ["connected", "disconnected", "abandoned"] * 2
    assert verify(server.recording(session)).outcome == "match"


async def test_visits_to_a_finished_session_are_rate_limited(server, new_player):
    session = server.create(["human", "human"], set=PAIR)
    server.command(session, "end")

    async def is_answered(seat):
        player = new_player()
        await player.socket.connect(
            server.url, auth={"token": seat["token"]}, transports=["websocket"], wait=False
        )
        await eventually(lambda: player.received["ended"] or player.socket.eio.state != "connected")
        return bool(player.received["ended"])

    started, (flooded, other) = time.monotonic(), session["seats"]
    answered = sum(await asyncio.gather(*(is_answered(flooded) for _ in range(40))))
    assert 12 <= answered <= 12 + 6 * (time.monotonic() - started)
    assert await is_answered(other)
