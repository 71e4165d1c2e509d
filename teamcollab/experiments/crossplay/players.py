"""The agents and partners of a cross-play, as they were written and as they are called."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path

from teamcollab.controllers import Registry, load_team
from teamcollab.controllers.rosters import (
    checkpoint_kinds,
    checkpoints,
    is_checkpoints,
    with_options,
)
from teamcollab.controllers.teams import file_loaders, is_code, source_of
from teamcollab.experiments.comparison.design import Teams, named_teams, names_a_path
from teamcollab.protocol import InputError, Rules, Seat
from teamcollab.protocol.user_input.settings import quote, within
from teamcollab.protocol.user_input.yaml_files import parse_yaml

MAX_PLAYERS = 32


@dataclass(frozen=True)
class Player:
    name: str
    seat: Seat
    identity: str
    """The same for two that are the same controller with the same options, however written."""
    long_name: str
    """What it is called if another has its name."""


def read_players(
    written: Teams, beside: Path, folder: Path, scenario: Rules, registry: Registry
) -> list[Player]:
    """Their paths start from `beside` as written, and from `folder` as returned."""
    found = list(_seats(written, beside))
    if len(found) > MAX_PLAYERS:
        raise InputError(f"give at most {MAX_PLAYERS}, not {len(found)}")
    players = []
    for name, long_name, seat in found:
        source = seat.holder.rpartition(":")[0] or seat.holder
        if beside != folder and is_code(seat.holder) and (beside / source).is_file():
            seat = seat.model_copy(update={"controller": str(beside / seat.holder)})
        with chdir(folder), within(seat.holder if is_code(seat.holder) else ""):
            load_team(f"[{seat.model_dump_json()}]", 1, registry)
            registry.check(seat.holder, scenario)
        source = source_of(registry.get(seat.holder)) or registry.resolve(seat.holder)
        identity = [source, registry.options(seat).model_dump(mode="json"), seat.role]
        note = " (privileged)" * registry.get(seat.holder).privileged
        key = json.dumps(identity, sort_keys=True)
        players.append(Player(name + note, seat, key, long_name + note))
    return players


def told_apart(agents: list[Player], partners: list[Player]) -> tuple[list[Player], list[Player]]:
    """Files go by their bare names, unless two share one."""
    uses = Counter(name for name, _ in {(p.name, p.identity) for p in agents + partners})
    agents, partners = (
        [replace(each, name=each.long_name) if uses[each.name] > 1 else each for each in side]
        for side in (agents, partners)
    )
    identities: dict[str, str] = {}
    for word, side in (("agents", agents), ("partners", partners)):
        for index, each in enumerate(side):
            if identities.setdefault(each.name, each.identity) != each.identity:
                raise InputError(f"two are called {quote(each.name)}; name one, as in NAME=FILE")
            if any(earlier.name == each.name for earlier in side[:index]):
                raise InputError(f"{quote(each.name)} is among the {word} twice; keep one")
    return agents, partners


def _seats(written: Teams, beside: Path) -> Iterator[tuple[str, str, Seat]]:
    for name, text in named_teams(written, beside):
        seat = _one_seat(text, beside)
        if not is_checkpoints(seat.holder, beside):
            yield name or _short_name(seat), name or with_options(seat.holder, seat), seat
            continue
        if not (references := checkpoints(seat.holder, beside)):
            raise InputError(f"{seat.holder} has no {checkpoint_kinds()} file")
        prefix = f"{name}/" if name else ""
        for reference in references:
            own = seat.model_copy(update={"controller": reference})
            yield prefix + _short_name(own), prefix + with_options(reference, own), own


def _one_seat(text: str, beside: Path) -> Seat:
    text = text.strip()
    entries = parse_yaml(text, "seat") if text.startswith(("[", "{")) else text
    if isinstance(entries, list) and len(entries) == 1:
        entries = entries[0]
    is_a_team = entries == text and "," in text and not names_a_path(text, beside)
    if isinstance(entries, list) or is_a_team:
        raise InputError(f"each is one controller, so give them one by one, not as {quote(text)}")
    seat = Seat.checked(entries, "seat")
    if seat.controller is None:
        raise InputError(f"a headless team cannot have a {seat.kind} seat; name a controller")
    return seat


def _short_name(seat: Seat) -> str:
    path = Path(seat.holder)
    return with_options(path.stem if path.suffix.lower() in file_loaders() else seat.holder, seat)
