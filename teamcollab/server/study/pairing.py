"""Whether a database and a data folder belong together. Looking changes neither."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import URL, func, inspect, select
from sqlalchemy.exc import DBAPIError

from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.storage.last_start import LastStart, recent_study_sessions
from teamcollab.studies import tables
from teamcollab.studies.database import Database, database_url, looking_at, shown, upsert


@dataclass(frozen=True)
class Contents:
    """Only what the first tables held too, as the database may not have been upgraded."""

    under_way: dict[str, int]
    """For each study that has participants, how many have no outcome yet."""
    starts: dict[str, int]
    """By data folder."""
    sessions: dict[str, list[str]]
    """Each study's rounds, oldest first."""
    participants: set[str]


def contents_of(url: URL) -> Contents:
    found = Contents({}, {}, {}, set())
    with looking_at(url) as connection:
        if connection is None:
            return found
        people, sessions = tables.participants.c, tables.sessions.c
        unended = select(people.study, func.count() - func.count(people.outcome))
        found.under_way.update(connection.execute(unended.group_by(people.study)).all())
        found.participants.update(connection.scalars(select(people.id)))
        for study, id in connection.execute(select(sessions.study, sessions.id).order_by("id")):
            found.sessions.setdefault(study, []).append(id)
        if inspect(connection).has_table(tables.data_folders.name):
            found.starts.update(connection.execute(select(tables.data_folders)).all())
    return found


def wrong_database(
    data: DataFolder, last: LastStart | None, url: URL, found: Contents
) -> str | None:
    """Why this is not the database that the folder's studies are in."""
    own = database_url(None, data.root)
    if last and last.starts:
        is_right = found.starts.get(last.folder_id, 0) >= last.starts
        may_leave_own = not (last.database or is_own(data, url) or contents_of(own).participants)
        if is_right or may_leave_own:
            return None
        if last.folder_id in found.starts:
            cause = "is an older copy"
        else:
            cause = "is a different one" if found.starts or found.participants else "is empty"
        return (
            f"this data folder was last served with the database {last.database or shown(own)}, "
            f"and {shown(url)} {cause}"
        )
    # A round that ended unplayed may be one that a crash kept out of the database.
    recent = recent_study_sessions(data)
    newest = next((s for s in recent if s.info.tick or s.info.status != "finished"), None)
    if newest and newest.tag:
        study = newest.tag["study"]
        is_round_known = newest.info.id in found.sessions.get(study, ())
        if not (is_round_known or newest.tag.get("tutorial") in found.participants):
            return f"this data folder has sessions of the study {study} that {shown(url)} lacks"
    elif not found.participants and contents_of(own).participants:
        return f"this data folder's participants are in {shown(own)}, and {shown(url)} has none"
    return None


def recorded_elsewhere(data: DataFolder, found: Contents, studies: Iterable[str]) -> list[str]:
    """Those whose latest round is not in this folder."""
    here = set(data.session_ids())
    return [name for name in studies if not here.issuperset(found.sessions.get(name, [])[-1:])]


def counted(database: Database, data: DataFolder, start: LastStart) -> LastStart:
    """Count a start in the database. The folder's count follows, so it is never ahead."""
    row = {"id": start.folder_id, "starts": start.starts + 1}
    try:
        database.run_now(lambda connection: upsert(connection, tables.data_folders, row))
    except DBAPIError:  # A full disk, say. The study's own writes will report it.
        return start
    url = database.engine.url
    address = None if is_own(data, url) else shown(url)
    return start.model_copy(update={"starts": row["starts"], "database": address})


def is_own(data: DataFolder, url: URL) -> bool:
    return shown(url) == shown(database_url(None, data.root))
