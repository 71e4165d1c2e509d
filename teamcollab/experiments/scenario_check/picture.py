"""One scene to scale, as a picture."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Rectangle

from teamcollab.protocol import InputError
from teamcollab.world import Scenario, Scene

_FORMATS = (".png", ".svg", ".pdf")
_OBJECT_LOOKS = {True: ("dangerous", "^", "#c0392b"), False: ("benign", "s", "#7f8c8d")}


def save_picture(scenario: Scenario, scene: Scene, title: str, path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"--picture: end the name in one of {', '.join(_FORMATS)}")
    try:
        _figure(scenario, scene, title).savefig(path, dpi=150, bbox_inches="tight")
    except OSError as error:
        raise InputError(f"--picture: cannot write {path}: {error.strerror}") from None


def _figure(scenario: Scenario, scene: Scene, title: str) -> Figure:
    plan = scenario.map
    inches = min(max(plan.width / 3, plan.height / 3, 7), 24)
    figure = Figure(figsize=(inches, inches))
    axes = figure.subplots()
    axes.set_title(title, parse_math=False)
    axes.set(aspect="equal", xlabel="x, in metres", ylabel="y, in metres")
    axes.set(xlim=(-plan.width / 2, plan.width / 2), ylim=(-plan.height / 2, plan.height / 2))
    for number, room in enumerate(plan.rooms, 1):
        (west, east), (south, north) = room.x, room.y
        axes.add_patch(Rectangle((west, south), east - west, north - south, fc="#eef1f6", ec="w"))
        axes.text(*room.centre, f"Room {number}", ha="center", va="center", c="#8a94a6", zorder=1)
    axes.add_patch(Circle((0, 0), scenario.goal_radius, color="#d5f0dc", label="goal"))
    for x1, y1, x2, y2 in plan.walls:
        axes.add_line(Line2D((x1, x2), (y1, y2), color="#222", linewidth=3))
    axes.spines[:].set_linewidth(3)
    for dangerous, (label, marker, colour) in _OBJECT_LOOKS.items():
        boxes = [box for box in scene.objects if box.dangerous == dangerous]
        xs, ys = [box.x for box in boxes], [box.y for box in boxes]
        axes.scatter(xs, ys, marker=marker, color=colour, label=label, zorder=3)
    for box in scene.objects:
        name = f"{box.object} (weight {box.weight})" if box.weight > 1 else str(box.object)
        axes.annotate(name, (box.x, box.y), (0, 6), textcoords="offset points", ha="center", size=7)
    badge = {"boxstyle": "circle,pad=0.2", "color": "#2c5aa0"}
    for robot in scene.robots:
        axes.text(robot.x, robot.y, robot.name, ha="center", va="center", c="w", size=8, bbox=badge)
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
    return figure
