"""What a learning seat knows, kept as the numbers that a policy sees."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from teamcollab import cnl
from teamcollab.controllers.skills.knowledge.beliefs import Beliefs
from teamcollab.learning.encoding.memory import ECHO_TICKS, TeamMemory
from teamcollab.learning.sentences import Sentence
from teamcollab.physics import Point
from teamcollab.protocol import (
    Event,
    Heard,
    ObjectSeen,
    ObjectStatus,
    PublicScenario,
    Revealed,
    Said,
    Sensed,
    Started,
    Voted,
)
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.knowledge import Report
from teamcollab.tasks.hazards.learning.layout import OBJECT, layout_for

_DANGER, _SENSED, _HELP_WANTED = (
    OBJECT.index(name) for name in ("danger", "sensed", "help_wanted")
)
_STATUSES = OBJECT[:3]


class HazardsMemory(TeamMemory):
    """It depends on the events and the tick alone, never on how the events were batched."""

    def __init__(self, robot: str, scenario: PublicScenario, sentences: Sequence[Sentence]) -> None:
        self._beliefs = Beliefs("bayes", scenario.danger_probability)
        super().__init__(robot, scenario, self._beliefs)
        self.language = language_for(scenario)
        self.layout = layout_for(scenario.robots, scenario.objects, len(sentences))
        self.values = np.zeros(len(self.layout.names), np.float32)
        self.moves = 0
        """Rises whenever `resting` changes."""
        self.facts = [(0.0, 0.0, 0.0)] * (scenario.last_object + 1)
        """By object: its danger, its weight, and whether this robot has sensed it."""
        self.unreported: dict[int, cnl.Reading] = {}
        self.help_wanted: int | None = None
        """The object that a teammate has just asked for help with."""
        # Quicker to write single numbers through than the array.
        self._cells: Any = self.values.data
        self._order = {name: index for index, name in enumerate((robot, *self.teammates))}
        self._sentence_count = len(sentences)
        self._by_kind: dict[type, list[tuple[int, Sentence]]] = {}
        for index, sentence in enumerate(sentences):
            self._by_kind.setdefault(sentence.kind, []).append((index, sentence))
        self._echoes: deque[tuple[int, int]] = deque()
        self._fades_at: dict[int, int] = {}
        self._handlers: dict[type, Callable[[Any], None]] = {
            Started: self._start,
            ObjectSeen: self.see,
            Sensed: self._sense,
            Said: self._say,
            Heard: self._hear,
            Voted: self.count_vote,
            Revealed: self._reveal,
        }
        for number in range(1, scenario.objects + 1):
            self._appraise(number)

    def update(self, events: Iterable[Event], tick: int) -> None:
        for event in events:
            if handler := self._handlers.get(type(event)):
                handler(event)
        echoes = self._echoes
        while echoes and echoes[0][0] <= tick:
            fades_at, index = echoes.popleft()
            if self._fades_at[index] == fades_at:
                self._cells[index] = 0
                if self.help_wanted and index == self._row(self.help_wanted) + _HELP_WANTED:
                    self.help_wanted = None

    def believes(self, number: int, report: Report, tick: int) -> bool:
        """Saved policies were trained on this rule: a reported place only fills a blank."""
        return isinstance(report, cnl.Location) and self.status.get(number, "missing") == "missing"

    def place(self, number: int, point: Point | None, status: ObjectStatus = "resting") -> None:
        super().place(number, point, status)
        row = self._row(number)
        self.values[row : row + len(_STATUSES)] = [status == each for each in _STATUSES]
        self.moves += 1

    def _start(self, event: Started) -> None:
        first = self.layout.sensor
        self.values[first : first + 2] = event.benign_accuracy, event.dangerous_accuracy

    def _sense(self, event: Sensed) -> None:
        for each in event.readings:
            if each.object not in self.sensed:
                self.sense([each])
                found = each.object, each.verdict, each.confidence
                self.unreported[each.object] = cnl.Reading(*found, weight=each.weight)
                self._appraise(each.object)

    def _say(self, event: Said) -> None:
        if self.unreported and event.heard_by:
            for message in event.messages:
                if isinstance(message, cnl.Reading):
                    self.unreported.pop(message.object, None)

    def _hear(self, event: Heard) -> None:
        first = self.layout.heard + (self._order[event.sender] - 1) * self._sentence_count
        for message in event.messages:
            if message.to in (None, self.robot):
                for index, sentence in self._by_kind.get(type(message), ()):
                    if sentence.matches(message):
                        self._echo(first + index, event.tick)
            number = getattr(message, "object", None)
            if number is None or number > self.scenario.objects:
                continue
            if isinstance(message, cnl.NeedHelp):
                self.help_wanted = number
                self._echo(self._row(number) + _HELP_WANTED, event.tick)
            elif cnl.kind_of(message).group == "reports":
                self.hear(event.sender, message, event.tick)
                self._appraise(number)

    def count_vote(self, event: Voted) -> None:
        self.values[self.layout.votes + self._order[event.robot]] = event.vote
        super().count_vote(event)

    def _reveal(self, event: Revealed) -> None:
        self.take(event)
        self._appraise(event.object)

    def _appraise(self, number: int) -> None:
        danger = float(self.revealed.get(number, self._beliefs.danger(number)))
        weight = min((self._beliefs.weight(number) or 0) / self.scenario.robots, 1)
        self.facts[number] = danger, weight, float(number in self.sensed)
        row = self._row(number)
        self.values[row + _DANGER : row + _SENSED + 1] = self.facts[number]

    def _echo(self, index: int, tick: int) -> None:
        self._cells[index] = 1
        self._fades_at[index] = tick + ECHO_TICKS
        self._echoes.append((tick + ECHO_TICKS, index))

    def _row(self, number: int) -> int:
        return self.layout.objects + (number - 1) * len(OBJECT)
