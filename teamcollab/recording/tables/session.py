"""One recording as rows, read once and a line at a time."""

from collections.abc import Iterator
from pathlib import Path

from teamcollab.protocol import InputError, to_ticks
from teamcollab.recording.reader import DamagedError, checked_header, checked_record, read_lines
from teamcollab.recording.recorder import POSE_TICKS
from teamcollab.recording.records import Header, Record, SceneRecord
from teamcollab.recording.tables import events, orders, overview, seats, speech, trajectories
from teamcollab.recording.tables.columns import seconds
from teamcollab.recording.tables.course import Context, Course, Tabulator
from teamcollab.recording.tables.decision_rows import AdviceRow, DecisionRow
from teamcollab.recording.tables.decisions import Decisions
from teamcollab.recording.tables.sheets import Row, Sheets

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


def tabulate(path: Path, context: Context, sheets: Sheets, step: int) -> Course:
    """Raises InputError, having added nothing, unless the file begins as a recording does."""
    lines = read_lines(path)
    header = checked_header(*next(lines))
    records = ((number, checked_record(number, data)) for number, data in lines)
    _, scene = next(records, (0, None))
    if not isinstance(scene, SceneRecord):
        raise DamagedError(f"{path.name} has no scene after its header")
    course = Course(context, header, scene, sheets.add)
    tabulators: list[Tabulator] = [
        overview.Overview(course),
        seats.Seats(course),
        events.EventTables(course),
        speech.Speech(course),
        orders.Orders(course),
        Decisions(course),
        trajectories.Trajectories(course, step),
    ]
    try:
        _feed(course, tabulators, records)
    except InputError as error:
        course.damage = str(error)
    for tabulator in tabulators:
        tabulator.finish()
    return course


def _feed(
    course: Course, tabulators: list[Tabulator], records: Iterator[tuple[int, Record]]
) -> None:
    last_tick = to_ticks(course.header.scenario.duration_s)
    for number, record in records:
        if isinstance(record, Header) or not course.tick <= record.tick <= last_tick:
            raise DamagedError(f"line {number} is out of order")
        if not {*getattr(record, "to", ()), *getattr(record, "robot", "")} <= course.seats.keys():
            raise DamagedError(f"line {number} names a robot that the session does not have")
        if record.tick > course.tick:
            for tabulator in tabulators:
                tabulator.advance(record.tick)
            course.advance(record.tick)
        try:
            course.take(record)
            for tabulator in tabulators:
                tabulator.take(record)
        except LookupError:
            raise DamagedError(f"line {number} does not fit the lines before it") from None
