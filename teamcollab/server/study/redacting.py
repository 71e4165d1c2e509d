"""Redacting recordings in a process apart. In a thread, it would make live ticks late.

The process reads one order a line, and answers each with a line. It only ever writes a draft, which
the server puts in place. So one that outlives its server can do no harm, and it then soon ends.
"""

import asyncio
import contextlib
import sys
from pathlib import Path
from subprocess import PIPE

import psutil
from pydantic import BaseModel, TypeAdapter

from teamcollab.protocol import ControllerError, InputError
from teamcollab.protocol.reports import WARNING
from teamcollab.recording import redact
from teamcollab.recording.reader import checked_record, read_lines
from teamcollab.recording.records import ErrorRecord, NoteRecord, ResultRecord
from teamcollab.server.storage.disk import sync

_MOST_ANSWER_BYTES = 64_000_000


class _Order(BaseModel):
    recording: str
    draft: str
    robots: list[str] | None
    warnings: list[str]


class Ending(BaseModel):
    errors: tuple[ControllerError, ...]
    state_hash: str


class Remains(BaseModel):
    """What a redacted recording still says, of that which its session's file repeats."""

    errors: list[ControllerError] = []
    warnings: set[str] = set()
    """Of those that were asked about, the ones that it still holds."""
    ending: Ending | None = None


_ANSWER: TypeAdapter[Remains | str] = TypeAdapter(Remains | str)
"""A text says why it failed."""


class Redacting:
    """The process starts with the first recording, and serves until this is closed."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None

    async def in_place(self, path: Path, robots: list[str] | None, warnings: list[str]) -> Remains:
        """Raises InputError, or OSError, and then leaves the recording as it was."""
        draft = path.with_suffix(".part")
        await asyncio.to_thread(draft.unlink, missing_ok=True)
        order = _Order(recording=str(path), draft=str(draft), robots=robots, warnings=warnings)
        if isinstance(answer := await self._ask(order), str):
            raise InputError(answer)
        await asyncio.to_thread(_put_in_place, draft, path)
        return answer

    async def aclose(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")

    async def _ask(self, order: _Order) -> Remains | str:
        process = self._process = self._process or await _start()
        assert process.stdin
        assert process.stdout
        process.stdin.write(order.model_dump_json().encode() + b"\n")
        if (line := await process.stdout.readline()).endswith(b"\n"):
            return _ANSWER.validate_json(line)
        await self.aclose()
        return "the process that redacts it has stopped"


async def _start() -> asyncio.subprocess.Process:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=PIPE,
        stdout=PIPE,
        limit=_MOST_ANSWER_BYTES,
        start_new_session=True,  # Ctrl-C is for the server, which then ends this.
    )
    with contextlib.suppress(psutil.Error):
        psutil.Process(process.pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    return process


def _put_in_place(draft: Path, recording: Path) -> None:
    sync(draft)
    draft.replace(recording)
    sync(recording.parent)


def _carry_out(order: _Order) -> Remains | str:
    try:
        redact(order.recording, order.draft, order.robots, withdrawn=True)
        return _remains(Path(order.draft), order.warnings)
    except InputError as error:
        return str(error)


def _remains(recording: Path, warnings: list[str]) -> Remains:
    remains = Remains()
    for number, data in read_lines(recording):
        if data["record"] not in ("error", "note", "result"):
            continue
        match checked_record(number, data):
            case ErrorRecord(tick, robot, controller, message):
                remains.errors.append(ControllerError(tick, robot, controller, message))
            case NoteRecord(kind=kind, data=note) if kind == WARNING:
                remains.warnings.update(filter(str(note.get("message")).startswith, warnings))
            case ResultRecord(result=result):
                remains.ending = Ending(errors=result.errors, state_hash=result.state_hash)
    return remains


def _serve() -> None:
    # A user's task may print as it is replayed.
    with (
        contextlib.suppress(BrokenPipeError),
        open(sys.stdout.fileno(), "wb", closefd=False) as answers,
        contextlib.redirect_stdout(sys.stderr),
    ):
        for line in sys.stdin.buffer:
            answers.write(_ANSWER.dump_json(_carry_out(_Order.model_validate_json(line))) + b"\n")
            answers.flush()


if __name__ == "__main__":
    _serve()
