"""`teamcollab reproduce`: a paper's experiments, beside its own figures."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from teamcollab.cli.batch_options import Jobs, Ray, Record
from teamcollab.protocol import InputError


def reproduce(
    name: Annotated[
        str,
        typer.Argument(
            help="teamcollab, reward-machines, commlang, design-world, referential, agentspeak "
            "or adhoc."
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            show_default="reproduce-NAME",
            help="Where the report goes, and the batch resumes from.",
        ),
    ] = None,
    seed: Annotated[str, typer.Option(help="The first seed.")] = "0",
    sessions: Annotated[
        int | None, typer.Option(min=1, show_default="the paper's", help="Sessions for each team.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a setting of the experiment."),
    ] = None,
    corpus: Annotated[
        Path | None, typer.Option(metavar="PATH", help="The text that `referential` plays on.")
    ] = None,
    jobs: Jobs = None,
    record: Record = None,
    ray: Ray = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Play a paper's experiments again. Exits 1 if any session failed."""
    from teamcollab.experiments.batches.batch import Execution
    from teamcollab.experiments.conditions import parse_settings
    from teamcollab.experiments.papers import Request, find_paper

    name = name.strip().lower()
    play = find_paper(name)
    if corpus and name != "referential":
        raise InputError("--corpus is only for `reproduce referential`")
    out = out or Path(f"reproduce-{name}")
    execution = Execution(jobs=jobs, record=record, ray=ray)
    done = play(Request(out, seed, sessions, execution, parse_settings(settings or []), corpus))
    print(json.dumps(done.data) if as_json else done.text, flush=True)
    print(f"The report and its data are in {out}", file=sys.stderr)
    if done.failures:
        raise typer.Exit(1)
