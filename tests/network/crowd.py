"""Scripted participants who stay in a round, moving and talking, until they are told to finish."""

import asyncio
import contextlib
import json
from itertools import count
from math import cos, sin

import aiohttp

from tests.serving import PATIENCE_S
from tests.studies.faults.cast import Actor, study_of
from tests.studies.rounds.studies import MOOD

STUDY = study_of(
    2,
    tutorial={"skills": ["vote"]},
    surveys={"before": ["after.json"], "each_round": ["after.json"]},
    rounds=2,
    probes=[{"name": "now", "at_s": 1, "timeout_s": 300, "questions": [MOOD]}],
    dropouts={"grace_s": 60},
    limits={"team_s": 120},
)
STUDY["set"] |= {"chat": "free", "communication_radius": None, "duration_s": 900}


class Seat:
    """A page's socket to its seat, which names its session and comes back after any loss.

    It speaks Socket.IO by itself, as the library's client would take a core for a hundred.
    """

    def __init__(self, http, url, token):
        self.events = []
        self.connections = 0
        self.has_ended = False
        self._state = self._socket = None
        self._staying = asyncio.create_task(self._stay(http, url, token))

    @property
    def state(self):
        return self._state and json.loads(self._state)[1]

    async def act(self, type, **fields):
        await self._send("42" + json.dumps(["act", {"type": type, **fields}]))

    async def plays_on(self, epoch=0):
        ticks = set()
        async with asyncio.timeout(3 * PATIENCE_S):
            while len(ticks) < 3:
                state = self.state
                if state and (state["status"], state["epoch"]) == ("running", epoch):
                    ticks.add(state["tick"])
                await asyncio.sleep(0.3)

    async def reload(self):
        await self._socket.close()

    async def leave(self):
        self._staying.cancel()
        await asyncio.wait([self._staying])

    async def _stay(self, http, url, token):
        address = f"{url}/socket.io/?EIO=4&transport=websocket&session={token.partition('_')[0]}"
        while not self.has_ended:
            with contextlib.suppress(aiohttp.ClientError):
                async with http.ws_connect(address) as self._socket:
                    async for message in self._socket:
                        await self._receive(str(message.data), token)
            await asyncio.sleep(0.5)

    async def _receive(self, text, token):
        if text.startswith('42["state"'):
            self._state = text[2:]
        elif text.startswith('42["events"'):
            self.events += json.loads(text[2:])[1]
        elif text.startswith('42["ended"'):
            self.has_ended = True
        elif text.startswith("0"):
            await self._send("40" + json.dumps({"token": token, "after": len(self.events)}))
        elif text.startswith("40"):
            self.connections += 1
            await self._send('42["ready"]')
        elif text == "2":
            await self._send("3")
        elif text.startswith(("1", "41", "44")):
            await self._socket.close()

    async def _send(self, text):
        with contextlib.suppress(aiohttp.ClientError):
            await self._socket.send_str(text)


class Participant(Actor):
    """As on the page, the seat's socket lives and reconnects apart from the study's."""

    def __init__(self, http, url, lingers_in=(), puts_off_probes=False):
        super().__init__(http, url, "crowd", "diligent")
        self.lingers_in = set(lingers_in)
        self.players = {}
        self.player = None
        self._http, self._url = http, url
        self._puts_off_probes = puts_off_probes
        self._probed_in = set()
        self._moving = None

    @property
    def session_id(self):
        return self._token.partition("_")[0]

    def is_mid_play_in(self, key):
        """It has been shown that round's probe, its team has scored, and the session runs."""
        is_ahead = key in self._probed_in and self._has_collected()
        return is_ahead and self.player.state["status"] == "running"

    async def close(self):
        await self._stand_up()
        await super().close()

    async def _stand_up(self):
        if moving := self._moving:
            self._moving = None
            moving.cancel()
            await self.player.leave()

    async def _act(self, key, step):
        if step["kind"] == "tutorial" and not step.get("passed"):
            await self._take_seat(step["token"], moves=False)
            await self._vote()
        else:
            await super()._act(key, step)
        await asyncio.sleep(0.5)

    async def _take_seat(self, token, moves):
        if token != self._token:
            await self._stand_up()
            self._token, self.player = token, Seat(self._http, self._url, token)
            self._moving = asyncio.create_task(self._move() if moves else asyncio.sleep(0))

    async def _play(self, key, step):
        await self._take_seat(step["token"], moves=True)
        self.players[step["token"]] = self.player
        lingers = key in self.lingers_in
        if step["over"]:
            if self.player.has_ended:
                await self._page.send("next", {"step": key})
        elif not self.player.connections:
            return
        elif probe := (step["round"] or {}).get("probe"):
            self._probed_in.add(key)
            if not (lingers and self._puts_off_probes):
                await self._page.send("probe", {"id": probe["id"], "answers": {"mood": "well"}})
        elif key in self._probed_in and not lingers and self._has_collected():
            await self._vote()

    async def _vote(self):
        if self.player.connections:
            await self.player.act("finish", vote=True)

    def _has_collected(self):
        return any(event.get("status") == "collected" for event in self.player.events)

    async def _move(self):
        while not self.player.state:  # noqa: ASYNC110
            await asyncio.sleep(1)
        for step in count():
            await asyncio.sleep(1)
            await self.player.act("drive", vx=cos(step) / 9, vy=sin(step) / 9)
            if step % 8 == 0:
                await self.player.act("say", text=f"remark {step}")
