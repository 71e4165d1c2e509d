"""All of a server's sessions: the live ones in memory, the rest on disk."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from teamcollab.controllers import Registry
from teamcollab.protocol import Json, Seat, StudyRound
from teamcollab.protocol.user_input.settings import quote
from teamcollab.server import metrics
from teamcollab.server.config import ServerConfig
from teamcollab.server.lifecycle import DISK, Conflict, NotFound, Unavailable
from teamcollab.server.payloads.http import NewSession, SessionInfo, Sessions
from teamcollab.server.sessions.backlog import Backlog
from teamcollab.server.sessions.capacity import Capacity
from teamcollab.server.sessions.clock import Clock, Timetable
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.reseating import refuse_remote_options
from teamcollab.server.storage.archive import Archive
from teamcollab.server.storage.changed_settings import describe_scenario
from teamcollab.server.storage.data_folder import DataFolder, new_session_id
from teamcollab.server.storage.disk import RecordingFile, Syncer
from teamcollab.server.storage.scenarios import ScenarioLibrary
from teamcollab.server.storage.search import matcher, search_text
from teamcollab.server.storage.stored_session import StoredSession, study_mark
from teamcollab.session import Session
from teamcollab.world import Scenario, random_seed
from teamcollab.world.versions import RulesVersion

# What is left goes to the sessions already under way.
_LEAST_FREE_BYTES = 50_000_000
_ADMISSION_WAIT_S = 2.0
_STOPPING = "the server is stopping"


class Hub:
    def __init__(
        self,
        config: ServerConfig,
        data: DataFolder,
        registry: Registry,
        address: str,
        base_url: str,
    ) -> None:
        self.config = config
        self.data = data
        self.registry = registry
        self.address = address
        self.base_url = base_url
        self.scenarios = ScenarioLibrary(data.scenarios)
        self.archive = Archive(data)
        self.syncer = Syncer()
        self.capacity = Capacity(config.max_sessions, config.max_seats)
        self.live: dict[str, LiveSession] = {}
        self.on_recovered: list[Callable[[LiveSession], Awaitable[None]]] = []
        """Each is awaited before the rebuilt session's players are let in."""
        self.backlog = Backlog()
        self._timetable = Timetable()
        self._is_closed = False

    @property
    def unwritable(self) -> int:
        return sum(DISK in live.holds for live in self.live.values())

    def is_rebuilding(self, session_id: str) -> bool:
        return session_id in self.backlog

    async def admits(self, session_id: str) -> bool:
        """False where a player should try again shortly."""
        await self.backlog.wait_for(session_id, _ADMISSION_WAIT_S)
        return not (self._is_closed or self.is_rebuilding(session_id))

    async def create(self, request: NewSession) -> SessionInfo:
        for seat in request.seats:
            refuse_remote_options(seat)
        scenario = await asyncio.to_thread(self.scenarios.build, request.scenario, request.set)
        live = await self.open(
            scenario,
            request.seats,
            seed=None if request.seed is None else str(request.seed),
            hide_seats=request.hide_seats,
            hide_scenario=request.hide_scenario,
            grace_s=self.config.grace_s,
        )
        return self.info(live.id)

    async def open(
        self,
        scenario: Scenario,
        seats: Sequence[Seat],
        *,
        seed: str | None = None,
        hide_seats: bool = False,
        hide_scenario: bool = False,
        hide_controllers: bool = False,
        grace_s: float | None = None,
        tag: Json | None = None,
        queue: int | None = None,
        rules: RulesVersion | None = None,
        round: StudyRound | None = None,
        memories: Mapping[str, Json] | None = None,
    ) -> LiveSession:
        """A new session, safe on disk. Without `grace_s`, no seat is abandoned by itself.

        On a full server, `queue` is its rank among those that wait; without one it is refused.
        """
        try:
            self._require_service()
            await self.capacity.reserve(len(seats), queue)
        except Unavailable:
            metrics.REFUSED.inc()
            raise
        now, seed = datetime.now(UTC), random_seed() if seed is None else seed
        info = SessionInfo(
            id=new_session_id(now),
            created_at=now,
            status="waiting",
            tick=0,
            scenario=scenario.name,
            duration_s=scenario.duration_s,
            seed=seed,
            hide_seats=hide_seats,
            hide_scenario=hide_scenario,
            seats=[],
            errors=[],
            study=study_mark(tag),
        )
        recording = RecordingFile(self.data.recording(info.id), self.syncer)
        terms = self.session_terms(hide_controllers)
        terms |= {"hide_seats": hide_seats, "hide_scenario": hide_scenario, "rules": rules}
        terms |= {"round": round, "memories": memories}
        try:
            await asyncio.to_thread(describe_scenario, info, scenario)
            # Drawing a large scene takes long enough to make other sessions' ticks late.
            session = await asyncio.to_thread(
                Session, scenario, seed, seats, write=recording.write, dormant=True, **terms
            )
            self._require_service()
        except BaseException:
            self.capacity.release(len(seats))
            raise
        stored = StoredSession(
            info=info, grace_s=grace_s, tag=tag, hide_controllers=hide_controllers
        )
        live = self.live[info.id] = self.new_live_session(session, recording, stored)
        await self._launch(live, recording)
        return live

    def session_terms(self, hide_controllers: bool) -> dict[str, Any]:
        """What sets this server's sessions apart from headless ones."""
        return {
            "registry": self.registry,
            "hide_controllers": hide_controllers,
            "real_time": True,
            "worker_patience_s": self.config.controller_patience_s,
            "spill_folder": self.data.root,
        }

    def new_live_session(
        self, session: Session, recording: RecordingFile, stored: StoredSession
    ) -> LiveSession:
        clock = Clock(self._timetable)
        return LiveSession(session, recording, stored, self.config, clock, self._store)

    def info(self, session_id: str) -> SessionInfo:
        if (info := self._unfinished_info(session_id) or self.archive.info(session_id)) is None:
            raise NotFound(f"there is no session {quote(session_id)}")
        return self._with_links(info)

    async def listing(self, limit: int, offset: int, query: str = "") -> Sessions:
        ids = sorted({*self.live, *await asyncio.to_thread(self.archive.ids)}, reverse=True)
        if query.strip():
            ids = await self._found(ids, matcher(query))
        page = {each: self._unfinished_info(each) for each in ids[offset : offset + limit]}
        infos = await asyncio.to_thread(
            lambda: [info or self.archive.info(each) for each, info in page.items()]
        )
        return Sessions(sessions=[self._with_links(i) for i in infos if i], total=len(ids))

    def unfinished(self, session_id: str) -> LiveSession:
        if self._is_closed:
            raise Unavailable(_STOPPING)
        if session_id not in self.live:
            status = (
                "being rebuilt" if self.is_rebuilding(session_id) else self.info(session_id).status
            )
            raise Conflict(f"the session is {status}")
        return self.live[session_id]

    def suspend(self) -> None:
        """Leave every unfinished session as the next server can take it up."""
        self._is_closed = True
        self.backlog.stop()
        self.capacity.turn_away(_STOPPING)
        for live in list(self.live.values()):
            live.suspend()
        self.live.clear()

    async def close(self) -> None:
        self.suspend()
        await self.syncer.close()
        await self.archive.close()

    async def _launch(self, live: LiveSession, recording: RecordingFile) -> None:
        try:
            recording.flush()
            await self.archive.keep_now(live.stored())
            self._require_service()
        except BaseException as error:
            live.interrupt("it could not be started")
            if isinstance(error, OSError):
                raise Unavailable(f"the recording cannot be written: {error.strerror}") from None
            raise
        live.session.wake()
        live.settle()

    async def _found(self, ids: list[str], matches: Callable[[str], bool]) -> list[str]:
        unfinished = {each: info for each in ids if (info := self._unfinished_info(each))}
        over = [each for each in ids if each not in unfinished]
        found = await asyncio.to_thread(self.archive.find, over, matches)
        found += (each for each, info in unfinished.items() if matches(search_text(info)))
        return sorted(found, reverse=True)

    def _unfinished_info(self, session_id: str) -> SessionInfo | None:
        live = self.live.get(session_id)
        if not live and self._is_closed:  # It would be taken for interrupted.
            raise Unavailable(_STOPPING)
        return live.info() if live else self.backlog.info(session_id)

    def _require_service(self) -> None:
        if self._is_closed:
            raise Unavailable(_STOPPING)
        if (free := self.data.free_bytes()) < _LEAST_FREE_BYTES:
            raise Unavailable(f"the data folder's disk has only {free / 1e6:.0f} MB free")

    def _store(self, live: LiveSession) -> None:
        self.archive.keep(live.stored())
        if live.status.is_over:
            del self.live[live.id]
            self.capacity.release(len(live.seats))
            metrics.ENDED.labels(live.status).inc()

    def _with_links(self, info: SessionInfo) -> SessionInfo:
        seats = [
            seat.model_copy(
                update={"url": seat.token and f"{self.base_url}/play#token={seat.token}"}
            )
            for seat in info.seats
        ]
        return info.model_copy(update={"seats": seats})
