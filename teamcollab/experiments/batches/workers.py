"""Does tasks in worker processes.

The standard pools lose every pending task when one worker dies, and cannot say whose fault it was.
Here a worker holds one task at a time, so its death fails that task alone.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection, wait
from time import monotonic
from typing import Generic, TypeVar

from teamcollab.session.keeper import end_descendants

T = TypeVar("T")
R = TypeVar("R")

# Spawn is the one start method that every platform has, and that is safe beside threads.
_CONTEXT = multiprocessing.get_context("spawn")
_CHECK_S = 0.5


@dataclass(frozen=True, slots=True)
class Lost:
    """In place of the result of a task whose worker died, or took too long."""

    cause: str


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_workers(
    work: Callable[[T], R], tasks: Iterable[T], jobs: int, timeout_s: float | None = None
) -> Generator[tuple[T, R | Lost], None, None]:
    """Results as they come. Closing the generator ends the workers.

    Each worker is sent `work` once. A task is drawn only as a worker is free, and none may be None.
    """
    waiting = iter(tasks)
    workers: list[_Worker[T, R]] = []
    done: list[tuple[T, R | Lost]] = []
    try:
        while True:
            while sum(worker.is_busy for worker in workers) < jobs:
                if (task := next(waiting, None)) is None:
                    break
                if all(worker.is_busy for worker in workers):
                    workers.append(_Worker(work))
                next(worker for worker in workers if not worker.is_busy).give(task)
            # Only now, so that the workers are not idle while the caller deals with these.
            yield from done
            if not (busy := [worker for worker in workers if worker.is_busy]):
                return
            wait([worker.pipe for worker in busy], _CHECK_S)
            done = [each for worker in busy if (each := worker.collect(timeout_s))]
            workers = [worker for worker in workers if not worker.pipe.closed]
    finally:
        for worker in workers:
            worker.end()


def in_order(
    work: Callable[[T], R], tasks: Iterable[T], jobs: int, timeout_s: float | None = None
) -> Generator[tuple[T, R | Lost], None, None]:
    """As `in_workers`, but a result waits for those of earlier tasks."""
    early: dict[int, tuple[T, R | Lost]] = {}
    turn = 0
    with closing(in_workers(partial(_numbered, work), enumerate(tasks), jobs, timeout_s)) as done:
        for (number, task), result in done:
            early[number] = task, result
            while turn in early:
                yield early.pop(turn)
                turn += 1


def _numbered(work: Callable[[T], R], task: tuple[int, T]) -> R:
    return work(task[1])


class _Worker(Generic[T, R]):
    def __init__(self, work: Callable[[T], R]) -> None:
        self.is_busy = False
        self._task: T
        self._started: float | None = None
        self._work: Callable[[T], R] | None = work
        self.pipe, far_end = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_serve, args=(far_end,))
        # Ctrl-C reaches every process of the terminal; the child inherits this deafness to it.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        far_end.close()

    def give(self, task: T) -> None:
        self.is_busy, self._task, self._started = True, task, None
        work, self._work = self._work, None
        try:
            self.pipe.send((work, task))
        except OSError:
            self._process.kill()

    def collect(self, timeout_s: float | None) -> tuple[T, R | Lost] | None:
        """None while it is still at work."""
        # Asked first, since a result may arrive between the two questions.
        alive = self._process.is_alive()
        try:
            while self.pipe.poll():
                if results := self.pipe.recv():
                    self.is_busy = False
                    return self._task, results[0]
                self._started = monotonic()
        except (EOFError, OSError):
            self._process.join(_CHECK_S)
            alive = False
        if not alive:
            self.end()
            return self._task, Lost(_cause_of_death(self._process.exitcode or 0))
        if timeout_s and self._started and monotonic() - self._started > timeout_s:
            self.end()
            return self._task, Lost(f"it was still running after {timeout_s:g} s, and was ended")
        return None

    def end(self) -> None:
        self.is_busy = False
        if self._process.pid and self._process.is_alive():
            end_descendants(self._process.pid)
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _cause_of_death(code: int) -> str:
    if code < 0:
        return f"its worker process was killed by signal {-code} ({signal.strsignal(-code)})"
    return f"its worker process exited with code {code}"


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    # multiprocessing takes standard input away, and a controller's breakpoint() needs it.
    with suppress(OSError):
        sys.stdin = os.fdopen(0, closefd=False)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    try:
        work, task = pipe.recv()
        while True:
            # The time limit starts here, not while the process is still loading.
            pipe.send([])
            pipe.send([work(task)])
            _, task = pipe.recv()
    except (EOFError, OSError):
        end_descendants(os.getpid())


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        end_descendants(os.getpid())
        os._exit(1)
