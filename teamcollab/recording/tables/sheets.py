"""CSV files and their codebook, both made from the declarations of their rows."""

import csv
import inspect
import json
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from types import NoneType, UnionType
from typing import IO, Annotated, Any, ClassVar, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict

# Spreadsheets also take the full-width forms of these signs.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_ROWS_IN_MEMORY = 50
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "text", datetime: "time"}


class Row(BaseModel):
    """A subclass declares a table. Its docstrings are the codebook's words.

    One that names a table which is already declared adds its columns to that.
    """

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid", defer_build=True)

    table: ClassVar[str]
    key: ClassVar[tuple[str, ...]]
    """The columns that tell its rows apart."""
    after: ClassVar[Mapping[str, str]] = {}
    """Where further columns go: each after the one that is given here, or the one before it."""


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


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: str
    description: str
    may_be_empty: bool = True
    values: str | None = None


class _Table:
    """Its rows wait in a file, because a later session may bring further columns."""

    def __init__(self, kind: type[Row], spool: IO[bytes]) -> None:
        self.kind = kind
        self.columns: dict[str, Column] = {}
        self._spool = spool
        self._shapes: dict[tuple[str, ...], int] = {}
        self._waiting: list[tuple[int, list[object]]] = []

    def add_column(self, column: Column, after: str | None = None) -> None:
        if known := self.columns.get(column.name):
            if column.description not in known.description:
                both = f"{known.description} Or: {column.description}"
                self.columns[column.name] = replace(known, description=both)
            return
        columns = list(self.columns.values())
        place = list(self.columns).index(after) + 1 if after in self.columns else len(columns)
        columns.insert(place, column)
        self.columns = {each.name: each for each in columns}

    def add(self, cells: Mapping[str, object]) -> None:
        shape = self._shapes.setdefault(tuple(cells), len(self._shapes))
        self._waiting.append((shape, list(map(_cell, cells.values()))))
        if len(self._waiting) >= _ROWS_IN_MEMORY:
            self._spill()

    def write(self, path: Path) -> None:
        self._spill()
        end = self._spool.tell()
        self._spool.seek(0)
        # A column that a row lacks takes the None that is put after its last cell.
        picks = [[s.index(n) if n in s else -1 for n in self.columns] for s in self._shapes]
        # Without the byte-order mark, Excel garbles every letter outside ASCII.
        with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            csv.writer(file).writerow(self.columns)
            # Quoted text stays in one cell where a spreadsheet splits at semicolons.
            writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
            while self._spool.tell() < end:
                for shape, cells in pickle.load(self._spool):
                    cells.append(None)
                    writer.writerow(map(cells.__getitem__, picks[shape]))
        self._spool.close()

    def codebook(self) -> Iterator[CodebookRow]:
        file = f"{self.kind.table}.csv"
        yield CodebookRow(file=file, description=_one_line(self.kind.__doc__))
        for name, column in self.columns.items():
            yield CodebookRow(
                file=file,
                column=name,
                type=column.type,
                in_key=name in self.kind.key,
                may_be_empty=column.may_be_empty or any(name not in each for each in self._shapes),
                values=column.values,
                description=column.description,
            )

    def _spill(self) -> None:
        pickle.dump(self._waiting, self._spool)
        self._waiting.clear()


class Sheets:
    """The tables of an export. One has the columns that any of its rows has."""

    def __init__(self, folder: Path, spools: ExitStack) -> None:
        self.counts: Counter[str] = Counter()
        self._folder = folder
        self._spools = spools
        self._tables: dict[str, _Table] = {}
        self._declared: set[type[Row]] = set()

    def declare(self, kind: type[Row]) -> None:
        """Have its table and columns written, with rows or without."""
        if kind in self._declared:
            return
        self._declared.add(kind)
        if kind.table not in self._tables:
            (self._folder / f"{kind.table}.csv").touch()
            spool = self._spools.enter_context(TemporaryFile(dir=self._folder))  # noqa: SIM115
            self._tables[kind.table] = _Table(kind, spool)
            self.counts[kind.table] = 0
        previous = None
        for column in _columns(kind):
            self._tables[kind.table].add_column(column, kind.after.get(column.name, previous))
            previous = column.name

    def add_column(self, table: str, column: Column) -> None:
        """One that no class declares, such as a task's measure."""
        self._tables[table].add_column(column)

    def add(self, row: Row, more: Mapping[str, object] | None = None) -> None:
        """`more` has its cells in further columns of its table."""
        self.declare(type(row))
        self._tables[row.table].add({**vars(row), **more} if more else vars(row))
        self.counts[row.table] += 1

    def write(self) -> None:
        self.declare(CodebookRow)
        for row in [row for table in self._tables.values() for row in table.codebook()]:
            self.add(row)
        for name, table in self._tables.items():
            table.write(self._folder / f"{name}.csv")


@contextmanager
def open_sheets(folder: Path, tables: Iterable[type[Row]]) -> Iterator[Sheets]:
    """The files are there from the start, and are filled at the end."""
    with ExitStack() as spools:
        sheets = Sheets(folder, spools)
        for kind in tables:
            sheets.declare(kind)
        (folder / f"{CodebookRow.table}.csv").touch()
        yield sheets
        sheets.write()


def inert(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running text as a formula.

    Text that has one gets another, so that taking one off always gives the original.

    >>> inert("=1+1"), inert("'tis"), inert("fine")
    ("'=1+1", "''tis", 'fine')
    """
    is_guarded = text.lstrip().startswith(_FORMULA_STARTS) or text.startswith("'")
    return f"'{text}" if is_guarded else text


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return inert(value.replace("\0", "\ufffd"))  # R stops reading a line at a NUL.
    return value.isoformat(timespec="milliseconds") if isinstance(value, datetime) else value


def _columns(kind: type[Row]) -> Iterator[Column]:
    for name, field in kind.model_fields.items():
        options = list(_options(field.annotation))
        values = [each for each in options if not isinstance(each, type)]
        types = {type(each) if each in values else each for each in options}
        yield Column(
            name,
            " or ".join(word for each, word in _TYPES.items() if each in types),
            _one_line(field.description),
            NoneType in types,
            " ".join(values) or None,
        )


def _options(annotation: Any) -> Iterator[Any]:
    """The types and the literal values that an annotation allows."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        yield from parts
    elif origin in (Union, UnionType, Annotated):
        for part in parts[:1] if origin is Annotated else parts:
            yield from _options(part)
    else:
        yield annotation


def _one_line(text: str | None) -> str:
    return " ".join(inspect.cleandoc(text or "").split())
