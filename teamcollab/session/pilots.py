"""A built-in controller in its seat: when it is due, and how much of the log it has been shown."""

import sys
from collections.abc import Sequence
from concurrent.futures import Future
from traceback import format_exception_only
from typing import Any

from teamcollab.controllers import Controller, ControllerFailure, decide, take_report
from teamcollab.protocol import Action, Event, Observation, State
from teamcollab.protocol.reports import Report

Decision = tuple[list[Action], Report | None]


def failure_summary(error: BaseException) -> str:
    """What the recording says of a controller that raised."""
    if isinstance(error, ControllerFailure):
        return str(error)
    return "".join(format_exception_only(error)).strip()


class Pilot:
    """This one is never due: it keeps a controller's place while a session is dormant."""

    def __init__(self) -> None:
        self.due = sys.maxsize
        self.pending: Future[Any] | None = None
        """Slow work that the controller had under way when last consulted."""
        self._shown = 0

    def consult(self, state: State, log: Sequence[Event]) -> Decision:
        return [], None

    def close(self) -> None:
        """Give up whatever the controller holds."""

    def _observe(self, state: State, log: Sequence[Event]) -> Observation:
        shown, self._shown = self._shown, len(log)
        return Observation(state, list(log[shown:]) if self._shown > shown else [])


class InlinePilot(Pilot):
    """Runs its controller within the tick."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.due = 0
        self.controller = controller

    def consult(self, state: State, log: Sequence[Event]) -> Decision:
        controller = self.controller
        self.due = state.tick + controller.period
        decision = decide(controller, self._observe(state, log)), take_report(controller)
        self.pending = controller.pending
        return decision

    def close(self) -> None:
        self.controller.close()
