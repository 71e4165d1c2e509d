"""Quality against characters sent: one team on the same seeds, with four ways to talk."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from teamcollab.experiments.batches.batch import Execution
from teamcollab.experiments.comparison.design import Cell
from teamcollab.experiments.comparison.metrics import METRICS, Metric
from teamcollab.experiments.comparison.results import Results, play_cells
from teamcollab.experiments.conditions import build_condition, require_options
from teamcollab.experiments.console import aligned
from teamcollab.experiments.papers import Reproduction
from teamcollab.experiments.reports import comparison, rows
from teamcollab.experiments.reports.files import REPORT, claim_folder, p_text, to_html, write_file
from teamcollab.experiments.reports.plots import COLOURS, data_url, house_style, to_svg, whiskers
from teamcollab.protocol import InputError, Json
from teamcollab.world import shipped_scenario
from teamcollab.world.setup.learned_code import LearnedCode

FORMAT = 1
_PLOT = "quality-and-characters.svg"
_RADIO = {"codec", "hearing", "utterance_characters", "utterances_per_second", "chat", "code"}
_TQW = METRICS["tqw"]
_CHARACTERS = Metric("characters", "Characters sent", "By the whole team, on the air.", 0)
_MISUNDERSTOOD = Metric(
    "misunderstood",
    "Misunderstood (%)",
    "Of the symbols heard.",
    1,
    lambda result: 100 * result.misunderstood / result.references if result.references else None,
)
_MEASURES = (_TQW, _CHARACTERS, METRICS["elapsed_s"], _MISUNDERSTOOD)


def radio_cells(
    scenario: str, team: str, settings: Mapping[str, object], code: LearnedCode | None
) -> list[Cell]:
    if taken := sorted(_RADIO & settings.keys()):
        raise InputError(f"--set {taken[0]}: this comparison sets the radio itself")
    wide, narrow = (
        shipped_scenario(name).model_dump(include=_RADIO) for name in ("paper", "narrow")
    )
    radios = {
        "Silence": wide | {"codec": "silent"},
        "English": wide,
        "CommLang": narrow,
        "Learned code": narrow | {"codec": "learned", "code": code},
    }
    conditions = [
        build_condition(scenario, team, {**settings, **radio}, name)
        for name, radio in radios.items()
    ]
    require_options(settings, conditions)
    return [Cell({}, condition) for condition in conditions]


def compare_radios(
    cells: Sequence[Cell], seeds: Sequence[str], execution: Execution, out: Path
) -> Reproduction:
    journal = claim_folder(out, (*comparison.FILES, _PLOT))
    results = play_cells(cells, seeds, replace(execution, journal=journal))
    means = [["Mean [95% interval]", *(metric.title for metric in _MEASURES)]]
    means += [
        [cell.team, *(m.interval_text(results.mean(cell, m)) for m in _MEASURES)] for cell in cells
    ]
    differences = [["On the same seeds", "TQW", "Paired p (Holm)"]]
    differences += [
        [
            f"{each.first.team} less {each.second.team}",
            _TQW.interval_text(each.corrected),
            p_text(each.p_holm),
        ]
        for each in results.contrasts["tqw"]
    ]
    plot, incidents = _draw(results), rows.incident_rows(results)
    context = {"results": results, "tables": (means, differences), "plot": data_url(plot)}
    comparison.write_tables(results, out)
    write_file(out / _PLOT, plot)
    write_file(out / REPORT, to_html("tradeoff.html", **context, **incidents))
    radios: Json = {
        cell.team: {metric.key: asdict(results.mean(cell, metric)) for metric in _MEASURES}
        for cell in cells
    }
    data = {"format": FORMAT, "radios": radios, "tests": rows.contrast_rows(results), **incidents}
    parts = [aligned(means), aligned(differences), *comparison.trouble_lines(results)]
    return Reproduction("\n\n".join(parts), data, results.failures)


def _draw(results: Results) -> bytes:
    with house_style():
        figure = Figure((7.5, 4))
        axes = figure.subplots()
        for cell, colour, marker in zip(results.cells, COLOURS, "osD^", strict=False):
            sent, quality = (results.mean(cell, metric) for metric in (_CHARACTERS, _TQW))
            if sent.mean is None or quality.mean is None:
                continue
            errors = {"xerr": whiskers([sent]), "yerr": whiskers([quality])}
            style = {"color": colour, "marker": marker, "capsize": 3, "label": cell.team}
            axes.errorbar(sent.mean, quality.mean, **errors, **style, ls="")  # type: ignore[arg-type]
        axes.set(xlabel="Characters sent in a session", ylabel="Team quality of work (TQW)")
        axes.set_ylim(0, None)
        axes.set_title(
            f"Means of {len(results.seeds)} paired seeds, with 95% intervals", loc="left"
        )
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.grid()
        axes.legend(loc="lower right")
        return to_svg(figure)
