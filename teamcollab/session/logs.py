"""Seats' logs whose older events wait on disk, so that a long session does not grow."""

import contextlib
import pickle
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, overload

from teamcollab.protocol import Event

_CHUNK_EVENTS = 128

Place = tuple[int, int]


class Spill:
    """One session's nameless scratch file. It is made when first needed, and goes with its logs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file: IO[bytes] | None = None

    def put(self, events: list[Event]) -> Place:
        if self._file is None:
            self._file = tempfile.TemporaryFile(dir=self._folder, buffering=0)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        data, offset = pickle.dumps(events), self._file.seek(0, 2)
        if self._file.write(data) < len(data):
            raise OSError("the disk is full")
        return offset, len(data)

    def get(self, place: Place) -> list[Event]:
        assert self._file
        offset, size = place
        self._file.seek(offset)
        events: list[Event] = pickle.loads(self._file.read(size))
        return events


class SpillingLog(Sequence[Event]):
    def __init__(self, spill: Spill) -> None:
        self._spill = spill
        self._chunks: list[Place] = []
        self._spilled = 0
        self._recent: list[Event] = []

    def append(self, event: Event) -> None:
        self._recent.append(event)
        if len(self._recent) % _CHUNK_EVENTS == 0:
            with contextlib.suppress(OSError):  # On a full disk they stay in memory.
                while len(self._recent) > _CHUNK_EVENTS:
                    self._chunks.append(self._spill.put(self._recent[:_CHUNK_EVENTS]))
                    self._spilled += _CHUNK_EVENTS
                    del self._recent[:_CHUNK_EVENTS]

    def __len__(self) -> int:
        return self._spilled + len(self._recent)

    def __iter__(self) -> Iterator[Event]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> Event: ...

    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...

    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        wanted = range(len(self))[index]
        if isinstance(wanted, int):
            return self._between(wanted, wanted + 1)[0]
        return self._between(wanted.start, wanted.stop) if wanted.step == 1 else self[:][index]

    def _between(self, start: int, stop: int) -> list[Event]:
        if self._spilled <= start <= stop:
            return self._recent[start - self._spilled : stop - self._spilled]
        first = min(start // _CHUNK_EVENTS, len(self._chunks))
        events = self._recent
        if places := self._chunks[first : stop // _CHUNK_EVENTS + 1]:
            events = [event for place in places for event in self._spill.get(place)] + events
        skipped = first * _CHUNK_EVENTS
        return events[start - skipped : max(stop - skipped, 0)]
