import json
import re

import httpx
import pytest

from teamcollab.recording import verify
from teamcollab.server.app import ROUTERS
from tests.server.player import PAIR, eventually

OPEN_ROUTES = {"/healthz", "/api/language"}


def put_seat(server, session, robot, seat):
    return server.http.put(f"/api/sessions/{session['id']}/seats/{robot}", json=seat)


def test_a_seats_token_opens_no_console_route(server):
    session = server.create(["human", "human"])
    paths = server.http.get("/openapi.json").json()["paths"]
    guarded = [(m, path) for path in paths.keys() - OPEN_ROUTES for m in paths[path]]
    assert ("get", "/api/sessions/{id}/feed") in guarded
    tokens = [session["seats"][0]["token"], server.admin_token[:-1], "é"]
    attempts = [{}, *({"Authorization": f"Bearer {token}".encode()} for token in tokens)]
    with httpx.Client(base_url=server.url, trust_env=False) as stranger:
        for method, path in guarded:
            for headers in attempts:
                url = path.format(id=session["id"], robot="B", number=1)
                answer = stranger.request(method, url, headers=headers, json={})
                assert answer.status_code == 401, (method, path)
    assert server.info(session)["status"] == "waiting"


def test_only_pages_are_left_out_of_the_route_table():

    hidden = {r.path for router in ROUTERS for r in router.routes if not r.include_in_schema}
    assert hidden == {"/", "/play", "/replay", "/study/{name}", "/study/{name}/wizard"}


async def test_a_token_opens_its_own_seat_and_no_other(server, refusal, new_player):
    session, other = server.create(["human", "human"]), server.create(["human"])
    token = session["seats"][1]["token"]
    for forged in (server.admin_token, session["id"], token.replace(session["id"], other["id"])):
        assert await refusal(server, {"token": forged}) == "bad_token"

    player = new_player()
    await player.connect(server.url, {"token": token, "robot": "A"})
    assert (await player.got("welcome"))["robot"] == "B"
    await player.got("state")
    assert session["seats"][0]["token"] not in json.dumps(player.received)


async def test_the_list_shows_each_seats_link_presence_delay_and_transport(server, join):
    session = server.create(["human", "remote", "idle"])
    await join(server, session["seats"][0], transports=["polling"])

    await eventually(lambda: server.info(session)["seats"][0]["delay_ms"])
    listed = server.http.get("/api/sessions", params={"limit": 1}).json()["sessions"]
    a, b, c = listed[0]["seats"]
    assert a["url"] == f"{server.url}/play#token={a['token']}"
    assert (a["presence"], a["ready"], a["transport"]) == ("connected", True, "polling")
    assert (b["presence"], b["delay_ms"], c["url"]) == ("empty", None, None)


async def test_a_pause_holds_the_clock_and_a_key_let_go_during_it_stays_let_go(server, pair):
    session, a, _ = pair
    await a.act("drive", vx=0.1, vy=0)
    await a.got("state", lambda state: state["me"]["x"] > 0)
    tick = server.command(session, "pause")["tick"]
    paused = await a.got("state", lambda state: state["status"] == "paused")
    assert (await a.act("sense"))["error"]["code"] == "not_running"
    assert await a.act("drive", vx=0, vy=0) == {"ok": True}
    server.command(session, "announce", text="<b>Back soon</b>")
    assert (await a.event("announced"))["text"] == "<b>Back soon</b>"
    assert server.http.post(f"/api/sessions/{session['id']}/pause").status_code == 409

    assert server.command(session, "resume")["tick"] == tick
    assert (await a.state_after(8))["me"]["x"] == pytest.approx(paused["me"]["x"], abs=0.006)
    assert server.command(session, "end")["result"]["ended_by"] == "stopped"
    assert verify(server.recording(session)).outcome == "match"
    assert "finished" in server.http.post(f"/api/sessions/{session['id']}/resume").json()["detail"]


@pytest.mark.parametrize("route", ["fill", "seats/A"])
def test_no_seat_goes_to_a_controller_that_cannot_play_the_scenario(server, route):
    session = server.create(["human", "human"])
    method = "POST" if route == "fill" else "PUT"
    path = f"/api/sessions/{session['id']}/{route}"
    answer = server.http.request(method, path, json={"controller": "qrm"})
    assert (answer.status_code, "scenario pair" in answer.text) == (422, True)
    assert [seat["kind"] for seat in server.info(session)["seats"]] == ["human", "human"]


async def test_filling_the_empty_seats_starts_the_session_with_default_roles(server, join):
    session = server.create(["human", "human", "remote"])
    player = await join(server, session["seats"][0])
    info = server.command(session, "fill", controller="designated")
    assert info["status"] == "running"
    assert [seat["role"] for seat in info["seats"]] == [None, "leader", "follower"]
    await player.got("welcome", lambda welcome: welcome["scenario"]["team"][1]["role"] == "leader")
    robots = server.command(session, "end")["result"]["robots"]
    assert [robot["controller"] for robot in robots] == ["human", "designated", "designated"]
    assert verify(server.recording(session)).outcome == "match"


@pytest.mark.parametrize(
    ("robot", "seat", "status", "cause"),
    [
        ("Z", "idle", 404, "no robot 'Z'"),
        ("A", "idel", 422, "did you mean 'idle'"),
        ("A", "oracle", 422, "privileged"),
        (
            "A",
            {"controller": "idle", "role": "leader", "options": {"x": 1}},
            422,
            "unknown key 'x'",
        ),
    ],
)
def test_a_wrong_hand_over_changes_nothing(server, robot, seat, status, cause):
    session = server.create(["human"])
    answer = put_seat(server, session, robot, seat)
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True)
    assert server.info(session) == session


def test_the_feed_follows_the_recording_to_its_end_and_can_be_resumed(server):
    session = server.create(["idle", "human"], set=PAIR)
    path = f"/api/sessions/{session['id']}/feed"
    with server.http.stream("GET", path) as feed:
        lines = feed.iter_lines()
        seen = [next(lines)]
        server.command(session, "announce", text="Welcome")
        while "announcement" not in seen[-1]:
            seen.append(next(lines))
        server.command(session, "end")
        seen += lines
    whole = server.recording(session).read_bytes()
    assert seen == whole.decode().splitlines()
    assert server.http.get(path, params={"offset": 100}).content == whole[100:]
    assert session["seats"][1]["token"].encode() not in whole


def test_the_form_can_be_built_from_the_listed_scenarios_and_controllers(server):
    listing = server.http.get("/api/scenarios").json()
    paper = next(each for each in listing["scenarios"] if each["name"] == "paper")
    assert paper["values"].keys() == listing["settings_schema"]["properties"].keys()
    inline = server.create(["human"], paper["values"] | {"name": "mine", "duration_s": 30})
    assert (inline["scenario"], inline["duration_s"]) == ("mine", 30)

    offered = server.http.get("/api/controllers").json()
    described = {each["name"]: each["description"] for each in offered["controllers"]}
    assert described["crasher"] == "Drives off, then raises."
    assert described[offered["default"]]


def test_a_live_seed_is_long_and_random_unless_given(server):
    seeds = [server.create(["human"], seed=seed)["seed"] for seed in (None, None, 7)]
    assert seeds[0] != seeds[1]
    assert re.fullmatch(r"\w{22,}", seeds[0])
    assert seeds[2] == "7"


def test_scenario_files_are_found_in_the_data_folder_and_a_wrong_one_says_why(server):
    folder = server.data / "scenarios"
    files = {"Tiny.YML": "\ufeffDuration_s: 12\r\n", "wrong.yaml": "reech: 2", "paper.yaml": "{}"}
    try:
        for name, text in files.items():
            (folder / name).write_text(text)
        listed = {s["name"]: s for s in server.http.get("/api/scenarios").json()["scenarios"]}
        assert server.create(["human"], "tiny")["duration_s"] == 12
    finally:
        for name in files:
            (folder / name).unlink()
    assert "did you mean 'reach'" in listed["wrong"]["error"]
    assert "rename" in listed["paper"]["error"]
