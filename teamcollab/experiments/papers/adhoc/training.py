"""Makes the policies in workers. A finished run leaves a note, and is not made again."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from teamcollab.experiments.batches.progress import Progress
from teamcollab.experiments.batches.workers import Lost, in_workers
from teamcollab.experiments.conditions import build_condition
from teamcollab.experiments.hazards_only import require_hazards
from teamcollab.experiments.papers.adhoc.design import PERIOD, SCRIPTED, Design, Experiment, Run
from teamcollab.experiments.reports.files import write_file
from teamcollab.learning import batch_env
from teamcollab.learning.saved import Saved, read_saved
from teamcollab.protocol import InputError, Json
from teamcollab.world import Scenario

NOTES = "training"
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class Note(Saved):
    settings: Json
    outcome: Json


def check_trainable(experiment: Experiment, scenario: Scenario) -> None:
    """Everything that could refuse the experiment does so now, and not after the training."""
    if missing := [name for name in ("torch", "numba") if not find_spec(name)]:
        raise InputError(
            f"this experiment needs {' and '.join(missing)}: in the checkout, run "
            "`pip install -e '.[torch,batch]'`"
        )
    require_hazards(scenario, "`reproduce`")
    if scenario.robots != 2:
        raise InputError(f"scenario: use one with two robots, not {scenario.robots}")
    for name in (name for names in SCRIPTED.values() for name in names):
        build_condition(experiment.scenario, name, {})
    batch_env(scenario, 1, period=PERIOD)


def train_all(
    experiment: Experiment, scenario: Scenario, folder: Path, jobs: int
) -> dict[str, Json]:
    """How each run went, by its name."""
    digest = sha256(scenario.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:16]
    settings = experiment.model_dump(mode="json") | {"scenario": digest}
    stages = Design.of(experiment).stages
    runs = [run for stage in stages for run in stage]
    outcomes = {run.name: o for run in runs if (o := _finished(folder, run, settings)) is not None}
    (folder / NOTES).mkdir(exist_ok=True)
    if outcomes:
        print(f"Resuming: {len(outcomes)} of {len(runs)} policies are trained.", file=sys.stderr)
    progress = Progress(len(runs) - len(outcomes), 0, "policies")
    try:
        for stage in stages:
            if not (due := [run for run in stage if run.name not in outcomes]):
                continue
            progress.show()
            work = partial(_make, experiment, folder)
            with _one_thread_each(), closing(in_workers(work, due, jobs)) as made:
                for run, outcome in made:
                    if isinstance(outcome, Lost):
                        raise InputError(
                            f"{run.name} was not trained: {outcome.cause}; "
                            "the same command goes on from there"
                        )
                    note = Note(settings=settings, outcome=outcome)
                    write_file(_note_of(folder, run), note.model_dump_json())
                    outcomes[run.name] = outcome
                    progress.advance(failed=False)
                    progress.show()
    finally:
        progress.clear()
    return {run.name: outcomes[run.name] for run in runs}


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """Workers inherit this. Threads gain nothing at this size, and would fight for the cores."""
    before = {name: os.environ[name] for name in _THREADS if name in os.environ}
    os.environ.update(dict.fromkeys(_THREADS, "1"))
    try:
        yield
    finally:
        for name in _THREADS:
            del os.environ[name]
        os.environ.update(before)


def _make(experiment: Experiment, folder: Path, run: Run) -> Json | Lost:
    # Only the workers load PyTorch.
    from teamcollab.experiments.papers.adhoc.learners import clone_stand_in, train_agent

    try:
        return (train_agent if run.method else clone_stand_in)(experiment, folder, run)
    except (InputError, OSError) as error:
        return Lost(str(error))


def _note_of(folder: Path, run: Run) -> Path:
    return folder / NOTES / f"{run.name}.json"


def _finished(folder: Path, run: Run, settings: Json) -> Json | None:
    if not (path := _note_of(folder, run)).exists():
        return None
    try:
        note = read_saved(path, Note)
    except InputError:
        raise InputError(f"{path} is damaged; delete it to train {run.name} again") from None
    if changed := [key for key, value in settings.items() if note.settings.get(key) != value]:
        raise InputError(
            f"{folder} holds policies that were trained with another value of {changed[0]}; "
            "delete it to start again, or use another --out"
        )
    is_whole = all((folder / each).is_file() for each in (run.policy, *run.checkpoints))
    return note.outcome if is_whole else None
