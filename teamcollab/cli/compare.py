"""`teamcollab compare`: teams and settings on the same seeds, with a report."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from teamcollab.cli.batch_options import (
    Jobs,
    Ray,
    Record,
    Scenario,
    Settings,
    Timeout,
    one_scenario,
)
from teamcollab.protocol.user_input.settings import within


def compare(
    file: Annotated[
        Path | None, typer.Argument(help="The comparison as YAML. Flags add to it or override it.")
    ] = None,
    teams: Annotated[
        list[str] | None,
        typer.Option("--team", help="A team as `run` takes it, or NAME=TEAM. Repeat for each."),
    ] = None,
    agents: Annotated[
        list[str] | None,
        typer.Option(
            "--agent",
            help="A row of a cross-play: a controller, a folder or pattern of policies, "
            "or NAME=either. Repeat for each.",
        ),
    ] = None,
    partners: Annotated[
        list[str] | None,
        typer.Option(
            "--partner", show_default="the agents", help="A column, written as --agent is."
        ),
    ] = None,
    seating: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B+C,...",
            show_default="each seat in turn",
            help="The seats that an agent takes in turn. Its partner takes all the others.",
        ),
    ] = None,
    scenario: Scenario = None,
    settings: Settings = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=A,B,...",
            help="Values to try for a setting, for options.NAME or for scenario. Repeat to cross.",
        ),
    ] = None,
    metrics: Annotated[
        list[str] | None,
        typer.Option(
            "--metric",
            metavar="NAME",
            help="What to judge by: quality, time, score or a task's measure. Repeat for each.",
        ),
    ] = None,
    costs: Annotated[
        list[str] | None,
        typer.Option(
            "--cost", metavar="KIND=POINTS", help="The price of a message, inference or retrieval."
        ),
    ] = None,
    seed: Annotated[str | None, typer.Option(show_default="0", help="The first seed.")] = None,
    sessions: Annotated[
        int | None, typer.Option(show_default="40", help="Sessions for each team and setting.")
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the report goes, and the batch resumes from.")
    ] = Path("comparison"),
    jobs: Jobs = None,
    record: Record = None,
    timeout: Timeout = None,
    ray: Ray = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")] = False,
) -> None:
    """Compare teams and settings, or agents and partners, on the same seeds.

    Exits 1 if any session failed.
    """
    from teamcollab.experiments.batches.batch import Execution
    from teamcollab.experiments.comparison.design import build_cells, parse_sweep, read_design
    from teamcollab.experiments.conditions import count_seeds, parse_settings
    from teamcollab.experiments.crossplay.grid import build_grid

    flags = {"teams": teams, "scenario": one_scenario(scenario), "seed": seed, "sessions": sessions}
    flags |= {"agents": agents, "partners": partners, "seating": seating}
    flags["metrics"] = [name for each in metrics for name in each.split(",")] if metrics else None
    changes, swept = parse_settings(settings or []), parse_sweep(sweep or [])
    design, sources = read_design(
        file, flags, changes, swept, parse_settings(costs or [], "--cost")
    )
    seeds = count_seeds(design.seed, design.sessions)
    with redirect_stdout(sys.stderr):
        grid = build_grid(design, sources) if design.is_cross_play else None
        cells = grid.cells if grid else build_cells(design, sources)

    from teamcollab.experiments.comparison.choosing import choose_metrics
    from teamcollab.experiments.comparison.results import further_metrics, play_cells
    from teamcollab.experiments.crossplay.matrix import CrossPlay
    from teamcollab.experiments.reports import comparison, crossplay
    from teamcollab.experiments.reports.files import REPORT, claim_folder

    scenarios = [cell.condition.scenario for cell in cells]
    with within(sources.metrics):
        further = further_metrics(cells, design.costs)
        chosen = choose_metrics(design.metrics, scenarios, seeds[0], further)
    journal = claim_folder(out, crossplay.FILES if grid else comparison.FILES)
    execution = Execution(jobs, record, journal, timeout, ray)
    results = play_cells(cells, seeds, execution, design.costs, chosen)
    if grid:
        played = CrossPlay(grid, results)
        crossplay.write_report(design, played, out)
        summary = crossplay.summary_json(played) if as_json else crossplay.summary_text(played)
    else:
        comparison.write_report(design, results, out)
        summary = comparison.summary_json(results) if as_json else comparison.summary_text(results)
    print(json.dumps(summary) if as_json else summary, flush=True)
    print(f"The report is {out / REPORT}", file=sys.stderr)
    if results.failures:
        raise typer.Exit(1)
