"""One server holds a small study for each test."""

import asyncio
import json

import pytest

from teamcollab.recording import verify
from teamcollab.studies import tables
from tests.studies.lab import BARE, WHOLE, Lab, eventually
from tests.studies.participant import LAPTOP, TurnedAway, walk_together

SOLO = WHOLE | {"seats": ["human", "idle"], "tutorial": False, "rounds": 1}
STUDIES = {
    "whole": WHOLE
    | {"endings": {"completed": {"code": "DONE", "redirect": "https://x.test/?c={code}&p={id}"}}},
    "solo": SOLO,
    "named": SOLO | {"ids": {"parameter": "sona", "keep": "wave"}},
    "generated": SOLO | {"ids": {"generate": True}},
    "closing": SOLO,
    "leaving": SOLO | {"limits": {"away_s": 0.3}},
    "dozing": SOLO | {"limits": {"idle_s": 0.3}},
    "slow-learner": WHOLE | {"tutorial": {"time_limit_s": 1}},
    "erasing": WHOLE | {"tutorial": False, "rounds": 1},
    "previewed": WHOLE | {"conditions": {"plain": {}, "bare": {"show": {"hints": False}}}},
    "fragile": BARE | {"dropouts": {"policy": "end", "grace_s": 0}, "debrief": "It was a test."},
    "short": BARE | {"dropouts": {"grace_s": 0.2}},
    "sturdy": BARE | {"rounds": 2, "dropouts": {"grace_s": 0.2}},
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    running = Lab(tmp_path_factory.mktemp("path"), **STUDIES)
    yield running
    running.close()


async def test_two_people_go_from_the_link_to_their_code(lab, visit):
    ann, bob = await visit("whole", "ann&co", STUDY_ID="s1", junk="x"), await visit("whole", "bob")
    endings = await walk_together(ann, bob)
    assert [ending["code"] for ending in endings] == ["DONE", "DONE"]
    assert endings[0]["redirect"] == "https://x.test/?c=DONE&p=ann%26co"
    assert list(dict.fromkeys(view["key"] for view in ann.views)) == [
        *("consent", "device", "tutorial", "before:about", "lobby"),
        *("round-1", "round-1:after", "round-2", "round-2:after", "debrief", "end"),
    ]
    answers = lab.rows(tables.answers, participant_id=ann.id)
    assert {(a.survey, a.round, a.question, a.value) for a in answers} == {
        ("about", None, "age", 30),
        ("after", 1, "fun", 4),
        ("after", 2, "fun", 4),
    }
    (identity,) = lab.rows(tables.identities, participant_id=ann.id)
    assert identity.parameters == {"PROLIFIC_PID": "ann&co", "STUDY_ID": "s1"}
    detail = lab.detail("whole")
    assert {row["reached"] for row in detail["funnel"]} == {2}
    assert [(g["status"], len(g["sessions"])) for g in detail["groups"]] == [("finished", 2)]
    assert (await visit("whole", " ANN&CO ", resume=ann.resume)).step == endings[0]


async def test_nothing_is_stored_before_consent(lab, visit):
    tab = await visit("solo", "undecided")
    assert await tab.ask("device", LAPTOP) == "wrong_step"
    assert not lab.rows(tables.identities, recruitment_id="undecided")


async def test_a_second_tab_resumes_with_the_answers_and_tells_the_first(lab, visit):
    first = await visit("solo", "twice")
    await first.walk("before:about")
    await first.answer(age=41, remarks="oops")
    await first.answer(remarks=None)
    second = await visit("solo", "twice", resume=first.resume)
    assert (second.id, second.step["answers"]) == (first.id, {"age": 41})
    assert [row.value for row in lab.rows(tables.answers, participant_id=first.id)] == [41]
    await asyncio.wait_for(first.replaced.wait(), 45)
    with pytest.raises(TurnedAway, match="replaced"):
        await first.open()


async def test_requests_may_be_repeated_but_no_step_is_jumped(lab, visit):
    tab = await visit("solo", "hasty")
    await tab.walk("before:about")
    await tab.do("consent")
    await tab.do("device", LAPTOP)
    assert await tab.ask("next", {"step": tab.key}) == "refused"
    assert await tab.ask("next", {"step": "debrief"}) == "wrong_step"
    assert await tab.ask("skip", {"step": tab.key}) == "refused"
    await tab.take_step()
    await tab.do("next", {"step": "before:about"})
    assert await tab.ask("next", {"step": "lobby"}) == "wrong_step"
    assert (await tab.open()).key == "lobby"


async def test_bad_requests_are_refused_and_store_nothing(lab, visit):
    tab = await visit("solo", "clumsy")
    await tab.walk("before:about")
    too_deep = json.loads("[" * 21 + "]" * 21)
    for question, value in [("nope", 1), ("age", "x" * 50_001), ("age", too_deep)]:
        given = {"step": tab.key, "question": question, "value": value}
        assert await tab.ask("answer", given) == "refused"
    for event, data in [("answer", "age"), ("ready", {"ready": "yes"}), ("dance", None)]:
        assert await tab.ask(event, data) == "malformed"
    assert not lab.rows(tables.answers, participant_id=tab.id)
    assert "rate_limited" in await asyncio.gather(*(tab.ask("echo") for _ in range(600)))


async def test_answers_sent_without_waiting_are_stored_in_order(lab, visit):
    tab = await visit("solo", "typist")
    await tab.walk("before:about")
    await asyncio.gather(*(tab.answer(age=age) for age in range(40)))
    assert [row.value for row in lab.rows(tables.answers, participant_id=tab.id)] == [39]


async def test_a_failed_device_check_may_be_tried_again_or_given_up(lab, visit):
    tab = await visit("solo", "phone")
    await tab.walk("device")
    phone = LAPTOP | {"width": 400, "keyboard": False}
    await tab.do("device", phone)
    await tab.until(lambda: len(tab.step["problems"]) == 2)
    await tab.do("device", phone | {"give_up": True})
    await tab.sees("end", outcome="screened_out", debrief=None)


async def test_a_screening_rule_ends_the_path_with_its_own_code(lab, visit):
    tab = await visit("solo", "minor")
    await tab.walk("before:about")
    await tab.answer(age=17)
    await tab.next()
    codes = {row["outcome"]: row["code"] for row in lab.detail("solo")["outcomes"]}
    assert len(set(codes.values())) == 6
    assert tab.step["code"] == codes["screened_out"]
    assert await lab.outcome_of(tab) == ("screened_out", "about: age")


async def test_a_tutorial_must_be_passed_in_time(lab, visit):
    tab = await visit("slow-learner", "slow")
    await tab.walk("tutorial")
    token = (await tab.sees("tutorial"))["token"]
    assert await tab.ask("next", {"step": "tutorial"}) == "wrong_step"
    await tab.sit_down(token)
    await tab.sees("end", outcome="screened_out")


@pytest.mark.parametrize(
    ("study", "parameters", "code"),
    [
        ("solo", {}, "missing_id"),
        ("solo", {"PROLIFIC_PID": "{{%PROLIFIC_PID%}}"}, "missing_id"),
        ("solo", {"assignmentId": "ASSIGNMENT_ID_NOT_AVAILABLE"}, "missing_id"),
        ("solo", {"PROLIFIC_PID": "x" * 201}, "bad_auth"),
        ("solo", {"PROLIFIC_PID": "a\0b"}, "bad_auth"),
        ("solo", {"preview": "guess"}, "no_study"),
        ("named", {"PROLIFIC_PID": "a"}, "missing_id"),
        ("other", {"PROLIFIC_PID": "a"}, "no_study"),
    ],
)
async def test_a_link_without_a_usable_id_is_turned_away(visit, study, parameters, code):
    with pytest.raises(TurnedAway, match=code):
        await visit(study, **parameters)


async def test_ids_come_from_mturk_or_any_named_parameter(lab, visit):
    for study, query in [("solo", {"workerId": "A1"}), ("named", {"SONA": "77", "wave": "2"})]:
        await (await visit(study, **query)).walk("device")
    assert lab.rows(tables.identities, recruitment_id="A1")
    assert lab.rows(tables.identities, study="named")[0].parameters == {"sona": "77", "wave": "2"}


async def test_a_lab_gets_generated_ids_that_resume_in_the_same_browser(visit):
    first, second = await visit("generated"), await visit("generated")
    before_consent = first.resume
    await walk_together(first, second, to="device")
    assert first.id != second.id
    assert (await visit("generated", resume=before_consent)).id == first.id


async def test_a_closed_study_keeps_those_who_have_begun(lab, visit):
    early, reading = await visit("closing", "early"), await visit("closing", "reading")
    await early.walk("device")
    lab.change("closing", open=False)
    with pytest.raises(TurnedAway, match="closed"):
        await visit("closing", "late")
    assert await reading.ask("consent") == "refused"
    assert (await (await early.open()).walk())["outcome"] == "completed"


async def test_someone_who_walks_away_still_gets_an_outcome(lab, visit):
    gone, done = await visit("leaving", "gone"), await visit("leaving", "done")
    asleep = await visit("dozing", "asleep")
    await asyncio.gather(gone.walk("lobby"), done.walk("debrief"), asleep.do("consent"))
    await asyncio.gather(gone.close(), done.close())
    assert await lab.outcome_of(gone) == ("abandoned", "left and did not come back")
    assert await lab.outcome_of(done) == ("completed", "left before the last page")
    await asleep.sees("end", outcome="abandoned")
    assert (await gone.open()).step["code"]


async def test_a_team_that_breaks_up_tells_the_leaver_from_the_left(lab, visit):
    stays, leaves = await visit("fragile", "stays"), await visit("fragile", "leaves")
    await walk_together(stays, leaves, to="round-1")
    player, _ = await stays.join_round(), await leaves.join_round()
    await player.got("state", lambda state: state["tick"] > 0)
    await leaves.close()
    await stays.sees("end", outcome="team_broke_up", debrief="It was a test.")
    assert await lab.outcome_of(leaves) == ("abandoned", "left during a round")


async def test_a_teammate_who_never_sits_down_holds_nobody_up(lab, visit):
    stays, leaves = await visit("sturdy", "stays"), await visit("sturdy", "leaves")
    await walk_together(stays, leaves, to="round-1")
    await leaves.close()
    assert (await stays.walk())["outcome"] == "completed"
    assert await lab.outcome_of(leaves) == ("abandoned", "missed a round")


async def test_a_dropout_from_the_last_task_has_not_completed(lab, visit):
    stays, leaves = await visit("short", "stays"), await visit("short", "leaves")
    await walk_together(stays, leaves, to="round-1")
    player, _ = await stays.join_round(), await leaves.join_round()
    await player.got("state", lambda state: state["tick"] > 0)
    await leaves.close()
    assert (await stays.walk())["outcome"] == "completed"
    assert await lab.outcome_of(leaves) == ("abandoned", "left during a round")


async def test_withdrawal_erases_answers_id_and_chat_but_not_a_teammates(lab, visit):
    quits, stays = await visit("erasing", "secret-id"), await visit("erasing", "stays")
    await quits.walk("before:about")
    await quits.answer(remarks="secret remark")
    await walk_together(quits, stays, to="round-1")
    speakers = [await quits.join_round(), await stays.join_round()]
    for player, text in zip(speakers, ["my secret street", "lovely weather"], strict=True):
        await player.got("state", lambda state: state["tick"] > 0)
        await player.act("say", text=text)
        await player.event("said")
    await quits.do("withdraw")
    ending = await quits.sees("end", outcome="withdrew")
    assert (await stays.walk())["outcome"] == "completed"

    (session,) = lab.detail("erasing")["groups"][0]["sessions"]
    recording = lab.server.recording({"id": session})
    await eventually(lambda: "my secret" not in recording.read_text())
    await eventually(lambda: not lab.rows(tables.redactions))
    assert "lovely weather" in recording.read_text()
    assert verify(recording).outcome == "match"
    for path in lab.server.data.rglob("*.*"):
        for secret in (b"secret-id", b"secret remark", b"my secret"):
            assert secret not in path.read_bytes(), path
    assert lab.rows(tables.answers, participant_id=stays.id)
    assert (await visit("erasing", "secret-id")).step["code"] == ending["code"]


async def test_a_late_withdrawal_keeps_the_code_that_was_earned(lab, visit):
    tab = await visit("solo", "regrets")
    earned = (await tab.walk())["code"]
    detail = lab.post("solo/participants/regrets/withdraw").raise_for_status().json()
    *_, debrief, end = detail["funnel"]
    assert (end["reached"], debrief["ended"]) == (detail["completed"], 1)
    await tab.sees("end", outcome="withdrew", code=earned)
    assert not lab.rows(tables.answers, participant_id=tab.id)


async def test_a_preview_shows_any_condition_and_stores_nothing(lab, visit):
    assert "did you mean 'bare'" in lab.post("previewed/preview", condition="bear").text
    token = lab.post("previewed/preview", condition="bare").json()["url"].partition("=")[2]
    tab = await visit("previewed", preview=token)
    while tab.key != "end":
        key = tab.key
        if key == "round-1":
            assert not (await tab.sees("round"))["show"]["hints"]
        if key == "round-2":
            await tab.sees("round")
        await tab.do("skip", {"step": key})
        await tab.until(lambda key=key: tab.key != key)
    assert (tab.step["outcome"], tab.step["code"]) == ("completed", "PREVIEW")
    assert lab.detail("previewed")["consented"] == 0
    assert not lab.rows(tables.sessions, study="previewed")


def test_the_consoles_routes_need_the_admin_token(lab):
    routes = lab.server.http.get("/openapi.json").json()["paths"]
    asked = [(m, path) for path in routes if "/studies" in path for m in routes[path]]
    assert len(asked) >= 12
    for method, path in asked:
        url = path.format(name="solo", id="x", kind="wizard")
        assert (
            lab.server.http.request(method, url, headers={"Authorization": ""}).status_code == 401
        )
    assert lab.post("solo/participants/nobody/exclude").status_code == 404
