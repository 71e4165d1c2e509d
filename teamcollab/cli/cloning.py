"""`teamcollab demonstrations` and `teamcollab clone`: from recorded play to a policy."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer


def _several(words: str, flag: str, default: str | bool = False) -> Any:
    return typer.Option(flag, metavar="NAME", help=words, show_default=default)


def demonstrations(
    sources: Annotated[
        list[Path],
        typer.Argument(help="Recordings, folders of them, a server's data folder, or an export."),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE.demos")] = Path("play.demos"),
    who: Annotated[
        list[str] | None,
        _several("people, wizard, remote, a controller or everyone.", "--who", "people"),
    ] = None,
    robots: Annotated[list[str] | None, _several("Only this robot's play.", "--robot")] = None,
    study: Annotated[list[str] | None, _several("Only this study's.", "--study")] = None,
    conditions: Annotated[list[str] | None, _several("Only this one.", "--condition")] = None,
    phases: Annotated[list[str] | None, _several("Only this one.", "--phase")] = None,
    scenarios: Annotated[list[str] | None, _several("Only this one.", "--scenario")] = None,
    include: Annotated[
        list[str] | None,
        _several("Keep excluded, redacted, practice, preview or tutorial play.", "--include"),
    ] = None,
    observation: Annotated[
        list[str] | None, _several("vector, occupancy or camera.", "--observation", "vector")
    ] = None,
    movement: Annotated[str, typer.Option(help="discrete, targets or continuous.")] = "discrete",
    sentence: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEXT",
            help="One that it can say, instead of the usual ones; {object} stands for a number.",
        ),
    ] = None,
    voting: Annotated[bool, typer.Option(help="Whether voting to finish is an action.")] = False,
    period: Annotated[int, typer.Option(help="Ticks in a step.")] = 4,
    camera_size: Annotated[tuple[int, int], typer.Option(metavar="WIDTH HEIGHT")] = (84, 84),
    reward: Annotated[str, typer.Option(help="As for the environment.")] = "team",
    database: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="TEAMCOLLAB_DATABASE", help="The server's database."),
    ] = None,
    skip_damaged: Annotated[
        bool, typer.Option("--skip-damaged", help="Leave out recordings that cannot be replayed.")
    ] = False,
) -> None:
    """Turn recorded play into observations, masks, actions and rewards."""
    from teamcollab import learning

    interface = {"movement": movement, "voting": voting, "period": period}
    interface |= {"camera_size": camera_size} | _given(observation=observation)
    interface |= {"sentences": sentence} if sentence else {}
    chosen = _given(who=who, robots=robots, study=study, include=include)
    chosen |= _given(conditions=conditions, phases=phases, scenarios=scenarios)
    made = learning.demonstrations(
        sources,
        interface,
        out=out,
        reward=reward,
        database=database,
        skip_damaged=skip_damaged,
        **chosen,
    )
    for warning in made.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(f"{made.summary()}\nWrote {out}.")


def clone(
    files: Annotated[list[Path], typer.Argument(help="From `teamcollab demonstrations`.")],
    out: Annotated[Path, typer.Option(metavar="FILE.policy")] = Path("clone.policy"),
    updates: Annotated[
        int | None, typer.Option(help="Batches to train on.", show_default="up to 8000")
    ] = None,
    held_out: Annotated[float, typer.Option(help="The share of sessions to test on.")] = 0.1,
    symmetry: Annotated[
        bool, typer.Option(help="Also learn from steps turned and mirrored, where the map allows.")
    ] = True,
    seed: Annotated[int, typer.Option(help="The same seed gives the same clone.")] = 0,
) -> None:
    """Train a policy to play as the demonstrations do. Needs PyTorch."""
    from teamcollab import learning

    options = {"held_out": held_out, "symmetry": symmetry, "seed": seed}
    options |= {} if updates is None else {"updates": updates}
    cloned = learning.clone(files, out, progress=_to_stderr, **options)
    print(cloned.summary())


def _given(**lists: list[str] | None) -> dict[str, Any]:
    """Each may be repeated, or have commas between its names."""
    return {key: ",".join(names).split(",") for key, names in lists.items() if names}


def _to_stderr(line: str) -> None:
    print(line, file=sys.stderr)
