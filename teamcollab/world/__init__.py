"""Scenarios, rules and scoring; builds each seat's view."""

from teamcollab.world.chance import random_seed, stream
from teamcollab.world.radio import Delivery
from teamcollab.world.scenario import (
    SHIPPED,
    Scenario,
    build_scenario,
    load_scenario,
    shipped_scenario,
)
from teamcollab.world.scene import Scene, draw_scene
from teamcollab.world.versions import RULES_VERSION
from teamcollab.world.views import debrief, robot_views, seat_state
from teamcollab.world.world import World

__all__ = [
    "RULES_VERSION",
    "SHIPPED",
    "Delivery",
    "Scenario",
    "Scene",
    "World",
    "build_scenario",
    "debrief",
    "draw_scene",
    "load_scenario",
    "random_seed",
    "robot_views",
    "seat_state",
    "shipped_scenario",
    "stream",
]
