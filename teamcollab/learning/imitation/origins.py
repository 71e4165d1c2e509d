"""What a study knows of a session and its recording does not: from a database or an export."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from teamcollab.protocol import InputError


@dataclass(frozen=True, slots=True)
class Participant:
    id: str
    has_withdrawn: bool
    is_excluded: bool


@dataclass(frozen=True, slots=True)
class Origin:
    study: str | None = None
    condition: str | None = None
    phase: str | None = None
    purpose: str | None = None
    """`tutorial`, `preview` or `practice`, for a session that does not count."""
    people: Mapping[str, Participant] = field(default_factory=dict)
    """By robot."""


def in_export(read: Callable[[str], bytes]) -> dict[str, Origin]:
    """By session. `read` gives one of the export's files, or nothing if it has none so called."""

    def rows(table: str, *columns: str) -> Iterator[dict[str, str]]:
        try:
            reader = csv.DictReader(io.StringIO(read(table).decode("utf-8-sig"), newline=""))
            if lacking := [name for name in columns if name not in (reader.fieldnames or ())]:
                raise InputError(f"{table} is missing, or lacks the column {lacking[0]}")
            for row in reader:
                if None in row or None in row.values():
                    raise InputError(f"{table}, line {reader.line_num}: wrong number of cells")
                yield row
        except (UnicodeError, csv.Error) as error:
            raise InputError(f"{table} is damaged: {error}") from None

    study, people, seats = None, {}, dict[str, dict[str, Participant]]()
    if definition := read("study.json"):
        study = _json(definition, "study.json").get("study")
        for row in rows("participants.csv", "participant_id", "withdrawn", "excluded"):
            # Whatever a spreadsheet has made of the cell, only a plain no lets someone in.
            has_withdrawn = row["withdrawn"].lower() not in ("false", "0")
            person = Participant(row["participant_id"], has_withdrawn, bool(row["excluded"]))
            people[person.id] = person
    for row in rows("seats.csv", "session_id", "robot", "participant_id"):
        if who := row["participant_id"]:
            if who not in people:
                raise InputError(f"participants.csv lacks {who}, who may have withdrawn")
            seats.setdefault(row["session_id"], {})[row["robot"]] = people[who]
    csv.field_size_limit(max(csv.field_size_limit(), 10_000_000))  # A cell holds the scenario.
    return {
        row["session_id"]: Origin(
            study,
            row["condition"] or None,
            row.get("phase") or None,
            "practice" if row.get("practice", "").lower() in ("true", "1") else None,
            seats.get(row["session_id"], {}),
        )
        for row in rows("sessions.csv", "session_id", "condition")
    }


class DataFolder:
    """A server's, with its database."""

    def __init__(self, root: Path, database: str | None) -> None:
        self._root = root
        self._database = database

    def origin(self, session: str, exported: Origin | None) -> Origin:
        """The database is newer than any export, so it has the last word if it is at hand."""
        path = self._root / "sessions" / f"{session}.json"
        try:
            tag = _json(path.read_bytes(), str(path)).get("tag") if path.exists() else None
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        tag = tag if isinstance(tag, dict) else {}
        if tag.get("preview") or "tutorial" in tag:
            return Origin(tag.get("study"), purpose="preview" if tag.get("preview") else "tutorial")
        if found := self._rounds.get(session) or exported:
            return found
        if "study" in tag:
            raise InputError(
                f"{self._root}: session {session} belongs to the study {tag['study']}, but the "
                "database has no such session, so who withdrew is not known; "
                "name the server's database with --database"
            )
        return Origin()

    @cached_property
    def _rounds(self) -> dict[str, Origin]:
        return _in_database(self._root, self._database)


def _in_database(root: Path, database: str | None) -> dict[str, Origin]:
    # Imported here, as bare recordings need no database.
    from sqlalchemy import select
    from sqlalchemy.exc import DBAPIError

    from teamcollab.studies import tables
    from teamcollab.studies.database import cause_of, database_url, open_engine, shown
    from teamcollab.studies.export.source import Source

    url, origins = database_url(database, root), {}
    if not database and not Path(url.database or "").is_file():
        return {}
    engine = open_engine(url, create=False)
    try:
        with engine.connect() as connection:
            names = connection.scalars(select(tables.studies.c.name)).all()
        for source in (Source(engine, name) for name in names):
            # Read before the people, so that everyone in a seat is among them.
            sessions = source.rows(tables.sessions, study=source.name)
            seats = {row["id"]: source.rows(tables.seats, session_id=row["id"]) for row in sessions}
            groups = source.rows(tables.groups, study=source.name)
            excluded = {group["id"] for group in groups if group["excluded"]}
            people = {
                row["id"]: Participant(
                    row["id"],
                    row["withdrawn_at"] is not None,
                    bool(row["excluded"]) or row["group_id"] in excluded,
                )
                for row in source.rows(tables.participants, study=source.name)
            }
            for row in sessions:
                phases = getattr(source.plans[row["definition"]].definition, "phases", {})
                phase = row.get("phase")
                origins[row["id"]] = Origin(
                    source.name,
                    row["condition"],
                    phase,
                    "practice" if phase and phases[phase].practice else None,
                    {seat["robot"]: people[seat["participant_id"]] for seat in seats[row["id"]]},
                )
    except DBAPIError as error:
        raise InputError(f"cannot read the database {shown(url)}: {cause_of(error)}") from None
    finally:
        engine.dispose()
    return origins


def _json(content: bytes, name: str) -> dict[str, Any]:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise InputError(f"{name} is damaged: it is not a JSON object")
    return data
