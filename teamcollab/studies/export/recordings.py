"""A study's recordings, packed beside its tables, so that an export can be replayed."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select

from teamcollab.protocol import InputError
from teamcollab.recording import redact
from teamcollab.recording.tables.bundle import RECORDINGS, Bundle
from teamcollab.studies import tables
from teamcollab.studies.export.source import Source


def add_recordings(source: Source, recordings: Path, bundle: Bundle) -> None:
    """A withdrawal counts at once, though the server redacts a recording only after its session."""
    gone = select(tables.seats).join(tables.participants)
    withdrawn = source.query(gone.where(tables.participants.c.withdrawn_at.is_not(None)))
    with ZipFile(
        bundle.folder / RECORDINGS, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        for session in source.rows(tables.sessions, study=source.name):
            path = recordings / f"{session['id']}.jsonl"
            robots = [seat["robot"] for seat in withdrawn if seat["session_id"] == session["id"]]
            if not path.is_file():
                continue
            if not robots:
                archive.write(path, path.name)
                continue
            with TemporaryDirectory() as folder:
                try:
                    redact(path, Path(folder, path.name), robots, withdrawn=True)
                except InputError:
                    bundle.warnings.append(f"{RECORDINGS} lacks {path.name}: it cannot be redacted")
                else:
                    archive.write(Path(folder, path.name), path.name)
