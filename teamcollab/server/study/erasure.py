"""Withdrawal: erasing a person's answers, their identity, and the words that they typed."""

import asyncio
import logging
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Executable, delete, select
from sqlalchemy.exc import SQLAlchemyError

from teamcollab.protocol import ControllerError, InputError
from teamcollab.protocol.reports import WARNING
from teamcollab.recording import read_recording, redact
from teamcollab.recording.records import ErrorRecord, NoteRecord
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.storage.disk import sync
from teamcollab.server.storage.stored_session import StoredSession
from teamcollab.server.study.state.people import Person
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies import tables
from teamcollab.studies.database import upsert

_EVERY_ROBOT = "*"
_ERASED_WARNING = "the text of this warning was erased, as it may quote someone who withdrew"
_RETRY_S = 0.5
_RETRY_AFTER_FAULT_S = 30
_log = logging.getLogger(__name__)


class Eraser:
    def __init__(self, roster: Roster, coordinator: Coordinator) -> None:
        self.fault: str | None = None
        self._roster = roster
        self._coordinator = coordinator
        self._has_work = asyncio.Event()
        self._has_work.set()  # From before a restart, perhaps.

    def withdraw(self, person: Person) -> None:
        """Someone who had already finished keeps the code that they earned."""
        if person.withdrawn_at:
            return
        roster = self._roster
        roster.end(person, "withdrew")
        roster.identities.forget(person)
        person.outcome, person.reason, person.withdrawn_at = "withdrew", None, datetime.now(UTC)
        person.device = None
        roster.writes.do(partial(self._erase, asyncio.get_running_loop(), person))
        roster.save(person)

    async def redact_recordings(self) -> None:
        """For as long as the study runs. A recording is rewritten once its session is over."""
        while await self._has_work.wait():
            self._has_work.clear()
            try:
                if await self._redact_those_that_are_over():
                    await asyncio.sleep(_RETRY_S)
                    self._has_work.set()
                self.fault = None
            except (InputError, OSError, SQLAlchemyError) as error:
                self.fault = f"a withdrawn person's chat cannot be erased yet: {error}"
                _log.error("%s", self.fault)
                await asyncio.sleep(_RETRY_AFTER_FAULT_S)
                self._has_work.set()

    def _erase(
        self, loop: asyncio.AbstractEventLoop, person: Person, connection: Connection
    ) -> None:
        for table in (
            tables.answers,
            tables.quiz_attempts,
            tables.probe_answers,
            tables.identities,
        ):
            connection.execute(delete(table).where(table.c.participant_id == person.id))
        for table in (tables.seats, tables.tutorials):
            theirs = select(table).where(table.c.participant_id == person.id)
            for row in connection.execute(theirs).mappings().all():
                where = {"session_id": row["session_id"], "robot": row.get("robot", _EVERY_ROBOT)}
                upsert(connection, tables.redactions, where | {"study": person.study})
        loop.call_soon_threadsafe(self._has_work.set)

    async def _redact_those_that_are_over(self) -> bool:
        """Whether any are left."""
        database, table, coordinator = (
            self._roster.writes.database,
            tables.redactions,
            self._coordinator,
        )
        query = select(table).where(table.c.study == self._roster.study.name)
        pending = await database.run(lambda connection: connection.execute(query).all())
        over = [row for row in pending if row.session_id not in coordinator.sessions]
        for row in over:
            await asyncio.to_thread(
                _redact_in_place, coordinator.data.recording(row.session_id), row.robot
            )
            if stored := await asyncio.to_thread(_as_redacted, coordinator, row.session_id):
                await coordinator.archive.revise(stored)
            done = delete(table).filter_by(session_id=row.session_id, robot=row.robot)
            await database.run(partial(_execute, done))
        return len(over) < len(pending)


def _execute(statement: Executable, connection: Connection) -> None:
    connection.execute(statement)


def _redact_in_place(recording: Path, robot: str) -> None:
    if recording.is_file():
        draft = recording.with_suffix(".part")
        draft.unlink(missing_ok=True)
        redact(recording, draft, None if robot == _EVERY_ROBOT else [robot], withdrawn=True)
        sync(draft)
        draft.replace(recording)
    # Lines that a crash cut short. Whose words they hold cannot be told.
    recording.with_suffix(".torn").unlink(missing_ok=True)


def _as_redacted(coordinator: Coordinator, session_id: str) -> StoredSession | None:
    """The file beside a recording repeats its faults and its hash, and may hold typed words."""
    if (stored := coordinator.archive.load(session_id)) is None:
        return None
    info, path = stored.info.model_copy(), coordinator.data.recording(session_id)
    if path.is_file():
        recording = read_recording(path)
        info.errors = [
            ControllerError(each.tick, each.robot, each.controller, each.message)
            for each in recording.records
            if isinstance(each, ErrorRecord)
        ]
        notes = (each for each in recording.records if isinstance(each, NoteRecord))
        kept = [str(note.data.get("message")) for note in notes if note.kind == WARNING]
        info.warnings = [
            each
            if any(text.startswith(each.message) for text in kept)
            else replace(each, message=_ERASED_WARNING)
            for each in info.warnings
        ]
        if info.result and (result := recording.result):
            info.result = replace(info.result, errors=result.errors, state_hash=result.state_hash)
    return stored.model_copy(update={"info": info, "queued": {}, "memories": {}})
