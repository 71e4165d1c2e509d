"""`teamcollab study`"""

from pathlib import Path
from typing import Annotated

import typer

from teamcollab.cli.simulate import simulate
from teamcollab.cli.study_report import report

app = typer.Typer(help="Work with study files.")


@app.command()
def check(file: Annotated[Path, typer.Argument(metavar="FILE", help="The study file.")]) -> None:
    """Check a study file and everything that it names, and print its plan."""
    from teamcollab.controllers import Registry
    from teamcollab.studies.loading import load_study
    from teamcollab.studies.summary import summary

    print(summary(load_study(file.expanduser(), Registry())))


app.command()(simulate)
app.command()(report)
