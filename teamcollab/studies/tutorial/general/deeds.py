"""What can be done to each kind of thing, as it stands for one seat."""

from collections.abc import Iterator
from dataclasses import dataclass

from teamcollab.protocol.scenario import CARRY, Carry, Effort, Job
from teamcollab.studies.tutorial.course import Place
from teamcollab.world import Scenario
from teamcollab.world.installed import find_task
from teamcollab.world.task import Task


@dataclass(frozen=True, slots=True)
class Deed:
    kind: str
    verb: str
    is_mine: bool
    """The seat can do it, if need be with help."""
    is_theirs: bool
    """Some teammate can."""
    takes_two: bool
    """The seat needs help with it. Or, if it is not able, a teammate can use the seat's."""
    is_faster_together: bool

    @property
    def is_joint(self) -> bool:
        return self.takes_two or self.is_faster_together


def all_deeds(scenario: Scenario, robot: str) -> Iterator[Deed]:
    for name, kind in scenario.kinds.items():
        for verb, effort in kind.efforts.items():
            able = scenario.able(effort)
            mates = [each for each in able if each != robot]
            if robot in able:
                takes_two = scenario.shortfall(effort, robot, ()) is not None
            else:
                takes_two = all(_can_use(scenario, effort, mate, robot) for mate in mates)
            is_faster = scenario.robots > 1 and _is_faster_together(scenario, effort)
            yield Deed(name, verb, robot in able, bool(mates), takes_two, is_faster)


def useful_deeds(place: Place) -> list[Deed]:
    """Those that the game will call for: none on a kind that never turns up, none at a loss."""
    scenario = place.scenario
    met = _kinds_met(scenario)
    prizes = {
        name
        for name in met
        if scenario.kinds[name].points > 0 or {*scenario.lineage(name)} & {*(place.order or ())}
    }
    has_points = any(
        job.points for kind in scenario.kinds.values() for job in kind.actions.values()
    )

    def is_useful(deed: Deed) -> bool:
        kind = scenario.kinds[deed.kind]
        if deed.verb != CARRY:
            return kind.actions[deed.verb].points >= 0
        return deed.kind in prizes if prizes or has_points else kind.points >= 0

    return [d for d in all_deeds(scenario, place.robot) if d.kind in met and is_useful(d)]


def _kinds_met(scenario: Scenario) -> list[str]:
    kinds = scenario.kinds
    met = [*dict.fromkeys(placed.kind for _, placed, _ in scenario.placements() if placed.count)]
    task = find_task(scenario.task)
    # Its own code may add a thing of any kind, or change one into it.
    if task.spare_objects or task.step is not Task.step or not met:
        wider = {kind.sort_of for kind in kinds.values()}
        met += [name for name in kinds if name not in wider and name not in met]
    for name in met:
        later = [kinds[name].expires_into, *(job.becomes for job in kinds[name].actions.values())]
        met += [each for each in dict.fromkeys(later) if each and each not in met]
    return met


def _can_use(scenario: Scenario, effort: Effort, doer: str, robot: str) -> bool:
    """Whether the doer needs help, and that robot's would count."""
    match scenario.shortfall(effort, doer, ()):
        case "wrong_helper":
            return scenario.is_among(robot, effort.helped_by)
        case "too_weak":
            return scenario.profile(robot).strength > 0
        case other:
            return other == "too_few"


def _is_faster_together(scenario: Scenario, effort: Effort) -> bool:
    if isinstance(effort, Carry):
        return (effort.together_speed or 0) > (effort.speed or scenario.loaded_speed_factor)
    assert isinstance(effort, Job)
    return effort.together_s is not None and effort.together_s < effort.seconds
