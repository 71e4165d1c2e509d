"""Starting a seat's processes, as forks of a template that has imported their libraries.

Forks share the template's memory until they write to it, and need nothing of it afterwards.
The standard fork server would not do: a process has only one, and it imports `__main__` again.
"""

import logging
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from queue import Empty, SimpleQueue
from typing import Any

import psutil

from teamcollab.controllers import Controller, ControllerFailure
from teamcollab.session.keeper import end_descendants, keep
from teamcollab.session.workers import forking
from teamcollab.session.workers.libraries import libraries_of
from teamcollab.session.workers.serving import serve

_CAN_FORK = sys.platform != "win32"
# On macOS, the system's own libraries may crash in a fork once they have been loaded.
_CAN_SHARE_LIBRARIES = sys.platform == "linux"
_IMPORT_S = 60
_FORK_S = 20
_IDLE_S = 300
_PROGRAM = (
    "import sys; descriptor, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    f"from {forking.__name__} import run_template; run_template(int(descriptor))"
)
_LOCK = threading.Lock()
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Started:
    keeper: psutil.Process
    """Every process of the seat is this one's descendant."""
    shared_bytes: int
    """The size of the template that it was forked from."""


_Request = tuple[Connection, Connection, Future[Started]]


class _Template:
    """One thread does all its work, so that a seat which waits for it can give up at any time."""

    def __init__(self, libraries: tuple[str, ...]) -> None:
        self.bytes = 0
        self.requests: SimpleQueue[_Request] = SimpleQueue()
        self._libraries = list(libraries)
        self._process: subprocess.Popen[bytes] | None = None
        self._control: Connection
        threading.Thread(target=self._run, name="template", daemon=True).start()

    def _run(self) -> None:
        while True:
            pipe, lifeline, started = self._next_request()
            try:
                keeper = self._start_keeper(pipe, lifeline, started)
            except Exception as error:
                self._discard()
                if started.running() or started.set_running_or_notify_cancel():
                    cause = str(error) or "the process that it is forked from died"
                    started.set_exception(ControllerFailure(f"it could not be started: {cause}"))
            else:
                if keeper:
                    started.set_result(Started(keeper, self.bytes))

    def _next_request(self) -> _Request:
        """While it waits, a template with no seats gives its memory back."""
        while True:
            with suppress(Empty):
                return self.requests.get(timeout=_IDLE_S)
            with suppress(psutil.Error):
                if self._process and not psutil.Process(self._process.pid).children():
                    self._discard()

    def _start_keeper(
        self, pipe: Connection, lifeline: Connection, started: Future[Started]
    ) -> psutil.Process | None:
        self._prepare()
        if not started.set_running_or_notify_cancel():
            return None
        try:
            return self._fork(pipe, lifeline)
        except (EOFError, OSError):
            self._discard()
            self._prepare()
            return self._fork(pipe, lifeline)

    def _fork(self, *ends: Connection) -> psutil.Process:
        for end in ends:
            send_handle(self._control, end.fileno(), None)
        return psutil.Process(self._answer(_FORK_S))

    def _prepare(self) -> None:
        """Start the process if there is none, and again without each library that spoils it."""
        while not self._process or self._process.poll() is not None:
            self._discard()
            pid = self._launch()
            for library in self._libraries:
                if objection := self._import(library):
                    message = "Each seat imports %s for itself, and takes more memory, as it %s"
                    _log.warning(message, library, objection)
                    self._libraries = [
                        each for each in self._libraries if not f"{each}.".startswith(f"{library}.")
                    ]
                    end_descendants(pid)
                    self._discard()
                    break
            else:
                self._control.send(None)
                self.bytes = psutil.Process(pid).memory_info().rss

    def _launch(self) -> int:
        self._control, theirs = multiprocessing.Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, str(theirs.fileno()), *sys.path],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self._answer(_IMPORT_S)
        return self._process.pid

    def _import(self, library: str) -> str | None:
        try:
            self._control.send(library)
            objection: str | None = self._answer(_IMPORT_S)
        except TimeoutError:
            return f"took over {_IMPORT_S} s to import"
        except (EOFError, OSError):
            return "ended the process that imported it"
        return objection

    def _answer(self, patience_s: float) -> Any:
        if not self._control.poll(patience_s):
            raise TimeoutError(f"the process that it is forked from hung for {patience_s} s")
        return self._control.recv()

    def _discard(self) -> None:
        if self._process:
            self._control.close()
            self._process.kill()
            self._process.wait()
        self._process, self.bytes = None, 0


_TEMPLATES: dict[tuple[str, ...], _Template] = {}


def start_keeper(
    controller: type[Controller], pipe: Connection, lifeline: Connection, started: Future[Started]
) -> None:
    """Keep both ends open until `started` is done. Cancelling it withdraws the request."""
    if _CAN_FORK:
        libraries = libraries_of(controller) if _CAN_SHARE_LIBRARIES else ()
        with _LOCK:
            if libraries not in _TEMPLATES:
                _TEMPLATES[libraries] = _Template(libraries)
        _TEMPLATES[libraries].requests.put((pipe, lifeline, started))
    elif started.set_running_or_notify_cancel():
        spawning = multiprocessing.get_context("spawn")
        process = spawning.Process(target=keep, args=(serve, pipe, lifeline), name="controller")
        with _LOCK:  # Starting a process polls all the others, which is not safe from two threads.
            process.start()
        started.set_result(Started(psutil.Process(process.pid), 0))


def templates_bytes() -> int:
    return sum(template.bytes for template in list(_TEMPLATES.values()))
