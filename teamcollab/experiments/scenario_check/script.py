"""What lies where, and what happens when, in words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from teamcollab.experiments.console import listed
from teamcollab.experiments.scenario_check.phrases import counted, place, robots
from teamcollab.protocol.starts import ThingStart
from teamcollab.world import Scenario, Scene
from teamcollab.world.setup.script import Placed, ScriptedEvent, Trigger

_OCCASIONS = {"picked_up": "picked up", "worked_on": "worked on"}


def things(scenario: Scenario) -> Iterator[str]:
    yield from (f"{_placed(scenario, each)}." for each in scenario.things if each.count)


def scene(scenario: Scenario, drawn: Scene) -> Iterator[str]:
    """Of what is there at the start."""
    places, found = scenario.map.places, defaultdict[str, Counter[str]](Counter)
    for each in drawn.objects:
        if isinstance(each, ThingStart) and each.event is None:
            areas = (name for name, area in places.items() if area.contains(each.x, each.y))
            found[each.door or next(areas, "elsewhere")][each.kind] += 1
    for name in (*places, *(door.name for door in scenario.map.doors), "elsewhere"):
        if kinds := sorted(found.pop(name, {}).items()):
            yield f"{name}: {', '.join(_some(count, kind) for kind, count in kinds)}."


def events(scenario: Scenario) -> Iterator[str]:
    for event in scenario.events:
        name = f' ("{event.name}")' if event.name else ""
        if event.when:
            delay = f"{event.after_s:g} s after" if event.after_s else "When"
            cause = f"{delay} {_trigger(scenario, event.when)}"
        else:
            cause = f"At {(event.at_s or 0) + event.after_s:g} s"
        yield f"{cause}{name}: {'; '.join(_effects(scenario, event)) or 'it is recorded'}."


def _some(count: int, kind: str) -> str:
    return f"{count} x {kind}" if count > 1 else kind


def _placed(scenario: Scenario, placed: Placed) -> str:
    what = f"{placed.count} x {placed.kind}"
    if placed.at:
        return f"{what} at ({placed.at[0]:g}, {placed.at[1]:g})"
    if placed.blocks:
        doors = "any door" if "any" in placed.blocks else _doors(scenario, placed.blocks, "or")
        return f"{what}, blocking {doors}"
    names = placed.where or scenario.usual_rooms()
    if len(names) == 1:
        return f"{what} in {place(scenario, names[0])}"
    is_all = not placed.where and len(names) == len(scenario.map.rooms)
    rooms = "all rooms" if is_all else listed(place(scenario, name) for name in names)
    return f"{what}, dealt among {rooms}"


def _doors(scenario: Scenario, names: Collection[str], last: str = "and") -> str:
    if "any" in names:
        return "every door"
    doors = dict.fromkeys(door.name for name in names for door in scenario.map.doors_called(name))
    return listed((place(scenario, door) for door in doors), last)


def _trigger(scenario: Scenario, trigger: Trigger) -> str:
    occasion, name = trigger.occasion
    who = robots(scenario, trigger.by)
    if occasion == "entered":
        if trigger.count == 1:
            return f"{who} enters {place(scenario, name)}"
        among = "" if who == "anyone" else f" (of {who})"
        return f"{counted(trigger.count, 'robot')}{among} have entered {place(scenario, name)}"
    what = f"the first {name} has" if trigger.count == 1 else f"{trigger.count} x {name} have"
    done = "expired" if occasion == "expired" else f"been {_OCCASIONS.get(occasion, occasion)}"
    return f"{what} {done}{'' if who == 'anyone' else f' by {who}'}"


def _effects(scenario: Scenario, event: ScriptedEvent) -> Iterator[str]:
    yield from (f"add {_placed(scenario, each)}" for each in event.appear)
    if event.expire:
        yield f"every {listed(event.expire)} expires"
    if event.close:
        yield f"close {_doors(scenario, event.close)}"
    if event.open:
        yield f"open {_doors(scenario, event.open)}"
    if event.radio_fails_s:
        yield f"the radio fails for {event.radio_fails_s:g} s"
    if event.announce:
        yield f'everyone is shown "{event.announce}"'
