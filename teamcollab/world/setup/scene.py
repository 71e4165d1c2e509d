"""The hidden truth of a session: what the seed draws."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from teamcollab.protocol import Door, InputError
from teamcollab.protocol.starts import ObjectStart, RobotStart, ThingStart
from teamcollab.world.chance import stream
from teamcollab.world.setup.placement import Placement, Spot
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.script import Placed


@dataclass(frozen=True, slots=True)
class Scene:
    robots: tuple[RobotStart, ...]
    objects: tuple[ObjectStart, ...]
    """By number, with those that are yet to appear."""


def place_scene(
    scenario: Scenario,
    seed: str,
    objects: dict[int, Spot] | None = None,
    robots: dict[str, Spot] | None = None,
) -> Scene:
    """Raises InputError where the scenario leaves no way to place or reach everything.

    `objects` are the task's own, which take the first numbers. `robots` have fixed places.
    """
    spots, rng = dict(objects or {}), stream(seed, "things")
    own = list(spots)
    wanted = [entry for entry in scenario.placements() for _ in range(entry[1].count)]
    # Numbers in the file's order would give away each thing's kind.
    rng.shuffle(wanted)
    things = dict(enumerate(wanted, len(own) + 1))
    doors = _doors(scenario, things, rng)
    decks: dict[tuple[str, ...], Iterator[str]] = {}
    for number, (key, placed, _) in things.items():
        if placed.at:
            spots[number] = Spot(f"{key}.at", placed.at)
        elif number not in doors:
            names = placed.where or scenario.usual_rooms()
            spots[number] = Spot(
                key, scenario.map.places[next(decks.setdefault(names, _dealt(names, rng)))]
            )
    placement = Placement(scenario, seed, spots, robots or {})
    starts = [ObjectStart(number, *placement.objects[number]) for number in own]
    for number, (_, placed, event) in things.items():
        door = doors.get(number)
        x, y = door.centre if door else placement.objects[number]
        starts.append(ThingStart(number, x, y, placed.kind, door.name if door else None, event))
    team = (RobotStart(name, *placement.robots[name]) for name in scenario.robot_names)
    return Scene(tuple(team), tuple(starts))


def _dealt(names: tuple[str, ...], rng: Random) -> Iterator[str]:
    """Every place gets one before any gets two."""
    while True:
        yield from rng.sample(names, len(names))


def _doors(
    scenario: Scenario, things: dict[int, tuple[str, Placed, int | None]], rng: Random
) -> dict[int, Door]:
    """A door for each obstacle. Only one that appears later may take a door a second time."""
    choices = {}
    for number, (_, placed, _) in things.items():
        if placed.blocks:
            doors = dict.fromkeys(
                d for name in placed.blocks for d in scenario.map.doors_called(name)
            )
            choices[number] = rng.sample([*doors], len(doors))
    holders: dict[Door, int] = {}

    def seat(number: int, tried: set[Door]) -> bool:
        """Moves others aside where it must, so that no seed fails where another succeeds."""
        for door in sorted(choices[number], key=holders.__contains__):
            if door not in tried:
                tried.add(door)
                if door not in holders or seat(holders[door], tried):
                    holders[door] = number
                    return True
        return False

    for number in choices:
        key, _, event = things[number]
        if event is None and not seat(number, set()):
            raise InputError(f"{key}.blocks: there are more obstacles than doors; lower a count")
    chosen = {number: door for door, number in holders.items()}
    for number, doors_in_turn in choices.items():
        if number not in chosen:
            chosen[number] = min(doors_in_turn, key=[*chosen.values()].__contains__)
    return chosen
