import asyncio
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from teamcollab.client.fleet import run_fleet
from teamcollab.controllers import load_class
from teamcollab.experiments import check_controller, run_session
from teamcollab.learning import Interface, load_policy, parallel_env
from teamcollab.learning.features import features_for
from teamcollab.learning.seat_encoder import SeatEncoder
from teamcollab.protocol import InputError, Seat, read_action
from teamcollab.recording import verify
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.learning.policies import Erratic, erratic
from tests.serving import PATIENCE_S, TEAMCOLLAB, clean_environment

POLICIES = Path(__file__).with_name("policies.py")
TRAINED = Path(__file__).with_name("format-1.policy")


def test_a_policy_plays_the_same_session_in_the_environment_and_in_run():
    scenario = load_scenario("quick", {"robots": 3, "duration_s": 40, "view_radius": 6})
    env = parallel_env(scenario, team="remote,bayes,remote", **Erratic.interface.model_dump())
    observations, infos = env.reset(4)
    while env.agents:
        actions = {a: erratic(observations[a], infos[a]["action_mask"]) for a in env.agents}
        observations, *_, infos = env.step(actions)
    played = run_session(scenario, 4, [f"{POLICIES}:Erratic", "bayes", f"{POLICIES}:Erratic"])
    assert played.state_hash == env.result.state_hash
    assert played.messages > 10


@pytest.mark.parametrize("webrtc", [False, True])
async def test_a_policy_in_a_fleet_sees_the_numbers_that_training_would_show_it(server, webrtc):
    session = server.create(["remote", "remote"], "forage", set={"duration_s": 3})
    shown = load_class(f"{POLICIES}:Witness").shown
    shown.clear()
    tokens = [seat["token"] for seat in session["seats"]]
    await run_fleet(server.url, tokens, f"{POLICIES}:Witness", webrtc=webrtc)
    await asyncio.to_thread(server.wait_for, session, lambda info: info["status"] == "finished")
    records = [json.loads(line) for line in server.recording(session).read_text().splitlines()]
    again = Session(load_scenario("forage", {"duration_s": 3}), "1", [Seat(kind="remote")] * 2)
    assert shown
    while not again.finished:
        for robot in "AB":
            if live := shown.pop((robot, again.tick), None):
                encoder = SeatEncoder(features_for(Interface(), again.public), again.public, robot)
                observation, mask = encoder.observe(again.state(robot), again.logs[robot])
                assert (live[0].tolist(), live[1].tolist()) == (observation.tolist(), mask.tolist())
        for record in records:
            if record["record"] == "action" and record["tick"] == again.tick:
                again.submit(record["robot"], read_action(record["action"]))
        again.step()
    assert not shown


def test_the_adapter_conforms():
    class Seldom(Erratic):
        interface = Interface(movement="targets", period=40)

    check_controller(Seldom)


def test_the_committed_policy_still_opens_and_collects():
    results = [
        run_session("forage", seed, [str(TRAINED), "idle"]) for seed in range(10_000, 10_010)
    ]
    assert np.mean([result.tqw for result in results]) > 0.6


@pytest.mark.acceptance
def test_a_trained_policy_joins_a_live_session_through_fleet(server):
    placed = {1: {"position": [2.6, 0], "dangerous": True}}
    quick = {"max_speed": 4, "duration_s": 30, "scripted_objects": placed, "feedback": "on_collect"}
    # In reach from the start, so that a late state cannot send this small policy astray.
    quick["scripted_robots"] = {"A": {"position": [1.9, 0]}}
    session = server.create(["remote", "idle"], "forage", set=quick)
    fleet = subprocess.Popen(
        [TEAMCOLLAB, "fleet", "--url", server.url, "--session", session["id"], "--team", TRAINED],
        env=clean_environment(TEAMCOLLAB_ADMIN_TOKEN=server.admin_token),
    )
    with fleet:
        try:
            server.wait_for(
                session, lambda _: '"revealed"' in server.recording(session).read_text()
            )
        finally:
            server.http.post(f"/api/sessions/{session['id']}/end")
        assert fleet.wait(PATIENCE_S) == 0
    assert verify(server.recording(session)).outcome == "match"


def test_a_policy_says_when_the_scenario_is_not_its_size():
    with pytest.raises(InputError, match="2 robots and 4 objects, but this scenario has 5 and 16"):
        run_session("quick", 0, str(TRAINED))


async def test_a_fleet_says_so_before_the_session_starts(server):
    session = server.create(["remote"], "quick")
    with pytest.raises(InputError, match="2 robots and 4 objects, but this scenario has 1 and 16"):
        await run_fleet(server.url, [session["seats"][0]["token"]], str(TRAINED))
    assert server.info(session)["status"] == "waiting"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda saved: saved | {"format": 2}, "format 2 is newer"),
        (lambda saved: [saved], "states no format"),
        (lambda saved: saved | {"objects": 5}, "layers.0 should take"),
        (lambda saved: saved | {"layers": saved["layers"][:2]}, "last layer should give"),
        (lambda saved: saved | {"layers": [{"weights": [[np.nan]], "biases": [0]}]}, "finite"),
    ],
)
def test_a_damaged_policy_is_refused_with_the_cause(tmp_path, change, cause):
    path = tmp_path / "damaged.policy"
    path.write_text(json.dumps(change(json.loads(TRAINED.read_text()))))
    with pytest.raises(InputError, match=cause):
        load_policy(path)
