"""A learning seat in the paper's mission, without kinds and doors or with them."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from teamcollab.learning.encoding.deeds import Deeds
from teamcollab.learning.encoding.layout import Layout
from teamcollab.learning.encoding.seats import GeneralSeat, LearningSeat
from teamcollab.learning.interface import Interface
from teamcollab.learning.sentences import Sentence
from teamcollab.protocol import Action, Event, ObjectSeen, PublicScenario, Sense, State
from teamcollab.tasks.hazards.learning.commands import HazardsCommands, reading_report
from teamcollab.tasks.hazards.learning.memory import HazardsMemory
from teamcollab.tasks.hazards.learning.surroundings import Surroundings
from teamcollab.tasks.hazards.learning.vector import VectorView

SENSOR_DEEDS = ("sense", "report_reading")


class PlainSeat(LearningSeat):
    def __init__(
        self,
        interface: Interface,
        sentences: Sequence[Sentence],
        scenario: PublicScenario,
        robot: str,
    ) -> None:
        self.memory = memory = HazardsMemory(robot, scenario, sentences)
        self._near = near = Surroundings(scenario, memory)
        self._vector = VectorView(scenario, memory, near)
        self.commands = HazardsCommands(interface, sentences, memory, near)

    def update(self, state: State, events: Sequence[Event]) -> None:
        self.memory.update(events, state.tick)
        self._near.update((state.me.x, state.me.y))

    def render(self, state: State) -> NDArray[np.float32]:
        return self._vector.render(state)


class SeatAmongKinds(GeneralSeat):
    """`added` picks the numbers of the plain seat that follow the general ones."""

    def __init__(
        self,
        interface: Interface,
        layout: Layout,
        sentences: Sequence[Sentence],
        plain: PlainSeat,
        added: list[int],
    ) -> None:
        super().__init__(interface, layout, sentences, plain.memory.scenario, plain.memory.robot)
        self._plain, self._added = plain, added
        deeds = _DeedsAndSensing(
            interface, layout, sentences, self.memory, self.chances, SENSOR_DEEDS
        )
        deeds.readings = plain.memory
        self.commands = deeds

    def update(self, state: State, events: Sequence[Event]) -> None:
        super().update(state, events)
        self._plain.update(state, [e for e in events if not (isinstance(e, ObjectSeen) and e.kind)])

    def render(self, state: State) -> NDArray[np.float32]:
        return np.concatenate([super().render(state), self._plain.render(state)[self._added]])


class _DeedsAndSensing(Deeds):
    readings: HazardsMemory

    def possible_deeds(self, state: State) -> tuple[bool, ...]:
        can_report = bool(state.me.hearers and self.readings.unreported)
        return *super().possible_deeds(state), True, can_report

    def deed(self, index: int, state: State) -> Action:
        further = index - len(self._layout.deeds)
        if further < 0:
            return super().deed(index, state)
        return reading_report(self.readings) if further else Sense()

    def news(self, index: int) -> Collection[int]:
        is_reading = index == len(self._layout.deeds) + 1
        return self.readings.unreported if is_reading else super().news(index)
