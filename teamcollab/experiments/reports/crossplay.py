"""What a cross-play leaves behind: CSV files, a page, a figure, and a summary as text or JSON."""

from dataclasses import asdict
from pathlib import Path

from teamcollab.experiments.comparison.design import Design
from teamcollab.experiments.comparison.inference import Estimate
from teamcollab.experiments.console import aligned, printable
from teamcollab.experiments.crossplay.answer import answer, seating_text
from teamcollab.experiments.crossplay.matrix import CrossPlay, Matrix
from teamcollab.experiments.reports import rows
from teamcollab.experiments.reports.comparison import SUMMARY_FORMAT, trouble_lines
from teamcollab.experiments.reports.files import REPORT, to_csv, to_html, write_file
from teamcollab.experiments.reports.heat_map import heat_map
from teamcollab.experiments.reports.labels import LONG, short_labels
from teamcollab.experiments.reports.plots import data_url
from teamcollab.protocol import Json

FIGURE = "crossplay.svg"
FILES = ("sessions.csv", "crossplay.csv", "agents.csv", "tests.csv", FIGURE, REPORT)
_SUMMARIES = {
    "all_partners": "All partners",
    "self_play": "Self-play",
    "cross_play": "Cross-play",
    "gap": "Self less cross",
}
_TERMINAL_COLUMNS = 100
_SCROLLS_FROM_PARTNERS = 9


def write_tables(played: CrossPlay, folder: Path) -> None:
    for name, table in {"sessions": _session_rows(played), **_tables(played)}.items():
        write_file(folder / f"{name}.csv", to_csv(table))


def page_incidents(played: CrossPlay) -> dict[str, list[Json]]:
    incidents = rows.incident_rows(played.results)
    return incidents | {"decision_times": _by_controller(incidents["decision_times"])}


def write_report(design: Design, played: CrossPlay, folder: Path) -> None:
    write_tables(played, folder)
    matrices = [played.matrix(metric) for metric in played.headlines]
    figures = [heat_map(matrix) for matrix in matrices]
    write_file(folder / FIGURE, figures[0])
    page = to_html(
        "crossplay.html",
        design=design,
        results=played.results,
        players={each.name: each for each in played.grid.agents + played.grid.partners}.values(),
        answer=_answer(played),
        seating=seating_text(played),
        sections=[
            (matrix, data_url(figure), cell_table(matrix), _summary_table(matrix))
            for matrix, figure in zip(matrices, figures, strict=True)
        ],
        scrolls=len(played.grid.partners) >= _SCROLLS_FROM_PARTNERS,
        **page_incidents(played),
    )
    write_file(folder / REPORT, page)


def summary_json(played: CrossPlay) -> Json:
    return {
        "format": SUMMARY_FORMAT,
        "answer": _answer(played),
        "seating": played.grid.seating,
        **_tables(played),
        **rows.incident_rows(played.results),
    }


def summary_text(played: CrossPlay) -> str:
    parts = ["\n".join(map(printable, [*_answer(played), seating_text(played)]))]
    labels = _terminal_labels([each.name for each in played.grid.agents + played.grid.partners])
    for matrix in map(played.matrix, played.headlines):
        cells, summaries = cell_table(matrix), _summary_table(matrix)
        cells[0][1:] = map(labels.__getitem__, matrix.partners)
        for row in cells[1:] + summaries[1 : len(cells)]:
            row[0] = labels[row[0]]
        title = f"{matrix.metric.title}, mean [95% interval], with a column for each partner"
        parts += [printable(title), *_blocks(cells), aligned(summaries)]
    if legend := [[label, name] for name, label in labels.items() if label != name]:
        parts.append(aligned(legend, left=2))
    return "\n\n".join([*parts, *trouble_lines(played.results)])


def _terminal_labels(names: list[str]) -> dict[str, str]:
    return {
        name: label if len(label) <= LONG else f"{number}:…{label[4 - LONG :]}"
        for number, (name, label) in enumerate(short_labels(names).items(), 1)
    }


def _answer(played: CrossPlay) -> list[str]:
    return [sentence for metric in played.headlines for sentence in answer(played.matrix(metric))]


def cell_table(matrix: Matrix) -> list[list[str]]:
    text = matrix.metric.interval_text
    body = ([a, *(text(matrix.cells[a, p]) for p in matrix.partners)] for a in matrix.agents)
    return [["Agent", *matrix.partners], *body]


def _summary_table(matrix: Matrix) -> list[list[str]]:
    named = [
        *matrix.summaries.items(),
        *[("All agents", matrix.overall)] * (len(matrix.agents) > 1),
    ]
    text = matrix.metric.interval_text
    body = ([name, *(text(getattr(each, key)) for key in _SUMMARIES)] for name, each in named)
    return [["Agent", *_SUMMARIES.values()], *body]


def _blocks(table: list[list[str]]) -> list[str]:
    """A table that is too wide for a terminal goes on below, with its first column again."""
    first, *columns = zip(*table, strict=True)
    blocks: list[list[tuple[str, ...]]] = []
    for column in columns:
        widths = (max(map(len, each)) + 2 for each in [*(blocks or [[]])[-1], column])
        if not blocks or (len(blocks[-1]) > 2 and sum(widths) - 2 > _TERMINAL_COLUMNS):
            blocks.append([first])
        blocks[-1].append(column)
    return [aligned(list(zip(*block, strict=True))) for block in blocks]


def _tables(played: CrossPlay) -> dict[str, list[Json]]:
    matrices = [played.matrix(metric) for metric in played.results.metrics.values()]
    cells = [
        {"metric": m.metric.key, "agent": agent, "partner": partner}
        | {"self_play": (agent, partner) in m.self_play, **asdict(each)}
        for m in matrices
        for (agent, partner), each in m.cells.items()
    ]
    agents = [
        {"metric": m.metric.key, "agent": name, "figure": key, **asdict(getattr(summary, key))}
        for m in matrices
        for name, summary in [*m.summaries.items(), (None, m.overall)]
        for key in _SUMMARIES
    ]
    tests = [
        {"metric": m.metric.key, "first": each.first, "second": each.second}
        | {"pairs": each.difference.n, "difference": each.difference.mean}
        | {**_ends(each.difference, ""), "p": each.p, "p_holm": each.p_holm}
        | _ends(each.corrected, "_holm")
        for m in matrices
        for each in m.leads
    ]
    return {"crossplay": cells, "agents": agents, "tests": tests}


def _ends(estimate: Estimate, suffix: str) -> Json:
    return {f"low{suffix}": estimate.low, f"high{suffix}": estimate.high}


def _session_rows(played: CrossPlay) -> list[Json]:
    """A session stands once for each cell and seating that it serves."""
    grid, by_team = played.grid, dict[str, list[Json]]()
    for row in rows.session_rows(played.results):
        by_team.setdefault(row["team"], []).append(row)
    uses = [
        (agent, partner, turn, cell)
        for (agent, partner), cells in grid.turns.items()
        for turn, cell in zip(grid.seating, cells, strict=True)
    ]
    shown = {(agent, cell.team) for agent, _, _, cell in uses}
    alone = [(a, a, "all", cell) for a, cell in grid.alone.items() if (a, cell.team) not in shown]
    return [
        {"agent": agent, "partner": partner, "agent_seats": turn} | row
        for agent, partner, turn, cell in uses + alone
        for row in by_team[cell.team]
    ]


def _by_controller(times: list[Json]) -> list[Json]:
    """A row for each team would run to hundreds."""
    groups: dict[str, list[Json]] = {}
    for row in times:
        groups.setdefault(row["controller"], []).append(row)
    return [
        {
            "condition": "All",
            "controller": controller,
            "calls": (calls := sum(row["calls"] for row in group)),
            "mean_ms": sum(row["mean_ms"] * row["calls"] for row in group) / calls,
            "longest_ms": max(row["longest_ms"] for row in group),
            "over_a_tick": sum(row["over_a_tick"] for row in group),
        }
        for controller, group in groups.items()
    ]
