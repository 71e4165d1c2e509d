"""A small floor with a scenario's own kinds and places, for one of its seats and a helper.

Rooms line the north wall, the goal is in the middle, and other destinations are to the south.
The rest is one hall, all of it in view, so that a hint can name any thing by its number.
"""

from collections import Counter
from collections.abc import Iterable

from teamcollab.physics import Point
from teamcollab.protocol import Json, Kind
from teamcollab.protocol.scenario import CARRY
from teamcollab.studies.tutorial.course import HELPER, NEWCOMER, Place
from teamcollab.studies.tutorial.general.deeds import Deed, all_deeds
from teamcollab.studies.tutorial.general.topics import Topics
from teamcollab.world import Scenario, build_scenario

HALL_NORTH = 3
HELPERS_POST = (3.2, -2.8)
LOOK_ROOM = 1

_COLUMNS = (0, -4, 4, -8, 8)
_SPOTS = [(x, y) for far in (5, 6.8, 8.6) for y in (-0.4, 1.3, -2.1) for x in (-far, far)]
_HALF_DOOR = 0.7
_LONGEST_JOB_S = 6
_LONGEST_LIFT_S = 2


def practice_floor(place: Place, topics: Topics) -> Scenario:
    scenario, profile = place.scenario, place.scenario.profile(place.robot)
    deeds = [deed for each in topics.values() for deed in each]
    plan = _Plan(scenario)
    if "look" in topics:
        plan.add_room_to_look_into(deeds)
    for kind, uses in Counter(deed.kind for deed in deeds).items():
        plan.add_things(kind, uses + 1)  # One to spare.
    for deed in deeds:
        if deed.verb == CARRY:
            plan.add_destination(scenario.kinds[deed.kind].goes_to)
    own = {(deed.kind, deed.verb): deed for deed in all_deeds(scenario, place.robot)}
    speed = min(max(scenario.speed_of(place.robot), 1), 2.5)
    is_mute = scenario.radio_of(place.robot) == 0
    is_lossy = scenario.task_settings.get("out_of_order") == "lost"
    settings = {
        "name": "tutorial",
        "task": "practice",
        "map": plan.map(),
        "goal": scenario.goal,
        "goal_radius": 1.5,
        "robots": 2,
        "profiles": {
            NEWCOMER: {"name": profile.name, "radio": 0 if is_mute else None},
            HELPER: {"speed": 1.4 * speed},
        },
        "kinds": {name: _kind(name, kind, own, plan) for name, kind in scenario.kinds.items()},
        "things": plan.things,
        "order": [deed.kind for deed in topics.get("order", ())],
        "out_of_order": "lost" if is_lossy else "returned",
        "duration_s": place.time_limit_s,
        "display": place.display,
        "max_speed": speed,
        "loaded_speed_factor": max(scenario.loaded_speed_factor, 0.6),
        "object_size": min(scenario.object_size, 0.6),
        "reach": 1.2,
        "view_radius": None if scenario.view_radius is None else 30,
        "communication_radius": None,
        "codec": "silent" if scenario.codec == "silent" else "english",
        "chat": scenario.chat,
        "nudges": place.nudges,
        "feedback": "never",
    }
    return build_scenario(settings, source="")


class _Plan:
    def __init__(self, scenario: Scenario) -> None:
        self.things: list[Json] = []
        self.destinations: dict[str | None, str | None] = {None: None, scenario.goal: scenario.goal}
        """What each of the scenario's is called on this floor."""
        self._scenario = scenario
        self._rooms: list[Json] = []
        self._bays: list[Json] = []
        self._walls: list[list[float]] = []
        self._doors: list[Json] = []
        self._zones = [_area((0, -0.25), 4, 2.5, scenario.goal)] if scenario.goal else []
        self._spots = iter(_SPOTS)
        taken = {kind.goes_to for kind in scenario.kinds.values()}
        self._names = (room.name for room in scenario.map.rooms if room.name not in taken)

    def add_room_to_look_into(self, deeds: Iterable[Deed]) -> None:
        """What lies there is a thing to deliver, where there is one."""
        self._add_room(private=True)
        by_interest = sorted(deeds, key=lambda deed: deed.verb != CARRY)
        kinds = [*(deed.kind for deed in by_interest), *self._scenario.kinds]
        self.things += [{"kind": kind, "at": (1, 5)} for kind in kinds[:1]]

    def add_things(self, kind: str, count: int) -> None:
        blockers = {each.kind for _, each, _ in self._scenario.placements() if each.blocks}
        if kind in blockers and len(self._rooms) < len(_COLUMNS):
            self.things.append({"kind": kind, "blocks": self._add_room(private=False)})
            count -= 1
        self.things += [{"kind": kind, "at": next(self._spots)} for _ in range(count)]

    def add_destination(self, name: str | None) -> None:
        """Call it after the last room is added, since a room with no name goes by its number."""
        if name in self.destinations:
            return
        plan, used = self._scenario.map, len(self._bays) + len(self._zones)
        centre = _COLUMNS[used - bool(self._scenario.goal)], -5
        self.destinations[name] = name
        if any(zone.name == name for zone in plan.zones):
            self._zones.append(_area(centre, 3, 2, name))
        elif any(room.name == name for room in plan.rooms):
            self._bays.append(_area(centre, 3, 2, name))
        else:
            self._bays.append(_area(centre, 3, 2, None))
            self.destinations[name] = f"room {len(self._rooms) + len(self._bays)}"

    def map(self) -> Json:
        if not self._rooms + self._bays:  # A map must have one.
            self._add_room(private=False)
        parts = {"walls": self._walls, "doors": self._doors, "zones": self._zones}
        return {"width": 20, "height": 12, "rooms": self._rooms + self._bays, **parts}

    def _add_room(self, *, private: bool) -> str:
        """Returns the name of its door."""
        x, south = _COLUMNS[len(self._rooms)], HALL_NORTH
        room = _area((x, 4.5), 4, 3, next(self._names, None))
        self._rooms.append(room | {"private": private})
        for side in -1, 1:
            self._walls.append([x + side * _HALF_DOOR, south, x + side * 2, south])
            if (wall := [x + side * 2.0, south, x + side * 2, 6]) not in self._walls:
                self._walls.append(wall)
        name = f"{room['name'] or f'room {len(self._rooms)}'}"[:30].strip() + " door"
        self._doors.append({"name": name, "span": [x - _HALF_DOOR, south, x + _HALF_DOOR, south]})
        return name


def _area(centre: Point, width: float, height: float, name: str | None) -> Json:
    x, y = centre
    return {
        "x": (x - width / 2, x + width / 2),
        "y": (y - height / 2, y + height / 2),
        "name": name,
    }


def _kind(name: str, kind: Kind, deeds: dict[tuple[str, str], Deed], plan: _Plan) -> Json:
    """With nothing that hides or hurries, and with the helper in every teammate's stead."""
    settings = kind.model_dump(mode="json")
    settings |= {"told_apart": None, "deadline_s": None, "expires_into": None}
    settings["goes_to"] = plan.destinations.get(kind.goes_to)
    if kind.goes_to not in plan.destinations:
        settings["carry"] = None
    for verb, effort in {**settings["actions"], CARRY: settings["carry"]}.items():
        if effort is None:
            continue
        deed = deeds[name, verb]
        doers = [NEWCOMER] * deed.is_mine + [HELPER] * deed.is_theirs
        effort |= {"by": doers if len(doers) == 1 else [], "helped_by": []}
        effort |= {"robots": 1 + deed.takes_two, "weight": 1}
        longest_s = _LONGEST_LIFT_S if verb == CARRY else _LONGEST_JOB_S
        for key, most in ("seconds", longest_s), ("together_s", longest_s / 2):
            effort[key] = effort[key] and min(effort[key], most)
        if verb == CARRY:
            for key, least in ("speed", 0.5), ("together_speed", 0.7):
                effort[key] = effort[key] and max(effort[key], least)
    return settings
