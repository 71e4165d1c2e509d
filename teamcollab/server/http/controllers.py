"""The controllers that a request may name."""

import inspect
import logging
from contextlib import suppress

from teamcollab.controllers import Registry, check_can_play, default_teammate
from teamcollab.controllers.teams import source_of
from teamcollab.protocol import InputError, Rules
from teamcollab.server.payloads.http import Cast, ControllerInfo, Controllers
from teamcollab.studies.tutorial.course import HELPERS_PREFIX

_FOR_PEOPLE = "partner"
_log = logging.getLogger(__name__)


def describe_controllers(registry: Registry) -> Controllers:
    infos = []
    for name in registry.names():
        if name.startswith(HELPERS_PREFIX):  # It plays only its part in a tutorial.
            continue
        try:
            infos.append(_describe(name, registry))
        except Exception as error:  # One broken package must not take the console down.
            _log.warning("The controller %s cannot be loaded: %r", name, error)
    return Controllers(controllers=infos, default=_FOR_PEOPLE)


def describe_cast(scenario: Rules, registry: Registry) -> Cast:
    unable = {}
    for name in registry.names():
        with suppress(Exception):  # One that cannot be loaded is not on offer at all.
            try:
                check_can_play(registry.get(name), scenario)
            except InputError as error:
                unable[name] = str(error)
    able = (name for name in (_FOR_PEOPLE, default_teammate(scenario)) if name not in unable)
    return Cast(teammate=next(able, "idle"), unable=unable)


def _describe(name: str, registry: Registry) -> ControllerInfo:
    controller = registry.get(name)
    first_paragraph = inspect.cleandoc(controller.__doc__ or "").partition("\n\n")[0]
    return ControllerInfo(
        name=name,
        description=" ".join(first_paragraph.split()),
        options_schema=controller.Options.model_json_schema(),
        privileged=controller.privileged,
        source=source_of(controller),
    )
