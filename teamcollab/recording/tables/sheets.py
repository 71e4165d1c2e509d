"""Tables, made from the declarations of their rows."""

import inspect
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict

# Spreadsheets also take the full-width forms of these signs.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_AS_THEY_ARE = frozenset((NoneType, bool, int, float))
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


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: str
    description: str
    may_be_empty: bool = True
    values: str | None = None


@dataclass(frozen=True, slots=True)
class Heading:
    table: str
    key: tuple[str, ...]
    description: str


Cells = tuple[tuple[str, ...], list[object]]
"""One row: its columns' names, and what is to be written in them."""


class Sheets:
    """Tables as they are filled. One has the columns that any of its rows has.

    These are kept in memory, and can be sent to the process that writes them.
    """

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._declared: set[type[Row]] = set()
        self._headings: list[Heading] = []
        self._columns: list[tuple[str, Column, str | None]] = []
        self._rows: dict[str, list[Cells]] = {}
        self._shapes: dict[tuple[str, ...], tuple[str, ...]] = {}

    def __getstate__(self) -> dict[str, Any]:
        """The other process may not have a task's own classes."""
        return vars(self) | {"_declared": set()}

    def declare(self, kind: type[Row]) -> None:
        """Have its table and columns written, with rows or without."""
        if kind in self._declared:
            return
        self._declared.add(kind)
        if kind.table not in self.counts:
            self._begin(Heading(kind.table, kind.key, _one_line(kind.__doc__)))
        previous = None
        for column in _columns(kind):
            self.add_column(kind.table, column, kind.after.get(column.name, previous))
            previous = column.name

    def add_column(self, table: str, column: Column, after: str | None = None) -> None:
        """Also for one that no class declares, such as a task's measure."""
        self._columns.append((table, column, after))

    def add(self, row: Row, more: Mapping[str, object] | None = None) -> None:
        """`more` has its cells in further columns of its table."""
        self.declare(type(row))
        cells = {**vars(row), **more} if more else vars(row)
        names = tuple(cells)
        values = [each if type(each) in _AS_THEY_ARE else _cell(each) for each in cells.values()]
        self._keep(row.table, [(self._shapes.setdefault(names, names), values)])

    def take(self, other: "Sheets") -> None:
        """As if all that was added to those had been added to these."""
        for heading in other._headings:
            if heading.table not in self.counts:
                self._begin(heading)
        for table, column, after in other._columns:
            self.add_column(table, column, after)
        for table, rows in other._rows.items():
            self._keep(table, rows)

    def _begin(self, heading: Heading) -> None:
        self.counts[heading.table] = 0
        self._headings.append(heading)

    def _keep(self, table: str, rows: list[Cells]) -> None:
        self.counts[table] += len(rows)
        self._rows.setdefault(table, []).extend(rows)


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
