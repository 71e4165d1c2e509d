"""A group's round while it is live: what passes between its people and its supervisor."""

import asyncio
import time
from collections.abc import Callable

from teamcollab.server.hosts.directory import Directory
from teamcollab.server.hosts.handle import SessionHandle
from teamcollab.server.lifecycle import Conflict, Unavailable
from teamcollab.server.payloads.rounds import RoundView
from teamcollab.server.payloads.study import ProbeReply
from teamcollab.server.sessions.news import Released
from teamcollab.server.study.state.people import Person, RoundRecord
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.supervision import supervisor
from teamcollab.server.study.supervision.messages import (
    RoundCues,
    RoundPast,
    RoundStatus,
    RoundTerms,
    Row,
    Whereabouts,
)
from teamcollab.server.study.supervision.supervisor import RoundEnd
from teamcollab.studies import tables
from teamcollab.studies.path import round_key


class LiveRound:
    """`on_end` is called once the round is over and on disk, if its supervisor saw that."""

    def __init__(
        self,
        roster: Roster,
        record: RoundRecord,
        sessions: Directory,
        on_end: Callable[[RoundEnd], None],
    ) -> None:
        self._roster = roster
        self._record = record
        self._sessions = sessions
        self._on_end = on_end
        self._setup = roster.plan.setup(record.condition, record.phase)
        self._step = round_key(record.round)
        self._status: RoundStatus | None = None
        self._status_at = 0.0
        self._end: RoundEnd | None = None
        self._cued: RoundCues | None = None
        self._cueing: asyncio.Future[None] | None = None
        sessions.listen(record.id, self._hear)

    @property
    def waits_for_server(self) -> bool:
        is_held = self._status is None or self._status.is_held_by_server
        return is_held or self._sessions.is_recovering(self._record.id)

    async def supervise(self, handle: SessionHandle, past: RoundPast, start_delay_s: float) -> None:
        terms = RoundTerms(
            people={robot: person.id for person, robot in self._record.robots.items()},
            probes=self._setup.probes,
            dropouts=self._setup.dropouts,
            ready_s=self._roster.study.limits.team_s,
            start_delay_s=start_delay_s,
            staffed_seats=self._setup.staffed_seats,
            staff=self._setup.staff,
        )
        cues = self._cues()
        if not self._is_cueing:  # Otherwise older ones arrive after these, and are then corrected.
            self._cued = cues
        await handle.call(supervisor.supervise, terms, past, cues)

    def view(self, person: Person) -> RoundView:
        if (status := self._status) is None:
            return RoundView()
        age_s = time.monotonic() - self._status_at if status.is_counting else 0
        return _aged(status.views[self._record.robots[person]], age_s)

    async def answer(self, person: Person, reply: ProbeReply) -> None:
        """Returns once it is stored. Raises InputError, or Unavailable to have it resent."""
        handle = self._sessions.get(self._record.id)
        if handle is None or handle.is_recovering:
            raise Unavailable("the round is being rebuilt")
        try:
            await handle.call(supervisor.answer, self._record.robots[person], reply)
        except Conflict:
            raise Unavailable("the round is ending") from None
        if not await self._roster.writes.write():
            raise Unavailable("the answer cannot be stored just now")

    def send_cues(self) -> None:
        """They wait for one another, so that a host which is away is owed only the latest."""
        if self._cued is None or self._is_cueing:
            return
        if (cues := self._cues()) != self._cued and (handle := self._sessions.get(self._record.id)):
            self._cued, self._cueing = cues, handle.tell(supervisor.cue, cues)

    @property
    def _is_cueing(self) -> bool:
        return self._cueing is not None and not self._cueing.done()

    def _cues(self) -> RoundCues:
        roster, robots = self._roster, self._record.robots
        is_running = roster.clock.is_running
        # Play goes on through an outage, unless that keeps someone from reaching the round.
        is_blocked = not is_running and any(
            not each.outcome and (each.step != self._step or roster.writes.is_unwritten(each))
            for each in robots
        )
        people = {robot: self._whereabouts(person) for person, robot in robots.items()}
        return RoundCues(people, is_running, is_blocked)

    def _whereabouts(self, person: Person) -> Whereabouts:
        if person.outcome:
            return Whereabouts(has_left=True)
        if (tab := person.tab) is None:
            return Whereabouts(is_long_away=person.away_s > self._setup.dropouts.grace_s)
        if person.step != self._step:
            return Whereabouts()
        return Whereabouts(
            tab=tab.sid,
            is_hidden=tab.hidden_s is not None,
            is_idle=tab.is_idle,
            reports=tab.attention_reports,
        )

    def _hear(self, news: object) -> None:
        match news:
            case Row() if not self._is_withdrawn_answer(news):
                self._roster.writes.put(tables.metadata.tables[news.table], news.values)
            case RoundStatus():
                self._show(news)
            case RoundEnd():
                self._end = news
            case Released() if self._end:
                self._on_end(self._end)

    def _is_withdrawn_answer(self, row: Row) -> bool:
        """A host that repeats its news must not bring back what has been erased."""
        if row.table != tables.probe_answers.name:
            return False
        return self._roster.people[row.values["participant_id"]].withdrawn_at is not None

    def _show(self, status: RoundStatus) -> None:
        """Only those whose view has changed are sent it, or they would learn of others' probes."""
        before, self._status, self._status_at = self._status, status, time.monotonic()
        self._record.tokens, self._record.trouble = dict(status.tokens), status.trouble
        self._roster.count(self._record)
        for person, robot in self._record.robots.items():
            if before is None or _gist(before, robot) != _gist(status, robot):
                self._roster.refresh(person)


def _gist(status: RoundStatus, robot: str) -> object:
    view = status.views[robot]
    probe = view.probe and (view.probe.id, len(view.probe.answers))
    counts = view.waiting_for_teammate_s is not None, view.ready_within_s is not None
    # A countdown must be sent again whenever it has stood still.
    return probe, counts, view.left_behind, bool(probe or any(counts)) and status.is_counting


def _aged(view: RoundView, age_s: float) -> RoundView:
    def less(seconds: float | None) -> float | None:
        return seconds and round(max(seconds - age_s, 0), 1)

    probe = view.probe
    return RoundView(
        probe=probe and probe.model_copy(update={"seconds_left": less(probe.seconds_left)}),
        waiting_for_teammate_s=less(view.waiting_for_teammate_s),
        ready_within_s=less(view.ready_within_s),
        left_behind=view.left_behind,
    )
