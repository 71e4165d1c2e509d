import pytest
import socketio

from tests.server.player import PAIR, SocketClient


@pytest.fixture
async def new_player():
    players = []

    def make():
        players.append(SocketClient())
        return players[-1]

    yield make
    for player in players:
        await player.leave()


@pytest.fixture
def join(new_player):
    async def join(server, seat, *, ready=True, transports=("websocket",), **auth):
        player = new_player()
        await player.connect(server.url, {"token": seat["token"], **auth}, transports)
        await player.got("state")
        if ready:
            await player.call("ready")
        return player

    return join


@pytest.fixture
def refusal(new_player):
    """Connects, expecting to be turned away, and gives the reason's code."""

    async def refusal(server, auth):
        player = new_player()
        with pytest.raises(socketio.exceptions.ConnectionError):
            await player.connect(server.url, auth)
        return player.received["connect_error"][0]["data"]["code"]

    return refusal


@pytest.fixture
async def pair(server, join):
    """A running session of two people, and their players."""
    session = server.create(["human", "human"], set=PAIR)
    a, b = [await join(server, seat, client=seat["robot"]) for seat in session["seats"]]
    for player in (a, b):
        await player.got("state", lambda state: state["status"] == "running")
    return session, a, b
