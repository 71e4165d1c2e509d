"""A program that a server starts and stops, and that goes on if the server is killed."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil
from pydantic import BaseModel, ValidationError

_STOP_S = 15


class _Started(BaseModel):
    pid: int
    at: float
    """Since the machine booted. It tells the process from a later one with its number."""
    settings: dict[str, str]


def _start_of(process: psutil.Process) -> float:
    return process.create_time() - psutil.boot_time()


class Daemon:
    def __init__(self, folder: Path, name: str) -> None:
        self.log = folder / f"{name}.log"
        self._file = folder / f"{name}.json"
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def settings(self) -> dict[str, str] | None:
        """Those that it was started with, while it runs."""
        return found[1] if (found := self._find()) else None

    def start(self, command: Sequence[str], settings: Mapping[str, str]) -> None:
        """`settings` are added to its environment."""
        self.log.parent.mkdir(exist_ok=True)
        with self.log.open("wb") as log:
            self._child = subprocess.Popen(
                command,
                env=os.environ | dict(settings),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        pid = self._child.pid
        started = _Started(pid=pid, at=_start_of(psutil.Process(pid)), settings=dict(settings))
        self._file.write_text(started.model_dump_json())

    def stop(self) -> None:
        if found := self._find():
            process = found[0]
            with suppress(psutil.Error):
                process.terminate()
                process.wait(_STOP_S)
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        if self._child:
            self._child.wait()
        self._file.unlink(missing_ok=True)

    def last_words(self) -> str:
        return self.log.read_text(errors="replace").strip().rpartition("\n")[2][:500]

    def _find(self) -> tuple[psutil.Process, dict[str, str]] | None:
        if self._child:
            self._child.poll()
        with suppress(OSError, ValidationError, psutil.Error):
            started = _Started.model_validate_json(self._file.read_bytes())
            process = psutil.Process(started.pid)
            is_same = abs(_start_of(process) - started.at) < 2
            if is_same and process.status() != psutil.STATUS_ZOMBIE:
                return process, started.settings
        return None
