"""What a dry run shows about its study: time, cost, probes and scripts. It is stored as JSON."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean, median

from pydantic import BaseModel, Field

from teamcollab.experiments.dry_run.playing.stage import Account, PlayedRound
from teamcollab.experiments.dry_run.terms import Terms
from teamcollab.studies.export.rows import ParticipantRow
from teamcollab.studies.plan import Plan
from teamcollab.studies.probe_check import never_asked

_UNSEEN = ("missed", "absent")
_MOST_FAULTS = 10


class Time(BaseModel):
    """Of those who completed the study, in seconds."""

    median: float
    shortest: float
    longest: float
    mean_parts: dict[str, float]


class Cost(BaseModel):
    paid_participants: int
    base_pay: float | None
    bonuses: float
    highest_bonus: float
    fee: float
    total: float
    per_hour: float | None
    """What someone who completes the study gets."""


class ProbeCount(BaseModel):
    rounds: int = 0
    """Those in which somebody was shown it."""
    outcomes: Counter[str] = Field(default_factory=Counter)


class ScriptCount(BaseModel):
    rounds: int = 0
    missed: Counter[str] = Field(default_factory=Counter)
    """By the first step that never came."""


class SetupCount(BaseModel):
    """The rounds of one condition in one phase."""

    rounds: int = 0
    play_s: float = 0
    quality: float = 0
    """These two are totals."""
    probes: dict[str, ProbeCount]
    """Without those that these rounds cannot have, by design."""
    scripts: dict[str, ScriptCount] = Field(default_factory=dict)

    def add(self, played: PlayedRound) -> None:
        self.rounds += 1
        self.play_s = round(self.play_s + played.result.elapsed_s, 2)
        self.quality = round(self.quality + played.result.quality, 6)
        for name in {name for name, outcome in played.probes if outcome not in _UNSEEN}:
            self.probes.setdefault(name, ProbeCount()).rounds += 1
        for (name, outcome), count in played.probes.items():
            self.probes.setdefault(name, ProbeCount()).outcomes[outcome] += count
        for robot in played.scripted:
            self.scripts.setdefault(robot, ScriptCount()).rounds += 1
        for each in played.result.missed or ():
            self.scripts.setdefault(each.robot, ScriptCount()).missed[each.act] += 1


class Fault(BaseModel):
    rounds: int = 0
    first_session: str


class Findings(BaseModel):
    format: int = 1
    simulated: bool = True
    study: str
    seed: str
    stand_ins: list[str]
    dropout: float
    asked_for: int
    turned_away: int
    outcomes: Counter[str] = Field(default_factory=Counter)
    groups: int = 0
    filled_groups: int = 0
    time: Time | None = None
    cost: Cost | None = None
    setups: dict[str, SetupCount]
    faults: dict[str, Fault] = Field(default_factory=dict)
    lost: Counter[str] = Field(default_factory=Counter)
    """Participants who are in no table, by why their group could not be played."""
    incalculable: list[str] = Field(default_factory=list)
    notes: list[str]

    @property
    def has_failures(self) -> bool:
        return bool(self.faults or self.lost)


class Tally:
    def __init__(self, plan: Plan, terms: Terms, notes: Sequence[str]) -> None:
        self.traceback: str | None = None
        vain = never_asked(plan)
        self.findings = Findings(
            study=plan.definition.name,
            seed=terms.seed,
            stand_ins=list(terms.stand_ins),
            dropout=terms.dropout,
            asked_for=terms.participants,
            turned_away=terms.participants,
            setups={
                name: SetupCount(
                    probes={
                        probe.name: ProbeCount()
                        for probe in setup.probes
                        if (name, probe.name) not in vain
                    }
                )
                for name, setup in plan.conditions.items()
            },
            notes=list(notes),
        )
        self._terms = terms
        self._totals: list[float] = []
        self._parts: defaultdict[str, float] = defaultdict(float)

    def add(self, people: int, account: Account | str) -> None:
        findings = self.findings
        findings.turned_away -= people
        if isinstance(account, str):
            findings.lost[account] += people
            return
        self.traceback = self.traceback or next(iter(account.tracebacks), None)
        findings.groups += len(account.rows["groups"])
        findings.filled_groups += sum(row["filled"] for row in account.rows["groups"])
        findings.incalculable = sorted({*findings.incalculable, *account.incalculable})
        for played in account.rounds:
            findings.setups[played.setup].add(played)
            for fault in played.faults:
                is_listed = fault in findings.faults or len(findings.faults) < _MOST_FAULTS
                first = Fault(first_session=played.session_id)
                findings.faults.setdefault(
                    fault if is_listed else "there were others", first
                ).rounds += 1
        for spent in account.times:
            self._totals.append(sum(spent.values()))
            for what, seconds in spent.items():
                self._parts[what] += seconds

    def close(self, people: Sequence[ParticipantRow]) -> Findings:
        """Bonuses are taken from the export, which applies the study's rule."""
        findings, terms, totals = self.findings, self._terms, self._totals
        findings.outcomes = Counter(str(each.outcome) for each in people)
        per_hour = None
        if totals:
            findings.time = Time(
                median=round(median(totals), 1),
                shortest=round(min(totals), 1),
                longest=round(max(totals), 1),
                mean_parts={what: round(s / len(totals), 1) for what, s in self._parts.items()},
            )
            bonus = fmean(each.bonus for each in people if each.outcome == "completed")
            per_hour = round(((terms.pay or 0) + bonus) * 3600 / fmean(totals), 2)
        paid = len(people) - findings.outcomes["abandoned"]
        base, bonuses = paid * (terms.pay or 0), sum(each.bonus for each in people)
        fee = (base + bonuses) * terms.fee_percent / 100
        findings.cost = Cost(
            paid_participants=paid,
            base_pay=None if terms.pay is None else round(base, 2),
            bonuses=round(bonuses, 2),
            highest_bonus=max((each.bonus for each in people), default=0),
            fee=round(fee, 2),
            total=round(round(base, 2) + round(bonuses, 2) + round(fee, 2), 2),
            per_hour=per_hour,
        )
        return findings
