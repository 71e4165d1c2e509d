import json

import pytest

from teamcollab.recording import verify
from tests.server.player import PAIR, eventually


@pytest.mark.parametrize("transports", [["websocket"], ["polling"], ["polling", "websocket"]])
async def test_a_stock_client_plays_to_a_recording_that_verifies(server, join, transports):
    session = server.create(["remote", "idle"], set=PAIR | {"max_speed": 4, "pick_up_s": 0})
    player = await join(server, session["seats"][0], transports=transports)
    assert player.order[:4] == ["welcome", "lobby", "events", "state"]
    assert await player.act("go_to", x=4, y=0) == {"ok": True}
    await player.event("arrived")
    await player.act("sense")
    assert (await player.event("sensed"))["readings"][0]["weight"] == 1
    await player.act("finish", vote=True)

    assert (await player.got("ended"))["ended_by"] == "vote"
    assert player.state["status"] == "finished"
    assert [event["seq"] for event in player.events] == list(range(1, len(player.events) + 1))
    assert server.info(session)["result"]["sensor_activations"] == 1
    download = server.http.get(f"/api/sessions/{session['id']}/recording")
    assert download.content == server.recording(session).read_bytes()
    assert verify(server.recording(session)).outcome == "match"


async def test_play_starts_only_when_every_seat_is_connected_and_ready(server, join):
    session = server.create(["human", "human", "idle"])
    a = await join(server, session["seats"][0])
    assert (await a.act("sense"))["error"]["code"] == "not_running"
    await a.leave()
    b = await join(server, session["seats"][1])
    lobby = await b.got("lobby", lambda lobby: lobby["seats"][1]["ready"])
    assert lobby["status"] == "waiting"
    assert [seat["connected"] for seat in lobby["seats"]] == [False, True, True]

    await join(server, session["seats"][0])
    await b.got("state", lambda state: state["status"] == "running" and state["tick"] > 0)


async def test_hidden_seats_and_scenario_give_nothing_away(server, join):
    session = server.create(["human", "human", "idle"], hide_seats=True, hide_scenario=True)
    a = await join(server, session["seats"][0])
    await a.got("lobby", lambda lobby: lobby["seats"][0]["ready"])
    told = len(a.received["lobby"]), len(a.received["welcome"])
    b = await join(server, session["seats"][1], ready=False)
    await b.leave()
    await a.call("compose", {"text": ""})

    assert (len(a.received["lobby"]), len(a.received["welcome"])) == told
    assert [seat["connected"] for seat in a.received["lobby"][-1]["seats"]] == [True, None, None]
    everything = json.dumps(a.received)
    assert not any(secret in everything for secret in ("idle", "paper", '"human"', "seed"))


async def test_speech_reaches_the_near_robot_and_not_the_far_one(server, join):
    places = {"A": [0, 0], "B": [2, 0], "C": [0, 9]}
    script = {name: {"position": place} for name, place in places.items()}
    session = server.create(["human"] * 3, set={"scripted_robots": script})
    a, b, c = [await join(server, seat) for seat in session["seats"]]
    await a.act("say", text="need help with 7")

    heard = await b.event("heard")
    assert (heard["from"], heard["text"]) == ("A", "I need help to carry object 7")
    assert heard["replies"][0]["text"] == "A, I can help with object 7"
    await c.got("state", lambda state: state["tick"] > heard["tick"])
    assert all(event["type"] != "heard" for event in c.events)


async def test_one_click_replies_answer_the_request_among_other_sentences(pair):
    _, a, b = pair
    await a.act("say", text="B, can you sense object 1? I am waiting")
    replies = [reply["text"] for reply in (await b.event("heard"))["replies"]]
    assert replies == ["A, yes", "A, I can't help with object 1: I am busy", "A, please wait"]


async def test_an_event_is_in_the_recording_before_it_is_sent(server, pair):
    session, a, b = pair
    on_disk = []
    b.socket.on("events", lambda _: on_disk.append(server.recording(session).read_text()))
    await a.act("say", text="hello")
    assert '"type":"heard"' in (await eventually(lambda: on_disk))[0]


async def test_text_that_is_not_understood_gets_suggestions(pair):
    _, a, _ = pair
    error = (await a.act("say", text="help 1"))["error"]
    assert error["code"] == "not_understood"
    assert {each["messages"][0]["object"] for each in error["suggestions"]} == {1, None}


async def test_the_server_words_completes_and_renders_for_the_page(server, pair):
    _, a, _ = pair
    composed = await a.call("compose", {"text": "1 is dangerous"})
    assert composed["understood"]["text"] == "Object 1 is dangerous"
    completions = (await a.call("compose", {"text": "collec"}))["completions"]
    assert completions[0] == {"text": "Collect object ", "complete": False}
    completions = (await a.call("compose", {"text": "collec", "object": 1}))["completions"]
    assert completions[0] == {"text": "Collect object 1", "complete": True}

    rendered = await a.call(
        "render", {"messages": [{"kind": "need_help", "object": 7, "count": 2}]}
    )
    assert rendered["text"] == "I need 2 more robots to help carry object 7"
    unsayable = await a.call("render", {"messages": [{"kind": "need_help", "object": -1}]})
    assert unsayable["error"]["code"] == "malformed"
    assert "need_help" in {t["kind"] for t in server.http.get("/api/language").json()["templates"]}


async def test_repeats_and_stale_drives_are_ignored(pair):
    _, a, b = pair
    await a.act("drive", vx=0, vy=0, n=5)
    for _ in range(2):
        assert await a.act("say", text="hello", n=4) == {"ok": True}
    await a.act("drive", vx=1, vy=0, n=3)
    await a.act("go_to", x=2, y=0, n=2)
    await a.act("sense", n=6)

    await a.got("state", lambda state: state["last_n"] == 6)
    state = await a.state_after(4)
    assert (state["me"]["x"], state["last_move_n"]) == (0, 5)
    await b.got("state", lambda seen: seen["tick"] >= state["tick"])
    assert [event["text"] for event in b.events if event["type"] == "heard"] == ["Hello"]


async def test_a_built_in_controller_that_raises_stops_only_its_robot(server, join):
    session = server.create(["human", "crasher"], set=PAIR)
    player = await join(server, session["seats"][0])
    (error,) = server.wait_for(session, lambda info: info["errors"])["errors"]
    assert (error["robot"], error["message"]) == ("B", "RuntimeError: lost my way")
    await player.act("drive", vx=1, vy=0)
    await player.got("state", lambda state: state["me"]["x"] > 0.2)
