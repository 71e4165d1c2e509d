"""Tables as CSV files, with their codebook."""

import csv
import pickle
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, ClassVar

from teamcollab.recording.tables.sheets import Cells, Column, Heading, Row, Sheets

_ROWS_IN_MEMORY = 50
_SIMULATED = Column(
    "simulated",
    "boolean",
    "Whether the row is from a dry run, in which programs stand in for the participants, and "
    "answer surveys and probes at random.",
    may_be_empty=False,
)
_NOT_REAL = "SIMULATED: no person took part, and all answers are random. "


class CodebookRow(Row):
    """One row for each table, with no `column`, and then one for each of its columns."""

    table: ClassVar = "codebook"
    key: ClassVar = ("file", "column")

    file: str
    """The table's file."""
    column: str | None = None
    """The column's name."""
    type: str | None = None
    """What it holds. Times are ISO 8601, in UTC."""
    in_key: bool | None = None
    """Whether it is among the columns that together tell the table's rows apart."""
    may_be_empty: bool | None = None
    """Whether a cell may be empty."""
    values: str | None = None
    """The possible values, where they are fixed."""
    description: str
    """What it means."""


class _Table:
    """Its rows wait in a file, because a later session may bring further columns."""

    def __init__(self, heading: Heading, spool: IO[bytes], simulated: bool | None) -> None:
        self._heading = heading
        self._columns: dict[str, Column] = {}
        self._spool = spool
        self._marks = {} if simulated is None else {_SIMULATED: simulated}
        self._shapes: set[tuple[str, ...]] = set()
        self._waiting: list[Cells] = []

    def add_column(self, column: Column, after: str | None) -> None:
        if known := self._columns.get(column.name):
            if column.description not in known.description:
                both = f"{known.description} Or: {column.description}"
                self._columns[column.name] = replace(known, description=both)
            return
        columns = list(self._columns.values())
        place = list(self._columns).index(after) + 1 if after in self._columns else len(columns)
        columns.insert(place, column)
        self._columns = {each.name: each for each in columns}

    def add(self, rows: list[Cells]) -> None:
        self._shapes.update(names for names, _ in rows)
        self._waiting += rows
        if len(self._waiting) >= _ROWS_IN_MEMORY:
            self._spill()

    def write(self, path: Path) -> None:
        self._spill()
        end = self._spool.tell()
        self._spool.seek(0)
        # Each row's cells are followed by the marks, and by a None for any column that it lacks.
        marks, tail = [each.name for each in self._marks], [*self._marks.values(), None]
        names = [*self._columns, *marks]
        picks = {
            shape: [has.index(name) if name in has else -1 for name in names]
            for shape in self._shapes
            for has in [(*shape, *marks)]
        }
        # Without the byte-order mark, Excel garbles every letter outside ASCII.
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            file.write("\ufeff")
            csv.writer(file).writerow(names)
            # Quoted text stays in one cell where a spreadsheet splits at semicolons.
            writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
            while self._spool.tell() < end:
                for shape, cells in pickle.load(self._spool):
                    cells += tail
                    writer.writerow(map(cells.__getitem__, picks[shape]))
        self._spool.close()

    def codebook(self) -> Iterator[CodebookRow]:
        file = f"{self._heading.table}.csv"
        warning = _NOT_REAL if self._marks.get(_SIMULATED) else ""
        yield CodebookRow(file=file, description=warning + self._heading.description)
        for column in (*self._columns.values(), *self._marks):
            name = column.name
            is_lacked = name in self._columns and any(name not in each for each in self._shapes)
            yield CodebookRow(
                file=file,
                column=name,
                type=column.type,
                in_key=name in self._heading.key,
                may_be_empty=column.may_be_empty or is_lacked,
                values=column.values,
                description=column.description,
            )

    def _spill(self) -> None:
        pickle.dump(self._waiting, self._spool)
        self._waiting.clear()


class _Files(Sheets):
    def __init__(self, folder: Path, spools: ExitStack, simulated: bool | None) -> None:
        super().__init__()
        self._folder = folder
        self._spools = spools
        self._simulated = simulated
        self._tables: dict[str, _Table] = {}

    def add_column(self, table: str, column: Column, after: str | None = None) -> None:
        self._tables[table].add_column(column, after)

    def write(self) -> None:
        self.declare(CodebookRow)
        for row in [row for table in self._tables.values() for row in table.codebook()]:
            self.add(row)
        for name, table in self._tables.items():
            table.write(self._folder / f"{name}.csv")

    def _begin(self, heading: Heading) -> None:
        super()._begin(heading)
        (self._folder / f"{heading.table}.csv").touch()
        spool = self._spools.enter_context(TemporaryFile(dir=self._folder))  # noqa: SIM115
        self._tables[heading.table] = _Table(heading, spool, self._simulated)

    def _keep(self, table: str, rows: list[Cells]) -> None:
        self.counts[table] += len(rows)
        self._tables[table].add(rows)


@contextmanager
def open_sheets(
    folder: Path, tables: Iterable[type[Row]], simulated: bool | None = None
) -> Iterator[Sheets]:
    """The files are there from the start, and are filled at the end.

    Unless `simulated` is None, it is the last column of each.
    """
    with ExitStack() as spools:
        sheets = _Files(folder, spools, simulated)
        for kind in tables:
            sheets.declare(kind)
        (folder / f"{CodebookRow.table}.csv").touch()
        yield sheets
        sheets.write()
