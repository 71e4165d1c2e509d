"""A wizard's page scripted over real sockets, and a real fleet."""

import secrets
import subprocess
from pathlib import Path

import socketio

from tests.server.player import PAIR, SocketClient, eventually
from tests.serving import PATIENCE_S, TEAMCOLLAB, clean_environment
from tests.studies.lab import BARE

ALONE = BARE | {"seats": ["human", "wizard"], "set": PAIR | {"communication_radius": None}}
MODEL = Path(__file__).with_name("model.py")


class Wizard:
    def __init__(self, lab, study, name, **auth):
        self.desk = self.player = None
        self._lab = lab
        secret = lab.detail(study)["staff"]["wizard_link"].partition("#token=")[2]
        self._auth = {"study": study, "secret": secret, "kind": "wizard", "name": name}
        self._auth |= {"client": secrets.token_hex(4)} | auth

    async def open(self):
        await self.close()
        self.desk = SocketClient()
        await self.desk.socket.connect(
            self._lab.server.url, {}, self._auth, "websocket", None, "staff.io", True, PATIENCE_S
        )
        await self.desk.got("view")
        return self

    async def refusal(self):
        try:
            await self.open()
        except socketio.exceptions.ConnectionError:
            return self.desk.received["connect_error"][0]["data"]["code"]

    async def close(self):
        for client in filter(None, (self.player, self.desk)):
            await client.leave()
        self.desk = self.player = None

    @property
    def view(self):
        return self.desk.received["view"][-1]

    async def post(self, **fields):
        def found():
            return next((p for p in self.view["posts"] if fields.items() <= p.items()), None)

        return await eventually(found)

    async def take(self):
        post = await self.post(taken=False)
        await self.desk.call("take", {"post": post["id"]})
        await self.sit_down()
        return post

    async def sit_down(self):
        if self.player:
            await self.player.leave()
        token = await eventually(lambda: self.view["posts"] and self.view["posts"][0]["token"])
        self.player = SocketClient()
        await self.player.connect(self._lab.server.url, {"token": token, "person": True})
        await self.player.call("ready")


class Fleet:
    def __init__(self, lab, study, controller, *flags):
        link = lab.detail(study)["staff"]["fleet_link"]
        self._log = lab.folder / f"fleet-{secrets.token_hex(4)}.log"
        command = [TEAMCOLLAB, "fleet", "--no-webrtc", f"--team={MODEL}:{controller}", *flags]
        with self._log.open("w") as log:
            env = clean_environment(TEAMCOLLAB_FLEET_LINK=link)
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=env)

    @property
    def log(self):
        return self._log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()


async def queue(visit, study):
    tab = await visit(study, secrets.token_hex(12))
    await tab.walk(to="lobby")
    await tab.do("ready", {"ready": True})
    return tab


async def play(tab):
    player = await tab.join_round()
    await is_(player, "running")
    return player


async def is_(player, status):
    await player.got("lobby", lambda lobby: lobby["status"] == status)


async def finish(tab, *others):
    for player in (tab.player, *others):
        await player.act("finish", vote=True)
    await tab.sees("round", over=True)


async def heard(player, count=1):
    def lines():
        found = [event["typed"] for event in player.events if event["type"] == "heard"]
        return found if len(found) >= count else None

    return await eventually(lines)


def losses(export):
    return export.values("staff_losses", "held_by", "cause", "outcome")
