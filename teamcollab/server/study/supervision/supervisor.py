"""One live round of a study: its probes, its dropouts, and how its people attend."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from teamcollab.recording.records import Record
from teamcollab.server.lifecycle import RECOVERY, SERVER_HOLDS, Status
from teamcollab.server.payloads.http import SessionInfo
from teamcollab.server.payloads.rounds import RoundView
from teamcollab.server.payloads.study import ProbeReply
from teamcollab.server.payloads.study_console import Trouble
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.sessions.live import LiveSession
from teamcollab.server.sessions.seat import LiveSeat
from teamcollab.server.sessions.watching import Watcher
from teamcollab.server.study.supervision import dropouts as dropping
from teamcollab.server.study.supervision import probes as probing
from teamcollab.server.study.supervision.attention import AttentionLog
from teamcollab.server.study.supervision.messages import (
    Reporter,
    RoundCues,
    RoundPast,
    RoundStatus,
    RoundTerms,
    Whereabouts,
)
from teamcollab.server.study.supervision.past import recorded_past
from teamcollab.server.study.supervision.round_state import RoundState, recall
from teamcollab.server.study.supervision.staff import StaffWatch
from teamcollab.server.study.supervision.start import StartWatch
from teamcollab.studies import tables
from teamcollab.studies.probes import ProbeSchedule
from teamcollab.world import Delivery

_REVIEW_S = 0.2
_OWN_HOLDS = {dropping.HOLD, probing.HOLD}


@dataclass(frozen=True, slots=True)
class RoundEnd:
    """A supervisor's last news."""

    info: SessionInfo
    state: RoundState
    open_probes: Mapping[str, list[probing.AskedProbe]]


async def supervise(
    hub: Hub, session_id: str, terms: RoundTerms, past: RoundPast, cues: RoundCues
) -> None:
    """A round that has outlasted its coordinator keeps the supervisor that it has."""
    live, records = hub.unfinished(session_id), None
    state = RoundState.new(terms.people)
    if live.epoch and not live.watcher(RoundSupervisor):
        state = await asyncio.to_thread(recall, hub.data, live.stored(), terms.people)
        if live.session.tick:
            records = await asyncio.to_thread(recorded_past, live.recording.path, terms.probes)
        live = hub.unfinished(session_id)
    if (supervisor := live.watcher(RoundSupervisor)) is None:
        reporter = Reporter(hub.outbox, session_id)
        supervisor = RoundSupervisor(live, reporter, terms, state, past, records)
    supervisor.report_afresh()
    supervisor.follow(cues)


async def cue(hub: Hub, session_id: str, cues: RoundCues) -> None:
    if supervisor := hub.unfinished(session_id).watcher(RoundSupervisor):
        supervisor.follow(cues)


async def answer(hub: Hub, session_id: str, robot: str, reply: ProbeReply) -> None:
    if supervisor := hub.unfinished(session_id).watcher(RoundSupervisor):
        supervisor.answer(robot, reply)


class RoundSupervisor(Watcher):
    """Nobody's time runs while the coordinator is away, or something else holds the session."""

    def __init__(
        self,
        live: LiveSession,
        reporter: Reporter,
        terms: RoundTerms,
        state: RoundState,
        past: RoundPast,
        records: Sequence[Record] | None,
    ) -> None:
        session, loop = live.session, asyncio.get_running_loop()
        self._live = live
        self._reporter = reporter
        self._people = terms.people
        self._state = state
        self._cues = RoundCues(dict.fromkeys(terms.people, Whereabouts()), False, False)
        self._start = StartWatch(live, terms)
        self._times_dropped = Counter(past.dropouts)
        self._dropouts = dropping.DropoutWatch(
            live, state, terms.dropouts, terms.ready_s, self._count_dropout
        )
        self._staff = StaffWatch.of(live, reporter, terms.staffed_seats)
        self._staff.begin(state.losses, terms.staff, terms.dropouts.grace_s)
        self._schedule = ProbeSchedule.following(session, terms.probes, terms.people, records)
        self._respondents: dict[str, probing.Respondent] = {}
        self._attention: dict[str, AttentionLog] = {}
        dues = self._schedule.due(session.tick) if session.tick else []
        for robot, person in terms.people.items():
            respondent = self._respondents[robot] = probing.Respondent(
                live.id, robot, person, terms.probes, session.world.words, reporter
            )
            respondent.restore(past, dues, state.on_screen_s.get(robot, {}))
            self._attention[robot] = AttentionLog(live.id, robot, past.attention_rows, reporter)
        self._reported: object = None
        self._saved: object = None
        self._reviewed_at = time.monotonic()
        self._was_running = False
        self._was_heard = True
        self._was_held = bool(live.holds - _OWN_HOLDS)
        self._is_reviewing = self._is_detached = False
        self._timer = loop.call_later(0, self._review_regularly)
        if RECOVERY in live.holds and all(each.has_left for each in state.people.values()):
            # The recovery counts its wait from the first who is back, and nobody may come.
            loop.call_later(live.config.recovery_wait_s, live.release, RECOVERY)
        live.supervision = state
        live.watch(self)

    def report_afresh(self) -> None:
        self._reported = None
        self._staff.report_afresh()

    def follow(self, cues: RoundCues) -> None:
        self._review(partial(self._take_cues, cues))

    def answer(self, robot: str, reply: ProbeReply) -> None:
        self._respondents[robot].answer(reply)
        self._reported = None
        self._review()

    def ticked(self, deliveries: Sequence[Delivery]) -> None:
        live, world = self._live, self._live.session.world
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

    def suspended(self) -> None:
        self._is_detached = True
        self._timer.cancel()

    def _take_cues(self, cues: RoundCues) -> None:
        before, self._cues = self._cues, cues
        for robot, person in cues.people.items():
            earlier = before.people[robot]
            if person.has_left:  # So the policy applies with no grace and no pause.
                self._dropouts.withdraw(robot)
            elif person.tab and person != earlier:
                attention = self._attention[robot]
                attention.hidden, attention.idle = person.is_hidden, person.is_idle
                if person.tab != earlier.tab or not (person.is_hidden or person.is_idle):
                    self._respondents[robot].show()
                    self._dropouts.invite_back(robot)

    def _ask_those_due(self) -> bool:
        dues = self._schedule.due(self._live.session.tick, self._live.status.is_over)
        for due in dues:
            self._respondents[due.robot].put(due)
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
            if not self._live.status.is_over:
                elapsed = self._elapsed_s()
                change()
                self._pass_time(*elapsed)
        finally:
            self._is_reviewing = False
        if self._live.status.is_over:
            self._finish()
        else:
            self._save_changes()
            self._report_changes()

    @property
    def _stands_still(self) -> bool:
        """Play needs no database, so while it goes on, so do grace periods and probes."""
        is_timed = self._was_running or self._cues.is_clock_running
        return self._was_held or not (is_timed and self._was_heard)

    def _elapsed_s(self) -> tuple[float, float]:
        """By the round's own clock, and by the study's."""
        live, now = self._live, time.monotonic()
        # A stall of the server's own is not held against anyone either.
        real_s = min(now - self._reviewed_at, 5 * _REVIEW_S)
        own_s = 0 if self._stands_still else real_s
        study_s = real_s if self._cues.is_clock_running and self._was_heard else 0
        self._reviewed_at, self._was_running = now, live.status is Status.RUNNING
        self._was_held = bool(live.holds - _OWN_HOLDS)
        return own_s, study_s

    def _pass_time(self, elapsed_s: float, study_s: float) -> None:
        live = self._live
        self._start.review(self._cues, study_s)
        self._dropouts.review(elapsed_s)
        self._staff.review(study_s)
        self._dismiss_absentees()
        was_heard, self._was_heard = self._was_heard, self._reporter.is_heard
        is_frozen = False
        for respondent in self._respondents.values():
            respondent.wait(elapsed_s)
            if not self._was_heard:  # Probes reach a page through the coordinator.
                respondent.hide()
            elif not was_heard:
                respondent.show()
            is_frozen |= respondent.showing is not None and respondent.showing.probe.freeze
        if is_frozen != (probing.HOLD in live.holds):
            (live.hold if is_frozen else live.release)(probing.HOLD)

    def _dismiss_absentees(self) -> None:
        for robot, respondent in self._respondents.items():
            if self._dropouts.is_gone(robot) or self._live.seats[robot].holder.kind != "human":
                respondent.close_all("absent")

    def _save_changes(self) -> None:
        self._state.on_screen_s = {
            robot: {asking.id: asking.on_screen_s}
            for robot, respondent in self._respondents.items()
            if (asking := respondent.showing)
        }
        if (rough := self._state.roughly()) != self._saved:
            self._saved = rough
            self._live.save()

    def _report_changes(self) -> None:
        live, dropouts = self._live, self._dropouts
        askings = [each.showing and each.showing.id for each in self._respondents.values()]
        counts = [dropouts.wait_left_s is not None, dropouts.start_left_s is not None]
        is_held = bool(live.holds & SERVER_HOLDS)
        gone = list(map(dropouts.is_gone, self._people))
        trouble = Trouble.among(live.session.errors, live.session.warnings.values())
        if (
            gist := (askings, counts, gone, is_held, self._stands_still, trouble)
        ) != self._reported:
            self._reported = gist
            views = {robot: self._view(robot) for robot in self._people}
            tokens = {robot: live.seats[robot].person_token for robot in self._people}
            self._reporter.send(
                RoundStatus(views, tokens, not self._stands_still, is_held, trouble)
            )

    def _view(self, robot: str) -> RoundView:
        # That play waits for someone would show that a teammate is a person.
        wait_s = None if self._live.hides_seats else self._dropouts.wait_left_s
        ready_s = None if self._stands_still else self._dropouts.start_left_s
        return RoundView(
            probe=self._respondents[robot].view(),
            waiting_for_teammate_s=wait_s and round(wait_s, 1),
            ready_within_s=ready_s and round(ready_s, 1),
            left_behind=self._dropouts.is_gone(robot),
        )

    def _finish(self) -> None:
        self.suspended()
        self._live.unwatch(self)
        self._ask_those_due()
        self._dismiss_absentees()
        still_open = {robot: each.hand_on() for robot, each in self._respondents.items()}
        self._reporter.send(RoundEnd(self._live.info(), self._state, still_open))

    def _count_dropout(self, robot: str) -> None:
        self._times_dropped[robot] += 1
        seat = {"session_id": self._live.id, "robot": robot, "participant_id": self._people[robot]}
        self._reporter.put(tables.seats, seat | {"dropouts": self._times_dropped[robot]})
