"""A policy's choices on any task: a deed for each of the scenario's verbs, and its sentences."""

from collections.abc import Collection, Sequence

from teamcollab import cnl
from teamcollab.learning.encoding.chances import Chances
from teamcollab.learning.encoding.commands import Commands
from teamcollab.learning.encoding.layout import Layout
from teamcollab.learning.encoding.memory import Memory
from teamcollab.learning.interface import Interface
from teamcollab.learning.sentences import Sentence
from teamcollab.physics import Point
from teamcollab.protocol import Action, ObjectSeen, PickUp, PutDown, Say, State, Work
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.scenario import CARRY


class Deeds(Commands):
    def __init__(
        self,
        interface: Interface,
        layout: Layout,
        sentences: Sequence[Sentence],
        memory: Memory,
        chances: Chances,
        further: Sequence[str] = (),
    ) -> None:
        """`further` names the deeds that a subclass adds after these."""
        rules = memory.scenario
        rooms = [room.centre for room in rules.map.rooms]
        super().__init__(interface, (*layout.deeds, *further), memory, rules.last_object, rooms)
        self._layout = layout
        self._sentences = sentences
        self._memory = memory
        self._chances = chances

    def possible_deeds(self, state: State) -> tuple[bool, ...]:
        me, ready, is_heard = state.me, self._chances.ready, bool(state.me.hearers)
        can_lower = me.carrying is not None and me.handling is None
        return (
            *((CARRY in ready, can_lower) if self._layout.has_carrying else ()),
            *(verb in ready for verb in self._layout.jobs),
            is_heard and bool(self._memory.unreported),
            *(is_heard and bool(not s.has_blank or self._topic(s, state)) for s in self._sentences),
        )

    def deed(self, index: int, state: State) -> Action:
        layout, ready = self._layout, self._chances.ready
        if layout.has_carrying and index < 2:
            return PutDown() if index else PickUp(ready[CARRY])
        index -= 2 * layout.has_carrying
        if index < len(layout.jobs):
            return Work(ready[layout.jobs[index]], layout.jobs[index])
        if index == len(layout.jobs):
            return self._report(next(reversed(self._memory.unreported.values())))
        sentence = self._sentences[index - len(layout.jobs) - 1]
        return Say(sentence.text(self._topic(sentence, state) or 0))

    def news(self, index: int) -> Collection[int]:
        return self._memory.unreported if index == self._layout.deeds.index("report") else ()

    def goal(self, state: State) -> Point:
        rules, kind = self._memory.scenario, self._memory.kinds.get(state.me.carrying or 0)
        return rules.centre_of(rules.kinds[kind].goes_to if kind else None)

    def _topic(self, sentence: Sentence, state: State) -> int | None:
        if sentence.kind is cnl.OfferHelp and self._memory.help_wanted:
            return next(reversed(self._memory.help_wanted))
        if sentence.verb in (None, CARRY) and state.me.carrying:
            return state.me.carrying
        return self._chances.nearest_for(CARRY if sentence.kind is cnl.NeedHelp else sentence.verb)

    def _report(self, seen: ObjectSeen) -> Say:
        rules, number = self._memory.scenario, seen.object
        assert seen.kind
        door = rules.map.doors_called(seen.door)[0] if seen.door else None
        behind = (n for n, room in enumerate(rules.map.rooms, 1) if door and door.leads_to(room))
        room = next(behind, None)
        what = cnl.Blocked(room, seen.kind, number) if room else cnl.Found(seen.kind, number)
        where = cnl.Location(number, round(seen.x, 1), round(seen.y, 1))
        language = language_for(rules)
        both = language.encode([where, what])
        return Say(both if len(both) <= rules.utterance_characters else language.render(what))
