"""Opening the studies' database, and working with it from an event loop."""

import asyncio
import logging
import os
import sqlite3
import ssl
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import (
    URL,
    Connection,
    Dialect,
    Engine,
    Table,
    bindparam,
    create_engine,
    event,
    inspect,
    make_url,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError

from teamcollab.protocol import InputError

T = TypeVar("T")

DEFAULT_FILE = "studies.sqlite"
_PATIENCE_S = 30
_ROWS_PER_STATEMENT = 50
_FORMS = "postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE"


def database_url(given: str | None, data_folder: Path) -> URL:
    if not (given and given.strip()):
        return URL.create("sqlite", database=str(data_folder / DEFAULT_FILE))
    try:
        url = make_url(given.strip())
    except (ArgumentError, ValueError):
        raise InputError(f"--database: write it as {_FORMS}") from None
    backend = url.drivername.lower().partition("+")[0]
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+pg8000")
    if backend != "sqlite" or url.database in (None, "", ":memory:"):
        raise InputError(f"--database: write it as {_FORMS}")
    return url.set(drivername="sqlite")


def shown(url: URL) -> str:
    """The address with no password, for messages."""
    if url.drivername == "sqlite":
        return str(Path(url.database or "").absolute())
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))


def open_engine(url: URL, *, create: bool = True) -> Engine:
    """An engine whose tables are up to date. The caller disposes of it."""
    engine = _sqlite(url, create) if url.drivername == "sqlite" else _postgresql(url)
    with _explaining_failure(engine), engine.begin() as connection:
        command.upgrade(migrations(connection), "head")
    return engine


@contextmanager
def looking_at(url: URL) -> Iterator[Connection | None]:
    """The database as it is, neither created nor upgraded. None if it has no tables yet."""
    if url.drivername == "sqlite" and not Path(url.database or "").is_file():
        yield None
        return
    engine = _sqlite(url, create=False) if url.drivername == "sqlite" else _postgresql(url)
    with _explaining_failure(engine), engine.connect() as connection:
        yield connection if inspect(connection).has_table("participants") else None
    engine.dispose()


@contextmanager
def _explaining_failure(engine: Engine) -> Iterator[None]:
    where = shown(engine.url)
    try:
        yield
    except CommandError:
        engine.dispose()
        raise InputError(f"the database {where} is from a newer TeamCollab; upgrade") from None
    except (DBAPIError, OSError) as error:
        engine.dispose()
        raise InputError(f"cannot use the database {where}: {cause_of(error)}") from None


def migrations(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "teamcollab.studies:migrations")
    return config


def cause_of(error: Exception) -> str:
    """The driver's own words. The whole error would quote the statement, and so someone's data."""
    cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
    detail = cause.args[0] if cause.args else None
    return str(detail.get("M") if isinstance(detail, dict) else cause)


def upsert(connection: Connection, table: Table, *rows: Mapping[str, Any]) -> None:
    """Rows with the same columns, and different keys."""
    dialect, names = connection.dialect, tuple(rows[0]) if rows else ()
    storing = [(n, table.c[n].type.dialect_impl(dialect).bind_processor(dialect)) for n in names]
    for start in range(0, len(rows), _ROWS_PER_STATEMENT):
        some = rows[start : start + _ROWS_PER_STATEMENT]
        values = tuple(store(row[n]) if store else row[n] for row in some for n, store in storing)
        connection.exec_driver_sql(_upsert_of(dialect, table, names, len(some)), values)


@lru_cache(maxsize=512)
def _upsert_of(dialect: Dialect, table: Table, names: tuple[str, ...], rows: int) -> str:
    """SQLAlchemy's own would be compiled anew each time, which costs more than running it."""
    columns = ", ".join(f'"{name}"' for name in names)
    values = ", ".join(f"({', '.join(f':{name}_{n}' for name in names)})" for n in range(rows))
    keys = ", ".join(f'"{column.name}"' for column in table.primary_key)
    changes = ", ".join(f'"{name}" = excluded."{name}"' for name in names)
    statement = text(
        f'INSERT INTO "{table.name}" ({columns}) VALUES {values} '
        f"ON CONFLICT ({keys}) DO UPDATE SET {changes}"
    )
    types = {f"{name}_{n}": table.c[name].type for n in range(rows) for name in names}
    typed = statement.bindparams(*(bindparam(key, type_=each) for key, each in types.items()))
    return str(typed.compile(dialect=dialect))


class Database:
    """One thread does all the work, in the order in which it was asked for."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")

    def run(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Queue `work` now, as one transaction."""
        return asyncio.get_running_loop().run_in_executor(self._thread, self.run_now, work)

    def run_now(self, work: Callable[[Connection], T]) -> T:
        with self.engine.begin() as connection:
            return work(connection)

    def close(self) -> None:
        self._thread.shutdown()
        self.engine.dispose()


def _sqlite(url: URL, create: bool) -> Engine:
    path = Path(url.database or "")
    if not (create or path.is_file()):
        raise InputError(f"there is no database {path}; name the server's --data or --database")
    try:
        # It will hold recruitment ids, so it is for its owner's eyes alone.
        os.close(os.open(path, os.O_CREAT | os.O_RDONLY, 0o600))
    except OSError as error:
        raise InputError(f"cannot use the database {path}: {error.strerror}") from None
    engine = create_engine(url, connect_args={"timeout": _PATIENCE_S}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def _set_up(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")

    return engine


def _postgresql(url: URL) -> Engine:
    # Hosted databases hand out addresses with libpq's `sslmode`, which pg8000 spells otherwise.
    contexts = {"disable": False, "prefer": None, "allow": None, "require": True}
    mode = str(url.query.get("sslmode", "prefer"))
    if unknown := sorted(set(url.query) - {"sslmode", "unix_sock", "application_name"}):
        raise InputError(f"--database: take {', '.join(unknown)} out of the address")
    if mode not in (*contexts, "verify-ca", "verify-full"):
        raise InputError(f"--database: sslmode cannot be {mode!r}; try require or verify-full")
    context = contexts[mode] if mode in contexts else ssl.create_default_context()
    # It logs a traceback for each dead connection that it replaces, which is routine.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    try:
        return create_engine(
            url.difference_update_query(["sslmode"]),
            connect_args={"timeout": _PATIENCE_S, "ssl_context": context},
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise InputError("PostgreSQL needs a driver: install 'teamcollab[postgres]'") from None
