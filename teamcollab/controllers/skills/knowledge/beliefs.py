"""What a robot holds about each object's danger and weight, and how readings are fused."""

from collections.abc import Mapping
from math import prod
from typing import Literal

from teamcollab.cnl import Belief, Claim, Reading, Verdict

Fusion = Literal["highest", "bayes"]

# A bare claim comes with no confidence, so it counts as a reading by a middling sensor.
CLAIM_CONFIDENCE = 75


def likelihood_ratio(verdict: Verdict, confidence: int) -> float:
    """How much likelier a verdict is for a dangerous object than for a benign one."""
    odds = confidence / (100 - confidence)
    return odds if verdict == "dangerous" else 1 / odds


class Beliefs:
    """The one store that skills read. Subclass it to change what a robot remembers.

    >>> beliefs = Beliefs("bayes", prior=0.5)
    >>> for source in "ABB":
    ...     _ = beliefs.add_reading(Reading(7, "dangerous", 75, source))
    >>> round(beliefs.danger(7), 2)
    0.9
    """

    def __init__(self, fusion: Fusion, prior: float) -> None:
        self.fusion = fusion
        self.prior = min(prior, 0.999)
        self.version = 0
        """Rises whenever something is learned."""
        self.confidences: dict[tuple[str, Verdict], int] = {}
        """The confidence that each source gives with each verdict."""
        self._readings: dict[int, dict[str, Reading]] = {}
        self._claims: dict[int, dict[str, Verdict]] = {}
        self._hearsay: dict[int, float] = {}
        self._weights: dict[int, int] = {}
        self._weighed: set[int] = set()
        self._fused: dict[int, float] = {}

    def add_reading(self, reading: Reading, *, own: bool = False) -> bool:
        """Keep a reading that names its source. False if that source's was already known."""
        number, source = reading.object, reading.source or ""
        if reading.weight is not None:
            self.add_weight(number, reading.weight, own=own)
        known = self._readings.setdefault(number, {})
        if source in known and (not own or known[source] == reading):
            return False
        known[source] = reading
        self.confidences[source, reading.verdict] = reading.confidence
        self._changed(number)
        return True

    def add_claim(self, speaker: str, claim: Claim) -> None:
        self._claims.setdefault(claim.object, {})[speaker] = claim.verdict
        self._changed(claim.object)

    def add_belief(self, belief: Belief) -> None:
        """Another's fused belief may rest on our own readings, so it only fills a blank."""
        self._hearsay[belief.object] = belief.percent / 100
        self._changed(belief.object)

    def add_weight(self, number: int, weight: int, *, own: bool = False) -> None:
        if own:
            self._weighed.add(number)
        if own or number not in self._weighed:
            self._weights[number] = weight

    def weight(self, number: int) -> int | None:
        return self._weights.get(number)

    def readings(self, number: int) -> Mapping[str, Reading]:
        """By source."""
        return self._readings.get(number, {})

    def claims(self, number: int) -> Mapping[str, Verdict]:
        """By speaker."""
        return self._claims.get(number, {})

    def knows_of(self, number: int) -> bool:
        return number in self._readings or number in self._claims or number in self._hearsay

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
            return self._hearsay.get(number, self.prior)
        if self.fusion == "highest":
            evidence = [max(evidence)]
        ratio = prod(likelihood_ratio(verdict, confidence) for confidence, verdict in evidence)
        return self.prior * ratio / (self.prior * ratio + 1 - self.prior)
