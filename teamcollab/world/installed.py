"""The tasks that installed packages list in the entry point group `teamcollab.tasks`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeVar

from teamcollab.protocol import DEFAULT_TASK, InputError, Settings
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.world.setup.checking import check_scenario
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.scene import Scene
from teamcollab.world.task import Task, TaskError, ask
from teamcollab.world.versions import RulesVersion

T = TypeVar("T")


class UnknownRulesError(InputError):
    """This TeamCollab cannot run those rules."""


@cache
def _points() -> dict[str, EntryPoint]:
    points = entry_points(group="teamcollab.tasks")
    # Ours come first, so that nobody else's scenario takes a shipped one's name.
    ranked = sorted(
        points, key=lambda point: (not point.module.startswith("teamcollab."), point.name)
    )
    return {point.name.lower(): point for point in ranked}


def task_names() -> list[str]:
    return sorted(_points())


def find_task(name: object) -> type[Task]:
    if not isinstance(name, str) or name not in _points():
        hint = did_you_mean(str(name), task_names())
        raise UnknownRulesError(f"task: none called {quote(name)} is installed; {hint}")
    return _load(name)


@cache
def _load(name: str) -> type[Task]:
    with before_play(name):
        task = ask(_points()[name].load)
    if not (isinstance(task, type) and issubclass(task, Task)):
        raise InputError(f"task: {_points()[name].value} is no subclass of teamcollab.tasks.Task")
    return task


@contextmanager
def before_play(name: str) -> Iterator[None]:
    """Until a session has begun, a task's fault is reported as a scenario's would be."""
    try:
        yield
    except TaskError as error:
        if isinstance(error.__cause__, InputError):
            raise error.__cause__ from None
        raise InputError(f"task: {name} raised {error}") from error.__cause__


def task_settings(scenario: Scenario) -> Settings:
    return find_task(scenario.task).Options.checked(scenario.task_settings, "")


def task_part(name: str, part: str, general: T) -> T:
    """A task's own `tables`, `lessons` or `features`. One that is not installed has the general."""
    path = find_task(name).parts.get(part) if name in _points() else None
    own: T = resolve_name(path) if path else general
    return own


def draw_scene(scenario: Scenario, seed: str) -> Scene:
    """Raises InputError where the scenario leaves no way to place or reach everything."""
    check_scenario(scenario)
    with before_play(scenario.task):
        return ask(find_task(scenario.task).draw_scene, scenario, seed)


def newest_rules(task: str = DEFAULT_TASK) -> RulesVersion:
    return find_task(task).versions[-1]


def find_rules(number: object, task: object = DEFAULT_TASK) -> RulesVersion:
    for version in find_task(task).versions if isinstance(task, str) and task in _points() else ():
        if version.number == number:
            return version
    raise UnknownRulesError(
        f"this TeamCollab does not have rules version {quote(number)} of the task {quote(task)}"
    )


@cache
def shipped() -> dict[str, Path]:
    """The files in each task's `scenarios` folder, by name. No task is loaded to list them."""
    files: dict[str, Path] = {}
    for point in _points().values():
        # A broken package must not stop the others. Its error shows when its task is asked for.
        with suppress(Exception):
            if (spec := find_spec(point.module)) and spec.origin:
                for path in Path(spec.origin).with_name("scenarios").glob("*.yaml"):
                    files.setdefault(path.stem.lower(), path)
    return dict(sorted(files.items()))
