"""A study that the release began, killed in mid-round, and taken up by this code."""

import asyncio
import json
import subprocess
from types import SimpleNamespace

import pytest

from teamcollab.recording import verify
from tests.released.archives import assert_same_cells, rows, unpack
from tests.serving import TEAMCOLLAB, Server, clean_environment
from tests.studies.participant import Tab, walk_together


@pytest.fixture
def folder(tmp_path):
    return unpack("study", tmp_path)


def export(folder):
    command = [TEAMCOLLAB, "export", "--data", folder / "data", "--out", folder / "now"]
    subprocess.run(command, check=True, env=clean_environment())
    return folder / "now"


def test_its_data_folder_exports_the_same_cells(folder):
    assert_same_cells(folder / "export", export(folder))


async def test_its_participants_complete_it(folder):
    browsers = json.loads((folder / "browsers.json").read_text())
    interrupted = browsers["C"]["step"]["token"].partition("_")[0]
    before = (folder / "data" / "recordings" / f"{interrupted}.jsonl").read_bytes()
    server = Server(folder / "data", "--no-webrtc", f"--study={folder / 'upgrade.yaml'}")
    lab = SimpleNamespace(server=server)
    tabs = {
        name: Tab(lab, "upgrade", each["id"], each["resume"]) for name, each in browsers.items()
    }
    try:
        for name, tab in tabs.items():
            assert (await tab.open()).key == browsers[name]["key"]
        assert tabs["A"].step["code"] == browsers["A"]["step"]["code"]
        assert (await tabs["C"].sees("round"))["token"] == browsers["C"]["step"]["token"]
        assert tabs["F"].step["answers"] == {"remarks": "half way"}
        await walk_together(*tabs.values())
    finally:
        for tab in tabs.values():
            await tab.close()
        server.stop()
    assert "Traceback" not in server.log

    tables = await asyncio.to_thread(export, folder)
    people = rows(tables / "participants.csv")
    assert [(row["outcome"], row["rounds_played"]) for row in people] == [("completed", "2")] * 6
    assert [row["status"] for row in rows(tables / "sessions.csv")] == ["finished"] * 6
    assert "because" in [row["value"] for row in rows(tables / "probe_answers.csv")]
    assert [*json.loads((tables / "study.json").read_text())["definitions"]] == ["1"]
    assert server.recording({"id": interrupted}).read_bytes().startswith(before)
    for path in (folder / "data" / "recordings").iterdir():
        assert verify(path).outcome == "match"
