"""`teamcollab run`: headless sessions of one team."""

import json
import sys
from contextlib import closing, redirect_stdout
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
from teamcollab.protocol import InputError


def run(
    team: Annotated[
        list[str] | None,
        typer.Option(
            show_default="bayes on hazards, otherwise partner",
            help="A controller's name, a name for each robot with commas between, "
            "file.py:Class, module:Class, an .asl, .policy or .qrm file, or a YAML list of seats.",
        ),
    ] = None,
    scenario: Scenario = None,
    settings: Settings = None,
    seed: Annotated[str, typer.Option(help="The first seed; the others count up from it.")] = "0",
    sessions: Annotated[int, typer.Option(help="How many sessions to play.")] = 1,
    jobs: Jobs = None,
    record: Record = None,
    journal: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep results here, and resume from those it has."),
    ] = None,
    timeout: Timeout = None,
    ray: Ray = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line a session.")] = False,
) -> None:
    """Play headless sessions of one team. Exits 1 if any session failed."""
    from teamcollab.experiments import conditions
    from teamcollab.experiments.batches.batch import Execution, run_batch
    from teamcollab.experiments.console import SessionTable, Troubles
    from teamcollab.experiments.outcome import json_line

    if team and len(team) > 1:
        raise InputError("give one --team, with commas between its robots; `compare` takes several")
    changes = conditions.parse_settings(settings or [])
    seeds = conditions.count_seeds(seed, sessions)
    with redirect_stdout(sys.stderr):
        source = one_scenario(scenario) or "paper"
        condition = conditions.build_condition(source, team[0] if team else None, changes)
    conditions.require_options(changes, [condition])
    table = SessionTable(condition, seeds)
    troubles = Troubles(is_brief=len(seeds) == 1 and not as_json)
    execution = Execution(jobs, record, journal, timeout, ray)
    output = sys.stdout
    # Ray prints its own troubles to standard output, from another thread.
    with redirect_stdout(sys.stderr), closing(run_batch([condition], seeds, execution)) as batch:
        for trial, outcome in batch:
            troubles.note(trial, outcome)
            line = json.dumps(json_line(trial, outcome)) if as_json else table.row(trial, outcome)
            print(line, file=output, flush=True)
    if summary := table.summary():
        print(summary, flush=True)
    if troubles.failures:
        raise typer.Exit(1)
