"""Controllers that stopped, or played on with a fault, gathered by their cause."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from teamcollab.experiments.outcome import Outcome

_MISSED = {
    "mistake": "the session ended before its scripted mistake could be made",
    "mistake_plain": "the session ended before its scripted mistake became plain",
    "repair": "the session ended before its scripted repair",
}


@dataclass(slots=True)
class Incident:
    controller: str
    has_stopped: bool
    message: str
    """The first of those that differ only in their figures."""
    robots: set[str] = field(default_factory=set)
    seeds: list[str] = field(default_factory=list)

    @property
    def key(self) -> tuple[str, bool, str]:
        return self.controller, self.has_stopped, re.sub(r"\d+", "0", self.message)

    def __str__(self) -> str:
        who = f"{', '.join(sorted(self.robots))} ({self.controller})"
        others = len(self.seeds) - 1
        where = f"seed {self.seeds[0]}" + f" and {others} more" * bool(others)
        return f"{who} {'stopped' if self.has_stopped else 'warns'}, on {where}: {self.message}"


def incidents(sessions: Iterable[tuple[str, Outcome]]) -> list[Incident]:
    """Of sessions with their seeds. Those that stopped a robot come first."""
    found: dict[object, Incident] = {}
    for seed, outcome in sessions:
        for robot, new in _in_session(outcome):
            incident = found.setdefault(new.key, new)
            incident.robots.add(robot)
            if seed not in incident.seeds[-1:]:
                incident.seeds.append(seed)
    return sorted(found.values(), key=lambda incident: not incident.has_stopped)


def _in_session(outcome: Outcome) -> Iterator[tuple[str, Incident]]:
    if result := outcome.result:
        for error in result.errors:
            yield error.robot, Incident(error.controller, True, error.message)
        for robot in result.robots:
            if warning := outcome.warnings.get(robot.name):
                yield robot.name, Incident(robot.controller, False, warning)
        holders = {robot.name: robot.controller for robot in result.robots}
        for each in result.missed or ():
            yield each.robot, Incident(holders[each.robot], False, _MISSED[each.act])
