"""Probes that are open as a round is played out. They are answered before its results are shown."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial

from teamcollab.protocol import Result
from teamcollab.protocol.words import Words
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.lifecycle import Unavailable
from teamcollab.server.payloads.rounds import RoundView
from teamcollab.server.payloads.study import ProbeReply
from teamcollab.server.study.state.people import Person, RoundRecord
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.supervision.past import recorded_past, stored_past
from teamcollab.server.study.supervision.probes import Respondent
from teamcollab.server.study.supervision.supervisor import RoundEnd
from teamcollab.studies.probes import ProbeSchedule
from teamcollab.studies.probes.schedule import is_played_out

_log = logging.getLogger(__name__)


class LastProbes:
    """The round is over for everyone else, so nobody waits for these but their own person."""

    def __init__(self, roster: Roster, coordinator: Coordinator) -> None:
        self._roster = roster
        self._coordinator = coordinator
        self._asking: dict[Person, tuple[RoundRecord, Respondent]] = {}
        self._recovering: dict[RoundRecord, asyncio.Task[None]] = {}

    def take_over(self, record: RoundRecord, end: RoundEnd) -> None:
        respondents = self._respondents(record)
        for robot, respondent in respondents.items():
            respondent.take_on(end.open_probes[robot])
        self._go_on_asking(record, respondents, end.info.result)

    def recover(self, record: RoundRecord) -> None:
        """For a round that ended before a restart."""
        probes = self._roster.plan.setup(record.condition, record.phase).probes
        if probes and record not in self._recovering:
            self._recovering[record] = asyncio.create_task(self._recover(record))

    def is_recovering(self, record: RoundRecord | None) -> bool:
        return record in self._recovering

    def stop(self) -> None:
        for task in self._recovering.values():
            task.cancel()

    def view(self, person: Person) -> RoundView | None:
        respondent = self._respondent(person)
        return RoundView(probe=respondent.view()) if respondent and respondent.showing else None

    async def answer(self, person: Person, reply: ProbeReply) -> None:
        """Returns once it is stored. Raises InputError, or Unavailable to have it resent."""
        if respondent := self._respondent(person):
            respondent.answer(reply)
            self._roster.refresh(person)
            if not await self._roster.writes.write():
                raise Unavailable("the answer cannot be stored just now")

    def settle(self, elapsed_s: float) -> None:
        for person, (_, respondent) in list(self._asking.items()):
            showing = respondent.showing
            if self._respondent(person) is None:
                respondent.close_all("ended" if person.outcome in (None, "completed") else "absent")
            elif person.tab:
                respondent.show()
            respondent.wait(elapsed_s)
            if respondent.showing is not showing:
                self._roster.refresh(person)
            if respondent.showing is None:
                del self._asking[person]

    def _go_on_asking(
        self, record: RoundRecord, respondents: Mapping[str, Respondent], result: Result | None
    ) -> None:
        for person, robot in record.robots.items():
            if not (result and is_played_out(result.ended_by)):
                respondents[robot].close_all("ended")
            elif respondents[robot].showing:
                self._asking[person] = record, respondents[robot]

    def _respondent(self, person: Person) -> Respondent | None:
        """None once they have gone on."""
        record, respondent = self._asking.get(person, (None, None))
        return None if person.outcome or record is not self._roster.round_of(person) else respondent

    async def _recover(self, record: RoundRecord) -> None:
        try:
            await self._restore(record)
        except Exception:
            _log.exception("Session %s: its last probes cannot be recovered", record.id)
        finally:
            del self._recovering[record]
            for person in record.robots:
                self._roster.refresh(person)

    async def _restore(self, record: RoundRecord) -> None:
        writes, setup = self._roster.writes, self._roster.plan.setup(record.condition, record.phase)
        if (stored := await asyncio.to_thread(self._coordinator.archive.load, record.id)) is None:
            return
        recording = self._coordinator.data.recording(record.id)
        past = await writes.read(partial(stored_past, record.id))
        schedule = ProbeSchedule(setup.scenario, setup.probes, record.robots.values())
        schedule.recall(await asyncio.to_thread(recorded_past, recording, setup.probes))
        dues = schedule.due(stored.info.tick, is_over=True)
        respondents = self._respondents(record)
        for respondent in respondents.values():
            respondent.restore(past, dues, {})
        self._go_on_asking(record, respondents, stored.info.result)

    def _respondents(self, record: RoundRecord) -> dict[str, Respondent]:
        writes, setup = self._roster.writes, self._roster.plan.setup(record.condition, record.phase)
        words = Words(setup.scenario.words)
        return {
            robot: Respondent(record.id, robot, person.id, setup.probes, words, writes)
            for person, robot in record.robots.items()
        }
