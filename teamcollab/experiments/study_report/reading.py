"""The columns of an export that a report uses. Those that older exports lack have defaults."""

import csv
import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import ClassVar, TypeVar
from zipfile import BadZipFile, ZipFile
from zipfile import Path as ZipPath

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import explain
from teamcollab.recording.reader import MAX_LINE_BYTES
from teamcollab.recording.tables.bundle import EXPORT_FORMAT, MANIFEST
from teamcollab.studies.definition import Outcome
from teamcollab.studies.plan import Plan
from teamcollab.studies.values import Name

_STUDY = "study.json"
M = TypeVar("M", bound=BaseModel)


class Line(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    table: ClassVar[str]
    may_be_absent: ClassVar[bool] = False


L = TypeVar("L", bound=Line)


class Figures(Line):
    """A line whose other columns depend on the task."""

    model_config = ConfigDict(extra="allow")

    def figure(self, column: str) -> float | None:
        return number((self.model_extra or {}).get(column))


class Participant(Line):
    table = "participants"

    participant_id: str
    definition: int
    group_id: str | None = None
    cell: str | None = None
    outcome: Outcome | None = None
    reason: str | None = None
    step: str
    withdrawn: bool
    excluded: str | None = None
    consented_at: AwareDatetime
    ended_at: AwareDatetime | None = None
    dropouts: int
    bonus: float


class Group(Line):
    table = "groups"

    group_id: str
    cell: str
    status: str
    filled: bool
    excluded: str | None = None


class Step(Line):
    table = "steps"

    participant_id: str
    step: str
    entered_at: AwareDatetime


class Session(Figures):
    table = "sessions"

    session_id: str
    group_id: str
    round: int
    condition: str
    phase: str | None = None
    practice: bool = False
    status: str
    problem: str | None = None
    script_missed: str | None = None


class Seat(Line):
    table = "seats"

    session_id: str
    robot: str
    participant_id: str | None = None
    person_s: float
    hidden_s: float = 0
    idle_s: float = 0
    mean_delay_ms: float = 0


class Control(Line):
    table = "control"

    session_id: str
    robot: str
    from_tick: int
    until_tick: int
    controlled_by: str
    controller: str | None = None


class Note(Line):
    table = "notes"

    session_id: str
    robot: str
    kind: str


class StaffLoss(Line):
    table = "staff_losses"
    may_be_absent = True

    session_id: str
    robot: str
    cause: str
    outcome: str | None = None


class Fluency(Figures):
    table = "fluency"
    may_be_absent = True

    session_id: str


class SurveyAnswer(Line):
    table = "survey_answers"

    participant_id: str
    step: str
    survey: str
    stage: str
    round: int | None = None
    question: str
    item: str | None = None
    value: str | None = None
    definition: int | None = None


class ProbeAnswer(Line):
    table = "probe_answers"

    session_id: str
    participant_id: str
    probe: str
    occurrence: int
    outcome: str
    question: str
    value: str | None = None
    response_s: float | None = None


class QuizAttempt(Line):
    table = "quiz_attempts"
    may_be_absent = True

    participant_id: str
    step: str
    attempt: int
    passed: bool


class _Manifest(BaseModel):
    format: int
    exported_at: AwareDatetime
    simulated: bool = False


class _Frozen(BaseModel):
    study: Name
    definitions: dict[int, Plan] = Field(min_length=1)


class Export:
    def __init__(self, folder: Path | ZipPath) -> None:
        self._folder = folder
        manifest = self._json(MANIFEST, _Manifest)
        if manifest.format > EXPORT_FORMAT:
            raise InputError(
                f"the export has format {manifest.format}, and this TeamCollab reads up to "
                f"{EXPORT_FORMAT}; upgrade it"
            )
        if not (folder / _STUDY).is_file():
            raise InputError(f"the export has no {_STUDY}, so it is of recordings, not of a study")
        frozen = self._json(_STUDY, _Frozen)
        self.name, self.plans = frozen.study, dict(sorted(frozen.definitions.items()))
        self.exported_at, self.is_simulated = manifest.exported_at, manifest.simulated

    def has(self, kind: type[Line]) -> bool:
        return (self._folder / f"{kind.table}.csv").is_file()

    def lines(self, kind: type[L]) -> Iterator[L]:
        name = f"{kind.table}.csv"
        if not self.has(kind):
            if kind.may_be_absent:
                return
            raise InputError(f"the export has no {name}; export the study again")
        csv.field_size_limit(2 * MAX_LINE_BYTES)
        with _readable(name), (self._folder / name).open(encoding="utf-8-sig", newline="") as file:
            for index, cells in enumerate(csv.DictReader(file), 2):
                # An apostrophe guards text that a spreadsheet would take for a formula.
                given = {key: cell.removeprefix("'") for key, cell in cells.items() if key and cell}
                try:
                    yield kind.model_validate(given)
                except ValidationError as error:
                    raise InputError(f"{name}, row {index}: {explain(error)}") from None

    def _json(self, name: str, kind: type[M]) -> M:
        with _readable(name):
            data = json.loads((self._folder / name).read_bytes())
        try:
            return kind.model_validate(data)
        except ValidationError as error:
            raise InputError(f"{name}: {explain(error)}") from None


@contextmanager
def open_export(path: Path) -> Iterator[Export]:
    """A folder or a zip file. One that was zipped again may have a folder at its top."""
    with ExitStack() as stack:
        places: list[Path | ZipPath] = [path]
        if not path.is_dir():
            with _readable(str(path)):
                top = ZipPath(stack.enter_context(ZipFile(path)))
            places = [top, *top.iterdir()]
        folder = next((each for each in places if (each / MANIFEST).is_file()), None)
        if folder is None:
            raise InputError(f"{path} is not an export: it has no {MANIFEST}")
        yield Export(folder)


def number(text: str | None) -> float | None:
    """
    >>> number("-2.5"), number("nan"), number("other"), number(None)
    (-2.5, None, None, None)
    """
    try:
        value = float(text or "")
    except ValueError:
        return None
    return value if abs(value) < 1e100 else None


@contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    except (ValueError, csv.Error, BadZipFile, zlib.error) as error:
        raise InputError(f"cannot read {name}: {error}") from None
