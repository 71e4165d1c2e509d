"""All of a server's studies: loading them, starting and stopping them, and their previews."""

import asyncio
import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import socketio
from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.types import ASGIApp

from teamcollab.protocol import InputError
from teamcollab.protocol.seats import STAFF_SOCKET_PATH
from teamcollab.protocol.user_input.settings import quote, within
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.lifecycle import NotFound
from teamcollab.server.payloads.study import STUDY_SOCKET_PATH, StudyAuth
from teamcollab.server.storage.last_start import save_last_start
from teamcollab.server.study import limits
from teamcollab.server.study.pairing import counted
from teamcollab.server.study.participants.admission import TurnAway
from teamcollab.server.study.participants.sockets import StudySockets
from teamcollab.server.study.run import StudyRun
from teamcollab.server.study.staff.desk import Desk
from teamcollab.server.study.staff.sockets import StaffSockets
from teamcollab.server.study.start_check import check_start
from teamcollab.server.study.state import previews
from teamcollab.server.study.state.restoring import restore
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies.database import Database, database_url, open_engine
from teamcollab.studies.freezing import begun_plan, freeze
from teamcollab.studies.loading import load_study
from teamcollab.studies.plan import Plan
from teamcollab.studies.tutorial.syllabus import helpers
from teamcollab.studies.upgrading import as_begun


def _require_seats(path: Path, plan: Plan, max_seats: int) -> None:
    """Or its people would wait for room for ever."""
    sizes = [len(condition.seats) for condition in plan.conditions.values()]
    if (needed := max(*sizes, 2 if plan.definition.tutorial else 1)) > max_seats:
        raise InputError(f"--max-seats: {path.name} needs at least {needed} (got {max_seats})")


class StudyService:
    """Raises InputError, and changes nothing, if any study is wrong or no longer fits its data."""

    def __init__(
        self,
        coordinator: Coordinator,
        files: Sequence[Path],
        url: str | None,
        routers: Sequence[APIRouter],
    ) -> None:
        self.routers = routers
        begun = partial(begun_plan, database_url(url, coordinator.data.root))
        plans: dict[Path, Plan] = {}
        for path in files:
            plan = load_study(path, coordinator.registry, begun)
            if any(plan.definition.name == other.definition.name for other in plans.values()):
                raise InputError(f"{path.name}: name: another study has it; give each its own")
            plans[path] = plan
        for name, helper in helpers(plans.values()).items():
            coordinator.registry.add(name, helper)
        for path, plan in plans.items():
            _require_seats(path, plan, coordinator.config.max_seats)
        start = check_start(
            coordinator, {plan.definition.name: path for path, plan in plans.items()}
        )
        self.coordinator = coordinator
        self.database = Database(open_engine(database_url(url, coordinator.data.root)))
        self._sockets = StudySockets(coordinator, self._find)
        self._staff_sockets = StaffSockets(coordinator, self._desk)
        self._previews: dict[str, StudyRun] = {}
        try:
            rosters = self.database.run_now(partial(self._rosters, plans))
        except InputError:
            self.database.close()
            raise
        save_last_start(coordinator.data, counted(self.database, coordinator.data, start))
        self.runs = {
            each.study.name: StudyRun(each, coordinator, self._sockets.send) for each in rosters
        }

    def without_participants(self) -> list[str]:
        return [name for name, run in self.runs.items() if not run.roster.people]

    def wrap(self, app: ASGIApp) -> ASGIApp:
        app = socketio.ASGIApp(self._staff_sockets.sio, app, socketio_path=STAFF_SOCKET_PATH)
        wrapped: ASGIApp = socketio.ASGIApp(self._sockets.sio, app, socketio_path=STUDY_SOCKET_PATH)
        return wrapped

    def staff_links(self, name: str) -> dict[str, str]:
        return self.runs[name].desk.links(self.coordinator.base_url)

    async def start(self) -> None:
        self.coordinator.sessions.on_recovered.append(self._recover)
        self.coordinator.sessions.keepers += (run.roster.writes.write for run in self.runs.values())
        for run in self.runs.values():
            run.start()

    async def stop(self) -> None:
        await asyncio.gather(*(run.stop() for run in self.runs.values()))
        for token in list(self._previews):
            await self._close_preview(token)
        await asyncio.to_thread(self.database.close)

    def run(self, name: str) -> StudyRun:
        if name.lower() not in self.runs:
            raise NotFound(f"there is no study {quote(name)}")
        return self.runs[name.lower()]

    async def preview(self, run: StudyRun, condition: str | None) -> str:
        """The link to a new preview. The oldest makes way for it."""
        roster = await asyncio.to_thread(previews.preview_roster, run.roster.plan, condition)
        token = secrets.token_hex(16)
        self._previews[token] = StudyRun(
            roster, self.coordinator, self._sockets.send, previewed=run
        )
        self._previews[token].start()
        if len(self._previews) > limits.MAX_PREVIEWS:
            await self._close_preview(next(iter(self._previews)))
        return f"{self.coordinator.base_url}/study/{roster.study.name}?{previews.PARAMETER}={token}"

    def _rosters(self, plans: dict[Path, Plan], connection: Connection) -> list[Roster]:
        rosters = []
        for path, read in plans.items():
            with within(path.name):
                plan = as_begun(connection, read)
                roster = Roster(plan, freeze(connection, plan), WriteQueue(self.database))
            restore(connection, roster)
            rosters.append(roster)
        return rosters

    def _find(self, auth: StudyAuth) -> StudyRun:
        token = auth.parameters.get(previews.PARAMETER)
        run = self.runs.get(auth.study.lower()) if token is None else self._previews.get(token)
        if run is None:
            raise TurnAway("no_study")
        return run

    def _desk(self, name: str) -> Desk | None:
        run = self.runs.get(name.lower())
        return run.desk if run else None

    async def _recover(self, handle: SessionHandle) -> None:
        if handle.tag.get("preview"):
            self.coordinator.sessions.end(handle.id)
        elif run := self.runs.get(handle.tag.get("study", "")):
            await run.recover(handle)

    async def _close_preview(self, token: str) -> None:
        run = self._previews.pop(token)
        await self._sockets.close_all(run)
        for person in list(run.roster.active.values()):
            run.exclude(person, "the preview was closed")
        await run.stored()
        await run.stop()
        await asyncio.to_thread(run.roster.writes.database.close)
