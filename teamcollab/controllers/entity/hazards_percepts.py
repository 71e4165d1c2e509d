"""What an entity perceives on `hazards`: what the shared skills make of its log."""

from collections.abc import Callable

from teamcollab.controllers.entity.percepts import SHARED, Rows
from teamcollab.controllers.entity.robot import Robot
from teamcollab.controllers.skills import Mind
from teamcollab.eis import Perceiver

PERCEIVERS: list[Perceiver[Robot]] = [*SHARED]


def _perceiver(read: Callable[[Mind], Rows]) -> Callable[[Mind], Rows]:
    PERCEIVERS.append(Perceiver(read.__name__.strip("_"), lambda robot: read(robot.mind)))
    return read


@_perceiver
def _unexplored(mind: Mind) -> Rows:
    return [(room,) for room in mind.picture.rooms if mind.picture.lookouts(room)]


@_perceiver
def _sensed(mind: Mind) -> Rows:
    return [(number,) for number in sorted(mind.sensed)]


@_perceiver
def _danger(mind: Mind) -> Rows:
    beliefs = mind.beliefs
    return [
        (number, beliefs.danger(number), len(beliefs.readings(number)))
        for number in mind.picture.resting
    ]


@_perceiver
def _weighs(mind: Mind) -> Rows:
    return [(n, weight) for n in mind.picture.resting if (weight := mind.beliefs.weight(n))]


@_perceiver
def _claimed(mind: Mind) -> Rows:
    teammates = mind.teammates
    return [
        (mate.collecting, name.lower())
        for name, mate in teammates.mates.items()
        if mate.collecting and teammates.claimant(mate.collecting) == name
    ]


@_perceiver
def _helping(mind: Mind) -> Rows:
    mates = mind.teammates.mates
    return [(name.lower(), mate.helping.lower()) for name, mate in mates.items() if mate.helping]
