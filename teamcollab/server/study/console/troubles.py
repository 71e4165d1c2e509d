"""The rounds of a study in which a controller stopped, or played on with a fault."""

import asyncio

from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.payloads.http import SessionInfo
from teamcollab.server.payloads.study_console import RoundTrouble
from teamcollab.server.study.run import StudyRun
from teamcollab.server.study.state.people import RoundRecord


async def round_troubles(run: StudyRun, coordinator: Coordinator) -> list[RoundTrouble]:
    """One for each such round, the latest first. An excluded group's no longer matter."""
    groups = [group for group in run.roster.groups.values() if group.excluded is None]
    rounds = [(group.number, record) for group in groups for record in group.rounds.values()]
    unread = [
        (number, record)
        for number, record in rounds
        if record.ending and record.troubles is None and record.id not in coordinator.sessions
    ]

    def read() -> None:
        for number, record in unread:
            record.troubles = _troubles(number, record, coordinator.archive.info(record.id))

    if unread:  # After a restart, these are all the rounds that were ever played.
        await asyncio.to_thread(read)
    found: list[RoundTrouble] = []
    unfinished = await coordinator.unfinished_infos(record.id for _, record in rounds)
    for number, record in sorted(rounds, key=lambda each: each[1].id, reverse=True):
        info = unfinished.get(record.id)
        found += (_troubles(number, record, info) if info else record.troubles or [])[:1]
    return found


def _troubles(group: int, record: RoundRecord, info: SessionInfo | None) -> list[RoundTrouble]:
    return [
        RoundTrouble(
            session=record.id, group=group, round=record.round, stopped=has_stopped, fault=fault
        )
        for has_stopped, faults in (((True, info.errors), (False, info.warnings)) if info else ())
        for fault in faults
    ]
