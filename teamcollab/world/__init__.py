"""Scenarios, rules and scoring; builds each seat's view."""

from teamcollab.world.chance import random_seed, stream
from teamcollab.world.installed import draw_scene, newest_rules, shipped
from teamcollab.world.loading import build_scenario, load_scenario, shipped_scenario
from teamcollab.world.radio.radio import Delivery
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.scene import Scene
from teamcollab.world.views import debrief, robot_views, seat_state
from teamcollab.world.world import World

__all__ = [
    "Delivery",
    "Scenario",
    "Scene",
    "World",
    "build_scenario",
    "debrief",
    "draw_scene",
    "load_scenario",
    "newest_rules",
    "random_seed",
    "robot_views",
    "seat_state",
    "shipped",
    "shipped_scenario",
    "stream",
]
