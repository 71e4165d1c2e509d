"""Saving what is kept about each session, and reading it back once the session is over."""

import asyncio
import json
import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from teamcollab.protocol import InputError, Json
from teamcollab.recording.reader import checked_record, read_lines
from teamcollab.recording.records import EventRecord
from teamcollab.server.lifecycle import Status
from teamcollab.server.payloads.http import SessionInfo
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.storage.search import search_text
from teamcollab.server.storage.stored_session import StoredSession
from teamcollab.server.transport.encoding import encode_events

_TAIL_BYTES = 64_000
_RETRY_S = 2.0
_log = logging.getLogger(__name__)


def last_tick(recording: Path) -> int:
    """Reads only the file's end, as a whole recording takes a second to parse."""
    try:
        with recording.open("rb") as file:
            file.seek(max(recording.stat().st_size - _TAIL_BYTES, 0))
            last_whole_line = file.read().split(b"\n")[-2]
        return int(json.loads(last_whole_line)["tick"])
    except (OSError, ValueError, LookupError, TypeError):
        return 0


class Archive:
    """Saves in a thread. Until a session is on disk, it is read from memory."""

    def __init__(self, data: DataFolder) -> None:
        self._data = data
        self._unsaved: dict[str, StoredSession] = {}
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="archive")
        self._saver: asyncio.Task[None] | None = None
        self._written: StoredSession | None = None
        self._failure: str | None = None
        self._is_closed = False
        self._cached_info = lru_cache(maxsize=128)(self._read_info)
        self._search_texts: dict[str, str] = {}
        self._searching = threading.Lock()
        # One thread, so that those who ask together share one reading, and hold up nobody else.
        self._log_reader = ThreadPoolExecutor(1, thread_name_prefix="logs")
        self._cached_log = lru_cache(maxsize=16)(self._read_log)

    def keep(self, session: StoredSession) -> None:
        self._unsaved[session.info.id] = session
        self._saver = self._saver or asyncio.create_task(self._save_all())

    async def keep_now(self, session: StoredSession) -> None:
        """Raises OSError, though it goes on trying."""
        self.keep(session)
        await self._save(session.info.id)

    async def saved(self, session_id: str) -> None:
        """Waits for as long as the disk refuses it, or until `close`."""
        while session_id in self._unsaved and not self._is_closed:
            try:
                await self._save(session_id)
            except OSError:
                await asyncio.sleep(_RETRY_S)

    async def revise(self, session: StoredSession) -> None:
        """Replace what is kept about a session that is over."""
        await self.keep_now(session)
        self._cached_info.cache_clear()

    async def close(self) -> None:
        if self._is_closed:
            return
        await self._try_each()
        self._is_closed = True
        if self._saver:
            self._saver.cancel()
        self._thread.shutdown()
        self._log_reader.shutdown(wait=False, cancel_futures=True)

    def ids(self) -> list[str]:
        return [*self._unsaved.copy(), *self._data.session_ids()]

    def load(self, session_id: str) -> StoredSession | None:
        return self._unsaved.get(session_id) or self._data.load(session_id)

    def info(self, session_id: str) -> SessionInfo | None:
        """Ask only about sessions that are over, as the answer is remembered."""
        return self._cached_info(session_id)

    def find(self, ids: Iterable[str], matches: Callable[[str], bool]) -> list[str]:
        """Among sessions that are over. The first search reads their files, so use a thread."""
        with self._searching:
            return [each for each in ids if matches(self._search_text(each))]

    async def log(self, session_id: str, robot: str) -> list[Json]:
        """Every event that the seat was sent. Empty if the recording has been moved away."""
        try:
            # A withdrawal rewrites the recording, and what was erased must not be sent again.
            file = self._data.recording(session_id).stat()
            key = session_id, robot, (file.st_ino, file.st_mtime_ns, file.st_size)
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._log_reader, self._cached_log, *key)
        except OSError:
            return []

    def _read_log(self, session_id: str, robot: str, _version: object) -> list[Json]:
        try:
            records = [
                checked_record(number, data)
                for number, data in read_lines(self._data.recording(session_id))
                if data.get("record") == "event" and robot in data.get("to", ())
            ]
        except InputError:
            return []
        events = (record.event for record in records if isinstance(record, EventRecord))
        return encode_events(list(events), 0, person=None)

    def _search_text(self, session_id: str) -> str:
        if session_id not in self._search_texts:
            info = self._read_info(session_id)
            self._search_texts[session_id] = search_text(info) if info else ""
        return self._search_texts[session_id]

    async def _save_all(self) -> None:
        while self._unsaved:
            if not await self._try_each():
                await asyncio.sleep(_RETRY_S)
        self._saver = None

    async def _try_each(self) -> bool:
        failure = None
        for session_id in list(self._unsaved):
            try:
                await self._save(session_id)
            except OSError as error:
                failure = error.strerror
        if failure and failure != self._failure:
            _log.error("Sessions cannot be saved: %s", failure)
        self._failure = failure
        return failure is None

    async def _save(self, session_id: str) -> None:
        if session := self._unsaved.get(session_id):
            await asyncio.get_running_loop().run_in_executor(self._thread, self._write, session)
            if self._unsaved.get(session_id) is session:
                del self._unsaved[session_id]

    def _write(self, session: StoredSession) -> None:
        if session is not self._written:
            self._data.save(session)
            self._written = session

    def _read_info(self, session_id: str) -> SessionInfo | None:
        if (stored := self.load(session_id)) is None:
            return None
        info = stored.unattended()
        if not Status(info.status).is_over:
            info.status, info.fault = "interrupted", "the server stopped without warning"
            info.tick = max(info.tick, last_tick(self._data.recording(session_id)))
        return info
