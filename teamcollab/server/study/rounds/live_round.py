"""A group's round while it is live: what passes between its people and its supervisor."""

from collections.abc import Callable

from teamcollab.server.lifecycle import Status
from teamcollab.server.payloads.rounds import RoundView
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.study.rounds.round_state import RoundState
from teamcollab.server.study.rounds.supervisor import RoundSupervisor
from teamcollab.server.study.state.people import Person, RoundRecord, Tab
from teamcollab.server.study.state.roster import Roster
from teamcollab.studies.path import round_key

_DISGUISE = "disguise"
_OUTAGE = "outage"


class LiveRound:
    supervisor: RoundSupervisor

    def __init__(self, roster: Roster, record: RoundRecord, live: LiveSession) -> None:
        self.live = live
        self._roster = roster
        self._record = record
        self._people = {robot: person for person, robot in record.robots.items()}
        self._left: set[str] = set()
        self._welcomed: set[Tab] = set()
        self._condition = roster.plan.setup(record.condition, record.phase)
        self._delay_s = 0.0
        self._starts_within_s = roster.study.limits.team_s

    async def watch(self, state: RoundState, delay_s: float, on_over: Callable[[], None]) -> None:
        """The session starts no sooner than `delay_s` after its first player is ready."""
        roster, live = self._roster, self.live
        if delay_s and live.status is Status.WAITING:
            self._delay_s = delay_s
            live.hold(_DISGUISE)
        self.supervisor = await RoundSupervisor.watch(
            live,
            people={robot: person.id for robot, person in self._people.items()},
            state=state,
            clock=roster.clock,
            probes=self._condition.probes,
            dropouts=self._condition.dropouts,
            ready_s=roster.study.limits.team_s,
            writes=roster.writes,
            on_change=lambda robot: roster.refresh(self._people[robot]),
            on_over=on_over,
        )
        self._record.tokens = {robot: live.seats[robot].person_token for robot in self._people}

    def robot(self, person: Person) -> str:
        return self._record.robots[person]

    def view(self, person: Person) -> RoundView:
        return self.supervisor.view(self.robot(person))

    def settle(self, elapsed_s: float) -> None:
        self._lift_disguise(elapsed_s)
        self._wait_for_latecomers()
        for robot, person in self._people.items():
            if person.outcome and robot not in self._left:
                self._left.add(robot)
                self.supervisor.leave(robot)
            elif person.tab is None:
                self._start_without(robot, person.away_s)
            elif person.step == round_key(self._record.round) and person.tab not in self._welcomed:
                self._welcomed.add(person.tab)
                self.supervisor.returned(robot)
                self.note_attention(person, person.tab)

    def note_attention(self, person: Person, tab: Tab) -> None:
        self.supervisor.attention(self.robot(person), tab.hidden_s is not None, tab.is_idle)

    def _lift_disguise(self, elapsed_s: float) -> None:
        if _DISGUISE in self.live.holds:
            self._starts_within_s -= elapsed_s
            if any(self.live.seats[robot].ready for robot in self._people):
                self._starts_within_s = min(self._starts_within_s, self._delay_s)
            if self._starts_within_s <= 0:
                self.live.release(_DISGUISE)

    def _wait_for_latecomers(self) -> None:
        """Play goes on through an outage, unless that keeps someone from reaching the round."""
        roster, key = self._roster, round_key(self._record.round)
        is_blocked = not roster.clock.is_running and any(
            not person.outcome and (person.step != key or roster.writes.is_unwritten(person))
            for person in self._people.values()
        )
        if is_blocked != (_OUTAGE in self.live.holds):
            (self.live.hold if is_blocked else self.live.release)(_OUTAGE)

    def _start_without(self, robot: str, away_s: float) -> None:
        """Those who are ready do not wait for a closed tab as they would for a slow reader."""
        seats = self.live.seats
        if self.live.status is not Status.WAITING or not seats[robot].is_absent:
            return
        if away_s > self._condition.dropouts.grace_s and any(seats[r].ready for r in self._people):
            self.live.abandon(robot)
