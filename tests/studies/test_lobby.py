"""Groups, conditions and lab mode, on one server with a small study for each test."""

import asyncio
import json
import re
from collections import Counter

import pytest

from teamcollab.recording import read_recording
from teamcollab.studies import tables
from tests.studies.lab import BARE, Lab
from tests.studies.participant import TurnedAway, walk_together

SOLO = BARE | {"seats": ["human", "idle"]}
TWO_WAYS = {"conditions": {"near": {"set": {"reach": 1}}, "far": {"set": {"reach": 2}}}}
DISGUISED = BARE | {
    "label_ai": False,
    "lobby": {"disguise_s": 0.5},
    "conditions": {"people": {}, "machine": {"seats": ["human", "tempdiv"]}},
}
OWN_CONTROLLER = """
from teamcollab.controllers import Controller
from teamcollab.protocol import Say

class Greeter(Controller):
    def act(self, observation):
        return [Say("Made at home.")]
"""
STUDIES = {
    "pairs": BARE | {"limits": {"hidden_s": 0.2}},
    "released": BARE | {"tutorial": {"skills": ["move"]}, "lobby": {"timeout_s": 0.3}},
    "filled": BARE
    | {
        "roles": {"b": "scout"},
        "lobby": {"timeout_s": 0.3, "on_timeout": "fill", "fill_with": "idle"},
    },
    "capped": SOLO | TWO_WAYS | {"assignment": {"cap": 2}, "seeds": [7, 8]},
    "within": SOLO | TWO_WAYS | {"assignment": {"design": "within"}, "seeds": [7, 8]},
    "lab": BARE
    | TWO_WAYS
    | {"lobby": {"groups": "experimenter", "hold_start": True, "fill_with": "idle"}},
    "disguised": DISGUISED,
    "own": BARE | {"conditions": {"overconfident": {"seats": ["human", "mine.py:Greeter"]}}},
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lobby")
    (folder / "mine.py").write_text(OWN_CONTROLLER)
    running = Lab(folder, **STUDIES)
    yield running
    running.close()


@pytest.fixture
def arrive(visit):
    async def in_the_lobby(study, id, ready=True):
        tab = await visit(study, id)
        await tab.walk("lobby")
        await tab.do("ready", {"ready": ready})
        return tab

    return in_the_lobby


def header(lab, session):
    return read_recording(lab.server.recording({"id": session})).header


async def test_only_those_present_and_ready_count_and_a_latecomer_joins_the_next(lab, arrive):
    await arrive("pairs", "unready", ready=False)
    left = await arrive("pairs", "left")
    await left.close()
    await lab.until("pairs", lambda study: not study["participants"][1]["connected"])
    elsewhere = await arrive("pairs", "elsewhere")
    await elsewhere.sees("lobby", ready=True)
    await elsewhere.do("attention", {"hidden": True, "idle": False})
    await elsewhere.sees("lobby", ready=False)

    ann, bob, late = [await arrive("pairs", id) for id in ("ann", "bob", "late")]
    await asyncio.gather(ann.sees("round"), bob.sees("round"), late.sees("lobby", ready=True))
    assert not (await left.open()).step["ready"]
    await left.do("ready", {"ready": True})
    teams = [set(group["members"]) for group in lab.detail("pairs")["groups"]]
    assert teams == [{ann.id, bob.id}, {late.id, left.id}]


async def test_a_lobby_that_times_out_during_someones_tutorial_hangs_nobody(lab, visit):
    learner, quick = await visit("released", "learner"), await visit("released", "quick")
    await learner.walk("tutorial")
    await learner.sees("tutorial")
    assert (await quick.walk())["outcome"] == "lobby_timed_out"
    assert (learner.key, lab.detail("released")["groups"]) == ("tutorial", [])
    assert (await learner.walk())["outcome"] == "lobby_timed_out"
    assert all(row.lobby_wait_s >= 0.3 for row in lab.rows(tables.participants, study="released"))


async def test_a_time_out_may_fill_the_seats_with_ai(lab, visit):
    assert (await (await visit("filled", "alone")).walk())["outcome"] == "completed"
    (group,) = lab.detail("filled")["groups"]
    filler = header(lab, group["sessions"][0]).seats["B"]
    assert (group["filled"], filler.controller, filler.role) == (True, "idle", "scout")


async def test_the_cap_holds_and_an_excluded_groups_place_reopens(lab, visit, arrive):
    surplus = await arrive("capped", "surplus", ready=False)
    tabs = [await arrive("capped", f"p{n}") for n in range(4)]
    await asyncio.gather(*(tab.sees("round") for tab in tabs))
    await surplus.sees("end", outcome="lobby_timed_out")
    with pytest.raises(TurnedAway, match="full"):
        await visit("capped", "too-late")
    sessions = lab.rows(tables.sessions, study="capped")
    assert Counter((each.condition, each.seed) for each in sessions) == {
        (condition, seed): 1 for condition in ("near", "far") for seed in "78"
    }

    lab.post("capped/groups/capped-1/exclude", reason="asleep").raise_for_status()
    await tabs[0].sees("end", outcome="team_broke_up")
    await (await arrive("capped", "substitute")).sees("round")
    first, second = (lab.rows(tables.sessions, group_id=f"capped-{n}")[0] for n in (1, 5))
    assert (second.condition, second.seed) == (first.condition, first.seed)
    assert first.id not in [each["id"] for each in lab.unfinished_sessions()]

    cells = lab.post("capped/participants/p1/exclude").json()["cells"]
    await tabs[1].sees("end", outcome="screened_out")
    assert sorted((cell["groups"], cell["excluded"]) for cell in cells) == [(1, 1), (2, 1)]


async def test_a_within_design_plays_every_condition_in_balanced_orders(lab, visit):
    await walk_together(await visit("within", "ann"), await visit("within", "bob"))
    played = {
        tuple((each.scenario.reach, each.seed) for each in (header(lab, s) for s in g["sessions"]))
        for g in lab.detail("within")["groups"]
    }
    assert played == {((1, "7"), (2, "8")), ((2, "7"), (1, "8"))}


async def test_in_a_lab_the_experimenter_forms_groups_and_starts_them(lab, arrive):
    ann, bob, cat = [await arrive("lab", id) for id in ("ann", "bob", "cat")]
    await arrive("lab", "unready", ready=False)
    await ann.sees("lobby", ready=True, seconds_left=None)
    for people, status in [("ann bob cat", 422), ("ann ann", 422), ("ann unready", 409)]:
        assert lab.post("lab/groups", participants=people.split()).status_code == status
    assert lab.detail("lab")["groups"] == []

    lab.post("lab/groups", participants=[cat.id, ann.id], cell="far").raise_for_status()
    await cat.sees("wait", waiting_for="experimenter")
    lab.change("lab", hold_start=False)
    lab.post("lab/groups", participants=[bob.id]).raise_for_status()
    assert (await bob.walk())["outcome"] == "completed"
    held, filled = lab.detail("lab")["groups"]
    assert (held["cell"], held["sessions"]) == ("far", [])
    assert (filled["cell"], filled["filled"]) == ("near", True)

    lab.post("lab/groups/lab-1/start").raise_for_status()
    assert (await (await cat.join_round()).got("welcome"))["robot"] == "A"
    assert lab.post("lab/groups/lab-2/hold").status_code == 409


async def test_nothing_sent_tells_a_hidden_ai_from_a_person(lab, arrive):
    lone = await arrive("disguised", "p0")
    await lab.until("disguised", lambda study: study["participants"][0]["ready"])
    tabs = [lone, *[await arrive("disguised", f"p{n}") for n in (1, 2, 3)]]
    study = await lab.until("disguised", lambda study: len(study["groups"]) >= 2)
    by_id = {tab.id: tab for tab in tabs}
    teams = {group["cell"]: [by_id[id] for id in group["members"]] for group in study["groups"]}

    await teams["machine"][0].sees("round")
    (session,) = lab.rows(tables.sessions, study="disguised", condition="machine")
    assert lab.server.info(session._mapping)["holds"] == ["disguise"]

    async def all_that_is_sent(tab):
        player = await tab.join_round()
        await player.got("state", lambda state: state["tick"] > 0)
        steps = {view["step"]["kind"]: view for view in tab.views}
        steps["lobby"]["step"].pop("ready")
        lobbies = player.received["lobby"]
        sent = [steps, player.received["welcome"], lobbies[0], lobbies[-1]]
        text = json.dumps(sent).replace(tab.id, "").replace(tab.resume, "")
        return re.sub(r'"(token|return_code|seconds_left)": [^,}]+', "", text)

    people, _, machine = await asyncio.gather(
        *map(all_that_is_sent, teams["people"] + teams["machine"])
    )
    assert people == machine
    waits = [row.lobby_wait_s for row in lab.rows(tables.participants, study="disguised")]
    assert min(wait for wait in waits if wait) >= 0.1


async def test_a_users_own_controller_plays_and_is_labelled_but_not_named(lab, arrive):
    tab = await arrive("own", "ann")
    player = await tab.join_round()
    assert (await player.event("heard"))["text"] == "Made at home."
    assert (await player.got("welcome"))["scenario"]["team"][1]["kind"] == "controller"
    assert not re.search(
        "(?i)overconfident|greeter|paper", json.dumps([tab.views, player.received])
    )
    (frozen,) = lab.rows(tables.definitions, study="own")
    assert list(frozen.plan["code"]) == ["mine.py:Greeter"]
