"""The command itself, with its workers."""

import asyncio
import json
import signal
import subprocess
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest

from tests.recording.tables.reading import Export
from tests.serving import TEAMCOLLAB, clean_environment
from tests.studies.dry_run.studies import SHORT, SURE, own
from tests.studies.lab import WHOLE, write_study

REPAIR = Path(__file__).parents[3] / "examples" / "studies" / "repair.yaml"


def run(*arguments, **variables):
    command = [TEAMCOLLAB, *map(str, arguments)]
    environment = clean_environment() | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def simulate(file, out, participants, *more, **variables):
    return run(
        "study", "simulate", file, "--out", out, "--participants", participants, *more, **variables
    )


@pytest.mark.acceptance
def test_a_worker_that_dies_costs_only_its_group(tmp_path):
    file = write_study(tmp_path, "mine", SHORT | {"seats": ["human", own("Dying")]})
    done = simulate(file, tmp_path / "out", 3, "--jobs", 1)
    assert done.returncode == 1
    assert "lack 1 participant, whose group failed: its worker process exited" in done.stdout
    assert Export(tmp_path / "out").check().values("groups", "number") == [(1,), (3,)]


@pytest.mark.acceptance
def test_a_model_within_a_users_controller_is_not_reached(tmp_path, uncalled_model):
    file = write_study(tmp_path, "mine", SHORT | {"seats": ["human", own("Secretive")]})
    done = simulate(file, tmp_path / "out", 1, TEAMCOLLAB_LLM_URL=uncalled_model)
    assert "A dry run hides those variables, unless you add --call-models." in done.stdout


@pytest.mark.acceptance
def test_the_number_of_workers_changes_no_byte_of_a_table(tmp_path):
    file = write_study(tmp_path, "mine", SHORT | {"rounds": 5, "surveys": WHOLE["surveys"]})
    for jobs in (1, 2):
        assert simulate(file, tmp_path / f"{jobs}", 9, "--jobs", jobs).returncode == 0
    for path in [*(tmp_path / "1").glob("*.csv"), tmp_path / "1" / "dry_run.json"]:
        assert path.read_bytes() == (tmp_path / "2" / path.name).read_bytes(), path.name


@pytest.mark.acceptance
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_nothing_behind(tmp_path, how):
    command = [TEAMCOLLAB, "study", "simulate", REPAIR, "--participants=20000", "--out=out"]
    environment = clean_environment() | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stderr.readline().startswith("0/100 participants")
        process.stderr.readline()
        children = psutil.Process(process.pid).children()
        process.send_signal(how)
        assert process.stderr.read().endswith("A dry run writes its export only at the end.\n")
    assert process.returncode == 130
    assert not psutil.wait_procs(children, 10)[1] or all(
        each.status() == psutil.STATUS_ZOMBIE for each in children if each.is_running()
    )
    assert not list(tmp_path.iterdir())


@pytest.mark.acceptance
def test_the_trust_repair_study_has_its_mistakes_and_its_recordings_verify(tmp_path):
    assert simulate(REPAIR, tmp_path / "out", 2).returncode == 0
    export = Export(tmp_path / "out").check()
    assert export.values("acts", "toward", act="mistake") == [("A",)] * 2
    assert all(bonus > 0 for (bonus,) in export.values("participants", "bonus"))
    with ZipFile(export.folder / "recordings.zip") as archive:
        archive.extractall(tmp_path / "recordings")
    recordings = list((tmp_path / "recordings").iterdir())
    assert len(recordings) == 6
    for path in recordings:
        assert run("replay", path, "--verify").returncode == 0


@pytest.fixture
def lab(start_lab):
    probe = {"name": "now", "at_s": 0.05, "questions": [SURE]}
    phases = {"first": {"probes": [probe]}, "second": {}}
    factors = {"side": {"left": {}, "right": {}}}
    study = WHOLE | {"seats": ["human", "idle"], "rounds": 1, "phases": phases, "factors": factors}
    return start_lab(mine=study | {"set": {"objects": 1, "duration_s": 5}})


@pytest.mark.acceptance
async def test_the_tables_and_columns_are_those_of_a_live_study(lab, visit, tmp_path):
    await (await visit("mine", "a" * 24)).walk()
    exporting = ("export", "--data", lab.server.data, "--out", tmp_path / "live")
    await asyncio.to_thread(run, *exporting)
    await asyncio.to_thread(simulate, tmp_path / "mine.yaml", tmp_path / "dry", 1)
    live, dry = (Export(tmp_path / name).check() for name in ("live", "dry"))

    assert list(live.columns.items()) == [
        (key, column | {"simulated": "False"}) for key, column in dry.columns.items()
    ]
    assert live.manifest["simulated"] is False
    assert set(live.manifest["files"]) ^ set(dry.manifest["files"]) == {
        "prolific_bonuses.txt",
        "dry_run.txt",
        "dry_run.json",
    }
    same = {
        "participants": ("group_id", "cell", "outcome", "step", "rounds_played"),
        "groups": ("group_id", "cell", "place", "status"),
        "steps": ("step",),
        "tutorial_skills": ("skill",),
        "sessions": ("round", "condition", "phase", "seed", "team", "settings", "status"),
        "seats": ("robot", "kind", "controller", "options"),
        "control": ("robot", "controlled_by"),
        "probe_answers": ("probe", "tick", "question", "phase"),
    }
    for table, names in same.items():
        assert live.values(table, *names) == dry.values(table, *names), table
    assert json.loads((live.folder / "study.json").read_text()) == json.loads(
        (dry.folder / "study.json").read_text()
    )
    refused = await asyncio.to_thread(simulate, tmp_path / "mine.yaml", live.folder, 1)
    assert "never replaces" in refused.stderr
