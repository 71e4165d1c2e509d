"""Carrying a study's waits and absences over a restart."""

import time
from typing import Literal

from pydantic import BaseModel

from teamcollab.server.study.state.people import Person
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies import tables

_STORE_EVERY_S = 1
# A page tries to reconnect every three seconds at the least.
_RECONNECTING_S = 10
_UNREACHED_S = 3600


class _Readings(BaseModel):
    """Each maps a participant's or a group's id to seconds. Timers that stand are left out."""

    format: Literal[1] = 1
    address: str | None = None
    """Where a participant last reached the server."""
    away: dict[str, float] = {}
    ready: dict[str, float] = {}
    gathering: dict[str, float] = {}
    unstaffed: dict[str, float] = {}


class Timers:
    """They are stored as one row, once a second, and at once when one starts or stops."""

    def __init__(self, roster: Roster, address: str, recovery_wait_s: float) -> None:
        self._roster = roster
        self._address = address
        self._wait_s = min(recovery_wait_s, _RECONNECTING_S)
        self._stored = _Readings.model_validate(roster.stored_timers)
        self._reached_at = self._stored.address
        self._unstored_s = 0.0
        self._expected: set[Person] = set()
        self._expected_until = 0.0

    def resume(self) -> None:
        """Take up the stored readings, and expect back everyone who was connected."""
        roster, stored = self._roster, self._stored
        for person in roster.active.values():
            person.away_s = stored.away.get(person.id, 0)
            if person.id in stored.ready and person.step == "lobby":
                person.is_ready, person.lobby_wait_s = True, stored.ready[person.id]
        for group in roster.unfinished_groups():
            group.gathering_s = stored.gathering.get(group.id, 0)
            group.unstaffed_s = stored.unstaffed.get(group.id, 0)
        # At a new address, the silence may be because nobody can find the server.
        has_moved = stored.address not in (None, self._address)
        self._expected = {p for p in roster.active.values() if has_moved or not p.away_s}
        self._expected_until = time.monotonic() + (_UNREACHED_S if has_moved else self._wait_s)

    def note_arrival(self, person: Person) -> None:
        if self._reached_at != self._address:  # So the new address can be found.
            self._reached_at = self._address
            self._expected = {each for each in self._expected if not each.away_s}
        self._expected.discard(person)
        self._expected_until = min(self._expected_until, time.monotonic() + self._wait_s)

    def awaits_pages(self) -> bool:
        return bool(self._expected) and time.monotonic() < self._expected_until

    def settle(self, elapsed_s: float) -> None:
        self._unstored_s += elapsed_s
        readings = self._readings()
        if _running(readings) != _running(self._stored) or self._unstored_s >= _STORE_EVERY_S:
            self._store(readings)

    def store_readiness(self) -> None:
        """Between two settlings, so that a restart keeps every "ready" that was acknowledged."""
        if self._ready().keys() != self._stored.ready.keys():
            self.store()

    def store(self) -> None:
        self._store(self._readings())

    def _store(self, readings: _Readings) -> None:
        self._unstored_s = 0
        if readings != self._stored:
            self._stored = readings
            row = {"study": self._roster.study.name, "readings": readings.model_dump()}
            self._roster.writes.put(tables.timers, row)

    def _ready(self) -> dict[str, float]:
        return {each.id: each.lobby_wait_s for each in self._roster.at("lobby") if each.is_ready}

    def _readings(self) -> _Readings:
        people, groups = self._roster.active.values(), self._roster.unfinished_groups()
        return _Readings(
            address=self._reached_at,
            away={each.id: each.away_s for each in people if each.away_s},
            ready=self._ready(),
            gathering={each.id: each.gathering_s for each in groups if each.gathering_s},
            unstaffed={each.id: each.unstaffed_s for each in groups if each.unstaffed_s},
        )


def _running(readings: _Readings) -> object:
    return readings.away.keys(), readings.ready.keys(), readings.gathering.keys()
