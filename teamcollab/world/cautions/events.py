"""Events that never happen, or that shut work away for good."""

from collections.abc import Iterator

from teamcollab.protocol import Door
from teamcollab.protocol.user_input.settings import quote
from teamcollab.world.cautions.prospects import Prospects
from teamcollab.world.setup.reaching import can_go, shut_away
from teamcollab.world.setup.script import ScriptedEvent


def cautions(prospects: Prospects, rooms_in_use: bool) -> Iterator[str]:
    scenario = prospects.scenario
    for index, event in enumerate(scenario.events):
        if index not in prospects.events:
            yield f"events.{index}.{prospects.hindrance(event)}, so this event never happens."
    places: dict[str, str] = {}
    # By then a robot may be anywhere, so where it started does not count.
    shut, goal = dict(_closed_for_good(prospects)), scenario.centre_of(None)
    for cause, place in shut_away(scenario, shut, {goal}, rooms_in_use):
        places.setdefault(cause, place)
    for cause, place in places.items():
        yield (
            f"{cause}, so nobody can then get to {place} or out of it; give the door 'opens_for', "
            "or open it in a later event."
        )
    for key, placed, source in prospects.placements():
        if source is not None and placed.blocks and not can_go(scenario, placed.kind):
            yield (
                f"{key}.blocks: nobody can clear or carry {quote(placed.kind)}, so it blocks its "
                "door for good; give the kind an action."
            )


def _closed_for_good(prospects: Prospects) -> Iterator[tuple[Door, str]]:
    plan = prospects.scenario.map
    events = {index: prospects.scenario.events[index] for index in sorted(prospects.events)}
    for index, event in events.items():
        later = [other for other in events.values() if not _is_before(other, event)]
        opened = {d for other in later for name in other.open for d in plan.doors_called(name)}
        for door in (door for name in event.close for door in plan.doors_called(name)):
            if door.opens_for is None and door not in opened:
                yield door, f"events.{index}.close: nothing opens {quote(door.name)} again"


def _is_before(one: ScriptedEvent, other: ScriptedEvent) -> bool:
    """Whether that is certain."""
    if one.at_s is not None:
        return one.at_s + one.after_s < (other.at_s or 0) + other.after_s
    return one.when == other.when and one.after_s < other.after_s
