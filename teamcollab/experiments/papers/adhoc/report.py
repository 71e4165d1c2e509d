"""What the experiment leaves behind: a page, figures, CSV files, and a summary as text and JSON."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path

from teamcollab.experiments.comparison.inference import Estimate
from teamcollab.experiments.conditions import json_seed
from teamcollab.experiments.console import aligned, listed
from teamcollab.experiments.crossplay.matrix import CrossPlay
from teamcollab.experiments.papers import Reproduction
from teamcollab.experiments.papers.adhoc.design import (
    CLONE,
    HELD_OUT_CLONE,
    METHODS,
    PERIOD,
    SCRIPTED,
    Design,
    Experiment,
)
from teamcollab.experiments.papers.adhoc.figures import draw_curves, draw_methods
from teamcollab.experiments.papers.adhoc.findings import (
    ALL,
    Finding,
    Side,
    estimate_sum,
    judge,
    shares_carried,
    tables_of,
)
from teamcollab.experiments.papers.adhoc.shaping import FADES_BY
from teamcollab.experiments.reports import crossplay
from teamcollab.experiments.reports.comparison import trouble_lines
from teamcollab.experiments.reports.files import REPORT, to_csv, to_html, write_file
from teamcollab.experiments.reports.heat_map import heat_map
from teamcollab.experiments.reports.plots import data_url
from teamcollab.protocol import TICKS_PER_SECOND, Json

FORMAT = 1
FILES = (*crossplay.FILES, "methods.svg", "methods.csv", "curves.svg", "curves.csv")
NO_PEOPLE = "No person took part: the clones copy a scripted stand-in."


def write_report(
    experiment: Experiment, outcomes: dict[str, Json], played: CrossPlay, folder: Path
) -> Reproduction:
    design, matrix, results = Design.of(experiment), played.matrix(), played.results
    tables = tables_of(played, design)
    scores = {side: estimate_sum([table]) for side, table in tables.items()}
    findings, table = judge(tables), _table(scores)
    methods = [
        {"method": method, "partners": group, "runs": experiment.runs, **_figures(score)}
        for (method, group), score in scores.items()
    ]
    curves = [
        {"policy": name, "steps": steps, "quality": quality}
        for name, outcome in outcomes.items()
        for steps, quality in outcome.get("curve", ())
    ]
    figures = {"methods": draw_methods(scores), "curves": draw_curves(design, outcomes)}
    figures["crossplay"] = heat_map(matrix)
    clones = {path.stem: outcomes[path.stem] for path in (CLONE, HELD_OUT_CLONE)}
    carried = shares_carried(played, design)
    answer = _answer(scores, findings)
    best = max(design.agents, key=lambda path: matrix.summaries[path.stem].all_partners.mean or 0)
    page = to_html(
        "adhoc.html",
        experiment=experiment,
        scenario=results.cells[0].condition.scenario,
        results=results,
        answer=answer,
        findings=[(each, _evidence(each)) for each in findings],
        table=table,
        cells=crossplay.cell_table(matrix),
        figures={name: data_url(figure) for name, figure in figures.items()},
        carried={METHODS[method]: share for method, share in carried.items()},
        groups=SCRIPTED,
        clones=clones,
        best=best.as_posix(),
        step_s=PERIOD / TICKS_PER_SECOND,
        fades_by=FADES_BY,
        **crossplay.page_incidents(played),
    )
    crossplay.write_tables(played, folder)
    written: dict[str, str | bytes] = {f"{name}.svg": svg for name, svg in figures.items()}
    written |= {"methods.csv": to_csv(methods), "curves.csv": to_csv(curves), REPORT: page}
    for name, content in written.items():
        write_file(folder / name, content)
    data = {
        **crossplay.summary_json(played),
        "format": FORMAT,
        "paper": "adhoc",
        "answer": answer,
        "seed": json_seed(results.seeds[0]),
        "sessions": len(results.seeds),
        "settings": experiment.model_dump(mode="json"),
        "findings": [
            asdict(each.claim) | {"verdict": each.verdict, "difference": _figures(each.difference)}
            for each in findings
        ],
        "methods": methods,
        "carried": carried,
        "clones": clones,
        "curves": curves,
    }
    verdicts = (f"{f.verdict.capitalize()}: {f.claim.text}.\n  {_evidence(f)}" for f in findings)
    parts = ["\n".join([*answer, NO_PEOPLE]), f"TQW, mean [95% interval]\n{aligned(table)}"]
    text = "\n\n".join([*parts, "\n".join(verdicts), *trouble_lines(results)])
    return Reproduction(text, data, results.failures)


def _figures(estimate: Estimate) -> Json:
    return {"scenes": estimate.n, "mean": estimate.mean, "low": estimate.low, "high": estimate.high}


def _text(estimate: Estimate) -> str:
    if estimate.mean is None:
        return "-"
    interval = "" if estimate.low is None else f" [{estimate.low:z.2f}, {estimate.high:z.2f}]"
    return f"{estimate.mean:z.2f}{interval}"


def _table(scores: dict[Side, Estimate]) -> list[list[str]]:
    groups = dict.fromkeys(group for _, group in scores)
    rows = ([group, *(_text(scores[method, group]) for method in METHODS)] for group in groups)
    return [["Partner", *METHODS.values()], *rows]


def _evidence(finding: Finding) -> str:
    higher, lower = (_text(each).partition(" ")[0] for each in (finding.higher, finding.lower))
    return f"{higher} against {lower}, a difference of {_text(finding.difference)}"


def _answer(scores: dict[Side, Estimate], findings: list[Finding]) -> list[str]:
    ranked = sorted(METHODS, key=lambda method: -(scores[method, ALL].mean or 0))
    means = "; ".join(f"{METHODS[m].lower()} {_text(scores[m, ALL])}" for m in ranked)
    counts = Counter(each.verdict for each in findings)
    plurals = {"holds": "hold", "does not hold": "do not hold", "undecided": "are undecided"}
    said = [
        f"{n} {verdict.replace('undecided', 'is undecided') if n == 1 else plural}"
        for verdict, plural in plurals.items()
        if (n := counts[verdict])
    ]
    return [
        f"Mean TQW with held-out partners, by how the agents trained: {means}.",
        f"Of {len(findings)} findings of the papers, {listed(said)} here.",
    ]
