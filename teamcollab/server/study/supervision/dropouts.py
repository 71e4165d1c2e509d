"""Noticing that someone has left a round, applying the policy, and letting them back."""

from collections.abc import Callable

from teamcollab.protocol import Seat
from teamcollab.server.lifecycle import Status
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.study.supervision.round_state import (
    SAVE_EVERY_S,
    Attendance,
    RoundState,
    Stage,
)
from teamcollab.studies.supervision import Dropouts

HOLD = "dropout"
_RETURN_S = 20


class DropoutWatch:
    """`on_dropout` is called each time that someone's grace period runs out."""

    def __init__(
        self,
        live: LiveSession,
        state: RoundState,
        rules: Dropouts,
        ready_s: float,
        on_dropout: Callable[[str], None],
    ) -> None:
        self.people = state.people
        self._live = live
        self._state = state
        self._rules = rules
        self._policy = rules.in_the_end
        self._on_dropout = on_dropout
        self._start_within_s = max(ready_s, rules.grace_s)
        # After a restart, those who were ready need a moment to say so again.
        state.unstarted_s = min(state.unstarted_s, max(self._start_within_s - _RETURN_S, 0))
        self._catch_up()

    @property
    def wait_left_s(self) -> float | None:
        waits = [each.awaited_s for each in self.people.values() if each.stage is Stage.AWAITED]
        return max(self._rules.pause_s - min(waits), 0) if waits else None

    @property
    def start_left_s(self) -> float | None:
        is_waiting = self._live.status is Status.WAITING
        return max(self._start_within_s - self._state.unstarted_s, 0) if is_waiting else None

    def is_gone(self, robot: str) -> bool:
        return self.people[robot].stage in (Stage.GONE, Stage.WITHDRAWN)

    def review(self, elapsed_s: float) -> None:
        is_waiting = self._live.status is Status.WAITING
        for robot, person in self.people.items():
            seat = self._live.seats[robot]
            has_joined = seat.connection is not None and not is_waiting
            person.has_come |= seat.ready or has_joined or seat.is_lent
        if is_waiting:
            self._review_start(elapsed_s)
        else:
            for robot, person in self.people.items():
                if not self._live.session.finished:
                    self._review(robot, person, elapsed_s)
        if (self.wait_left_s is not None) != (HOLD in self._live.holds):
            (self._live.release if HOLD in self._live.holds else self._live.hold)(HOLD)

    def withdraw(self, robot: str) -> None:
        if self.people[robot].stage is not Stage.WITHDRAWN:
            self.people[robot].stage = Stage.WITHDRAWN
            self._go_on_without([robot])

    def invite_back(self, robot: str) -> None:
        person = self.people[robot]
        if person.stage is Stage.GONE and not self._live.session.finished:
            seat = self._live.seats[robot]
            person.stage, person.away_s = Stage.PLAYING if seat.is_lent else Stage.RETURNING, 0
            if seat.is_built_in and not seat.is_lent:
                self._live.hand_over({robot: Seat(kind="human")})

    def _catch_up(self) -> None:
        """The recording of a rebuilt session may be a moment ahead of what was saved beside it."""
        live = self._live
        was_stopped = live.session.finished and live.session.result().ended_by == "stopped"
        for robot, person in self.people.items():
            seat = live.seats[robot]
            was_due = person.has_left and person.away_s + SAVE_EVERY_S > self._rules.grace_s
            if self.is_gone(robot) and seat.is_absent and not seat.is_lent:
                person.stage = Stage.PLAYING
            elif was_due and seat.is_built_in:
                person.stage = Stage.GONE
            elif was_due and was_stopped and self._policy == "end":
                person.stage, live.broke_up = Stage.GONE, True

    def _review_start(self, elapsed_s: float) -> None:
        """One deadline for all, or two absent-minded people could hold it up by turns."""
        self._state.unstarted_s += elapsed_s
        for robot, person in self.people.items():
            if person.stage is Stage.WITHDRAWN:
                self._keep_out(robot)
        seats = self._live.seats
        late = [r for r in self.people if not (seats[r].can_start or seats[r].is_lent)]
        if late and self._state.unstarted_s >= self._start_within_s:
            for robot in late:
                self.people[robot].stage = Stage.GONE
                self._on_dropout(robot)
            self._go_on_without(late)

    def _review(self, robot: str, person: Attendance, elapsed_s: float) -> None:
        seat, rules = self._live.seats[robot], self._rules
        if person.stage is Stage.WITHDRAWN:
            self._keep_out(robot)
        elif seat.is_lent:  # The experimenter's doing, so no time is held against the person.
            is_out = person.stage in (Stage.AWAITED, Stage.GONE)
            person.stage, person.away_s = Stage.GONE if is_out else Stage.PLAYING, 0
        elif seat.connection:
            person.stage, person.away_s = Stage.PLAYING, 0
        elif person.stage is Stage.PLAYING and not seat.is_built_in:
            person.away_s += elapsed_s
            if elapsed_s and person.away_s > rules.grace_s:
                person.stage = Stage.AWAITED
                self._on_dropout(robot)
        elif person.stage is Stage.AWAITED and seat.is_built_in:  # By the experimenter's hand.
            person.stage = Stage.GONE
        elif person.stage is Stage.AWAITED:
            person.awaited_s += elapsed_s
        elif person.stage is Stage.RETURNING:
            person.away_s += elapsed_s
        is_overdue = person.stage is Stage.RETURNING and person.away_s > _RETURN_S
        may_wait = rules.policy == "pause" and person.awaited_s < rules.pause_s
        if is_overdue or (person.stage is Stage.AWAITED and not may_wait):
            person.stage = Stage.GONE
            self._go_on_without([robot])

    def _go_on_without(self, robots: list[str]) -> None:
        live, rules = self._live, self._rules
        is_deserted = all(each.stage is Stage.WITHDRAWN for each in self.people.values()) or (
            live.status is Status.WAITING and all(map(self.is_gone, self.people))
        )
        if live.session.finished:
            return
        if self._policy == "end" or is_deserted:
            live.end(broke_up=True)
        elif self._policy == "replace":
            live.hand_over({r: rules.controller for r in robots if not live.seats[r].is_built_in})
        else:
            for robot in robots:
                live.abandon(robot)

    def _keep_out(self, robot: str) -> None:
        if self._live.seats[robot].connection and not self._live.seats[robot].is_lent:
            self._live.abandon(robot)
