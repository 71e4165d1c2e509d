"""The scenarios that a request may name, with their tasks and who can play them."""

from functools import cache

from teamcollab.controllers import Registry
from teamcollab.protocol import DEFAULT_TASK, InputError
from teamcollab.protocol.hazards import OWN_SETTINGS
from teamcollab.server.http.controllers import describe_cast
from teamcollab.server.payloads.http import ScenarioInfo, Scenarios, TaskInfo
from teamcollab.server.storage.changed_settings import WORKED_OUT
from teamcollab.server.storage.scenarios import ScenarioLibrary
from teamcollab.world import Scenario, shipped_scenario
from teamcollab.world.installed import find_task

_shipped = cache(shipped_scenario)


def describe_scenarios(library: ScenarioLibrary, registry: Registry) -> Scenarios:
    infos = []
    for name, is_shipped in library.names().items():
        info = ScenarioInfo(name=name, description="", shipped=is_shipped, values=None)
        try:
            scenario = _shipped(name) if is_shipped else library.build(name, {})
        except InputError as error:
            info.error = str(error)
        else:
            info.description, info.task = scenario.description, scenario.task
            info.values = scenario.model_dump(mode="json")
            info.cast = describe_cast(scenario, registry)
        infos.append(info)
    tasks = [_describe_task(task) for task in dict.fromkeys(info.task for info in infos) if task]
    return Scenarios(scenarios=infos, settings_schema=Scenario.model_json_schema(), tasks=tasks)


def _describe_task(name: str) -> TaskInfo:
    unused = ["task", *WORKED_OUT, *(() if name == DEFAULT_TASK else OWN_SETTINGS)]
    schema = find_task(name).Options.model_json_schema()
    return TaskInfo(name=name, settings_schema=schema, unused_settings=unused)
