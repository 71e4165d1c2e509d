"""Two agents negotiate a plan for two rooms, a piece at a time."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from teamcollab.experiments.papers.design_world.acts import Act, Utterance
from teamcollab.experiments.papers.design_world.agent import Agent, Pairing
from teamcollab.experiments.papers.design_world.furniture import (
    AGENTS,
    PIECES_A_ROOM,
    ROOMS,
    Intended,
    Put,
    Used,
    deal,
)
from teamcollab.experiments.papers.design_world.strategies import Option, Strategy
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import quote


@dataclass(frozen=True, slots=True)
class Step:
    """An agreed step, as each agent understood it."""

    proposed: Option
    accepted: Option
    is_valid: bool
    """False where its piece was already in the plan."""

    @property
    def put(self) -> Put:
        return self.proposed.put


class Dialogue:
    """A seed fixes the furniture and the order in which it is learned, whatever the strategy."""

    def __init__(self, strategy: type[Strategy], size: int, pairing: Pairing, seed: str) -> None:
        self.utterances: list[Utterance] = []
        self.steps: list[Step] = []
        self._speaker, self._hearer = (
            Agent(name, strategy(), size, pairing, Random(f"{seed} {name}")) for name in AGENTS
        )
        self._unconfirmed: Put | None = None
        """A step that the speaker has accepted, without yet saying anything that shows it."""
        pieces = deal(Random(seed))
        for agent in (self._speaker, self._hearer):
            agent.learn(pieces)
        is_inferable = True
        for room in ROOMS:
            opening = self._expand("opening", room)
            self._say(opening if opening or is_inferable else [Act("open", room)])
            is_inferable = all(self._negotiate(room) for _ in range(PIECES_A_ROOM))
        if self._unconfirmed:
            self._say([Act("accept", self._unconfirmed)])

    @property
    def counts(self) -> Counter[str]:
        return self._speaker.counts + self._hearer.counts

    @property
    def points(self) -> int:
        return sum(step.put.piece.points for step in self.steps if step.is_valid)

    def _negotiate(self, room: int) -> bool:
        """Agree on one step. False, with the room closed, if neither can think of any."""
        options = {agent: agent.options(room) for agent in (self._speaker, self._hearer)}
        is_counter = False
        while True:
            if not options[self._speaker]:
                self._say([Act("ask", room)])
                self._hand_over()
                if not options[self._speaker]:
                    self._say([Act("close", room)])
                    return False
            offer = options[self._speaker].pop(0)
            part, kind = ("rejection", "reject") if is_counter else ("proposal", "propose")
            acts = self._expand(part, offer)
            if not any(act.content == offer.put for act in acts):
                raise InputError(f'a strategy\'s {part}() must include Act("{kind}", option.put)')
            self._say(acts)
            self._hand_over()
            judge, own = self._speaker, options[self._speaker]
            if offer.put.piece in judge.known_used:
                self._say([Act("reject", Used(offer.put.piece))])
                is_counter = False
                continue
            weighed = judge.weigh(offer.put)
            is_counter = bool(own) and judge.strategy.prefers(own[0], weighed)
            if not is_counter:
                self._agree(offer, weighed)
                return True

    def _agree(self, proposed: Option, accepted: Option) -> None:
        is_valid = all(step.put.piece != proposed.put.piece for step in self.steps)
        self.steps.append(Step(proposed, accepted, is_valid))
        self._hearer.adopt(proposed)
        self._speaker.adopt(accepted)
        self._unconfirmed = proposed.put
        acceptance = self._expand("acceptance", accepted)
        self._say(acceptance + self._expand("closing", accepted, self.points))

    def _expand(self, part: str, *about: object) -> list[Act]:
        """The acts that the speaker's strategy gives for a part of the negotiation."""
        acts = getattr(self._speaker.strategy, part)(*about)
        if not (isinstance(acts, list) and all(isinstance(act, Act) for act in acts)):
            raise InputError(f"a strategy's {part}() must return a list of acts, not {quote(acts)}")
        return acts

    def _say(self, acts: list[Act]) -> None:
        if acts and (put := self._unconfirmed):
            self._unconfirmed = None
            if acts[0].kind == "ask":
                acts = [Act("accept", put), *acts]
            elif Act("accept", put) not in acts and Act("close", Intended(put)) not in acts:
                # Moving on implies acceptance, which the other has to work out.
                self._hearer.counts["inferences"] += 1
        for act in acts:
            self.utterances.append(Utterance(self._speaker.name, self._hearer.name, act))
            self._speaker.counts["messages"] += 1
            if not isinstance(act.content, int):
                self._speaker.memory.store(act.content)
                self._hearer.memory.store(act.content)

    def _hand_over(self) -> None:
        self._speaker, self._hearer = self._hearer, self._speaker
