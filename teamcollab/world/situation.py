"""What a speaker's words may lean on. It is built only from what that seat may know."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist

from teamcollab.cnl import Message, NeedHelp, Situation, kind_of
from teamcollab.protocol import Event, Heard, Said
from teamcollab.world.bodies import Robot
from teamcollab.world.stage import Stage

_BESIDE_REACHES = 2
"""A robot stands by a thing that is within this many times its reach."""
_CLEARLY_FARTHER = 1.5
"""How many times as far the next thing must be, for there to be no doubt which is meant."""


def situation_of(stage: Stage, name: str) -> Situation:
    robot = stage.robots[stage.names.index(name)]
    return replace(
        stage.radio.reader.public,
        carried=robot.load.number if robot.load else None,
        beside=_beside(stage, robot),
        mentioned=next(_mentioned(stage, name), None),
        room=stage.scenario.map.room_at(*robot.position),
    )


def _beside(stage: Stage, robot: Robot) -> int | None:
    here, radius, near = robot.position, stage.scenario.reach * _BESIDE_REACHES, []
    for thing in stage.things:
        if thing.status == "resting":
            place = stage.ground.doorways[thing.door].face(here) if thing.door else thing.position
            is_near = stage.ground.floor.within(here, place, radius * _CLEARLY_FARTHER)
            if is_near and stage.sight.sees(robot, thing.position):
                near.append((dist(here, place), thing.number))
    if not near:
        return None
    (nearest, number), *others = sorted(near)
    is_clear = all(distance >= nearest * _CLEARLY_FARTHER for distance, _ in others)
    return number if is_clear and nearest <= radius else None


def _mentioned(stage: Stage, name: str) -> Iterator[int]:
    """The objects that have lately come up in this robot's own conversations, the last first."""
    for event in stage.radio.lately(name, stage.tick):
        for message in reversed(event.messages):
            number = getattr(message, "object", None)
            if number and _is_in_conversation(message, event, name, len(stage.names)):
                yield number


def _is_in_conversation(message: Message, event: Event, name: str, team_size: int) -> bool:
    is_routine = kind_of(message).routine
    match event:
        # "7 weighs 3" is a machine's kind of report, but no machine would word it so.
        case Said():
            return not is_routine or event.typed != event.text
        case Heard() if message.to is None:
            return not is_routine and (team_size == 2 or isinstance(message, NeedHelp))
    return not is_routine and message.to == name
