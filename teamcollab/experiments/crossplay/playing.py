"""A cross-play from Python."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from teamcollab.experiments.batches.batch import Execution
from teamcollab.experiments.comparison.design import Design, Sources
from teamcollab.experiments.comparison.results import play_cells
from teamcollab.experiments.conditions import count_seeds
from teamcollab.experiments.crossplay.grid import build_grid
from teamcollab.experiments.crossplay.matrix import CrossPlay

Player = str | Path | Mapping[str, object]
Players = Sequence[Player] | Mapping[str, Player]


def cross_play(
    scenario: str | Path,
    agents: Players,
    partners: Players = (),
    *,
    seating: Sequence[str] = (),
    settings: Mapping[str, object] | None = None,
    seed: int | str = 0,
    sessions: int = 40,
    execution: Execution | None = None,
) -> CrossPlay:
    """Play what `compare --agent --partner` would. With no partners, the agents meet each other."""
    written: dict[str, object] = {"scenario": scenario, "agents": agents, "partners": partners}
    written |= {"seating": seating, "set": settings, "seed": seed, "sessions": sessions}
    design = Design.checked(_plain(written), "cross_play")
    grid = build_grid(design, Sources())
    seeds = count_seeds(design.seed, design.sessions)
    return CrossPlay(grid, play_cells(grid.cells, seeds, execution or Execution()))


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return str(value) if isinstance(value, Path) else value
