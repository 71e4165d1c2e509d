"""`teamcollab study report`"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from teamcollab.cli.export import USUAL_DATA, Data, Database, Jobs, StudyName, server_data
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote


def report(
    context: typer.Context,
    export: Annotated[
        Path | None,
        typer.Argument(
            metavar="[EXPORT]",
            help="An export's folder or zip file. Without it, the server's data are read.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help="By default, the study's name and -report.html."),
    ] = None,
    study: StudyName = None,
    data: Data = USUAL_DATA,
    database: Database = None,
    jobs: Jobs = 1,
) -> None:
    """Write a page of a study so far: attrition, means with intervals, and warnings."""
    from teamcollab.experiments.console import printable
    from teamcollab.experiments.study_report import page
    from teamcollab.recording.tables.bundle import MANIFEST

    export, out = export and export.expanduser(), out and out.expanduser()
    if out:
        page.require_room(out)
    if export is None or ((export / "recordings").is_dir() and not (export / MANIFEST).exists()):
        # Kept until the command ends, as a report reads each table when it first needs it.
        scratch = Path(context.with_resource(TemporaryDirectory()))
        with server_data(export or data.expanduser(), database) as (engine, recordings):
            found = page.live_report(engine, study, recordings, scratch, jobs)
    elif export.suffix.lower() in (".yaml", ".yml"):
        raise InputError(
            f"{export.name} is a study file, which has no data; give an export, "
            "or --data DIR --study NAME"
        )
    else:
        found = page.read_report(export)
    source = found.sample.export
    if study and study.strip().lower() != source.name:
        raise InputError(f"--study: the export is of {source.name}, not of {quote(study)}")
    out = out or Path(f"{source.name}{'-simulated' * source.is_simulated}-report.html")
    page.write_page(found, out)
    if source.is_simulated:
        print("SIMULATED: no person took part, and all answers are random.")
    print(found.headline)
    for check in found.warnings:
        print(printable(f"Warning: {check.title}: {page.counted(len(check.found), check.noun)}"))
    print(f"Wrote {out}.", flush=True)
