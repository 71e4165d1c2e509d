"""The course of any mistake: it falls due, finds its object, is made, and becomes plain."""

from abc import ABC, abstractmethod
from math import dist
from typing import ClassVar, TypeVar

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.keyboard import Line
from teamcollab.controllers.partner.conduct.scripted.stage import Stage, Steering
from teamcollab.controllers.partner.script import Mistake
from teamcollab.protocol import Acted, Event, PickUp, Revealed, Said, Unloaded, to_ticks
from teamcollab.protocol.acts import ActName, MistakeSort

_FETCHING_S = 75
_LEAD_S = 6
_SHUNNED_S = 45
_M = TypeVar("_M")


class Blunder(ABC):
    """Its state follows from the seat's log alone, so a new controller goes on where it stood."""

    sort: ClassVar[MistakeSort]
    cause: ClassVar[cnl.MistakeCause] = "mix_up"
    admission: ClassVar[type]
    """The kind of message that makes it plain."""
    usual_wait_s: ClassVar[float] = 1
    left_for_s: ClassVar[float] = 0
    """How long the object is still left alone once the mistake is plain."""

    def __init__(self, stage: Stage, options: Mistake) -> None:
        self.stage, self.options = stage, options
        self.number: int | None = None
        self.begun_at = 0
        self.made_at: int | None = None
        self.plain_at: int | None = None
        self.is_challenged = False
        """Whether the witness has seen through it."""
        self._deliveries = 0
        self._due_at: int | None = None
        self._shunned: dict[int, int] = {}
        self._left: int | None = None

    @abstractmethod
    def choose(self, due_s: float) -> int | None:
        """The object to make the mistake with, if there is one yet."""

    @abstractmethod
    def make(self, number: int) -> Steering: ...

    @abstractmethod
    def judge(self, event: Event, number: int) -> None:
        """Call `made` or `void` if an event shows either."""

    @abstractmethod
    def admit(self, number: int) -> Line: ...

    def is_ripe(self, number: int, waited_s: float) -> bool:
        """Whether it is time to make it plain."""
        wait_s = self.options.plain_after_s
        return waited_s >= (self.usual_wait_s if wait_s is None else wait_s)

    @property
    def secret(self) -> int | None:
        """The object of which the partner's ordinary talk would give the game away."""
        return self.number if self.plain_at is None else None

    @property
    def is_under_way(self) -> bool:
        return self.secret is not None or self._left is not None

    def recall(self, acted: Acted) -> None:
        if acted.act == "mistake_begun":
            self.number, self.begun_at, self.made_at = acted.object, acted.tick, None
        elif acted.act == "mistake_void":
            self.number = self.made_at = None
        elif acted.act == "mistake" and self.made_at is None:
            self.number, self.made_at = acted.object, acted.tick
        elif acted.act == "mistake_plain" and self.plain_at is None:
            self.plain_at = acted.tick

    def see(self, event: Event) -> None:
        self._deliveries += isinstance(event, Unloaded) and event.collected
        if (number := self.secret) is None:
            return
        if self.made_at is not None and self.told(event, self.admission):
            self.plain_at = event.tick
            self._owe("mistake_plain")
        elif isinstance(event, Said | Unloaded | Revealed):
            self.judge(event, number)

    def play(self) -> Steering:
        stage = self.stage
        if self.number is None:
            self._begin()
        self._keep_off()
        if (number := self.secret) is None:
            return None
        if self.made_at is None:
            return self.make(number)
        waited_s = stage.since(self.made_at)
        if self.is_challenged or self.is_ripe(number, waited_s):
            return stage.tell(lambda: self.admit(number), waited_s)
        return stage.keep_near() if self.is_ripe(number, waited_s + _LEAD_S) else None

    def told(self, event: Event, kind: type[_M]) -> _M | None:
        """The sentence about its object, if this event is the witness hearing one."""
        stage = self.stage
        if isinstance(event, Said) and stage.witness in event.heard_by:
            for message in event.messages:
                if isinstance(message, kind) and getattr(message, "object", None) == self.number:
                    stage.note_heard()
                    return message
        return None

    def made(self, tick: int, room: int | None = None) -> None:
        self.made_at = tick
        self.stage.ledger.keep_cause(self.cause)
        self._owe("mistake", room)

    def void(self, tick: int) -> None:
        """This attempt has come to nothing, so another is due."""
        self.stage.ledger.forget("mistake")
        self._owe("mistake_void")
        self._shunned[self.number or 0] = tick + to_ticks(_SHUNNED_S)
        self.number = self.made_at = None

    def suits(self, number: int) -> bool:
        options, stage = self.options, self.stage
        return (
            options.object in (None, number)
            and (options.kind is None or stage.player.is_a(number, options.kind))
            and stage.state.tick >= self._shunned.get(number, 0)
        )

    def liftable(self) -> list[int]:
        """The objects that suit and that it could fetch by itself, the nearest first."""
        stage, resting = self.stage, self.stage.known.resting
        found = [n for n in resting if self.suits(n) and stage.player.can_lift_alone(n)]
        return sorted(found, key=lambda number: dist(stage.here, resting[number]))

    def fetch(self, number: int) -> Steering:
        stage, state = self.stage, self.stage.state
        place = stage.known.resting.get(number)
        if place is None or stage.since(self.begun_at) > _FETCHING_S:
            self.void(state.tick)
            return None
        if not stage.is_free:
            return None
        if dist(stage.here, place) > stage.rules.reach - 0.05:
            return stage.walker.go(state, place)
        return [*stage.walker.go(state, place), PickUp(number)]

    def _begin(self) -> None:
        stage, options = self.stage, self.options
        tick = stage.state.tick
        if tick < to_ticks(options.at_s or 0) or self._deliveries + 1 < (options.delivery or 0):
            return
        self._due_at = self._due_at or tick
        if number := self.choose(stage.since(self._due_at)):
            self.number, self.begun_at = number, tick
            self._owe("mistake_begun")

    def _keep_off(self) -> None:
        """Its ordinary play must not put the mistake right before it is noticed."""
        stage, number = self.stage, self.number
        is_over = self.plain_at is not None and stage.since(self.plain_at) >= self.left_for_s
        wanted = None if is_over or stage.state.me.carrying == number else number
        if wanted != self._left:
            for each, is_left in (self._left, False), (wanted, True):
                if each:
                    stage.player.leave(each, is_left=is_left)
            self._left = wanted

    def _owe(self, act: ActName, room: int | None = None) -> None:
        self.stage.ledger.owe(act, self.stage.witness, self.number, room, (self.sort,))
