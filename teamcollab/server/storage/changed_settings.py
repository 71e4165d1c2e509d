"""What sets a session's scenario apart from the shipped ones."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from teamcollab.protocol import DEFAULT_TASK, InputError
from teamcollab.server.payloads.http import JsonObject, SessionInfo
from teamcollab.world import Scenario, shipped, shipped_scenario

WORKED_OUT = ("task_settings", "most_objects", "public_settings")
"""A whole scenario has these keys, but nobody writes them."""
_NOT_SETTINGS = {"format", "name", "description", "task", *WORKED_OUT}
_MEASURE = "score."


def describe_scenario(info: SessionInfo, scenario: Scenario) -> None:
    """Fill in what a session's info says of its scenario. The first call reads files."""
    differences = {name: _differences(scenario, base) for name, base in _bases(scenario)}
    info.based_on = min(differences, key=lambda name: len(differences[name]), default=None)
    info.settings = (
        differences[info.based_on] if info.based_on else _differences(scenario, Scenario())
    )
    info.task = scenario.task
    info.profile_names = {robot: own.name for robot, own in scenario.profiles.items() if own.name}
    info.measure_labels = {
        key.removeprefix(_MEASURE): label
        for key, label in scenario.words.items()
        if key.startswith(_MEASURE)
    }


def _bases(scenario: Scenario) -> Iterator[tuple[str, Scenario]]:
    """The shipped scenario of its name, or else those that it may have started from."""
    others = ["paper"] if scenario.task == DEFAULT_TASK else list(shipped())
    for names in [scenario.name], others:
        bases = [(name, _shipped(name)) for name in names if name in shipped()]
        if alike := [(name, base) for name, base in bases if base and base.task == scenario.task]:
            yield from alike
            return


@cache
def _shipped(name: str) -> Scenario | None:
    with suppress(InputError):  # Another task's broken file is no fault of this session.
        return shipped_scenario(name)
    return None


def _differences(scenario: Scenario, base: Scenario) -> JsonObject:
    usual = _settings(base)
    own = _settings(scenario)
    # A task's own sentences are among the words, though an old recording has none.
    own["words"] = {
        key: text for key, text in scenario.words.items() if base.words.get(key) != text
    }
    usual["words"] = {}
    return {key: value for key, value in own.items() if value != usual.get(key)}


def _settings(scenario: Scenario) -> JsonObject:
    """As a file has them, with the task's own beside the others."""
    return scenario.model_dump(mode="json", exclude=_NOT_SETTINGS) | scenario.task_settings
