"""Every released version of each task's rules. A recording is replayed under the one it names.

To change a rule, give `RulesVersion` a field for it. The versions here keep the old value, and a
new version, added last, has the new one.
"""

from dataclasses import dataclass

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote

DEFAULT_TASK = "hazards"


@dataclass(frozen=True, slots=True)
class RulesVersion:
    task: str
    number: int
    replan_ticks: int
    """How often a robot that is off its route looks for a new one."""


VERSIONS = [RulesVersion("hazards", 1, replan_ticks=10)]


class UnknownRulesError(InputError):
    """This TeamCollab cannot run those rules."""


def newest_rules(task: str = DEFAULT_TASK) -> RulesVersion:
    return [version for version in VERSIONS if version.task == task][-1]


def find_rules(number: object, task: object = DEFAULT_TASK) -> RulesVersion:
    for version in VERSIONS:
        if (version.task, version.number) == (task, number):
            return version
    raise UnknownRulesError(
        f"this TeamCollab does not have rules version {quote(number)} of the task {quote(task)}"
    )


RULES_VERSION = newest_rules().number
