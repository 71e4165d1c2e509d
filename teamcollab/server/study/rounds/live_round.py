"""A group's round while it is live: what passes between its people and its supervisor."""

import time
from collections.abc import Callable

from teamcollab.server.lifecycle import Status
from teamcollab.server.payloads.rounds import RoundView
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.study.rounds.supervisor import RoundOutcome, RoundSupervisor
from teamcollab.server.study.state.people import Person, RoundRecord, Tab
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies.path import round_key

_DISGUISE = "disguise"


class LiveRound(Watcher):
    """`on_over` is given the ending, and those who have lost their place, each with the reason."""

    supervisor: RoundSupervisor

    def __init__(
        self,
        roster: Roster,
        record: RoundRecord,
        live: LiveSession,
        on_over: Callable[[str, dict[Person, str]], None],
    ) -> None:
        self._roster = roster
        self._record = record
        self._live = live
        self._on_over = on_over
        self._people = {robot: person for person, robot in record.robots.items()}
        self._never_came: set[str] = set()
        self._left: set[str] = set()
        self._welcomed: set[Tab] = set()
        self._condition = roster.plan.conditions[record.condition]
        self._delay_s = 0.0
        self._starts_by = time.monotonic() + roster.study.limits.team_s

    async def watch(self, delay_s: float | None) -> None:
        """A new session starts no sooner than `delay_s` after its first player is ready."""
        roster, live = self._roster, self._live
        if delay_s is not None:
            self._never_came = set(self._people)
        if delay_s:
            self._delay_s = delay_s
            live.hold(_DISGUISE)
        live.watch(self)
        self.supervisor = await RoundSupervisor.watch(
            live,
            people={robot: person.id for robot, person in self._people.items()},
            probes=self._condition.probes,
            dropouts=self._condition.dropouts,
            ready_s=roster.study.limits.team_s,
            writes=roster.writes,
            on_change=lambda robot: roster.refresh(self._people[robot]),
            on_over=self._over,
        )
        self._record.tokens = {robot: live.seats[robot].person_token for robot in self._people}

    def presence_changed(self, seat: LiveSeat) -> None:
        if seat.is_lent or (seat.connection and self._live.status is not Status.WAITING):
            self._never_came.discard(seat.robot)

    def readied(self, seat: LiveSeat) -> None:
        self._never_came.discard(seat.robot)
        self._starts_by = min(self._starts_by, time.monotonic() + self._delay_s)

    def robot(self, person: Person) -> str:
        return self._record.robots[person]

    def view(self, person: Person) -> RoundView:
        return self.supervisor.view(self.robot(person))

    def settle(self, now: float) -> None:
        live = self._live
        if _DISGUISE in live.holds and now >= self._starts_by:
            live.release(_DISGUISE)
        for robot, person in self._people.items():
            if person.outcome and robot not in self._left:
                self._left.add(robot)
                self.supervisor.leave(robot)
            elif person.tab is None:
                self._start_without(robot, now - person.away_since)
            elif person.step == round_key(self._record.round) and person.tab not in self._welcomed:
                self._welcomed.add(person.tab)
                self.supervisor.returned(robot)
                self.note_attention(person, person.tab)

    def note_attention(self, person: Person, tab: Tab) -> None:
        self.supervisor.attention(self.robot(person), tab.hidden_since is not None, tab.is_idle)

    def detach(self) -> None:
        self._live.unwatch(self)
        self.supervisor.detach()

    def _start_without(self, robot: str, away_s: float) -> None:
        """Those who are ready do not wait for a closed tab as they would for a slow reader."""
        seats = self._live.seats
        if self._live.status is not Status.WAITING or not seats[robot].is_absent:
            return
        if away_s > self._condition.dropouts.grace_s and any(seats[r].ready for r in self._people):
            self._live.abandon(robot)

    def _over(self, outcome: RoundOutcome) -> None:
        """A dropout may still come back for what follows, if anything does."""
        path = self._roster.path
        is_last_task = path.is_only_reading_from(path.after(round_key(self._record.round)).key)
        gone: dict[str, str] = {}
        if outcome.ending == "broke_up" or (outcome.ending == "finished" and is_last_task):
            gone |= dict.fromkeys(outcome.absent, "left during a round")
        if outcome.ending == "finished":
            gone |= dict.fromkeys(self._never_came, "missed a round")
        self._on_over(outcome.ending, {self._people[robot]: why for robot, why in gone.items()})
