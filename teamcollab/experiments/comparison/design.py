"""A comparison as its author writes it, and the grid of conditions that it stands for."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from os.path import exists
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, JsonValue, ValidationInfo, field_validator, model_validator

from teamcollab.experiments.comparison.effort import Costs
from teamcollab.experiments.conditions import (
    MAX_SESSIONS,
    Condition,
    Origins,
    build_condition,
    require_options,
    split_assignments,
)
from teamcollab.protocol import InputError, Json, Settings
from teamcollab.protocol.scenario import Whole
from teamcollab.protocol.user_input.formats import FirstFormat
from teamcollab.protocol.user_input.settings import AS_LIST, fold_keys, quote, within
from teamcollab.protocol.user_input.yaml_files import load_yaml, parse_yaml
from teamcollab.world import shipped

MAX_TEAMS = 16
MAX_CELLS = 200
MAX_METRICS = 8
MEMORY = "options.memory"
_NAMED_TEAM = re.compile(r"(?P<name>[^\[{:/\\]+?)=(?P<team>.+)", re.DOTALL)

Team = str | list[JsonValue] | dict[str, JsonValue]
"""As `run` takes it; a list of seats; or the one seat that every robot has."""
Teams = list[Team] | dict[str, Team]


class Design(Settings):
    other_keys = "a scenario's settings go under 'set' or 'sweep'"

    format: FirstFormat = 1
    name: str = Field(
        default="Comparison", min_length=1, max_length=100, coerce_numbers_to_str=True
    )
    scenario: str = "paper"
    teams: Teams = Field(default_factory=dict)
    agents: Teams = Field(default_factory=dict)
    partners: Teams = Field(default_factory=dict)
    seating: Annotated[tuple[str, ...], AS_LIST] = ()
    set: dict[str, JsonValue] = Field(default_factory=dict)
    sweep: dict[str, list[JsonValue]] = Field(default_factory=dict)
    seed: str = Field(default="0", coerce_numbers_to_str=True)
    sessions: Whole = Field(default=40, ge=1, le=MAX_SESSIONS)
    costs: Costs = Costs()
    metrics: Annotated[tuple[str, ...], AS_LIST] = Field(default=(), max_length=MAX_METRICS)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_values(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data

    @field_validator("teams", "agents", "partners", mode="before")
    @classmethod
    def _are_teams(cls, value: Any, info: ValidationInfo) -> Any:
        kind = str(info.field_name)
        is_one = isinstance(value, str) or (isinstance(value, dict) and "controller" in value)
        value = [value] if is_one and kind != "teams" else value
        teams = value.values() if isinstance(value, dict) else value
        if not isinstance(value, dict | list) or not all(
            isinstance(team, str | list | dict) for team in teams
        ):
            raise ValueError(f"write a list of {kind}, or a 'name: {kind[:-1]}' line for each")
        return {str(key): value[key] for key in value} if isinstance(value, dict) else value

    @field_validator("set", "sweep", mode="before")
    @classmethod
    def _with_dotted_keys(cls, value: Any) -> Any:
        return _dotted(value) if isinstance(value, dict) else value

    @property
    def is_cross_play(self) -> bool:
        return bool(self.agents or self.partners or self.seating)


@dataclass(frozen=True)
class Sources:
    """Where a design was written. Paths start beside the file that names them, or here."""

    scenario: Path = Path()
    teams: Path = Path()
    origins: Origins = field(default_factory=Origins)
    metrics: str = "--metric"
    folders: Mapping[str, Path] = field(default_factory=dict)
    """For `agents` and `partners`, where their paths start."""
    places: Mapping[str, str] = field(default_factory=dict)
    """For those and `seating`, the flag or the key that gave them."""


@dataclass(frozen=True)
class Cell:
    """One team at one combination of the swept settings."""

    levels: dict[str, JsonValue]
    condition: Condition

    @property
    def team(self) -> str:
        return self.condition.team

    @property
    def task(self) -> str:
        return self.condition.scenario.task

    @property
    def team_label(self) -> str:
        return self.team + (" (privileged)" if self.condition.privileged else "")

    @property
    def setting(self) -> str:
        return ", ".join(f"{key}={level_text(value)}" for key, value in self.levels.items())

    @property
    def strategy(self) -> str:
        """The team and its settings, whatever the size of its memory."""
        return replace(self, levels={k: v for k, v in self.levels.items() if k != MEMORY}).label

    @property
    def label(self) -> str:
        return f"{self.team_label}, {self.setting}" if self.levels else self.team_label


def level_text(value: JsonValue) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def read_design(
    path: Path | None, flags: Json, settings: Json, sweep: Json, costs: Json
) -> tuple[Design, Sources]:
    """The file's design, if there is one, under whatever the command line gives."""
    base = load_yaml(path, lambda written: _written(written, path.name)) if path else Design()
    given = {key: value for key, value in flags.items() if value is not None}
    top = Design.checked(given | {"set": settings, "sweep": sweep, "costs": costs}, "compare")
    design = base.model_copy(
        update={key: getattr(top, key) for key in given}
        | {
            "set": {k: v for k, v in base.set.items() if k not in top.sweep} | top.set,
            "sweep": {k: v for k, v in base.sweep.items() if k not in top.set} | top.sweep,
            "costs": base.costs.model_copy(update=top.costs.model_dump(exclude_unset=True)),
        }
    )
    beside, file = (path.parent, f"{path.name}: ") if path else (Path(), "")
    places: dict[str, Iterable[str]] = {
        f"{file}set": base.set,
        f"{file}sweep": base.sweep,
        "--set": top.set,
        "--sweep": top.sweep,
    }
    origins = {key: place for place, keys in places.items() for key in keys}
    scenario_is_given = "scenario" in given | settings | sweep
    return design, Sources(
        scenario=Path() if scenario_is_given else beside,
        teams=Path() if "teams" in given else beside,
        origins=Origins(
            scenario=f"{file}scenario" if file and not scenario_is_given else "",
            team=f"{file}teams" if file and "teams" not in given else "",
            settings=origins,
        ),
        metrics="--metric" if "metrics" in given else f"{file}metrics",
        folders={key: Path() if key in given else beside for key in ("agents", "partners")},
        places={
            key: f"{file}{key}" if file and key not in given else f"--{key.removesuffix('s')}"
            for key in ("agents", "partners", "seating")
        },
    )


def _written(content: object, source: str) -> Design:
    if not isinstance(content, dict):
        raise InputError(f"{source}: expected lines of 'key: value', such as 'teams: [idle]'")
    return Design.checked(content, source)


def parse_sweep(assignments: Sequence[str]) -> dict[str, Any]:
    """
    >>> parse_sweep(["view_radius=2,null", "sensor_accuracy=[0.5,1],[1,1]"])
    {'view_radius': [2, None], 'sensor_accuracy': [[0.5, 1], [1, 1]]}
    """
    return {
        key: parse_yaml(f"[{text}]", f"--sweep {key}")
        for key, text in split_assignments(assignments, "--sweep").items()
    }


def build_cells(design: Design, sources: Sources) -> list[Cell]:
    """Setting by setting, then team by team."""
    is_usual = design.sweep and not design.teams
    teams = [(None, None)] if is_usual else named_teams(design.teams, sources.teams)
    _check_size(design, len(teams), sources.origins)
    cells = []
    for values in product(*design.sweep.values()):
        levels = dict(zip(design.sweep, values, strict=True))
        settings = design.set | levels
        scenario = scenario_source(str(settings.pop("scenario", design.scenario)), sources)
        row = []
        for index, (name, team) in enumerate(teams):
            origins = sources.origins
            if origins.team:
                origins = replace(origins, team=f"{origins.team}.{name or index}")
            condition = build_condition(scenario, team, settings, name, sources.teams, origins)
            row.append(Cell(levels, condition))
        require_options(settings, [cell.condition for cell in row], sources.origins)
        if name := _repeated([cell.team for cell in row]):
            with within(sources.origins.team):
                raise InputError(f"two teams are called {quote(name)}; name one, as in NAME=TEAM")
        cells += row
    if not design.teams and len({cell.team for cell in cells}) > 1:
        # Tasks have different usual teams, and only one team's settings are compared.
        return [Cell(cell.levels, replace(cell.condition, team="default")) for cell in cells]
    return cells


def scenario_source(name: str, sources: Sources) -> str:
    is_file = name.lower() not in shipped() and _is_a_path(sources.scenario / name)
    return str(sources.scenario / name) if is_file else name


def named_teams(teams: Teams, folder: Path) -> Sequence[tuple[str | None, str]]:
    """Each as `run` takes it, after any name that it was given."""

    def text(team: Team) -> str:
        seats = [team] if isinstance(team, dict) else team
        return seats if isinstance(seats, str) else json.dumps(seats, ensure_ascii=False)

    def split(team: str) -> tuple[str | None, str]:
        match = None if names_a_path(team, folder) else _NAMED_TEAM.fullmatch(team)
        return (match["name"].strip(), match["team"]) if match else (None, team)

    if isinstance(teams, dict):
        return [(name, text(team)) for name, team in teams.items()]
    return [split(text(team)) for team in teams]


def names_a_path(text: str, folder: Path) -> bool:
    """Training runs are often called `lr=0.1,seed=2`, which is no name and no list of seats."""
    paths = [text, str(Path(text).parent)] if "/" in text else [text]
    return any(re.search("[=,]", each) and exists(folder / each) for each in paths)  # noqa: PTH110


def _check_size(design: Design, teams: int, origins: Origins) -> None:
    if not 1 <= teams <= MAX_TEAMS:
        with within(origins.team):
            raise InputError(
                f"give 1 to {MAX_TEAMS} teams, with --team or under 'teams', not {teams}; "
                "for a cross-play, give --agent and --partner instead"
            )
    if (cells := teams * prod(map(len, design.sweep.values()))) > MAX_CELLS:
        raise InputError(f"teams and sweep make {cells:,} combinations; the limit is {MAX_CELLS}")
    for key, values in design.sweep.items():
        with within(origins.settings.get(key, "sweep")):
            if not values:
                raise InputError(f"{quote(key)} has no values")
            if key in design.set:
                raise InputError(f"{quote(key)} is both set and swept; keep one")
            if value := _repeated([level_text(value) for value in values]):
                raise InputError(f"{quote(key)} has {quote(value)} twice; keep one")


def _is_a_path(path: Path) -> bool:
    return bool(path.suffix) or path.is_file()


def _repeated(names: Sequence[str]) -> str | None:
    return next((name for name in names if names.count(name) > 1), None)


def _dotted(settings: Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in fold_keys(dict(settings)).items():
        # An option's own value may be a mapping, which has to stay whole.
        nested = isinstance(value, dict) and not f"{prefix}{key}".startswith("options.")
        found = _dotted(value, f"{prefix}{key}.") if nested else {f"{prefix}{key}": value}
        if twice := flat.keys() & found.keys():
            raise ValueError(f"{quote(min(twice))} is given twice; keep one")
        flat |= found
    return flat
