"""A batch's journal: a JSON Lines file of finished sessions, from which the batch resumes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from teamcollab.experiments.conditions import Condition, Trial
from teamcollab.experiments.outcome import Outcome
from teamcollab.protocol import DEFAULT_TASK, InputError, Json
from teamcollab.world import newest_rules

JOURNAL_FORMAT = 1
_MAX_HEADER_BYTES = 50_000_000
_FOLDERS_THAT_PLAY = (
    "agentspeak",
    "cnl",
    "controllers",
    "eis",
    "experiments/oracle",
    "learning",
    "physics",
    "protocol",
    "session",
    "tasks",
    "world",
)


@dataclass(frozen=True)
class _Version:
    record: Literal["journal"]
    format: int


@dataclass(frozen=True)
class _Header(_Version):
    rules: int
    """The version of the first task's rules."""
    teamcollab: str
    pymunk: str
    source: str
    conditions: dict[str, Json]
    task_rules: dict[str, int] = field(default_factory=dict)
    """That of each other task in the batch."""

    def rules_of(self, task: str) -> int | None:
        return self.rules if task == DEFAULT_TASK else self.task_rules.get(task)


@dataclass(frozen=True)
class _Entry:
    condition: str
    seed: str
    outcome: Outcome


class Journal:
    """Raises InputError, and leaves the file as it is, unless it belongs to these conditions.

    The seeds may differ, so a batch can be extended. Failed sessions are never entered.
    Hold `locked` for as long as it is in use.
    """

    def __init__(self, path: Path, conditions: Sequence[Condition]) -> None:
        self.path = path
        self._entries = TypeAdapter(_Entry)
        self.outcomes: dict[tuple[str, str], Outcome] = {}
        self.other_code: str | None = None
        """What its sessions were played with, if that is not what would play them now."""
        self.has_other_rules = False
        self._stored_keys = {condition.key: condition.key for condition in conditions}
        self._tasks = sorted({condition.scenario.task for condition in conditions})
        header = _Header(
            record="journal",
            format=JOURNAL_FORMAT,
            rules=newest_rules().number,
            teamcollab=version("teamcollab"),
            pymunk=version("pymunk"),
            source=_source_digest(),
            conditions={condition.key: condition.description for condition in conditions},
            task_rules={
                task: newest_rules(task).number for task in self._tasks if task != DEFAULT_TASK
            },
        )
        try:
            if path.exists() and path.stat().st_size:
                self._read(header, conditions)
        except OSError as error:
            raise InputError(f"cannot use {path} as a journal: {error.strerror}") from None
        # With no session in it there is nothing to mix with, or to lose.
        if not self.outcomes:
            self._write(TypeAdapter(_Header).dump_json(header), "wb")

    def add(self, trial: Trial, outcome: Outcome) -> None:
        if outcome.result:
            entry = _Entry(self._stored_keys[trial.condition.key], trial.seed, outcome)
            self._write(self._entries.dump_json(entry, exclude={"outcome": {"broken"}}), "ab")

    def _write(self, line: bytes, mode: Literal["wb", "ab"]) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open(mode) as file:
                file.write(line + b"\n")
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror}") from None

    def _read(self, expected: _Header, conditions: Sequence[Condition]) -> None:
        with self.path.open("r+b") as file:
            header = self._parsed_header(file.readline(_MAX_HEADER_BYTES))
            lines = file.readlines()
            cut = lines.pop() if lines and not lines[-1].endswith(b"\n") else b""
            entries = [
                self._parsed_entry(n, line) for n, line in enumerate(lines, 2) if line.strip()
            ]
            if entries:
                self._stored_keys = self._matched(header, conditions)
                other_rules = _other_rules(header, expected, self._tasks)
                self.other_code = other_rules or _other_code(header, expected)
                self.has_other_rules = other_rules is not None
            keys = {stored: key for key, stored in self._stored_keys.items()}
            for entry in entries:
                self.outcomes[keys.get(entry.condition, ""), entry.seed] = entry.outcome
            if cut:
                file.truncate(file.tell() - len(cut))

    def _matched(self, header: _Header, conditions: Sequence[Condition]) -> dict[str, str]:
        """The journal's key for each condition's. A new setting or option changes the keys."""
        keys = {}
        for condition in conditions:
            # Its own key first, which spares a large grid from comparing every pair.
            found = []
            for key in sorted(header.conditions, key=lambda key: key != condition.key):
                found.append(condition.differences(header.conditions[key]))
                if not found[-1]:
                    keys[condition.key] = key
                    break
            else:
                raise self._other_batch(min(found, key=len, default=["teams"])[0])
        if unused := [each for key, each in header.conditions.items() if key not in keys.values()]:
            closest = min((condition.differences(unused[0]) for condition in conditions), key=len)
            raise self._other_batch([*closest, "conditions"][0])
        return keys

    def _other_batch(self, part: str) -> InputError:
        return InputError(
            f"{self.path} holds sessions played with different {part}; "
            "delete it to start again, or choose another --out or --journal"
        )

    def _parsed_header(self, line: bytes) -> _Header:
        try:
            text = line.decode("utf-8-sig")
            found = TypeAdapter(_Version).validate_json(text).format
            if found == JOURNAL_FORMAT:
                return TypeAdapter(_Header).validate_json(text)
        except ValueError:
            raise InputError(f"{self.path} is not a batch's journal; name another file") from None
        raise InputError(
            f"{self.path} has journal format {found}, and this TeamCollab reads "
            f"{JOURNAL_FORMAT}; upgrade it"
        )

    def _parsed_entry(self, number: int, line: bytes) -> _Entry:
        try:
            return self._entries.validate_json(line)
        except ValidationError:
            raise InputError(
                f"{self.path}, line {number} is damaged; delete that line to play it again"
            ) from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Two batches on one journal would each play, and record, the sessions that it lacks."""
    lock = FileLock(f"{path.absolute()}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another batch is using {path}; wait for it to end") from None
    except OSError as error:
        raise InputError(f"cannot use {path} as a journal: {error.strerror}") from None
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


@cache
def _source_digest() -> str:
    """In a checkout, a strategy can change while every version number stays."""
    package, digest = Path(__file__).parents[2], sha256()
    for folder in _FOLDERS_THAT_PLAY:
        for path in sorted((package / folder).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _other_rules(found: _Header, expected: _Header, tasks: Sequence[str]) -> str | None:
    for task in tasks:
        if (old := found.rules_of(task)) != (new := expected.rules_of(task)):
            return f"rules version {old} of {task}, not {new}"
    return None


def _other_code(found: _Header, expected: _Header) -> str | None:
    for label, old, new in (
        ("TeamCollab", found.teamcollab, expected.teamcollab),
        ("pymunk", found.pymunk, expected.pymunk),
    ):
        if old != new:
            return f"{label} {old}, not {new}"
    return "other TeamCollab source code" if found.source != expected.source else None
