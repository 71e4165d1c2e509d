"""A study that release 0.1.0 began, with a form that would now be refused."""

import csv
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from teamcollab.controllers import Registry
from teamcollab.protocol import InputError
from teamcollab.studies.database import database_url, open_engine
from teamcollab.studies.export import export_study
from teamcollab.studies.freezing import begun_plan, freeze
from teamcollab.studies.loading import load_study
from tests.recording.tables.reading import Export

RELEASED = Path(__file__).with_name("released")


@pytest.fixture
def engine(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    with closing(sqlite3.connect(tmp_path / "studies.sqlite")) as database:
        database.executescript((RELEASED / "studies.sql").read_text())
    opened = open_engine(database_url(None, tmp_path))
    yield opened
    opened.dispose()


def restart(engine, folder):
    plan = load_study(folder / "study.yaml", Registry(), partial(begun_plan, engine.url))
    with engine.begin() as connection:
        freeze(connection, plan)
    return plan


def test_it_goes_on_with_no_new_revision_and_its_picture_is_then_frozen(engine, tmp_path, caplog):
    with pytest.raises(InputError, match="did you mean 'isRequired'"):
        load_study(tmp_path / "study.yaml", Registry())
    (name,) = restart(engine, tmp_path).served
    assert "old has data, so it goes on despite this" in caplog.text
    form = restart(engine, tmp_path).forms["form"]
    assert form.shown["elements"][0]["imageLink"] == f"../pictures/{name}"
    picture = tmp_path / "robot.svg"
    picture.write_text(picture.read_text().replace("9", "8"))
    with pytest.raises(InputError, match=r"this has changed: pictures\.form\.robot\.svg"):
        restart(engine, tmp_path)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("form.json", "Job", "Work"), ("study.yaml", "name: old", "name: old\nrevision: 2")],
)
def test_a_revision_must_mend_the_form(engine, tmp_path, file, old, new):
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    with pytest.raises(InputError, match="did you mean 'isRequired'"):
        restart(engine, tmp_path)


def test_its_export_keeps_every_cell_that_was_right(engine, tmp_path):
    export_study(engine, None, tmp_path, tmp_path / "out")

    def rows(folder, table, columns=None):
        with (folder / f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
            return [{name: row[name] for name in columns or row} for row in csv.DictReader(file)]

    for table, mended in (("questions", ()), ("survey_answers", ("uses", "uses-Comment", "pets"))):
        before = rows(RELEASED, table)
        after = rows(tmp_path / "out", table, before[0])
        kept = [[row for row in each if row["question"] not in mended] for each in (before, after)]
        assert kept[0] == kept[1]
    values = Export(tmp_path / "out").check().values("survey_answers", "question", "item", "value")
    assert [row for row in values if row[0] in mended] == [
        ("uses", None, '["Laptop", "Tablet"]'),
        ("uses-Comment", "Tablet", "old"),
        ("pets", "1.called", "Rex"),
        ("pets", "2.called", "Tom"),
    ]
