"""What runs in a template: it imports libraries once, and then forks a keeper for each seat.

It runs none of the user's own code. Each seat loads that for itself, after the fork.
"""

import ctypes
import os
import random
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from pathlib import Path
from types import ModuleType

import psutil

from teamcollab.session.keeper import end_descendants, keep, outlast_stops
from teamcollab.session.pilots import failure_summary
from teamcollab.session.workers.serving import serve

_PR_SET_PDEATHSIG = 1
# PyArrow starts it, and pandas loads PyArrow if it can. It is made to be forked.
_HARMLESS_THREAD = "jemalloc_bg_thd"


def run_template(descriptor: int) -> None:
    """Answers each library's name with None or an objection, and each pair of pipes with a pid."""
    outlast_stops()
    if sys.platform == "linux":
        # So that it ends with the server even while an import hangs. Forks do not inherit this.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    # PyArrow's own allocator takes huge pages, which would cost each seat of pandas 4 MB more.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    server = Connection(descriptor)
    with suppress(EOFError, OSError):
        server.send(None)
        while library := server.recv():
            if objection := _import(library):
                end_descendants(os.getpid())
            server.send(objection)
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then collects ended keepers.
        while True:
            with _receive_pipe(server) as pipe, _receive_pipe(server) as lifeline:
                pid = _fork_keeper(server, pipe, lifeline)
            server.send(pid)
    os._exit(0)


def _receive_pipe(server: Connection) -> Connection:
    descriptor = recv_handle(server)
    os.set_inheritable(descriptor, False)
    return Connection(descriptor)


def _fork_keeper(server: Connection, pipe: Connection, lifeline: Connection) -> int:
    sys.stdout.flush()
    if pid := os.fork():
        return pid
    try:
        server.close()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        keep(_serve_afresh, pipe, lifeline)
    finally:
        os._exit(1)


def _serve_afresh(pipe: Connection) -> None:
    """Or every seat would draw the same numbers. Python seeds `random` again by itself."""
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()
    if torch := sys.modules.get("torch"):
        torch.default_generator.seed()
    serve(pipe)


def _import(library: str) -> str | None:
    """Why forks of this process could no longer stand in for fresh ones, if that is so."""
    process, before = psutil.Process(), set(sys.modules)
    descriptors = process.num_fds()
    try:
        import_module(library)
    except (Exception, SystemExit) as error:
        return f"raised {failure_summary(error)}"
    if process.children():
        return "starts a process"
    if _has_threads():
        return "starts a thread"
    if process.num_fds() > descriptors:
        return "keeps a file or a connection open"
    if any(_has_generator(sys.modules[name]) for name in set(sys.modules) - before):
        return "keeps a random generator of its own"
    return None


def _has_threads() -> bool:
    """A fork has none of them, and would wait for ever on their work or their locks."""
    # Pools that know of forks, such as that of numpy's OpenBLAS, stand down at the first.
    if not (pid := os.fork()):
        os._exit(0)
    os.waitpid(pid, 0)
    names = []
    for thread in Path("/proc/self/task").glob("*/comm"):
        with suppress(OSError):
            names.append(thread.read_text().strip())
    return threading.active_count() > 1 or len(names) - names.count(_HARMLESS_THREAD) > 1


def _has_generator(module: object) -> bool:
    """Other than the global ones. Nothing tells whether it was meant to differ between seats."""
    if not issubclass(type(module), ModuleType):
        return False
    kinds: tuple[type, ...] = (random.Random,)
    seeded_afresh = [vars(random)["_inst"]]
    if numpy_random := sys.modules.get("numpy.random"):
        kinds += (numpy_random.Generator, numpy_random.RandomState)
        seeded_afresh.append(numpy_random.mtrand._rand)
    return any(
        issubclass(type(value), kinds)
        and type(value) is not random.SystemRandom
        and value not in seeded_afresh
        for value in list(object.__getattribute__(module, "__dict__").values())
    )
