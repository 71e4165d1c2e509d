"""A policy's deeds in the paper's mission."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from teamcollab import cnl
from teamcollab.learning.encoding.commands import Commands
from teamcollab.learning.interface import Interface
from teamcollab.learning.sentences import Sentence
from teamcollab.protocol import Action, PickUp, PutDown, Say, Sense, State
from teamcollab.tasks.hazards.learning.memory import HazardsMemory
from teamcollab.tasks.hazards.learning.surroundings import Surroundings

_SENSE, _PUT_DOWN = Sense(), PutDown()


@lru_cache(maxsize=4096)
def _say(sentence: Sentence, number: int) -> Say:
    return Say(sentence.text(number))


def deed_names(sentences: int) -> tuple[str, ...]:
    return "sense", "pick_up", "put_down", "report", *(f"say{n}" for n in range(sentences))


def reading_report(memory: HazardsMemory) -> Say:
    return Say(memory.language.render(next(reversed(memory.unreported.values()))))


class HazardsCommands(Commands):
    def __init__(
        self,
        interface: Interface,
        sentences: Sequence[Sentence],
        memory: HazardsMemory,
        near: Surroundings,
    ) -> None:
        super().__init__(interface, deed_names(len(sentences)), memory, memory.scenario.objects, ())
        self._sentences = sentences
        self._memory = memory
        self._near = near
        self._robots = memory.scenario.robots
        # By whether anyone hears, and whether there is an object to speak of.
        self._speech = [
            [
                tuple(heard and (topic or not s.has_blank) for s in sentences)
                for topic in (False, True)
            ]
            for heard in (False, True)
        ]

    def possible_deeds(self, state: State) -> tuple[bool, ...]:
        me, near, memory = state.me, self._near, self._memory
        can_lift = False
        if near.nearest and near.in_reach and me.carrying is None:
            can_lift = memory.facts[near.nearest][1] <= me.strength / self._robots
        is_heard = me.hearers != ()
        can_lower = me.carrying is not None and me.handling is None
        deeds = True, can_lift, can_lower, is_heard and memory.unreported != {}
        return deeds + self._speech[is_heard][me.carrying is not None or near.nearest is not None]

    def deed(self, index: int, state: State) -> Action:
        nearest = self._near.nearest or 0
        match index:
            case 0:
                return _SENSE
            case 1:
                return PickUp(nearest)
            case 2:
                return _PUT_DOWN
            case 3:
                return reading_report(self._memory)
        sentence = self._sentences[index - 4]
        offered = self._memory.help_wanted if sentence.kind is cnl.OfferHelp else None
        return _say(sentence, offered or state.me.carrying or nearest)

    def news(self, index: int) -> Collection[int]:
        return self._memory.unreported if index == 3 else ()
