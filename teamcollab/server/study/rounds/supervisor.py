"""One live round of a study: its probes, its dropouts, and how its people attend."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Self

from sqlalchemy import Connection, func, select, update

from teamcollab.server.lifecycle import RECOVERY, Status, Unavailable
from teamcollab.server.payloads.rounds import RoundView
from teamcollab.server.payloads.study import ProbeReply
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.study.rounds import dropouts as dropping
from teamcollab.server.study.rounds import probes as probing
from teamcollab.server.study.rounds.attention import AttentionLog
from teamcollab.server.study.rounds.probe_history import ProbeHistory
from teamcollab.server.study.rounds.round_state import RoundState
from teamcollab.server.study.state.clock import StudyClock
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies import tables
from teamcollab.studies.probes import Probe, ProbeSchedule
from teamcollab.studies.supervision import Dropouts
from teamcollab.world import Delivery

_REVIEW_S = 0.2
_OWN_HOLDS = {dropping.HOLD, probing.HOLD}


def _attention_rows(session_id: str, connection: Connection) -> int:
    last = select(func.max(tables.attention.c.seq)).filter_by(session_id=session_id)
    return connection.scalar(last) or 0


class RoundSupervisor(Watcher):
    """Nobody's time runs while something else holds the session, such as a recovery."""

    @classmethod
    async def watch(
        cls,
        live: LiveSession,
        people: Mapping[str, str],
        *,
        state: RoundState,
        clock: StudyClock,
        probes: Sequence[Probe],
        dropouts: Dropouts,
        ready_s: float,
        writes: WriteQueue,
        on_change: Callable[[str], None],
        on_over: Callable[[], None],
    ) -> Self:
        """`people` has each robot's participant. Nothing is called back before this returns."""
        # Only a rebuilt session has a past, so a new one starts even if the database is down.
        session, history, attention_rows = live.session, ProbeHistory(), 0
        if session.tick:
            history = await ProbeHistory.read(writes, live.id, live.recording_path, probes)
            attention_rows = await writes.read(partial(_attention_rows, live.id))
        self = cls(live, state, clock, writes, on_change, on_over)
        self._dropouts = dropping.DropoutWatch(live, state, dropouts, ready_s, self._count_dropout)
        self._schedule = ProbeSchedule.following(session, probes, people, history.records)
        dues = self._schedule.due(session.tick) if session.tick else []
        for robot, person in people.items():
            respondent = self.respondents[robot] = probing.Respondent(
                live.id, robot, person, probes, session.world.words, writes
            )
            respondent.restore(history, dues, state.on_screen_s.get(robot, {}))
            self._attention[robot] = AttentionLog(live.id, robot, attention_rows, writes)
        if RECOVERY in live.holds and all(each.has_left for each in state.people.values()):
            # The recovery counts its wait from the first who is back, and nobody may come.
            loop = asyncio.get_running_loop()
            loop.call_later(live.config.recovery_wait_s, live.release, RECOVERY)
        live.supervision = state
        live.watch(self)
        return self

    def __init__(
        self,
        live: LiveSession,
        state: RoundState,
        clock: StudyClock,
        writes: WriteQueue,
        on_change: Callable[[str], None],
        on_over: Callable[[], None],
    ) -> None:
        self.live = live
        self._state = state
        self._clock = clock
        self._writes = writes
        self._on_change = on_change
        self._on_over = on_over
        self._dropouts: dropping.DropoutWatch
        self._schedule: ProbeSchedule
        self.respondents: dict[str, probing.Respondent] = {}
        """By robot. Whoever is told that the round is over takes on what they have open."""
        self._attention: dict[str, AttentionLog] = {}
        self._shown: dict[str, object] = {}
        self._saved: object = None
        self._reviewed_at = self._now()
        self._was_running = False
        self._was_held = bool(live.holds - _OWN_HOLDS)
        self._is_reviewing = self._is_detached = False
        self._timer = asyncio.get_running_loop().call_later(0, self._review_regularly)

    def view(self, robot: str) -> RoundView:
        # That play waits for someone would show that a teammate is a person.
        wait_s = None if self.live.hides_seats else self._dropouts.wait_left_s
        ready_s = None if self._stands_still else self._dropouts.start_left_s
        return RoundView(
            probe=self.respondents[robot].view(),
            waiting_for_teammate_s=wait_s and round(wait_s, 1),
            ready_within_s=ready_s and round(ready_s, 1),
            left_behind=self._dropouts.is_gone(robot),
        )

    async def answer(self, robot: str, reply: ProbeReply) -> None:
        """Returns once they are stored. Raises InputError, or Unavailable to have them resent."""
        self.respondents[robot].answer(reply)
        self._review()
        if not await self._writes.write():
            raise Unavailable("the answer cannot be stored just now")

    def attention(self, robot: str, hidden: bool, idle: bool) -> None:
        self._attention[robot].hidden, self._attention[robot].idle = hidden, idle
        if not (hidden or idle):
            self.returned(robot)

    def returned(self, robot: str) -> None:
        """The person is at their page again. If the round went on without them, they rejoin it."""
        self.respondents[robot].show()
        self._review(partial(self._dropouts.invite_back, robot))

    def leave(self, robot: str) -> None:
        """The person will not be back, so the policy applies with no grace and no pause."""
        self._review(partial(self._dropouts.withdraw, robot))

    def detach(self) -> None:
        self._is_detached = True
        self._timer.cancel()
        self.live.unwatch(self)

    def ticked(self, deliveries: Sequence[Delivery]) -> None:
        live, world = self.live, self.live.session.world
        for robot, attention in self._attention.items():
            seat = live.seats[robot]
            connection = None if seat.is_lent else seat.connection
            is_working = world.robots[world.names.index(robot)].job is not None
            attention.note(world.tick, connection.delay_ms if connection else None, is_working)
        if self._ask_those_due():
            self._review()

    def presence_changed(self, seat: LiveSeat) -> None:
        self._review()

    def readied(self, seat: LiveSeat) -> None:
        self._review()

    def status_changed(self) -> None:
        self._review()

    def _ask_those_due(self) -> bool:
        dues = self._schedule.due(self.live.session.tick, self.live.status.is_over)
        for due in dues:
            self.respondents[due.robot].put(due)
        return bool(dues)

    def _review_regularly(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_REVIEW_S, self._review_regularly)
        self._review()

    def _review(self, change: Callable[[], None] = lambda: None) -> None:
        """Bring everything up to date. What that does to the session comes back here as news."""
        if self._is_reviewing:
            asyncio.get_running_loop().call_soon(self._review, change)
        if self._is_reviewing or self._is_detached:
            return
        self._is_reviewing = True
        try:
            if not self.live.status.is_over:
                change()
                self._pass_time()
        finally:
            self._is_reviewing = False
        if self.live.status.is_over:
            self._finish()
        else:
            self._save_changes()
            self._show_changes()

    @property
    def _stands_still(self) -> bool:
        return self._was_held or not (self._was_running or self._clock.is_running)

    def _now(self) -> tuple[float, float]:
        return time.monotonic(), self._clock.now()

    def _elapsed_s(self) -> float:
        """Play needs no database, so while it goes on, so do grace periods and probes."""
        live, now = self.live, self._now()
        real_s, study_s = (new - old for new, old in zip(now, self._reviewed_at, strict=True))
        # A stall of the server's own is not held against anyone either.
        elapsed_s = min(real_s, 5 * _REVIEW_S) if self._was_running else study_s
        was_held, self._was_held = self._was_held, bool(live.holds - _OWN_HOLDS)
        self._reviewed_at, self._was_running = now, live.status is Status.RUNNING
        return 0 if was_held else elapsed_s

    def _pass_time(self) -> None:
        live, elapsed_s = self.live, self._elapsed_s()
        self._dropouts.review(elapsed_s)
        self._dismiss_absentees()
        is_frozen = False
        for respondent in self.respondents.values():
            respondent.wait(elapsed_s)
            is_frozen |= respondent.showing is not None and respondent.showing.probe.freeze
        if is_frozen != (probing.HOLD in live.holds):
            (live.hold if is_frozen else live.release)(probing.HOLD)

    def _dismiss_absentees(self) -> None:
        for robot, respondent in self.respondents.items():
            if self._dropouts.is_gone(robot) or self.live.seats[robot].holder.kind != "human":
                respondent.close_all("absent")

    def _save_changes(self) -> None:
        self._state.on_screen_s = {
            robot: {asking.id: asking.on_screen_s}
            for robot, respondent in self.respondents.items()
            if (asking := respondent.showing)
        }
        if (rough := self._state.roughly()) != self._saved:
            self._saved = rough
            self.live.save()

    def _show_changes(self) -> None:
        is_waiting = self._dropouts.wait_left_s is not None and not self.live.hides_seats
        is_starting = self._dropouts.start_left_s is not None
        for robot, respondent in self.respondents.items():
            asking = respondent.showing
            # A countdown must be sent again whenever it has stood still.
            countdown = self._stands_still if asking or is_waiting or is_starting else None
            is_gone = self._dropouts.is_gone(robot)
            shown = asking and (asking.id, len(asking.answers)), is_waiting, countdown, is_gone
            if self._shown.get(robot) != shown:
                self._shown[robot] = shown
                self._on_change(robot)

    def _finish(self) -> None:
        self.detach()
        self._ask_those_due()
        self._dismiss_absentees()
        self._on_over()

    def _count_dropout(self, robot: str) -> None:
        seat = update(tables.seats).filter_by(session_id=self.live.id, robot=robot)
        self._writes.do(lambda db: db.execute(seat.values(dropouts=tables.seats.c.dropouts + 1)))
