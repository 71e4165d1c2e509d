"""The controller interface, shared skills, and one module for each strategy."""

from teamcollab.controllers.base import (
    Controller,
    ControllerFailure,
    build_controller,
    check_can_play,
    decide,
    take_report,
)
from teamcollab.controllers.registry import DEFAULT_TEAMMATE, Registry, default_teammate
from teamcollab.controllers.teams import load_class, load_team, source_of, with_default_roles

__all__ = [
    "DEFAULT_TEAMMATE",
    "Controller",
    "ControllerFailure",
    "Registry",
    "build_controller",
    "check_can_play",
    "decide",
    "default_teammate",
    "load_class",
    "load_team",
    "source_of",
    "take_report",
    "with_default_roles",
]
