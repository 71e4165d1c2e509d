"""Reading a recording, whole or cut off."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import from_json

from teamcollab.protocol import InputError, Json, Result
from teamcollab.protocol.user_input.settings import explain
from teamcollab.recording.records import RECORDING_FORMAT, Header, Record, ResultRecord, to_record

MAX_LINE_BYTES = 2_000_000

Line = tuple[int, Json]
"""A line's number and its JSON."""


class DamagedError(InputError):
    """A line of a recording is not a valid record."""


class GarbledError(DamagedError):
    """A line is not even a JSON object, which no difference of versions explains."""


class NotARecordingError(InputError):
    """The file does not begin with a header."""


class NewerFormatError(InputError):
    """The recording was written by a later TeamCollab."""


@dataclass(frozen=True, slots=True)
class Recording:
    header: Header
    records: tuple[Record, ...]
    """Every record after the header."""

    @property
    def result(self) -> Result | None:
        """None where the recording stops before the session's end."""
        last = self.records[-1] if self.records else None
        return last.result if isinstance(last, ResultRecord) else None


def read_recording(path: str | Path) -> Recording:
    """Raises InputError, naming the line, for a file that is not a sound recording."""
    lines = read_lines(Path(path))
    header = checked_header(*next(lines))
    return Recording(header, tuple(checked_record(*line) for line in lines))


def read_lines(path: Path) -> Iterator[Line]:
    """The header's is first. A last line that was cut is left out."""
    return with_header_checked(parsed_lines(raw_lines(path)), path.name)


def with_header_checked(lines: Iterator[Line], name: str) -> Iterator[Line]:
    try:
        number, header = next(lines, (0, {}))
    except DamagedError:
        number, header = 0, {}
    if header.get("record") != "header" or not isinstance(header.get("format"), int | float):
        raise NotARecordingError(
            f"{name} is not a TeamCollab recording: "
            "its first line should be a header, as JSON in UTF-8"
        )
    if header["format"] > RECORDING_FORMAT:
        raise NewerFormatError(
            f"{name} has recording format {header['format']}, and this TeamCollab reads "
            f"up to {RECORDING_FORMAT}; upgrade it"
        )
    yield number, header
    yield from lines


def checked_record(number: int, data: Json) -> Record:
    try:
        return to_record(data)
    except ValidationError as error:
        raise DamagedError(f"line {number}: {explain(error)}") from None


def checked_header(number: int, data: Json) -> Header:
    header = checked_record(number, data)
    if not isinstance(header, Header) or set(header.seats) != set(header.scenario.robot_names):
        raise DamagedError(f"line {number}: the header's seats are not the scenario's robots")
    return replace(header, seats=dict(sorted(header.seats.items())))


def raw_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Only the last can lack its line break."""
    try:
        with path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 1):
                if len(line) == MAX_LINE_BYTES and not line.endswith(b"\n"):
                    raise GarbledError(f"line {number} is over {MAX_LINE_BYTES:,} bytes long")
                yield number, line
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def parsed_line(number: int, line: bytes) -> Json | None:
    """None for a line that is blank, or was cut short."""
    try:
        text = line.decode("utf-8-sig").strip()
        data = from_json(text) if text else None
    except ValueError as error:
        if not line.endswith(b"\n"):
            return None
        raise GarbledError(f"line {number} is not JSON: {error}") from None
    if text and not isinstance(data, dict):
        raise GarbledError(f"line {number} is not a record")
    return data


def parsed_lines(lines: Iterator[tuple[int, bytes]]) -> Iterator[Line]:
    for number, line in lines:
        if (data := parsed_line(number, line)) is not None:
            yield number, data
