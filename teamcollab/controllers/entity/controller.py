"""A controller whose robot is an entity for as long as it holds the seat."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, ClassVar

from teamcollab import eis
from teamcollab.controllers.base import Controller
from teamcollab.controllers.entity.actions import ACTIONS
from teamcollab.controllers.entity.percepts import PERCEIVERS
from teamcollab.controllers.entity.robot import Robot
from teamcollab.controllers.skills import Beliefs, Mind
from teamcollab.controllers.skills.knowledge.beliefs import Fusion
from teamcollab.controllers.skills.member import STALE_TICKS
from teamcollab.protocol import Action, Heard, Observation, PublicScenario, Settings
from teamcollab.protocol.user_input.settings import LOWER_CASE

_BARRED: dict[str | None, tuple[str, ...]] = {
    "scout": ("pick_up", "lift"),
    "lifter": ("sense", "inspect", "survey"),
}


class EntityController(Controller):
    """Override `reason`, and use `interface` and `entity` there. The seat's role is the type."""

    class Options(Settings):
        fusion: Annotated[Fusion, LOWER_CASE] = "bayes"
        """How readings combine: the most confident one alone, or all by Bayes' rule."""

    perceivers: ClassVar[Sequence[eis.Perceiver[Robot]]] = PERCEIVERS
    actions: ClassVar[Sequence[eis.Action[Robot]]] = ACTIONS

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self.mind = Mind(robot, scenario, Beliefs(options.fusion, scenario.danger_probability), rng)
        self.entity = robot.lower()
        self.interface = eis.Interface(self.actions)
        self._body = Robot(self.mind, rng, self.period, self.note)

    @abstractmethod
    def reason(self, heard: list[Heard]) -> None:
        """Read percepts and perform actions. Speech that is long past is left out of `heard`."""

    def act(self, observation: Observation) -> list[Action]:
        mind, interface = self.mind, self.interface
        mind.picture.update(observation.state)
        heard = [
            event
            for event in map(mind.absorb, observation.events)
            if isinstance(event, Heard) and mind.picture.tick - event.tick < STALE_TICKS
        ]
        if self.entity not in interface.entities:
            interface.add_entity(self.entity, self._type(), self._body)
        # Advanced first, so that the agent learns in this same turn that an action has ended.
        interface.advance(self.entity)
        before = interface.activity(self.entity)
        was_running = before is not None and not before.done
        self.reason(heard)
        if before and was_running and before.done:
            # Cancelled, so the lift or the put-down that it had just decided on must not happen.
            mind.actions.clear()
        if interface.activity(self.entity) is not before:
            interface.advance(self.entity)
        return self._body.actions()

    def close(self) -> None:
        if self.entity in self.interface.entities:
            self.interface.remove_entity(self.entity)

    def _type(self) -> eis.EntityType[Robot]:
        role = self.scenario.team[self.scenario.robot_names.index(self.robot)].role
        allowed = frozenset(self.interface.actions) - frozenset(_BARRED.get(role, ()))
        return eis.EntityType(role or "robot", self.perceivers, allowed)
