"""One negotiator. All that it knows of the furniture comes through its working memory."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal

from teamcollab.controllers.skills.knowledge.memory import WorkingMemory
from teamcollab.experiments.papers.design_world.furniture import (
    Fact,
    Has,
    Intended,
    Piece,
    Put,
    Used,
    Worth,
)
from teamcollab.experiments.papers.design_world.strategies import Option, Strategy

Pairing = Literal["same room", "two rooms"] | None
"""Where two pieces of one colour make a matched pair, if the task has any."""


class Agent:
    def __init__(
        self, name: str, strategy: Strategy, size: int, pairing: Pairing, rng: Random
    ) -> None:
        self.name, self.strategy = name, strategy
        self.counts: Counter[str] = Counter()
        self.memory: WorkingMemory[Fact] = WorkingMemory(size, rng, self.counts)
        self.known_used: set[Piece] = set()
        """As of its latest search for options."""
        self._pairing, self._rng = pairing, rng
        self._paired: set[Put] = set()

    def learn(self, pieces: Sequence[Piece]) -> None:
        """Be told what every piece is worth, and which are its own."""
        facts: list[Fact] = [Worth(piece) for piece in pieces]
        facts += [Has(piece) for piece in pieces if piece.owner == self.name]
        for fact in self._rng.sample(facts, len(facts)):
            self.memory.store(fact)

    def options(self, room: int) -> list[Option]:
        """Means-end reasoning: one search of all that it can reach. The best option is first."""
        facts = list(self.memory.search())
        self.known_used = {fact.piece for fact in facts if isinstance(fact, Used)}
        valued = {fact.piece for fact in facts if isinstance(fact, Worth)}
        held = dict.fromkeys(fact.piece for fact in facts if isinstance(fact, Has))
        agreed = [fact for fact in facts if isinstance(fact, Intended)]
        puts = [Put(p, room) for p in held if p.owner == self.name and p not in self.known_used]
        self.counts["inferences"] += len(puts)
        options = [
            Option(put, put.piece.points if put.piece in valued else None, self._match(put, agreed))
            for put in puts
        ]
        return sorted(options, key=lambda option: option.utility, reverse=True)

    def weigh(self, put: Put) -> Option:
        """Deliberation: search for a proposal's warrant, and for a match, until each is found."""
        is_valued = any(isinstance(f, Worth) and f.piece == put.piece for f in self.memory.search())
        match = self._match(put, self.memory.search())
        return Option(put, put.piece.points if is_valued else None, match)

    def adopt(self, option: Option) -> None:
        """Intend an agreed step, and infer what follows from it."""
        self.memory.store(Intended(option.put))
        self.memory.store(Used(option.put.piece))
        self.counts["inferences"] += 1
        if option.match:
            self._paired |= {option.put, option.match}
            self.counts["inferences"] += 1

    def _match(self, put: Put, facts: Iterable[Fact]) -> Put | None:
        for fact in facts if self._pairing else ():
            if (
                isinstance(fact, Intended)
                and fact.put.piece.colour == put.piece.colour
                and fact.put.piece != put.piece
                and (fact.put.room == put.room) == (self._pairing == "same room")
                and fact.put not in self._paired
            ):
                return fact.put
        return None
