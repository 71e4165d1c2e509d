"""The recordings that some files, folders, servers' data folders and exports hold."""

import filecmp
import shutil
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from zipfile import BadZipFile, ZipFile
from zipfile import Path as ZipPath

from teamcollab.learning.imitation.origins import DataFolder, Origin, in_export
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.json_files import parse_json
from teamcollab.protocol.user_input.settings import within
from teamcollab.recording.tables.bundle import EXPORT_FORMAT, MANIFEST, RECORDINGS

_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError)


@dataclass(slots=True)
class Found:
    """One session's recording."""

    session: str
    path: Path
    """In an export, its name there."""
    is_named: bool = False
    """It was given itself, and not met in a folder."""
    archive: ZipFile | None = None
    origin: Origin = field(default_factory=Origin)

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        if self.archive is None:
            yield self.path
            return
        with TemporaryDirectory() as folder:
            try:
                path = self.archive.extract(self.path.name, folder)
            except _ZIP_FAULTS as error:
                raise InputError(f"cut short or damaged ({error})") from None
            yield Path(path)


@dataclass(frozen=True, slots=True)
class _Export:
    source: Path
    made_at: str
    is_simulated: bool
    origins: dict[str, Origin]
    archive: ZipFile | None

    def recency(self) -> tuple[str, int]:
        """Times are in whole seconds, and a withdrawal is never undone."""
        people = (person for origin in self.origins.values() for person in origin.people.values())
        return self.made_at, sum(person.has_withdrawn for person in people)


def find(
    sources: Sequence[Path], database: str | None, files: ExitStack, warnings: list[str]
) -> list[Found]:
    """A session that an export and a data folder both hold is found once."""
    loose: dict[Path, Found] = {}
    exports: list[_Export] = []
    for source in sources:
        if not source.exists():
            raise InputError(f"there is no file or folder {source}")
        if source.suffix.lower() in (".yaml", ".yml", ".sqlite", ".csv", ".demos", ".policy"):
            raise InputError(
                f"{source} is not a recording; give recordings, a server's data folder or an export"
            )
        if source.suffix.lower() == ".zip" or (source / MANIFEST).is_file():
            exports.append(_export(source, files, warnings))
            continue
        for path in sorted(source.rglob("*.jsonl")) if source.is_dir() else [source]:
            loose.setdefault(path.resolve(), Found(path.stem, path, is_named=path == source))
        for inner in sorted(manifest.parent for manifest in source.rglob(MANIFEST)):
            if inner.resolve() not in map(Path.resolve, sources):
                warnings.append(f"{inner} is an export, which is read only if you name it")
    exported, packed = _merged(exports)
    folders: dict[Path, DataFolder] = {}
    known = {session: origin for session, (_, origin) in exported.items()}
    for path, each in loose.items():
        root = path.parent.parent
        is_served = (root / "sessions").is_dir() or (root / "studies.sqlite").is_file()
        if database or (path.parent.name == "recordings" and is_served):
            folder = folders.setdefault(root, DataFolder(root, database))
            each.origin = folder.origin(each.session, known.get(each.session))
        else:
            each.origin = known.get(each.session, each.origin)
        packed.pop(each.session, None)
    for each in packed.values():
        each.origin = known[each.session]
    found = [*loose.values(), *packed.values()]
    _require_recordings(exported, {each.session for each in found}, warnings)
    return _once_each(found)


def _merged(exports: list[_Export]) -> tuple[dict[str, tuple[Path, Origin]], dict[str, Found]]:
    """By session. The newest export has the last word, as it knows best who withdrew."""
    exported: dict[str, tuple[Path, Origin]] = {}
    packed: dict[str, Found] = {}
    simulated: dict[tuple[str, int], str] = {}
    for export in sorted(exports, key=_Export.recency):
        source, archive = export.source, export.archive
        members = {each.filename: each for each in archive.infolist()} if archive else {}
        for session, origin in export.origins.items():
            name, member = session, members.get(f"{session}.jsonl")
            if member and export.is_simulated:
                # Every dry run numbers its sessions from 1, so only their content tells them apart.
                free = str(source / session) if session in exported else session
                name = simulated.setdefault((session, member.CRC), free)
            exported[name] = source, origin
            if member:
                packed[name] = Found(name, source / RECORDINGS / member.filename, True, archive)
    return exported, packed


def _require_recordings(
    exported: dict[str, tuple[Path, Origin]], held: set[str], warnings: list[str]
) -> None:
    for export in dict.fromkeys(path for path, _ in exported.values()):
        sessions = [session for session, (path, _) in exported.items() if path == export]
        if held.isdisjoint(sessions):
            raise InputError(
                f"{export} holds no recordings; export the study again, or give the server's "
                "data folder or the recordings as well"
            )
        if lacking := [session for session in sessions if session not in held]:
            warnings.append(
                f"{export}: no recording was found for {len(lacking)} of its {len(sessions)} "
                f"sessions, such as {lacking[0]}"
            )


def _once_each(found: list[Found]) -> list[Found]:
    """A study's session is one wherever it lies. Others may share a name, unless one is a copy."""
    kept: dict[str, Found] = {}
    namesakes: dict[str, list[Path]] = defaultdict(list)
    for each in found:
        first = kept.setdefault(each.session, each)
        if first is not each and not (first.origin.study or each.origin.study):
            if any(_is_copy(each, path) for path in [first.path, *namesakes[each.session]]):
                continue
            namesakes[each.session].append(each.path)
            each.session = str(each.path.with_suffix(""))
            kept[each.session] = each
        elif each.origin.study and not first.origin.study:
            kept[each.session] = each
    return list(kept.values())


def _is_copy(found: Found, other: Path) -> bool:
    try:
        return filecmp.cmp(found.path, other, shallow=False)
    except OSError:
        return False  # Reading it will say why.


def _top(archive: ZipFile) -> ZipPath:
    """Zipping a folder by hand puts its files one level down."""
    top = ZipPath(archive)
    inner = [each for each in top.iterdir() if each.is_dir() and (each / MANIFEST).exists()]
    return inner[0] if len(inner) == 1 and not (top / MANIFEST).exists() else top


def _export(source: Path, files: ExitStack, warnings: list[str]) -> _Export:
    try:
        with within(str(source)):
            root = source if source.is_dir() else _top(files.enter_context(ZipFile(source)))

            def read(name: str) -> bytes:
                return (root / name).read_bytes() if (root / name).exists() else b""

            if not (root / MANIFEST).exists():
                is_part = source.name == RECORDINGS
                advice = "give the export that it came in" if is_part else "unzip any recordings"
                raise InputError(f"not an export: it has no {MANIFEST}; {advice}")
            manifest = parse_json(read(MANIFEST), MANIFEST)
            version = manifest.get("format") if isinstance(manifest, dict) else None
            if version != EXPORT_FORMAT:
                raise InputError(f"export format {version} is not one that this TeamCollab reads")
            if is_simulated := bool(manifest.get("simulated")):
                warnings.append(f"{source} is from a dry run: its people are stand-ins")
            origins, archive = in_export(read), None
            if (root / RECORDINGS).exists():
                # A zip within a zip cannot be searched where it lies.
                with (root / RECORDINGS).open("rb") as packed:
                    copy = files.enter_context(TemporaryFile())  # noqa: SIM115
                    shutil.copyfileobj(packed, copy)
                archive = files.enter_context(ZipFile(copy))
            made_at = str(manifest.get("exported_at", ""))
            return _Export(source, made_at, is_simulated, origins, archive)
    except _ZIP_FAULTS as error:
        raise InputError(f"{source}: a zip file is cut short or damaged ({error})") from None
    except OSError as error:
        raise InputError(f"cannot read {error.filename or source}: {error.strerror}") from None
