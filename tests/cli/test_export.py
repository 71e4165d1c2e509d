import gc
import json
import re
import shutil
import subprocess
import tracemalloc
import zipfile
from contextlib import chdir
from pathlib import Path

import pytest

from teamcollab.experiments.headless import run_session
from teamcollab.protocol import InputError
from teamcollab.recording.tables.bundle import open_bundle
from teamcollab.recording.tables.files import open_sheets
from teamcollab.recording.tables.plain import export_recordings
from teamcollab.recording.tables.session import SESSION_TABLES, declare_tables
from teamcollab.studies.export.rows import STUDY_TABLES, IdentityRow, SurveyAnswerRow
from teamcollab.world import load_scenario
from tests.recording.tables.reading import Export
from tests.serving import TEAMCOLLAB

TESTS = Path(__file__).parents[1]
OLD = TESTS / "recording" / "format-1.jsonl"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    results = {
        name: run_session(
            load_scenario(name, {"duration_s": 40}), 3, team, record=folder / f"{name}.jsonl"
        )
        for name, team in (("quick", "designated"), ("narrow", "bayes"))
    }
    (folder / "journal.jsonl").write_text('{"format": 1}\n')
    return folder, results


def test_a_folder_of_recordings_agrees_with_their_results(played, tmp_path):
    folder, results = played
    done = subprocess.run(
        [TEAMCOLLAB, "export", folder, folder / "quick.jsonl"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    assert "Left out: journal.jsonl is not a TeamCollab recording" in done.stderr
    export = Export(tmp_path / "teamcollab-export").check()
    assert len(export["sessions"]) == 2
    for name, result in results.items():
        messages = export.where("messages", session_id=name)
        assert len(messages) == result.messages > 0
        assert len(export.where("hearers", session_id=name)) == sum(m["hearers"] for m in messages)
        sensed = export.where("events", session_id=name, event="sensed")
        assert len(sensed) == result.sensor_activations
        delivered = export.where("decisions", session_id=name, delivered=True, correct=True)
        assert len(delivered) == result.dangerous_collected
        assert export.one("sessions", session_id=name)["tqw"] == result.tqw


def test_the_columns_of_format_1_are_all_still_there_and_each_table_is_documented(tmp_path):
    with open_sheets(tmp_path, (*SESSION_TABLES, *STUDY_TABLES, IdentityRow)) as sheets:
        for scenario in ("paper", "rescue"):
            declare_tables(load_scenario(scenario), sheets)
    kinds = {path.stem: path.read_text("utf-8-sig").split()[0] for path in tmp_path.glob("*.csv")}
    del kinds["codebook"]
    promised = json.loads((TESTS / "recording" / "tables" / "format-1.json").read_text())
    for table, names in promised.items():
        assert set(names.split()) <= set(kinds[table].split(","))
    page = (TESTS.parent / "docs" / "data.md").read_text()
    assert [table for table in kinds if f"| `{table}` |" not in page] == []


def test_cut_and_damaged_recordings_are_kept_and_marked(played, tmp_path):
    whole = (played[0] / "quick.jsonl").read_bytes()
    lines = whole.splitlines(keepends=True)
    stranger = b'{"tick":800,"robot":"Q","presence":"connected","record":"presence"}\n'
    for name, content in {
        "cut": whole[: len(whole) // 2],
        "garbled": b"".join([*lines[:300], b"nonsense\n", *lines[300:]]),
        "doubled": whole + whole,
        "stranger": b"".join([*lines[:300], stranger]),
    }.items():
        (tmp_path / f"{name}.jsonl").write_bytes(content)
    assert len(export_recordings([tmp_path], tmp_path / "out").warnings) == 3
    export = Export(tmp_path / "out").check()
    assert dict(export.values("sessions", "session_id", "status")) == {
        "cut": "unfinished",
        "garbled": "damaged",
        "doubled": "damaged",
        "stranger": "damaged",
    }
    assert "line 301" in export.one("sessions", session_id="garbled")["problem"]
    assert export.where("messages", session_id="cut")


def test_recordings_of_one_name_stay_apart(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        shutil.copy(OLD, tmp_path / name / "same.jsonl")
    export_recordings([tmp_path], tmp_path / "out")
    assert Export(tmp_path / "out").check().values("sessions", "session_id") == [
        ("same",),
        ("same~2",),
    ]


def test_only_an_earlier_export_is_replaced_and_only_by_a_whole_one(tmp_path):
    out, archive = tmp_path / "out", tmp_path / "out.zip"
    for target in (out, out, archive, archive):
        export_recordings([OLD], target)
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    with zipfile.ZipFile(archive) as zipped:
        assert set(zipped.namelist()) == set(before)
    with pytest.raises(InputError, match="not a TeamCollab recording"):
        export_recordings([OLD, Path(__file__)], out)
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before
    (out / "export.json").unlink()
    archive.write_text("mine")
    for target in (out, archive):
        with pytest.raises(InputError, match="is in the way"):
            export_recordings([OLD], target)


@pytest.mark.parametrize("step", [0, -1, 0.05, 0.25, float("nan"), float("inf")])
def test_a_step_that_the_poses_cannot_give_is_refused(tmp_path, step):
    with pytest.raises(InputError, match="--step"):
        export_recordings([OLD], tmp_path, step)


@pytest.mark.acceptance
def test_memory_does_not_grow_with_the_number_of_sessions(played, tmp_path):
    def peak(sessions):
        for number in range(sessions):
            shutil.copy(played[0] / "quick.jsonl", tmp_path / f"{number}.jsonl")
        tracemalloc.start()
        export_recordings([tmp_path], tmp_path / "out")
        held, most = tracemalloc.get_traced_memory()
        gc.collect()  # It empties Python's own lists of spare objects, which fill up with use.
        spare = held - tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return most - spare

    peak(1)  # Builds the validators.
    few = peak(4)
    assert peak(40) < 1.3 * few


def test_the_manuals_pandas_examples_keep_every_answer(played, tmp_path):
    words = ["None", "N/A", "NA", "null", "nan", None]
    export_recordings([played[0] / "quick.jsonl"], tmp_path / "trust-data")
    (tmp_path / "answers").mkdir()
    with open_sheets(tmp_path / "answers", [SurveyAnswerRow]) as sheets:
        for word in words:
            blank = dict.fromkeys(SurveyAnswerRow.model_fields)
            row = blank | {"participant_id": "007", "value": word}
            sheets.add(SurveyAnswerRow.model_construct(**row))
    shutil.copy(tmp_path / "answers" / "survey_answers.csv", tmp_path / "trust-data")
    manual = (TESTS.parent / "docs" / "data.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    with chdir(tmp_path):
        exec("\n".join(examples), names := {})
    answers = names["answers"]
    assert list(answers.value.dropna()) == words[:-1]
    assert set(answers.participant_id) == {"007"}
    assert len(names["decisions"])


@pytest.mark.parametrize("name", ["tables", "tables[1].zip"])
def test_the_next_export_removes_the_draft_of_one_that_was_killed(tmp_path, name):
    out = tmp_path / "shared" / name
    with open_bundle(out, [IdentityRow]):
        shutil.copytree(tmp_path / "shared", tmp_path / "as killed")
    assert list((tmp_path / "as killed").rglob("identities.csv"))
    export_recordings([OLD], tmp_path / "as killed" / name)
    assert not list((tmp_path / "as killed").rglob("identities.csv"))
