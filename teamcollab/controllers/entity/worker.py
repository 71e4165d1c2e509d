"""The body of an entity on any task but `hazards`, which has the partner's skills."""

from collections.abc import Callable
from random import Random

from teamcollab import cnl
from teamcollab.controllers.entity.body import Body
from teamcollab.controllers.guided import GuidedRobot
from teamcollab.protocol import Action, Event, Finish, Observation, PublicScenario


class Worker(Body):
    def __init__(
        self, robot: str, scenario: PublicScenario, rng: Random, note: Callable[..., None]
    ) -> None:
        self.guided = GuidedRobot(robot, scenario, rng)
        self.mind = self.guided.mind
        super().__init__(self.mind.things, note)

    def observe(self, observation: Observation) -> list[Event]:
        self.state = observation.state
        self.guided.observe(observation)
        return observation.events

    def say(self, message: cnl.Message) -> None:
        self.mind.voice.say(message)

    def room_of(self, number: int) -> int | str:
        return self.mind.things.room_of(number) or "none"

    def forget_actions(self) -> None:
        self.mind.actions.clear()

    def actions(self) -> list[Action]:
        vote, self.vote = self.vote, None
        actions = self.guided.actions(reports=self.relays, answers_all=True)
        return actions if vote is None else [*actions, Finish(vote)]
