"""Withdrawal: erasing a person's answers, their identity, and the words that they typed."""

import asyncio
import contextlib
import logging
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, Executable, delete, select
from sqlalchemy.exc import SQLAlchemyError

from teamcollab.protocol import InputError
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.payloads.http import SessionInfo
from teamcollab.server.study.redacting import Redacting, Remains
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
                with contextlib.suppress(TimeoutError):  # Another withdrawal need not wait.
                    await asyncio.wait_for(self._has_work.wait(), _RETRY_AFTER_FAULT_S)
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
        """Whether any are left. A damaged recording does not keep the others from their turn."""
        database, table = self._roster.writes.database, tables.redactions
        query = select(table).where(table.c.study == self._roster.study.name)
        pending = await database.run(lambda connection: connection.execute(query).all())
        over = [row for row in pending if row.session_id not in self._coordinator.sessions]
        failures = []
        async with contextlib.aclosing(Redacting()) as redacting:
            for row in over:
                try:
                    await self._redact(redacting, row.session_id, row.robot)
                except InputError as error:
                    failures.append(InputError(f"session {row.session_id}: {error}"))
                else:
                    done = delete(table).filter_by(session_id=row.session_id, robot=row.robot)
                    await database.run(partial(_execute, done))
        if failures:
            raise failures[0]
        return len(over) < len(pending)

    async def _redact(self, redacting: Redacting, session_id: str, robot: str) -> None:
        """The file beside a recording repeats its faults and its hash, and may hold typed words."""
        archive = self._coordinator.archive
        recording = self._coordinator.data.recording(session_id)
        stored = await asyncio.to_thread(archive.load, session_id)
        remains = None
        if await asyncio.to_thread(recording.is_file):
            robots = None if robot == _EVERY_ROBOT else [robot]
            warnings = [each.message for each in stored.info.warnings] if stored else []
            remains = await redacting.in_place(recording, robots, warnings)
        # Lines that a crash cut short. Whose words they hold cannot be told.
        await asyncio.to_thread(recording.with_suffix(".torn").unlink, missing_ok=True)
        if stored:
            info = _as_redacted(stored.info, remains) if remains else stored.info
            changes = {"info": info, "queued": {}, "memories": {}}
            await archive.revise(stored.model_copy(update=changes))


def _execute(statement: Executable, connection: Connection) -> None:
    connection.execute(statement)


def _as_redacted(info: SessionInfo, remains: Remains) -> SessionInfo:
    info = info.model_copy(update={"errors": remains.errors})
    info.warnings = [
        each if each.message in remains.warnings else replace(each, message=_ERASED_WARNING)
        for each in info.warnings
    ]
    if info.result and (ending := remains.ending):
        info.result = replace(info.result, errors=ending.errors, state_hash=ending.state_hash)
    return info
