"""Keeping a study's definition with its data, and deciding which edits may follow."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import URL, Connection, delete, insert, select, update

from teamcollab.protocol import InputError
from teamcollab.studies import tables
from teamcollab.studies.assignment import Design
from teamcollab.studies.database import open_engine
from teamcollab.studies.path import StudyPath
from teamcollab.studies.plan import Plan

_OPERATIONAL = (
    *("assignment.cap", "bonus", "device", "endings", "ids", "limits", "revision", "title"),
    *("lobby.groups", "lobby.hold_start", "lobby.timeout_s", "picture_hosts"),
)
_LISTED_KEYS = 5


@dataclass
class Standing:
    """A study's row, with the number of the definition in force."""

    definition: int
    secret: str
    is_open: bool
    holds_start: bool
    link_salts: dict[str, str] = field(default_factory=dict)


def freeze(connection: Connection, plan: Plan) -> Standing:
    """Store the plan if it is new. Raises InputError where it does not fit the data so far."""
    study, definitions = plan.definition, tables.definitions
    this_study = tables.studies.c.name == study.name
    number, earlier = latest(connection, study.name)
    if earlier is None:
        row = {"name": study.name, "secret": secrets.token_hex(16), "is_open": True}
        connection.execute(insert(tables.studies), row | {"holds_start": study.lobby.hold_start})
    elif earlier.definition.lobby.hold_start != study.lobby.hold_start:
        change = update(tables.studies).where(this_study)
        connection.execute(change.values(holds_start=study.lobby.hold_start))
    if earlier is None or changes(earlier, plan):
        if earlier and _has_data(connection, study.name):
            _check_edit(earlier, plan)
        else:
            connection.execute(delete(definitions).where(definitions.c.study == study.name))
            number = 0
        number += 1
        frozen = {"plan": plan.model_dump(mode="json"), "created_at": datetime.now(UTC)}
        connection.execute(insert(definitions), {"study": study.name, "number": number} | frozen)
    stored = connection.execute(select(tables.studies).where(this_study)).one()
    salts = stored.link_salts or {}
    return Standing(number, stored.secret, stored.is_open, stored.holds_start, salts)


def latest(connection: Connection, name: str) -> tuple[int, Plan | None]:
    definitions = tables.definitions
    query = select(definitions).where(definitions.c.study == name)
    if (row := connection.execute(query.order_by(definitions.c.number.desc())).first()) is None:
        return 0, None
    try:
        return row.number, Plan.model_validate(row.plan)
    except ValidationError:
        raise InputError(f"the study {name} was stored by a newer TeamCollab; upgrade") from None


def begun_plan(url: URL, name: str) -> Plan | None:
    """The plan in force, if the study has data. No database is created."""
    if url.drivername == "sqlite" and not Path(url.database or "").is_file():
        return None
    engine = open_engine(url, create=False)
    try:
        with engine.connect() as connection:
            return plan_with_data(connection, name)
    finally:
        engine.dispose()


def plan_with_data(connection: Connection, name: str) -> Plan | None:
    return latest(connection, name)[1] if _has_data(connection, name) else None


def changes(earlier: Plan, later: Plan) -> list[str]:
    """The keys that differ, as the study file would spell them."""
    keys = _differences(earlier.model_dump(mode="json"), later.model_dump(mode="json"), "")
    is_reordered = list(earlier.definition.phases) != list(later.definition.phases)
    keys = chain(["phases"] if is_reordered else [], keys)
    return list(dict.fromkeys(key.removeprefix("definition.") for key in keys))


def _differences(old: object, new: object, key: str) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in {**old, **new}:
            yield from _differences(old.get(name), new.get(name), f"{key}.{name}".lstrip("."))
    elif old != new:
        yield key


def _has_data(connection: Connection, name: str) -> bool:
    query = select(tables.participants.c.id).where(tables.participants.c.study == name)
    return connection.execute(query.limit(1)).first() is not None


def _shape(plan: Plan) -> object:
    """What the stored steps, groups and places mean nothing without."""
    design = Design(plan)
    return {
        cell: (
            design.people(cell),
            [(each.setup_name, each.is_practice) for each in design.rounds(cell)],
            [stop.key for stop in StudyPath(plan, cell).stops],
        )
        for cell in design.cells
    }


def _without_echoes(keys: list[str]) -> list[str]:
    """A change to a `set` shows again in the scenario of each round that it reaches."""
    written = {key.partition(".set.")[2] for key in (f".{key}" for key in keys)} - {""}
    return [key for key in keys if key.partition(".scenario.")[2] not in written]


def _check_edit(earlier: Plan, later: Plan) -> None:
    edited = [
        key
        for key in changes(earlier, later)
        if not any(key == free or key.startswith(f"{free}.") for free in _OPERATIONAL)
        # Release 0.1.0 served no pictures, so it froze none.
        if earlier.pictures or not key.startswith("pictures.")
    ]
    named = _without_echoes(edited)
    listed = ", ".join(named[:_LISTED_KEYS]) + (" and more" if named[_LISTED_KEYS:] else "")
    opening = f"the study {later.definition.name} has data, and this has changed: {listed}."
    revision = earlier.definition.revision
    if _shape(earlier) != _shape(later):
        raise InputError(
            f"{opening} Its steps, conditions, phases and group sizes must stay as they are: "
            "undo the edit, or give it a new name to start afresh"
        )
    if edited and later.definition.revision <= revision:
        raise InputError(
            f"{opening} Undo the edit; or give it a new name to start afresh; "
            f"or add 'revision: {revision + 1}' to go on with the same data"
        )
