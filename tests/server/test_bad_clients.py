"""Clients that flood, stall or babble, beside one that just plays."""

import asyncio
import json
import socket
from contextlib import ExitStack
from itertools import pairwise
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from teamcollab.recording import verify
from teamcollab.server import limits
from tests.server.player import PAIR, eventually
from tests.serving import PATIENCE_S


class RawClient:
    """Speaks the wire format itself, so that it can break any of its rules."""

    def __init__(self, server, seat=None):
        url = urlsplit(server.url)
        self.socket = socket.create_connection((url.hostname, url.port))
        address = f"ws://{url.netloc}/socket.io/?EIO=4&transport=websocket"
        self._held = ExitStack()
        opening = connect(address, sock=self.socket, max_queue=None, close_timeout=0)
        self.link = self._held.enter_context(opening)
        self.link.recv(PATIENCE_S)
        self._calls = 0
        if seat:
            self.link.send("40" + json.dumps({"token": seat["token"]}))
            self.until("40")
            self.call("ready", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._held.close()

    def until(self, start, *, answers_pings=True):
        while not (text := self.link.recv(PATIENCE_S)).startswith(start):
            if text == "2" and answers_pings:
                self.link.send("3")
        return text.removeprefix(start)

    def call(self, event, data):
        self._calls += 1
        self.link.send(f"42{self._calls}{json.dumps([event, data])}")
        return json.loads(self.until(f"43{self._calls}[").removesuffix("]"))

    def state(self, **how):
        return json.loads(self.until('42["state",', **how).removesuffix("]"))

    def expect_to_be_dropped(self):
        with pytest.raises(ConnectionClosed):
            self.until("never")


def test_a_client_that_has_stalled_is_sent_no_stale_states(server):
    session = server.create(["human"])
    with RawClient(server, session["seats"][0]) as client:
        client.state()
        client.until("2")
        silent_from = server.info(session)["tick"]
        back_at = server.wait_for(session, lambda info: info["tick"] > silent_from + 60)["tick"]
        client.link.send("3")
        ticks = [client.state()["tick"]]
        while ticks[-1] < back_at:
            ticks.append(client.state()["tick"])
    # One second of states, and then the newest.
    assert len(ticks) <= 13
    assert ticks[-1] - ticks[-2] >= 30
    server.command(session, "end")


@pytest.mark.parametrize(
    ("opcode", "payload", "count"),
    [(Opcode.TEXT, b"3", 20_000), (Opcode.PING, b"", 20_000), (Opcode.TEXT, b"3" * 60_000, 40)],
    ids=["pongs", "websocket pings", "bytes"],
)
async def test_a_flood_below_socketio_is_cut_and_others_play_on(
    server, join, opcode, payload, count
):
    session = server.create(["human", "human"], set=PAIR)
    other = await join(server, session["seats"][1])

    def flood():
        with RawClient(server, session["seats"][0]) as client:
            with pytest.raises(OSError):  # noqa: PT011, PT012
                for _ in range(50):
                    client.socket.sendall(Frame(opcode, payload).serialize(mask=True) * count)
            client.expect_to_be_dropped()

    await asyncio.to_thread(flood)
    await eventually(lambda: server.info(session)["seats"][0]["presence"] == "disconnected")
    assert await other.act("sense") == {"ok": True}
    await other.event("sensed")
    server.command(session, "end")


def test_a_request_nested_too_deep_is_refused_by_the_stated_limit(server):
    session = server.create(["human"])
    with RawClient(server, session["seats"][0]) as client:
        for depth, is_allowed in (limits.MAX_NESTING, True), (limits.MAX_NESTING + 1, False):
            padding = json.loads("[" * (depth - 1) + "]" * (depth - 1))
            reply = client.call("act", {"type": "sense", "padding": padding})
            assert ("at most 32 deep" not in str(reply)) == is_allowed
    server.command(session, "end")


@pytest.mark.acceptance
def test_a_socket_that_never_presents_a_token_is_closed(server):
    with RawClient(server) as client:
        client.expect_to_be_dropped()


def test_a_busy_server_keeps_each_players_requests_in_order(server):
    others = [server.create(["bayes"], set={"duration_s": 60}) for _ in range(4)]
    session = server.create(["human"], set={"chat": "free"})
    with RawClient(server, session["seats"][0]) as client:
        client.state()
        for n in range(30):
            if n % 7 == 3:  # This one takes the long way through the server.
                client.link.send('42["act",{"type":"go_to","x":%d,"y":0,"pad":[]}]' % n)  # noqa: UP031
            else:
                client.link.send('42["act",{"type":"go_to","x":%d,"y":0}]' % n)  # noqa: UP031
        assert client.call("act", {"type": "finish", "vote": True}) == {"ok": True}
        client.until('42["ended"')
    lines = map(json.loads, server.recording(session).read_text().splitlines())
    places = [line["action"]["x"] for line in lines if "x" in line.get("action", {})]
    assert len(places) == 30
    assert all(earlier < later for earlier, later in pairwise(places))
    for other in others:
        server.http.post(f"/api/sessions/{other['id']}/end")


def test_a_frame_counts_once_however_its_bytes_are_cut_up(server):
    def act(x):
        text = b'42["act",{"type":"go_to","x":%d,"y":0}]' % x
        return Frame(Opcode.TEXT, text).serialize(mask=True)

    session = server.create(["human"])
    with RawClient(server, session["seats"][0]) as client:
        client.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A ping whose payload, arriving by itself, would pass for a whole message.
        ping = bytes([0x89, 0x80 | len(act(9)), 0, 0, 0, 0])
        second, fourth = act(2), act(4)
        pieces = act(1), second[:6], second[6:], ping, act(9), act(3) + fourth[:1], fourth[1:]
        for piece in (*pieces, act(5) + act(6), act(7)):
            client.socket.sendall(piece)
            client.state(answers_pings=False)  # An answer would land inside a frame.
        client.link.send("3")
        assert client.call("act", {"type": "finish", "vote": True}) == {"ok": True}
        client.until('42["ended"')
    lines = map(json.loads, server.recording(session).read_text().splitlines())
    places = [line["action"]["x"] for line in lines if "x" in line.get("action", {})]
    assert places == [1, 2, 3, 4, 5, 6, 7]


TEXT = st.text(st.characters(exclude_categories=()), max_size=20)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | TEXT
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3)
)
TYPES = ["drive", "go_to", "sense", "pick_up", "put_down", "say", "listen", "fly"]
FIELDS = "vx vy heading x y object text robot n role messages message notes counts sdp camera"
PLAUSIBLE = st.fixed_dictionaries(
    {"type": st.sampled_from(TYPES)},
    optional=dict.fromkeys(FIELDS.split(), st.integers(0, 3) | SCALARS | VALUES),
)
EVENTS = st.sampled_from(["act"] * 6 + ["ready", "compose", "render", "report", "failed"]) | TEXT


def test_any_event_gets_an_orderly_answer_and_the_recording_verifies(server):
    sessions = []

    @settings(
        phases=[Phase.generate],
        max_examples=6,
        derandomize=True,
        deadline=None,
        suppress_health_check=HealthCheck,
    )
    @given(st.lists(st.tuples(EVENTS, PLAUSIBLE | VALUES), min_size=30, max_size=30))
    def babble(requests):
        sessions.append(session := server.create(["remote", "human"], set={"chat": "free"}))
        with RawClient(server, session["seats"][1]), RawClient(server, session["seats"][0]) as raw:
            for event, data in requests:
                reply = raw.call(event, data)
                assert reply["ok"] or "the server failed" not in reply["error"]["message"]
            assert raw.state()["status"] in ("waiting", "running")
            assert server.command(session, "end")["status"] == "finished"
        assert verify(server.recording(session)).outcome == "match"

    babble()
    assert len(sessions) >= 6
