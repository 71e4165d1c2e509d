"""The database's tables. A change here needs a step in `migrations/versions`."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Float,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    true,
)


class Moment(TypeDecorator[datetime]):
    """A time in UTC. SQLite has no zones, so neither database is given one."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _key(name: str, kind: Any = Text, *more: Any) -> Column[Any]:
    return Column(name, kind, *more, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any = Text, *more: Any) -> Column[Any]:
    return Column(name, kind, *more, nullable=False)


def _study() -> Column[Any]:
    return Column("study", Text, ForeignKey("studies.name"), nullable=False, index=True)


def _participant() -> Column[Any]:
    return _key("participant_id", Text, ForeignKey("participants.id"))


def _asking() -> list[Column[Any]]:
    return [_key("session_id"), _participant(), _key("probe"), _key("occurrence", Integer)]


metadata = MetaData()

studies = Table(
    "studies",
    metadata,
    _key("name"),
    _required("secret"),  # Keys the default codes, and the digests of withdrawn ids.
    _required("is_open", Boolean),
    _required("holds_start", Boolean),
    Column("link_salts", JSON),  # By kind of staff, once their link has been replaced.
)

definitions = Table(
    "definitions",
    metadata,
    _key("study", Text, ForeignKey("studies.name")),
    _key("number", Integer),
    _required("plan", JSON),  # A `Plan`, with its surveys, scenarios and controllers' digests.
    _required("created_at", Moment),
)

# The data folders whose servers have used this database, and how often each has started on it.
data_folders = Table("data_folders", metadata, _key("id"), _required("starts", Integer))

timers = Table(
    "timers",
    metadata,
    _key("study", Text, ForeignKey("studies.name")),
    _required("readings", JSON),  # How long each person and group has waited, or been away.
)

groups = Table(
    "groups",
    metadata,
    _key("id"),
    _study(),
    _required("number", Integer),
    _required("cell"),  # Its conditions joined by `>`, and after a `/` any order of phases.
    _required("place", Integer),  # Within the cell, from 0. Equal places meet equal seeds.
    _required("status"),  # waiting, playing, finished or broke_up
    _required("round", Integer),  # The one being played or waited for, from 1.
    _required("held", Boolean),
    _required("filled", Boolean),  # AI took seats that were meant for people.
    Column("excluded", Text),  # The reason.
    _required("formed_at", Moment),
)

participants = Table(
    "participants",
    metadata,
    _key("id"),
    _study(),
    _required("definition", Integer),
    _required("token"),  # A secret: it resumes the path.
    _required("step"),  # For someone with an outcome, the step that they had reached.
    Column("outcome", Text),
    Column("reason", Text),
    Column("code", Text),
    Column("group_id", Text, ForeignKey("groups.id")),
    Column("position", Integer),  # Which of the seats for people, from 0.
    _required("lobby_wait_s", Float),
    Column("device", JSON(none_as_null=True)),
    Column("excluded", Text),  # The reason.
    _required("consented_at", Moment),
    Column("ended_at", Moment),
    Column("withdrawn_at", Moment),
)

identities = Table(
    "identities",
    metadata,
    _participant(),
    _study(),
    _required("recruitment_id"),
    _required("parameters", JSON),  # By the names in the study file, the id's own included.
    Column("predates_return_codes", Boolean, nullable=False, server_default=true()),
    UniqueConstraint("study", "recruitment_id", name="one_participant_for_each_id"),
)

# Joins to no participant. It stops a withdrawn id from taking part again, and shows its ending.
withdrawals = Table(
    "withdrawals",
    metadata,
    _key("study", Text, ForeignKey("studies.name")),
    _key("digest"),
    _required("code"),
    Column("proof", Text),  # A digest of the link's private parameters, if it had any.
    Column("is_owed_debrief", Boolean, nullable=False, server_default=true()),
)

visits = Table(
    "visits",
    metadata,
    _participant(),
    _key("step"),
    _required("entered_at", Moment),
)

answers = Table(
    "answers",
    metadata,
    _participant(),
    _key("step"),
    _key("question"),
    _required("survey"),
    _required("stage"),  # intake, before, before_phase, each_round, after_phase or after
    Column("round", Integer),
    _required("value", JSON),
    _required("answered_at", Moment),
)

quiz_attempts = Table(
    "quiz_attempts",
    metadata,
    _participant(),
    _key("step"),
    _key("attempt", Integer),
    _key("question"),
    _required("value", JSON),
    _required("is_right", Boolean),
    _required("submitted_at", Moment),
)

sessions = Table(
    "sessions",
    metadata,
    _key("id"),
    _study(),
    _required("definition", Integer),
    _required("group_id", Text, ForeignKey("groups.id")),
    _required("round", Integer),
    _required("condition"),
    Column("phase", Text),
    _required("seed"),
    Column("ending", Text),  # finished, broke_up, interrupted, or one of `FAILED`
    _required("created_at", Moment),
    Column("ended_at", Moment),
    Column("is_troubled", Boolean),  # A controller raised or warned. Null until that is looked up.
)

FAILED = ("error", "unstaffed")
"""The task raised, or a wizard or fleet was lost. The group goes on, and is paid in full."""

staff_losses = Table(
    "staff_losses",
    metadata,
    _key("session_id", Text, ForeignKey("sessions.id")),
    _key("number", Integer),
    _required("robot"),
    _required("tick", Integer),
    Column("held_by", Text),
    _required("cause"),
    _required("paused_s", Float),
    Column("outcome", Text),
)

# People's seats only. The recording's header has every seat.
seats = Table(
    "seats",
    metadata,
    _key("session_id", Text, ForeignKey("sessions.id")),
    _key("robot"),
    _required("participant_id", Text, ForeignKey("participants.id")),
    _required("dropouts", Integer),
)

tutorials = Table(
    "tutorials",
    metadata,
    _key("session_id"),
    _required("participant_id", Text, ForeignKey("participants.id")),
)

# Recordings that still hold the words of someone who has withdrawn.
redactions = Table("redactions", metadata, _key("session_id"), _key("robot"), _study())

tutorial_skills = Table(
    "tutorial_skills",
    metadata,
    _participant(),
    _key("skill"),
    _required("session_id"),
    _required("tick", Integer),
)

probe_askings = Table(
    "probe_askings",
    metadata,
    *_asking(),
    _required("robot"),
    _required("tick", Integer),
    Column("object", Integer),
    _required("asked_at", Moment),
    Column("closed_at", Moment),
    _required("outcome"),
    Column("trigger_tick", Integer),  # Empty in rows from before probes had delays.
    Column("trigger_by", Text),
)

probe_answers = Table(
    "probe_answers",
    metadata,
    *_asking(),
    _key("question"),
    _required("value", JSON),
    _required("answered_at", Moment),
    Column("response_s", Float),  # Empty in rows from before the column was added.
)

attention = Table(
    "attention",
    metadata,
    _key("session_id"),
    _key("robot"),
    _key("seq", Integer),
    _required("tick", Integer),
    _required("hidden", Boolean),
    _required("idle", Boolean),
    Column("delay_ms", Float),
)
