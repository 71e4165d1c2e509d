"""How the `noisy` stand-in misses messages and veers off course, on any task."""

from collections.abc import Callable
from math import cos, sin, tau

from teamcollab.controllers.base import Controller
from teamcollab.protocol import STOP, TICK_S, Action, Drive, Heard, Observation, State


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
