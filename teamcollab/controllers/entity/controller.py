"""A controller whose robot is an entity for as long as it holds the seat."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, ClassVar

from teamcollab import eis
from teamcollab.controllers.base import Controller
from teamcollab.controllers.entity.hazards_actions import ACTIONS
from teamcollab.controllers.entity.hazards_percepts import PERCEIVERS
from teamcollab.controllers.entity.robot import Robot
from teamcollab.controllers.entity.worker import Worker
from teamcollab.controllers.entity.worker_actions import WORKER_ACTIONS
from teamcollab.controllers.entity.worker_percepts import WORKER_PERCEIVERS
from teamcollab.controllers.skills import Beliefs, Mind
from teamcollab.controllers.skills.knowledge.beliefs import Fusion
from teamcollab.controllers.skills.limits import as_it_is_for, require_open_hazards
from teamcollab.controllers.skills.member import STALE_TICKS
from teamcollab.protocol import (
    DEFAULT_TASK,
    Action,
    Heard,
    Observation,
    PublicScenario,
    Rules,
    Settings,
)
from teamcollab.protocol.user_input.settings import LOWER_CASE

_BARRED: dict[str | None, tuple[str, ...]] = {
    "scout": ("pick_up", "lift"),
    "lifter": ("sense", "inspect", "survey", "search"),
}


class EntityController(Controller):
    """Override `reason`, and use `interface` and `entity` there. The seat's role is the type."""

    class Options(Settings):
        fusion: Annotated[Fusion, LOWER_CASE] = "bayes"
        """How readings combine: the most confident one alone, or all by Bayes' rule."""

    perceivers: ClassVar[Sequence[eis.Perceiver[Robot]]] = PERCEIVERS
    actions: ClassVar[Sequence[eis.Action[Robot]]] = ACTIONS
    """These two are for `hazards`, and the next two for every other task."""
    worker_perceivers: ClassVar[Sequence[eis.Perceiver[Worker]]] = WORKER_PERCEIVERS
    worker_actions: ClassVar[Sequence[eis.Action[Worker]]] = WORKER_ACTIONS

    @classmethod
    def check_scenario(cls, scenario: Rules) -> None:
        if scenario.task == DEFAULT_TASK:
            require_open_hazards(scenario)

    @classmethod
    def interface_for(cls, scenario: Rules) -> eis.Interface[Any]:
        actions: Sequence[eis.Action[Any]]
        actions = cls.actions if scenario.task == DEFAULT_TASK else cls.worker_actions
        return eis.Interface(actions)

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        self.body: Robot | Worker
        if scenario.task == DEFAULT_TASK:
            beliefs = Beliefs(options.fusion, scenario.danger_probability)
            mind = Mind(robot, as_it_is_for(robot, scenario), beliefs, rng)
            self.body = Robot(mind, rng, self.period, self.note)
        else:
            self.body = Worker(robot, scenario, rng, self.note)
        self.mind = self.body.mind
        self.entity = robot.lower()
        self.interface = self.interface_for(scenario)

    @abstractmethod
    def reason(self, heard: list[Heard]) -> None:
        """Read percepts and perform actions. Speech that is long past is left out of `heard`."""

    def act(self, observation: Observation) -> list[Action]:
        interface, tick = self.interface, observation.state.tick
        heard = [
            event
            for event in self.body.observe(observation)
            if isinstance(event, Heard) and tick - event.tick < STALE_TICKS
        ]
        if self.entity not in interface.entities:
            interface.add_entity(self.entity, self._type(), self.body)
        # Advanced first, so that the agent learns in this same turn that an action has ended.
        interface.advance(self.entity)
        before = interface.activity(self.entity)
        was_running = before is not None and not before.done
        self.reason(heard)
        if before and was_running and before.done:
            # Cancelled, so the lift or the put-down that it had just decided on must not happen.
            self.body.forget_actions()
        if interface.activity(self.entity) is not before:
            interface.advance(self.entity)
        return self.body.actions()

    def close(self) -> None:
        if self.entity in self.interface.entities:
            self.interface.remove_entity(self.entity)

    def _type(self) -> eis.EntityType[Any]:
        role = self.scenario.team[self.scenario.robot_names.index(self.robot)].role
        allowed = frozenset(self.interface.actions) - frozenset(_BARRED.get(role, ()))
        perceivers: Sequence[eis.Perceiver[Any]]
        perceivers = self.perceivers if isinstance(self.body, Robot) else self.worker_perceivers
        return eis.EntityType(role or "robot", perceivers, allowed)
