"""The table with a row for a whole session."""

from collections.abc import Mapping
from datetime import datetime
from typing import ClassVar, Literal

from teamcollab.protocol import DEFAULT_TASK, EndedBy, Json
from teamcollab.protocol.hazards import OWN_SETTINGS
from teamcollab.recording.records import Header, Record, StatusRecord
from teamcollab.recording.stored_fields import stored
from teamcollab.recording.tables import columns as c
from teamcollab.recording.tables.measures import measure_cells
from teamcollab.recording.tables.sheets import Column, Row, Sheets, as_json
from teamcollab.recording.tables.so_far import Context, SessionSoFar, TableBuilder


class SessionRow(Row):
    """One row for each session, finished or not. Only one that has ended has scores."""

    table: ClassVar = "sessions"
    key: ClassVar = ("session_id",)

    session_id: str
    """The name of its recording."""
    group_id: c.GroupId
    round: c.RoundNumber
    condition: c.Condition
    phase: c.Phase
    practice: c.Practice
    status: Literal["finished", "broke_up", "unfinished", "interrupted", "damaged", "failed"]
    """`broke_up` is a study's round that was stopped because its team could not go on;
    `unfinished` is still being played, or was cut off; `interrupted` was given up by the
    server; `damaged` could not be read to its end; `failed` was ended by a fault in its task's
    code, or by the loss of a wizard or a fleet. The tables hold all that was recorded."""
    problem: str | None = None
    """What is wrong with a damaged recording, or why the session failed."""
    created_at: datetime | None = None
    """When the session was created."""
    scenario: str | None = None
    """The scenario's name."""
    seed: str | None = None
    """The seed. Read it as text: it may have 39 digits."""
    team: str | None = None
    """The team's name, or who held each seat."""
    seats_hidden: bool | None = None
    """Whether players were kept from knowing which teammates were people."""
    privileged: bool | None = None
    """Whether a controller was told the truth."""
    ticks: int | None = None
    """Ticks played."""
    elapsed_s: float | None = None
    """Seconds played, without pauses."""
    pauses: int | None = None
    """How often play was paused, for any reason."""
    ended_by: EndedBy | None = None
    """`stopped` means by the experimenter, or by a study's dropout policy; `complete`, that the
    task had nothing more to do; `error`, that its code raised."""
    tsw: float | None = None
    """Team speed of work: the time limit over the time taken, from 1 to 10; 1 if it broke up."""
    team_score: float | None = None
    """quality times tsw."""
    distance_m: float | None = None
    """Metres travelled by all robots."""
    messages: int | None = None
    """Utterances sent."""
    rules: int | None = None
    """The version of the task's rules."""
    settings: str | None = None
    """The whole scenario, as JSON."""
    task: str | None = None
    """The game that was played."""
    quality: float | None = None
    """How much of the task was done, from 0 to 1."""
    script_missed: str | None = None
    """Any step of a scripted mistake or repair that never came, such as `B: mistake`. Such a
    session lacks its manipulation. acts.csv has the steps that did."""


def level_cells(levels: Mapping[str, str], table: str, sheets: Sheets) -> dict[str, str]:
    """A column for each factor of a study."""
    cells = {f"factor_{name}": level for name, level in levels.items()}
    for column, name in zip(cells, levels, strict=True):
        sheets.add_column(table, Column(column, "text", f"The round's level of the factor {name}."))
    return cells


def unreadable_session(context: Context, problem: str) -> SessionRow:
    return SessionRow(
        session_id=context.session_id,
        group_id=context.group_id,
        round=context.round,
        condition=context.condition,
        phase=context.phase,
        practice=context.is_practice,
        status="damaged",
        problem=problem,
    )


class Overview(TableBuilder):
    def __init__(self, so_far: SessionSoFar) -> None:
        super().__init__(so_far)
        self._pauses = 0
        self._is_paused = False

    def take(self, record: Record) -> None:
        if isinstance(record, StatusRecord):
            was_paused, self._is_paused = self._is_paused, record.status == "paused"
            self._pauses += self._is_paused and not was_paused

    def finish(self) -> None:
        so_far = self.so_far
        measures = so_far.result.measures if so_far.result else {}
        cells = level_cells(so_far.context.levels, SessionRow.table, so_far.sheets)
        so_far.add(self._session(), **cells, **measure_cells(so_far, SessionRow.table, measures))

    def _session(self) -> SessionRow:
        so_far = self.so_far
        context, header, result = so_far.context, so_far.header, so_far.result
        status = "finished" if result else "unfinished"
        if context.failure or (result and result.ended_by == "error"):
            status = "failed"
        elif context.broke_up:
            status, result = "broke_up", result and result.without_speed()
        elif context.was_interrupted and not result:
            status = "interrupted"
        missed = (result and result.missed) or ()
        facts = {
            "session_id": so_far.session_id,
            "group_id": context.group_id,
            "round": context.round,
            "condition": context.condition,
            "phase": context.phase,
            "practice": context.is_practice,
            "status": "damaged" if so_far.damage else status,
            "problem": so_far.damage or context.failure or (result and result.failure),
            "created_at": header.created,
            "scenario": header.scenario.name,
            "seed": header.seed,
            "team": header.team,
            "seats_hidden": header.hide_seats,
            "privileged": bool(header.privileged),
            "ticks": so_far.tick,
            "elapsed_s": c.seconds(so_far.tick),
            "pauses": self._pauses,
            "task": header.task,
            "messages": so_far.utterances,
            "rules": header.rules,
            "script_missed": ", ".join(f"{each.robot}: {each.act}" for each in missed) or None,
            "settings": as_json(_settings(header)),
        }
        scores = {n: getattr(result, n) for n in SessionRow.model_fields if hasattr(result, n)}
        return SessionRow.model_validate(facts | scores)


def _settings(header: Header) -> Json:
    """Without those of the first task, which every recording has, where they do nothing."""
    idle = () if header.task == DEFAULT_TASK else OWN_SETTINGS
    return {key: value for key, value in stored(header.scenario).items() if key not in idle}
