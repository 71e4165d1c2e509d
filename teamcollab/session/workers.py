"""A controller in a process of its own, where it may be slow, hang or crash without harm.

A thread would not do: one that computes keeps the interpreter from the event loop.
"""

import multiprocessing
import os
import threading
import traceback
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from random import Random
from typing import Any

from teamcollab.controllers import (
    Controller,
    ControllerFailure,
    Registry,
    decide,
    load_class,
    source_of,
    take_report,
)
from teamcollab.controllers.teams import is_shipped
from teamcollab.protocol import Event, PublicScenario, Seat, State
from teamcollab.session.keeper import keep
from teamcollab.session.pilots import Decision, Pilot, failure_summary

_NICENESS = 10
_START_S = 120
_FAREWELL_S = 5
# Forked from one small helper, workers start quickly and share most of their memory.
_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_CONTEXT: Any = multiprocessing.get_context("forkserver" if _CAN_FORK else "spawn")
_CONTEXT.set_forkserver_preload([__name__, "psutil"])
# Starting a process polls all the others, which is not safe from two threads.
_BOOKKEEPING = threading.Lock()


def is_known_quick(name: str, registry: Registry) -> bool:
    """True of shipped controllers, unless they ask for images or may first have to be trained."""
    controller = registry.get(name)
    is_learned = controller.__module__.startswith("teamcollab.learning")
    return is_shipped(controller) and not is_learned and not controller.senses


@dataclass(frozen=True, slots=True)
class _Order:
    """Enough to build the controller in another process."""

    controller: str | type[Controller]
    seat: Seat
    robot: str
    scenario: PublicScenario
    rng: Random


@dataclass(frozen=True, slots=True)
class _Raised:
    summary: str
    trace: str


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
        self._patience_s = patience_s
        self._asked_at = 0
        self._is_closed = False
        self._process: BaseProcess | None = None
        self._pipe: Connection | None = None
        self._lifeline: Connection | None = None
        self._ending = threading.Lock()
        self._courier = ThreadPoolExecutor(1, thread_name_prefix="controller")
        controller = registry.get(seat.holder)
        order = _Order(source_of(controller) or controller, seat, robot, scenario, rng)
        self._answer: Future[Any] | None = self._courier.submit(self._start, order)

    def consult(self, state: State, log: Sequence[Event]) -> Decision:
        if self._answer is None:
            self._asked_at = state.tick
            observation = self._observe(state, log)
            self._answer = self._courier.submit(self._ask, observation, self._patience_s)
        elif self._answer.done():
            actions, report, period = self._answer.result()
            self._answer, self.due = None, self._asked_at + period
            return actions, report
        return [], None

    def close(self) -> None:
        self._is_closed = True
        if self._process and self._answer and not self._answer.done():
            self._end()
        self._courier.submit(self._reap)
        self._courier.shutdown(wait=False)

    def _start(self, order: _Order) -> object:
        self._pipe, theirs = _CONTEXT.Pipe()
        watched, self._lifeline = _CONTEXT.Pipe(duplex=False)
        with theirs, watched, _BOOKKEEPING:
            process = _CONTEXT.Process(
                target=keep, args=(_serve, theirs, watched), name="controller"
            )
            process.start()
        self._process = process
        return self._ask(order, max(_START_S, self._patience_s))

    def _ask(self, question: object, patience_s: float) -> object:
        if self._is_closed or self._pipe is None:
            return None
        try:
            self._pipe.send(question)
            if not self._pipe.poll(patience_s):
                raise ControllerFailure(f"it gave no answer in {patience_s:g} s")
            answer = self._pipe.recv()
        except (EOFError, OSError):
            raise ControllerFailure("its process died") from None
        if isinstance(answer, _Raised):
            raise ControllerFailure(answer.summary) from ControllerFailure(answer.trace)
        return answer

    def _reap(self) -> None:
        if self._pipe:
            self._pipe.close()
        if self._process:
            wait([self._process.sentinel], _FAREWELL_S)
            self._end()
            wait([self._process.sentinel], _FAREWELL_S)
            self._process.kill()
            with _BOOKKEEPING:
                self._process.join()

    def _end(self) -> None:
        """Have the keeper end the controller's process and all that it started."""
        with self._ending:
            if self._lifeline:
                self._lifeline.close()


def _serve(pipe: Connection) -> None:
    try:
        controller = _build(pipe.recv())
        if hasattr(os, "nice"):
            os.nice(_NICENESS)
        pipe.send(([], None, 0))
        while True:
            try:
                observation = pipe.recv()
            except (EOFError, OSError):
                controller.close()
                return
            actions = decide(controller, observation)
            pipe.send((actions, take_report(controller), int(controller.period)))
    except (Exception, SystemExit) as error:
        pipe.send(_Raised(failure_summary(error), traceback.format_exc()))
    finally:
        os._exit(0)


def _build(order: _Order) -> Controller:
    kind = load_class(order.controller) if isinstance(order.controller, str) else order.controller
    options = kind.Options.checked(order.seat.options, f"options of {order.seat.holder}")
    return kind(order.robot, order.scenario, order.rng, options)
