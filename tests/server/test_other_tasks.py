"""Live sessions of another task than `hazards`: on offer, listed, handed over and rebuilt."""

import signal

import pytest

from teamcollab.recording import read_recording, verify
from teamcollab.recording.recorder import POSE_TICKS


def test_a_scenario_is_offered_with_its_task_and_those_who_can_play_it(server):
    offer = server.http.get("/api/scenarios").json()
    scenarios = {each["name"]: each for each in offer["scenarios"]}
    rescue, quick = scenarios["rescue"], scenarios["quick"]
    assert (rescue["task"], rescue["cast"]["teammate"]) == ("delivery", "partner")
    assert (quick["task"], quick["cast"]["teammate"]) == ("hazards", "partner")
    assert "bayes" in rescue["cast"]["unable"].keys() - quick["cast"]["unable"].keys()
    tasks = {each["name"]: each for each in offer["tasks"]}
    assert "order" in tasks["delivery"]["settings_schema"]["properties"]
    assert "objects" in {*tasks["delivery"]["unused_settings"]} - {
        *tasks["hazards"]["unused_settings"]
    }


def test_a_listed_scenario_sent_back_whole_is_unchanged(server):
    for each in server.http.get("/api/scenarios").json()["scenarios"]:
        if each["name"] in ("quick", "rescue", "blocks"):
            session = server.create(["human"] * each["values"]["robots"], each["values"])
            assert (session["based_on"], session["settings"]) == (each["name"], {})


def test_a_renamed_scenario_is_compared_with_the_likest_of_its_task(server):
    changes = {"name": "mine", "out_of_order": "lost", "words": {"task.title": "Ours"}}
    session = server.create(["human"] * 2, "rescue-required", set=changes)
    assert session["based_on"] == "rescue-required"
    assert session["settings"] == {"out_of_order": "lost", "words": {"task.title": "Ours"}}


@pytest.mark.acceptance
def test_rescue_survives_hand_overs_and_a_kill(start_server):
    server = start_server()
    session = server.create(["partner", "partner"], "rescue")
    seat = f"/api/sessions/{session['id']}/seats/A"
    refusal = server.http.put(seat, json="bayes")
    assert (refusal.status_code, "cannot play" in refusal.text) == (422, True)
    assert "bayes" in server.http.get(f"/api/sessions/{session['id']}/cast").json()["unable"]

    def play_on():
        tick = server.info(session)["tick"]
        return server.wait_for(session, lambda info: info["tick"] > tick + 5)

    for holder in ("human", "partner"):
        play_on()
        assert server.http.put(seat, json=holder).is_success
    before = play_on()
    server.stop(signal.SIGKILL)
    server.start_again()
    after = server.wait_for(session, lambda info: info["epoch"] == 1)
    assert after["tick"] >= before["tick"] - POSE_TICKS
    assert after["profile_names"] == {"A": "Rescuer", "B": "Rover"}
    play_on()
    result = server.command(session, "end")["result"]
    assert (result["measures"]["points_possible"], result["errors"]) == (36, [])
    assert verify(server.recording(session)).outcome == "match"
    assert read_recording(server.recording(session)).result.task == "delivery"

    for query, total in ("task: delivery rover ended_by=stopped quality: 0", 1), ("points=3", 0):
        assert server.http.get("/api/sessions", params={"q": query}).json()["total"] == total
