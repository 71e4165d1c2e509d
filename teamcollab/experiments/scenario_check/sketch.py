"""One scene in characters, for a terminal."""

from collections.abc import Iterator
from math import ceil, hypot
from string import ascii_lowercase

from teamcollab.experiments.hazards_only import hazards_in
from teamcollab.physics import Floor
from teamcollab.protocol.starts import ThingStart
from teamcollab.world import Scenario, Scene

_MOST_COLUMNS = 96
_MOST_ROWS = 48
_KEYS_A_LINE = 6


def sketch(scenario: Scenario, scene: Scene) -> Iterator[str]:
    plan = scenario.map
    # A character is about twice as tall as it is wide.
    row_m = max(plan.width * 2 / _MOST_COLUMNS, plan.height / _MOST_ROWS)
    row_m = ceil(row_m) if row_m > 0.25 else 0.5
    columns, rows = ceil(plan.width * 2 / row_m), ceil(plan.height / row_m)
    marks: dict[tuple[int, int], str] = {}

    def put(x: float, y: float, text: str) -> None:
        row, column = round((0.5 - y / plan.height) * rows), round((x / plan.width + 0.5) * columns)
        marks.update(((row, column + index), mark) for index, mark in enumerate(text))

    def line(span: tuple[float, float, float, float], mark: str) -> None:
        x1, y1, x2, y2 = span
        steps = ceil(4 * hypot(x2 - x1, y2 - y1) / row_m)
        for step in range(steps + 1):
            put(x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps, mark)

    for row in range(rows + 1):
        for column in range(columns + 1):
            x, y = (column / columns - 0.5) * plan.width, (0.5 - row / rows) * plan.height
            in_zone = any(zone.contains(x, y) for zone in plan.zones)
            floor = "~" if in_zone else "." if plan.room_at(x, y) else " "
            put(x, y, ":" if scenario.is_in(None, x, y) else floor)
    for number, room in enumerate(plan.rooms, 1):
        put(*room.centre, str(number))
    for door in plan.doors:
        line(door.span, "+" if door.open else "=")
    for wall in (*Floor(plan.width, plan.height, ()).outer_walls, *plan.walls):
        line(wall, "#")
    for door in plan.doors:
        put(*door.centre, "+" if door.open else "=")
    things = [o for o in scene.objects if isinstance(o, ThingStart) and o.event is None]
    letters = _letters([name for name in scenario.kinds if any(o.kind == name for o in things)])
    for thing in things:
        put(thing.x, thing.y, letters[thing.kind])
    hazards = hazards_in(scene)
    for box in sorted(hazards, key=lambda box: box.dangerous):
        put(box.x, box.y, "!" if box.dangerous else "*")
    for robot in scene.robots:
        put(robot.x, robot.y, robot.name)
    for row in range(rows + 1):
        yield "".join(marks[row, column] for column in range(columns + 1))
    shown = set(marks.values())
    optional = {"~": "other zone", "+": "door", "=": "closed door"}
    keys = ["# wall", ". room, with its number", ": goal", "A robot"]
    keys += ["! dangerous", "* benign"] if hazards else []
    keys += [f"{mark} {meaning}" for mark, meaning in optional.items() if mark in shown]
    yield "   ".join(keys)
    named = [f"{letter} {name}" for name, letter in letters.items()]
    yield from ("   ".join(named[n : n + _KEYS_A_LINE]) for n in range(0, len(named), _KEYS_A_LINE))
    yield f"The map is {plan.width:g} x {plan.height:g} m. Things that are close may hide others."


def _letters(kinds: list[str]) -> dict[str, str]:
    """A small letter for each, from its name while they last."""
    letters: dict[str, str] = {}
    for name in kinds:
        free = (
            c for c in name + ascii_lowercase if c in ascii_lowercase and c not in letters.values()
        )
        letters[name] = next(free, "?")
    return letters
