"""`teamcollab export`: a study, or plain recordings, as CSV tables."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from teamcollab.protocol import InputError

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from teamcollab.recording.tables.bundle import Bundle

StudyName = Annotated[
    str | None, typer.Option(metavar="NAME", help="Needed where there are several studies.")
]
Data = Annotated[
    Path, typer.Option(metavar="DIR", envvar="TEAMCOLLAB_DATA", help="The server's folder.")
]
Database = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="TEAMCOLLAB_DATABASE", help="The server's database."),
]
Jobs = Annotated[
    int, typer.Option(min=1, max=1024, help="Cores to use for a study. Live rounds need one.")
]
USUAL_DATA = Path("teamcollab-data")


def export(
    recordings: Annotated[
        list[Path] | None,
        typer.Argument(help="Recordings, or folders of them, to export with no study."),
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR|FILE.zip", help="An earlier export there is replaced.")
    ] = Path("teamcollab-export"),
    study: StudyName = None,
    data: Data = USUAL_DATA,
    database: Database = None,
    identities: Annotated[
        bool, typer.Option(help="Write the recruitment ids' table and the bonus list.")
    ] = True,
    with_recordings: Annotated[
        bool,
        typer.Option("--recordings/--no-recordings", help="Pack a study's recordings too."),
    ] = True,
    step: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time between a trajectory's rows.")
    ] = 0.5,
    jobs: Jobs = 1,
) -> None:
    """Write a study's data, or recordings, as CSV tables with a codebook."""
    if recordings:
        bundle = _export_recordings(recordings, study, out, step)
    else:
        options = {"identities": identities, "with_recordings": with_recordings, "step_s": step}
        bundle = _export_study(study, data.expanduser(), database, out, jobs, **options)
    for warning in bundle.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    for table, count in bundle.sheets.counts.items():
        print(f"{count:>10,}  {table}.csv")
    print(f"Wrote {out}. codebook.csv explains every column.", flush=True)


def _export_recordings(paths: list[Path], study: str | None, out: Path, step: float) -> "Bundle":
    from teamcollab.recording.tables.plain import export_recordings

    if study:
        raise InputError("give recordings or --study, not both")
    advice = "to export a study, write: teamcollab export --data DIR --study NAME"
    for path in paths:
        if not path.exists():
            raise InputError(f"there is no file or folder {path}; {advice}")
        if path.suffix.lower() in (".yaml", ".yml", ".sqlite"):
            raise InputError(f"{path.name} is not a recording; {advice}")
    bundle = export_recordings(paths, out, step)
    if any((path / "studies.sqlite").exists() for path in paths):
        bundle.warnings.append(f"These are the bare recordings, tutorials and all; {advice}")
    return bundle


def _export_study(
    study: str | None, data: Path, database: str | None, out: Path, jobs: int, **options: Any
) -> "Bundle":
    from teamcollab.experiments.batches.tabulating import tabulator
    from teamcollab.studies.export import export_study

    with server_data(data, database) as (engine, recordings):
        return export_study(engine, study, recordings, out, tabulator=tabulator(jobs), **options)


@contextmanager
def server_data(data: Path, database: str | None) -> Iterator[tuple["Engine", Path]]:
    """A server's database, and its folder of recordings."""
    from teamcollab.server.storage.data_folder import DataFolder
    from teamcollab.server.storage.last_start import read_last_start
    from teamcollab.server.study.pairing import contents_of, wrong_database
    from teamcollab.studies.database import database_url, open_engine

    recordings = data / "recordings"
    if not recordings.is_dir():
        raise InputError(f"{data} is not a server's data folder; name one with --data")
    folder, url = DataFolder(data), database_url(database, data)
    if problem := wrong_database(folder, read_last_start(folder), url, contents_of(url)):
        if not (database and database.strip()):
            raise InputError(f"--database: {problem}. Name the one to export.")
        print(f"Warning: {problem}.", file=sys.stderr)
    engine = open_engine(url, create=False)
    try:
        yield engine, recordings
    finally:
        engine.dispose()
