"""`teamcollab study simulate`: a dry run."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from teamcollab.cli.batch_options import Jobs


def simulate(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The study file.")],
    participants: Annotated[int, typer.Option(metavar="N", help="How many come.")] = 20,
    out: Annotated[
        Path, typer.Option(metavar="DIR|FILE.zip", help="An earlier dry run there is replaced.")
    ] = Path("teamcollab-dry-run"),
    seed: Annotated[str, typer.Option(help="Of the stand-ins' play, answers and leaving.")] = "1",
    stand_in: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CONTROLLER",
            show_default="slow",
            help="Plays for a participant. Give several, and each participant gets one of them.",
        ),
    ] = None,
    dropout: Annotated[
        float, typer.Option(metavar="SHARE", help="The chance of leaving early, from 0 to 1.")
    ] = 0,
    pay: Annotated[
        float | None, typer.Option(metavar="AMOUNT", help="Base pay for each participant.")
    ] = None,
    fee: Annotated[
        float, typer.Option(metavar="PERCENT", help="What the recruiting service adds.")
    ] = 0,
    call_models: Annotated[
        bool, typer.Option("--call-models", help="Let llm call its model, which may cost money.")
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Send stand-ins through a study, and write its export, marked as simulated."""
    from teamcollab.experiments.dry_run.running import dry_run
    from teamcollab.experiments.dry_run.summary import summary
    from teamcollab.experiments.dry_run.terms import Terms

    terms = Terms(
        participants,
        seed=seed,
        stand_ins=tuple(stand_in or Terms.stand_ins),
        dropout=dropout,
        pay=pay,
        fee_percent=fee,
        call_models=call_models,
        jobs=jobs,
    )
    # So that the scratch files go, however it is stopped.
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        done = dry_run(file.expanduser(), out.expanduser(), terms)
    except KeyboardInterrupt:
        print("Stopped. A dry run writes its export only at the end.", file=sys.stderr)
        raise typer.Exit(130) from None
    finally:
        signal.signal(signal.SIGTERM, handler)
    if done.traceback:
        print(done.traceback, file=sys.stderr)
    for warning in done.bundle.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(summary(done.findings))
    print(f"\nWrote {out}. codebook.csv explains every column, and dry_run.txt has these lines.")
    if done.findings.has_failures:
        raise typer.Exit(1)
