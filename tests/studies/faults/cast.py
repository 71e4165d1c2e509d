"""Scripted people of every kind, whose pages reconnect and repeat themselves as real ones do."""

import asyncio
import contextlib
import secrets
import time

import socketio

from teamcollab.client.sockets import connect
from tests.studies.lab import BARE
from tests.studies.rounds.studies import MOOD

TEAM_S = 5
LOBBY_S = 5
_GLANCE_S = 0.15
_SENSOR = {"benign_accuracy": 0.99, "dangerous_accuracy": 0.99}
_OBJECT = {"position": [0.8, 0], "dangerous": True, "weight": 1, "verdicts": {"A": "dangerous"}}


def study_of(people, **changes):
    """The AI collects the only object, so a round that counts pays 2."""
    places = {"A": [0, 0], "B": [0, -2], "C": [0, 2]}
    world = {
        "objects": 1,
        "goal_radius": 0.3,
        "pick_up_s": 0,
        "put_down_s": 0,
        "scripted_robots": {r: {"position": places[r], **_SENSOR} for r in "ABC"[: people + 1]},
        "scripted_objects": {"1": _OBJECT},
    }
    return BARE | {
        "seats": ["grab", *["human"] * people],
        "set": world,
        "dropouts": {"grace_s": 2},
        "limits": {"team_s": TEAM_S},
        "debrief": "One teammate was a program.",
        "bonus": {"per_round": 2},
        **changes,
    }


_PROBE = {"name": "now", "at_s": 0.2, "freeze": True, "timeout_s": 300, "questions": [MOOD]}
_SURVEY = {"before": ["after.json"]}
_ENDS = {"grace_s": 2, "policy": "pause", "pause_s": 1, "then": "end"}
STUDIES = {
    "whole": study_of(2, tutorial={"skills": ["vote"]}, surveys=_SURVEY, rounds=2, probes=[_PROBE]),
    "unseated": study_of(2, surveys={"after": ["after.json"]}),
    "ends": study_of(2, dropouts=_ENDS),
    "replaces": study_of(2, dropouts={"grace_s": 2, "policy": "replace", "controller": "idle"}),
    "deserted": study_of(1),
    "lonely": study_of(2, lobby={"timeout_s": LOBBY_S}),
    "strict": study_of(1, surveys=_SURVEY, limits={"away_s": 3, "idle_s": 7}),
}
# For each study and manner: the outcome, its reason, rounds played, the bonus, whether they are
# shown the debrief, and how many rounds' results they see.
EXPECTED = {
    ("whole", "diligent"): ("completed", None, 2, 4, True, 2),
    ("whole", "also diligent"): ("completed", None, 2, 4, True, 2),
    ("unseated", "diligent"): ("completed", None, 1, 2, True, 1),
    ("unseated", "never sits down"): ("abandoned", "missed a round", 0, 0, True, 0),
    ("ends", "waits"): ("team_broke_up", "a teammate left", 1, 2, True, 0),
    ("ends", "leaves while ahead"): ("abandoned", "left during a round", 0, 0, True, 0),
    ("replaces", "diligent"): ("completed", None, 1, 2, True, 1),
    ("replaces", "leaves at once"): ("abandoned", "left during a round", 0, 0, True, 0),
    ("deserted", "leaves at once"): ("abandoned", "left during a round", 0, 0, True, 0),
    ("lonely", "diligent"): ("lobby_timed_out", "no team formed in time", 0, 0, False, 0),
    ("strict", "falls silent"): ("abandoned", "stopped responding", 0, 0, False, 0),
    ("strict", "closes the tab"): ("abandoned", "left and did not come back", 0, 0, False, 0),
}


class _Link:
    """A socket that keeps the newest of each event, and never waits for an answer."""

    def __init__(self, http, url, path):
        self.latest = {}
        self._address, self._http = (url, path), http
        self._socket = None

    @property
    def is_connected(self):
        return self._socket is not None and self._socket.connected

    async def connect(self, auth, on_event):
        await self.close()
        self.latest = {}
        self._socket = socketio.AsyncClient(False, handle_sigint=False, http_session=self._http)

        def receive(event, payload=None):
            self.latest[event] = payload
            on_event(event, payload)

        self._socket.on("*", receive)
        url, path = self._address
        with contextlib.suppress(socketio.exceptions.SocketIOError):
            await connect(self._socket, url, f"/{path}", auth, wait_timeout=5)

    async def send(self, event, data=None):
        with contextlib.suppress(socketio.exceptions.SocketIOError):
            await self._socket.emit(event, data)

    async def close(self):
        if socket := self._socket:
            self._socket = None
            await socket.disconnect()


class Actor:
    def __init__(self, http, url, study, manner):
        self.study, self.manner = study, manner
        self.views = []
        self.results_seen = set()
        self.has_left = False
        self._page, self._seat = _Link(http, url, "study.io"), _Link(http, url, "socket.io")
        self._auth = {
            "study": study,
            "parameters": {"PROLIFIC_PID": secrets.token_hex(12)},
            "client": secrets.token_hex(8),
        }
        self._token = self._collected_in = None
        self._since = {}

    @property
    def step(self):
        return self.views[-1]["step"] if self.views else {"kind": None}

    @property
    def is_under_way(self):
        return not (self.has_left or self.step["kind"] == "end")

    async def take_part(self, delay_s=0):
        await asyncio.sleep(delay_s)
        while self.is_under_way:
            await self._glance(self._act)
        await self.close()

    async def read_ending(self):
        while self.step["kind"] != "end":
            await self._glance(lambda *_: asyncio.sleep(0))
        await self.close()

    async def close(self):
        await self._seat.close()
        await self._page.close()

    async def _glance(self, act):
        if not self._page.is_connected:
            resume = {"resume": self.views[-1]["resume"]} if self.views else {}
            await self._page.connect(self._auth | resume, self._note)
        elif view := self._page.latest.get("step"):
            await act(view["key"], view["step"])
        await asyncio.sleep(_GLANCE_S)

    def _note(self, event, payload):
        if event == "step":
            self.views.append(payload)
        elif event == "events" and any(each.get("status") == "collected" for each in payload):
            self._collected_in = self._token

    def _has_read(self, what):
        """People take a moment, which gives a fault the chance to find them there."""
        return time.monotonic() - self._since.setdefault(what, time.monotonic()) > 0.7

    async def _act(self, key, step):
        send, kind = self._page.send, step["kind"]
        if kind == "consent":
            await send("consent")
        elif kind == "survey" and self.manner == "closes the tab":
            self.has_left = True
        elif kind == "survey" and self.manner != "falls silent":
            if "fun" not in step["answers"]:
                await send("answer", {"step": key, "question": "fun", "value": 4})
            if self._has_read(key):
                await send("next", {"step": key})
        elif kind == "lobby" and not step["ready"]:
            await send("ready", {"ready": True})
        elif kind == "debrief" or step.get("passed"):
            await send("next", {"step": key})
        elif kind == "tutorial" and await self._sit(step["token"]):
            await self._seat.send("act", {"type": "finish", "vote": True})
        elif kind == "round" and self.manner != "never sits down":
            await self._play(key, step)
        elif kind == "round" and step["over"]:
            await send("next", {"step": key})

    async def _sit(self, token):
        """The state, once play is on."""
        if token != self._token or not self._seat.is_connected:
            self._token = token
            await self._seat.connect({"token": token, "client": self._auth["client"]}, self._note)
            await self._seat.send("ready")
        state = self._seat.latest.get("state")
        return state if state and state["status"] == "running" and state["tick"] else None

    async def _play(self, key, step):
        state = await self._sit(step["token"])
        is_ahead = self._collected_in == step["token"]
        if step["over"]:
            if "ended" in self._seat.latest and self._has_read(key):
                self.results_seen.add(key)
                await self._page.send("next", {"step": key})
        elif probe := (step["round"] or {}).get("probe"):
            if self._has_read((key, probe["id"])):
                await self._page.send("probe", {"id": probe["id"], "answers": {"mood": "well"}})
        elif state and self.manner.startswith("leaves"):
            self.has_left = is_ahead or self.manner == "leaves at once"
        elif state and is_ahead and self.manner != "waits":
            await self._seat.send("act", {"type": "finish", "vote": True})
