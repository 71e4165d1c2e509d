"""What the stand-ins for people do badly, and their options for it, on any task."""

from collections.abc import Callable
from math import cos, sin, tau

from pydantic import Field

from teamcollab import cnl
from teamcollab.controllers.base import Controller
from teamcollab.protocol import (
    STOP,
    TICK_S,
    Action,
    Drive,
    Event,
    Heard,
    Observation,
    Say,
    Settings,
    State,
)
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.scenario import Number


class SlowOptions(Settings):
    reply_delay_s: Number = Field(default=4, ge=0, le=30)
    """Seconds between hearing a request or a question and acting on it."""
    pause_s: Number = Field(default=3, ge=0, le=60)
    """The mean length of a pause."""
    pause_every_s: Number = Field(default=6, ge=0.2, le=600)
    """The mean time between pauses."""


class NoisyOptions(Settings):
    miss_rate: Number = Field(default=0.25, ge=0, le=1)
    """The share of utterances that go unnoticed."""
    slip_rate: Number = Field(default=0.15, ge=0, le=1)
    """The share of its own readings or finds that it reports wrongly."""
    veer_every_s: Number = Field(default=5, ge=0.2, le=600)
    """The mean time between lurches in a random direction."""


class UncooperativeOptions(Settings):
    promise_rate: Number = Field(default=0.5, ge=0, le=1)
    """The share of calls for help that get an empty promise rather than silence."""


def unhelpful(
    controller: Controller, observation: Observation, act: Callable[[Observation], list[Action]]
) -> list[Action]:
    """A turn of `uncooperative`, which heeds no message and says nothing but empty promises."""
    heard = [event for event in observation.events if isinstance(event, Heard)]
    rest: list[Event] = [event for event in observation.events if not isinstance(event, Heard)]
    actions = act(Observation(observation.state, rest))
    actions = [action for action in actions if not isinstance(action, Say)]
    promises = [
        cnl.OfferHelp(message.object, to=event.sender)
        for event in heard[-3:]
        for message in event.messages
        if isinstance(message, cnl.NeedHelp | cnl.NeedHelpTo | cnl.AskTogether) and message.object
    ]
    if promises and controller.rng.random() < controller.options.promise_rate:
        actions.append(Say(language_for(controller.scenario).render(promises[0])))
    return actions


class Lapses:
    """The controller's options give `miss_rate` and `veer_every_s`."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._veer_ends: int | None = None

    def noticed(self, observation: Observation) -> Observation:
        rng, miss_rate = self._controller.rng, self._controller.options.miss_rate
        events = [
            event
            for event in observation.events
            if not (isinstance(event, Heard) and rng.random() < miss_rate)
        ]
        return Observation(observation.state, events)

    def veering(
        self, actions: list[Action], state: State, speed: float, after: Callable[[float], int]
    ) -> list[Action]:
        """The actions, with the start or the end of a lurch. `after` turns seconds into a tick."""
        controller, rng = self._controller, self._controller.rng
        if self._veer_ends is not None and state.tick >= self._veer_ends:
            self._veer_ends = None
            return [STOP, *actions]
        chance = controller.period * TICK_S / controller.options.veer_every_s
        if state.me.destination and rng.random() < chance:
            self._veer_ends = after(rng.uniform(0.3, 1))
            angle = rng.random() * tau
            return [*actions, Drive(speed * cos(angle), speed * sin(angle))]
        return actions
