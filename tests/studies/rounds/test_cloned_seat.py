"""A clone takes a seat wherever a controller can."""

import asyncio
import subprocess

import pytest

from teamcollab.client.fleet import run_fleet
from teamcollab.learning import demonstrations
from tests.learning.imitation.test_cloning import CLONE
from tests.serving import TEAMCOLLAB, clean_environment
from tests.studies.lab import BARE
from tests.studies.rounds.studies import until

pytestmark = pytest.mark.acceptance

SHORT = {"duration_s": 6}


@pytest.fixture
def lab(start_lab):
    study = BARE | {"scenario": "forage", "set": SHORT, "seats": ["human", str(CLONE)]}
    return start_lab(f"--controller=mine={CLONE}", cloned=study)


async def test_in_a_study_a_server_and_a_fleet(lab, visit):
    tab = await visit("cloned", "someone")
    await tab.walk(to="round-1")
    await tab.join_round()
    in_study = {"id": tab.step["token"].partition("_")[0]}
    plain = lab.server.create(["mine", "remote"], "forage", set=SHORT)
    await run_fleet(lab.server.url, [plain["seats"][1]["token"]], str(CLONE))
    for session, robots in (in_study, "B"), (plain, "AB"):
        info = await until(lab, session, lambda info: info["status"] == "finished")
        assert info["errors"] == []
        play = await asyncio.to_thread(
            demonstrations, lab.server.recording(session), who="everyone", robots=list(robots)
        )
        senses = play.action_names.index("sense")
        assert [senses in each.actions for each in play] == [True] * len(robots)


def test_in_a_comparison(tmp_path):
    command = [TEAMCOLLAB, "compare", "--scenario=forage", "--sessions=3", f"--out={tmp_path}"]
    command += [f"--team={CLONE}", "--team=idle"]
    assert "clone.policy" in subprocess.check_output(command, env=clean_environment(), text=True)
