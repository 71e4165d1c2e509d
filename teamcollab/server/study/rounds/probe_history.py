"""What the database and the recording hold of a round's probes from before a restart."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, RowMapping, select

from teamcollab.recording.reader import checked_record, read_lines
from teamcollab.recording.records import Record
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies import tables
from teamcollab.studies.probes import Probe
from teamcollab.studies.probes.schedule import RECORDS_READ


@dataclass(frozen=True, slots=True)
class ProbeHistory:
    askings: Sequence[RowMapping] = ()
    answers: Sequence[RowMapping] = ()
    records: Sequence[Record] | None = None
    """The recording is written first, so it may show a probe due that the database lacks."""

    @classmethod
    async def read(
        cls, writes: WriteQueue, session_id: str, recording: Path, probes: Sequence[Probe]
    ) -> Self:
        askings, answers = await writes.read(partial(_rows, session_id))
        needs_events = any(not probe.at_s for probe in probes)
        records = await asyncio.to_thread(_records, recording) if needs_events else ()
        return cls(askings, answers, records)


def _rows(session_id: str, connection: Connection) -> list[Sequence[RowMapping]]:
    return [
        connection.execute(select(table).filter_by(session_id=session_id)).mappings().all()
        for table in (tables.probe_askings, tables.probe_answers)
    ]


def _records(recording: Path) -> list[Record]:
    lines = read_lines(recording)
    return [checked_record(n, line) for n, line in lines if line.get("record") in RECORDS_READ]
