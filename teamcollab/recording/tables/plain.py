"""The export of recordings that belong to no study."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from teamcollab.protocol import InputError
from teamcollab.recording.tables.bundle import Bundle, open_bundle
from teamcollab.recording.tables.session import (
    DEFAULT_STEP_S,
    SESSION_TABLES,
    step_ticks,
    tabulate,
)
from teamcollab.recording.tables.so_far import Context

_SUFFIXES = (".jsonl", ".partial")


def export_recordings(sources: Sequence[Path], out: Path, step_s: float = DEFAULT_STEP_S) -> Bundle:
    """Sources are files, or folders to search. What is no recording in a folder is passed over."""
    step, paths = step_ticks(step_s), _found(sources)
    taken: set[str] = set()
    with open_bundle(out, SESSION_TABLES) as bundle:
        for path in paths:
            is_cut_off = path.suffix.lower() == ".partial"
            whole = path.with_suffix("").with_suffix(".jsonl") if is_cut_off else None
            if whole in paths and path not in sources:
                bundle.warnings.append(f"Left out: {path.name} was cut off, and then played again")
                continue
            names = (path.stem if n == 1 else f"{path.stem}~{n}" for n in count(1))
            session_id = next(name for name in names if name not in taken)
            try:
                so_far = tabulate(path, Context(session_id), bundle.sheets, step)
            except InputError as error:
                cause = str(error) if path.name in str(error) else f"{path.name}: {error}"
                if path in sources:
                    raise InputError(cause) from None
                bundle.warnings.append(f"Left out: {cause}")
                continue
            taken.add(session_id)
            if is_cut_off:
                bundle.warnings.append(f"{path.name} was cut off, and counts as far as it got")
            if so_far.damage:
                bundle.warnings.append(f"{path.name} is read only in part: {so_far.damage}")
            if so_far.warning and so_far.warning not in bundle.warnings:
                bundle.warnings.append(so_far.warning)
            if so_far.result and so_far.result.failure:
                bundle.warnings.append(
                    f"{path.name} ended as its task raised; its status is failed"
                )
        if not taken:
            raise InputError(f"there is no recording in {', '.join(map(str, sources))}")
    return bundle


def _found(sources: Sequence[Path]) -> list[Path]:
    paths: dict[Path, Path] = {}
    for source in sources:
        if not source.exists():
            raise InputError(f"there is no file or folder {source}")
        inside = (p for p in source.rglob("*") if p.suffix.lower() in _SUFFIXES and p.is_file())
        for path in sorted(inside) if source.is_dir() else [source]:
            paths.setdefault(path.resolve(), path)
    return list(paths.values())
