"""What `compare` leaves behind: CSV files, a page, and a summary as text or JSON."""

from pathlib import Path

from teamcollab.experiments.comparison.answer import answer
from teamcollab.experiments.comparison.design import Design
from teamcollab.experiments.comparison.results import Results
from teamcollab.experiments.console import aligned, incident_lines, printable
from teamcollab.experiments.reports import rows
from teamcollab.experiments.reports.differences import difference_plot
from teamcollab.experiments.reports.files import REPORT, p_text, to_csv, to_html, write_file
from teamcollab.experiments.reports.plots import data_url, distributions_plot, means_plot
from teamcollab.protocol import Json

SUMMARY_FORMAT = 1
_TABLES = {
    "sessions.csv": rows.session_rows,
    "means.csv": rows.mean_rows,
    "tests.csv": rows.contrast_rows,
}
FILES = (*_TABLES, REPORT)
_PRINTED_CONTRASTS = 30


def write_tables(results: Results, folder: Path) -> None:
    for name, build in _TABLES.items():
        write_file(folder / name, to_csv(build(results)))


def write_report(design: Design, results: Results, folder: Path) -> None:
    write_tables(results, folder)
    page = to_html(
        "comparison.html",
        design=design,
        results=results,
        metrics=results.metrics.values(),
        differences=[
            data_url(difference_plot(v, f"{v.strategy} less {v.baseline}"))
            for v in results.verdicts
        ],
        headlines=results.headlines,
        answer=answer(results),
        means_plot=means_plot,
        distributions_plot=distributions_plot,
        **rows.incident_rows(results),
    )
    write_file(folder / REPORT, page)


def summary_json(results: Results) -> Json:
    return {
        "format": SUMMARY_FORMAT,
        "answer": answer(results),
        "means": rows.mean_rows(results),
        "tests": rows.contrast_rows(results),
        "verdicts": [verdict.row() for verdict in results.verdicts],
        **rows.incident_rows(results),
    }


def summary_text(results: Results) -> str:
    headlines = results.headlines
    means = [["Mean [95% interval]", "Sessions", *(metric.title for metric in headlines)]]
    for cell in results.cells:
        figures = [metric.interval_text(results.mean(cell, metric)) for metric in headlines]
        means.append([cell.label, str(results.mean(cell, headlines[0]).n), *figures])
    parts = ["\n".join(map(printable, answer(results))), aligned(means)]
    for metric in results.chosen or headlines[: 1 if results.is_of_hazards else 2]:
        if not 0 < len(contrasts := results.contrasts[metric.key]) <= _PRINTED_CONTRASTS:
            continue
        tests = [
            ["First", "Second", f"{metric.title}, first less second [Holm]", "Paired p (Holm)"]
        ]
        for each in contrasts:
            difference = metric.interval_text(each.corrected)
            tests.append([each.first.label, each.second.label, difference, p_text(each.p_holm)])
        parts.append(aligned(tests, left=2))
    if verdicts := [[v.strategy, v.baseline, str(v)] for v in results.verdicts]:
        parts.append(aligned([["Strategy", "Baseline", "By size of memory"], *verdicts], left=3))
    return "\n\n".join([*parts, *trouble_lines(results)])


def trouble_lines(results: Results) -> list[str]:
    outcomes = results.outcomes.values()
    raised = sum(bool(outcome.result and outcome.result.errors) for outcome in outcomes)
    counts = {"Sessions that failed": results.failures, "Sessions with an exception": raised}
    lines = [f"{what}: {n} of {len(outcomes)}." for what, n in counts.items() if n]
    found = [(f"In {cell.label}, ", each) for cell, each in rows.cell_incidents(results)]
    return lines + incident_lines(found)
