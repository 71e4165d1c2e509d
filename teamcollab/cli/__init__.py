"""The `teamcollab` command. Each subcommand imports what it needs only when it runs."""

import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

import typer

from teamcollab.cli import code, llm, scenario, study
from teamcollab.cli.cloning import clone, demonstrations
from teamcollab.cli.compare import compare
from teamcollab.cli.export import export
from teamcollab.cli.fleet import fleet
from teamcollab.cli.loadtest import loadtest
from teamcollab.cli.node import node
from teamcollab.cli.replay import replay
from teamcollab.cli.reproduce import reproduce
from teamcollab.cli.run import run
from teamcollab.cli.serve import serve
from teamcollab.protocol import InputError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(node)
app.command()(run)
app.command()(replay)
app.command()(compare)
app.command()(reproduce)
app.command()(fleet)
app.command()(export)
app.command()(demonstrations)
app.command()(clone)
app.command()(loadtest)
app.add_typer(scenario.app, name="scenario")
app.add_typer(study.app, name="study")
app.add_typer(llm.app, name="llm")
app.add_typer(code.app, name="code")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"teamcollab {version('teamcollab')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A laboratory for human-AI teamwork."""


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # A name that the terminal cannot show must not cost a finished batch its summary.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # Outside its standalone mode, Typer leaves the wording of usage errors to us.
        sys.exit(app(args=None if sys.argv[1:] else ["--help"], standalone_mode=False))
    except InputError as error:
        cause = str(error)
    except typer.TyperException as error:
        cause = error.format_message()
    print("Error:", *cause.split(), file=sys.stderr)
    sys.exit(2)
