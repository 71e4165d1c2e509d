"""What has changed and is still to be written. A failed write loses none of it."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from itertools import groupby
from typing import TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.exc import SQLAlchemyError

from teamcollab.protocol import Json
from teamcollab.server.study.state.people import Stored
from teamcollab.studies import tables
from teamcollab.studies.database import Database, cause_of, upsert

Work = Callable[[Connection], object]
T = TypeVar("T")

RETRY_S = 1
_PARENTS_FIRST = tables.metadata.sorted_tables
_log = logging.getLogger(__name__)


class _Rows:
    """Rows to write together: on a busy server, each statement waits for the interpreter."""

    def __init__(self) -> None:
        self._tables: dict[Table, dict[tuple[object, ...], Json]] = {}

    def add(self, table: Table, row: Json) -> None:
        key = tuple(row[column.name] for column in table.primary_key)
        self._tables.setdefault(table, {}).setdefault(key, {}).update(row)

    def __call__(self, connection: Connection) -> None:
        for table in sorted(self._tables, key=_PARENTS_FIRST.index):
            for _, alike in groupby(self._tables[table].values(), key=set):
                upsert(connection, table, *alike)


class WriteQueue:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.fault: str | None = None
        self._changed: set[Stored] = set()
        self._being_written: set[Stored] = set()
        self._work: list[Work] = []
        self._turn = asyncio.Lock()

    def save(self, record: Stored) -> None:
        self._changed.add(record)

    def put(self, table: Table, row: Json) -> None:
        rows = self._work[-1] if self._work else None
        if not isinstance(rows, _Rows):
            self.do(rows := _Rows())
        rows.add(table, row)

    def do(self, work: Work) -> None:
        """It runs after the saved records, so it may refer to them."""
        self._work.append(work)

    def is_unwritten(self, record: Stored) -> bool:
        return record in self._changed or record in self._being_written

    async def read(self, query: Callable[[Connection], T]) -> T:
        """After everything so far is written. It waits for as long as the database is down."""
        while True:
            with contextlib.suppress(SQLAlchemyError, OSError):
                if await self.write():
                    return await self.database.run(query)
            await asyncio.sleep(RETRY_S)

    async def write(self) -> bool:
        """Everything so far, in one transaction. Cancelling the caller does not cancel that."""
        return await asyncio.shield(self._write_in_turn())

    async def _write_in_turn(self) -> bool:
        async with self._turn:
            return await self._write()

    async def _write(self) -> bool:
        changed, work = self._changed, self._work
        if not (changed or work):
            return True
        self._being_written, self._changed, self._work = changed, set(), []
        records = _Rows()
        for record in changed:
            records.add(record.table, record.row())

        def write_all(connection: Connection) -> None:
            records(connection)
            for each in work:
                each(connection)

        try:
            await self.database.run(write_all)
        except Exception as error:
            self._changed |= changed
            self._work[:0] = work
            fault = f"the database cannot be written: {cause_of(error)}"
            if fault != self.fault:
                _log.error("%s; trying again", fault)
            self.fault = fault
            return False
        finally:
            self._being_written = set()
        self.fault = None
        return True
