"""A cross-play matrix as a heat map, with each cell's mean and interval written in it."""

from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from teamcollab.experiments.comparison.inference import Estimate
from teamcollab.experiments.console import printable
from teamcollab.experiments.crossplay.matrix import Matrix
from teamcollab.experiments.reports.labels import short_labels, words_of
from teamcollab.experiments.reports.plots import house_style, to_svg

_CELL_INCHES = 1.0, 0.62
_CHARACTER_INCHES, _LINE_INCHES = 0.075, 0.15
_ROW_LETTERS, _COLUMN_LETTERS = 26, 13
_GAP = 0.25
"""Between the partners and the summaries, in cells."""


def heat_map(matrix: Matrix) -> bytes:
    """An SVG image, with a row for each agent. The last columns sum each row up."""
    metric, count = matrix.metric, len(matrix.partners)
    margins = {"All partners": "all_partners", "Self-play": "self_play"}
    margins |= {"Cross-play": "cross_play"} if matrix.self_play else {}
    places = [*range(count), *(count + _GAP + step for step in range(len(margins)))]
    table = [
        [matrix.cells[agent, partner] for partner in matrix.partners]
        + [getattr(matrix.summaries[agent], field) for field in margins.values()]
        for agent in matrix.agents
    ]
    means = [each.mean for row in table for each in row if each.mean is not None] or [0]
    low, high = min(means), max(means)
    colours = ScalarMappable(Normalize(low, high if high > low else low + 1), colormaps["viridis"])
    labels = short_labels(matrix.agents + matrix.partners)
    rows = [_lines(labels[name], _ROW_LETTERS, 4) for name in matrix.agents]
    heads = [*map(labels.__getitem__, matrix.partners), *margins]
    columns = [_lines(name, _COLUMN_LETTERS, 8) for name in heads]
    left = _CHARACTER_INCHES * max(len(line) for lines in rows for line in lines)
    width = left + _CELL_INCHES[0] * (places[-1] + 1) + 1.4
    height = _LINE_INCHES * max(map(len, columns)) + _CELL_INCHES[1] * len(rows) + 0.6
    with house_style():
        figure = Figure(figsize=(width, height))
        axes = figure.subplots()
        for y, (agent, row) in enumerate(zip(matrix.agents, table, strict=True)):
            for x, each in zip(places, row, strict=True):
                fill = (0.9, 0.9, 0.9) if each.mean is None else colours.to_rgba(each.mean)  # type: ignore[arg-type]
                axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=fill, ec="white", lw=1.5))
                ink = "black" if 0.3 * fill[0] + 0.6 * fill[1] + 0.1 * fill[2] > 0.42 else "white"
                axes.text(x, y, metric.text(each.mean), c=ink, ha="center", va="bottom", size=11)
                axes.text(
                    x, y + 0.08, _interval(matrix, each), c=ink, ha="center", va="top", size=8
                )
                if x < count and (agent, matrix.partners[int(x)]) in matrix.self_play:
                    axes.add_patch(Rectangle((x - 0.45, y - 0.42), 0.9, 0.84, fill=False, ec=ink))
        axes.set(xlim=(-0.5, places[-1] + 0.5), ylim=(len(rows) - 0.5, -0.5), ylabel="Agent")
        axes.set_xticks(places, ["\n".join(lines) for lines in columns])
        axes.set_yticks(range(len(rows)), ["\n".join(lines) for lines in rows])
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.xaxis.set_label_position("top")
        axes.set_xlabel("Partner", labelpad=8, x=count / 2 / (places[-1] + 1))
        axes.spines[:].set_visible(False)
        for label in axes.get_xticklabels()[count:]:
            label.set_fontweight("bold")
        title = printable(metric.title)
        figure.colorbar(colours, ax=axes, label=title, aspect=4 * len(rows), pad=0.15 / width)
        return to_svg(figure)


def _interval(matrix: Matrix, estimate: Estimate) -> str:
    return matrix.metric.interval_text(estimate).partition(" ")[2]


def _lines(name: str, letters: int, most: int) -> list[str]:
    """Checkpoints' names differ at their ends, so a name that is too long loses its middle."""
    lines = [""]
    for word in words_of(printable(name)):
        for part in (word[start : start + letters] for start in range(0, len(word), letters)):
            if len(lines[-1] + part) > letters:
                lines.append("")
            lines[-1] += part
    return lines if len(lines) <= most else [lines[0], "…", *lines[2 - most :]]
