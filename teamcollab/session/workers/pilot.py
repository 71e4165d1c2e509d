"""The session's end of a controller that has a process of its own."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from enum import IntEnum
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from random import Random
from typing import Any

import psutil

from teamcollab.controllers import Controller, ControllerFailure, Registry, source_of
from teamcollab.controllers.teams import is_shipped
from teamcollab.protocol import Event, PublicScenario, Seat, State
from teamcollab.session.pilots import Decision, Pilot
from teamcollab.session.workers.serving import Order, Raised
from teamcollab.session.workers.templates import Started, start_keeper

_START_S = 120
_FAREWELL_S = 5


def is_known_quick(name: str, registry: Registry) -> bool:
    """True of shipped controllers, unless they ask for images or may first have to be trained."""
    controller = registry.get(name)
    is_learned = controller.__module__.startswith("teamcollab.learning")
    return is_shipped(controller) and not is_learned and not controller.senses


class Stage(IntEnum):
    LOADING = 0
    BUILT = 1
    PLAYING = 2
    """It has made its first decision."""
    GONE = 3


class WorkerPilot(Pilot):
    """A tick hands over an observation, and a later tick collects the actions."""

    def __init__(
        self,
        registry: Registry,
        seat: Seat,
        robot: str,
        scenario: PublicScenario,
        rng: Random,
        patience_s: float,
    ) -> None:
        super().__init__()
        self.due = 0
        self.name = registry.resolve(seat.holder)
        self.stage = Stage.LOADING
        self.started: Started | None = None
        self.stopped_for: str | None = None
        self._patience_s = patience_s
        self._asked_at = 0
        self._is_closed = False
        self._starting: Future[Started] = Future()
        self._pipe: Connection | None = None
        self._lifeline: Connection | None = None
        self._ending = threading.Lock()
        self._courier = ThreadPoolExecutor(1, thread_name_prefix="controller")
        controller = registry.get(seat.holder)
        order = Order(source_of(controller) or controller, seat, robot, scenario, rng)
        self._answer: Future[Any] | None = self._courier.submit(self._start, controller, order)

    def consult(self, state: State, log: Sequence[Event]) -> Decision:
        # In this order, or a stop between the two would be reported as a death.
        is_answered = self._answer is not None and self._answer.done()
        if self.stopped_for:
            raise ControllerFailure(self.stopped_for)
        if self._answer is None:
            self._asked_at = state.tick
            self._answer = self._courier.submit(self._decide, self._observe(state, log))
        elif is_answered:
            actions, report, period = self._answer.result()
            self._answer, self.due = None, self._asked_at + period
            return actions, report
        return [], None

    def stop(self, reason: str) -> None:
        """From any thread: end its processes now, and have it fail at the next tick."""
        self.stopped_for, self.due = reason, 0
        self._end()

    def close(self) -> None:
        self._is_closed = True
        self._starting.cancel()
        if self._answer and not self._answer.done():
            self._end()
        self._courier.submit(self._reap)
        self._courier.shutdown(wait=False)

    def _start(self, controller: type[Controller], order: Order) -> object:
        try:
            self._pipe, theirs = Pipe()
            watched, self._lifeline = Pipe(duplex=False)
            with theirs, watched:
                start_keeper(controller, theirs, watched, self._starting)
                self.started = self._starting.result()
            answer = self._ask(order, max(_START_S, self._patience_s))
        except BaseException:
            # The session may not tick for a long while, and only a tick would close this pilot.
            self._end()
            self.stage = Stage.GONE
            raise
        self.stage = Stage.BUILT
        return answer

    def _decide(self, observation: object) -> object:
        answer = self._ask(observation, self._patience_s)
        self.stage = Stage.PLAYING
        return answer

    def _ask(self, question: object, patience_s: float) -> object:
        if self._is_closed or self._pipe is None:
            raise ControllerFailure("it has left its seat")
        try:
            self._pipe.send(question)
            if not self._pipe.poll(patience_s):
                raise ControllerFailure(f"it gave no answer in {patience_s:g} s")
            answer = self._pipe.recv()
        except (EOFError, OSError):
            raise ControllerFailure("its process died") from None
        if isinstance(answer, Raised):
            raise ControllerFailure(answer.summary) from ControllerFailure(answer.trace)
        return answer

    def _reap(self) -> None:
        if self._pipe:
            self._pipe.close()
        self._wait_for_keeper()
        self._end()
        self._wait_for_keeper()
        if self.started:
            with suppress(psutil.Error):
                self.started.keeper.kill()
        self.stage = Stage.GONE

    def _wait_for_keeper(self) -> None:
        if self.started and self.started.keeper.is_running():
            with suppress(psutil.Error):
                self.started.keeper.wait(_FAREWELL_S)

    def _end(self) -> None:
        """Have the keeper end the controller's process and all that it started."""
        with self._ending:
            if self._lifeline:
                self._lifeline.close()
