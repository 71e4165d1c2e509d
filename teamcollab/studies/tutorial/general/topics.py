"""Which lessons a seat needs, and which deeds each is practised with."""

from collections.abc import Iterable

from teamcollab.protocol.scenario import CARRY
from teamcollab.studies.tutorial.course import Place
from teamcollab.studies.tutorial.general.deeds import Deed, useful_deeds

Topics = dict[str, tuple[Deed, ...]]
"""By the lessons' names, in the order of teaching."""


def can_speak(place: Place) -> bool:
    scenario = place.scenario
    has_radio = scenario.codec != "silent" and scenario.radio_of(place.robot) != 0
    return has_radio and scenario.robots > 1


def topics_of(place: Place) -> Topics:
    deeds = useful_deeds(place)
    # Each lesson adds one thing, so a deed that needs nobody else comes first.
    mine = sorted((d for d in deeds if d.is_mine), key=lambda d: (d.takes_two, d.is_joint))
    theirs = [deed for deed in deeds if deed.is_theirs]
    loads = [deed for deed in mine if deed.verb == CARRY]
    topics: Topics = {"move": ()}
    if place.scenario.view_radius is not None:
        topics["look"] = ()
    if can_speak(place):
        topics["talk"] = ()
    for deed in mine:
        if deed.verb != CARRY:
            topics.setdefault(f"work:{deed.verb}", (deed,))
    if loads:
        topics["carry"] = (loads[0],)
    if place.order and len(loads) > 1:
        topics["order"] = (loads[0], loads[1])
    topics |= _most_needed("lift_together", mine)
    if can_speak(place) and (beyond := [deed for deed in theirs if not deed.is_mine]):
        topics["ask"] = (min(beyond, key=lambda deed: deed.takes_two),)
    topics |= _most_needed("help", theirs)
    return topics | {"vote": ()}


def _most_needed(lesson: str, deeds: Iterable[Deed]) -> Topics:
    joint = [deed for deed in deeds if deed.is_joint]
    return {lesson: (max(joint, key=lambda deed: deed.takes_two),)} if joint else {}
