"""Means and their intervals, with a panel for each measure."""

from collections.abc import Mapping, Sequence
from math import ceil, nan

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from teamcollab.experiments.comparison.inference import Estimate
from teamcollab.experiments.reports.plots import (
    MARKERS,
    colour,
    data_url,
    house_style,
    short,
    to_svg,
    whiskers,
)
from teamcollab.experiments.study_report.measures import Measure, Slot

_MOST_PANELS = 12
_LETTERS_ACROSS = 110


def means_figure(
    panels: Sequence[tuple[Measure, Mapping[Slot, Estimate]]],
    conditions: Sequence[str],
    occasions: Sequence[str],
    palette: Sequence[str],
) -> str:
    """A line for each condition across the occasions. With one occasion, a row for each.

    `palette` has every condition of the page, so that each keeps its colour throughout.
    """
    panels = panels[:_MOST_PANELS]
    columns = 2 if len(panels) == 4 else min(len(panels), 3)
    rows, has_lines = ceil(len(panels) / columns), len(occasions) > 1
    height = (2.8 if columns == 1 else 2.1) if has_lines else 0.7 + 0.25 * len(conditions)
    styles = {name: _style(palette.index(name)) for name in conditions}
    has_legend = has_lines and len(conditions) > 1
    with house_style():
        legend_rows = ceil(len(conditions) / 4) if has_legend else 0
        figure = Figure((9, height * rows + 0.25 * legend_rows))
        for index, (measure, estimates) in enumerate(panels):
            axes = figure.add_subplot(rows, columns, index + 1)
            axes.set_title(short(measure.title, _LETTERS_ACROSS // columns), loc="left", fontsize=9)
            if has_lines:
                _lines(axes, estimates, occasions, styles, _LETTERS_ACROSS // columns)
            else:
                _rows(axes, estimates, occasions[0], styles, is_named=index % columns == 0)
            (axes.set_ylim if has_lines else axes.set_xlim)(_span(measure, estimates))
        if has_legend:
            keys = [Line2D([], [], color=c, marker=m) for c, m in styles.values()]
            figure.legend(keys, [short(n, 28) for n in styles], loc="outside lower center", ncols=4)
        return data_url(to_svg(figure))


Styles = Mapping[str, tuple[str, str]]


def _span(measure: Measure, estimates: Mapping[Slot, Estimate]) -> tuple[float, float]:
    """The whole of a scale, or else from zero: a tight axis makes any difference look large."""
    ends = [x for each in estimates.values() for x in (each.low, each.mean, each.high) if x]
    is_whole = measure.is_rating or measure.may_saturate
    low, high = measure.bounds if is_whole else (min([0, *ends]), max([0, *ends]))
    high += high == low
    margin = (high - low) * 0.05
    return low - margin, high + margin


def _style(index: int) -> tuple[str, str]:
    """Colours come round again after seven, and then with other markers."""
    return colour(index), MARKERS[(index + index // len(MARKERS)) % len(MARKERS)]


def _lines(
    axes: Axes,
    estimates: Mapping[Slot, Estimate],
    occasions: Sequence[str],
    styles: Styles,
    letters: int,
) -> None:
    for index, (name, (ink, marker)) in enumerate(styles.items()):
        found = [estimates.get((name, each), Estimate(0)) for each in occasions]
        shift = 0.25 * (index - (len(styles) - 1) / 2) / len(styles)
        places = [place + shift for place in range(len(occasions))]
        means = [nan if each.mean is None else each.mean for each in found]
        axes.errorbar(places, means, yerr=whiskers(found), color=ink, marker=marker, markersize=5)
    labels = [short(each, 24) for each in occasions]
    is_crowded = len(labels) * max(map(len, labels)) > letters
    axes.set_xticks(range(len(labels)), labels, rotation=30 if is_crowded else 0)
    axes.set_xlim(-0.4, len(labels) - 0.6)
    axes.grid(axis="y")


def _rows(
    axes: Axes, estimates: Mapping[Slot, Estimate], occasion: str, styles: Styles, is_named: bool
) -> None:
    for index, (name, (ink, marker)) in enumerate(styles.items()):
        if (found := estimates.get((name, occasion))) and found.mean is not None:
            axes.errorbar(found.mean, index, xerr=whiskers([found]), color=ink, marker=marker)
    axes.set_yticks(range(len(styles)), [short(name, 28) if is_named else "" for name in styles])
    axes.set_ylim(len(styles) - 0.5, -0.5)
    axes.grid(axis="x")
