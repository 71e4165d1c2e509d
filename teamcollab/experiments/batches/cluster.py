"""Plays trials on a Ray cluster. Every node needs this TeamCollab, and the users' code."""

import logging
import os
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from teamcollab.experiments.batches.play import play
from teamcollab.experiments.batches.record_folder import RecordFolder
from teamcollab.experiments.batches.workers import available_cores
from teamcollab.experiments.conditions import Trial, task_digest
from teamcollab.experiments.outcome import Outcome
from teamcollab.protocol import InputError
from teamcollab.world import newest_rules

LOCAL = "local"
_OBJECT_STORE_BYTES = 200_000_000


def play_on_ray(
    trials: Sequence[Trial], record_folder: RecordFolder | None, address: str, jobs: int | None
) -> Generator[tuple[Trial, Outcome], None, None]:
    """Outcomes as they come. Recordings travel back, so the nodes need not share a disk."""
    if not trials:
        return
    with _connected(address, jobs) as ray:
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
    with _connected(LOCAL, cores):
        yield


@contextmanager
def _connected(address: str, jobs: int | None) -> Iterator[Any]:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address == LOCAL:
        # Read as Ray is imported. Without it Ray listens on the machine's network address.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    try:
        import ray
    except ImportError:
        raise InputError(
            "--ray needs the ray extra: in the checkout, pip install '.[ray]'. "
            "Ray has no build for Python 3.15 or an Intel Mac"
        ) from None
    try:
        if address == LOCAL:
            _start_local(ray, jobs or available_cores())
        else:
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot use the Ray cluster {address}: {error}") from None
    try:
        yield ray
    finally:
        ray.shutdown()


def _start_local(ray: Any, cores: int) -> None:
    # Even with the dashboard and the statistics off, Ray's API server asks cloud providers'
    # metadata addresses where it is running. No setting stops that, and tasks do not need it.
    with patch("ray._private.node.Node.start_api_server"):
        ray.init(
            LOCAL,
            num_cpus=cores,
            num_gpus=0,
            # Ray would ask a metadata address about any TPU that it found.
            resources={"TPU": 0},
            include_dashboard=False,
            object_store_memory=_OBJECT_STORE_BYTES,
            log_to_driver=False,
            logging_level=logging.ERROR,
            _node_ip_address="127.0.0.1",
        )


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
