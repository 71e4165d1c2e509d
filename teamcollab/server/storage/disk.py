"""Getting recordings onto the disk.

Lines go to the operating system within the tick, before any player is told of them. That takes
microseconds and outlasts the process. The wait for the disk itself happens in threads.
"""

import asyncio
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from io import FileIO
from pathlib import Path

from teamcollab.server import metrics

_SYNC_INTERVAL_S = 0.4
# File systems commit overlapping requests together.
_THREADS = 4


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, would survive a power cut."""
    is_folder = path.is_dir()
    if is_folder and os.name == "nt":
        return
    _sync_opened(path, os.O_RDONLY if is_folder else os.O_WRONLY)


def _sync_opened(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class RecordingFile:
    """Collects a tick's lines and appends them together. A failed write loses none of them.

    The file is locked from the first write until `close`, so no two processes ever write it.
    """

    def __init__(self, path: Path, syncer: "Syncer") -> None:
        self.path = path
        self.torn = b""
        """Part of a line that a crash left at the end, to be moved aside before more follows."""
        self.sync_error: OSError | None = None
        self._syncer = syncer
        self._file: FileIO | None = None
        self._unwritten = bytearray()

    def write(self, line: str) -> None:
        self._unwritten += line.encode()

    def flush(self) -> None:
        if error := self.sync_error:
            self.sync_error = None
            self._syncer.add(self)
            raise error
        if self._unwritten:
            file = self._file or self.lock()
            if self.torn:
                self._move_torn_line()
            self._syncer.add(self)
            while self._unwritten:
                del self._unwritten[: file.write(self._unwritten)]

    def lock(self) -> FileIO:
        """Raises BlockingIOError while another process has it."""
        file = self.path.open("ab", buffering=0)
        if sys.platform != "win32":
            import fcntl

            try:
                # On the descriptor that writes: NFS refuses its writes if the lock is ever lost.
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                file.close()
                raise
        self._file = file
        return file

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _move_torn_line(self) -> None:
        with self.path.with_suffix(".torn").open("ab") as aside:
            aside.write(self.torn + b"\n")
        os.truncate(self.path, self.path.stat().st_size - len(self.torn))
        self.torn = b""


class Syncer:
    """Syncs every recording that has grown, a few times a second."""

    def __init__(self) -> None:
        self._grown: set[RecordingFile] = set()
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="sync")
        self._task: asyncio.Task[None] | None = None

    def add(self, recording: RecordingFile) -> None:
        self._grown.add(recording)
        self._task = self._task or asyncio.create_task(self._run())

    async def close(self) -> None:
        if self._task:
            await self._task
        self._threads.shutdown()

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while self._grown:
            await asyncio.sleep(_SYNC_INTERVAL_S)
            grown, self._grown = list(self._grown), set()
            shares = [grown[start::_THREADS] for start in range(min(_THREADS, len(grown)))]
            with metrics.SYNC_DURATION.time():
                await asyncio.wait([loop.run_in_executor(self._threads, _sync, s) for s in shares])
        self._task = None


def _sync(recordings: Sequence[RecordingFile]) -> None:
    for recording in recordings:
        try:
            _sync_opened(recording.path, os.O_WRONLY)
        except OSError as error:
            recording.sync_error = error
