"""Ticks that keep time, with many sessions' spread across the tick's length."""

import asyncio
import logging
import math
import time
from collections.abc import Callable

from teamcollab.protocol import TICK_S
from teamcollab.server import metrics
from teamcollab.server.transport.inbox import INBOX
from teamcollab.server.transport.outbox import OUTBOX

# After a longer stall, such as a sleeping laptop, racing to catch up would wreck the game.
_MOST_CATCH_UP_S = 1.0
# Eighths of a tick, each as far as it can be from those before it.
_PHASES = (0, 4, 2, 6, 1, 5, 3, 7)
_CLOCKS_PER_PHASE = 20
_BUSY_CLOCKS = 4
_log = logging.getLogger(__name__)

Tick = Callable[[], None]


class _Phase:
    """Calls its ticks on a fixed grid of times, so that one late round does not delay the rest."""

    def __init__(self, offset_s: float) -> None:
        self.ticks: dict[Tick, float] = {}
        """Each with the time before which it is owed nothing, should the others be catching up."""
        self._offset_s = offset_s
        self._due = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def add(self, tick: Tick) -> None:
        now = time.monotonic()
        first = _on_grid_after(now, self._offset_s)
        if not self.ticks:
            self._schedule(first, now)
        self.ticks[tick] = first - TICK_S / 2

    def remove(self, tick: Tick) -> None:
        del self.ticks[tick]
        if self._timer and not self.ticks:
            self._timer.cancel()

    def _schedule(self, due: float, now: float) -> None:
        self._due = due
        self._timer = asyncio.get_running_loop().call_later(max(due - now, 0), self._fire)

    def _fire(self) -> None:
        due, now = self._due, time.monotonic()
        self._schedule(next_due(due, now), now)
        with OUTBOX:
            INBOX.empty()
            for tick in tuple(self.ticks):
                # What was read, or an earlier tick, may have paused this one's session.
                if self.ticks.get(tick, math.inf) < due:
                    _run(tick, due)


def _run(tick: Tick, due: float) -> None:
    began = time.monotonic()
    metrics.TICK_LATENESS.observe(began - due if began > due else 0)
    try:
        tick()
    except Exception:
        _log.exception("A tick failed")
    metrics.TICK_DURATION.observe(time.monotonic() - began)


class Timetable:
    """Sessions that tick together share a wake-up, but too many would make each other late."""

    def __init__(self) -> None:
        self._phases = [_Phase(eighth * TICK_S / len(_PHASES)) for eighth in _PHASES]

    def add(self, tick: Tick) -> None:
        min(self._phases, key=lambda phase: len(phase.ticks) // _CLOCKS_PER_PHASE).add(tick)
        self._count()

    def remove(self, tick: Tick) -> None:
        next(phase for phase in self._phases if tick in phase.ticks).remove(tick)
        self._count()

    def _count(self) -> None:
        INBOX.is_gathering = sum(len(phase.ticks) for phase in self._phases) >= _BUSY_CLOCKS


class Clock:
    """One session's place in the timetable."""

    def __init__(self, timetable: Timetable) -> None:
        self._timetable = timetable
        self._tick: Tick | None = None

    def start(self, tick: Tick) -> None:
        self._tick = tick
        self._timetable.add(tick)

    def stop(self) -> None:
        if self._tick:
            self._timetable.remove(self._tick)
            self._tick = None


def next_due(last_due: float, now: float) -> float:
    return last_due + TICK_S if now - last_due < _MOST_CATCH_UP_S else _on_grid_after(now, last_due)


def _on_grid_after(now: float, grid_time: float) -> float:
    return grid_time + (math.floor((now - grid_time) / TICK_S) + 1) * TICK_S
