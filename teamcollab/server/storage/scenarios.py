"""The scenarios that a request may name: the shipped ones, and the operator's own files."""

from collections.abc import Mapping
from pathlib import Path

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.server.limits import MAX_SCENARIO_FILES
from teamcollab.server.payloads.http import JsonObject
from teamcollab.world import Scenario, build_scenario, load_scenario, shipped, shipped_scenario


class ScenarioLibrary:
    """A name is only ever looked up in the folder's listing, never joined to a path."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def build(self, scenario: str | JsonObject, overrides: Mapping[str, object]) -> Scenario:
        if not isinstance(scenario, str):
            return build_scenario(scenario, overrides, "scenario")
        name, files = scenario.strip().lower(), self._files()
        if name in files:
            return self._read(name, files[name], overrides)
        if name in shipped():
            return shipped_scenario(name, overrides)
        hint = did_you_mean(name, [*shipped(), *files])
        raise InputError(f"scenario: there is none called {quote(scenario)}; {hint}")

    def names(self) -> dict[str, bool]:
        """Each, with whether it is a shipped one."""
        return dict.fromkeys(shipped(), True) | dict.fromkeys(self._files(), False)

    def _files(self) -> dict[str, list[Path]]:
        files: dict[str, list[Path]] = {}
        for path in sorted(self._folder.glob("[!.]*.[yY]*")):
            if path.suffix.lower() in (".yaml", ".yml") and len(files) < MAX_SCENARIO_FILES:
                files.setdefault(path.stem.strip().lower(), []).append(path)
        return files

    def _read(self, name: str, paths: list[Path], overrides: Mapping[str, object]) -> Scenario:
        if name in shipped():
            raise InputError(f"{paths[0].name}: a shipped scenario has that name; rename the file")
        if len(paths) > 1:
            names = " and ".join(path.name for path in paths)
            raise InputError(f"{names} name the same scenario; rename one")
        if not paths[0].resolve().is_relative_to(self._folder.resolve()):
            raise InputError(f"{paths[0].name} is a link to outside the folder; put a copy here")
        return load_scenario(str(paths[0].absolute()), overrides)
