"""Beliefs in which each reading counts for as much as its source is trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import prod

from teamcollab import cnl
from teamcollab.controllers.bayes.information import Readers, Sensor, sensor_from
from teamcollab.controllers.partner.hazards.believing import reliability
from teamcollab.controllers.partner.hazards.believing.reliability import Report, Standing, slipped
from teamcollab.controllers.partner.options import USUAL_TRUST, Options
from teamcollab.controllers.skills.knowledge.beliefs import CLAIM_CONFIDENCE, Beliefs
from teamcollab.protocol import TICKS_PER_SECOND, Rules
from teamcollab.protocol.knowledge import NEVER

# Judging goes through every report, so among hundreds it is done less often.
_REPORTS_JUDGED_A_SECOND = 60
_PROVED = 0.97


class WeighedBeliefs(Beliefs):
    """A robot that learns may come to doubt its own sensor too."""

    def __init__(self, robot: str, rules: Rules, options: Options) -> None:
        super().__init__("bayes", rules.danger_probability)
        self._learns = options.learns_trust
        levels = dict.fromkeys(rules.robot_names, options.trust_level)
        if self._learns:
            levels[robot] = USUAL_TRUST
            self._untested = {name: reliability.untested(at) for name, at in levels.items()}
        else:
            levels[robot] = 1
            self._untested = {name: Standing(at, (1 - at) / 2, {}) for name, at in levels.items()}
        self._levels = tuple(levels.items())
        self._typical = min(max(round(50 * sum(rules.sensor_accuracy)), 51), 99)
        self._judged: Mapping[str, Standing] = {}
        self._stated: defaultdict[tuple[str, cnl.Verdict], Counter[int]] = defaultdict(Counter)
        self._sensors: dict[str, Sensor] = {}
        self._numbers: set[int] = set()
        self._judged_on = self.version, 0
        self._next_judging = NEVER

    def standing(self, name: str) -> Standing:
        return self._judged.get(name) or self._untested[name]

    def sensor(self, name: str) -> Sensor:
        """A robot's sensor, as far as it is believed."""
        slip = round(self.standing(name).slip, 2)
        hit, false_alarm = self._stated_sensor(name)
        return slipped(hit, slip), slipped(false_alarm, slip)

    def verdicts(self, number: int) -> Iterator[tuple[str, cnl.Verdict, int]]:
        """Each source's verdict on an object, with its confidence."""
        readings = self.readings(number)
        for source, reading in readings.items():
            if not self._is_garbled(source, reading):
                yield source, reading.verdict, reading.confidence
        for speaker, verdict in self.claims(number).items():
            if speaker not in readings:
                yield speaker, verdict, CLAIM_CONFIDENCE

    def hangs_on_one(self, number: int) -> bool:
        """Whether the case for an object would fall with a source that has yet to prove itself."""
        danger = self.danger(number)
        return self._learns and any(
            self.standing(report.source).level < _PROVED
            and danger / (1 - danger + 1e-9) < report.ratio(self._slip(report))
            for report in self._reports(number)
        )

    def add_reading(self, reading: cnl.Reading, *, own: bool = False) -> bool:
        if is_new := super().add_reading(reading, own=own):
            self._stated[reading.source or "", reading.verdict][reading.confidence] += 1
            self._sensors.pop(reading.source or "", None)
        return is_new

    def judge_sources(self, revealed: Mapping[int, bool], tick: int) -> None:
        """Think again about whom to believe, if there is anything new to go on."""
        has_news = self._judged_on != (self.version, len(revealed))
        if not (self._learns and has_news and self.prior > 0 and tick >= self._next_judging):
            return
        # Sorted, so that robots that have heard the same things reach the same answer.
        reports = sorted(report for number in self._numbers for report in self._reports(number))
        truths = tuple(sorted(revealed.items()))
        self._judged = reliability.standings(tuple(reports), truths, self._levels, self.prior)
        self._fused.clear()
        self.version += 1
        self._judged_on = self.version, len(revealed)
        self._next_judging = tick + TICKS_PER_SECOND * (
            1 + len(reports) // _REPORTS_JUDGED_A_SECOND
        )

    def _changed(self, number: int) -> None:
        super()._changed(number)
        self._numbers.add(number)

    def _fuse(self, number: int) -> float:
        if not (reports := self._reports(number)):
            return self.prior if self.readings(number) else super()._fuse(number)
        ratio = prod(report.ratio(self._slip(report)) for report in reports)
        return self.prior * ratio / (self.prior * ratio + 1 - self.prior)

    def _is_garbled(self, source: str, reading: cnl.Reading) -> bool:
        """Whether a report pairs one verdict with the figure that its source gives for the other.

        A sensor has one figure for each verdict, so one of the two was passed on wrongly.
        """
        other: cnl.Verdict = "benign" if reading.verdict == "dangerous" else "dangerous"
        same, opposite = self._stated[source, reading.verdict], self._stated[source, other]
        is_more_usual = opposite[reading.confidence] > same[reading.confidence]
        return is_more_usual and len(same.keys() | opposite.keys()) > 1

    def _slip(self, report: Report) -> float:
        standing = self.standing(report.source)
        return standing.slips.get(report.object, standing.slip)

    def _reports(self, number: int) -> list[Report]:
        reports = []
        for source, verdict, confidence in self.verdicts(number):
            both, sure = sum(self._stated_sensor(source)), confidence / 100
            if verdict == "benign":
                both, sure = 2 - both, 1 - sure
            reports.append(Report(source, number, min(both * sure, 1), min(both * (1 - sure), 1)))
        return reports

    def _stated_sensor(self, name: str) -> Sensor:
        """By the confidence that it gives most often with each verdict, as one may be mistyped."""
        if name not in self._sensors:
            dangerous, benign = (
                max(sorted(counts), key=counts.__getitem__, default=None)
                for counts in (self._stated[name, "dangerous"], self._stated[name, "benign"])
            )
            usual = dangerous or benign or self._typical
            self._sensors[name] = sensor_from(usual, benign or usual)
        return self._sensors[name]


class TrustedReaders(Readers):
    """Sends nobody for a reading that would not be believed."""

    _beliefs: WeighedBeliefs

    def sensor(self, robot: str) -> Sensor:
        return self._beliefs.sensor(robot)
