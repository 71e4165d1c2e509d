"""One scene to scale, as a picture."""

import warnings
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Rectangle

from teamcollab.experiments.hazards_only import hazards_in
from teamcollab.protocol import InputError
from teamcollab.protocol.hazards import SceneObject
from teamcollab.protocol.scenario import Area
from teamcollab.protocol.starts import ThingStart
from teamcollab.world import Scenario, Scene

_FORMATS = (".png", ".svg", ".pdf")
_OBJECT_LOOKS = {True: ("dangerous", "^", "#c0392b"), False: ("benign", "s", "#7f8c8d")}
_MARKERS = {
    "box": "s",
    "block": "s",
    "ball": "o",
    "barrel": "8",
    "person": "o",
    "animal": "p",
    "rock": "H",
    "stones": "X",
    "tree": "^",
    "flame": "d",
    "drop": "v",
    "cross": "P",
    "star": "*",
    "flag": ">",
}
_PALE = ("yellow", "white", "pink", "orange")
_DOOR = "#b7791f"


def save_picture(scenario: Scenario, scene: Scene, title: str, path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"--picture: end the name in one of {', '.join(_FORMATS)}")
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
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
    _draw_floor(axes, scenario)
    _draw_hazards(axes, hazards_in(scene))
    _draw_things(axes, scenario, [o for o in scene.objects if isinstance(o, ThingStart)])
    badge = {"boxstyle": "circle,pad=0.2", "color": "#2c5aa0"}
    for robot in scene.robots:
        axes.text(robot.x, robot.y, robot.name, ha="center", va="center", c="w", size=8, bbox=badge)
    handles, labels = axes.get_legend_handles_labels()
    keys = dict(zip(labels, handles, strict=True))
    legend = axes.legend(
        keys.values(),
        keys,
        loc="upper left",
        bbox_to_anchor=(1.01, 1),
        frameon=False,
        labelspacing=1,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def _draw_floor(axes: Axes, scenario: Scenario) -> None:
    def area(place: Area, name: str, colour: str, label: str = "") -> None:
        (west, east), (south, north) = place.x, place.y
        shape = Rectangle((west, south), east - west, north - south, fc=colour, ec="w", label=label)
        axes.add_patch(shape)
        axes.annotate(
            name,
            (west, north),
            (5, -5),
            textcoords="offset points",
            va="top",
            size=8,
            c="#5b6577",
            zorder=2,
        )

    plan = scenario.map
    for number, room in enumerate(plan.rooms, 1):
        name = f"{number} {room.name}" if room.name else f"Room {number}"
        limits = [f"admits {room.admits}"] * bool(room.admits) + ["private"] * room.private
        area(room, f"{name}\n{', '.join(limits)}".strip(), "#eef1f6")
    for zone in plan.zones:
        is_goal = zone.name == scenario.goal
        area(zone, zone.name, "#d5f0dc" if is_goal else "#fdf0d0", "goal" if is_goal else "zone")
    if not scenario.goal:
        axes.add_patch(Circle((0, 0), scenario.goal_radius, color="#d5f0dc", label="goal"))
    for door in plan.doors:
        x1, y1, x2, y2 = door.span
        dashes, label = (":", "open door") if door.open else ("-", "closed door")
        axes.add_line(Line2D((x1, x2), (y1, y2), color=_DOOR, linewidth=3, ls=dashes, label=label))
    for x1, y1, x2, y2 in plan.walls:
        axes.add_line(Line2D((x1, x2), (y1, y2), color="#222", linewidth=3))
    axes.spines[:].set_linewidth(3)


def _draw_hazards(axes: Axes, objects: list[SceneObject]) -> None:
    for dangerous, (label, marker, colour) in _OBJECT_LOOKS.items() if objects else ():
        boxes = [box for box in objects if box.dangerous == dangerous]
        xs, ys = [box.x for box in boxes], [box.y for box in boxes]
        axes.scatter(xs, ys, marker=marker, color=colour, label=label, zorder=3)
    for box in objects:
        name = f"{box.object} (weight {box.weight})" if box.weight > 1 else str(box.object)
        axes.annotate(name, (box.x, box.y), (0, 6), textcoords="offset points", ha="center", size=7)


def _draw_things(axes: Axes, scenario: Scenario, things: list[ThingStart]) -> None:
    """What an event brings is faint."""
    for name, kind in scenario.kinds.items():
        for is_later in (False, True):
            own = [o for o in things if o.kind == name and (o.event is not None) == is_later]
            if not own:
                continue
            label = name + f" ({kind.badge})" * bool(kind.badge) + ", appears later" * is_later
            axes.scatter(
                [thing.x for thing in own],
                [thing.y for thing in own],
                s=150,
                marker=_MARKERS.get(kind.shape, "o"),
                color="saddlebrown" if kind.colour == "brown" else kind.colour,
                edgecolors="#222",
                alpha=0.35 if is_later else 1,
                label=label,
                zorder=3,
            )
            ink = "k" if kind.colour in _PALE or is_later else "w"
            for thing in own:
                at = thing.x, thing.y
                axes.text(
                    *at,
                    kind.badge,
                    ha="center",
                    va="center_baseline",
                    c=ink,
                    size=7,
                    parse_math=False,
                )
                axes.annotate(
                    str(thing.object), at, (0, 8), textcoords="offset points", ha="center", size=7
                )
