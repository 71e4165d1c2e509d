"""From what a user wrote to a whole scenario, with its task's settings, defaults and checks."""

from typing import Any

from teamcollab.protocol import DEFAULT_TASK, InputError, Json
from teamcollab.protocol.hazards import OWN_SETTINGS
from teamcollab.protocol.scenario import MAX_OBJECTS
from teamcollab.protocol.user_input.settings import fold_keys, quote
from teamcollab.protocol.user_input.spelling import meant
from teamcollab.protocol.words import check_overrides
from teamcollab.world.installed import before_play, find_task, task_settings
from teamcollab.world.setup.checking import check_sayable, check_scenario
from teamcollab.world.setup.reaching import check_ways
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.sorts import written_out
from teamcollab.world.task import Task, ask


def with_task_settings_beside(settings: dict[Any, Any]) -> Json:
    """A stored scenario nests its task's settings. A file, and a change to either, does not."""
    flat = fold_keys(settings)
    nested = flat.pop("task_settings", None) or {}
    if not isinstance(nested, dict):
        raise InputError("task_settings: write the task's settings beside the others")
    return fold_keys(nested) | flat


def completed(settings: Json) -> Scenario:
    """All that is worked out is written in, so that a recording needs no task to be read."""
    name = str(settings.get("task", DEFAULT_TASK)).strip().lower()
    task = find_task(name)
    general, own = _split(settings, name, task)
    scenario = Scenario.checked(general, "")
    with before_play(name):
        if defaults := ask(task.defaults, scenario):
            scenario = Scenario.checked(defaults | general | {"map": scenario.map}, "")
        own_objects = ask(task.own_objects, scenario)
        words = {f"score.{key}": label for key, label in task.measures.items()} | dict(task.words)
        check_overrides(scenario.words, words)
        scenario = scenario.model_copy(
            update={
                "task_settings": task.Options.checked(own, "").model_dump(mode="json"),
                "public_settings": tuple(task.public),
                "kinds": written_out(scenario.kinds),
                "most_objects": _most_objects(scenario, own_objects, task.spare_objects),
                "words": words | scenario.words,
            }
        )
        _refuse_idle_settings(scenario)
        check_scenario(scenario)
        check_sayable(scenario)
        ask(task.check, scenario, task_settings(scenario))
    check_ways(scenario, rooms_in_use=own_objects > 0)
    return scenario


def _split(settings: Json, name: str, task: type[Task]) -> tuple[Json, Json]:
    keys = list(task.Options.model_fields)
    for key in keys:
        if key in Scenario.model_fields:
            raise InputError(f"task: {name} has a setting {quote(key)}, which every task has")
    for key in settings.keys() - {*keys, *Scenario.model_fields}:
        if (close := meant(key[:60], [*keys, *Scenario.model_fields])) in keys:
            raise InputError(f"unknown key {quote(key)}: did you mean '{close}'?")
    general = {key: value for key, value in settings.items() if key not in keys}
    return general, {key: value for key, value in settings.items() if key in keys}


def _most_objects(scenario: Scenario, own: int, spare: int) -> int | None:
    more = sum(placed.count for _, placed, _ in scenario.placements()) + spare
    if own + more > MAX_OBJECTS:
        raise InputError(f"things: that makes {own + more} objects, and {MAX_OBJECTS} is the most")
    return None if own and not more else max(own + more, 1)


def _refuse_idle_settings(scenario: Scenario) -> None:
    """One that would do nothing is a mistake: most often, a forgotten or a wrong `task`."""
    if scenario.task == DEFAULT_TASK:
        for name, kind in scenario.kinds.items():
            if kind.points or any(job.points for job in kind.actions.values()):
                raise InputError(
                    f"kinds.{name}: this task counts no points; set 'task' to one that does"
                )
        return
    for key in OWN_SETTINGS:
        if getattr(scenario, key) != Scenario.model_fields[key].get_default(
            call_default_factory=True
        ):
            raise InputError(f"{key}: only {DEFAULT_TASK} has this setting, not {scenario.task}")
