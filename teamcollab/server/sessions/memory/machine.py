"""How much memory is left on this machine, or in the container or service that we run in."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_MOST_RESERVE = 500_000_000


@dataclass(frozen=True, slots=True)
class Supply:
    total: int
    available: int

    @property
    def reserve(self) -> int:
        """With less than this available, the system is about to stall or to kill something."""
        return min(self.total // 25, _MOST_RESERVE)


@dataclass(frozen=True, slots=True)
class _Layout:
    """The names in one version of Linux's control groups."""

    mount: str
    limit: str
    usage: str
    cache: tuple[str, str]


_VERSION_1 = _Layout(
    "sys/fs/cgroup/memory",
    "memory.limit_in_bytes",
    "memory.usage_in_bytes",
    ("total_active_file", "total_inactive_file"),
)
_VERSION_2 = _Layout(
    "sys/fs/cgroup", "memory.max", "memory.current", ("active_file", "inactive_file")
)


def tightest_supply(root: Path = Path("/")) -> Supply:
    memory = psutil.virtual_memory()
    supplies = [Supply(memory.total, memory.available)]
    for folder, layout in _groups(root):
        # A group with no limit has no such file, or "max" in it, or a huge number.
        with suppress(OSError, ValueError, KeyError):
            if (limit := int((folder / layout.limit).read_text())) < memory.total:
                stat = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                # Cached files count as used, but are given up on demand.
                cache = sum(int(stat[name]) for name in layout.cache)
                used = int((folder / layout.usage).read_text()) - cache
                supplies.append(Supply(limit, limit - used))
    return min(supplies, key=lambda supply: supply.available - supply.reserve)


def _groups(root: Path) -> Iterator[tuple[Path, _Layout]]:
    """Ours, and each above it. A container may have its own mounted at the top."""
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "memory" in controllers.split(","):
                layout, own = _VERSION_1 if controllers else _VERSION_2, Path(path.lstrip("/"))
                for group in (own, *own.parents):
                    yield root / layout.mount / group, layout
