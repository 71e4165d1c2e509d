"""A start that leaves something out says so, and changes nothing."""

import asyncio
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

from teamcollab.controllers import Registry, load_class
from teamcollab.protocol import InputError
from teamcollab.server.config import ServerConfig
from teamcollab.server.hosts.coordinator import Coordinator
from teamcollab.server.sessions.hub import Hub
from teamcollab.server.storage.data_folder import DataFolder
from teamcollab.server.study.service import StudyService
from teamcollab.server.study.start_check import check_start
from tests.conftest import CONTROLLERS
from tests.serving import TEAMCOLLAB, clean_environment
from tests.studies.lab import BARE, Lab
from tests.studies.participant import Tab

SOLO = BARE | {"seats": ["human", "idle"]}
MINE = f"{CONTROLLERS}:Crasher"


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """A server's files after a crash: `live` is in mid-round, `done` is over, and `mine` plays."""
    folder = tmp_path_factory.mktemp("killed")
    database = f"sqlite:///{folder}/apart.db"
    lab = Lab(folder, f"--controller=mine={MINE}", database=database, live=SOLO, done=SOLO)

    async def take_part():
        finished, playing = await Tab(lab, "done", "a").open(), await Tab(lab, "live", "b").open()
        await finished.walk()
        await playing.walk("round-1")
        await (await playing.join_round()).got("state", lambda state: state["tick"] > 0)
        lab.server.create(["human", "mine"])
        await finished.close()
        await playing.close()

    try:
        asyncio.run(take_part())
    finally:
        lab.server.stop(signal.SIGKILL)
    return folder


class Start:
    """The checks of a start, on a copy of those files. By default it is the right start."""

    def __init__(self, folder):
        self.folder = folder
        self.database = f"sqlite:///{folder}/apart.db"

    def __call__(self, studies=("live", "done"), controller=MINE, data="data", **changes):
        files = tuple(self.folder / f"{name}.yaml" for name in studies)
        config = ServerConfig(self.folder / data, "", 0, None, None, 60, 9, None, studies=files)
        config = replace(config, **{"database_url": self.database} | changes)
        folder, registry = DataFolder(config.data), Registry()
        folder.prepare()
        if controller:
            registry.add("mine", load_class(controller))
        coordinator = Coordinator(Hub(config, folder, registry, "", ""))
        if files or config.database_url:
            StudyService(coordinator, files, config.database_url, []).database.close()
        else:
            check_start(coordinator, {})

    def refused(self, cause, **changes):
        before = self.files()
        with pytest.raises(InputError, match=cause):
            self(**changes)
        assert self.files() == before

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def forget_the_last_start(self):
        """As a folder and a database are that no server has yet noted a start in."""
        (self.folder / "data" / "last-start.json").unlink()
        with closing(sqlite3.connect(self.folder / "apart.db")) as database:
            database.executescript("DELETE FROM data_folders")


@pytest.fixture(params=["remembered", "inferred"])
def start(killed, tmp_path, request):
    copy = Start(shutil.copytree(killed, tmp_path / "copy"))
    if request.param == "inferred":
        copy.forget_the_last_start()
    return copy


def test_a_wrong_start_names_what_is_missing_and_changes_nothing(start):
    start.refused(r"--database: .*studies\.sqlite", database_url=None)
    start.refused(r"--database: .*other\.db", database_url=f"sqlite:///{start.folder}/other.db")
    start.refused("--study: the study live has 1 participant under way", studies=["done"])
    start.refused("--study: the study live has 1 .*--retire live", studies=[])
    start.refused("--controller: .* needs the controller mine", controller=None)
    start.refused(
        "--database.*--study.*--controller", database_url=None, studies=[], controller=None
    )
    start.refused("--data: the rounds of the study live are not in", data="elsewhere")
    start.refused("--max-seats: live.yaml needs at least 2", max_seats=1)
    start.refused("also given with --study", retired=frozenset({"live"}))
    (start.folder / "done.yaml").write_text("seats: [")
    start.refused("done.yaml")
    start(studies=["live"])


def test_a_finished_study_may_be_left_out_and_any_other_retired(start):
    start(studies=["live"])
    start(studies=[], controller=None, retired=frozenset({"live", "mine"}))
    start(studies=[])
    start(studies=[], database_url=None)
    start.refused("--database", database_url=None)
    start()
    start.refused("--retire live", studies=[])


def test_a_database_moves_by_being_copied_and_the_old_copy_is_then_refused(start):
    shutil.copy(start.folder / "apart.db", start.folder / "data" / "studies.sqlite")
    start(database_url=None)
    start.refused(r"studies\.sqlite, and .*apart\.db is (an older copy|a different one)")
    start(accepts_database=True)
    start()
    start.refused("is an older copy", database_url=None)


@pytest.mark.acceptance
def test_an_export_from_the_wrong_database_is_refused(killed, tmp_path):
    data = shutil.copytree(killed / "data", tmp_path / "data")
    sqlite3.connect(data / "studies.sqlite").close()
    command = [TEAMCOLLAB, "export", "--data", data, "--out", tmp_path / "out"]
    done = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    assert (done.returncode, "apart.db" in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.acceptance
def test_the_folder_remembers_no_password(postgres, tmp_path):
    start = Start(tmp_path)
    start.database = postgres.new_database().replace("lab@", "lab:hunter2@")
    (tmp_path / "live.yaml").write_text("{consent: Yes?, seats: [human]}")
    start(studies=["live"])
    start.refused(r"postgresql://lab@127.*is empty", studies=["live"], database_url=None)
    start.refused("is empty", studies=["live"], database_url=postgres.new_database())
    start(studies=["live"], database_url=start.database.replace("127.0.0.1", "localhost"))
    assert not any(b"hunter2" in content for content in start.files().values())
