"""Stand-ins for people, to test a controller against. They are caricatures, not models."""

from dataclasses import replace
from random import Random
from typing import Any

from teamcollab import cnl
from teamcollab.controllers.base import Controller
from teamcollab.controllers.lapses import (
    Lapses,
    NoisyOptions,
    SlowOptions,
    UncooperativeOptions,
    unhelpful,
)
from teamcollab.controllers.partner.standins import NoisyPartner, SlowPartner, UncooperativePartner
from teamcollab.controllers.tempdiv import TempDiv
from teamcollab.protocol import (
    DEFAULT_TASK,
    TICK_S,
    Action,
    Observation,
    PublicScenario,
    Rules,
    Say,
)
from teamcollab.protocol.codecs import language_for


class Slow(TempDiv):
    """Stands in for a person who answers late and often stops to think."""

    class Options(SlowOptions, TempDiv.Options):
        pass

    @classmethod
    def variant_for(cls, scenario: Rules) -> type[Controller]:
        return SlowPartner if cls is Slow and scenario.task != DEFAULT_TASK else cls

    def think(self) -> None:
        picture = self.picture
        is_active = picture.tick >= self.paused_until
        if is_active and self.rng.random() < self.period * TICK_S / self.options.pause_every_s:
            self.paused_until = picture.deadline(
                seconds=self.rng.uniform(0, 2 * self.options.pause_s)
            )


class Noisy(TempDiv):
    """Stands in for a person who misses messages, misreports readings and veers off course."""

    class Options(NoisyOptions, TempDiv.Options):
        pass

    @classmethod
    def variant_for(cls, scenario: Rules) -> type[Controller]:
        return NoisyPartner if cls is Noisy and scenario.task != DEFAULT_TASK else cls

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self._lapses = Lapses(self)
        self._slips: dict[int, bool] = {}

    def act(self, observation: Observation) -> list[Action]:
        actions = [self._garbled(each) for each in super().act(self._lapses.noticed(observation))]
        return self._lapses.veering(
            actions,
            observation.state,
            self.scenario.max_speed,
            lambda seconds: self.picture.deadline(seconds=seconds),
        )

    def _garbled(self, action: Action) -> Action:
        if not isinstance(action, Say):
            return action
        language = language_for(self.scenario)
        text = language.encode(map(self._misreported, language.decode(action.text) or ()))
        fits = self.scenario.codec != "english" or len(text) <= self.scenario.utterance_characters
        return Say(text) if fits else action

    def _misreported(self, message: cnl.Message) -> cnl.Message:
        if not isinstance(message, cnl.Reading) or message.source is not None:
            return message
        if not self._slips.setdefault(message.object, self.rng.random() < self.options.slip_rate):
            return message
        return replace(message, verdict="benign" if message.verdict == "dangerous" else "dangerous")


class Uncooperative(TempDiv):
    """Stands in for a person who works alone, ignores orders, and may promise help and not come."""

    class Options(UncooperativeOptions, TempDiv.Options):
        pass

    @classmethod
    def variant_for(cls, scenario: Rules) -> type[Controller]:
        return (
            UncooperativePartner if cls is Uncooperative and scenario.task != DEFAULT_TASK else cls
        )

    def act(self, observation: Observation) -> list[Action]:
        return unhelpful(self, observation, super().act)

    def suspects(self) -> list[int]:
        return [number for number in super().suspects() if self.mind.weight(number) == 1]

    def join(self, carrier: str, number: int | None) -> None:
        """Never helps, even a carrier that is about to drop its load."""
