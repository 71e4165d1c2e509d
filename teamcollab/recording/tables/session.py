"""One recording as rows, read once and a line at a time."""

from collections.abc import Iterator
from pathlib import Path

from teamcollab.protocol import InputError, to_ticks
from teamcollab.recording.reader import DamagedError, checked_header, checked_record, read_lines
from teamcollab.recording.recorder import POSE_TICKS
from teamcollab.recording.records import Header, Record, SceneRecord
from teamcollab.recording.tables import events, orders, overview, seats, speech, trajectories
from teamcollab.recording.tables.columns import seconds
from teamcollab.recording.tables.decision_rows import AdviceRow, DecisionRow
from teamcollab.recording.tables.decisions import Decisions
from teamcollab.recording.tables.sheets import Row, Sheets
from teamcollab.recording.tables.so_far import Context, SessionSoFar, TableBuilder

DEFAULT_STEP_S = 0.5
SESSION_TABLES: tuple[type[Row], ...] = (
    overview.SessionRow,
    seats.SeatRow,
    seats.ControlRow,
    seats.AttentionRow,
    overview.ObjectRow,
    overview.SensorRow,
    events.EventRow,
    speech.MessageRow,
    speech.StatementRow,
    speech.HearerRow,
    events.ReadingRow,
    orders.OrderRow,
    DecisionRow,
    AdviceRow,
    trajectories.TrajectoryRow,
    events.NoteRow,
)


def step_ticks(step_s: float) -> int:
    """The ticks between trajectories' rows. Poses are recorded only so often."""
    ticks = to_ticks(step_s) if 0 < step_s <= 3600 else 0
    if not ticks or ticks % POSE_TICKS or abs(seconds(ticks) - step_s) > 1e-9:
        raise InputError(f"--step: use a multiple of {seconds(POSE_TICKS)} seconds, up to 3600")
    return ticks


def tabulate(path: Path, context: Context, sheets: Sheets, step: int) -> SessionSoFar:
    """Raises InputError, having added nothing, unless the file begins as a recording does."""
    lines = read_lines(path)
    header = checked_header(*next(lines))
    records = ((number, checked_record(number, data)) for number, data in lines)
    _, scene = next(records, (0, None))
    if not isinstance(scene, SceneRecord):
        raise DamagedError(f"{path.name} has no scene after its header")
    so_far = SessionSoFar(context, header, scene, sheets.add)
    builders: list[TableBuilder] = [
        overview.Overview(so_far),
        seats.Seats(so_far),
        events.EventTables(so_far),
        speech.Speech(so_far),
        orders.Orders(so_far),
        Decisions(so_far),
        trajectories.Trajectories(so_far, step),
    ]
    try:
        _feed(so_far, builders, records)
    except InputError as error:
        so_far.damage = str(error)
    for builder in builders:
        builder.finish()
    return so_far


def _feed(
    so_far: SessionSoFar, builders: list[TableBuilder], records: Iterator[tuple[int, Record]]
) -> None:
    last_tick = to_ticks(so_far.header.scenario.duration_s)
    for number, record in records:
        if isinstance(record, Header) or not so_far.tick <= record.tick <= last_tick:
            raise DamagedError(f"line {number} is out of order")
        if not {*getattr(record, "to", ()), *getattr(record, "robot", "")} <= so_far.seats.keys():
            raise DamagedError(f"line {number} names a robot that the session does not have")
        if record.tick > so_far.tick:
            for builder in builders:
                builder.advance(record.tick)
            so_far.advance(record.tick)
        try:
            so_far.take(record)
            for builder in builders:
                builder.take(record)
        except LookupError:
            raise DamagedError(f"line {number} does not fit the lines before it") from None
