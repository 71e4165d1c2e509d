"""The shipped tasks, and what a task of your own is built from."""

from teamcollab.world.bodies import Robot, Thing
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.task import Tally, Task
from teamcollab.world.versions import RulesVersion

__all__ = ["Robot", "RulesVersion", "Scenario", "Tally", "Task", "Thing"]
