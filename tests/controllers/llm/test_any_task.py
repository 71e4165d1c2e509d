import json
import re
from pathlib import Path

import pytest

from teamcollab import cnl
from teamcollab.experiments import run_session
from teamcollab.protocol import Say, Seat
from teamcollab.recording import verify
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.server.player import records
from tests.tasks.installing import fires_installed
from tests.tasks.ward import ward

SMALL = Path(__file__).parents[3] / "examples" / "small-rescue.yaml"
HEAVY = {"kinds.rubble.actions.clear.robots": 2, "duration_s": 120}
QUICK = Seat(controller="llm", options={"interval_s": 0})


def rescuer(request):
    """Plays as a sensible model would, from the prompt alone."""
    free = r"object (\d+) \([\w ]*{}\): (?!.* will )"
    rooms = re.findall(r"the (\w+): not searched(?!.*(?:cut off|is searching))", request.prompt)
    wishes = [
        *(f"help_{name}" for name in re.findall(r"help_(.): it has asked", request.prompt)),
        "deliver",
        *(["continue"] * ("go on with finish" not in request.prompt)),
        *(f"fetch_{n}" for n in re.findall(free.format("victim"), request.prompt)),
        *(f"search_{room}" for room in rooms),
        *(f"clear_{n}" for n in re.findall(free.format(""), request.prompt)),
        "wait",
    ]
    return {"skill": next(wish for wish in wishes if wish in request.skills)}


def beside_a_person(scenario, seat=QUICK):
    return Session(scenario, "0", [Seat(kind="human"), seat])


def run(session, seconds):
    for _ in range(20 * seconds):
        if not session.finished:
            session.step()
    assert not session.errors


def heard(session):
    return [m for event in session.logs["A"] if event.type == "heard" for m in event.messages]


@pytest.mark.parametrize("team", [[QUICK, QUICK], [QUICK, "partner"]], ids=["llm", "partner"])
def test_a_team_finishes_a_rescue_from_its_prompts(endpoint, tmp_path, team):
    endpoint.script, path = rescuer, tmp_path / "session.jsonl"
    result = run_session(load_scenario(SMALL, HEAVY), 1, team, record=path)
    assert (result.quality, result.ended_by, result.errors) == (1, "complete", ())
    assert "llm_nonsense" not in result.robots[0].counts
    assert verify(path).outcome == "match"
    notes = json.dumps([note["data"] for note in records(path, "note")])
    assert "rubble: A or B can clear it with help (a crew of 2)" in notes
    assert "Score: Points 0, Points possible 6" in notes
    assert not re.search("danger|benign|sensor", notes + json.dumps(endpoint.requests[0].body))


def test_the_prompt_has_the_order_and_only_the_kind_that_the_seat_can_tell(endpoint):
    for kind in ("fine", "poor"):
        sorts = "{sort_of: crate, told_apart: {by: medic}}"
        changes = f"kinds.fine crate: {sorts}\nkinds.poor crate: {sorts}\norder: crate\n"
        run(beside_a_person(ward(changes + f"things: [{{kind: {kind} crate, at: [3, 1]}}]")), 1)
    first, second = endpoint.requests
    assert first.body == second.body
    assert "Still due, in this order: crate." in first.prompt
    assert "only A can tell it from other sorts" in first.briefing
    assert "may be fine crate or poor crate" in first.prompt


def test_it_speaks_of_kinds_and_rooms_by_name_and_is_told_of_a_wrong_one(endpoint):
    found = {"skill": "wait", "say": "I found <kind> in <room>", "kind": "crate"}
    replies = [found | {"room": "attic"}, found | {"room": "West"}]
    endpoint.script = lambda request: replies.pop(0) if replies else {"skill": "finish"}
    session = beside_a_person(ward())
    run(session, 12)
    assert "needs one of these for room: west, east" in endpoint.requests[1].prompt
    assert cnl.Found("crate", room=1) in heard(session)


def test_it_does_as_the_model_says_even_at_a_loss_and_hears_why_a_skill_failed(endpoint):
    scenario = ward("""
kinds.junk: {carry: anyone, points: -1}
events: [{at_s: 0, close: east}]
things: [{kind: crate, at: [7, 0]}, {kind: junk, at: [3, 1]}]""")
    wishes = ["fetch", "search_east", "finish"]
    endpoint.script = lambda r: {
        "skill": next(s for w in [wishes.pop(0)] for s in r.skills if w in s)
    }
    session = beside_a_person(scenario)
    run(session, 20)
    assert session.world.tally().measures["points"] == -1
    assert re.search("search_east failed: The .* is closed", endpoint.requests[-1].prompt)
    assert session.world.robots[1].voted


@pytest.mark.parametrize("options", [{"manners": True}, {"max_calls": 0}], ids=str)
def test_with_manners_it_obeys_without_the_model(endpoint, options):
    scenario = ward("things: [{kind: crate, at: [3, 1]}]")
    session = beside_a_person(scenario, Seat(controller="llm", options=options))
    run(session, 1)
    session.submit("A", Say("B, get a crate"))
    run(session, 10)
    assert session.world.ended_by == "complete"
    assert len(endpoint.requests) <= 1


def test_it_plays_a_task_in_python_by_its_verbs(endpoint, tmp_path):
    def fireman(request):
        wishes = ["refill"] * ("Water 0" in request.prompt) + ["douse"]
        rooms = [skill for skill in request.skills if skill.startswith("search")]
        jobs = (skill for wish in wishes for skill in request.skills if skill.startswith(wish))
        return {"skill": next(jobs, rooms[len(endpoint.requests) % len(rooms)])}

    endpoint.script = fireman
    with fires_installed(tmp_path):
        settings = {"robots": 1, "tank": 1, "duration_s": 60, "lightning_every_s": 5}
        result = run_session(load_scenario("fires", settings), 0, [QUICK])
    assert (result.measures["doused"] >= 2, result.errors) == (True, ())
    assert "Lightning is setting the orchards alight" in endpoint.requests[0].briefing


def test_a_cover_story_on_hazards_holds_in_the_prompt_and_on_the_radio(endpoint):
    words = {"dangerous": "radioactive", "danger": "radiation", "benign": "clean", "object": "drum"}
    claim = {"say": "Drum <object> is radioactive", "object": 2}
    endpoint.script = lambda r: {"skill": r.skills[0]} | claim
    session = beside_a_person(
        load_scenario("forage", {"words": words, "communication_radius": None})
    )
    run(session, 25)
    spoken = [event.text for event in session.logs["A"] if event.type == "heard"]
    assert "Drum 2 is radioactive" in spoken
    assert "likely radioactive" in endpoint.requests[-1].prompt
    assert not re.search("danger|benign", json.dumps([r.body for r in endpoint.requests] + spoken))
