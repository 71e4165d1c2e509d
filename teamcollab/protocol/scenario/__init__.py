"""The settings that every seat may know: the floor, the robots, the kinds and the rules."""

from teamcollab.protocol.scenario.floor_plan import FOUR_ROOMS, Area, Door, Map, Room, Zone
from teamcollab.protocol.scenario.kinds import CARRY, Carry, Effort, Job, Kind
from teamcollab.protocol.scenario.profiles import Profile
from teamcollab.protocol.scenario.rules import DEFAULT_TASK, PublicScenario, Rules, Teammate
from teamcollab.protocol.scenario.values import (
    MAX_OBJECTS,
    MAX_UTTERANCE_CHARACTERS,
    ROBOT_NAMES,
    TICK_S,
    TICKS_PER_SECOND,
    Accuracy,
    Coordinate,
    Name,
    Names,
    Number,
    Radius,
    Role,
    SeatKind,
    Seconds,
    Whole,
    to_ticks,
)

__all__ = [
    "CARRY",
    "DEFAULT_TASK",
    "FOUR_ROOMS",
    "MAX_OBJECTS",
    "MAX_UTTERANCE_CHARACTERS",
    "ROBOT_NAMES",
    "TICKS_PER_SECOND",
    "TICK_S",
    "Accuracy",
    "Area",
    "Carry",
    "Coordinate",
    "Door",
    "Effort",
    "Job",
    "Kind",
    "Map",
    "Name",
    "Names",
    "Number",
    "Profile",
    "PublicScenario",
    "Radius",
    "Role",
    "Room",
    "Rules",
    "SeatKind",
    "Seconds",
    "Teammate",
    "Whole",
    "Zone",
    "to_ticks",
]
