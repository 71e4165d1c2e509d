"""The sessions that a host has been given to take up, until each has been rebuilt."""

import asyncio
import contextlib

from teamcollab.server.storage.stored_session import StoredSession


class Backlog:
    def __init__(self) -> None:
        self.work: asyncio.Task[None] | None = None
        """The rebuilding, while it goes on."""
        self._pending: dict[str, StoredSession] = {}
        self._asked_for: dict[str, asyncio.Event] = {}

    def __contains__(self, session_id: str) -> bool:
        return session_id in self._pending

    def add(self, stored: StoredSession) -> None:
        self._pending[stored.info.id] = stored

    def get(self, session_id: str) -> StoredSession | None:
        return self._pending.get(session_id)

    def in_order(self) -> list[str]:
        """A session that someone waits for goes ahead of those that nobody has asked for."""
        return list(dict.fromkeys([*self._asked_for, *self._pending]))

    def remove(self, session_id: str) -> None:
        self._pending.pop(session_id, None)
        self._asked_for.pop(session_id, asyncio.Event()).set()

    def stop(self) -> None:
        if self.work:
            self.work.cancel()

    async def wait_for(self, session_id: str, patience_s: float) -> None:
        if session_id in self._pending:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience_s):
                    await self._asked_for.setdefault(session_id, asyncio.Event()).wait()
