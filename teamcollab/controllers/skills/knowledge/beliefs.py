"""How the evidence about an object is fused into a probability of danger."""

from math import prod
from typing import Literal

from teamcollab.cnl import Verdict
from teamcollab.protocol.knowledge import Evidence

Fusion = Literal["highest", "bayes"]

# A bare claim comes with no confidence, so it counts as a reading by a middling sensor.
CLAIM_CONFIDENCE = 75


def likelihood_ratio(verdict: Verdict, confidence: int) -> float:
    """How much likelier a verdict is for a dangerous object than for a benign one."""
    odds = confidence / (100 - confidence)
    return odds if verdict == "dangerous" else 1 / odds


class Beliefs(Evidence):
    """The one store that skills read. Subclass it to change what a robot remembers.

    >>> from teamcollab.cnl import Reading
    >>> beliefs = Beliefs("bayes", prior=0.5)
    >>> for source in "ABB":
    ...     _ = beliefs.add_reading(Reading(7, "dangerous", 75, source))
    >>> round(beliefs.danger(7), 2)
    0.9
    """

    def __init__(self, fusion: Fusion, prior: float) -> None:
        super().__init__()
        self.fusion = fusion
        self.prior = min(prior, 0.999)
        self.version = 0
        """Rises whenever something is learned."""
        self._fused: dict[int, float] = {}

    def danger(self, number: int) -> float:
        """The probability that an object is dangerous."""
        if number not in self._fused:
            self._fused[number] = self._fuse(number)
        return self._fused[number]

    def _changed(self, number: int) -> None:
        self.version += 1
        self._fused.pop(number, None)

    def _fuse(self, number: int) -> float:
        readings = self.readings(number)
        evidence = [(reading.confidence, reading.verdict) for reading in readings.values()]
        evidence += [
            (CLAIM_CONFIDENCE, verdict)
            for speaker, verdict in self.claims(number).items()
            if speaker not in readings
        ]
        if not evidence:
            # Another's fused belief may rest on our own readings, so it only fills a blank.
            percent = self.percent(number)
            return self.prior if percent is None else percent / 100
        if self.fusion == "highest":
            evidence = [max(evidence)]
        ratio = prod(likelihood_ratio(verdict, confidence) for confidence, verdict in evidence)
        return self.prior * ratio / (self.prior * ratio + 1 - self.prior)
