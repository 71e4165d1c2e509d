"""A clone takes a seat wherever a controller can."""

import asyncio
import subprocess

import pytest

from teamcollab.client.fleet import run_fleet
from tests.browser.player import records
from tests.learning.imitation.test_cloning import CLONE
from tests.serving import TEAMCOLLAB, clean_environment
from tests.studies.lab import BARE, eventually

pytestmark = pytest.mark.acceptance


@pytest.fixture
def lab(start_lab):
    study = BARE | {"scenario": "forage", "set": {}, "seats": ["human", str(CLONE)]}
    return start_lab(f"--controller=mine={CLONE}", cloned=study)


async def test_in_a_study_a_server_and_a_fleet(lab, visit):
    tab = await visit("cloned", "someone")
    await tab.walk(to="round-1")
    await tab.join_round()
    in_study = {"id": tab.step["token"].partition("_")[0]}
    plain = lab.server.create(["mine", "remote"], "forage")
    token = plain["seats"][1]["token"]
    fleet = asyncio.create_task(run_fleet(lab.server.url, [token], str(CLONE)))

    def sensing(session):
        done = records(lab.server, session, "action")
        return {each["robot"] for each in done if each["action"]["type"] == "sense"}

    await eventually(lambda: (sensing(in_study), sensing(plain)) == ({"B"}, {"A", "B"}))
    for session in in_study, plain:
        assert lab.server.info(session)["errors"] == []
    lab.server.http.post(f"/api/sessions/{plain['id']}/end")
    await fleet


def test_in_a_comparison(tmp_path):
    command = [TEAMCOLLAB, "compare", "--scenario=forage", "--sessions=3", f"--out={tmp_path}"]
    command += [f"--team={CLONE}", "--team=idle"]
    assert "clone.policy" in subprocess.check_output(command, env=clean_environment(), text=True)
