"""What a proxy in front of several hosts needs of the clients."""

from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from teamcollab.client.link import Link, SeatLost
from teamcollab.loadtest.scripted_client import ScriptedClient


def sessions_named(proxy):
    return [parse_qs(urlsplit(target).query).get("session") for target in proxy.asked_for]


async def test_clients_name_their_session_and_wait_while_its_host_is_replaced(server, proxy):
    session = server.create(["remote", "human"])
    remote, human = (seat["token"] for seat in session["seats"])

    proxy.bad_gateways = 2
    async with Link(proxy.url, remote) as link:
        proxy.bad_gateways = 1
        scripted = ScriptedClient(proxy.url, human, Random(0))
        await scripted.join(webrtc=False)
        server.http.post(f"/api/sessions/{session['id']}/end")
        await scripted.leave()
        await link.until(lambda: False)

    assert sessions_named(proxy) == [[session["id"]]] * 5
    for token in (remote, human):
        assert token.partition("_")[2] not in "".join(proxy.asked_for)


async def test_a_proxy_with_no_server_behind_it_is_given_up(proxy, caplog):
    proxy.bad_gateways = 1000
    with pytest.raises(SeatLost, match="cannot reach"):
        async with Link(proxy.url, "any", patience_s=0.2):
            pass
    assert caplog.messages == [f"Waiting for the server: the proxy at {proxy.url} answers 502"]


@pytest.mark.parametrize("token", ["secret", "secret_more", "a&b=c #é_d", "_"])
async def test_no_part_of_what_is_no_seats_token_goes_into_the_url(proxy, token):
    with pytest.raises(SeatLost, match="belongs to no seat"):
        async with Link(proxy.url, token):
            pass
    assert sessions_named(proxy) == [None]


async def test_a_server_that_stops_in_mid_handshake_counts_as_unreachable():
    async def hang_up(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.close(code=1012)
        return socket

    async with RawTestServer(hang_up) as stopping:
        with pytest.raises(SeatLost, match="cannot reach"):
            async with Link(str(stopping.make_url("")), "any", patience_s=0.5):
                pass
