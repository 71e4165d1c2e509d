import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from teamcollab.cli import app
from teamcollab.client.fleet import run_fleet
from teamcollab.controllers import Registry
from teamcollab.experiments import run_session
from teamcollab.experiments.conditions import build_condition
from teamcollab.learning.machines import read_machines, train
from teamcollab.learning.machines.controller import Qrm, load_qrm
from teamcollab.protocol import GoTo, Heard, InputError, PickUp, PutDown, Say, Seat
from teamcollab.recording import verify
from teamcollab.session import Session
from teamcollab.world import load_scenario

FORMAT_1 = Path(__file__).with_name("format-1.qrm")
CLOSET = Path(__file__).with_name("closet.yaml")


def delivered(team, seeds, scenario="pair"):
    results = [run_session(scenario, seed, str(team)) for seed in seeds]
    assert not any(result.errors for result in results)
    return sum(result.dangerous_collected for result in results)


def test_the_shipped_policies_deliver_and_untrained_ones_do_not(tmp_path):
    Qrm.policies().forgotten().save(tmp_path / "blank.qrm")
    assert delivered("qrm", range(10_000, 10_010)) == 10
    assert delivered(tmp_path / "blank.qrm", range(10_000, 10_003)) == 0


def test_without_the_radio_nothing_is_lifted():
    deaf = load_scenario("pair", {"communication_radius": 0.1, "duration_s": 30})
    assert delivered("qrm", [1], deaf) == 0


def beside_a_person(role, seed="2"):
    seats = [Seat(kind="human", role=role), Seat(controller="qrm")]
    return Session(load_scenario("pair"), seed, seats, registry=Registry())


def heard(session):
    return [event.text for event in session.logs["A"] if isinstance(event, Heard)]


def play(session, seconds, follow=None):
    for _ in range(20 * seconds):
        if follow and session.tick % 10 == 0:
            place = session.state(follow).me
            session.submit("A", GoTo(place.x + 0.7, place.y))
        session.step()


def test_the_lifter_waits_for_a_persons_word_and_then_for_the_person():
    session = beside_a_person(None)
    play(session, 10, follow="B")
    assert heard(session) == ["I need help to carry object 1"]
    assert session.state("B").me.carrying is None
    session.submit("A", Say("ok"))
    play(session, 10)
    assert heard(session)[-1] == "Follow me"
    assert (session.state("B").me.carrying, session.state("B").me.in_goal) == (1, False)
    play(session, 15, follow="B")
    assert heard(session)[-1] == "Thanks"
    assert session.world.task.score().tqw == 1


def test_the_follower_offers_help_and_escorts_a_person():
    session = beside_a_person("lifter")
    steps = GoTo(*session.world.things[0].position), Say("need help with 1"), PickUp(1), GoTo(0, 0)
    for action, seconds in zip((*steps, PutDown()), (10, 1, 2, 12, 2), strict=True):
        session.submit("A", action)
        play(session, seconds)
    assert heard(session)[0] == "I can help with object 1"
    assert (session.world.task.score().tqw, session.state("B").me.voted) == (1, True)


def test_it_takes_over_from_a_person_who_lifted_without_asking():
    session = beside_a_person("lifter")
    for action, seconds in ((GoTo(*session.world.things[0].position), 10), (PickUp(1), 2)):
        session.submit("A", action)
        play(session, seconds)
    session.hand_over("A", Seat(controller="qrm"))
    while not session.finished:
        session.step()
    assert (session.result().tqw, session.result().ended_by) == (1, "vote")


async def test_the_policies_deliver_in_a_live_session_through_a_fleet(server):
    near = {"pick_up_s": 0.2, "put_down_s": 0.2, "scripted_objects.1.position": [2, 0]}
    session = server.create(["remote", "qrm"], "pair", set=near)
    outcomes = await run_fleet(server.url, [session["seats"][0]["token"]], "qrm", webrtc=False)
    assert outcomes["A"].ended.score.dangerous_collected == 1
    assert verify(server.recording(session)).outcome == "match"


def test_another_map_is_refused_before_play(server):
    with pytest.raises(InputError, match="the scenario pair"):
        build_condition("quick", "qrm", {})
    refusal = server.http.post("/api/sessions", json={"scenario": "quick", "seats": ["qrm"] * 5})
    assert refusal.is_client_error
    assert "the scenario pair" in refusal.text


def test_the_first_format_still_opens():
    assert delivered(FORMAT_1, range(3), CLOSET) == 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 9}, "format 9 is newer"),
        ({"lifter": ["..."]}, "lifter: does not fit"),
        ({"machines": "machine lifter"}, "line 1, column 15"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, change, cause):
    path = tmp_path / "damaged.qrm"
    path.write_text(json.dumps(json.loads(FORMAT_1.read_text()) | change))
    with pytest.raises(InputError, match=cause):
        load_qrm(path)


def reproduce(out, *arguments):
    command = ["reproduce", "reward-machines", "--out", out, "--jobs", 1, "--json", *arguments]
    run = CliRunner().invoke(app, list(map(str, command)), catch_exceptions=False)
    return json.loads(run.stdout)


def test_a_user_trains_their_own_machines_on_their_own_map(tmp_path):
    text = Qrm.policies().machines.replace("I need help to carry object {object}", "Come here")
    (tmp_path / "mine.rm").write_text(text)
    policies, curve = train(read_machines(tmp_path / "mine.rm"), CLOSET, steps=200_000)
    assert curve[0].team.success < 0.5 < 0.95 < curve[-1].team.success
    policies.save(tmp_path / "mine.qrm")
    result = run_session(CLOSET, 0, str(tmp_path / "mine.qrm"), record=tmp_path / "r.jsonl")
    assert result.dangerous_collected == 1
    assert "Come here" in (tmp_path / "r.jsonl").read_text()


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("step=5", "did you mean 'steps'"),
        ("scenario=paper", "2 robots"),
        ("machines=no.rm", "no.rm"),
    ],
)
def test_a_wrong_experiment_is_refused_before_anything_is_written(tmp_path, setting, cause):
    with pytest.raises(InputError, match=cause):
        reproduce(tmp_path / "out", "--set", setting)
    assert not (tmp_path / "out").exists()


@pytest.mark.acceptance
def test_a_folder_resumes_with_the_same_policies_and_keeps_them_from_others(tmp_path):
    small = "--sessions", 1, "--set", f"scenario={CLOSET}", "--set"
    first = reproduce(tmp_path, *small, "steps=20000")
    assert reproduce(tmp_path, *small, "steps=20000") == first
    kept = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match=r"different controller code \(.*\.qrm has changed"):
        reproduce(tmp_path, *small, "steps=0")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == kept


@pytest.mark.acceptance
def test_training_gives_the_shipped_policies_and_they_transfer(tmp_path):
    data = reproduce(tmp_path, "--seed", 10_000)
    trained, untrained = (row["delivered"] for row in data["transfer"])
    assert trained >= 95
    assert untrained <= 5
    # Saved anew, since a file now spells out map settings that the shipped one leaves to defaults.
    Qrm.policies().save(tmp_path / "shipped.qrm")
    assert (tmp_path / "trained.qrm").read_text() == (tmp_path / "shipped.qrm").read_text()
    assert [point["success"] for point in data["figure_5"] if point["who"] == "team"][-1] >= 0.95
    assert f"{trained} of 100" in (tmp_path / "report.html").read_text()
