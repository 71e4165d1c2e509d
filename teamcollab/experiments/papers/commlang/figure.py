"""A row of panels for each task, and a panel for each measure."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from teamcollab.experiments.papers.commlang.summary import MEASURES, cells, tracked
from teamcollab.experiments.papers.commlang.tally import TALKS
from teamcollab.experiments.reports.plots import COLOURS, house_style, to_svg
from teamcollab.protocol import Json

_BAR = 0.2
_COLOURS = dict(zip(TALKS, ("#9ca3af", *COLOURS), strict=False))


def draw_figure(rows: Sequence[Json], titles: Mapping[str, str]) -> bytes:
    with house_style():
        figure = Figure((10, 0.4 + 2.4 * len(titles)))
        grid = figure.subplots(len(titles), len(MEASURES), squeeze=False)
        for panels, (task, title) in zip(grid, titles.items(), strict=True):
            panels[0].set_title(title, loc="left", fontweight="bold")
            groups = tracked(rows, task)
            for axes, (measure, label) in zip(panels, MEASURES.items(), strict=True):
                for place, things in enumerate(groups):
                    for talk, row in cells(rows, task, things, measure).items():
                        x = place + _BAR * (TALKS.index(talk) - (len(TALKS) - 1) / 2)
                        ends = [
                            [abs(row[end] - row["mean"])]
                            for end in ("low", "high")
                            if row[end] is not None
                        ]
                        margin = ends or None
                        style = {"elinewidth": 0.8, "capsize": 2}
                        colour = _COLOURS[talk]
                        axes.bar(x, row["mean"], _BAR, yerr=margin, color=colour, error_kw=style)
                axes.set_xticks(range(len(groups)), groups)
                axes.set(ylabel=label, ylim=(0, 1 if measure == "confident" else None))
                axes.grid(axis="y")
        keys = [Patch(color=colour, label=talk) for talk, colour in _COLOURS.items()]
        figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
        return to_svg(figure)
