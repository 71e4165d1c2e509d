"""One round's recording as rows. It needs no database, so another process may do it."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from teamcollab.protocol import InputError, Result
from teamcollab.recording.tables.overview import SessionRow, level_cells, unreadable_session
from teamcollab.recording.tables.session import tabulate
from teamcollab.recording.tables.sheets import Sheets
from teamcollab.recording.tables.so_far import Context


@dataclass(frozen=True, slots=True)
class Recorded:
    path: Path
    context: Context
    step: int


@dataclass(frozen=True, slots=True)
class Tabulated:
    """What the rest of the export needs to know of a round."""

    problem: str | None
    result: Result | None = None
    ticks: int = 0
    in_person: Counter[str] = field(default_factory=Counter)


Tabulator = Callable[[Iterable[Recorded], Sheets], Generator[Tabulated, None, None]]
"""Adds each round's rows, in order."""


def tabulated(recorded: Recorded, sheets: Sheets) -> Tabulated:
    context, folder = recorded.context, recorded.path.parent
    try:
        so_far = tabulate(recorded.path, context, sheets, recorded.step)
    except InputError as error:
        problem = str(error).replace(str(folder), folder.name)
        cells = level_cells(context.levels, SessionRow.table, sheets)
        sheets.add(unreadable_session(context, problem), cells)
        return Tabulated(problem)
    return Tabulated(so_far.damage, so_far.result, so_far.tick, so_far.in_person)


def one_by_one(rounds: Iterable[Recorded], sheets: Sheets) -> Generator[Tabulated, None, None]:
    return (tabulated(each, sheets) for each in rounds)
