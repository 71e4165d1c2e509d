"""Many sessions: played here, in workers or on Ray, journalled, and handed back in order."""

from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from teamcollab.experiments.conditions import MAX_SESSIONS, Condition, Trial
from teamcollab.experiments.journal import Journal
from teamcollab.experiments.outcome import Outcome
from teamcollab.experiments.play import play
from teamcollab.experiments.progress import Progress
from teamcollab.experiments.shelf import prepare_folder
from teamcollab.experiments.workers import available_cores, play_in_workers
from teamcollab.protocol import InputError
from teamcollab.protocol.settings import within
from teamcollab.world import draw_scene

Played = Generator[tuple[Trial, Outcome], None, None]


@dataclass(frozen=True)
class Execution:
    """How a batch is played. None of it changes a result."""

    jobs: int | None = None
    record: Path | None = None
    journal: Path | None = None
    timeout_s: float | None = None
    ray: str | None = None


def run_batch(
    conditions: Sequence[Condition], seeds: Sequence[str], execution: Execution
) -> Played:
    """Every distinct condition on every seed, seed by seed. Close the generator to stop early.

    Raises InputError before any session is played.
    """
    distinct = list({condition.key: condition for condition in conditions}.values())
    if len(distinct) * len(seeds) > MAX_SESSIONS:
        raise InputError(
            f"that makes {len(distinct) * len(seeds):,} sessions; the limit is {MAX_SESSIONS:,}"
        )
    if execution.ray and execution.timeout_s:
        raise InputError("--timeout does not work with --ray; leave one out")
    for condition in {c.scenario.model_dump_json(): c for c in distinct}.values():
        with within(condition.source):
            draw_scene(condition.scenario, seeds[0])
    if execution.record:
        prepare_folder(execution.record)
    journal = Journal(execution.journal, distinct) if execution.journal else None
    trials = [Trial(condition, seed) for seed in seeds for condition in distinct]
    return _in_order(trials, journal, execution)


def _in_order(trials: list[Trial], journal: Journal | None, execution: Execution) -> Played:
    known = {
        key: outcome
        for key, outcome in (journal.outcomes if journal else {}).items()
        if _is_recorded(outcome, execution.record)
    }
    missing = [trial for trial in trials if trial.key not in known]
    progress = Progress(len(trials), len(trials) - len(missing))
    waiting = deque(trials)
    try:
        with closing(_played(missing, execution, alone=len(trials) == 1)) as played:
            while waiting:
                if waiting[0].key in known:
                    progress.clear()
                    trial = waiting.popleft()
                    yield trial, known.pop(trial.key)
                    continue
                progress.show()
                trial, outcome = next(played)
                known[trial.key] = outcome
                if journal:
                    journal.add(trial, outcome)
                progress.advance(failed=outcome.result is None)
        progress.show()
    finally:
        progress.clear()


def _played(trials: list[Trial], execution: Execution, *, alone: bool) -> Played:
    if execution.ray:
        from teamcollab.experiments.cluster import play_on_ray

        yield from play_on_ray(trials, execution.record, execution.ray, execution.jobs)
    elif alone and not execution.timeout_s:
        # No worker to wait for, and a debugger or a profiler sees the controller.
        yield trials[0], play(trials[0], execution.record)
    else:
        jobs = execution.jobs or available_cores()
        yield from play_in_workers(trials, execution.record, jobs, execution.timeout_s)


def _is_recorded(outcome: Outcome, folder: Path | None) -> bool:
    """A session whose recording is wanted, and is not there, has to be played again."""
    if folder is None:
        return True
    return bool(outcome.recording and (folder / Path(outcome.recording).name).is_file())
