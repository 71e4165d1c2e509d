"""A study goes on under a later TeamCollab: a copy of this one, with some things changed."""

import shutil
from pathlib import Path

import pytest

import teamcollab
from teamcollab.controllers import Registry
from teamcollab.protocol import InputError
from teamcollab.recording import read_recording
from teamcollab.studies import tables
from teamcollab.studies.database import database_url, open_engine
from teamcollab.studies.freezing import freeze
from teamcollab.studies.loading import load_study
from teamcollab.studies.upgrading import as_begun
from teamcollab.world import newest_rules
from tests.serving import Server
from tests.studies.lab import BARE, Lab, write_study
from tests.studies.participant import Tab
from tests.studies.test_storage import enrol

STUDY = BARE | {"seats": ["human"], "scenario": "quick", "surveys": {"after": ["trust"]}}
STUDY["conditions"] = {"only": {"probes": {"name": "p", "at_s": 100, "questions": "workload"}}}
CHANGES = {
    "world/task.py": ("= (RulesVersion(1),)", "= (RulesVersion(1), RulesVersion(1000, 7))"),
    "tasks/hazards/scenarios/quick.yaml": ("duration_s: 300", "duration_s: 200"),
    "studies/questionnaires/trust.json": ("Your teammates", "Your partners"),
    "studies/questionnaires/workload.json": ("How much", "Just how much"),
}


def later_teamcollab(folder):
    package = shutil.copytree(
        Path(teamcollab.__file__).parent, folder / "teamcollab", ignore=lambda *_: ["static"]
    )
    for file, (old, new) in CHANGES.items():
        text = (package / file).read_text()
        assert old in text
        (package / file).write_text(text.replace(old, new))
    return {"PYTHONPATH": str(folder)}


async def test_a_study_with_data_keeps_its_rules_scenario_and_questionnaire(tmp_path):
    lab = Lab(tmp_path, begun=STUDY, unused=STUDY)
    first = Tab(lab, "begun", "ann")
    try:
        await first.open()
        await first.take_step()
        await first.close()
    finally:
        lab.close()
    lab.server = Server(
        tmp_path / "data",
        "--no-webrtc",
        *(f"--study={tmp_path / name}.yaml" for name in ("begun", "unused")),
        env=later_teamcollab(tmp_path / "later"),
    )
    played = {}
    try:
        for name in ("begun", "unused"):
            await (tab := Tab(lab, name, "bob")).open()
            await tab.walk(to="after:trust")
            await tab.close()
            (session,) = lab.rows(tables.sessions, study=name)
            header = read_recording(lab.server.recording({"id": session.id})).header
            played[name] = header.rules, header.scenario.duration_s, tab.step["survey"]["title"]
        assert [row.number for row in lab.rows(tables.definitions, study="begun")] == [1]
    finally:
        lab.close()
    assert played == {
        "begun": (newest_rules().number, 300, "Your teammates"),
        "unused": (1000, 200, "Your partners"),
    }


@pytest.mark.parametrize(
    ("edit", "key"),
    [
        ({"scenario": "paper"}, "scenario"),
        ({"set": {"objects": 2}}, "set.objects"),
        ({"surveys": {"after": [{"survey": "workload", "name": "trust"}]}}, "surveys.after"),
    ],
)
def test_the_researchers_own_edit_still_needs_a_revision(tmp_path, edit, key):
    def start(**changes):
        read = load_study(write_study(tmp_path, "mine", STUDY | changes), Registry())
        plan = as_begun(connection, read)
        freeze(connection, plan)
        return plan.model_dump(), read.model_dump()

    engine = open_engine(database_url(None, tmp_path))
    with engine.begin() as connection:
        start()
        enrol(connection)
        with pytest.raises(InputError, match=f"this has changed: .*{key}"):
            start(**edit)
        in_force, read = start(**edit, revision=2)
    engine.dispose()
    assert in_force == read


def test_phases_cannot_change_places_once_there_are_data(tmp_path):
    def start(*phases):
        study = STUDY | {"phases": phases, "revision": len(phases[0])}
        freeze(connection, load_study(write_study(tmp_path, "mine", study), Registry()))

    engine = open_engine(database_url(None, tmp_path))
    with engine.begin() as connection:
        start("a", "bb")
        enrol(connection)
        with pytest.raises(InputError, match=r"changed: phases.*must stay as they are"):
            start("bb", "a")
    engine.dispose()
