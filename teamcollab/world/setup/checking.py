"""Whether every name in a scenario means something, and the team can do what its kinds ask."""

from collections.abc import Collection, Iterable, Iterator

from teamcollab.protocol import InputError
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.scenario import CARRY, Effort
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.world.setup.scenario import Scenario


def check_scenario(scenario: Scenario) -> None:
    """Raises InputError, naming the key."""
    _check_profiles(scenario)
    _check_kinds(scenario)
    _check_placements(scenario)
    _check_events(scenario)
    require_known("goal", [scenario.goal], [zone.name for zone in scenario.map.zones], "zone")
    for index, door in enumerate(scenario.map.doors):
        _require_robots(scenario, f"map.doors.{index}.opens_for", door.opens_for or ())
    if scenario.view_radius is None:
        for key in _limits_to_sight(scenario):
            raise InputError(f"{key}: with no view_radius everyone sees everything; set one")


def require_known(key: str, names: Iterable[str | None], known: Collection[str], noun: str) -> None:
    for name in names:
        if name is not None and name not in known:
            hint = did_you_mean(name, list(known)) if known else "the scenario has none"
            raise InputError(f"{key}: no {noun} is called {quote(name)}; {hint}")


def _require_robots(scenario: Scenario, key: str, who: Collection[str]) -> None:
    if who:
        known = {word for robot in scenario.robot_names for word in scenario.answers_to(robot)}
        require_known(key, who, sorted(known), "robot or ability")


def _require_doors(scenario: Scenario, key: str, names: Collection[str]) -> None:
    plan = scenario.map
    for name in names:
        if not plan.doors:
            raise InputError(f"{key}: the map has no doors; draw them as +, or list map.doors")
        known = ["any", *(door.name for door in plan.doors), *plan.places]
        require_known(key, [name], known, "door or room")
        if not plan.doors_called(name):
            raise InputError(f"{key}: {quote(name)} has no door; draw one as + in its wall")


def check_sayable(scenario: Scenario) -> None:
    """Apart from the rest, as a recording must replay even once the language has grown."""
    for sort, name, reason in language_for(scenario).problems:
        if sort == "verb":
            kind = next(key for key, each in scenario.kinds.items() if name in each.actions)
            key = f"kinds.{kind}.actions.{name}"
        elif sort == "room":
            key = f"map.rooms.{[room.name for room in scenario.map.rooms].index(name)}.name"
        else:
            key = {"kind": f"kinds.{name}", "term": f"words.{name}", "goal": "goal"}[sort]
        raise InputError(f"{key}: on the radio, {reason}; choose another word")


def _check_profiles(scenario: Scenario) -> None:
    names = [robot.lower() for robot in scenario.robot_names]
    for robot, profile in scenario.profiles.items():
        key = f"profiles.{robot[:40]}"
        if robot not in scenario.robot_names:
            letters = ", ".join(scenario.robot_names)
            raise InputError(
                f"{key}: use one of {letters}, with its 'name' inside; or raise robots"
            )
        if profile.name and profile.name.lower() in names:
            raise InputError(f"{key}.name: {quote(profile.name)} already means a robot")
        names += [profile.name.lower()] if profile.name else []
        require_known(f"{key}.starts_in", [profile.starts_in], scenario.map.places, "room or zone")
    starts = [scenario.profile(robot).starts_in for robot in scenario.robot_names]
    for index, room in enumerate(scenario.map.rooms):
        inside = sum(room.contains(*scenario.centre_of(start)) for start in starts)
        if room.admits and inside > room.admits:
            raise InputError(f"map.rooms.{index}.admits: {inside} robots start in that room")


def _check_kinds(scenario: Scenario) -> None:
    kinds = scenario.kinds
    for name, kind in kinds.items():
        key = f"kinds.{name}"
        require_known(f"{key}.sort_of", [kind.sort_of], kinds, "kind")
        require_known(f"{key}.expires_into", [kind.expires_into], kinds, "kind")
        require_known(f"{key}.goes_to", [kind.goes_to], scenario.map.places, "room or zone")
        if kind.told_apart:
            _require_robots(scenario, f"{key}.told_apart.by", kind.told_apart.by)
            if not (kind.sort_of or any(each.sort_of == name for each in kinds.values())):
                raise InputError(
                    f"{key}.told_apart: say what it looks like to others, with sort_of"
                )
        for verb, job in kind.actions.items():
            require_known(f"{key}.actions.{verb}.becomes", [job.becomes], kinds, "kind")
        for verb, effort in kind.efforts.items():
            _check_effort(scenario, f"{key}.{verb if verb == CARRY else f'actions.{verb}'}", effort)


def _check_effort(scenario: Scenario, key: str, effort: Effort) -> None:
    _require_robots(scenario, f"{key}.by", effort.by)
    _require_robots(scenario, f"{key}.helped_by", effort.helped_by)
    if scenario.able(effort):
        return
    strength = sum(scenario.profile(robot).strength for robot in scenario.robot_names)
    if effort.robots > scenario.robots:
        raise InputError(
            f"{key}.robots: it takes {effort.robots}, and the team has {scenario.robots}"
        )
    if effort.weight > strength:
        raise InputError(f"{key}.weight: it is {effort.weight}, and the team's strength {strength}")
    raise InputError(f"{key}.helped_by: nobody but the robot that does it could give that help")


def _check_placements(scenario: Scenario) -> None:
    for key, placed, _ in scenario.placements():
        require_known(f"{key}.kind", [placed.kind], scenario.kinds, "kind")
        require_known(f"{key}.where", placed.where, scenario.map.places, "room or zone")
        _require_doors(scenario, f"{key}.blocks", placed.blocks)


def _check_events(scenario: Scenario) -> None:
    for index, event in enumerate(scenario.events):
        key = f"events.{index}"
        require_known(f"{key}.expire", event.expire, scenario.kinds, "kind")
        _require_doors(scenario, f"{key}.close", event.close)
        _require_doors(scenario, f"{key}.open", event.open)
        if event.when:
            occasion, name = event.when.occasion
            is_place = occasion == "entered"
            known, noun = (scenario.map.places, "place") if is_place else (scenario.kinds, "kind")
            require_known(f"{key}.when.{occasion}", [name], known, noun)
            _require_robots(scenario, f"{key}.when.by", event.when.by)


def _limits_to_sight(scenario: Scenario) -> Iterator[str]:
    yield from (f"profiles.{robot}.sight" for robot, own in scenario.profiles.items() if own.sight)
    yield from (f"kinds.{name}.told_apart" for name, k in scenario.kinds.items() if k.told_apart)
    yield from (
        f"map.rooms.{n}.private" for n, room in enumerate(scenario.map.rooms) if room.private
    )
