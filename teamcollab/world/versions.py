"""Versions of a task's rules. A recording is replayed under the one that it names.

To change a rule of the core, give `RulesVersion` a field for it with the old value as its default.
Each task then adds a version, last, that has the new one.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RulesVersion:
    number: int
    replan_ticks: int = 10
    """How often a robot that is off its route looks for a new one."""
