"""Plays trials on a Ray cluster. Every node needs this TeamCollab, and the users' code."""

import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from teamcollab.experiments.batches.play import play
from teamcollab.experiments.batches.record_folder import RecordFolder
from teamcollab.experiments.batches.workers import available_cores
from teamcollab.experiments.conditions import Trial, task_digest
from teamcollab.experiments.outcome import Outcome
from teamcollab.protocol import InputError
from teamcollab.session.ray_connection import LOCAL, connected
from teamcollab.world import newest_rules


def play_on_ray(
    trials: Sequence[Trial], record_folder: RecordFolder | None, address: str, jobs: int | None
) -> Generator[tuple[Trial, Outcome], None, None]:
    """Outcomes as they come. Recordings travel back, so the nodes need not share a disk."""
    if not trials:
        return
    with connected(address, jobs or available_cores()) as ray:
        # One retry tells a lost node from a session that kills its worker every time.
        task = ray.remote(num_cpus=1, max_retries=1)(_play_on_node)
        waiting = list(reversed(trials))
        running: dict[object, Trial] = {}
        while waiting or running:
            at_once = jobs or 2 * max(int(ray.cluster_resources().get("CPU", 1)), 1)
            while waiting and len(running) < at_once:
                trial = waiting.pop()
                running[task.remote(trial, record_folder is not None, _versions(trial))] = trial
            (finished,), _ = ray.wait(list(running))
            trial = running.pop(finished)
            try:
                outcome, recording = ray.get(finished)
            except ray.exceptions.RayError as error:
                cause = str(error).strip().splitlines()[-1][:300]
                outcome, recording = Outcome(failure=f"{type(error).__name__}: {cause}"), b""
            if record_folder and recording:
                _save(recording, record_folder.draft(trial))
            yield trial, outcome


@contextmanager
def local_ray(cores: int | None = None) -> Iterator[None]:
    """Ray on this machine, listening on loopback only, with its dashboard and statistics off."""
    if getattr(sys.modules.get("ray._private.ray_constants"), "ENABLE_RAY_CLUSTER", False):
        raise InputError("local_ray: import ray inside it, or Ray listens on the network")
    with connected(LOCAL, cores or available_cores()):
        yield


def _versions(trial: Trial) -> str:
    task = trial.condition.scenario.task
    try:
        rules = f"rules {newest_rules(task).number} of {task}"
        rules += f" (code {digest})" if (digest := task_digest(task)) else ""
    except InputError:
        rules = f"no working task {task}"
    return f"TeamCollab {version('teamcollab')}, {rules}, pymunk {version('pymunk')}"


def _play_on_node(trial: Trial, record: bool, versions: str) -> tuple[Outcome, bytes]:
    if versions != (own := _versions(trial)):
        return Outcome(failure=f"its node has {own}, not {versions}"), b""
    with TemporaryDirectory() as folder:
        draft = Path(folder, "draft")
        outcome = play(trial, draft if record else None)
        return outcome, draft.read_bytes() if record and outcome.has_ended else b""


def _save(recording: bytes, draft: Path) -> None:
    try:
        draft.write_bytes(recording)
    except OSError as error:
        raise InputError(f"cannot write to {draft.parent}: {error.strerror}") from None
