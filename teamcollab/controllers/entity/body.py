"""What the body of an entity has on every task."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from teamcollab import cnl
from teamcollab.protocol import Action, Event, Observation, State
from teamcollab.protocol.knowledge import SeatKnowledge


class Body(ABC):
    """`note` writes to the recording."""

    state: State

    def __init__(self, knowledge: SeatKnowledge, note: Callable[..., None]) -> None:
        self.knowledge = knowledge
        self.scenario = knowledge.scenario
        self.teammates = tuple(n for n in self.scenario.robot_names if n != knowledge.robot)
        self.note = note
        self.relays = False
        """Whether it passes what it finds on to whoever is in range."""
        self.vote: bool | None = None
        """One to cast this turn."""

    @abstractmethod
    def observe(self, observation: Observation) -> list[Event]:
        """Returns the events, without any message that is only a repeat."""

    @abstractmethod
    def say(self, message: cnl.Message) -> None: ...

    @abstractmethod
    def room_of(self, number: int) -> int | str | None: ...

    @abstractmethod
    def forget_actions(self) -> None:
        """Drop the lift, job or put-down that it had decided on in this turn."""

    @abstractmethod
    def actions(self) -> list[Action]:
        """All that this turn comes to."""
