"""Each method's score with each group of partners, and the curves of its training."""

from math import nan
from textwrap import fill

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from teamcollab.experiments.comparison.inference import Estimate
from teamcollab.experiments.papers.adhoc.design import METHODS, Design
from teamcollab.experiments.papers.adhoc.findings import Side
from teamcollab.experiments.reports.plots import COLOURS, house_style, to_svg
from teamcollab.protocol import Json

_BAR = 0.26


def draw_methods(scores: dict[Side, Estimate]) -> bytes:
    groups = list(dict.fromkeys(group for _, group in scores))
    with house_style():
        figure = Figure((10, 3.2))
        axes = figure.subplots()
        for place, (method, title) in enumerate(METHODS.items()):
            row = [scores[method, group] for group in groups]
            axes.bar(
                [number + (place - 1) * _BAR for number in range(len(groups))],
                [nan if each.mean is None else each.mean for each in row],
                _BAR,
                yerr=list(zip(*(each.whiskers for each in row), strict=True)),
                color=COLOURS[place],
                label=title,
            )
        axes.set_xticks(range(len(groups)), [fill(group, 16) for group in groups])
        axes.set(xlabel="Partner", ylabel="TQW", ylim=(0, 1.02))
        axes.grid(axis="y")
        figure.legend(loc="outside upper center", ncols=len(METHODS))
        return to_svg(figure)


def draw_curves(design: Design, outcomes: dict[str, Json]) -> bytes:
    with house_style():
        figure = Figure((10, 2.7))
        panels = figure.subplots(1, len(METHODS), sharey=True)
        for axes, colour, (method, runs) in zip(
            panels, COLOURS, design.methods.items(), strict=False
        ):
            for run in runs:
                axes.plot(*zip(*outcomes[run.name]["curve"], strict=True), color=colour, lw=1)
            axes.set_title(METHODS[method], loc="left")
            axes.set(xlabel="Steps of the learner", ylim=(0, 1.02))
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
            axes.grid(axis="y")
        panels[0].set_ylabel("TQW with its training partners")
        return to_svg(figure)
