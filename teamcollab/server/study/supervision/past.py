"""What the database and the recording hold of a round from before a restart."""

from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Connection, Table, func, select

from teamcollab.protocol import Json
from teamcollab.recording.reader import checked_record, read_lines
from teamcollab.recording.records import Record
from teamcollab.server.study.supervision.messages import RoundPast
from teamcollab.studies import tables
from teamcollab.studies.probes import Probe
from teamcollab.studies.probes.schedule import RECORDS_READ


def stored_past(session_id: str, connection: Connection) -> RoundPast:
    def rows(table: Table) -> list[Json]:
        found = connection.execute(select(table).filter_by(session_id=session_id))
        return [{str(name): value for name, value in row.items()} for row in found.mappings()]

    last = select(func.max(tables.attention.c.seq)).filter_by(session_id=session_id)
    return RoundPast(
        rows(tables.probe_askings),
        rows(tables.probe_answers),
        connection.scalar(last) or 0,
        {seat["robot"]: seat["dropouts"] for seat in rows(tables.seats)},
    )


def recorded_past(recording: Path, probes: Sequence[Probe]) -> list[Record]:
    """The recording is written first, so it may show a probe due that the database lacks."""
    lines = read_lines(recording) if any(not probe.at_s for probe in probes) else ()
    return [checked_record(n, line) for n, line in lines if line.get("record") in RECORDS_READ]
