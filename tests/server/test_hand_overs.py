"""A token belongs to one holder of a seat, whoever has the seat just now."""

import signal

import pytest
import socketio

from teamcollab.recording import verify
from tests.server.player import PAIR, records


def hand_over(server, session, seat, robot="A", **query):
    answer = server.http.put(
        f"/api/sessions/{session['id']}/seats/{robot}", json=seat, params=query
    )
    return next(s for s in answer.raise_for_status().json()["seats"] if s["robot"] == robot.upper())


def holders(server, session):
    return [
        each["controller"] or each["kind"] for each in server.info(session)["seats"][0]["holders"]
    ]


@pytest.fixture
def turned_away(new_player):
    """Gives the refusal's code, and whether waiting can help."""

    async def turned_away(server, seat, **auth):
        player = new_player()
        with pytest.raises(socketio.exceptions.ConnectionError):
            await player.connect(server.url, {"token": seat["token"], **auth})
        refusal = player.received["connect_error"][0]["data"]
        return refusal["code"], refusal["may_return"]

    return turned_away


async def test_a_seat_is_handed_to_a_controller_and_back(server, join, turned_away, pair):
    session, a, b = pair
    seat = session["seats"][0]
    await b.state_after(2)
    assert hand_over(server, session, "idle")["controller"] == "idle"
    replaced = await a.got("replaced")
    assert (replaced["by"], replaced["may_return"]) == ("controller", True)
    assert (await b.event("voted"))["robot"] == "A"
    await b.got("welcome", lambda welcome: welcome["scenario"]["team"][0]["kind"] == "controller")
    assert await turned_away(server, seat) == ("replaced", True)

    assert hand_over(server, session, {"kind": "human"}, "a")["url"] == seat["url"]
    back = await join(server, seat)
    await back.got("state", lambda state: not state["me"]["voted"])
    server.command(session, "end")
    recorded = [r["seat"]["kind"] for r in records(server.recording(session), "control")]
    assert recorded == ["controller", "human"]
    assert holders(server, session) == ["human", "idle", "human"]
    assert verify(server.recording(session)).outcome == "match"


async def test_a_person_cannot_take_the_place_of_a_remote_program(server, join, turned_away, pair):
    session, _, _ = pair
    person, remote = session["seats"][0], hand_over(server, session, "remote")
    assert await turned_away(server, person) == ("replaced", True)
    program = await join(server, remote)
    assert await turned_away(server, person, client="reloaded") == ("replaced", True)
    assert await turned_away(server, remote, person=True) == ("bad_token", False)
    assert (await program.act("sense"))["ok"]

    assert hand_over(server, session, "human")["token"] == person["token"]
    await program.got("replaced")
    assert await turned_away(server, remote) == ("replaced", True)
    assert hand_over(server, session, "remote")["token"] == remote["token"]


@pytest.mark.parametrize("kind", ["human", "remote"])
async def test_a_holder_of_the_same_kind_gets_a_new_link_and_the_old_one_ends(
    server, join, turned_away, kind
):
    session = server.create([kind], set=PAIR | {"scripted_robots": {}})
    old = session["seats"][0]
    assert hand_over(server, session, {"kind": kind, "role": "leader"})["token"] == old["token"]
    first = await join(server, old)
    await first.state_after(2)
    new = hand_over(server, session, kind)
    assert (await first.got("replaced"))["may_return"] is False
    assert await turned_away(server, old) == ("bad_token", False)
    await (await join(server, new)).state_after(2)

    hand_over(server, session, "tempdiv")
    newest = hand_over(server, session, kind, new_link=True)
    server.command(session, "end")
    assert await turned_away(server, new) == ("bad_token", False)
    await (await join(server, newest, ready=False)).got("ended")
    assert holders(server, session)[:2] == [kind, kind]
    assert verify(server.recording(session)).outcome == "match"


async def test_links_outlast_a_crash_and_a_replaced_person_sees_the_end(
    start_server, join, turned_away
):
    server = start_server()
    session = server.create(["human", "tempdiv"], set=PAIR)
    first = session["seats"][0]
    await (await join(server, first)).state_after(2)
    second = hand_over(server, session, "human")
    await (await join(server, second)).state_after(2)
    remote = hand_over(server, session, "remote")
    server.stop(signal.SIGKILL)
    server.start_again()

    await join(server, remote)
    assert await turned_away(server, first) == ("bad_token", False)
    assert await turned_away(server, second) == ("replaced", True)
    assert holders(server, session) == ["human", "human", "remote"]
    hand_over(server, session, "bayes")
    server.command(session, "end")
    assert (await (await join(server, second, ready=False)).got("ended"))["ended_by"] == "stopped"
