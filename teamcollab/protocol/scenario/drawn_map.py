"""A floor plan drawn in characters, and the walls, rooms, zones and doors that it stands for."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from teamcollab.protocol.scenario.floor_plan import Door, Map, Room, Zone
from teamcollab.protocol.scenario.rules import ONCE_EACH
from teamcollab.protocol.scenario.values import (
    MAX_NAME_CHARACTERS,
    MAX_ROOMS,
    MAX_SIDE_M,
    MAX_WALLS,
    ROBOT_NAMES,
    Name,
    Number,
    Wall,
    Who,
    Whole,
)
from teamcollab.protocol.user_input.settings import (
    InputError,
    Settings,
    explain,
    fold_keys,
    quote,
    within,
)

Cell = tuple[int, int]
"""A character's row and column, from 0."""

_WALL, _FLOOR = "#", "."
_BLANKS = str.maketrans({" ": _FLOOR, "\N{NO-BREAK SPACE}": _FLOOR})


class Mark(Settings):
    """What a character stands for: a room, unless it names a zone or says something of a door."""

    room: Name | None = None
    admits: Whole | None = Field(default=None, ge=1, le=len(ROBOT_NAMES))
    private: bool = False
    zone: Name | None = None
    door: Name | None = None
    open: bool | None = None
    opens_for: Who | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return {"room": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if bool(self.room or self.admits or self.private) + bool(self.zone) + self.is_door > 1:
            raise ValueError("a character is a room, a zone or a door, and not two of them")
        return self

    @property
    def is_door(self) -> bool:
        return (self.door, self.open, self.opens_for) != (None, None, None)


_USUAL_MARKS = {"o": Mark(), "+": Mark(open=True), "=": Mark(open=False, opens_for=())}


class DrawnMap(Settings):
    drawing: Annotated[str, Field(max_length=50_000)]
    """Lines of `#` for walls, `o` for rooms, `+` and `=` for doors and `.` for other floor."""
    cell: Number = Field(default=1, ge=0.25, le=10)
    """Metres from one character to the next."""
    legend: Annotated[dict[str, Mark], ONCE_EACH] = Field(default={}, max_length=2 * MAX_ROOMS)
    """What other characters stand for, in either letter case."""

    @field_validator("legend", mode="before")
    @classmethod
    def _has_each_letter_once(cls, legend: Any) -> Any:
        for key in map(str, legend if isinstance(legend, dict) else ()):
            if key.isupper() and key.lower() in legend:
                raise ValueError(
                    f"{quote(key)} and {quote(key.lower())} are one character; change one"
                )
        return legend

    @field_validator("legend")
    @classmethod
    def _has_single_characters(cls, legend: dict[str, Mark]) -> dict[str, Mark]:
        for key in legend:
            if len(key) != 1 or key in (_WALL, _FLOOR):
                raise ValueError(f"{quote(key)} cannot be drawn; use one letter or digit")
        return legend

    @classmethod
    def hint_for(cls, key: str) -> str:
        if key in Map.model_fields:
            return "a drawing gives the size, walls and rooms; edit it, or scale it with 'cell'"
        return super().hint_for(key)

    @field_validator("drawing", mode="before")
    @classmethod
    def _has_lines(cls, value: Any) -> Any:
        # Without the bar, YAML takes the lines for comments, or joins them.
        if not isinstance(value, str) or "\n" not in value.strip():
            raise ValueError("write 'drawing: |', with the lines indented below it")
        return value

    def as_map(self) -> Map:
        with within("drawing"):
            return _Grid(self.drawing, self.cell, self.legend).as_map()


def is_drawn(map: object) -> bool:
    """Whether what was written under `map` is a drawing, and not a size with walls and rooms."""
    return isinstance(map, dict) and "drawing" in fold_keys(map)


class _Grid:
    def __init__(self, drawing: str, cell: float, legend: Mapping[str, Mark]) -> None:
        lines = [line.strip().translate(_BLANKS) for line in drawing.strip().splitlines()]
        self._lines = [line for line in lines if line]
        self._cell = cell
        self._own_marks = list(legend)
        self._legend = {**legend, **{k: m for k, m in _USUAL_MARKS.items() if k not in legend}}
        self._zone_marks = [key for key, mark in self._legend.items() if mark.zone]
        self._door_marks = [key for key, mark in self._legend.items() if mark.is_door]
        self._last_row, self._last_column = len(self._lines) - 1, len(self._lines[0]) - 1
        self._marks = {
            (row, column): mark.lower()
            for row, line in enumerate(self._lines)
            for column, mark in enumerate(line)
        }

    def as_map(self) -> Map:
        self._check_marks()
        width, height = self._metres(self._last_column), self._metres(self._last_row)
        if min(width, height) < 2 or max(width, height) > MAX_SIDE_M:
            raise InputError(
                f"it is {width:g} x {height:g} m, and each side may be 2 to {MAX_SIDE_M} m; "
                "change it or 'cell'"
            )
        reachable = self._floor_around_goal()
        rooms, walls = tuple(self._rooms(reachable)), tuple(self._walls())
        if not 1 <= len(rooms) <= MAX_ROOMS:
            raise InputError(f"it has {len(rooms)} rooms; draw 1 to {MAX_ROOMS}, as blocks of o")
        if len(walls) > MAX_WALLS:
            raise InputError(f"it has {len(walls)} straight walls, and may have {MAX_WALLS}")
        plan = {"width": width, "height": height, "walls": walls, "rooms": rooms}
        try:
            more = {"zones": tuple(self._zones(reachable)), "doors": tuple(self._doors(rooms))}
            return Map.model_validate(plan | more)
        except ValidationError as error:
            raise InputError(explain(error)) from None

    def _check_marks(self) -> None:
        for cell, mark in self._marks.items():
            if mark not in (_WALL, _FLOOR) and mark not in self._legend:
                raise InputError(
                    f"{_place(cell)} is {quote(mark)}; "
                    "use # for a wall, the letter o for a room and . for other floor, "
                    "or say what it stands for under 'legend'"
                )
        for key in self._own_marks:
            if key not in self._marks.values():
                raise InputError(f"the legend has {quote(key)}, but it is drawn nowhere")
        for number, line in enumerate(self._lines, 1):
            if len(line) != self._last_column + 1:
                raise InputError(
                    f"row {number} has {len(line)} characters, but row 1 has "
                    f"{self._last_column + 1}; make them all as long"
                )
        for cell, mark in self._marks.items():
            if mark != _WALL and self._is_on_edge(cell):
                raise InputError(f"{_place(cell)} is a gap in the outer wall; draw # all round")

    def _floor_around_goal(self) -> set[Cell]:
        floor = [_FLOOR, *self._legend]
        for cell, mark in self._marks.items():
            if mark in self._zone_marks[:1]:
                return self._joined_to(cell, floor)
        # With an even number of rows or columns, the centre lies between characters.
        rows = self._last_row // 2, (self._last_row + 1) // 2
        columns = self._last_column // 2, (self._last_column + 1) // 2
        for cell in ((row, column) for row in rows for column in columns):
            if self._marks[cell] == _WALL:
                raise InputError(f"{_place(cell)} is a wall, but the goal is there, at the centre")
        return self._joined_to((rows[0], columns[0]), floor)

    def _blocks(self, marks: list[str]) -> Iterator[tuple[Cell, range, range]]:
        """Each patch of one character: its first cell, and the rows and columns that it spans."""
        taken: set[Cell] = set()
        for cell, mark in self._marks.items():
            if mark in marks and cell not in taken:
                block = self._joined_to(cell, [mark])
                taken |= block
                rows, columns = (range(min(n), max(n) + 1) for n in zip(*block, strict=True))
                yield cell, rows, columns

    def _rooms(self, reachable: set[Cell]) -> Iterator[Room]:
        marks = [key for key in self._legend if key not in self._zone_marks + self._door_marks]
        for cell, rows, columns in self._blocks(marks):
            mark = self._legend[self._marks[cell]]
            edges = self._edges("room", cell, rows, columns, reachable)
            yield Room(**edges, name=mark.room, admits=mark.admits, private=mark.private)

    def _zones(self, reachable: set[Cell]) -> Iterator[Zone]:
        """In the legend's order, because the first is the goal unless the scenario says."""
        for key in self._zone_marks:
            for cell, rows, columns in self._blocks([key]):
                edges = self._edges("zone", cell, rows, columns, reachable)
                yield Zone(**edges, name=self._legend[key].zone or "")

    def _edges(
        self, noun: str, first: Cell, rows: range, columns: range, reachable: set[Cell]
    ) -> dict[str, Any]:
        own = [self._marks[first], *(self._zone_marks if noun == "room" else ())]
        if any(self._marks[row, column] not in own for row in rows for column in columns):
            raise InputError(
                f"the {noun} at {_place(first)} is no rectangle; write . or + in doorways, "
                "and . between one rectangle and the next"
            )
        if first not in reachable:
            raise InputError(f"the {noun} at {_place(first)} is walled in; leave a gap as a door")

        def margin(beside: Iterator[Cell]) -> float:
            """It reaches up to a wall that stands beside it."""
            solid = _WALL, *self._door_marks
            return 1 if any(self._marks[cell] in solid for cell in beside) else 0.5

        top = rows[0] - margin((rows[0] - 1, column) for column in columns)
        bottom = rows[-1] + margin((rows[-1] + 1, column) for column in columns)
        left = columns[0] - margin((row, columns[0] - 1) for row in rows)
        right = columns[-1] + margin((row, columns[-1] + 1) for row in rows)
        (west, south), (east, north) = self._point(bottom, left), self._point(top, right)
        return {"x": (west, east), "y": (south, north)}

    def _doors(self, rooms: tuple[Room, ...]) -> Iterator[Door]:
        """One that the legend does not name is called after its room."""
        names = {mark.door for mark in self._legend.values()}
        for cell, rows, columns in self._blocks(self._door_marks):
            mark, (row, column) = self._legend[self._marks[cell]], cell
            ends = [((row, column - 1), (row, columns[-1] + 1))] * (len(rows) == 1)
            ends += [((row - 1, column), (rows[-1] + 1, column))] * (len(columns) == 1)
            posts = [pair for pair in ends if all(self._marks[end] == _WALL for end in pair)]
            if not posts:
                raise InputError(f"the door at {_place(cell)} needs a # at each end")
            span = *self._point(*posts[0][0]), *self._point(*posts[0][1])
            door = Door(
                name="door", span=span, open=mark.open is not False, opens_for=mark.opens_for
            )
            led_to = (r.name or f"room {n}" for n, r in enumerate(rooms, 1) if door.leads_to(r))
            stem = f"{next(led_to, '')[: MAX_NAME_CHARACTERS - 9].strip()} door".strip()
            offers = (f"{stem} {n}".removesuffix(" 1") for n in count(1))
            name = mark.door or next(each for each in offers if each not in names)
            names.add(name)
            yield door.model_copy(update={"name": name})

    def _walls(self) -> Iterator[Wall]:
        for (row, column), mark in self._marks.items():
            if mark != _WALL:
                continue
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
                if self._is_linked((row - down, column - right), down, right):
                    continue
                end = row, column
                while self._is_linked(end, down, right):
                    end = end[0] + down, end[1] + right
                if end != (row, column):
                    yield *self._point(row, column), *self._point(*end)
            around = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
            if sum(self._marks.get(cell) == _WALL for cell in around) == 1:
                yield *self._point(row, column - 0.25), *self._point(row, column + 0.25)

    def _is_linked(self, start: Cell, down: int, right: int) -> bool:
        """Whether an inner wall runs from a character to its neighbour."""
        row, column = start
        end = row + down, column + right
        if not (self._marks.get(start) == self._marks.get(end) == _WALL):
            return False
        if down and right:  # No slanting wall cuts across a corner that is drawn.
            return _WALL not in (self._marks[row + down, column], self._marks[row, column + right])
        return not (self._is_on_edge(start) and self._is_on_edge(end))

    def _joined_to(self, start: Cell, marks: list[str]) -> set[Cell]:
        found, waiting = {start}, [start]
        while waiting:
            row, column = waiting.pop()
            for cell in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
                if cell not in found and self._marks[cell] in marks:
                    found.add(cell)
                    waiting.append(cell)
        return found

    def _is_on_edge(self, cell: Cell) -> bool:
        return cell[0] in (0, self._last_row) or cell[1] in (0, self._last_column)

    def _point(self, row: float, column: float) -> tuple[float, float]:
        return self._metres(column - self._last_column / 2), self._metres(self._last_row / 2 - row)

    def _metres(self, characters: float) -> float:
        # Whole millimetres to a cell keep a half or a quarter of one exact at six places.
        return round(characters * round(self._cell, 3), 6)


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
