"""Many controllers named at once, as a pool of partners or a cross-play takes them."""

import json
import re
from glob import escape, glob
from pathlib import Path

from teamcollab.controllers.registry import Registry
from teamcollab.controllers.teams import file_loaders
from teamcollab.protocol import InputError, Seat

_WILDCARD = re.compile(r"[*?\[]")


def is_checkpoints(reference: str, folder: Path) -> bool:
    """Whether this names a folder or a pattern. Raises InputError for one that can never match."""
    path = folder / reference
    try:
        if not reference or reference.lower() in Registry().names() or path.is_file():
            return False
        if path.is_dir():
            return True
    except (OSError, ValueError):
        return False
    if wildcard := _WILDCARD.search(reference):
        fixed = Path(reference[: wildcard.end()]).parent
        if not (folder / fixed).is_dir():
            raise InputError(f"there is no folder {fixed}")
        if path.suffix.lower() not in ("", *file_loaders()) and not _WILDCARD.search(path.suffix):
            raise InputError(f"the pattern {reference} can match no {checkpoint_kinds()} file")
        return True
    if re.search(r"[/\\]", reference) and ":" not in path.name and not path.suffix:
        raise InputError(f"there is no folder {reference}")
    return False


def checkpoints(reference: str, folder: Path) -> list[str]:
    """The saved policies that a folder or a pattern holds now, with 9 before 10."""
    pattern = str(Path(escape(reference), "*")) if (folder / reference).is_dir() else reference
    found = glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    saved = (Path(each) for each in found if Path(each).suffix.lower() in file_loaders())
    return sorted((each.as_posix() for each in saved), key=_numbers_by_size)


def checkpoint_kinds() -> str:
    return " or ".join(sorted(file_loaders()))


def with_options(name: str, seat: Seat) -> str:
    """A name that tells the seat from its controller's others.

    >>> with_options("bayes", Seat(controller="bayes", options={"threshold": 0.7}))
    'bayes(threshold=0.7)'
    """
    given = seat.options | ({"role": seat.role} if seat.role else {})
    texts = (
        f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for key, value in given.items()
    )
    return f"{name}({', '.join(texts)})" if given else name


def _numbers_by_size(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(30), name), name
