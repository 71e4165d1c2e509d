"""A participant's page, scripted over real sockets."""

import asyncio
import secrets

import socketio

from tests.server.player import SocketClient
from tests.serving import PATIENCE_S

LAPTOP = {"width": 1400, "height": 800, "keyboard": True, "webgl": True, "delay_ms": 20}


class TurnedAway(Exception):
    """Its argument is the refusal's code."""


class Tab:
    def __init__(
        self, lab, study, id=None, resume=None, remembered=(), return_code=None, **parameters
    ):
        self.study = study
        self.views = []
        self.replaced = asyncio.Event()
        self.player = None
        self.resume = resume
        self._proofs = {"remembered": list(remembered), "return_code": return_code}
        self._lab = lab
        self._client = secrets.token_hex(8)
        self._parameters = parameters | ({"PROLIFIC_PID": id} if id else {})
        self._socket = None
        self._news = asyncio.Event()

    async def open(self):
        """Also opens it again, as the same tab."""
        await self.close()
        refusals, shown = [], len(self.views)
        self._socket = socketio.AsyncClient(reconnection=False, handle_sigint=False)
        self._socket.on("step", self._show)
        self._socket.on("replaced", lambda _: self.replaced.set())
        self._socket.on("connect_error", lambda error: refusals.append(error))
        auth = {"study": self.study, "parameters": self._parameters}
        auth |= {"resume": self.resume, "client": self._client} | self._proofs
        try:
            await self._socket.connect(
                self._lab.server.url, {}, auth, "websocket", None, "study.io", True, PATIENCE_S
            )
        except socketio.exceptions.ConnectionError:
            raise TurnedAway(refusals[0]["data"]["code"]) from None
        await self.until(lambda: len(self.views) > shown)
        return self

    async def close(self):
        await self.stand_up()
        if self._socket:
            await self._socket.disconnect()

    def _show(self, view):
        self.views.append(view)
        self.resume = view["resume"]
        self._news.set()

    @property
    def id(self):
        return self.views[-1]["participant"]

    @property
    def key(self):
        return self.views[-1]["key"]

    @property
    def step(self):
        return self.views[-1]["step"]

    async def until(self, condition, patience_s=PATIENCE_S):
        async with asyncio.timeout(patience_s):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def sees(self, kind, **fields):
        await self.until(lambda: {"kind": kind, **fields}.items() <= self.step.items())
        return self.step

    async def ask(self, event, data=None):
        """The code of the refusal, if there is one."""
        ack = await self._socket.call(event, data, timeout=PATIENCE_S)
        return None if ack["ok"] else ack["error"]["code"]

    async def do(self, event, data=None):
        assert await self.ask(event, data) is None

    async def answer(self, **answers):
        for question, value in answers.items():
            await self.do("answer", {"step": self.key, "question": question, "value": value})

    async def next(self):
        key = self.key
        await self.do("next", {"step": key})
        await self.until(lambda: self.key != key)

    async def sit_down(self, token):
        await self.stand_up()
        self.player = SocketClient()
        await self.player.connect(self._lab.server.url, {"token": token})
        await self.player.call("ready")
        return self.player

    async def stand_up(self):
        if self.player:
            await self.player.leave()
            self.player = None

    async def join_round(self):
        return await self.sit_down((await self.sees("round", over=False))["token"])

    async def walk(self, to="end"):
        """Do what each step asks, up to the one with that key, or to the end."""
        while self.key not in (to, "end"):
            await self.take_step()
        return self.step

    async def take_step(self):
        key = self.key
        await self.until(lambda: self.key != key or self.step["kind"] != "wait")
        kind = self.step["kind"] if self.key == key else None
        if kind == "consent":
            await self.do("consent")
        elif kind == "device":
            await self.do("device", LAPTOP)
        elif kind == "survey":
            answers = {"age": 30} if "about" in key else {"fun": 4}
            for question, value in answers.items():
                await self.ask("answer", {"step": key, "question": question, "value": value})
        elif kind == "lobby":
            await self.do("ready", {"ready": True})
        elif kind == "tutorial":
            await self._play("passed", type="go_to", x=2.5, y=0)
        elif kind == "round":
            await self._play("over", type="finish", vote=True)
        if kind in ("survey", "tutorial", "round", "debrief"):
            await self.do("next", {"step": key})
        await self.until(lambda: self.key != key)

    async def _play(self, goal, **action):
        """Take the seat, and take it again if the round goes on without us, until it is done."""
        key, seated_by, has_acted = self.key, None, False
        async with asyncio.timeout(2 * PATIENCE_S):
            while self.key == key and not self.step.get(goal):
                round = self.step.get("round") or {}
                token = self.step.get("token")
                try:
                    if round.get("left_behind"):
                        await self.do("attention", {"hidden": False, "idle": False})
                        seated_by = None
                    elif token and (token != seated_by or not self.player.socket.connected):
                        await self.sit_down(token)
                        seated_by, has_acted = token, False
                    elif token and not has_acted:
                        has_acted = (await self._while_seated(action)).get("ok")
                except socketio.exceptions.SocketIOError:
                    seated_by = None
                await asyncio.sleep(0.1)
        await self.stand_up()

    async def _while_seated(self, action):
        return await self.player.socket.call("act", action, timeout=5) or {}


async def walk_together(*tabs, to="end"):
    return await asyncio.gather(*(tab.walk(to) for tab in tabs))
