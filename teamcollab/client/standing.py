"""A fleet that stays with one study, and takes its remote seats for round after round."""

import asyncio
import contextlib
import logging
import secrets
from dataclasses import dataclass

import aiohttp
import socketio

from teamcollab.client.link import Link, SeatLost
from teamcollab.client.pilot import CannotStart, camera_size, pilot
from teamcollab.client.sockets import connect
from teamcollab.client.urls import StudyAccess
from teamcollab.controllers import Registry, load_team, source_of
from teamcollab.controllers.teams import digest_of, with_options_settled
from teamcollab.protocol import InputError, Json, Seat
from teamcollab.protocol.reports import Note, Report
from teamcollab.protocol.seats import STAFF_SOCKET_PATH
from teamcollab.protocol.user_input.settings import laid_over

_CONNECT_TIMEOUT_S = 20
_RETRY_S = 1
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Terms:
    team: str
    name: str | None = None
    seats: int = 1
    timeout_s: float = 60
    webrtc: bool = True


class StandingFleet:
    """Raises InputError for a wrong team."""

    def __init__(self, access: StudyAccess, terms: Terms) -> None:
        self._access = access
        self._terms = terms
        self._registry = Registry()
        [self._seat] = load_team(terms.team, 1, self._registry)
        if self._seat.controller is None:
            raise InputError(f"team: name a controller, not {self._seat.kind}")
        self._registry.refuse_privileged(self._seat)
        controller = self._registry.get(self._seat.holder)
        self._digest = digest_of(controller) if source_of(controller) else None
        self._client = secrets.token_hex(8)
        self._socket: socketio.AsyncClient | None = None
        self._refusal: str | None = None
        self._is_on_duty = False
        self._offered: set[str] = set()
        self._playing: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Until it is cancelled. Raises InputError if the server turns it away."""
        is_told = False
        try:
            async with aiohttp.ClientSession() as http:
                while True:
                    was_on_duty = await self._connect_and_stay(http)
                    if self._refusal:
                        raise InputError(self._refusal)
                    if was_on_duty or not is_told:
                        _log.warning("Cannot reach %s; trying until it answers", self._access.url)
                    is_told = True
                    await asyncio.sleep(_RETRY_S)
        finally:
            playing = list(self._playing.values())
            for task in playing:
                task.cancel()
            await asyncio.gather(*playing, return_exceptions=True)

    async def _connect_and_stay(self, http: aiohttp.ClientSession) -> bool:
        socket = socketio.AsyncClient(reconnection=False, handle_sigint=False, http_session=http)
        socket.on("view", self._on_view)
        socket.on("connect_error", self._on_refusal)
        auth = {
            "study": self._access.study,
            "secret": self._access.secret,
            "kind": "remote",
            "name": self._terms.name or self._seat.holder[-200:],
            "controller": self._seat.holder[-200:],
            "client": self._client,
            "seats": self._terms.seats,
            "holding": list(self._playing),
        }
        self._socket, self._is_on_duty = socket, False
        try:
            async with asyncio.timeout(_CONNECT_TIMEOUT_S):
                url = self._access.url
                await connect(socket, url, STAFF_SOCKET_PATH, auth, wait_timeout=_CONNECT_TIMEOUT_S)
            await asyncio.shield(socket.eio.read_loop_task)
        except (socketio.exceptions.ConnectionError, aiohttp.ClientError, TimeoutError):
            pass
        finally:
            self._socket = None
            websocket = socket.eio.ws
            await socket.disconnect()
            if websocket:  # The library leaves it open when the line is cut.
                await websocket.close()
        return self._is_on_duty

    def _on_refusal(self, error: object) -> None:
        if isinstance(error, dict) and "data" in error:
            self._refusal = error["message"]

    async def _on_view(self, view: Json) -> None:
        if not self._is_on_duty:
            self._is_on_duty = True
            place = self._access.study, view["name"], self._terms.seats
            _log.info("On duty for %s as %s. Seats: %d. Ctrl-C stops the fleet.", *place)
        offered, self._offered = self._offered, {post["token"] for post in view["posts"]}
        for post in view["posts"]:
            if (token := post["token"]) and token not in offered and token not in self._playing:
                self._playing[token] = asyncio.create_task(self._hold(post))
        for post in view["posts"]:
            if not post["taken"]:
                await self._ask("take", {"post": post["id"]})

    async def _ask(self, event: str, data: Json) -> None:
        if self._socket:
            with contextlib.suppress(socketio.exceptions.BadNamespaceError):
                await self._socket.emit(event, data)

    async def _hold(self, post: Json) -> None:
        where = "Group {group}, round {round}".format(**post["place"]) + f", robot {post['robot']}"
        try:
            _log.info("%s: taken", where)
            await self._play(post)
            _log.info("%s: over", where)
        except (SeatLost, CannotStart, InputError) as error:
            if isinstance(error, SeatLost):
                await asyncio.sleep(_RETRY_S)  # The study's own word on it follows.
            if isinstance(error, SeatLost) and post["token"] not in self._offered:
                _log.info("%s: the seat has been taken back", where)
            else:
                _log.error("%s: %s", where, error, exc_info=error.__cause__)
                fault = str(error)[:500].encode(errors="replace").decode()
                await self._ask(
                    "leave", {"post": post["id"], "token": post["token"], "fault": fault}
                )
        finally:
            del self._playing[post["token"]]

    async def _play(self, post: Json) -> None:
        registry, terms = self._registry, self._terms
        options = laid_over(self._seat.options, post["options"])
        seat = Seat(controller=self._seat.controller, options=options)
        controller = registry.get(seat.holder)
        async with Link(self._access.url, post["token"], webrtc=terms.webrtc) as link:
            robot, scenario = link.welcome.robot, link.welcome.scenario
            people = [mate.name for mate in scenario.team if mate.kind == "human"]
            seat = with_options_settled({robot: seat}, people, registry)[robot]
            registry.check_seat(seat, scenario, robot)
            checked = registry.options(seat)

            async def sit_down() -> None:
                facts: Json = {
                    "controller": seat.holder,
                    "options": checked.model_dump(mode="json"),
                }
                facts |= {"digest": self._digest}
                await link.report(Report(notes=[Note(kind="fleet", data=facts)]))
                await link.ready(None, camera_size(controller))

            await pilot(link, controller, checked, sit_down, terms.timeout_s)
