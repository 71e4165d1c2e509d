"""`teamcollab scenario`"""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Work with scenario files.")

_SEEDS_TRIED = 20


@app.callback()
def _scenario() -> None:
    """Without this, Typer would make the only subcommand the command itself."""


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
    from teamcollab.experiments.scenario_check.sketch import sketch
    from teamcollab.experiments.scenario_check.summary import sections
    from teamcollab.protocol.user_input.settings import within
    from teamcollab.world import Scene, draw_scene

    scenario = changed_scenario(file, parse_settings(settings or []), FLAGS)

    def scene_of(seed: str) -> Scene:
        with within(f"{Path(file).name}, on seed {seed}"):
            return draw_scene(scenario, seed)

    (seed,) = count_seeds(seed, 1)
    shown, sample = scene_of(seed), [scene_of(each) for each in count_seeds("0", _SEEDS_TRIED)]
    if picture:
        from teamcollab.experiments.scenario_check.picture import save_picture

        save_picture(scenario, shown, f"{scenario.name}, seed {seed}", picture.expanduser())
    print(": ".join(filter(None, (scenario.name, scenario.description))))
    drawn = {f"Seed {seed}": list(sketch(scenario, shown))}
    for heading, lines in (drawn | sections(scenario, sample)).items():
        if lines:
            print("", heading, *(f"  {line}" for line in lines), sep="\n")
