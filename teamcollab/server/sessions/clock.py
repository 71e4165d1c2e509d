"""Ticks that keep time, with many sessions' spread across the tick's length."""

import asyncio
import math
import time
from collections.abc import Callable

from teamcollab.protocol import TICK_S
from teamcollab.server import metrics
from teamcollab.server.transport.inbox import INBOX

# After a longer stall, such as a sleeping laptop, racing to catch up would wreck the game.
_MOST_CATCH_UP_S = 1.0
# Eighths of a tick, each as far as it can be from those before it.
_PHASES = (0, 4, 2, 6, 1, 5, 3, 7)
_CLOCKS_PER_PHASE = 10
_BUSY_CLOCKS = 4


class Timetable:
    """Sessions that tick together share a wake-up, but too many would make each other late."""

    def __init__(self) -> None:
        self._clocks = dict.fromkeys(_PHASES, 0)

    def take(self) -> int:
        phase = min(self._clocks, key=lambda phase: self._clocks[phase] // _CLOCKS_PER_PHASE)
        self._count(phase, 1)
        return phase

    def give_back(self, phase: int) -> None:
        self._count(phase, -1)

    def _count(self, phase: int, change: int) -> None:
        self._clocks[phase] += change
        INBOX.is_gathering = sum(self._clocks.values()) >= _BUSY_CLOCKS


class Clock:
    """Calls `tick` on a fixed grid of times, so that one late tick does not delay the rest."""

    def __init__(self, timetable: Timetable) -> None:
        self._timetable = timetable
        self._phase = 0
        self._due = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def start(self, tick: Callable[[], None]) -> None:
        self._phase = self._timetable.take()
        now = time.monotonic()
        self._due = _on_grid_after(now, self._phase * TICK_S / len(_PHASES))
        self._schedule(tick, now)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._timetable.give_back(self._phase)

    def _schedule(self, tick: Callable[[], None], now: float) -> None:
        delay = max(self._due - now, 0)
        self._timer = asyncio.get_running_loop().call_later(delay, self._fire, tick)

    def _fire(self, tick: Callable[[], None]) -> None:
        timer = self._timer
        INBOX.empty()
        if self._timer is not timer:  # What was read has paused the session.
            return
        now = time.monotonic()
        metrics.TICK_LATENESS.observe(max(now - self._due, 0))
        self._due = next_due(self._due, now)
        self._schedule(tick, now)
        tick()
        metrics.TICK_DURATION.observe(time.monotonic() - now)


def next_due(last_due: float, now: float) -> float:
    return last_due + TICK_S if now - last_due < _MOST_CATCH_UP_S else _on_grid_after(now, last_due)


def _on_grid_after(now: float, grid_time: float) -> float:
    return grid_time + (math.floor((now - grid_time) / TICK_S) + 1) * TICK_S
