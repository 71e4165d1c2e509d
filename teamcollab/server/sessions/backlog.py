"""The sessions that a restart left unfinished, until each has been rebuilt."""

import asyncio
import contextlib

from teamcollab.server.lifecycle import RECOVERY
from teamcollab.server.payloads.http import SessionInfo
from teamcollab.server.storage.stored_session import StoredSession


class Backlog:
    def __init__(self) -> None:
        self.work: asyncio.Task[None] | None = None
        """The rebuilding, once it has begun."""
        self._pending: dict[str, StoredSession] = {}
        self._asked_for: dict[str, asyncio.Event] = {}

    def __contains__(self, session_id: str) -> bool:
        return session_id in self._pending

    def add(self, stored: StoredSession) -> None:
        self._pending[stored.info.id] = stored

    def next(self) -> StoredSession | None:
        """A session that someone waits for goes ahead of those that nobody has asked for."""
        return self._pending.get(next(iter(self._asked_for or self._pending), ""))

    def remove(self, session_id: str) -> None:
        self._pending.pop(session_id, None)
        self._asked_for.pop(session_id, asyncio.Event()).set()

    def stop(self) -> None:
        if self.work:
            self.work.cancel()

    def info(self, session_id: str) -> SessionInfo | None:
        """None unless the session is still to be rebuilt."""
        if (stored := self._pending.get(session_id)) is None:
            return None
        info = stored.unattended()
        info.status, info.holds = "waiting" if info.status == "waiting" else "paused", [RECOVERY]
        return info

    async def wait_for(self, session_id: str, patience_s: float) -> None:
        if session_id in self._pending:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience_s):
                    await self._asked_for.setdefault(session_id, asyncio.Event()).wait()
