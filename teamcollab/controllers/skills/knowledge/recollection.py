"""Beliefs whose evidence sits behind a working memory, and can be forgotten."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random

from teamcollab.cnl import Belief, Claim, Reading, Verdict, Weight
from teamcollab.controllers.skills.knowledge.beliefs import Beliefs, Fusion
from teamcollab.controllers.skills.knowledge.memory import WorkingMemory

_Evidence = Reading | Belief | tuple[str, Verdict]
"""The pair is a bare claim, after its speaker."""


class LimitedBeliefs(Beliefs):
    """What is recalled of an object stays at hand, at no more cost, until the next store."""

    def __init__(
        self, fusion: Fusion, prior: float, size: int, rng: Random, counts: Counter[str]
    ) -> None:
        super().__init__(fusion, prior)
        self._counts = counts
        self._memory: WorkingMemory[_Evidence] = WorkingMemory(size, rng, counts)
        self._searches: dict[int, tuple[list[_Evidence], Iterator[_Evidence]]] = {}
        self._premises: dict[int, set[_Evidence]] = {}

    def add_reading(self, reading: Reading, *, own: bool = False) -> bool:
        is_new = super().add_reading(reading, own=own)
        # The version that is kept, since a relay may not overrule what its source said.
        self._store(reading.object, super().readings(reading.object)[reading.source or ""])
        return is_new

    def add_claim(self, speaker: str, claim: Claim) -> None:
        self._store(claim.object, (speaker, claim.verdict))

    def add_belief(self, belief: Belief) -> None:
        self._store(belief.object, belief)

    def retract(self, speaker: str, report: Claim | Reading | Belief | Weight) -> None:
        stored = (speaker, report.verdict) if isinstance(report, Claim) else report
        self._memory.erase(lambda evidence: evidence == stored, report.object)
        self._searches.pop(report.object, None)
        super().retract(speaker, report)

    def readings(self, number: int) -> Mapping[str, Reading]:
        return {e.source or "": e for e in self._recall(number) if isinstance(e, Reading)}

    def claims(self, number: int) -> Mapping[str, Verdict]:
        return dict(each for each in reversed(self._recall(number)) if isinstance(each, tuple))

    def knows_of(self, number: int) -> bool:
        return bool(self._search(number)[0])

    def _fuse(self, number: int) -> float:
        match self._search(number)[0]:
            case []:
                return self.prior
            case [Belief(percent=percent), *_]:
                return percent / 100
        if (premises := set(self._recall(number))) != self._premises.get(number):
            self._premises[number] = premises
            self._counts["inferences"] += 1
        return super()._fuse(number)

    def _store(self, number: int, evidence: _Evidence) -> None:
        self._memory.store(evidence, number)
        # The pointer has moved, so anything may have come into reach or gone out of it.
        self.version += 1
        self._searches.clear()
        self._fused.clear()

    def _search(self, number: int) -> tuple[list[_Evidence], Iterator[_Evidence]]:
        """What has been found so far, which is at least the nearest; and the rest of the search."""
        if number not in self._searches:
            search = self._memory.search(number)
            self._searches[number] = list(islice(search, 1)), search
        return self._searches[number]

    def _recall(self, number: int) -> list[_Evidence]:
        found, rest = self._search(number)
        found.extend(rest)
        return found
