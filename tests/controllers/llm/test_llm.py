import json
import re
import subprocess
import time

import pytest

from teamcollab import cnl
from teamcollab.controllers.llm import Llm
from teamcollab.controllers.llm.choice import Sentence
from teamcollab.controllers.llm.phrases import Phrasebook
from teamcollab.experiments import check_controller, run_session
from teamcollab.protocol import GoTo, InputError, PickUp
from teamcollab.recording import verify
from teamcollab.world import load_scenario
from tests.controllers.llm.conftest import alone, in_turn
from tests.controllers.table import Table, one_object
from tests.server.player import records
from tests.serving import TEAMCOLLAB, Server, clean_environment, eventually


def diligent(request):
    """Plays as a sensible model would, from the prompt alone."""
    likely = re.findall(r"Object (\d+): (?:[5-9]\d|100)% likely(?!.*fetching)", request.prompt)
    wishes = [
        *(f"help_{name}" for name in re.findall(r"help_(.): it has asked", request.prompt)),
        "continue",
        *(f"collect_{number}" for number in likely),
        *(skill for skill in request.skills if skill.startswith("sense_room")),
        "finish",
    ]
    return {"skill": next(wish for wish in wishes if wish in request.skills)}


def test_a_team_does_the_mission_from_its_prompts_and_verifies_without_the_model(
    endpoint, tmp_path
):
    endpoint.script = diligent
    path = tmp_path / "session.jsonl"
    scenario = load_scenario("paper", {"robots": 2} | one_object(weight=2))
    result = run_session(scenario, 1, "llm", record=path)
    assert (result.tqw, result.ended_by, result.errors) == (1, "vote", ())
    calls = len(endpoint.requests)
    assert sum(robot.counts["llm_calls"] for robot in result.robots) == calls
    prompts = [n["data"]["text"] for n in records(path, "note") if n["kind"] == "llm_prompt"]
    assert sorted(prompts) == sorted(request.prompt for request in endpoint.requests)
    first = endpoint.requests[0]
    assert (first.path, first.body["model"]) == ("/v1/chat/completions", "scripted")
    assert first.headers["Authorization"] == f"Bearer {endpoint.key}"
    assert verify(path).outcome == "match"
    assert len(endpoint.requests) == calls


def test_it_conforms(endpoint):
    endpoint.script = diligent
    check_controller(Llm)


def test_the_prompt_does_not_depend_on_what_the_seat_cannot_know(endpoint):
    for is_dangerous in (True, False):
        hidden = {"dangerous": is_dangerous, "weight": 1 + is_dangerous, "position": (-7, 7)}
        Table(["llm"], **one_object() | {"objects": 2, "scripted_objects.2": hidden}).wait(0.1)
    assert endpoint.requests[0].body == endpoint.requests[1].body


@pytest.mark.parametrize("agrees", [True, False])
def test_the_model_decides_whether_to_help_a_person(endpoint, agrees):
    def script(request):
        if "help_A: it has asked" not in request.prompt:
            return {"skill": "continue" if "continue" in request.skills else "finish"}
        return {"skill": "help_A"} if agrees else {"skill": "finish", "say": "No", "to": "A"}

    endpoint.script = script
    table = Table(["llm"], **one_object(weight=2, position=(4, 0)), communication_radius=None)
    table.walk(4, 0)
    table.say("I need 1 more robot to help carry object 1")
    if not agrees:
        table.until(lambda: table.heard(cnl.No))
        assert not table.heard(cnl.OfferHelp)
        return
    table.until(lambda: table.heard(cnl.OfferHelp) and table.me.strength == 2)
    table.do(PickUp(1))
    table.wait(1.5)
    table.do(GoTo(0, 0))
    table.until(lambda: table.me.in_goal)
    assert table.me.carrying == 1


def test_with_manners_it_answers_without_asking_the_model(endpoint):
    table = Table([{"controller": "llm", "options": {"manners": True}}])
    table.wait(3)
    table.say("B, what are you doing?")
    table.until(lambda: any(message.to == "A" for _, message in table.heard(cnl.Status)))
    assert len(endpoint.requests) == 1


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [
        ("I would rather not", "nonsense"),
        ("{" * 5000 + "}", "nonsense"),
        ('{"a":' * 5000, "nonsense"),
        ({"skill": "wait", "say": [{"sentence": 7}]}, "nonsense"),
        ({"skill": "wait", "say": ["Yes"] * 5}, "nonsense"),
        ({"skill": "fly"}, "nonsense"),
        ({"skill": 7}, "nonsense"),
        ({"skill": "wait", "say": "Collect object <object>"}, "nonsense"),
        ({"skill": "wait", "say": "Lovely weather"}, "nonsense"),
        ((200, {}, '{"choices": [{"message": {"content": null}}]}'), "nonsense"),
        ((200, {}, "<html>" + "x" * 2_000_000), "failures"),
        ((200, {}, '{"choices": []}'), "failures"),
        ((500, {}, "oops"), "failures"),
        ((429, {"Retry-After": "tomorrow"}, "slow down"), "rate_limits"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_reply_is_counted_and_recorded_and_play_goes_on(endpoint, tmp_path, reply, trouble):
    endpoint.script = in_turn(reply)
    result, replies = alone(tmp_path)
    assert (result.ended_by, result.errors) == ("vote", ())
    assert result.robots[0].counts[f"llm_{trouble}"] == 1
    assert [each["trouble"] for each in replies] == [trouble, None]
    assert ("not usable" in endpoint.requests[1].prompt) == (trouble == "nonsense")


def test_json_inside_prose_is_understood(endpoint, tmp_path):
    endpoint.script = lambda request: 'Sure!\n```json\n{"skill": " Finish"}\n```'
    assert alone(tmp_path)[0].robots[0].counts == {"llm_calls": 1, "llm_tokens": 10}


def test_a_call_that_takes_too_long_times_out(endpoint, tmp_path):
    endpoint.script = endpoint.hang
    result, replies = alone(tmp_path, timeout_s=0.05, max_calls=2)
    assert result.robots[0].counts == {"llm_calls": 2, "llm_timeouts": 2, "llm_capped": 1}
    assert (result.ended_by, replies[0]["text"]) == ("vote", "no answer within 0.05 s")
    assert re.search("any of its 2 calls.*Raise the option timeout_s", result.errors[0].message)


def test_it_rests_for_as_long_as_a_rate_limit_asks(endpoint, tmp_path):
    times, script = [], in_turn((429, {"Retry-After": "1"}, ""))
    endpoint.script = lambda request: times.append(time.monotonic()) or script(request)
    alone(tmp_path)
    assert times[1] - times[0] >= 1


def test_a_warning_stands_from_a_lost_call_until_the_model_is_back(endpoint):
    endpoint.script = in_turn((500, {}, "oops"))
    table = Table(["llm"])
    table.wait(1)
    assert "HTTP 500: oops" in table.session.warnings["B"].message
    table.wait(2)
    assert table.session.warnings == {}


def test_the_cap_holds(endpoint, tmp_path):
    endpoint.script = lambda request: {"skill": "wait"}
    result, _ = alone(tmp_path, max_calls=3)
    assert (len(endpoint.requests), result.ended_by) == (3, "vote")


@pytest.mark.parametrize("status", [401, 307])
def test_a_rejection_is_an_error_and_the_key_stays_out_of_it(endpoint, tmp_path, status):
    elsewhere = {"Location": "/elsewhere"}
    endpoint.script = lambda request: (status, elsewhere, f"wrong key {endpoint.key}")
    result, _ = alone(tmp_path)
    assert f"HTTP {status}: wrong key [key]" in result.errors[0].message
    assert len(endpoint.requests) == 1
    assert endpoint.key not in (tmp_path / "session.jsonl").read_text()


def test_options_shape_the_request(endpoint, tmp_path, monkeypatch):
    monkeypatch.setenv("TEAMCOLLAB_LLM_LAB_URL", endpoint.environment["TEAMCOLLAB_LLM_URL"])
    extra = {"max_tokens": None, "seed": 5}
    alone(tmp_path, endpoint="lab", model="m", instructions="Be terse.", extra=extra)
    [request] = endpoint.requests
    assert "Authorization" not in request.headers
    assert "Be terse." in request.briefing
    assert set(request.body) == {"model", "messages", "response_format", "seed"}


@pytest.mark.parametrize("url", ["", "localhost:8080", "http://user:secret@127.0.0.1/v1"])
def test_without_an_endpoint_it_is_refused_before_play(monkeypatch, url):
    monkeypatch.setenv("TEAMCOLLAB_LLM_URL", url)
    with pytest.raises(InputError, match="set TEAMCOLLAB_LLM_URL") as refusal:
        run_session("quick", 1, "llm")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("scenario", "settings", "names"),
    [
        ("paper", {}, {}),
        ("paper", {"words": {"object": "drum", "robot": "drone", "dangerous": "hot"}}, {}),
        ("blocks", {}, {"kind": "red block", "verb": "carry"}),
        ("rescue", {}, {"kind": "rock", "verb": "clear", "room": "gym"}),
    ],
)
def test_every_offered_sentence_can_be_said(scenario, settings, names):
    phrases = Phrasebook(load_scenario(scenario, settings), "A")
    for text in phrases.sentences:
        own = {"kind": "victim"} if scenario == "rescue" and "get " in text.lower() else {}
        number = 2 if "points" in text else 1
        choice = Sentence(sentence=text, object=7, number=number, robot="A", to="B", **names | own)
        assert phrases.message(choice).to == "B"


@pytest.mark.acceptance
def test_live_play_goes_on_during_a_call_built_in_or_remote(endpoint, tmp_path):
    endpoint.script = endpoint.hang
    server = Server(tmp_path / "data", env=endpoint.environment)
    try:
        session = server.create(["llm", "remote"], "quick")
        command = [TEAMCOLLAB, "fleet", "--team", "llm", "--token", session["seats"][1]["url"]]
        with subprocess.Popen(command, env=clean_environment(**endpoint.environment)) as fleet:
            try:
                eventually(lambda: len(endpoint.requests) == 2)
                asked_at = server.info(session)["tick"]
                server.wait_for(session, lambda info: info["tick"] > asked_at + 10)
                endpoint.released.set()
                result = server.wait_for(session, lambda info: info["result"])["result"]
            finally:
                fleet.kill()
    finally:
        server.stop()
    assert [robot["counts"]["llm_calls"] for robot in result["robots"]] == [1, 1]
    path = server.recording(session)
    assert {n["robot"] for n in records(path, "note") if n["kind"] == "llm_reply"} == {"A", "B"}
    assert endpoint.key not in path.read_text() + server.log + json.dumps(result)
    assert verify(path).outcome == "match"
