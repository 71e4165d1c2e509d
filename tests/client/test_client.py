import asyncio
import socket

import pytest

from teamcollab.client import SeatLost, play
from teamcollab.protocol import Heard, InputError, PickUp, Refused, Said, Say
from tests.client.controllers import Crasher, Voter
from tests.server.player import PAIR, eventually


async def test_a_controller_that_raises_is_reported_and_stops_only_its_robot(server):
    session = server.create(["remote", "remote"], set=PAIR)
    a, b = session["seats"]
    crashed, voted = await asyncio.gather(
        play(server.url, a["token"], Crasher), play(server.url, b["url"], Voter, webrtc=False)
    )
    assert (crashed.robot, crashed.error) == ("A", "RuntimeError: lost my way")
    assert (voted.error, voted.ended.ended_by) == (None, "vote")
    assert [e["message"] for e in server.info(session)["result"]["errors"]] == [crashed.error]


@pytest.mark.parametrize("webrtc", [False, True])
async def test_across_cut_links_every_utterance_goes_and_comes_once_in_order(
    server, proxy, puppet, webrtc
):
    session = server.create(["remote", "remote"], set=PAIR | {"utterances_per_second": 20})
    shaky = await puppet(proxy.url, session["seats"][0], webrtc=webrtc)
    steady = await puppet(server.url, session["seats"][1], webrtc=False)
    sentences = [f"Object 1 weighs {n}" for n in (1, 2, 3)]
    await eventually(lambda: shaky.seen)
    for count, sentence in enumerate(sentences, 1):
        await shaky.link.send([Say(sentence)])
        proxy.cut()
        steady.orders.append(Say(sentence))
        await eventually(lambda count=count: len(steady.events(Said)) == count)
        proxy.is_down = False
        await eventually(lambda count=count: len(steady.events(Heard)) >= count)
    await eventually(lambda: len(shaky.events(Heard)) >= 3)
    for each in (shaky, steady):
        assert [heard.text for heard in each.events(Heard)] == sentences


async def test_a_refused_action_reaches_the_controller_as_an_event(server, puppet):
    session = server.create(["remote"])
    seat = await puppet(server.url, session["seats"][0], webrtc=False)
    seat.orders.append(PickUp(99))
    (refused,) = await eventually(lambda: seat.events(Refused))
    assert (refused.action, refused.code, refused.object) == ("pick_up", "unknown_object", 99)


async def test_a_client_that_loses_its_seat_says_so_and_does_not_fight_for_it(server, puppet):
    session = server.create(["remote"])
    first = await puppet(server.url, session["seats"][0], webrtc=False)
    await puppet(server.url, session["seats"][0], webrtc=False)
    with pytest.raises(SeatLost, match="another tab or program"):
        await first.playing


async def test_a_client_gives_up_on_a_server_that_stays_away(server, proxy, puppet):
    session = server.create(["remote"])
    seat = await puppet(proxy.url, session["seats"][0], webrtc=False, patience_s=0.2)
    proxy.cut()
    with pytest.raises(SeatLost, match="cannot reach"):
        await seat.playing


async def test_wrong_arguments_fail_at_once(server):
    with pytest.raises(SeatLost, match="belongs to no seat"):
        await play(server.url, "nope", Voter)
    with pytest.raises(InputError, match="unknown key 'speed'"):
        await play(server.url, "nope", Voter, {"speed": 1})
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(SeatLost, match="cannot reach"):
            await play(f"http://127.0.0.1:{closed.getsockname()[1]}", "nope", Voter)
