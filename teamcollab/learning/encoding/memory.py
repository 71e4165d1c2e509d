"""What a learning seat keeps of its events."""

from collections.abc import Iterable, Sequence

from teamcollab import cnl
from teamcollab.learning.sentences import Sentence
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    Event,
    Heard,
    ObjectSeen,
    PublicScenario,
    Said,
    State,
    Voted,
)
from teamcollab.protocol.knowledge import Evidence, SeatKnowledge

ECHO_TICKS = 5 * TICKS_PER_SECOND
"""How long something heard stays in the observation."""

_CALLS_FOR_HELP = (cnl.NeedHelp, cnl.NeedHelpTo, cnl.NeedSomeone)


class TeamMemory(SeatKnowledge):
    """What every task's learner needs. Teammates count on from its own letter."""

    def __init__(
        self, robot: str, scenario: PublicScenario, evidence: Evidence | None = None
    ) -> None:
        super().__init__(robot, scenario, evidence)
        names = scenario.robot_names
        own = names.index(robot)
        self.teammates = names[own + 1 :] + names[:own]
        self.proposers: set[str] = set()
        """The teammates who have voted to finish, other than at the very start."""

    def count_vote(self, event: Voted) -> None:
        # An idle seat votes at once, which says nothing about the work.
        if event.vote and event.robot != self.robot and event.tick >= TICKS_PER_SECOND:
            self.proposers.add(event.robot)
        else:
            self.proposers.discard(event.robot)


class Memory(TeamMemory):
    """The seat's knowledge, with what was said lately and the rooms that it has been in."""

    def __init__(self, robot: str, scenario: PublicScenario, sentences: Sequence[Sentence]) -> None:
        super().__init__(robot, scenario)
        self.voters: set[str] = set()
        self.visited: set[int | None] = set()
        self.unreported: dict[int, ObjectSeen] = {}
        """Things that it has seen lying about, and that nobody has named the kind of since."""
        self.echoes: dict[tuple[str, int], int] = {}
        """Who has just said which of the sentences, with the tick when that fades."""
        self.help_wanted: dict[int, int] = {}
        """The same for the things that help is wanted with, the latest last."""
        self._sentences = sentences

    def update(self, events: Iterable[Event], state: State) -> None:
        for event in events:
            if isinstance(event, ObjectSeen):
                self._notice(event)
            self.take(event)
            match event:
                case Voted():
                    self.count_vote(event)
                    (self.voters.add if event.vote else self.voters.discard)(event.robot)
                case Heard():
                    self._cross_off(event.messages)
                    self._echo(event)
                case Said() if event.heard_by:
                    self._cross_off(event.messages)
        self.visited.add(self.scenario.map.room_at(state.me.x, state.me.y))
        if self.echoes or self.help_wanted:
            self.echoes = {key: end for key, end in self.echoes.items() if end > state.tick}
            self.help_wanted = {n: end for n, end in self.help_wanted.items() if end > state.tick}

    def _notice(self, seen: ObjectSeen) -> None:
        number = seen.object
        is_known = seen.kind in set(self.scenario.lineage(self.kinds.get(number)))
        if seen.status != "resting":
            self.unreported.pop(number, None)
        elif seen.kind and not (is_known and number in self.resting):
            self.unreported[number] = seen

    def _cross_off(self, messages: Iterable[cnl.Message]) -> None:
        for message in messages:
            if isinstance(message, cnl.Found | cnl.Blocked):
                seen = self.unreported.get(message.object or 0)
                if seen and seen.kind in set(self.scenario.lineage(message.what)):
                    del self.unreported[seen.object]

    def _echo(self, event: Heard) -> None:
        for message in event.messages:
            if message.to in (None, self.robot):
                for index, sentence in enumerate(self._sentences):
                    if sentence.matches(message):
                        self.echoes[event.sender, index] = event.tick + ECHO_TICKS
            number = message.object if isinstance(message, _CALLS_FOR_HELP) else None
            if number and number <= self.scenario.last_object:
                self.help_wanted.pop(number, None)
                self.help_wanted[number] = event.tick + ECHO_TICKS
