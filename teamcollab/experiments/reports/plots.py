"""Plots of a comparison, and how any figure becomes part of a page."""

import warnings
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from math import ceil, nan
from textwrap import fill
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from teamcollab.experiments.comparison.design import Cell, level_text
from teamcollab.experiments.comparison.inference import Estimate
from teamcollab.experiments.comparison.metrics import Metric
from teamcollab.experiments.comparison.results import Results
from teamcollab.experiments.console import printable

# Okabe and Ito's colours, which colour-blind readers tell apart, without the pale yellow.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
MARKERS = "osD^vP"
_DASHES = ("-", "--", "-.", ":")
_MAX_PANELS = 9
_MOST_SLANTED = 6
_LABEL_CHARACTERS = 48


@contextmanager
def house_style() -> Iterator[None]:
    style: Any = {
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "figure.constrained_layout.use": True,
        "grid.color": "#e5e7eb",
        "legend.frameon": False,
        # The browser draws the text, in whatever script it is; and a `$` is only a dollar.
        "svg.fonttype": "none",
        "svg.hashsalt": "teamcollab",
        "text.parse_math": False,
    }
    with rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def to_svg(figure: Figure) -> bytes:
    image = BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return image.getvalue()


def data_url(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


def whiskers(estimates: Sequence[Estimate]) -> list[list[float]]:
    """Their intervals, as matplotlib takes error bars."""
    return [[each.whiskers[side] for each in estimates] for side in (0, 1)]


def means_plot(results: Results, metric: Metric) -> str:
    """A row for each team; or, with a sweep, a line for each team across the settings."""
    teams = _grouped(results.cells_with(metric), "team_label")
    settings = [cell.levels for cell in next(iter(teams.values()))]
    swept = len(settings) > 1
    with house_style():
        figure = Figure((max(9, len(settings) * 0.35), 3.4 if swept else 0.7 + 0.3 * len(teams)))
        axes = figure.subplots()
        for index, cells in enumerate(teams.values()):
            estimates = [results.mean(cell, metric) for cell in cells]
            means = [nan if each.mean is None else each.mean for each in estimates]
            errors = whiskers(estimates)
            if swept:
                shift = 0.15 * (index - (len(teams) - 1) / 2) / len(teams)
                places = [place + shift for place in range(len(settings))]
                # A line would join unrelated points where two settings vary, or the scenario.
                line = "-" if len(settings[0]) == 1 and "scenario" not in settings[0] else ""
                bars = axes.errorbar(places, means, yerr=errors, ls=line, c=colour(index))
            else:
                bars = axes.errorbar(means, [index], xerr=errors, c=colour(index))
            bars.lines[0].set_marker(MARKERS[index % len(MARKERS)])
        if swept:
            labels = [short(", ".join(map(level_text, each.values()))) for each in settings]
            crowded = len(labels) * max(map(len, labels)) > 80
            slant = 0 if not crowded else 15 if len(labels) <= _MOST_SLANTED else 90
            axes.set_xticks(range(len(labels)), labels, rotation=slant)
            axes.set(xlabel=short(", ".join(settings[0]), 100), ylabel=metric.title)
            axes.grid(axis="y")
            marks = [container[0] for container in axes.containers]
            figure.legend(marks, map(short, teams), loc="outside right upper")
        else:
            axes.set_yticks(range(len(teams)), [short(team) for team in teams])
            axes.set(xlabel=metric.title, ylim=(len(teams) - 0.5, -0.5))
            axes.grid(axis="x")
        return data_url(to_svg(figure))


def distributions_plot(results: Results, metric: Metric) -> str | None:
    """The cumulative distributions that Kolmogorov-Smirnov compares; None for a large sweep."""
    settings = _grouped(results.cells, "setting")
    if len(settings) > _MAX_PANELS:
        return None
    columns = min(len(settings), 3)
    rows = ceil(len(settings) / columns)
    with house_style():
        figure = Figure((9, 0.5 + 2.1 * rows))
        first: Axes | None = None
        lines = {}
        for place, (setting, cells) in enumerate(settings.items(), 1):
            axes = figure.add_subplot(rows, columns, place, sharex=first)
            first = first or axes
            for index, cell in enumerate(cells):
                if values := list(results.values(cell, metric).values()):
                    dashes = _DASHES[index % len(_DASHES)]
                    lines[cell.team_label] = axes.ecdf(values, color=colour(index), ls=dashes)
            axes.set_title(fill(short(setting, 100), 30), fontsize=9)
            axes.set(xlabel=metric.title, ylim=(0, 1.03))
            axes.use_sticky_edges = False
            if (place - 1) % columns == 0:
                axes.set_ylabel("Share of sessions at or below")
        if not lines:
            return None
        figure.legend(lines.values(), map(short, lines), loc="outside right upper")
        return data_url(to_svg(figure))


def _grouped(cells: Sequence[Cell], attribute: str) -> dict[str, list[Cell]]:
    groups: dict[str, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(getattr(cell, attribute), []).append(cell)
    return groups


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def short(text: str, limit: int = _LABEL_CHARACTERS) -> str:
    """Shortened in the middle, so that a closing "(privileged)" stays."""
    text = printable(text)
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[1 - limit // 2 :]}"
