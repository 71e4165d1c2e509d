"""Sections V and VI of the TeamCollab paper: Figure 3, Table II, and which findings hold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from teamcollab.experiments.comparison.design import Cell, Design, Sources, build_cells
from teamcollab.experiments.comparison.metrics import Metric
from teamcollab.experiments.comparison.results import Results, play_cells
from teamcollab.experiments.conditions import count_seeds, json_seed
from teamcollab.experiments.console import aligned
from teamcollab.experiments.papers import Reproduction, Request
from teamcollab.experiments.papers.teamcollab.figure import PANELS, draw_figure
from teamcollab.experiments.papers.teamcollab.findings import FINDINGS, Finding
from teamcollab.experiments.papers.teamcollab.published import CITATION, SESSIONS, STRATEGIES
from teamcollab.experiments.papers.teamcollab.table import COLUMNS, table_rows
from teamcollab.experiments.reports import comparison, rows
from teamcollab.experiments.reports.files import REPORT, claim_folder, to_html, write_file
from teamcollab.experiments.reports.plots import data_url
from teamcollab.protocol import InputError, Json

FORMAT = 1
_FIGURE = "figure-3.svg"
_SCENARIOS = ("paper-slow", "paper")
_TEAMS = ("oracle", *STRATEGIES, "bayes", "grab")


def reproduce(request: Request) -> Reproduction:
    if request.settings:
        raise InputError("--set: this paper has no settings; use `compare` to vary the mission")
    seeds = count_seeds(request.seed, request.sessions or SESSIONS)
    design = Design(teams=list(_TEAMS), sweep={"scenario": list(_SCENARIOS)})
    cells = build_cells(design, Sources())
    journal = claim_folder(request.out, (*comparison.FILES, _FIGURE))
    results = play_cells(cells, seeds, replace(request.execution, journal=journal))
    scenarios = {
        name: [cell for cell in cells if cell.levels["scenario"] == name] for name in _SCENARIOS
    }
    tables = {name: table_rows(results, row) for name, row in scenarios.items()}
    findings = [_judged(finding, results, scenarios) for finding in FINDINGS]
    incidents = rows.incident_rows(results)
    figure = draw_figure(results, scenarios)
    page = to_html(
        "teamcollab.html",
        citation=CITATION,
        results=results,
        tables=tables,
        columns=COLUMNS,
        findings=findings,
        figure=data_url(figure),
        **incidents,
    )
    comparison.write_tables(results, request.out)
    write_file(request.out / _FIGURE, figure)
    write_file(request.out / REPORT, page)
    panels = [metric.key for metric in PANELS]
    data = {
        "format": FORMAT,
        "paper": "teamcollab",
        "seed": json_seed(seeds[0]),
        "sessions": len(seeds),
        "figure_3": [row for row in rows.mean_rows(results) if row["metric"] in panels],
        "table_2": tables,
        "findings": findings,
        **incidents,
    }
    parts = [_table_text(name, table, len(seeds)) for name, table in tables.items()]
    parts += [_findings_text(findings), *comparison.trouble_lines(results)]
    return Reproduction("\n\n".join(parts), data, results.failures)


def _judged(finding: Finding, results: Results, scenarios: Mapping[str, Sequence[Cell]]) -> Json:
    def judge(cells: Sequence[Cell]) -> Json:
        def values(team: str, metric: Metric) -> dict[str, float]:
            return results.values(next(cell for cell in cells if cell.team == team), metric)

        return {"verdict": finding.verdict(values), "evidence": finding.evidence(values)}

    judged = {name: judge(cells) for name, cells in scenarios.items()}
    return {"claim": finding.claim, "scenarios": judged}


def _table_text(scenario: str, table: Sequence[Json], sessions: int) -> str:
    lines = [["Strategy", *(column.title for column in COLUMNS)]]
    for row in table:
        name = row["team"] + (" (privileged)" if row["privileged"] else "")
        lines.append([name, *(column.text(row) for column in COLUMNS)])
        if row["paper"]:
            lines.append(["  in the paper", *(column.text(row["paper"]) for column in COLUMNS)])
    return f"Table II on {scenario}, {sessions} sessions a team\n{aligned(lines)}"


def _findings_text(findings: Sequence[Json]) -> str:
    lines = [["The paper's finding", *_SCENARIOS]]
    for finding in findings:
        lines.append([finding["claim"], *(on["verdict"] for on in finding["scenarios"].values())])
    return aligned(lines, left=3)
