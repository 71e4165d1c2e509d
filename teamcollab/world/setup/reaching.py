"""Whether the team can ever get to the places where there is work."""

from collections.abc import Iterator

from teamcollab.physics import Floor, Point, Router
from teamcollab.protocol import Door, InputError
from teamcollab.protocol.user_input.settings import quote
from teamcollab.world.setup.scenario import Scenario


def check_ways(scenario: Scenario, rooms_in_use: bool) -> None:
    """Refuse a scenario in which some seed would shut work away for good.

    With `rooms_in_use`, the task puts objects of its own in every room.
    """
    starts = {scenario.centre_of(scenario.profile(r).starts_in) for r in scenario.robot_names}
    for cause, name in shut_away(scenario, dict(_shut_for_good(scenario)), starts, rooms_in_use):
        raise InputError(f"{cause}, so nobody could get to {name}")


def shut_away(
    scenario: Scenario, shut: dict[Door, str], starts: set[Point], rooms_in_use: bool
) -> Iterator[tuple[str, str]]:
    """Each place of work that these doors cut off, after the cause given for the door to blame."""
    if not shut:
        return
    plan = scenario.map
    floor = Floor(plan.width, plan.height, plan.walls)
    router = Router(floor, scenario.robot_radius, scenario.object_size)

    def is_open(place: Point, doors: list[Door]) -> bool:
        spans = [door.span for door in doors]
        return any(router.route(start, place, barriers=spans, squeeze=False) for start in starts)

    for name, place in _workplaces(scenario, rooms_in_use).items():
        if not is_open(place, [*shut]) and is_open(place, []):
            doors = [*shut]
            last = next(door for n, door in enumerate(doors, 1) if not is_open(place, doors[:n]))
            yield shut[last], name


def _shut_for_good(scenario: Scenario) -> Iterator[tuple[Door, str]]:
    """Each such door, with the key that is to blame."""
    plan = scenario.map
    opened = {
        d for event in scenario.events for name in event.open for d in plan.doors_called(name)
    }
    for index, door in enumerate(plan.doors):
        if not door.open and door.opens_for is None and door not in opened:
            yield door, f"map.doors.{index}.opens_for: nothing opens {quote(door.name)}"
    for key, placed, event in scenario.placements():
        if event is None and placed.count and not can_go(scenario, placed.kind):
            cause = f"{key}.blocks: nobody can clear or carry {quote(placed.kind)}"
            yield from ((door, cause) for name in placed.blocks for door in plan.doors_called(name))


def can_go(scenario: Scenario, first: str) -> bool:
    """Whether an obstacle of this kind can ever be out of the way."""
    expired = {name for event in scenario.events for name in event.expire}
    names: list[str | None] = [first]
    for name in names:
        if name is None or (kind := scenario.kinds[name]).carry:
            return True
        next_kinds = [job.becomes for job in kind.actions.values()]
        if kind.deadline_s or expired.intersection(scenario.lineage(name)):
            next_kinds.append(kind.expires_into)
        names += [each for each in dict.fromkeys(next_kinds) if each not in names]
    return False


def _workplaces(scenario: Scenario, rooms_in_use: bool) -> dict[str, Point]:
    names: list[str | None] = [None, *(kind.goes_to for kind in scenario.kinds.values())]
    names += scenario.usual_rooms() if rooms_in_use else ()
    exact = {}
    for key, placed, _ in scenario.placements():
        if placed.count and scenario.kinds[placed.kind].efforts and not placed.blocks:
            if placed.at:
                exact[key] = placed.at
            else:
                names += placed.where or scenario.usual_rooms()
    return {quote(name) if name else "the goal": scenario.centre_of(name) for name in names} | exact
