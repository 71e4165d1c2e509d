"""The rounds of a study in which a controller stopped, or played on with a fault."""

import asyncio
from collections.abc import Sequence
from itertools import islice

from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.payloads.study_console import RoundTrouble, Trouble
from teamcollab.server.study.state.people import RoundRecord
from teamcollab.server.study.state.roster import Roster

_SHOWN = 3
_READ_AT_ONCE = 200


async def examine_rounds(roster: Roster, coordinator: Coordinator) -> None:
    """Those that ended unwatched, or before an upgrade. The database keeps what is found."""
    while True:
        over = (r for r in roster.tally.unexamined_rounds if r.id not in coordinator.sessions)
        if not (records := list(islice(over, _READ_AT_ONCE))):
            return
        for record, trouble in (await _read(coordinator, records)).items():
            roster.note_final_trouble(record, trouble)


async def latest_troubles(roster: Roster, coordinator: Coordinator) -> list[RoundTrouble]:
    """The text of one that is over is read each time, since a withdrawal may have erased it."""
    troubles = {each: each.trouble for each in roster.tally.troubled_rounds[: -_SHOWN - 1 : -1]}
    troubles |= await _read(coordinator, [each for each in troubles if each.is_troubled])
    return [
        RoundTrouble(
            session=record.id,
            group=roster.groups[record.group_id].number,
            round=record.round,
            **dict(trouble),
        )
        for record, trouble in troubles.items()
        if trouble
    ]


async def _read(
    coordinator: Coordinator, records: Sequence[RoundRecord]
) -> dict[RoundRecord, Trouble | None]:
    def trouble_in(record: RoundRecord) -> Trouble | None:
        info = coordinator.archive.info(record.id)
        return Trouble.among(info.errors, info.warnings) if info else None

    if not records:
        return {}
    return await asyncio.to_thread(lambda: {each: trouble_in(each) for each in records})
