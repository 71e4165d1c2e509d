"""The console's export of a study with many people to pay."""

import contextlib
import io
import signal
import socket
from datetime import UTC, datetime
from urllib.parse import urlsplit
from zipfile import ZipFile

import psutil
import pytest
from sqlalchemy import insert

from teamcollab.recording.tables.bundle import Bundle
from teamcollab.studies import tables
from teamcollab.studies.database import database_url, open_engine
from teamcollab.studies.export.bonuses import BONUS_LIST, write_bonus_list
from tests.serving import eventually
from tests.studies.lab import BARE

PILOT, MAIN = "a" * 24, "b" * 24


def prolific_id(number):
    return f"{number:024d}"


@pytest.fixture
def crowded(start_lab, tmp_path, monkeypatch):
    """Three people in a pilot and 401 in the main study, who each waited for a minute."""
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    lab = start_lab(paid=BARE | {"bonus": {"per_lobby_minute": 0.5}})
    person = {"definition": 1, "step": "lobby", "outcome": "lobby_timed_out", "lobby_wait_s": 60}
    engine = open_engine(database_url(None, lab.server.data))
    with engine.begin() as connection:
        for number, study in enumerate([PILOT] * 3 + [MAIN] * 400 + [MAIN.upper()]):
            id, now = f"P-{number}", datetime.now(UTC)
            row = {"id": id, "study": "paid", "token": id, "consented_at": now}
            connection.execute(insert(tables.participants), row | person)
            who = {"recruitment_id": prolific_id(number), "parameters": {"STUDY_ID": study}}
            connection.execute(
                insert(tables.identities), who | {"participant_id": id, "study": "paid"}
            )
    engine.dispose()
    return lab


def leftovers(lab):
    return [*lab.server.data.glob(".export*"), *(lab.folder / "temp").iterdir()]


@contextlib.contextmanager
def exporting(lab):
    """Gives the export's process, once it has begun the table of identities."""
    server = lab.server
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
        connection.sendall(
            "GET /api/studies/paid/export?identities=true HTTP/1.1\r\nHost: lab\r\n"
            f"Authorization: Bearer {server.admin_token}\r\n\r\n".encode()
        )
        eventually(lambda: list(server.data.glob(".export*/*/identities.csv")))
        children = psutil.Process(server.process.pid).children()
        yield next(child for child in children if "--identities" in child.cmdline())


@pytest.mark.acceptance
def test_each_prolific_study_has_its_own_lists_of_200_at_most(crowded):
    answer = crowded.server.http.get("/api/studies/paid/export?identities=true")
    with ZipFile(io.BytesIO(answer.content)) as archive:
        lists = {name: archive.read(name).decode() for name in archive.namelist() if "bonu" in name}
    parts = {
        f"{PILOT}_1": range(3),
        f"{MAIN}_1": range(3, 203),
        f"{MAIN}_2": range(203, 403),
        f"{MAIN}_3": [403],
    }
    assert lists == {
        f"prolific_bonuses_{part}.txt": "".join(f"{prolific_id(n)},0.50\n" for n in numbers)
        for part, numbers in parts.items()
    }
    assert leftovers(crowded) == []


@pytest.mark.acceptance
def test_a_server_killed_in_mid_export_leaves_nothing(crowded):
    with exporting(crowded):
        crowded.server.stop(signal.SIGKILL)
    eventually(lambda: not leftovers(crowded))


@pytest.mark.acceptance
def test_what_a_power_cut_leaves_of_an_export_goes_at_the_next_start(crowded):
    with exporting(crowded) as export:
        export.suspend()
        crowded.server.stop(signal.SIGKILL)
        export.kill()
    assert [path.parent for path in leftovers(crowded)] == [crowded.server.data]
    crowded.server.start_again()
    assert leftovers(crowded) == []


@pytest.mark.parametrize(
    ("studies", "files"),
    [
        ([], {BONUS_LIST: 0}),
        ([MAIN] * 200, {BONUS_LIST: 200}),
        (["{{%STUDY_ID%}}"] * 201, {"unknown_1.txt": 200, "unknown_2.txt": 1}),
        ([PILOT, "../../x", PILOT], {f"{PILOT}_1.txt": 2, "other-9cdf6a50_1.txt": 1}),
    ],
)
def test_one_list_keeps_the_plain_name(tmp_path, studies, files):
    links = {prolific_id(number): {"study_id": study} for number, study in enumerate(studies)}
    write_bonus_list(Bundle(None, tmp_path), dict.fromkeys(links, 1), links)
    assert files == {
        path.name.removeprefix("prolific_bonuses_"): len(path.read_text().splitlines())
        for path in tmp_path.iterdir()
    }
