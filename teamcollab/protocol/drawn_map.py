"""A floor plan drawn in characters, and the walls and rooms that it stands for."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field, field_validator

from teamcollab.protocol.scenario import MAX_ROOMS, MAX_SIDE_M, MAX_WALLS, Map, Number, Room, Wall
from teamcollab.protocol.user_input.settings import InputError, Settings, fold_keys, quote, within

Cell = tuple[int, int]
"""A character's row and column, from 0."""

_WALL, _ROOM, _FLOOR = "#", "o", "."
_LOOKALIKES = str.maketrans({"O": _ROOM, " ": _FLOOR, "\N{NO-BREAK SPACE}": _FLOOR})


class DrawnMap(Settings):
    drawing: Annotated[str, Field(max_length=50_000)]
    """Lines of `#` for walls, `o` for rooms and `.` for other floor."""
    cell: Number = Field(default=1, ge=0.25, le=10)
    """Metres from one character to the next."""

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
            return _Grid(self.drawing, self.cell).as_map()


def is_drawn(map: object) -> bool:
    """Whether what was written under `map` is a drawing, and not a size with walls and rooms."""
    return isinstance(map, dict) and "drawing" in fold_keys(map)


class _Grid:
    def __init__(self, drawing: str, cell: float) -> None:
        lines = [line.strip().translate(_LOOKALIKES) for line in drawing.strip().splitlines()]
        self._lines = [line for line in lines if line]
        self._cell = cell
        self._last_row, self._last_column = len(self._lines) - 1, len(self._lines[0]) - 1
        self._marks = {
            (row, column): mark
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
        rooms, walls = tuple(self._rooms(self._floor_around_goal())), tuple(self._walls())
        if not 1 <= len(rooms) <= MAX_ROOMS:
            raise InputError(f"it has {len(rooms)} rooms; draw 1 to {MAX_ROOMS}, as blocks of o")
        if len(walls) > MAX_WALLS:
            raise InputError(f"it has {len(walls)} straight walls, and may have {MAX_WALLS}")
        return Map(width=width, height=height, walls=walls, rooms=rooms)

    def _check_marks(self) -> None:
        for cell, mark in self._marks.items():
            if mark not in (_WALL, _ROOM, _FLOOR):
                raise InputError(
                    f"{_place(cell)} is {quote(mark)}; "
                    "use # for a wall, the letter o for a room and . for other floor"
                )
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
        # With an even number of rows or columns, the centre lies between characters.
        rows = self._last_row // 2, (self._last_row + 1) // 2
        columns = self._last_column // 2, (self._last_column + 1) // 2
        for cell in ((row, column) for row in rows for column in columns):
            if self._marks[cell] == _WALL:
                raise InputError(f"{_place(cell)} is a wall, but the goal is there, at the centre")
        return self._joined_to((rows[0], columns[0]), _ROOM + _FLOOR)

    def _rooms(self, reachable: set[Cell]) -> Iterator[Room]:
        taken: set[Cell] = set()
        for cell, mark in self._marks.items():
            if mark != _ROOM or cell in taken:
                continue
            block = self._joined_to(cell, _ROOM)
            taken |= block
            rows, columns = (range(min(each), max(each) + 1) for each in zip(*block, strict=True))
            if len(block) != len(rows) * len(columns):
                raise InputError(
                    f"the room at {_place(cell)} is no rectangle; write . in doorways, "
                    "and between one rectangle of o and the next"
                )
            if cell not in reachable:
                raise InputError(f"the room at {_place(cell)} is walled in; leave a gap as a door")
            yield self._room(rows, columns)

    def _room(self, rows: range, columns: range) -> Room:
        def margin(beside: Iterator[Cell]) -> float:
            """A room reaches up to a wall that stands beside it."""
            return 1 if any(self._marks[cell] == _WALL for cell in beside) else 0.5

        top = rows[0] - margin((rows[0] - 1, column) for column in columns)
        bottom = rows[-1] + margin((rows[-1] + 1, column) for column in columns)
        left = columns[0] - margin((row, columns[0] - 1) for row in rows)
        right = columns[-1] + margin((row, columns[-1] + 1) for row in rows)
        (west, south), (east, north) = self._point(bottom, left), self._point(top, right)
        return Room(x=(west, east), y=(south, north))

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

    def _joined_to(self, start: Cell, marks: str) -> set[Cell]:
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
