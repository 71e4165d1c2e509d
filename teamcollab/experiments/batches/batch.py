"""Many sessions: played here, in workers or on Ray, journalled, and handed back in order."""

import sys
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from secrets import token_hex
from traceback import walk_stack

from teamcollab.experiments.batches.journal import Journal, locked
from teamcollab.experiments.batches.play import play, play_task
from teamcollab.experiments.batches.progress import Progress
from teamcollab.experiments.batches.record_folder import RecordFolder, prepare_folder
from teamcollab.experiments.batches.upgrading import check_upgrade
from teamcollab.experiments.batches.workers import Lost, available_cores, in_workers
from teamcollab.experiments.conditions import MAX_SESSIONS, Condition, Trial
from teamcollab.experiments.console import printable
from teamcollab.experiments.outcome import Outcome
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import within
from teamcollab.world import draw_scene
from teamcollab.world.cautions import cautions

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

    Raises InputError before it gives any outcome.
    """
    distinct = list({condition.key: condition for condition in conditions}.values())
    if len(distinct) * len(seeds) > MAX_SESSIONS:
        raise InputError(
            f"that makes {len(distinct) * len(seeds):,} sessions; the limit is {MAX_SESSIONS:,}"
        )
    if execution.ray and execution.timeout_s:
        raise InputError("--timeout does not work with --ray; leave one out")
    warnings = []
    for condition in {c.scenario.model_dump_json(): c for c in distinct}.values():
        with within(condition.source):
            draw_scene(condition.scenario, seeds[0])
            warnings += [f"{condition.source}: {each}" for each in cautions(condition.scenario)]
    if execution.record:
        prepare_folder(execution.record)
    for warning in dict.fromkeys(warnings):
        print(printable(f"Warning: {warning}"), file=sys.stderr)
    trials = [Trial(condition, seed) for seed in seeds for condition in distinct]
    return _resumed(distinct, trials, execution)


def _resumed(conditions: list[Condition], trials: list[Trial], execution: Execution) -> Played:
    with ExitStack() as stack:
        journal = None
        if execution.journal:
            stack.enter_context(locked(execution.journal))
            journal = Journal(execution.journal, conditions)
        batch = str(journal.path.resolve()) if journal else token_hex(8)
        record_folder = RecordFolder(execution.record, batch) if execution.record else None
        # A session whose recording is wanted, and is not there, has to be played again.
        known = {
            key: outcome
            for key, outcome in (journal.outcomes if journal else {}).items()
            if record_folder is None or record_folder.holds(outcome)
        }
        if journal and journal.other_code:
            is_whole = all(trial.key in known for trial in trials)
            replay = partial(_played, record_folder=None, execution=execution)
            check_upgrade(journal, conditions, None if is_whole else replay)
        yield from _in_order(trials, known, journal, record_folder, execution)


def _in_order(
    trials: list[Trial],
    known: dict[tuple[str, str], Outcome],
    journal: Journal | None,
    record_folder: RecordFolder | None,
    execution: Execution,
) -> Played:
    missing = [trial for trial in trials if trial.key not in known]
    progress = Progress(len(trials), len(trials) - len(missing))
    waiting = deque(trials)
    try:
        with closing(_played(missing, record_folder, execution)) as played:
            while waiting:
                if waiting[0].key in known:
                    progress.clear()
                    trial = waiting.popleft()
                    yield trial, known.pop(trial.key)
                    continue
                progress.show()
                trial, outcome = next(played)
                if record_folder and outcome.has_ended:
                    outcome = record_folder.keep(trial, outcome, journal)
                elif journal:
                    journal.add(trial, outcome)
                known[trial.key] = outcome
                progress.advance(failed=outcome.result is None)
        progress.show()
    finally:
        progress.clear()


def _played(
    trials: list[Trial], record_folder: RecordFolder | None, execution: Execution
) -> Played:
    if execution.ray:
        from teamcollab.experiments.batches.cluster import play_on_ray

        yield from play_on_ray(trials, record_folder, execution.ray, execution.jobs)
    elif len(trials) == 1 and not execution.timeout_s and _may_play_here(trials[0].condition):
        yield trials[0], play(trials[0], record_folder.draft(trials[0]) if record_folder else None)
    else:
        jobs = execution.jobs or available_cores()
        tasks = ((trial, record_folder.draft(trial) if record_folder else None) for trial in trials)
        with closing(in_workers(play_task, tasks, jobs, execution.timeout_s)) as played:
            for (trial, _), each in played:
                yield trial, Outcome(failure=each.cause) if isinstance(each, Lost) else each


def _may_play_here(condition: Condition) -> bool:
    """A user's code could end this process, so it runs here only for a debugger or a profiler."""
    tools = getattr(sys, "monitoring", None)
    is_watched = tools and (tools.get_tool(tools.DEBUGGER_ID) or tools.get_tool(tools.PROFILER_ID))
    # After `continue`, pdb stops tracing but is still there to catch an exception.
    is_watched = is_watched or any(
        f.f_globals.get("__name__") == "bdb" for f, _ in walk_stack(None)
    )
    return bool(condition.is_shipped or is_watched or sys.gettrace() or sys.getprofile())
