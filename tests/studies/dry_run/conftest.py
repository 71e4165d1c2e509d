import socket

import pytest

from teamcollab.experiments.dry_run import running
from teamcollab.experiments.dry_run.terms import Terms
from tests.recording.tables.reading import Export
from tests.studies.lab import write_study


def _in_this_process(work, tasks, jobs, timeout_s):
    return ((task, work(task)) for task in tasks)


@pytest.fixture
def uncalled_model():
    """The address of an endpoint that nobody may connect to."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/v1"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture
def simulate(tmp_path, monkeypatch):
    """Without workers, to save their start-up time. The export has the run's `findings`."""
    monkeypatch.setattr(running, "in_order", _in_this_process)

    def run(study, participants, out="out", **terms):
        file = write_study(tmp_path, "mine", study)
        done = running.dry_run(file, tmp_path / out, Terms(participants, jobs=1, **terms))
        export = Export(tmp_path / out).check()
        export.findings, export.text = done.findings, (export.folder / "dry_run.txt").read_text()
        return export

    return run
