"""What a task's features give each learning seat."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.encoding.chances import Chances
from teamcollab.learning.encoding.commands import Commands
from teamcollab.learning.encoding.deeds import Deeds
from teamcollab.learning.encoding.layout import Layout
from teamcollab.learning.encoding.memory import Memory
from teamcollab.learning.encoding.vector import VectorView
from teamcollab.learning.interface import Interface
from teamcollab.learning.sentences import Sentence
from teamcollab.protocol import Event, PublicScenario, State


class LearningSeat(ABC):
    commands: Commands

    @abstractmethod
    def update(self, state: State, events: Sequence[Event]) -> None:
        """Take in the newest state, and the events since the last call."""

    @abstractmethod
    def render(self, state: State) -> NDArray[np.float32]:
        """The vector observation."""


class GeneralSeat(LearningSeat):
    def __init__(
        self,
        interface: Interface,
        layout: Layout,
        sentences: Sequence[Sentence],
        scenario: PublicScenario,
        robot: str,
    ) -> None:
        self.memory = memory = Memory(robot, scenario, sentences)
        self.chances = chances = Chances(memory)
        self._vector = VectorView(layout, len(sentences), memory, chances)
        self.commands = Deeds(interface, layout, sentences, memory, chances)

    def update(self, state: State, events: Sequence[Event]) -> None:
        self.memory.update(events, state)
        self.chances.update(state)

    def render(self, state: State) -> NDArray[np.float32]:
        return self._vector.render(state)
