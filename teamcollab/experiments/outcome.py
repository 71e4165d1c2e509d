"""What comes back from one session of a batch."""

from dataclasses import asdict, dataclass, field

from teamcollab.experiments.conditions import Trial, json_seed
from teamcollab.protocol import AnyResult, Json, to_wire


@dataclass(slots=True)
class DecisionTimes:
    """Wall-clock time inside one controller's `act`, over all of its seats."""

    calls: int = 0
    total_s: float = 0
    longest_s: float = 0
    over_a_tick: int = 0


@dataclass(frozen=True, slots=True)
class PlanSummary:
    """The oracle's schedule, as the solver left it."""

    makespan_s: float
    optimal: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    """Has a result, or else a failure. Whatever is not in `result` may differ between runs."""

    result: AnyResult | None = None
    failure: str | None = None
    plan: PlanSummary | None = None
    decisions: dict[str, DecisionTimes] = field(default_factory=dict)
    tracebacks: tuple[str, ...] = ()
    recording: str | None = None
    broken: AnyResult | None = None
    """With a failure: how the session stood when its task raised. It counts in no figure."""
    warnings: dict[str, str] = field(default_factory=dict)
    """For each robot, any fault that its controller was still playing on with at the end."""

    @property
    def has_ended(self) -> bool:
        """Whether its recording is whole."""
        return bool(self.result or self.broken)


def json_line(trial: Trial, outcome: Outcome) -> Json:
    """A session as `run --json` prints it."""
    result = outcome.result or outcome.broken
    if result is None:
        return {
            "scenario": trial.condition.scenario.name,
            "team": trial.condition.team,
            "seed": json_seed(trial.seed),
            "task": trial.condition.scenario.task,
            "quality": None,
            "privileged": trial.condition.privileged,
            "failed": outcome.failure,
        }
    line = to_wire(result) | {"seed": json_seed(trial.seed)}
    if outcome.broken:
        line["failed"] = outcome.failure
    if outcome.warnings:
        line["warnings"] = outcome.warnings
    if outcome.plan:
        line["plan"] = asdict(outcome.plan)
    if outcome.recording:
        line["recording"] = outcome.recording
    return line
