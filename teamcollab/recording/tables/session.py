"""One recording as rows, read once and a line at a time."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from teamcollab.protocol import InputError, to_ticks
from teamcollab.recording import format_1
from teamcollab.recording.reader import (
    DamagedError,
    Line,
    checked_header,
    checked_record,
    read_lines,
)
from teamcollab.recording.recorder import POSE_TICKS
from teamcollab.recording.records import Header, Record, SceneRecord
from teamcollab.recording.redaction import Redactor
from teamcollab.recording.tables import (
    acts,
    events,
    orders,
    overview,
    refusals,
    seats,
    speech,
    things,
    trajectories,
)
from teamcollab.recording.tables.columns import seconds
from teamcollab.recording.tables.sheets import Row, Sheets
from teamcollab.recording.tables.so_far import Context, SessionSoFar, TableBuilder
from teamcollab.recording.tables.teamwork import activity, fluency, joint_acts, requests
from teamcollab.recording.tables.teamwork.builder import Teamwork
from teamcollab.world import Scenario
from teamcollab.world.installed import task_part

DEFAULT_STEP_S = 0.5
SESSION_TABLES: tuple[type[Row], ...] = (
    overview.SessionRow,
    seats.SeatRow,
    seats.ControlRow,
    seats.AttentionRow,
    events.EventRow,
    speech.MessageRow,
    speech.StatementRow,
    speech.HearerRow,
    refusals.RefusedMessageRow,
    orders.OrderRow,
    trajectories.TrajectoryRow,
    events.NoteRow,
    acts.ActRow,
    requests.RequestRow,
    activity.ActivityRow,
    joint_acts.JointActRow,
    fluency.FluencyRow,
)
"""Those of every export. A session adds what its scenario and its task call for."""
_BUILDERS = (
    overview.Overview,
    seats.Seats,
    things.Things,
    events.EventTables,
    speech.Speech,
    refusals.Refusals,
    orders.Orders,
    acts.Acts,
    requests.Requests,
    Teamwork,
)
_DETAILS = (
    things.Things,
    speech.Speech,
    refusals.Refusals,
    orders.Orders,
    acts.Acts,
    requests.Requests,
)


def step_ticks(step_s: float) -> int:
    """The ticks between trajectories' rows. Poses are recorded only so often."""
    ticks = to_ticks(step_s) if 0 < step_s <= 3600 else 0
    if not ticks or ticks % POSE_TICKS or abs(seconds(ticks) - step_s) > 1e-9:
        raise InputError(f"--step: use a multiple of {seconds(POSE_TICKS)} seconds, up to 3600")
    return ticks


def declare_tables(scenario: Scenario, sheets: Sheets) -> str | None:
    """Give an export the tables and columns of such a session, whether or not it has any yet.

    Returns why those of the task itself are missing, if its package is broken.
    """
    own, warning = _own_builder(scenario.task)
    for builder in (*_BUILDERS, trajectories.Trajectories, own):
        for kind in builder.tables(scenario):
            sheets.declare(kind)
    return warning


def tabulate(path: Path, context: Context, sheets: Sheets, step: int) -> SessionSoFar:
    """Raises InputError, having added nothing, unless the file begins as a recording does."""
    lines = read_lines(path)
    header = checked_header(*next(lines))
    is_first_format = header.format == 1
    typed = format_1.typed_words(header.scenario, read_lines(path)) if is_first_format else {}
    records = _records(lines, typed, context.withdrawn)
    _, scene = next(records, (0, None))
    if not isinstance(scene, SceneRecord):
        raise DamagedError(f"{path.name} has no scene after its header")
    context = replace(context, condition=context.condition or header.condition)
    so_far = SessionSoFar(context, header, scene, sheets)
    so_far.warning = declare_tables(header.scenario, sheets)
    builders: list[TableBuilder] = [
        *(each(so_far) for each in _BUILDERS if not (context.is_brief and each in _DETAILS)),
        *([] if context.is_brief else [trajectories.Trajectories(so_far, step)]),
        _own_builder(header.task)[0](so_far),
    ]
    try:
        _feed(so_far, builders, records)
    except InputError as error:
        so_far.damage = str(error)
    for builder in builders:
        builder.finish()
    # These lead back to the builders, and such a circle would keep each session in memory.
    so_far.further.clear()
    so_far.deeds.clear()
    return so_far


def _records(
    lines: Iterator[Line], typed: dict[int, str], withdrawn: set[str]
) -> Iterator[tuple[int, Record]]:
    """A withdrawal counts at once, though a recording is redacted only after its session."""
    redactor = Redactor(withdrawn)
    for number, data in lines:
        if number in typed:
            data["event"].setdefault("typed", typed[number])
        if withdrawn:
            checked_record(number, data)
            redactor.take(data)
        yield number, checked_record(number, data)


def _own_builder(task: str) -> tuple[type[TableBuilder], str | None]:
    try:
        return task_part(task, "tables", TableBuilder), None
    except (InputError, ImportError, AttributeError) as error:
        return TableBuilder, f"Any tables of {task}'s own are left out: {error}"


def _feed(
    so_far: SessionSoFar, builders: list[TableBuilder], records: Iterator[tuple[int, Record]]
) -> None:
    last_tick = to_ticks(so_far.header.scenario.duration_s)
    timed = [each for each in builders if type(each).advance is not TableBuilder.advance]
    for number, record in records:
        if isinstance(record, Header) or not so_far.tick <= record.tick <= last_tick:
            raise DamagedError(f"line {number} is out of order")
        if not {*getattr(record, "to", ()), *getattr(record, "robot", "")} <= so_far.seats.keys():
            raise DamagedError(f"line {number} names a robot that the session does not have")
        if record.tick > so_far.tick:
            for builder in timed:
                builder.advance(record.tick)
            so_far.advance(record.tick)
        try:
            so_far.take(record)
            for builder in builders:
                builder.take(record)
        except LookupError:
            raise DamagedError(f"line {number} does not fit the lines before it") from None
