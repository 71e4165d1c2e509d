"""A difference plot: a strategy's performance less its baseline's, at each size of memory."""

from textwrap import fill

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from teamcollab.experiments.comparison.verdicts import Verdict
from teamcollab.experiments.console import printable
from teamcollab.experiments.reports.plots import COLOURS, house_style, to_svg, whiskers

MEMORY_AXIS = "Size of attention/working memory"
_MARKS = {
    1: ("^", COLOURS[0], "better (Kolmogorov-Smirnov p < 0.05)"),
    -1: ("v", COLOURS[1], "worse"),
    0: ("o", "#9ca3af", "no difference found"),
}


def difference_plot(verdict: Verdict, title: str) -> bytes:
    with house_style():
        figure = Figure((7, 3.4))
        axes = figure.subplots()
        axes.axhline(0, color="black", linewidth=0.8)
        for each in verdict.differences:
            mean, errors = each.estimate.mean, whiskers([each.estimate])
            if mean is not None:
                marker, colour, _ = _MARKS[each.direction]
                axes.errorbar(each.size, mean, yerr=errors, marker=marker, color=colour)
        axes.set_xticks([each.size for each in verdict.differences])
        axes.set(xlabel=MEMORY_AXIS, ylabel="Difference in performance")
        axes.set_title(fill(printable(title), 90, max_lines=3), loc="left", fontsize=9)
        axes.grid(axis="y")
        keys = [Line2D([], [], marker=m, color=c, ls="", label=t) for m, c, t in _MARKS.values()]
        figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
        return to_svg(figure)
