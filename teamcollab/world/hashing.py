"""The state hash. Recordings hold it, so every character that goes into it is spelled out here.

A field that a class gains later is not hashed, and a class may be renamed. A new mechanic may add
to the hash only in sessions that use it.
"""

from collections.abc import Sequence
from hashlib import sha256

from teamcollab.protocol import (
    Drive,
    Finish,
    GoTo,
    Listen,
    PickUp,
    PutDown,
    RefusalCode,
    Sense,
    Work,
)
from teamcollab.world.bodies import Robot, Thing
from teamcollab.world.radio.blanks import without_terms
from teamcollab.world.radio.speech import InterpretedSay
from teamcollab.world.setup.scene import Scene
from teamcollab.world.stage import Stage

WordlessAction = Drive | GoTo | Sense | PickUp | PutDown | Listen | Finish | Work
"""Any action but speech."""

_SPELLINGS_KEPT = 128


class History:
    """A running digest of the scene and of every action so far."""

    def __init__(self, scene: Scene) -> None:
        self._digest = sha256(_spell_scene(scene).encode())
        self._spellings: dict[int, tuple[WordlessAction, str]] = {}

    def add_action(self, tick: int, robot: str, action: WordlessAction) -> None:
        # Spelling a float is slow. Kept by identity, as 0.0 equals -0.0 but is spelled differently.
        known = self._spellings.get(id(action))
        if known is None:
            if len(self._spellings) == _SPELLINGS_KEPT:
                self._spellings.clear()
            # Holding the action keeps its id from being used again.
            known = self._spellings[id(action)] = action, _spell_action(action)
        self._add(f"{tick} {robot} {known[1]}\n")

    def add_speech(self, tick: int, robot: str, say: InterpretedSay) -> None:
        """Takes a sentence by its meaning, so that the words as typed can be redacted."""
        is_sentence = bool(say.meaning.messages)
        text = without_terms(say.meaning.english) if is_sentence else say.action.words
        self._add(spell_speech(tick, robot, text, is_sentence))

    def add_refused_speech(self, tick: int, robot: str, code: RefusalCode) -> None:
        self._add(spell_refused_speech(tick, robot, code))

    def state_hash(
        self, tick: int, robots: Sequence[Robot], things: Sequence[Thing], more: str
    ) -> str:
        digest = self._digest.copy()
        digest.update((_spell_state(tick, robots, things) + more).encode())
        return digest.hexdigest()[:32]

    def _add(self, line: str) -> None:
        self._digest.update(line.encode())


def spell_speech(tick: int, robot: str, text: str, is_sentence: bool) -> str:
    """Free text counts only by its length, so that it can be redacted later."""
    words = text if is_sentence else f"{len(text)} characters"
    return f"{tick} {robot} {words!r}\n"


def spell_refused_speech(tick: int, robot: str, code: RefusalCode) -> str:
    return f"{tick} {robot} '{code}'\n"


def spell_mechanics(stage: Stage) -> str:
    """For a session that has kinds, doors or events."""
    things = [f"{t.kind} {t.door} {t.expires} {sorted(t.progress.items())}" for t in stage.things]
    doors = [f"{name} {doorway.is_open}" for name, doorway in stage.ground.doorways.items()]
    return f" {things} {doors} {stage.radio.has_failed}"


def _spell_state(tick: int, robots: Sequence[Robot], boxes: Sequence[Thing]) -> str:
    each_robot = ", ".join(
        f"({_point(r.position)}, {r.heading}, {r.handling!r}, {r.voted}, {r.distance_m}, "
        f"{r.faults})"
        for r in robots
    )
    each_box = ", ".join(
        f"({_point(b.position)}, '{b.status}', {b.carrier and b.carrier.name!r})" for b in boxes
    )
    return f"({tick}, [{each_robot}], [{each_box}])"


def _spell_action(action: WordlessAction) -> str:
    match action:
        case Drive():
            return f"Drive(vx={action.vx}, vy={action.vy}, heading={action.heading})"
        case GoTo():
            around = ", around_robots=True" if action.around_robots else ""
            speed = f", speed={action.speed}" if action.speed else ""
            return f"GoTo(x={action.x}, y={action.y}{around}{speed})"
        case Sense():
            return "Sense()"
        case PickUp():
            return f"PickUp(object={action.object})"
        case PutDown():
            return "PutDown()"
        case Listen():
            return f"Listen(robot={action.robot!r})"
        case Finish():
            return f"Finish(vote={action.vote})"
        case Work():
            return f"Work(object={action.object}, verb={action.verb!r})"


def _spell_scene(scene: Scene) -> str:
    robots = [robot.spelled() for robot in scene.robots]
    objects = [each.spelled() for each in scene.objects]
    return f"Scene(robots={_listed(robots)}, objects={_listed(objects)})"


def _listed(items: Sequence[str]) -> str:
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def _point(point: tuple[float, float]) -> str:
    return f"({point[0]}, {point[1]})"
