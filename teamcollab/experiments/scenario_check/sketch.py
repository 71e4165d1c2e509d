"""One scene in characters, for a terminal."""

from collections.abc import Iterator
from math import ceil, hypot

from teamcollab.physics import Floor
from teamcollab.world import Scenario, Scene

_MOST_COLUMNS = 96
_MOST_ROWS = 48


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

    for row in range(rows + 1):
        for column in range(columns + 1):
            x, y = (column / columns - 0.5) * plan.width, (0.5 - row / rows) * plan.height
            in_goal = hypot(x, y) <= scenario.goal_radius
            put(x, y, ":" if in_goal else "." if plan.room_at(x, y) else " ")
    for number, room in enumerate(plan.rooms, 1):
        put(*room.centre, str(number))
    for x1, y1, x2, y2 in (*Floor(plan.width, plan.height, ()).outer_walls, *plan.walls):
        steps = ceil(4 * hypot(x2 - x1, y2 - y1) / row_m)
        for step in range(steps + 1):
            put(x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps, "#")
    for box in sorted(scene.objects, key=lambda box: box.dangerous):
        put(box.x, box.y, "!" if box.dangerous else "*")
    for robot in scene.robots:
        put(robot.x, robot.y, robot.name)
    for row in range(rows + 1):
        yield "".join(marks[row, column] for column in range(columns + 1))
    yield "# wall   . room, with its number   : goal   A robot   ! dangerous   * benign"
    yield f"The map is {plan.width:g} x {plan.height:g} m. Things that are close may hide others."
