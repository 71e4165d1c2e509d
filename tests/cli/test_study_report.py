"""`teamcollab study report`, on what release 45941c4 stored."""

import re
from pathlib import Path

import pytest

from teamcollab.studies import tables
from teamcollab.studies.database import database_url, open_engine
from teamcollab.studies.export import export_study
from tests.released.archives import rows, unpack


@pytest.fixture
def released(tmp_path):
    return unpack("study", tmp_path / "released")


def test_a_data_folder_and_its_old_export_give_the_same_figures(teamcollab, released):
    said = teamcollab("study report", str(released / "export")).out.splitlines()
    assert said == [
        "6 participants consented: 2 completed and 4 under way.",
        "Wrote upgrade-report.html.",
    ]
    teamcollab("study report --out now/page.html --data", str(released / "data"))
    old, new = Path("upgrade-report.html").read_text(), Path("now/page.html").read_text()
    assert "no fluency.csv" in old
    assert "Functional delay" in new
    old_rows, new_rows = (set(re.findall("<tr>.*?</tr>", page, re.DOTALL)) for page in (old, new))
    assert any("Quality" in row for row in old_rows)
    assert old_rows < new_rows
    for identity in rows(released / "export" / "identities.csv"):
        assert not re.search(rf"\b{identity['recruitment_id']}\b", re.sub("<img.*", "", old))


def test_a_pilot_in_which_nobody_has_answered_yet_has_a_report(teamcollab, released):
    engine = open_engine(database_url(None, released / "data"), create=False)
    with engine.begin() as connection:
        connection.execute(tables.answers.delete())
    engine.dispose()
    said = teamcollab("study report --data", str(released / "data")).out
    assert said.endswith("Wrote upgrade-report.html.\n")


def test_it_pays_for_no_table_that_it_does_not_need(released):
    engine = open_engine(database_url(None, released / "data"), create=False)
    brief = export_study(engine, None, released / "data" / "recordings", Path("e"), is_brief=True)
    engine.dispose()
    filled = (+brief.sheets.counts).keys()
    assert {"sessions", "seats", "fluency"} <= filled
    assert filled.isdisjoint({"trajectories", "messages", "activity", "objects", "decisions"})


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("released/upgrade.yaml", "is a study file, which has no data"),
        ("released", "is not an export"),
        ("nowhere", "cannot read nowhere"),
        ("released/about.json", "not a zip file"),
        ("released/export --study other", "the export is of upgrade"),
        ("released/export --out page.pdf", "name a file that ends in .html"),
        ("released/export --out mine.html", "is in the way"),
        ("", "is not a server's data folder"),
    ],
)
def test_a_wrong_source_or_target_is_refused(teamcollab, released, words, complaint):
    Path("mine.html").write_text("mine")
    assert complaint in teamcollab(f"study report {words}").refusal()
    assert Path("mine.html").read_text() == "mine"
