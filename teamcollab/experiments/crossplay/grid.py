"""The teams that a cross-play stands for: who takes which seats, in each pairing."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from teamcollab.controllers import Registry
from teamcollab.experiments.comparison.design import Cell, Design, Sources, scenario_source
from teamcollab.experiments.conditions import (
    OPTION_PREFIX,
    build_condition,
    changed_scenario,
    require_options,
)
from teamcollab.experiments.crossplay.players import Player, read_players, told_apart
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote, within

MAX_LINEUPS = 2000


@dataclass(frozen=True)
class Grid:
    agents: list[Player]
    partners: list[Player]
    seating: list[str]
    """The agent's seats in each turn, such as `A` or `A+B`. Its partner has all the others."""
    turns: dict[tuple[str, str], list[Cell]]
    """By the agent's name and the partner's, a team for each of `seating`."""
    alone: dict[str, Cell]
    """By an agent's name, the team in which it has every seat."""

    @property
    def cells(self) -> list[Cell]:
        """Each team once, though in a square it serves two pairings."""
        cells = [*(cell for each in self.turns.values() for cell in each), *self.alone.values()]
        return list({cell.condition.key: cell for cell in cells}.values())


def build_grid(design: Design, sources: Sources) -> Grid:
    _refuse_other_designs(design)
    settings = dict(design.set)
    source = scenario_source(str(settings.pop("scenario", design.scenario)), sources)
    rules = {key: value for key, value in settings.items() if not key.startswith(OPTION_PREFIX)}
    scenario = changed_scenario(source, rules, sources.origins)
    with within(sources.places.get("seating", "seating")):
        seating = _read_seating(design.seating, scenario.robot_names)
    written = {"agents": design.agents, "partners": design.partners}
    starts = {key: sources.folders.get(key, Path()) for key in written}
    folder = starts["agents"] if len({starts[k] for k in written if written[k]}) == 1 else Path()
    registry, sides = Registry(), []
    for key, players in written.items():
        with within(sources.places.get(key, key)):
            sides.append(read_players(players, starts[key], folder, scenario, registry))
    agents, partners = told_apart(sides[0], sides[1] or sides[0])
    if (count := len(agents) * len(partners) * len(seating)) > MAX_LINEUPS:
        raise InputError(
            f"agents, partners and seating make {count:,} teams; the limit is {MAX_LINEUPS:,}"
        )
    first = {each.identity: each for each in reversed(agents + partners)}
    built: dict[tuple[str, ...], Cell] = {}

    def team(agent: Player, partner: Player, turn: str) -> Cell:
        held = turn.split("+")
        seated = [first[(agent if r in held else partner).identity] for r in scenario.robot_names]
        names = tuple(each.name for each in seated)
        if names not in built:
            seats = json.dumps([each.seat.model_dump(mode="json") for each in seated])
            name = names[0] if len(set(names)) == 1 else ",".join(names)
            origins = replace(sources.origins, team=name)
            condition = build_condition(source, seats, settings, name, folder, origins, registry)
            built[names] = Cell({}, condition)
        return built[names]

    turns = {(a.name, p.name): [team(a, p, t) for t in seating] for a in agents for p in partners}
    grid = Grid(agents, partners, seating, turns, {a.name: team(a, a, "") for a in agents})
    require_options(settings, [cell.condition for cell in grid.cells], sources.origins)
    return grid


def _refuse_other_designs(design: Design) -> None:
    if design.teams:
        raise InputError("a comparison has teams, or agents and partners; leave one kind out")
    if design.sweep:
        raise InputError("a cross-play takes no sweep; play one for each value, with --set")
    if not design.agents:
        raise InputError("a cross-play needs agents: give --agent, or write 'agents'")


def _read_seating(written: Sequence[str], robots: Sequence[str]) -> list[str]:
    """
    >>> _read_seating(["a", "C + b"], "ABC"), _read_seating([], "AB")
    (['A', 'B+C'], ['A', 'B'])
    """
    if len(robots) < 2:
        raise InputError("a cross-play needs a scenario with two robots or more")
    seating: list[str] = []
    for text in (turn for each in written for turn in each.split(",")):
        held = {letter.strip().upper() for letter in text.split("+")}
        if not held <= set(robots):
            raise InputError(
                f"write robots from {robots[0]} to {robots[-1]}, with + between those that the "
                f"agent holds at once, not {quote(text)}"
            )
        if len(held) == len(robots):
            raise InputError(f"{quote(text)} leaves no seat for the partner")
        if (turn := "+".join(sorted(held))) in seating:
            raise InputError(f"{turn} is given twice; keep one")
        seating.append(turn)
    return seating or list(robots)
