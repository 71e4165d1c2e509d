"""The id of every session in the data folder, for a console that asks each second."""

import asyncio
import time

from teamcollab.server.storage.archive import Archive

_SHARE_OF_A_CORE = 0.002
_CHEAP_S = 0.002


class SessionIds:
    """A large folder is listed seldom, so files that an operator moves show only after a while."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._ids: list[str] = []
        self._new: set[str] = set()
        self._stale_at = 0.0
        self._turn = asyncio.Lock()

    def add(self, session_id: str) -> None:
        self._new.add(session_id)

    async def newest_first(self) -> list[str]:
        async with self._turn:
            if time.monotonic() >= self._stale_at:
                self._ids = await asyncio.to_thread(self._list)
            if new := self._new:
                oldest, self._new = min(new), set()
                recent = next((n for n, each in enumerate(self._ids) if each < oldest), None)
                head = self._ids[:recent]
                self._ids = sorted({*head, *new}, reverse=True) + self._ids[len(head) :]
            return self._ids

    def _list(self) -> list[str]:
        began = time.thread_time()
        ids = sorted(set(self._archive.ids()), reverse=True)
        if (cost_s := time.thread_time() - began) > _CHEAP_S:
            self._stale_at = time.monotonic() + cost_s / _SHARE_OF_A_CORE
        return ids
