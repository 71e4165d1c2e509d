"""Everything that skills share: what the robot knows, its radio, and its wheels."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from math import dist
from random import Random

from teamcollab import cnl
from teamcollab.cnl.commlang import Composition
from teamcollab.controllers.skills.knowledge.beliefs import Beliefs
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.controllers.skills.knowledge.recent import Recent, Remark
from teamcollab.controllers.skills.knowledge.teammates import Teammates, load_claimed
from teamcollab.controllers.skills.knowledge.told import Fact, Told, sourced
from teamcollab.controllers.skills.movement.standoff import Standoff
from teamcollab.controllers.skills.movement.travel import Travel
from teamcollab.controllers.skills.radio.narrow_outbox import NarrowOutbox
from teamcollab.controllers.skills.radio.outbox import Outbox
from teamcollab.controllers.skills.radio.turns import Turns
from teamcollab.physics import Point
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    Action,
    Arrived,
    Event,
    Heard,
    ObjectSeen,
    PublicScenario,
    Refused,
    Said,
    Sense,
    Sensed,
    Started,
    to_ticks,
)
from teamcollab.protocol.knowledge import NEVER

_TURN_TICKS = 6
_MOST_TURNS = 6
_RIVALS = 4
_ABANDONED_S = 60

Steps = Generator[None, None, None]
"""A skill at work. It acts through the mind, and yields to wait for the next observation."""
Condition = Callable[[], bool]


@dataclass(slots=True)
class Job:
    """Something to do, with the robot's answers to "what are you doing?" and "why?"."""

    steps: Steps
    status: cnl.Status
    reason: cnl.ExplainReason
    is_sound: Condition = lambda: True
    """Whether the object that it is for should still be delivered."""


class Mind:
    def __init__(
        self,
        robot: str,
        scenario: PublicScenario,
        beliefs: Beliefs,
        rng: Random | None = None,
        composition: Composition = "weighted",
    ) -> None:
        self.robot = robot
        self.scenario = scenario
        self.beliefs = beliefs
        self.picture = Picture(robot, scenario, beliefs)
        self.teammates = Teammates(self.picture)
        self.told = Told(self.teammates.mates)
        is_narrow = scenario.codec != "english" or scenario.hearing == "one"
        rng = rng or Random(robot)
        self.narrow = NarrowOutbox(self.picture, rng, composition) if is_narrow else None
        self.outbox = self.narrow or Outbox(self.picture)
        self.recent = Recent(scenario.robot_names)
        self._turn_ticks = max(scenario.turn_ticks, _TURN_TICKS) if is_narrow else _TURN_TICKS
        self.turns = Turns(self.picture, self.teammates, self.recent, self._turn_ticks)
        self.delay_s = is_narrow * min(scenario.robots, _RIVALS) / scenario.utterances_per_second
        """How much longer than in open talk a message may take to get through."""
        self.travel = Travel(self.picture, self.teammates, self.outbox)
        self.actions: list[Action] = []
        self.sensed = self.picture.sensed
        self.fetching: int | None = None
        self._claimed: int | None = None
        self.asking_for: int | None = None
        """The object that this robot has a squad for, or is asking for one for."""
        self.short_by = 0
        self.gives_warrants = False
        self.warrant: cnl.Belief | None = None
        """The reason for fetching an object, kept with that intention, to go with each call."""
        self.failures: dict[int, list[int]] = {}
        """The ticks at which this robot, or a teammate short of helpers, gave up on each object."""
        self.vetoed: set[int] = set()
        """Objects that it has been told to leave."""
        self.set_down: int | None = None
        """A load to put down where the robot stands, even if that is in the goal."""
        self.halted_until = NEVER
        """A teammate has asked it to wait."""
        self.accuracy: dict[cnl.Verdict, float] = {}
        """How often its sensor is stated to be right, for each sort of object."""
        self._abandoned_until: dict[int, int] = {}
        self._barred: dict[int, Standoff] = {}
        self.too_heavy_for: dict[int, int] = {}
        """The greatest strength that has failed to lift each object."""
        self._sensed_at = NEVER
        # Robots take turns, so that one hears another pass a fact on and need not repeat it.
        self._next_share = 4 * scenario.robot_names.index(robot) % TICKS_PER_SECOND

    @property
    def is_typing(self) -> bool:
        """Whether words take seconds to come, so that two may say the same before either hears."""
        return bool(self.delay_s) and not self.narrow

    def say(self, *messages: cnl.Message) -> None:
        self.outbox.say(*messages)

    def tell(self, name: str, *messages: cnl.Message) -> None:
        self.outbox.say(*(replace(message, to=name) for message in messages))

    def agreement(self, name: str) -> cnl.Message:
        """How to agree to come, for one who may have had "yes" twice already."""
        return cnl.Yes() if self.outbox.can_say(cnl.Yes(to=name)) else cnl.OnMyWay()

    def release(self, name: str) -> None:
        """Let a helper go. It must hear of it, however many times it has offered."""
        self.teammates.mates[name].helping = None
        words = cnl.Release(to=name)
        self.say(words if self.outbox.can_say(words) else cnl.CancelHelp(self.asking_for, to=name))

    def abandon(self, number: int, on_the_spot: bool = False) -> None:
        """Put an object down, and leave it for a while."""
        self._abandoned_until[number] = self.picture.deadline(seconds=_ABANDONED_S)
        self.set_down = number if on_the_spot else None

    def is_barred(self, number: int) -> bool:
        """Whether a robot shuts us off from an object. That counts as a failure until it moves."""
        place, standoff = self.picture.resting.get(number), self.travel.standoff
        if place and standoff and self.travel.is_barred(place):
            self._barred[number] = standoff
            return True
        return False

    def forget_bars(self) -> None:
        for number in [number for number, standoff in self._barred.items() if standoff.is_over]:
            del self._barred[number]
            self.failures.pop(number, None)

    def take_up(self, number: int) -> None:
        self.vetoed.discard(number)
        self._abandoned_until.pop(number, None)

    def is_forestalled(self, number: int) -> bool:
        """Whether another has claimed an object while this robot's own claim was being typed."""
        is_ours = number in (self._claimed, self.picture.me.carrying)
        return self.is_typing and not is_ours and self.teammates.claimant(number) is not None

    def is_left(self, number: int) -> bool:
        return number in self.vetoed or self.picture.tick < self._abandoned_until.get(number, NEVER)

    def lends_strength(self, name: str, share: float = 1) -> bool:
        """Whether a teammate is in sight, and within that share of the strength radius."""
        picture, radius = self.picture, share * self.scenario.strength_radius
        view = picture.others.get(name)
        return view is not None and picture.floor.within(picture.here, (view.x, view.y), radius)

    def absorb(self, event: Event) -> Event:
        """Learn from an event. Returns it without any message that is only a repeat."""
        if self.narrow:
            event = self.narrow.receive(event)
        match event:
            case Heard():
                self._hear(event)
            case ObjectSeen():
                self._see(event)
            case Started():
                self.accuracy = {
                    "dangerous": event.dangerous_accuracy,
                    "benign": event.benign_accuracy,
                }
                self.picture.take(event)
            case Said():
                self.recent.note(self.robot, event.messages, event.tick)
                self._claimed = next(filter(None, map(load_claimed, event.messages)), self._claimed)
                self.told.note(event.heard_by, sourced(self.robot, event.messages))
            case Sensed():
                self._sensed_at = NEVER
                for reading in self.picture.sense(event.readings):
                    self.told.learn(reading)
            case Arrived() | Refused(code="no_route"):
                self.travel.note_end(event.tick)
            case Refused(code="too_heavy", object=int(number)):
                self.too_heavy_for[number] = self.picture.me.strength
            case _:
                self.picture.take(event)
        return event

    def weight(self, number: int) -> int:
        """The best guess at an object's weight."""
        if number in self.sensed:
            return self.beliefs.weight(number) or 1
        return max(self.beliefs.weight(number) or 1, self.too_heavy_for.get(number, 0) + 1)

    def belief(self, number: int, to: str | None = None) -> cnl.Belief:
        """An object's chance of danger, as this robot would say it."""
        return cnl.Belief(number, min(max(round(100 * self.beliefs.danger(number)), 1), 99), to=to)

    def can_sense(self, point: Point) -> bool:
        picture = self.picture
        return picture.floor.within(picture.here, point, self.scenario.sensing_radius - 0.03)

    def sense(self) -> None:
        """Activate the sensor, unless the last activation has yet to be answered."""
        if self.picture.tick - self._sensed_at >= TICKS_PER_SECOND:
            self._sensed_at = self.picture.tick
            self.actions.append(Sense())

    def news(self) -> list[Fact]:
        """What someone in range is not known to have heard, less any reading that is forgotten."""
        return [
            fact
            for fact in self.told.news_for(self.picture.me.hearers)
            if not isinstance(fact, cnl.Reading)
            or fact.source in self.beliefs.readings(fact.object)
        ]

    def share_news(self) -> None:
        """Tell whoever is in range what they are not known to have heard."""
        tick = self.picture.tick
        if self.narrow:
            self._share_narrowly(self.narrow)
        elif tick >= self._next_share and not self.outbox.is_reporting:
            self._next_share += TICKS_PER_SECOND * (
                (tick - self._next_share) // TICKS_PER_SECOND + 1
            )
            if news := self.news():
                self.outbox.report(self.worded(fact) for fact in news)

    def nearer_to(self, caller: str) -> int:
        """How many free teammates are nearer to a caller than this robot is."""
        picture = self.picture
        place = picture.locate(caller) or picture.here
        return sum(
            (dist(place, (view.x, view.y)), name) < (picture.distance_to(place), self.robot)
            for name, view in picture.others.items()
            if name != caller and not self.teammates.is_busy(name)
        )

    def turn(self, ahead: int) -> int:
        """The tick to answer a call to all, so that those ahead of us can be heard first."""
        ticks = max(self._turn_ticks, to_ticks(self.is_typing * self.delay_s / 2))
        return self.picture.tick + min(ahead, _MOST_TURNS) * ticks

    def worded(self, fact: cnl.Message) -> cnl.Message:
        """A robot gives its own readings in the first person."""
        if isinstance(fact, cnl.Reading) and fact.source == self.robot:
            return replace(fact, source=None)
        return fact

    def call_for_help(self, number: int, count: int, to: str | None = None) -> list[cnl.Message]:
        call = cnl.NeedHelp(number, count, to=to)
        return [call, self.warrant] if self.warrant and self.warrant.object == number else [call]

    def disband(self) -> None:
        if self.asking_for is not None and self.asking_for not in self.picture.collected:
            self.say(cnl.CancelHelp(self.asking_for))
        self.fetching = self.asking_for = None
        self.teammates.disband(self.robot)

    def _share_narrowly(self, outbox: NarrowOutbox) -> None:
        if outbox.is_due(self.picture.tick):
            outbox.offer(map(self.worded, self.news()))
        if self.scenario.hearing == "one":
            self.actions += outbox.attention.choose(self.travel.anchor)

    def _see(self, event: ObjectSeen) -> None:
        self.picture.see(event)
        if event.status == "collected":
            self.teammates.note_collected(event.object, event.robot)
            self.told.forget(event.object)
        if self.scenario.view_radius is not None:
            if event.status == "collected":
                self.told.learn(cnl.Collected(event.object))
            elif event.status == "resting":
                self.told.learn(cnl.Location(event.object, event.x, event.y))

    def _hear(self, event: Heard) -> None:
        speaker, tick = event.sender, event.tick
        messages = sourced(speaker, event.messages)
        if messages:
            self.teammates.mates[speaker].last_heard = tick
            self.recent.note(speaker, messages, tick)
        self._learn(speaker, messages, tick)
        self.told.note([speaker, *self._within_earshot(speaker, tick)], messages)

    def _learn(self, speaker: str, messages: list[cnl.Message], tick: int) -> None:
        picture = self.picture
        for message in messages:
            is_news = picture.hear(speaker, message, tick)
            if isinstance(message, cnl.Reading):
                if is_news and message.object not in picture.collected:
                    self.told.learn(message)
                continue
            self.teammates.hear(speaker, message, tick)
            match message:
                case cnl.Refuse(reason="no_helpers", object=int(number), to=None):
                    self.failures.setdefault(number, []).append(tick)
                case cnl.Position() if self.scenario.view_radius is not None:
                    picture.hear_position(speaker, message, tick)
                case cnl.Location() if is_news:
                    self.told.learn(cnl.Location(message.object, message.x, message.y))
                case cnl.Collected() if is_news:
                    self.teammates.note_collected(message.object, None)
                case cnl.ObjectIn() | cnl.Whereabouts() | cnl.RoomClear():
                    picture.hear_of_room(speaker, message, tick)
                case cnl.Meant():
                    for slip, fixed in self.recent.corrections(Remark(speaker, message, tick)):
                        picture.take_back(speaker, slip.message)
                        if isinstance(slip.message, Fact):
                            self.told.retract(slip.message)
                        self._learn(speaker, [fixed], tick)

    def _within_earshot(self, speaker: str, tick: int) -> list[str]:
        """The others who surely heard the speaker too."""
        radius, others = self.scenario.communication_radius, self.picture.others
        if radius is None:
            return list(self.teammates.mates)
        if speaker not in others:
            return []
        origin = others[speaker].x, others[speaker].y
        drift = 2 * self.scenario.max_speed * (self.picture.tick - tick) / TICKS_PER_SECOND
        return [name for name, r in others.items() if dist(origin, (r.x, r.y)) < radius - drift]
