"""The ways to get a scenario: from plain data, a shipped name or a file."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from teamcollab.protocol import InputError, Json
from teamcollab.protocol.scenario import FOUR_ROOMS
from teamcollab.protocol.scenario.drawn_map import DrawnMap, is_drawn
from teamcollab.protocol.user_input.settings import did_you_mean, fold_keys, quote, within
from teamcollab.protocol.user_input.yaml_files import MAX_DEPTH, load_yaml
from teamcollab.world.completing import completed, with_task_settings_beside
from teamcollab.world.installed import shipped
from teamcollab.world.setup.learned_code import with_code_read
from teamcollab.world.setup.scenario import Scenario

_BY_NAME = re.compile(r"kinds(\.[^.]+\.actions)?")
# These have short forms, which a change to one of their keys must not wipe out.
_EFFORT = re.compile(r"kinds\.[^.]+\.(carry|actions\.[^.]+)")
_NOBODY = ("no", "false", "nobody")
_PLACED = re.compile(r"(things|events\.\d+\.appear)\.\d+")


def build_scenario(
    settings: object, overrides: Mapping[str, object] | None = None, source: str = "scenario"
) -> Scenario:
    """A scenario from plain data. `overrides` has dotted keys, or mappings to merge in."""
    if not isinstance(settings, dict):
        found = "nothing" if settings is None else quote(settings)
        raise InputError(f"{source}: expected lines of 'key: value' but found {found}")
    with within(source):
        settings = with_task_settings_beside(settings)
        changes = [with_task_settings_beside(_nested(*each)) for each in (overrides or {}).items()]
        if "based_on" in settings:
            base = _base(settings.pop("based_on"))
            settings, changes = base, [settings, *changes]
        if maps := [change["map"] for change in changes if "map" in change]:
            # A drawing is a whole map. Any other change starts from the map that is in force.
            settings = {"map": FOUR_ROOMS.model_dump()} | fold_keys(settings)
            if any(map(is_drawn, maps)):
                settings["map"] = {}
            elif is_drawn(settings["map"]):
                settings["map"] = DrawnMap.checked(settings["map"], "map").as_map().model_dump()
        for change in changes:
            settings = _merged(settings, change, depth=0)
        return completed(settings)


def shipped_scenario(name: str, overrides: Mapping[str, object] | None = None) -> Scenario:
    stem = name.strip().lower()
    if stem not in shipped():
        raise InputError(f"no scenario is called {quote(name)}: {did_you_mean(stem, [*shipped()])}")
    return _read_scenario(shipped()[stem], overrides, f"settings of {stem}")


def load_scenario(source: str | Path, overrides: Mapping[str, object] | None = None) -> Scenario:
    """A shipped scenario by name, or a YAML file. Never pass this a name from a request.

    >>> load_scenario("paper", {"robots": 3}).robot_names
    ('A', 'B', 'C')
    """
    path = Path(source)
    if isinstance(source, str) and (
        source.lower() in shipped() or not (path.suffix or path.is_file())
    ):
        if source.lower() not in shipped() and Path(f"{source}.yaml").is_file():
            raise InputError(f"no scenario is called {quote(source)}: did you mean {source}.yaml?")
        return shipped_scenario(source, overrides)
    return _read_scenario(path, overrides, path.name)


def _read_scenario(path: Path, overrides: Mapping[str, object] | None, source: str) -> Scenario:
    def check(settings: object) -> Scenario:
        if isinstance(settings, dict):
            if not any(str(key).lower() == "name" for key in settings):
                settings = {"name": path.stem[:100], **settings}
            with within(source):
                settings = with_code_read(settings, path.parent)
        return build_scenario(settings, overrides, source)

    return load_yaml(path, check)


def _base(name: object) -> Json:
    """A shipped scenario as its file has it, so that a change to a kind reaches its sorts."""
    stem = str(name).strip().lower()
    if stem not in shipped():
        hint = did_you_mean(stem, [*shipped()])
        raise InputError(f"based_on: no shipped scenario is called {quote(name)}; {hint}")
    settings: Json = load_yaml(shipped()[stem], lambda content: fold_keys(cast(Json, content)))
    if "based_on" in settings:
        settings = _merged(_base(settings.pop("based_on")), settings, depth=0)
    return {key: value for key, value in settings.items() if key not in ("name", "description")}


def _nested(key: str, value: Any) -> Json:
    if key.count(".") > MAX_DEPTH:
        raise InputError(f"{quote(key)} has too many parts")
    # A sentence's key has dots of its own.
    for part in reversed(key.split(".", 1 if key.lower().startswith("words.") else -1)):
        value = {part: value}
    return fold_keys(value)


def _merged(base: Any, change: Any, depth: int, path: str = "") -> Any:
    if not isinstance(change, dict) or depth > MAX_DEPTH:
        return change
    if isinstance(base, str | list) and _EFFORT.fullmatch(path) and base not in _NOBODY:
        base = {"by": base}
    elif isinstance(base, str) and _PLACED.fullmatch(path):
        base = {"kind": base}
    if isinstance(base, list) and change and all(str(key).isdecimal() for key in change):
        entries = {str(index): each for index, each in enumerate(base)}
        if unknown := [key for key in fold_keys(change) if key not in entries]:
            raise InputError(
                f"{path}.{unknown[0][:20]}: there is no such entry; "
                f"the list has {len(base)}, counted from 0"
            )
        return list(_merged(entries, change, depth, path).values())
    if not isinstance(base, dict):
        return change
    merged = fold_keys(base)
    # `mild_victim` and `mild victim` are one name.
    spelled = {key.replace("_", " "): key for key in merged if _BY_NAME.fullmatch(path)}
    for given, value in fold_keys(change).items():
        key = spelled.get(given.replace("_", " "), given)
        merged[key] = _merged(merged.get(key), value, depth + 1, f"{path}.{key}".lstrip("."))
    return merged
