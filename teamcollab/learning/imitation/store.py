"""A `.demos` file: a zip of numpy arrays and one JSON index, so that loading it runs no code."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import prod
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any, Literal, overload
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from teamcollab.learning.fit import Numbering
from teamcollab.learning.imitation.steps import Cause
from teamcollab.learning.imitation.symmetry import Symmetry
from teamcollab.learning.interface import Interface
from teamcollab.learning.saved import Saved, parse_saved
from teamcollab.protocol import InputError, Settings
from teamcollab.protocol.user_input.settings import within

SUFFIX = ".demos"
INDEX = "index.json"
_MAX_INDEX_BYTES = 200_000_000
_ADVICE = "make it with `teamcollab demonstrations`"
_CHUNK_BYTES = 65_536
_VIEW_TYPES = {"vector": np.float32, "occupancy": np.int8, "camera": np.uint8}

Layouts = dict[str, tuple[np.dtype[Any], tuple[int, ...]]]


class EpisodeInfo(Settings):
    """One unbroken spell of one holder in one seat."""

    session: str
    scenario: str
    seed: str
    robot: str
    holder: str
    """`human`, `remote` or a controller's name."""
    participant: str | None = None
    condition: str | None = None
    phase: str | None = None
    steps: int = Field(ge=1, le=10_000_000)
    ended_by: str | None = None
    """How the session ended, if this spell lasted to its end."""


class Index(Saved):
    format: Literal[1] = 1
    numbering: Numbering
    shapes: dict[str, tuple[int, ...]]
    """Of one observation, for each view."""
    symmetries: list[Symmetry]
    """Those that every session's map has."""
    reward: str
    episodes: list[EpisodeInfo] = Field(min_length=1)
    recorded_actions: int
    unmapped: dict[Cause, dict[str, int]]
    left_out: dict[str, int]
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class Episode:
    """Each array has a row for each step."""

    info: EpisodeInfo
    observations: Any
    """An array, or a dictionary of them for several views."""
    masks: NDArray[np.int8]
    actions: NDArray[Any]
    rewards: NDArray[np.float64]
    ticks: NDArray[np.int32]
    """When each step began."""
    mapped: NDArray[np.bool_]
    """False where something that was done in the step did not map."""


def layouts(numbering: Numbering, shapes: Mapping[str, tuple[int, ...]]) -> Layouts:
    """The type of each array, and the shape of one of its rows."""
    count = len(numbering.trained_for().actions)
    is_continuous = numbering.interface.movement == "continuous"
    found: dict[str, tuple[Any, tuple[int, ...]]] = {
        **{view: (_VIEW_TYPES[view], shapes[view]) for view in numbering.interface.observation},
        "masks": (np.int8, (count,)),
        "actions": (np.float32, (2 + count,)) if is_continuous else (np.int64, ()),
        "rewards": (np.float64, ()),
        "ticks": (np.int32, ()),
        "mapped": (np.bool_, ()),
    }
    return {name: (np.dtype(kind), shape) for name, (kind, shape) in found.items()}


def write_array(
    archive: ZipFile, episode: int, name: str, layout: Layouts, rows: int, source: IO[bytes]
) -> None:
    """Copies the next rows of `source`, a little at a time."""
    kind, shape = layout[name]
    header = {"descr": kind.str, "fortran_order": False, "shape": (rows, *shape)}
    with archive.open(_member(episode, name), "w", force_zip64=True) as file:
        np.lib.format.write_array_header_1_0(file, header)
        left = rows * prod(shape) * kind.itemsize
        while chunk := source.read(min(left, _CHUNK_BYTES)):
            file.write(chunk)
            left -= len(chunk)


class Demonstrations(Sequence[Episode]):
    """Episodes are read from disk one at a time, and checked as they are."""

    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path = path
        self.name = name or path.name
        with self._opened() as archive:
            if INDEX not in archive.namelist():
                raise InputError(f"not demonstrations: it has no {INDEX}; {_ADVICE}")
            if archive.getinfo(INDEX).file_size > _MAX_INDEX_BYTES:
                raise InputError(f"its index is over the limit of {_MAX_INDEX_BYTES:,} bytes")
            content = archive.read(INDEX)
        self._index = index = parse_saved(content, Index, self.name, "demonstrations")
        self.numbering = index.numbering
        self.interface: Interface = index.numbering.interface
        fit = index.numbering.trained_for()
        self.feature_names, self.action_names = tuple(fit.features), tuple(fit.actions)
        self.episodes = index.episodes
        self.steps = sum(each.steps for each in index.episodes)
        self.unmapped = {cause: sum(names.values()) for cause, names in index.unmapped.items()}
        """How many recorded actions did not map, by cause."""
        self.symmetries = set(index.symmetries)
        self.left_out = index.left_out
        self.warnings = index.warnings
        shapes = index.shapes | {"vector": (len(fit.features),)}
        if lacking := [view for view in self.interface.observation if view not in shapes]:
            raise InputError(f"{self.name}: shapes lacks {lacking[0]}")
        self._layouts = layouts(index.numbering, shapes)

    def __len__(self) -> int:
        return len(self.episodes)

    @overload
    def __getitem__(self, number: int) -> Episode: ...

    @overload
    def __getitem__(self, number: slice) -> list[Episode]: ...

    def __getitem__(self, number: int | slice) -> Episode | list[Episode]:
        wanted = range(len(self))[number]
        with self._opened() as archive:
            if isinstance(wanted, int):
                return self._episode(archive, wanted)
            return [self._episode(archive, each) for each in wanted]

    def __iter__(self) -> Iterator[Episode]:
        with self._opened() as archive:
            for number in range(len(self)):
                yield self._episode(archive, number)

    def summary(self) -> str:
        index = self._index
        sessions = len({each.session for each in self.episodes})
        holders = ", ".join(Counter(each.holder for each in self.episodes))
        lines = [
            f"Steps: {self.steps:,}. Episodes: {len(self):,}. Sessions: {sessions:,}. "
            f"Played by: {holders}.",
            f"Of {index.recorded_actions:,} recorded actions, "
            f"{sum(self.unmapped.values()):,} did not map.",
        ]
        for cause, names in index.unmapped.items():
            commonest = ", ".join(f"{name} {n:,}" for name, n in Counter(names).most_common(4))
            more = ", ..." * (len(names) > 4)
            lines.append(f"{self.unmapped[cause]:>10,}  {cause}: {commonest}{more}")
        if self.left_out:
            lines += ["Left out:", *(f"{n:>10,}  {why}" for why, n in self.left_out.items())]
        return "\n".join(lines)

    @contextmanager
    def _opened(self) -> Iterator[ZipFile]:
        try:
            with within(self.name), ZipFile(self.path) as archive:
                yield archive
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
            with self.path.open("rb") as file:
                is_zip = file.read(2) == b"PK"
            cause = f"cut short or damaged ({error})" if is_zip else "not demonstrations"
            raise InputError(f"{self.name}: {cause}; {_ADVICE}") from None
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}") from None

    def _episode(self, archive: ZipFile, number: int) -> Episode:
        info = self.episodes[number]
        arrays = {name: self._array(archive, number, name) for name in self._layouts}
        views = {view: arrays.pop(view) for view in self.interface.observation}
        if "vector" in views and np.abs(views["vector"]).max() > 1.001:
            raise InputError(f"{_member(number, 'vector')} has a number outside -1 to 1")
        chosen = labels_of(arrays["actions"])
        is_known = (chosen >= 0) & (chosen < len(self.action_names))
        is_possible = is_known & (arrays["masks"][np.arange(info.steps), chosen * is_known] == 1)
        if not is_possible.all():
            step = int(is_possible.argmin())
            raise InputError(
                f"{_member(number, 'actions')}: step {step} has action {chosen[step]}, which "
                + ("its mask rules out" if is_known[step] else "does not exist")
            )
        return Episode(info, views if len(views) > 1 else views.popitem()[1], **arrays)

    def _array(self, archive: ZipFile, number: int, name: str) -> NDArray[Any]:
        member, (kind, row) = _member(number, name), self._layouts[name]
        shape = self.episodes[number].steps, *row
        try:
            with archive.open(member) as file:
                np.lib.format.read_magic(file)
                found, is_fortran, stored = np.lib.format.read_array_header_1_0(file)
                if (found, stored) != (shape, kind):
                    raise InputError(f"{member} should be {kind} {shape}, not {stored} {found}")
                data = bytearray(file.read(prod(shape) * kind.itemsize + 1))
                array = np.frombuffer(data, kind).reshape(shape, order="F" if is_fortran else "C")
        except KeyError:
            raise InputError(f"{member} is missing") from None
        except InputError:
            raise
        except (ValueError, SyntaxError, TokenError):
            raise InputError(f"{member} is cut short, or is not a numpy array") from None
        if kind.kind == "f" and not np.isfinite(array).all():
            raise InputError(f"{member} has a number that is not finite")
        return array


def labels_of(actions: NDArray[Any]) -> NDArray[np.int64]:
    """Each step's place in `action_names`, with continuous movement too."""
    return actions if actions.ndim == 1 else actions[:, 2:].argmax(1)


def load_demonstrations(path: str | Path) -> Demonstrations:
    return Demonstrations(Path(path))


def _member(episode: int, name: str) -> str:
    return f"{episode}/{name}.npy"
