"""The live sessions of one host."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from teamcollab.controllers import Registry
from teamcollab.protocol import Json, Seat, StudyRound
from teamcollab.server import metrics
from teamcollab.server.config import ServerConfig
from teamcollab.server.lifecycle import DISK, STOPPING, Conflict, Status, Unavailable
from teamcollab.server.payloads.http import SessionInfo
from teamcollab.server.sessions.backlog import Backlog
from teamcollab.server.sessions.clock import Clock, Timetable
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.memory import MemoryBudget
from teamcollab.server.sessions.news import Outbox, Released, Vacated
from teamcollab.server.storage.archive import Archive
from teamcollab.server.storage.changed_settings import describe_scenario
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.storage.disk import RecordingFile, Syncer
from teamcollab.server.storage.stored_session import StoredSession, study_mark
from teamcollab.session import Session
from teamcollab.world import Scenario, random_seed
from teamcollab.world.versions import RulesVersion

# What is left goes to the sessions already under way.
_LEAST_FREE_BYTES = 50_000_000
_ADMISSION_WAIT_S = 2.0
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SessionOrder:
    """All that a host needs to make a session."""

    scenario: Scenario
    seats: Sequence[Seat]
    seed: str = field(default_factory=random_seed)
    hide_seats: bool = False
    hide_scenario: bool = False
    hide_controllers: bool = False
    grace_s: float | None = None
    """Without it, no seat is abandoned by itself."""
    tag: Json | None = None
    rules: RulesVersion | None = None
    round: StudyRound | None = None
    memories: Mapping[str, Json] | None = None


class Hub:
    """`door` is where the proxy reaches it. The coordinator's own process has none."""

    def __init__(
        self,
        config: ServerConfig,
        data: DataFolder,
        registry: Registry,
        address: str,
        base_url: str,
        door: str | None = None,
    ) -> None:
        self.config = config
        self.data = data
        self.registry = registry
        self.address = address
        self.base_url = base_url
        self.door = door
        self.archive = Archive(data)
        self.syncer = Syncer()
        self.memory = MemoryBudget(config, registry)
        self.live: dict[str, LiveSession] = {}
        self.backlog = Backlog()
        self.outbox = Outbox()
        self.is_draining = False
        self._leaving: dict[str, asyncio.Task[None]] = {}
        self._timetable = Timetable()
        self.is_closed = False

    @property
    def unwritable(self) -> int:
        return sum(DISK in live.holds for live in self.live.values())

    async def admits(self, session_id: str) -> bool:
        """False where a player should try again shortly."""
        await self.backlog.wait_for(session_id, _ADMISSION_WAIT_S)
        return not (self.is_closed or session_id in self.backlog)

    async def open(self, session_id: str, order: SessionOrder, hosts_on_machine: int) -> None:
        """A new session, safe on disk."""
        self._require_service()
        async with self.memory.admit(order.seats, hosts_on_machine):
            await self._open(session_id, order)

    async def _open(self, session_id: str, order: SessionOrder) -> None:
        scenario = order.scenario
        info = SessionInfo(
            id=session_id,
            created_at=datetime.now(UTC),
            status="waiting",
            tick=0,
            scenario=scenario.name,
            duration_s=scenario.duration_s,
            seed=order.seed,
            hide_seats=order.hide_seats,
            hide_scenario=order.hide_scenario,
            seats=[],
            errors=[],
            study=study_mark(order.tag),
        )
        recording = RecordingFile(self.data.recording(info.id), self.syncer)
        terms = self.session_terms(order.hide_controllers)
        terms |= {"hide_seats": order.hide_seats, "hide_scenario": order.hide_scenario}
        terms |= {"rules": order.rules, "round": order.round, "memories": order.memories}
        await asyncio.to_thread(describe_scenario, info, scenario)
        # Drawing a large scene takes long enough to make other sessions' ticks late.
        session = await asyncio.to_thread(
            Session, scenario, order.seed, order.seats, write=recording.write, dormant=True, **terms
        )
        self._require_service()
        stored = StoredSession(
            info=info, grace_s=order.grace_s, tag=order.tag, hide_controllers=order.hide_controllers
        )
        live = self.live[info.id] = self.new_live_session(session, recording, stored)
        await self._launch(live, recording)

    def session_terms(self, hide_controllers: bool) -> dict[str, Any]:
        """What sets this server's sessions apart from headless ones."""
        return {
            "registry": self.registry,
            "hide_controllers": hide_controllers,
            "real_time": True,
            "worker_patience_s": self.config.controller_patience_s,
            "on_worker": self.memory.watch.add,
            "spill_folder": self.data.root,
        }

    def new_live_session(
        self, session: Session, recording: RecordingFile, stored: StoredSession
    ) -> LiveSession:
        clock = Clock(self._timetable)
        return LiveSession(session, recording, stored, self.config, clock, self._store)

    def info(self, session_id: str) -> SessionInfo | None:
        """None unless the session is here, or is over."""
        if live := self.live.get(session_id):
            return live.info()
        if stored := self.backlog.get(session_id):
            return stored.recovering()
        stored = self.archive.load(session_id)
        return stored.unattended() if stored and Status(stored.info.status).is_over else None

    def unfinished(self, session_id: str) -> LiveSession:
        if live := self.live.get(session_id):
            return live
        if (info := self.info(session_id)) and Status(info.status).is_over:
            raise Conflict(f"the session is {info.status}")
        raise Unavailable(STOPPING if self.is_closed else "the session is moving to another host")

    def let_go(self, session_id: str) -> None:
        """Pause a session, and leave it as another host, or the next server, can take it up."""
        if live := self.live.pop(session_id, None):
            live.suspend()
            self.release(session_id, live.recording, live.status.is_over)
        elif session_id in self.backlog:
            self.outbox.add(session_id, Released(is_over=False))
        self.backlog.remove(session_id)

    def release(self, session_id: str, recording: RecordingFile, is_over: bool) -> None:
        """Its lock is held until all is saved, so that whoever takes it next finds it whole."""

        async def once_saved() -> None:
            try:
                await asyncio.to_thread(self.data.routes.remove, session_id, self.door)
                await self.archive.saved(session_id)
                self.outbox.add(session_id, Released(is_over))
            finally:
                recording.close()
                del self._leaving[session_id]

        self._leaving[session_id] = asyncio.create_task(once_saved())

    def is_releasing(self, session_id: str) -> bool:
        return session_id in self._leaving

    async def released(self, session_id: str) -> None:
        if leaving := self._leaving.get(session_id):
            await asyncio.wait([leaving])

    async def give_up_lost_sessions(self) -> None:
        """Those that another host has taken, as this one was thought dead."""
        routes, held = self.data.routes, dict(self.live)
        lost = await asyncio.to_thread(lambda: [i for i in held if not routes.leads(i, self.door)])
        for session_id in lost:
            if self.live.get(session_id) is held[session_id]:
                _log.warning("Session %s has been taken over", session_id)
                self.let_go(session_id)

    def suspend(self) -> None:
        self.is_closed = True
        self.backlog.stop()
        for session_id in list(self.live):
            self.let_go(session_id)

    async def close(self) -> None:
        self.suspend()
        await self.syncer.close()
        await self.archive.close()
        if self._leaving:
            await asyncio.wait(self._leaving.values())

    async def _launch(self, live: LiveSession, recording: RecordingFile) -> None:
        try:
            self.data.routes.lead(live.id, self.door)
            recording.flush()
            await self.archive.keep_now(live.stored())
            self._require_service()
        except BaseException as error:
            live.interrupt("it could not be started")
            if isinstance(error, OSError):
                raise Unavailable(f"the recording cannot be written: {error.strerror}") from None
            raise
        if live.id in self.live:  # Otherwise it has been let go meanwhile, as its host is emptied.
            live.session.wake()
            live.settle()

    def _require_service(self) -> None:
        if self.is_closed:
            raise Unavailable(STOPPING)
        if (free := self.data.free_bytes()) < _LEAST_FREE_BYTES:
            raise Unavailable(f"the data folder's disk has only {free / 1e6:.0f} MB free")

    def _store(self, live: LiveSession) -> None:
        self.archive.keep(live.stored())
        if live.status.is_over and live.id in self.live:
            del self.live[live.id]
            self.backlog.remove(live.id)
            self.outbox.add(live.id, Vacated())
            self.release(live.id, live.recording, is_over=True)
            metrics.ENDED.labels(live.status).inc()
