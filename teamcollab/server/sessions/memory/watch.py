"""Measuring controllers, and stopping those that take too much. It has a thread of its own."""

import logging
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from statistics import median_high
from typing import Literal

import psutil

from teamcollab.server import metrics
from teamcollab.server.sessions.memory.footprints import Footprint, all_children
from teamcollab.server.sessions.memory.machine import tightest_supply
from teamcollab.server.sizes import MB, size_text
from teamcollab.session.workers import Stage, WorkerPilot, templates_bytes

SHARE_TO_FILL = 0.9
"""Of the limit. The rest is for seats to grow into."""
_REST_S = 0.25
_LONGEST_REST_S = 2
_SHARE_OF_A_CORE = 0.02
_SEARCH_EVERY_S = 2
_REMEMBERED_S = 60
_FREEING_S = 1
# A controller that has grown by less is not the cause of a shortage, and stopping it cures none.
_LEAST_GROWTH = 30 * MB
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Shortage:
    limit: Literal["machine", "max-memory"]
    bytes: int
    cause: str


class MemoryWatch:
    def __init__(self, limit: int | None, seat_limit: int | None) -> None:
        self.limit = limit
        self.limit_text = f"--max-memory ({size_text(limit or 0)})"
        self.seat_limit = seat_limit
        self.costs: dict[str, int] = {}
        """What a seat of each controller takes, by those in play now or a moment ago."""
        self._footprints: list[Footprint] = []
        self._lock = threading.Lock()
        self._is_running = False
        self._searched_at = 0.0
        self._stopped_at = 0.0

    @property
    def seats(self) -> list[Footprint]:
        return [seat for seat in self._footprints if seat.gone_at is None]

    def server_bytes(self) -> int:
        return psutil.Process().memory_info().rss

    def controllers_bytes(self) -> int:
        return templates_bytes() + sum(seat.bytes for seat in self._footprints)

    def add(self, pilot: WorkerPilot) -> None:
        self._add(Footprint(pilot, is_rebuilt=False))

    def add_rebuilt(self, pilot: WorkerPilot) -> None:
        """Its participants are under way, so it may load even past the server's limit."""
        self._add(Footprint(pilot, is_rebuilt=True))

    def _add(self, seat: Footprint) -> None:
        with self._lock:
            self._footprints = [*self._footprints, seat]
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, name="memory", daemon=True).start()

    def _run(self) -> None:
        while self._forget_old_seats():
            began = time.thread_time()
            try:
                self._look()
            except Exception:
                _log.exception("The controllers' memory could not be measured")
            rest_s = (time.thread_time() - began) / _SHARE_OF_A_CORE
            time.sleep(min(max(rest_s, _REST_S), _LONGEST_REST_S))

    def _forget_old_seats(self) -> bool:
        """So that one freak seat cannot keep its controller out for ever. False if none is left."""
        long_ago = time.monotonic() - _REMEMBERED_S
        with self._lock:
            self._footprints = [
                seat for seat in self._footprints if seat.gone_at is None or seat.gone_at > long_ago
            ]
            if not self._footprints:
                self.costs, self._is_running = {}, False
            return self._is_running

    def _look(self) -> None:
        if seats := self.seats:
            self._measure(seats)
            self._stop_oversized(seats)
            shortage = self._shortage()
            suspects = self._suspects(seats, shortage) if shortage else []
            if shortage and time.monotonic() > self._stopped_at + _FREEING_S:
                self._relieve(shortage, suspects)
            for seat in seats:
                if seat not in suspects:
                    seat.note_usual_size()
        self._learn_costs()

    def _measure(self, seats: list[Footprint]) -> None:
        stages = {seat: seat.pilot.stage for seat in seats}
        is_changing = any(now is Stage.LOADING or now != seat.stage for seat, now in stages.items())
        children = None
        if is_changing or time.monotonic() > self._searched_at + _SEARCH_EVERY_S:
            children, self._searched_at = all_children(), time.monotonic()
        for seat, stage in stages.items():
            seat.measure(stage, children)

    def _stop_oversized(self, seats: list[Footprint]) -> None:
        for seat in seats:
            if self.seat_limit and seat.bytes > self.seat_limit and not seat.pilot.stopped_for:
                seat.measure_exactly()
                if seat.bytes > self.seat_limit:
                    cause = f"and --controller-memory allows {size_text(self.seat_limit)}"
                    self._stop(seat, "controller-memory", cause)

    def _shortage(self) -> _Shortage | None:
        supply = tightest_supply()
        if supply.available < supply.reserve:
            left = size_text(max(supply.available, 0))
            cause = f"the machine had only {left} left; --controller-memory limits each seat"
            return _Shortage("machine", supply.reserve - supply.available, cause)
        if not self.limit:
            return None
        used, limit, seats = self.server_bytes() + self.controllers_bytes(), self.limit, self.seats
        if any(seat.is_rebuilt for seat in seats):
            # They may have overfilled the server, which must not cost others their room to grow.
            grown = sum(self._growth(seat) for seat in seats if not seat.is_returning)
            limit = max(limit, int((used - grown) / SHARE_TO_FILL))
        if used > limit:
            return _Shortage("max-memory", used - limit, f"{self.limit_text} ran out")
        return None

    def _suspects(self, seats: list[Footprint], shortage: _Shortage) -> list[Footprint]:
        """Those that have grown, most first."""
        if shortage.limit == "max-memory":
            seats = [seat for seat in seats if not seat.is_returning]
        grown = [seat for seat in seats if self._growth(seat) > _LEAST_GROWTH]
        return sorted(grown, key=self._growth, reverse=True)

    def _relieve(self, shortage: _Shortage, suspects: list[Footprint]) -> None:
        lack = shortage.bytes - sum(seat.bytes for seat in self.seats if seat.pilot.stopped_for)
        for seat in suspects:
            if lack > 0 and not seat.pilot.stopped_for:
                seat.measure_exactly()
                if self._growth(seat) > _LEAST_GROWTH:
                    self._stop(seat, shortage.limit, f"and had grown most when {shortage.cause}")
                    lack -= seat.bytes

    def _growth(self, seat: Footprint) -> int:
        expected = 0 if seat.is_settled else self.costs.get(seat.pilot.name, 0)
        return seat.bytes - max(seat.usual or 0, expected)

    def _stop(self, seat: Footprint, limit: str, cause: str) -> None:
        reason = f"it took {size_text(seat.bytes)} of memory, {cause}"
        # At once, as a session that is waiting or paused reports it only at its next tick.
        _log.warning("A seat's controller, %s, is stopped: %s", seat.pilot.name, reason)
        metrics.CONTROLLERS_STOPPED.labels(limit).inc()
        seat.pilot.stop(reason)
        self._stopped_at = time.monotonic()
        if not seat.is_settled:
            seat.usual, seat.is_settled = seat.bytes, True

    def _learn_costs(self) -> None:
        """Some load a model only at their first decision, so seats past that count apart."""
        sizes = defaultdict(list)
        for seat in self._footprints:
            if seat.usual:
                sizes[seat.pilot.name, seat.is_settled].append(seat.usual)
        costs: dict[str, int] = {}
        for (name, _), each in sizes.items():
            costs[name] = max(costs.get(name, 0), median_high(each))
        self.costs = costs
