"""`teamcollab code`: learn a code for "which object I mean", look it up, and measure it."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from teamcollab.cli.batch_options import Jobs, Record, Scenario, Settings, one_scenario
from teamcollab.protocol import InputError

app = typer.Typer(help="Train, read and measure learned codes.")

CodeFile = Annotated[
    Path | None, typer.Argument(show_default="the shipped code", help="A code from `code train`.")
]
Folder = Annotated[Path, typer.Option(metavar="DIR", help="Where the report goes.")]


@app.command()
def train(
    file: Annotated[Path, typer.Argument(help="Where to save the code, as YAML.")],
    scenario: Scenario = None,
    settings: Settings = None,
    symbols: Annotated[int, typer.Option(min=1, help="The vocabulary's size, up to 73.")] = 64,
    method: Annotated[str, typer.Option(help="reinforce, gumbel or soft.")] = "reinforce",
    rounds: Annotated[int, typer.Option(min=1, help="Rounds of the game.")] = 500_000,
    seed: Annotated[str, typer.Option(help="The same seed gives the same code.")] = "0",
) -> None:
    """Learn a code on a scenario's map. Needs PyTorch."""
    from teamcollab.experiments.batches.record_folder import prepare_folder
    from teamcollab.experiments.conditions import parse_settings
    from teamcollab.learning.codes.training import Training, train_code, try_code
    from teamcollab.world import load_scenario
    from teamcollab.world.setup.learned_code import save_code

    flags = {"symbols": symbols, "method": method, "rounds": rounds, "seed": seed}
    training = Training.checked(flags, "code train")
    rules = load_scenario(_of_hazards(scenario, settings), parse_settings(settings or []))
    if file.exists():
        raise InputError(f"{file} is in the way; move it, or use another name")
    prepare_folder(file.parent)
    code = train_code(rules, training)
    save_code(code, file)
    print(f"Saved {len(code.symbols)} symbols in {file}")
    print(f"{try_code(code, rules):.1%} of references on new scenes were understood.")


@app.command()
def dictionary(
    file: CodeFile = None,
    scenario: Scenario = None,
    settings: Settings = None,
    out: Folder = Path("dictionary"),
) -> None:
    """Show what each symbol came to mean, as a table and a picture."""
    from teamcollab.experiments.codes.dictionary import write_dictionary
    from teamcollab.experiments.conditions import parse_settings
    from teamcollab.world import load_scenario
    from teamcollab.world.setup.learned_code import read_code

    changes = parse_settings(settings or []) | {"codec": "learned", "chat": "templates"}
    changes |= {"code": read_code(file)} if file else {}
    print(write_dictionary(load_scenario(_of_hazards(scenario, settings), changes), out))
    print(f"The picture and the table are in {out}", file=sys.stderr)


@app.command()
def compare(
    file: CodeFile = None,
    team: Annotated[str, typer.Option(help="A team as `run` takes it.")] = "bayes",
    scenario: Scenario = None,
    settings: Settings = None,
    seed: Annotated[str, typer.Option(help="The first seed.")] = "0",
    sessions: Annotated[int, typer.Option(help="Sessions for each way to talk.")] = 40,
    out: Folder = Path("radios"),
    jobs: Jobs = None,
    record: Record = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Plot quality against characters for silence, English, CommLang and a learned code."""
    from teamcollab.experiments.batches.batch import Execution
    from teamcollab.experiments.codes.tradeoff import compare_radios, radio_cells
    from teamcollab.experiments.conditions import count_seeds, parse_settings
    from teamcollab.world.setup.learned_code import read_code

    seeds, changes = count_seeds(seed, sessions), parse_settings(settings or [])
    code = read_code(file) if file else None
    with redirect_stdout(sys.stderr):
        cells = radio_cells(_of_hazards(scenario, settings), team, changes, code)
    done = compare_radios(cells, seeds, Execution(jobs=jobs, record=record), out)
    print(json.dumps(done.data) if as_json else done.text, flush=True)
    print(f"The plot and its data are in {out}", file=sys.stderr)
    if done.failures:
        raise typer.Exit(1)


def _of_hazards(given: list[str] | None, settings: list[str] | None) -> str:
    """The scenario's name, once it is known to be of the one task that codes are learned for."""
    from teamcollab.experiments.conditions import parse_settings
    from teamcollab.experiments.hazards_only import require_hazards
    from teamcollab.world import load_scenario

    name = one_scenario(given) or "paper"
    require_hazards(load_scenario(name, parse_settings(settings or [])), "`teamcollab code`")
    return name
