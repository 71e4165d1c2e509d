"""Plays trials in worker processes.

The standard pools lose every pending task when one worker dies, and cannot say whose fault it was.
Here a worker holds one trial at a time, so its death fails that trial alone.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from time import monotonic

from teamcollab.experiments.batches.play import play
from teamcollab.experiments.batches.record_folder import RecordFolder
from teamcollab.experiments.conditions import Trial
from teamcollab.experiments.outcome import Outcome
from teamcollab.session.keeper import end_descendants

# Spawn is the one start method that every platform has, and that is safe beside threads.
_CONTEXT = multiprocessing.get_context("spawn")
_CHECK_S = 0.5


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_in_workers(
    trials: Sequence[Trial], record_folder: RecordFolder | None, jobs: int, timeout_s: float | None
) -> Generator[tuple[Trial, Outcome], None, None]:
    """Outcomes as they come. Closing the generator ends the workers."""
    waiting = list(reversed(trials))
    workers: list[_Worker] = []
    try:
        while waiting or any(worker.trial for worker in workers):
            while waiting and len(workers) < min(jobs, len(trials)):
                workers.append(_Worker())
            for worker in workers:
                if waiting and not worker.trial:
                    worker.give(waiting.pop(), record_folder)
            wait([worker.pipe for worker in workers if worker.trial], _CHECK_S)
            for worker in workers:
                if (trial := worker.trial) and (outcome := worker.collect(timeout_s)):
                    yield trial, outcome
            workers = [worker for worker in workers if not worker.pipe.closed]
    finally:
        for worker in workers:
            worker.end()


class _Worker:
    def __init__(self) -> None:
        self.trial: Trial | None = None
        self._started: float | None = None
        self.pipe, far_end = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_serve, args=(far_end,))
        # Ctrl-C reaches every process of the terminal; the child inherits this deafness to it.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        far_end.close()

    def give(self, trial: Trial, record_folder: RecordFolder | None) -> None:
        self.trial, self._started = trial, None
        try:
            self.pipe.send((trial, record_folder and record_folder.draft(trial)))
        except OSError:
            self._process.kill()

    def collect(self, timeout_s: float | None) -> Outcome | None:
        """The trial's outcome, or None while it is still being played."""
        # Asked first, since an outcome may arrive between the two questions.
        alive = self._process.is_alive()
        try:
            while self.pipe.poll():
                outcome: Outcome | None = self.pipe.recv()
                if outcome:
                    self.trial = None
                    return outcome
                self._started = monotonic()
        except (EOFError, OSError):
            self._process.join(_CHECK_S)
            alive = False
        if not alive:
            self.end()
            return Outcome(failure=_cause_of_death(self._process.exitcode or 0))
        if timeout_s and self._started and monotonic() - self._started > timeout_s:
            self.end()
            return Outcome(failure=f"it was still running after {timeout_s:g} s, and was ended")
        return None

    def end(self) -> None:
        self.trial = None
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
        while True:
            trial, draft = pipe.recv()
            # The time limit starts here, not while the process is still loading.
            pipe.send(None)
            pipe.send(play(trial, draft))
    except (EOFError, OSError):
        end_descendants(os.getpid())


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        end_descendants(os.getpid())
        os._exit(1)
