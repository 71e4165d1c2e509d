"""`teamcollab scenario`"""

from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from teamcollab.protocol import InputError

app = typer.Typer(help="Work with scenario files.")

_SEEDS_TRIED = 20
_WIDTH = 100


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A YAML file or a shipped scenario.")],
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. VALUE is YAML."),
    ] = None,
    seed: Annotated[str, typer.Option(help="The seed of the scene that is drawn.")] = "0",
    picture: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also draw it to scale, as a .png, .svg or .pdf file."),
    ] = None,
) -> None:
    """Check a scenario, explain it in words, and draw one of its scenes."""
    from teamcollab.experiments.conditions import (
        FLAGS,
        changed_scenario,
        count_seeds,
        parse_settings,
    )
    from teamcollab.experiments.console import printable
    from teamcollab.experiments.scenario_check.sketch import sketch
    from teamcollab.experiments.scenario_check.summary import sections
    from teamcollab.protocol.user_input.settings import within
    from teamcollab.world import Scene, World, draw_scene

    scenario = changed_scenario(file, parse_settings(settings or []), FLAGS)

    def scene_of(seed: str) -> Scene:
        with within(f"{Path(file).name}, on seed {seed}"):
            return draw_scene(scenario, seed)

    (seed,) = count_seeds(seed, 1)
    shown, sample = scene_of(seed), [scene_of(each) for each in count_seeds("0", _SEEDS_TRIED)]
    with within(Path(file).name):
        world = World(scenario, seed, shown)
    if picture:
        from teamcollab.experiments.scenario_check.picture import save_picture

        save_picture(scenario, shown, f"{scenario.name}, seed {seed}", picture.expanduser())
    explained = sections(world, sample)
    print(printable(": ".join(filter(None, (scenario.name, scenario.description)))))
    print("", f"Seed {seed}", *(f"  {line}" for line in sketch(scenario, shown)), sep="\n")
    for heading, lines in explained.items():
        if lines:
            print("", heading, *(_wrapped(printable(line)) for line in lines), sep="\n")


@app.command()
def words(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[SCENARIO]", help="Show them as this scenario has them."),
    ] = None,
    find: Annotated[
        str, typer.Option(metavar="TEXT", help="Only those with this in their key or their text.")
    ] = "",
) -> None:
    """List the terms and sentences that a scenario's `words` may change."""
    from teamcollab.experiments.console import printable
    from teamcollab.experiments.scenario_check.words import word_lines
    from teamcollab.protocol.user_input.settings import quote
    from teamcollab.world import load_scenario

    lines = list(word_lines(load_scenario(file).words if file else {}, find.strip()))
    if not lines:
        raise InputError(f"--find: no term or sentence has {quote(find)}; try a shorter piece")
    print(*map(printable, lines), sep="\n")


def _wrapped(line: str) -> str:
    indent = " " * (2 + len(line) - len(line.lstrip()))
    return fill(
        line.lstrip(),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + "    ",
        break_on_hyphens=False,
        break_long_words=False,
    )
