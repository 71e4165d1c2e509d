"""The stand-ins for people, as they play a scenario that declares kinds of things."""

from dataclasses import replace
from random import Random
from typing import Any

from teamcollab import cnl
from teamcollab.controllers.lapses import (
    Lapses,
    NoisyOptions,
    SlowOptions,
    UncooperativeOptions,
    unhelpful,
)
from teamcollab.controllers.partner.controller import Partner
from teamcollab.protocol import (
    TICK_S,
    Action,
    Observation,
    PublicScenario,
    Say,
)
from teamcollab.protocol.codecs import language_for


class _StandIn(Partner):
    """The partner's skills, without the teamwork that a controller is being tested for."""

    adapts = False


class SlowPartner(_StandIn):
    class Options(SlowOptions):
        pass

    _paused_until = 0

    def work(self) -> None:
        mind = self.mind
        if mind.tick < self._paused_until:
            return
        if self.rng.random() < self.period * TICK_S / self.options.pause_every_s:
            self._paused_until = mind.after(self.rng.uniform(0, 2 * self.options.pause_s))
        super().work()


class NoisyPartner(_StandIn):
    class Options(NoisyOptions):
        pass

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


class UncooperativePartner(_StandIn):
    class Options(UncooperativeOptions):
        pass

    works_alone = True

    def act(self, observation: Observation) -> list[Action]:
        return unhelpful(self, observation, super().act)
