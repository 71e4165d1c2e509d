"""Doorways, rooms and distances that are too small or too long for the work."""

from collections.abc import Iterator
from math import dist, floor

from teamcollab.physics import WALL_RADIUS
from teamcollab.protocol.scenario import CARRY
from teamcollab.protocol.user_input.settings import quote
from teamcollab.world.cautions.kinds import smallest_crew
from teamcollab.world.cautions.prospects import Prospects
from teamcollab.world.cautions.walks import Walks, spots


def cautions(prospects: Prospects) -> Iterator[str]:
    scenario = prospects.scenario
    needed = round(2 * (scenario.robot_radius + WALL_RADIUS), 2)
    for index, door in enumerate(scenario.map.doors):
        if (width := dist(door.span[:2], door.span[2:])) <= needed:
            yield (
                f"map.doors.{index}: {quote(door.name)} is {width:.2g} m wide, and a robot needs "
                f"more than {needed:g} m; widen it, or lower robot_radius."
            )
    if scenario.kinds:
        walks = Walks(scenario)
        yield from _crowded(prospects)
        yield from _deadlines(prospects, walks)
        yield from _duration(prospects, walks)


def _crowded(prospects: Prospects) -> Iterator[str]:
    scenario = prospects.scenario
    rooms = [(n, room) for n, room in enumerate(scenario.map.rooms, 1) if room.admits]
    for _, placed, _ in prospects.placements() if rooms else ():
        places = [] if placed.blocks else [spot.centre for spot in spots(scenario, placed)]
        for name in prospects.futures(placed.kind):
            kind = scenario.kinds[name]
            for verb, effort in kind.efforts.items():
                crew = smallest_crew(scenario, effort)
                visited = [*places, scenario.centre_of(kind.goes_to)] if verb == CARRY else places
                for number, room in rooms:
                    if crew > (room.admits or 0) and any(room.contains(*at) for at in visited):
                        yield (
                            f"kinds.{name}.{verb if verb == CARRY else f'actions.{verb}'}: it "
                            f"takes {crew} robots, and {quote(scenario.map.room_name(number))} "
                            f"admits {room.admits}, so a helper must reach in from the doorway."
                        )
                        break


def _deadlines(prospects: Prospects, walks: Walks) -> Iterator[str]:
    scenario, worst = prospects.scenario, dict[str, tuple[float, str]]()
    for _, placed, event in prospects.placements():
        kind = scenario.kinds[placed.kind]
        is_wanted = kind.points > 0 or any(j.points > 0 or j.becomes for j in kind.actions.values())
        if kind.deadline_s and kind.efforts and is_wanted:
            for spot in spots(scenario, placed):
                # A robot may already be waiting where a thing appears.
                least = walks.least_s(kind, spot, is_from_start=event is None)
                if least > max(kind.deadline_s, worst.get(placed.kind, (0, ""))[0]):
                    worst[placed.kind] = least, spot.name
    for name, (least, place) in worst.items():
        yield (
            f"kinds.{name}.deadline_s: one {place} takes at least {floor(least * 10) / 10:g} s, "
            "even for a robot that goes straight to it, and lasts only "
            f"{scenario.kinds[name].deadline_s:g} s."
        )


def _duration(prospects: Prospects, walks: Walks) -> Iterator[str]:
    scenario, longest, quickest, total = prospects.scenario, 0.0, [], 0.0
    for _, placed, event in prospects.placements():
        kind = scenario.kinds[placed.kind]
        if event is None and kind.efforts:
            places = spots(scenario, placed)
            times = sorted(walks.least_s(kind, spot, is_from_start=True) for spot in places)
            quickest.append(times[0])
            if kind.points > 0 or any(job.points > 0 for job in kind.actions.values()):
                # Each place is dealt one before any gets two, counting things of every kind.
                is_alone = (
                    sum(each.where == placed.where for _, each, _ in scenario.placements()) == 1
                )
                longest = max(longest, times[min(placed.count if is_alone else 1, len(times)) - 1])
                work = min(walks.least_s(kind, spot, is_from_start=False) for spot in places)
                total += placed.count * work
    least = max(longest, total / scenario.robots, min(quickest, default=0))
    if least > scenario.duration_s:
        yield (
            f"duration_s: the work takes at least {floor(least * 10) / 10:g} s, even for a team "
            f"that knows where everything is, and play ends at {scenario.duration_s:g} s."
        )
