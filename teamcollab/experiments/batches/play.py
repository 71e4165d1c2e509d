"""Plays one trial of a batch, in whichever process it has been sent to."""

import logging
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from teamcollab.controllers import ControllerFailure, load_class
from teamcollab.controllers.base import warning_of
from teamcollab.experiments.conditions import Trial
from teamcollab.experiments.headless import run_session
from teamcollab.experiments.outcome import Outcome, PlanSummary
from teamcollab.experiments.stopwatch import TimingRegistry
from teamcollab.protocol import InputError

_TRACEBACK_CHARACTERS = 4000
_LOGGERS = ("teamcollab.session.session", "teamcollab.world.world")


def play(trial: Trial, draft: Path | None = None) -> Outcome:
    """Records into `draft`. Whatever goes wrong comes back as the outcome's failure."""
    # Standard output is for results, whatever a controller prints.
    with redirect_stdout(sys.stderr), caught_tracebacks() as tracebacks:
        try:
            return _play(trial, draft, tracebacks)
        except InputError as error:
            return Outcome(failure=_printable(str(error)))
        except Exception as error:
            failure = _printable(f"{type(error).__name__}: {error}")
            return Outcome(failure=failure, tracebacks=(_formatted(error),))


def play_task(task: tuple[Trial, Path | None]) -> Outcome:
    return play(*task)


def _play(trial: Trial, draft: Path | None, tracebacks: list[str]) -> Outcome:
    condition = trial.condition
    registry = TimingRegistry()
    for reference in condition.code:
        registry.add(reference, load_class(reference, condition.folder))
    if draft:
        draft.unlink(missing_ok=True)
    result = run_session(
        condition.scenario,
        trial.seed,
        condition.seats,
        registry=registry,
        team=condition.team,
        record=draft,
        condition=condition.label,
    )
    if result.ended_by == "error":
        failure = f"the task {result.task} raised at {result.elapsed_s:.1f} s: {result.failure}"
        return Outcome(failure=failure, broken=result, tracebacks=tuple(dict.fromkeys(tracebacks)))
    plans = (getattr(controller, "plan_summary", None) for controller in registry.built)
    return Outcome(
        result=result,
        plan=next((plan for plan in plans if isinstance(plan, PlanSummary)), None),
        decisions=registry.times,
        tracebacks=tuple(dict.fromkeys(tracebacks)),
        warnings={
            each.robot: _printable(warning)
            for each in registry.built
            if (warning := warning_of(each))
            if all(error.robot != each.robot for error in result.errors)
        },
    )


@contextmanager
def caught_tracebacks() -> Iterator[list[str]]:
    """Collects what the session would log, or a broken controller would fill the terminal."""
    tracebacks: list[str] = []

    def keep(entry: logging.LogRecord) -> bool:
        if entry.exc_info and not isinstance(entry.exc_info[1], ControllerFailure | None):
            tracebacks.append(_formatted(entry.exc_info[1]))
        return not entry.exc_info

    loggers = [logging.getLogger(name) for name in _LOGGERS]
    for logger in loggers:
        logger.addFilter(keep)
    try:
        yield tracebacks
    finally:
        for logger in loggers:
            logger.removeFilter(keep)


def _formatted(error: BaseException) -> str:
    frames = traceback.TracebackException.from_exception(error)
    frames.stack[:] = [frame for frame in frames.stack if frame.name != "timed_act"]
    return _printable("".join(frames.format()))


def _printable(text: str) -> str:
    return text[-_TRACEBACK_CHARACTERS:].encode(errors="replace").decode()
