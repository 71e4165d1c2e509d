"""Ending a controller's process together with every process that it started.

The keeper is the controller's parent. It runs none of the user's code, so it can act even when
the server has been killed and the controller never lets another thread run.
"""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

_CONTEXT: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
_STOPS = (signal.SIGINT, signal.SIGTERM)
_PR_SET_CHILD_SUBREAPER = 36
_CHECK_S = 1
_SWEEPS = 10


def keep(work: Callable[[Connection], None], pipe: Connection, lifeline: Connection) -> None:
    """Run `work(pipe)` in a child, until that ends or the lifeline's other end is closed."""
    gc.freeze()  # A collection would copy the pages that workers share.
    outlast_stops()
    if sys.platform != "win32":
        os.setsid()
    if sys.platform == "linux":
        # Processes whose parent has ended become ours, where they would otherwise be lost.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        child = _CONTEXT.Process(target=_work, args=(work, pipe), name="controller")
        child.start()
        pipe.close()
        # The child's own forks hold its sentinel open, so that alone may never tell of its end.
        while not wait([lifeline, child.sentinel], _CHECK_S) and child.pid not in _reaped():
            pass
        end_descendants(os.getpid())
        _reaped()
    finally:
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(0)


def end_descendants(pid: int) -> None:
    """Kill all that a process started, however deep, and any that they start meanwhile."""
    # Imported here, so that a batch which needs no workers starts sooner.
    import psutil

    for _ in range(_SWEEPS):
        living = []
        with suppress(psutil.Error):
            for process in psutil.Process(pid).children(recursive=True):
                with suppress(psutil.Error):
                    if process.status() != psutil.STATUS_ZOMBIE:
                        process.kill()
                        living.append(process)
        if not living:
            return


def _work(work: Callable[[Connection], None], pipe: Connection) -> None:
    outlast_stops()
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=lambda: _on_stops(signal.SIG_DFL))
    work(pipe)


def outlast_stops() -> None:
    """A service manager signals every process, which must not count as the controller's failure.

    Programs that the controller starts would inherit SIG_IGN, but do not inherit a handler.
    """
    _on_stops(lambda *_: None)


def _on_stops(handler: Any) -> None:
    for stop in _STOPS:
        signal.signal(stop, handler)


def _reaped() -> list[int]:
    """Collect the children that have ended."""
    ended = []
    if sys.platform != "win32":
        with suppress(ChildProcessError):
            while pid := os.waitpid(-1, os.WNOHANG)[0]:
                ended.append(pid)
    return ended
