"""`teamcollab replay`: summarise, verify or redact a recording."""

from pathlib import Path
from typing import Annotated

import typer

_EXIT_CODES = {"match": 0, "mismatch": 1, "unverifiable": 3}


def replay(
    file: Annotated[Path, typer.Argument(help="A recording.")],
    verify: Annotated[
        bool,
        typer.Option(
            "--verify",
            help="Play it again. Exits 0 on a match, 1 on a mismatch, "
            "3 where versions make it unverifiable.",
        ),
    ] = False,
    redact: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write a copy without the words that players typed."),
    ] = None,
) -> None:
    """Summarise a recording, verify it, or write a redacted copy."""
    from teamcollab import recording
    from teamcollab.experiments.console import printable
    from teamcollab.experiments.synopsis import synopsis

    if verify:
        verification = recording.verify(file)
        print(printable(f"{verification.outcome.capitalize()}: {verification.detail}"), flush=True)
        if code := _EXIT_CODES[verification.outcome]:
            raise typer.Exit(code)
    if redact:
        blanked = recording.redact(file, redact)
        print(f"Wrote {redact}. Utterances blanked: {blanked}.", flush=True)
        old, new = (recording.read_recording(each).result for each in (file, redact))
        if old and new and old.state_hash != new.state_hash:
            print(f"Format 1 hashed the words, so the copy has a new state hash: {new.state_hash}")
    if not (verify or redact):
        print(synopsis(recording.read_recording(file)), flush=True)
