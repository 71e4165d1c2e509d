"""Where an export goes: a folder or a zip file, which changes only once the export is whole."""

import glob
import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from teamcollab.protocol import InputError
from teamcollab.recording.tables.files import open_sheets
from teamcollab.recording.tables.sheets import Row, Sheets

EXPORT_FORMAT = 1
MANIFEST = "export.json"
RECORDINGS = "recordings.zip"


@dataclass(frozen=True, slots=True)
class Bundle:
    sheets: Sheets
    folder: Path
    """For files other than tables."""
    warnings: list[str] = field(default_factory=list)
    is_simulated: bool = False


@contextmanager
def open_bundle(
    out: Path, tables: Iterable[type[Row]], simulated: bool | None = None
) -> Iterator[Bundle]:
    """An earlier export at `out` is replaced, but never real data by simulated. Nothing else is.

    A study says whether it is `simulated`. Bare recordings cannot tell.
    """
    is_zip = out.suffix.lower() == ".zip"
    try:
        if is_zip and out.exists() and not _is_zipped_export(out):
            raise _in_the_way(out)
        if not is_zip and out.is_file():
            raise InputError(f"{out} is a file; give a folder, or a name that ends in .zip")
        if simulated:
            _refuse_real(out, is_zip)
        home = out.parent if is_zip else out
        home.mkdir(parents=True, exist_ok=True)
        prefix = f".export-{out.name[:100]}-" if is_zip else ".export-"
        # A killed export's draft is hidden, and may hold identities that this one leaves out.
        for leftover in home.glob(glob.escape(prefix) + "?" * 8):
            shutil.rmtree(leftover, ignore_errors=True)
        with TemporaryDirectory(dir=home, prefix=prefix) as name:
            draft = Path(name)
            with open_sheets(draft, tables, simulated) as sheets:
                if not is_zip:
                    _require_room(draft, out)
                bundle = Bundle(sheets, draft, is_simulated=bool(simulated))
                yield bundle
            _write_manifest(bundle, simulated)
            if simulated:
                _refuse_real(out, is_zip)  # One may have been written there meanwhile.
            (_zip if is_zip else _move)(draft, out)
    except OSError as error:
        raise InputError(f"cannot write {error.filename or out}: {error.strerror}") from None


def _refuse_real(out: Path, is_zip: bool) -> None:
    try:
        if is_zip:
            with ZipFile(out) as archive:
                manifest = json.loads(archive.read(MANIFEST))
        else:
            manifest = json.loads((out / MANIFEST).read_bytes())
    except FileNotFoundError:
        return
    except (BadZipFile, ValueError, LookupError):
        manifest = None
    if not (isinstance(manifest, dict) and manifest.get("simulated") is True):
        raise InputError(
            f"{out} holds an export that is not simulated, which a dry run never replaces; "
            "use another --out"
        )


def _write_manifest(bundle: Bundle, simulated: bool | None) -> None:
    manifest = {
        "format": EXPORT_FORMAT,
        **({} if simulated is None else {"simulated": simulated}),
        "teamcollab": version("teamcollab"),
        "exported_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "files": sorted([MANIFEST, *(path.name for path in bundle.folder.iterdir())]),
        "rows": bundle.sheets.counts,
        "warnings": bundle.warnings,
    }
    (bundle.folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def _earlier_files(folder: Path) -> set[str]:
    try:
        listed = json.loads((folder / MANIFEST).read_bytes())["files"]
        return {path.name for path in folder.iterdir() if path.name in listed}
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return set()


def _require_room(draft: Path, out: Path) -> None:
    for name in sorted({MANIFEST, *(path.name for path in draft.iterdir())} - _earlier_files(out)):
        if (out / name).exists():
            raise _in_the_way(out / name)


def _move(draft: Path, out: Path) -> None:
    _require_room(draft, out)
    new = {path.name for path in draft.iterdir()}
    for name in _earlier_files(out) - new:
        (out / name).unlink()
    # The manifest first, so that a move that fails half way can be run again.
    for name in sorted(new, key=lambda name: name != MANIFEST):
        (draft / name).replace(out / name)


def _zip(draft: Path, out: Path) -> None:
    files = sorted(draft.iterdir())
    with ZipFile(draft / "all.zip", "w", ZIP_DEFLATED) as archive:
        for path in files:
            archive.write(path, path.name)
    (draft / "all.zip").replace(out)


def _is_zipped_export(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except BadZipFile:
        return False


def _in_the_way(path: Path) -> InputError:
    return InputError(f"{path} is in the way, and no export wrote it; use another --out")
