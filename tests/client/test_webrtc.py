import asyncio
import re
import socket

import pytest

from teamcollab.client import ice
from teamcollab.protocol import Drive, Heard, PickedUp, PickUp, Say
from teamcollab.recording import verify
from tests.server.player import PAIR, SocketClient, eventually, records

BESIDE_THE_OBJECT = PAIR | {
    "scripted_robots": {"A": {"position": [3.2, 0]}, "B": {"position": [0, -1.5]}},
    "pick_up_s": 0,
}


def transport(server, session, index=0):
    return server.info(session)["seats"][index]["transport"]


async def on_channel(server, session, seat, index=0):
    await eventually(lambda: seat.link.channel and seat.link.channel.is_alive and seat.seen)
    await eventually(lambda: transport(server, session, index) == "webrtc")


async def test_a_lost_drive_is_resent_on_the_channel_and_applied_once(server, puppet, monkeypatch):
    session = server.create(["remote"], set={"scripted_robots": {"A": {"position": [0, 0]}}})
    seat = await puppet(server.url, session["seats"][0])
    await on_channel(server, session, seat)
    send, drives = seat.link.channel.send, []

    def lose_the_first_and_double_the_rest(message):
        drives.extend([message] if message else [])
        if not message or len(drives) > 1:
            send(message)
            send(message)

    monkeypatch.setattr(seat.link.channel, "send", lose_the_first_and_double_the_rest)
    seat.orders.append(Drive(1, 0))
    await eventually(lambda: seat.me.x > 0.1)
    assert len(drives) > 1
    assert len(records(server.recording(session), "action")) == 1


async def close_it(channel):
    await channel.close()


async def silence_it(channel):
    """As a firewall would: nobody is told."""
    for connection in ice._connections(channel.peer):
        for protocol in connection._protocols:
            protocol.datagram_received = protocol.transport.sendto = lambda *_: None


@pytest.mark.parametrize("cut", [close_it, silence_it])
async def test_play_goes_on_when_the_channel_is_cut_mid_carry(server, puppet, cut):
    session = server.create(["remote", "remote"], set=BESIDE_THE_OBJECT)
    carrier = await puppet(server.url, session["seats"][0])
    mate = await puppet(server.url, session["seats"][1], webrtc=False)
    await on_channel(server, session, carrier)
    carrier.orders.append(PickUp(1))
    await eventually(lambda: carrier.events(PickedUp))

    await cut(carrier.link.channel)
    await carrier.link.send([Drive(-1, 0)])
    mate.orders.append(Say("hello"))
    await eventually(lambda: carrier.me.in_goal and carrier.me.carrying == 1)
    assert transport(server, session) == "websocket"
    assert len(carrier.events(Heard)) == 1
    assert {r["presence"] for r in records(server.recording(session), "presence")} == {"connected"}
    server.command(session, "end")
    assert verify(server.recording(session)).outcome == "match"


@pytest.fixture
async def offerer():
    """Joins a seat with a stock client, and makes a real offer that `edit` may change."""
    peer, player = ice.new_peer([]), SocketClient()
    peer.createDataChannel("play")
    ice.use_address(peer, "127.0.0.1")
    await peer.setLocalDescription(await peer.createOffer())

    async def offer(server, seat, edit=str, **fields):
        if not player.socket.connected:
            await player.connect(server.url, {"token": seat["token"]})
        return await player.call("rtc_offer", {"sdp": edit(peer.localDescription.sdp), **fields})

    offer.player = player
    yield offer
    await player.leave()
    await peer.close()


async def test_by_default_no_stun_server_is_named_and_an_offers_addresses_are_not_called(
    server, offerer
):
    with socket.socket(type=socket.SOCK_DGRAM) as bystander:
        bystander.bind(("127.0.0.1", 0))
        bystander.setblocking(False)
        place = f"127.0.0.1 {bystander.getsockname()[1]} typ"
        seat = server.create(["human"])["seats"][0]
        reply = await offerer(server, seat, lambda sdp: re.sub(r"127.0.0.1 \d+ typ", place, sdp))
        assert re.findall(r"(\S+) \d+ typ", reply["sdp"]) == ["127.0.0.1"]
        await offerer.player.call("ready")
        await offerer.player.got("state", lambda state: state["tick"] >= 10)
        with pytest.raises(BlockingIOError):
            bystander.recv(100)
    assert offerer.player.received["welcome"][0]["ice_servers"] == []


async def test_a_bad_offer_is_refused_and_the_seat_plays_on(server, offerer):
    seat = server.create(["human"])["seats"][0]
    for edit in (lambda sdp: "nonsense", lambda sdp: sdp.replace("a=ice-pwd", "a=x")):
        assert (await offerer(server, seat, edit))["error"]["code"] == "malformed"
    assert (await offerer(server, seat, camera=[64, 48]))["error"]["code"] == "unavailable"
    assert await offerer.player.call("ready") == {"ok": True}


async def test_a_seat_may_offer_again(server, offerer):
    seat = server.create(["human"])["seats"][0]
    await offerer(server, seat)
    replies = await asyncio.gather(*(offerer(server, seat) for _ in range(2)))
    assert [reply["ok"] for reply in replies] == [True, True]
    await offerer.player.call("ready")
    await offerer.player.got("state", lambda state: state["tick"] > 0)


def free_udp_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Forwarder(asyncio.DatagramProtocol):
    """What Docker does with a published UDP port: one address outside, another within."""

    def __init__(self, inside):
        self._inside, self._outsider, self.forwarded = inside, None, 0

    def connection_made(self, transport):
        self._transport = transport

    def datagram_received(self, data, sender):
        self.forwarded += 1
        if sender != self._inside:
            self._outsider = sender
        self._transport.sendto(data, self._outsider if sender == self._inside else self._inside)


async def test_a_channel_opens_through_a_published_port_and_one_too_many_falls_back(
    start_server, puppet
):
    port = free_udp_port()
    server = start_server("--rtc-ports", f"{port}-{port}", "--rtc-address", "127.0.0.2")
    published, forwarder = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: Forwarder(("127.0.0.1", port)), local_addr=("127.0.0.2", port)
    )
    try:
        session = server.create(["remote", "remote"])
        first = await puppet(server.url, session["seats"][0])
        await eventually(lambda: forwarder.forwarded)
        second = await puppet(server.url, session["seats"][1])
        await on_channel(server, session, first)
        await eventually(lambda: second.seen)
        assert transport(server, session, 1) == "websocket", "no port is left for it"
    finally:
        published.close()
