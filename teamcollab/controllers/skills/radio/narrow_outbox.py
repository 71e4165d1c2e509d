"""Fills each utterance by weight, and says a thing again until those it is meant for hear it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from random import Random

from teamcollab import cnl
from teamcollab.cnl.commlang import Candidate, Composition, compose
from teamcollab.controllers.skills.knowledge.picture import Picture
from teamcollab.controllers.skills.radio.attention import Attention
from teamcollab.controllers.skills.radio.outbox import ALLOWANCE_TICKS, Outbox
from teamcollab.controllers.skills.radio.positions import Positions
from teamcollab.controllers.skills.radio.worth import is_staple, lifetime, makes_obsolete, weight
from teamcollab.protocol import TICKS_PER_SECOND, Event, Heard, Listening, Said, Say
from teamcollab.protocol.codecs import codec_for

# An utterance is put together late in its turn, but early enough for a remote robot's to arrive.
_LEAD_TICKS = 8
_LOST_TICKS = 3 * TICKS_PER_SECOND


@dataclass(slots=True)
class _Waiting:
    unheard_by: set[str]
    expires: int


class NarrowOutbox(Outbox):
    def __init__(self, picture: Picture, rng: Random, composition: Composition) -> None:
        super().__init__(picture)
        self.attention = Attention(picture)
        self._rng, self._composition = rng, composition
        self._size = lru_cache(maxsize=256)(codec_for(picture.scenario).size)
        self._takes_turns = picture.scenario.hearing == "one"
        self._positions = Positions(picture)
        self._waiting: dict[cnl.Message, _Waiting] = {}
        self._news: list[cnl.Message] = []
        self._on_air: list[cnl.Message] = []
        self._sent_at = self._due = 0

    def say(self, *messages: cnl.Message) -> None:
        """The limit on repeats counts a message once, however often it must go out to be heard."""
        for given in messages:
            for message in [given] if given in self._waiting else self._admit(given):
                self.say_verbatim(message)

    def say_verbatim(self, message: cnl.Message) -> None:
        for old in [old for old in self._waiting if makes_obsolete(message, old)]:
            del self._waiting[old]
        helpers: tuple[str, ...] = getattr(message, "helpers", ())
        audience = {message.to, *helpers} if message.to else set(self._picture.me.hearers)
        self._waiting[message] = _Waiting(audience, self._picture.tick + lifetime(message))

    def unsay(self, message: cnl.Message) -> None:
        self._waiting.pop(message, None)

    def report(self, messages: Iterable[cnl.Message]) -> None:
        self.say(*messages)

    @property
    def owes_a_yes(self) -> bool:
        return any(isinstance(message, cnl.Yes) for message in self._waiting)

    def is_due(self, tick: int) -> bool:
        return tick >= self._due and (not self._on_air or tick - self._sent_at > _LOST_TICKS)

    def offer(self, facts: Iterable[cnl.Message]) -> None:
        """Let facts, and any positions, compete for the utterance that is due. None is kept."""
        aired_at = self._aired_at(self._picture.tick)
        self._news = [
            self._positions.dated(fact, aired_at) if isinstance(fact, cnl.Location) else fact
            for fact in facts
        ]
        if self._picture.scenario.view_radius is not None:
            self._news += self._positions.of_robots(aired_at)

    def receive(self, event: Event) -> Event:
        """Follow what the radio did. Returns the event, less what has been heard already."""
        match event:
            case Said():
                self._note_positions(event.heard_by, self._picture.robot, event)
                self._settle(event)
            case Heard():
                self._note_positions([event.sender], event.sender, event)
                return self.attention.without_repeats(event) if self._takes_turns else event
            case Listening():
                self.attention.chosen = event.robot
        return event

    def flush(self, tick: int) -> list[Say]:
        if not self.is_due(tick):
            return []
        near = self._picture.me.hearers
        self._waiting = {
            message: waiting
            for message, waiting in self._waiting.items()
            if tick <= waiting.expires and not waiting.unheard_by.isdisjoint(near)
        }
        on_offer = filter(None, map(self._candidate, dict.fromkeys([*self._waiting, *self._news])))
        self._on_air = compose(on_offer, self._limit, self._rng, self._composition)
        self._news, self._sent_at = [], tick
        if self._takes_turns:
            turn = self._picture.scenario.turn_ticks
            self._due = self._aired_at(tick) + 1 + max(turn - _LEAD_TICKS, 0)
        elif self._on_air:
            self._due = tick + ceil(ALLOWANCE_TICKS / self._allowance)
        return [Say(cnl.encode(self._on_air))] if self._on_air else []

    def _aired_at(self, tick: int) -> int:
        turn = self._picture.scenario.turn_ticks if self._takes_turns else 1
        return tick - tick % turn + turn - 1

    def _candidate(self, message: cnl.Message) -> Candidate[cnl.Message] | None:
        try:
            return Candidate(message, self._size(message), weight(message), is_staple(message))
        except cnl.CodecError:
            return None

    def _settle(self, said: Said) -> None:
        for message in self._on_air:
            if waiting := self._waiting.get(message):
                waiting.unheard_by.difference_update(said.heard_by)
            if message.to and message.to in said.heard_by and cnl.kind_of(message).request:
                self.attention.expect_answer(message.to, said.tick)
        self._on_air = []

    def _note_positions(self, knowers: Iterable[str], speaker: str, event: Said | Heard) -> None:
        for message in event.messages:
            if isinstance(message, cnl.Position):
                self._positions.note(knowers, speaker, message, event.tick)
