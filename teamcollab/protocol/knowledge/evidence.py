"""What has been sensed and said about each object's danger and weight."""

from collections.abc import Mapping

from teamcollab.cnl import Belief, Claim, Reading, Verdict, Weight


class Evidence:
    """It keeps the evidence, and draws no conclusion from it."""

    def __init__(self) -> None:
        self.confidences: dict[tuple[str, Verdict], int] = {}
        """The confidence that each source gives with each verdict."""
        self._readings: dict[int, dict[str, Reading]] = {}
        self._claims: dict[int, dict[str, Verdict]] = {}
        self._percents: dict[int, int] = {}
        self._weights: dict[int, int] = {}
        self._weighed: set[int] = set()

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

    def correct_reading(self, reading: Reading) -> bool:
        """Replace its source's reading, on that robot's own word. False if the two agree."""
        known, source = self._readings.get(reading.object, {}), reading.source or ""
        old = known.get(source, reading)
        if old.verdict == reading.verdict and old.confidence == reading.confidence:
            return False
        del known[source]
        return self.add_reading(reading)

    def add_claim(self, speaker: str, claim: Claim) -> None:
        self._claims.setdefault(claim.object, {})[speaker] = claim.verdict
        self._changed(claim.object)

    def add_belief(self, belief: Belief) -> None:
        self._percents[belief.object] = belief.percent
        self._changed(belief.object)

    def add_weight(self, number: int, weight: int, *, own: bool = False) -> None:
        if own:
            self._weighed.add(number)
        if own or number not in self._weighed:
            self._weights[number] = weight

    def retract(self, speaker: str, report: Claim | Reading | Belief | Weight) -> None:
        """Forget a report, as its speaker meant another object."""
        number = report.object
        match report:
            case Claim() if self._claims.get(number, {}).get(speaker) == report.verdict:
                del self._claims[number][speaker]
            case Reading():
                self._readings.get(number, {}).pop(report.source or speaker, None)
            case Belief():
                self._percents.pop(number, None)
        if getattr(report, "weight", None) and number not in self._weighed:
            weights = (each.weight for each in self._readings.get(number, {}).values())
            self._weights.pop(number, None)
            if weight := next(filter(None, weights), None):
                self._weights[number] = weight
        self._changed(number)

    def weight(self, number: int) -> int | None:
        return self._weights.get(number)

    def readings(self, number: int) -> Mapping[str, Reading]:
        """By source."""
        return self._readings.get(number, {})

    def claims(self, number: int) -> Mapping[str, Verdict]:
        """By speaker."""
        return self._claims.get(number, {})

    def percent(self, number: int) -> int | None:
        """The chance of danger that a teammate last gave."""
        return self._percents.get(number)

    def knows_of(self, number: int) -> bool:
        return (
            bool(self._readings.get(number) or self._claims.get(number)) or number in self._percents
        )

    def _changed(self, number: int) -> None:
        """Called when there is new evidence of an object's danger."""
