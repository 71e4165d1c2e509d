"""The PettingZoo environment, with its seats, its partners and its picture."""

from teamcollab.learning.environment.parallel import (
    MissionEnv,
    TaskFailed,
    chosen_partner,
    read_scenario,
)

__all__ = ["MissionEnv", "TaskFailed", "chosen_partner", "read_scenario"]
