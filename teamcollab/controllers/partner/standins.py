"""The stand-ins for people, as they play a scenario that declares kinds of things."""

from dataclasses import replace
from random import Random
from typing import Any

from pydantic import Field

from teamcollab import cnl
from teamcollab.controllers.lapses import Lapses
from teamcollab.controllers.partner.controller import Partner
from teamcollab.protocol import (
    TICK_S,
    Action,
    Heard,
    Observation,
    PublicScenario,
    Say,
    Settings,
)
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.scenario import Number


class SlowPartner(Partner):
    class Options(Settings):
        reply_delay_s: Number = Field(default=4, ge=0, le=30)
        pause_s: Number = Field(default=3, ge=0, le=60)
        pause_every_s: Number = Field(default=6, ge=0.2, le=600)

    _paused_until = 0

    def work(self) -> None:
        mind = self.mind
        if mind.tick < self._paused_until:
            return
        if self.rng.random() < self.period * TICK_S / self.options.pause_every_s:
            self._paused_until = mind.after(self.rng.uniform(0, 2 * self.options.pause_s))
        super().work()


class NoisyPartner(Partner):
    class Options(Partner.Options):
        miss_rate: Number = Field(default=0.25, ge=0, le=1)
        slip_rate: Number = Field(default=0.15, ge=0, le=1)
        veer_every_s: Number = Field(default=5, ge=0.2, le=600)

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self._language = language_for(scenario)
        self._lapses = Lapses(self)
        self._slips: dict[tuple[int | None, str], str] = {}

    def act(self, observation: Observation) -> list[Action]:
        actions = [self._garbled(each) for each in super().act(self._lapses.noticed(observation))]
        return self._lapses.veering(actions, observation.state, self.mind.speed, self.mind.after)

    def _garbled(self, action: Action) -> Action:
        if not isinstance(action, Say):
            return action
        text = self._language.encode(
            map(self._misreported, self._language.decode(action.text) or ())
        )
        return Say(text) if 0 < len(text) <= self.scenario.utterance_characters else action

    def _misreported(self, message: cnl.Message) -> cnl.Message:
        """A slip names another sort of the same wider kind."""
        if not isinstance(message, cnl.Found):
            return message
        kinds, key = self.scenario.kinds, (message.object, message.what)
        if key not in self._slips:
            wider = kinds[message.what].sort_of
            others = [n for n in kinds if wider and kinds[n].sort_of == wider and n != message.what]
            slips = others and self.rng.random() < self.options.slip_rate
            self._slips[key] = self.rng.choice(others) if slips else message.what
        return replace(message, what=self._slips[key])


class UncooperativePartner(Partner):
    class Options(Partner.Options):
        promise_rate: Number = Field(default=0.5, ge=0, le=1)

    works_alone = True

    def act(self, observation: Observation) -> list[Action]:
        heard = [event for event in observation.events if isinstance(event, Heard)]
        rest = [event for event in observation.events if not isinstance(event, Heard)]
        actions = super().act(Observation(observation.state, list(rest)))
        actions = [action for action in actions if not isinstance(action, Say)]
        promises = [
            cnl.OfferHelp(message.object, to=event.sender)
            for event in heard[-3:]
            for message in event.messages
            if isinstance(message, cnl.NeedHelp | cnl.NeedHelpTo) and message.object
        ]
        if promises and self.rng.random() < self.options.promise_rate:
            actions.append(Say(language_for(self.scenario).render(promises[0])))
        return actions
