"""Noticing that someone has left a round, applying the policy, and letting them back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from teamcollab.protocol import Seat
from teamcollab.server.lifecycle import Status
from teamcollab.server.sessions.live import LiveSession
from teamcollab.studies.supervision import Dropouts

HOLD = "dropout"
_RETURN_S = 20


class Stage(Enum):
    PLAYING = auto()
    """There, or away for less than the grace period."""
    AWAITED = auto()
    GONE = auto()
    RETURNING = auto()
    """Their page has been told to take the seat again."""
    WITHDRAWN = auto()


@dataclass(slots=True)
class Attendance:
    stage: Stage
    away_s: float = 0
    awaited_s: float = 0


class DropoutWatch:
    """`on_dropout` is called each time that someone's grace period runs out."""

    def __init__(
        self,
        live: LiveSession,
        robots: Iterable[str],
        rules: Dropouts,
        ready_s: float,
        on_dropout: Callable[[str], None],
    ) -> None:
        self.has_broken_up = False
        self._live = live
        self._rules = rules
        self._until_start_s = max(ready_s, rules.grace_s)
        self._on_dropout = on_dropout
        self.people = {
            robot: Attendance(Stage.GONE if self._is_given_up(robot) else Stage.PLAYING)
            for robot in robots
        }

    @property
    def absent(self) -> frozenset[str]:
        return frozenset(r for r, each in self.people.items() if each.stage is not Stage.PLAYING)

    @property
    def wait_left_s(self) -> float | None:
        waits = [each.awaited_s for each in self.people.values() if each.stage is Stage.AWAITED]
        return max(self._rules.pause_s - min(waits), 0) if waits else None

    def is_gone(self, robot: str) -> bool:
        return self.people[robot].stage in (Stage.GONE, Stage.WITHDRAWN)

    def review(self, elapsed_s: float) -> None:
        if self._live.status is Status.WAITING:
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

    def _review_start(self, elapsed_s: float) -> None:
        """One deadline for all, or two absent-minded people could hold it up by turns."""
        self._until_start_s -= elapsed_s
        for robot, person in self.people.items():
            if person.stage is Stage.WITHDRAWN:
                self._keep_out(robot)
        seats = self._live.seats
        late = [r for r in self.people if not (seats[r].can_start or seats[r].is_lent)]
        if late and self._until_start_s <= 0:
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
        policy = rules.then if rules.policy == "pause" else rules.policy
        is_deserted = all(each.stage is Stage.WITHDRAWN for each in self.people.values()) or (
            live.status is Status.WAITING and all(map(self.is_gone, self.people))
        )
        if live.session.finished:
            return
        if policy == "end" or is_deserted:
            self.has_broken_up = True
            live.end()
        elif policy == "replace":
            live.hand_over({r: rules.controller for r in robots if not live.seats[r].is_built_in})
        else:
            for robot in robots:
                live.abandon(robot)

    def _keep_out(self, robot: str) -> None:
        if self._live.seats[robot].connection and not self._live.seats[robot].is_lent:
            self._live.abandon(robot)

    def _is_given_up(self, robot: str) -> bool:
        seat = self._live.seats[robot]
        return not (seat.is_absent or seat.connection or seat.is_lent)
