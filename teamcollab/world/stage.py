"""The state of a world, and the changes that any rule or task may make to it."""

from math import atan2, dist, isfinite
from random import Random

from teamcollab.physics import Point
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    DoorSeen,
    Event,
    Happened,
    Measures,
    Progress,
    RefusalCode,
    Refused,
    Unloaded,
    to_ticks,
)
from teamcollab.protocol.starts import ThingStart
from teamcollab.protocol.user_input.settings import storable
from teamcollab.protocol.words import Words
from teamcollab.world.bodies import Robot, Thing
from teamcollab.world.chance import stream
from teamcollab.world.motion.ground import Ground
from teamcollab.world.radio.radio import Delivery, Radio
from teamcollab.world.setup.scenario import Scenario
from teamcollab.world.setup.scene import Scene
from teamcollab.world.setup.script import Occasion
from teamcollab.world.sight import Sight
from teamcollab.world.versions import RulesVersion

MAX_MEASURES = 20
_MAX_TEXT_CHARACTERS = 500


class Stage:
    """A task is given this as its `world`. It may read anything, and changes it by the methods."""

    def __init__(self, scenario: Scenario, seed: str, scene: Scene, rules: RulesVersion) -> None:
        self.rules = rules
        """The version of the rules that is being played."""
        self.scenario = scenario
        self.seed = seed
        self.scene = scene
        self.tick = 0
        self.names = scenario.robot_names
        self.words = Words(scenario.words)
        self.robots = [
            Robot(
                index,
                start.name,
                (start.x, start.y),
                atan2(start.y, start.x),
                scenario.speed_of(start.name),
                scenario.profile(start.name).strength,
                scenario.sight_of(start.name),
            )
            for index, start in enumerate(scene.robots)
        ]
        self.things = [Thing(start, (start.x, start.y)) for start in scene.objects]
        """By number, less one."""
        self.changed: list[Thing] = []
        """The things that have changed in this tick."""
        self.occasions: list[tuple[Occasion, Robot | None, Thing, str | None]] = []
        """What has been done in this tick, to a thing of which kind, for the scenario's events."""
        self.out: list[Delivery] = []
        self.ground = Ground(scenario, self.robots, self.things, rules.replan_ticks)
        self.radio = Radio(scenario, self.robots, self.words)
        self.sight = Sight(scenario, self.ground.floor, self.robots)
        self.has_new_view = False
        """Whether a door has opened or closed in this tick."""
        self.event_ticks = {
            index: to_ticks(event.at_s + event.after_s)
            for index, event in enumerate(scenario.events)
            if event.at_s is not None
        }
        """When each of the scenario's events happens, once that is settled."""
        for thing in self.things:
            if not isinstance(thing.start, ThingStart) or thing.start.event is None:
                self._put_on_floor(thing)

    @property
    def elapsed_s(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def speed_weight(self) -> float:
        """The time allowed over the time taken, from 1 to 10."""
        limit_s = self.scenario.duration_s
        return limit_s / max(limit_s / 10, min(self.elapsed_s, limit_s))

    def is_coming(self, thing: Thing) -> bool:
        """Whether it is yet to appear, and is set to before time is up."""
        event = thing.start.event if isinstance(thing.start, ThingStart) else None
        if thing.has_appeared or event is None or event not in self.event_ticks:
            return False
        return self.event_ticks[event] < to_ticks(self.scenario.duration_s)

    def random(self, *purpose: str | int) -> Random:
        """A stream that depends only on the seed and the purpose. Keep it, or it starts again."""
        return stream(self.seed, "task", *purpose)

    def present(self, kind: str) -> list[Thing]:
        """The things of a kind, or of any sort of it, that are lying about or being carried."""
        lineage = self.scenario.lineage
        return [thing for thing in self.things if thing.is_present and kind in lineage(thing.kind)]

    def helpers(self, robot: Robot) -> list[Robot]:
        """The others that are near enough to lend a hand."""
        here, radius, sees = robot.position, self.scenario.strength_radius, self.ground.floor.sees
        return [
            other
            for other in self.robots
            if other is not robot
            and dist(here, other.position) <= radius
            and sees(here, other.position)
        ]

    def strength(self, robot: Robot) -> int:
        here, radius = robot.position, self.scenario.strength_radius
        sees, strength = self.ground.floor.sees, robot.strength
        for other in self.robots:
            is_near = other is not robot and dist(here, other.position) <= radius
            if is_near and sees(here, other.position):
                strength += other.strength
        return strength

    def can_reach(self, robot: Robot, thing: Thing) -> bool:
        if thing.status != "resting":
            return False
        here = robot.position
        place = self.ground.doorways[thing.door].face(here) if thing.door else thing.position
        is_near = self.ground.floor.within(here, place, self.scenario.reach)
        return is_near and not self.ground.is_barred(here, place)

    def add(self, kind: str, near: Point) -> Thing | None:
        """A new thing, on the free spot nearest a point. None if there is no spot or no number."""
        self._require_kind(kind)
        number = len(self.things) + 1
        if number > self.scenario.last_object or not (place := self.ground.free_place(near)):
            return None
        self.things.append(Thing(ThingStart(number, *place, kind), place))
        self._put_on_floor(self.things[-1])
        return self.things[-1]

    def bring_on(self, thing: Thing) -> bool:
        """Make a thing of the scene appear. False if it must wait for its place to be free."""
        assert isinstance(thing.start, ThingStart)
        if thing.start.door:
            doorway = self.ground.doorways[thing.start.door]
            if doorway.obstacle or not self.ground.is_empty(doorway):
                return False
        elif place := self.ground.free_place(thing.position):
            thing.position = place
        else:
            return False
        self._put_on_floor(thing)
        return True

    def change(self, thing: Thing, kind: str) -> None:
        """Make a thing another kind. Its deadline and any work on it start afresh."""
        self._require_kind(kind)
        declared = self.scenario.kinds[kind]
        thing.kind, thing.carry, thing.progress = kind, declared.carry, {}
        thing.expires = self.tick + to_ticks(declared.deadline_s) if declared.deadline_s else None
        self.note_change(thing)

    def remove(self, thing: Thing, by: Robot | None = None) -> None:
        if thing.status == "resting":
            self.ground.remove_obstacle(thing)
        elif thing.status == "carried" and (carrier := thing.carrier):
            thing.position = carrier.position
            self.empty_hands(carrier)
            self.tell(carrier, Unloaded(self.tick, thing.number, fell=False, collected=False))
        else:
            return
        thing.status, thing.carrier, thing.expires = "gone", by, None
        self.note_change(thing)

    def set_door(self, name: str, *, open: bool) -> bool:
        """False if it cannot close yet, because a robot stands in it."""
        doorway = self.ground.doorways[name]
        if doorway.is_open != open:
            if not (open or self.ground.is_empty(doorway)):
                return False
            self.ground.set_door(doorway, open=open)
            self.sight.note_door(doorway)
            self.has_new_view = True
            self.record(DoorSeen(self.tick, name, open))
        return True

    def announce(self, text: str, to: Robot | None = None) -> None:
        """Show a line to everyone, or to one robot."""
        event = Happened(self.tick, "announcement", storable(text[:_MAX_TEXT_CHARACTERS]))
        self.out.append(((to.name,) if to else self.names, event))

    def mark(self, name: str, thing: Thing | None = None, by: Robot | None = None) -> None:
        """Keep an event of the task's own in the recording. No seat is told."""
        number, robot = thing.number if thing else None, by.name if by else None
        self.record(Happened(self.tick, storable(name[:_MAX_TEXT_CHARACTERS]), "", number, robot))

    def show(self, robot: Robot, **measures: float) -> None:
        """Put figures on one robot's own scoreboard, such as what is left in its tank."""
        self.tell(robot, Progress(self.tick, checked_measures(measures)))

    def tell(self, robot: Robot, event: Event) -> None:
        self.out.append(((robot.name,), event))

    def record(self, event: Event) -> None:
        """Keep an event in the recording, and tell no seat."""
        self.out.append(((), event))

    def refusal(self, action: str, code: RefusalCode, key: str = "", **values: object) -> Refused:
        """`key` names its sentence, where that is not the code."""
        number = values.get("object")
        message = self.words.say(f"refusal.{key or code}", **values)
        return Refused(
            self.tick, action, code, message, number if isinstance(number, int) else None
        )

    def note_change(self, thing: Thing) -> None:
        if thing not in self.changed:
            self.changed.append(thing)

    def empty_hands(self, robot: Robot) -> None:
        robot.load = robot.handling = None
        robot.speed = self.scenario.speed_of(robot.name)

    def _put_on_floor(self, thing: Thing) -> None:
        thing.status, thing.has_appeared = "resting", True
        if isinstance(thing.start, ThingStart):
            thing.door = thing.start.door
            self.change(thing, thing.start.kind)
        self.ground.add_obstacle(thing)
        self.note_change(thing)

    def _require_kind(self, kind: str) -> None:
        if kind not in self.scenario.kinds:
            raise ValueError(f"the scenario has no kind called {kind!r}")


def checked_measures(measures: Measures) -> Measures:
    if len(measures) > MAX_MEASURES:
        raise ValueError(f"a task may give at most {MAX_MEASURES} measures")
    for name, value in measures.items():
        if not (name.isascii() and name.isidentifier() and isfinite(value)):
            raise ValueError(f"a measure needs a plain name and a finite value, not {name}={value}")
    return {name: round(float(value), 6) for name, value in measures.items()}
