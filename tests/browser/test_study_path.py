"""Participants in Chromium, from a study's link to their codes and the researcher's tables."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.participant import API, Participant, exported, link_of, serve_study
from tests.browser.player import actions
from tests.browser.slow_link import SlowLink
from tests.serving import eventually

MOOD = {
    "elements": [
        {
            "type": "radiogroup",
            "name": "mood",
            "title": "How do you feel?",
            "choices": ["Calm", "Tense"],
            "isRequired": True,
        },
        {"type": "comment", "name": "remark", "title": "Anything else?"},
    ]
}
SURE = {
    "name": "sure",
    "on": "sensed",
    "freeze": True,
    "timeout_s": 120,
    "questions": [{"name": "how", "text": "How sure are you of object {object}?", "scale": [1, 5]}],
}
#: Safari lets an AudioContext play only if it was made while a click or a key was being handled.
WATCH_SOUND = """{
    window.sound = { madeDuring: [], hasPlayed: false };
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            sound.madeDuring.push(window.event?.type);
        }
    };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        sound.hasPlayed = true;
        start.call(this, when);
    };
}"""


def test_two_people_reach_their_codes_and_the_export_holds_everything_once(
    start_server, tmp_path, open_page
):
    server = serve_study(
        start_server,
        tmp_path,
        {"mood.json": MOOD},
        device=True,
        surveys={"after": ["mood.json"]},
        probes=[SURE],
        debrief="It was about *teams*.",
        endings={"completed": "DONE42"},
    )
    with SlowLink(server.url) as network:
        ann = Participant(open_page, network.via(link_of(server, "ann")), WATCH_SOUND)
        ben = Participant(open_page, link_of(server, "ben"))
        ann.consent().click("I am ready").at("Finding your team")
        ann.sees("You will hear a chime")
        ben.consent().click("I am ready")
        ann.ready()
        assert ann.page.evaluate("sound") == {"madeDuring": ["click"], "hasPlayed": True}
        ben.ready().started()
        ann.started().say("=SUM(1) is just <b>text</b>")
        expect(ben.log).to_contain_text("=SUM(1) is just <b>text</b>")
        ben.say("hello")
        expect(ann.log).to_contain_text("hello")

        ann.page.locator("#draft").blur()
        ann.keyboard.press("1")
        ann.sees("How sure are you of object 1?")
        ben.at("Paused")
        ann.click("4")
        expect(ben.page.get_by_role("heading", name="Paused")).to_be_hidden()
        ben.page.reload()
        expect(ben.log.locator(".utterance")).to_have_count(2)
        for person in (ann, ben):
            person.click("Vote to finish")
        for person in (ann, ben):
            person.at("The game is over").click("Continue")

        ben.choose("Tense")
        eventually(lambda: exported(server)["survey_answers"])
        ben.page.evaluate("sessionStorage.clear()")
        ben.page.reload()
        expect(ben.page.get_by_role("radio", name="Tense")).to_be_checked()
        assert serious_accessibility_faults(ben.page) == []
        ben.choose("Calm")
        ben.click("Continue")

        ann.sees("How do you feel?")
        network.cut()
        ann.sees("Reconnecting")
        ann.choose("Tense")
        ann.page.get_by_role("textbox").press_sequentially("Fun, «très»")
        ann.click("Continue").at("Saving your answers")
        network.mend()

        assert [person.click("Finish and get my code").code for person in (ann, ben)] == [
            "DONE42"
        ] * 2
    ben.page.reload()
    assert ben.code == "DONE42"

    data = exported(server)
    who = {row["participant_id"]: row["recruitment_id"] for row in data["identities"]}

    def column(table, *names):
        rows = data[table]
        return sorted((who[row["participant_id"]], *map(row.get, names)) for row in rows)

    assert column("participants", "outcome") == [("ann", "completed"), ("ben", "completed")]
    assert column("survey_answers", "question", "value") == [
        ("ann", "mood", "Tense"),
        ("ann", "remark", "Fun, «très»"),
        ("ben", "mood", "Calm"),
    ]
    assert column("probe_answers", "question", "value") == [("ann", "how", "4")]
    assert column("messages", "text") == [("ann", "'=SUM(1) is just <b>text</b>"), ("ben", "Hello")]


@pytest.mark.acceptance
def test_a_questionnaire_runs_no_script_and_withdrawal_erases_its_answers(
    start_server, tmp_path, open_page
):
    markup = "<img src='/healthz' onerror='window.ran=1'><a href='javascript:ran=1'>Go</a>"
    (tmp_path / "dot.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg'/>")
    html = f"<p id='echo'>{markup.replace('/healthz', 'dot.svg')} {{word}}</p>"
    form = {
        "navigateToUrl": "/healthz",
        "elements": [
            {"type": "text", "name": "word", "title": "<i>A word</i>"},
            {"type": "html", "name": "echo", "html": html},
        ],
    }
    server = serve_study(
        start_server,
        tmp_path,
        {"form.json": form},
        consent=f"Read **this**: {markup}",
        surveys={"intake": ["form.json"]},
    )
    # The content security policy would hide a fault in the page's own guard.
    ann = Participant(open_page, link_of(server, "ann"), bypass_csp=True)
    ann.sees(f"Read this: {markup}")
    ann.consent().page.get_by_role("textbox", name="<i>A word</i>").fill(f"{markup} typed")
    echo = ann.page.locator("#echo")
    expect(echo).to_contain_text("typed")
    expect(echo.locator("[onerror], [href]")).to_have_count(0)
    ann.click("Continue").at("Ready to join a team?")
    assert ann.page.evaluate("window.ran") is None
    assert len(exported(server)["survey_answers"]) == 1

    again = Participant(open_page, link_of(server, "ann"))
    ann.at("The study is open in another tab")
    again.click("Withdraw", "Withdraw and erase my data").at("You have withdrawn")
    data = exported(server)
    assert [row["code"] for row in data["participants"]] == [again.code]
    assert data["survey_answers"] == data["identities"] == []


@pytest.mark.acceptance
def test_a_condition_takes_the_aids_away_and_a_probe_releases_the_keys(
    start_server, tmp_path, open_page
):
    aids = ["briefing", "hints", "replies", "rings", "team", "beliefs", "score", "clock"]
    server = serve_study(
        start_server,
        tmp_path,
        show=dict.fromkeys(aids, False),
        probes=[SURE | {"freeze": False}],
        instructions="Work **alone**.",
    )
    pair = [Participant(open_page, link_of(server, name)) for name in ("ann", "ben")]
    for person in pair:
        person.consent().click("I am ready")
    for person in pair:
        person.at("The game is about to start").sees("Work alone.")
        person.ready()
    # The seats are dealt at random.
    ann, ben = sorted(pair, key=lambda person: -person.place_of("you")[0])
    expect(ben.page.get_by_role("dialog")).to_be_hidden()
    ben.say("Object 1 is 80% likely to be dangerous. I need help to carry object 1")
    expect(ann.requests).to_contain_text("I need help")
    expect(ann.page.locator(".replies, .team, .opinion, .time, .hint:not(:empty)")).to_have_count(0)
    assert not {"radio", "strength", "sensing"} & set(ann.page.evaluate("drawn.at(-1)"))

    session = {"id": server.http.get(API).json()["groups"][0]["sessions"][0]}
    ann.page.bring_to_front()
    ann.keyboard.down("ArrowRight")
    ann.keyboard.press("1")
    ann.sees("The game goes on meanwhile")

    def speeds():
        return [each["vx"] for each in actions(server, session) if each["type"] == "drive"]

    assert eventually(lambda: speeds()[1:]) == [0]
    assert serious_accessibility_faults(ann.page) == []
    server.command(session, "end")
    expect(ann.at("The game is over").page.get_by_text("Team score")).to_have_count(0)


@pytest.mark.acceptance
def test_text_boxes_totals_and_formulas_are_kept_and_join_their_questions(
    start_server, tmp_path, open_page
):
    hours = {"name": "hours", "cellType": "text", "inputType": "number", "totalType": "sum"}
    form = {
        "calculatedValues": [
            {"name": "week", "expression": "{play-total.hours} * 7", "includeIntoResult": True}
        ],
        "elements": [
            {"type": "radiogroup", "name": "tool", "choices": ["Mouse"], "showOtherItem": True},
            {"type": "matrixdropdown", "name": "play", "rows": ["day"], "columns": [hours]},
        ],
    }
    server = serve_study(start_server, tmp_path, {"f.json": form}, surveys={"before": "f.json"})
    ann = Participant(open_page, link_of(server, "ann")).consent()
    ann.choose("Other (describe)")
    ann.page.locator("textarea").fill("A pen")
    ann.page.get_by_role("spinbutton").fill("2")
    ann.keyboard.press("Tab")
    ann.click("Continue").at("Ready to join a team?")
    export = exported(server)
    answers = {row["question"]: row["value"] for row in export["survey_answers"]}
    extras = {"tool-Comment": "A pen", "play-total": "2", "week": "14"}
    assert answers == {"tool": "other", "play": "2"} | extras
    assert {row["question"] for row in export["questions"]} == answers.keys()


@pytest.mark.acceptance
def test_a_small_window_is_told_what_to_fix(start_server, tmp_path, open_page):
    server = serve_study(start_server, tmp_path, device=True, endings={"screened_out": "SMALL"})
    small = {"width": 600, "height": 400}
    ann, ben = (Participant(open_page, link_of(server, name), viewport=small) for name in "ab")
    ann.consent().at("Something needs fixing first")
    assert serious_accessibility_faults(ann.page) == []
    ann.page.set_viewport_size({"width": 1024, "height": 768})
    ann.click("Check again").at("Ready to join a team?")
    assert ben.consent().click("I cannot fix this: end the study").code == "SMALL"


@pytest.mark.acceptance
def test_a_team_waits_for_someone_who_drops_and_plays_on_when_they_return(
    start_server, tmp_path, open_page
):
    server = serve_study(start_server, tmp_path, dropouts={"grace_s": 1, "policy": "pause"})
    ann, ben = (Participant(open_page, link_of(server, name)) for name in ("ann", "ben"))
    for person in (ann, ben):
        person.consent().click("I am ready")
    ann.ready()
    ben.ready().started().page.close()
    ann.at("Waiting for a teammate")
    assert serious_accessibility_faults(ann.page) == []
    Participant(open_page, link_of(server, "ben")).started().say("hello")
    expect(ann.log).to_contain_text("hello")
    expect(ann.page.locator(".curtain")).to_be_hidden()


@pytest.mark.acceptance
def test_a_stand_in_gives_the_robot_back(start_server, tmp_path, open_page):
    dropouts = {"grace_s": 5, "policy": "replace", "controller": "idle"}
    server = serve_study(start_server, tmp_path, dropouts=dropouts)
    with SlowLink(server.url) as network:
        ann = Participant(open_page, link_of(server, "ann"))
        ben = Participant(open_page, network.via(link_of(server, "ben")))
        for person in (ann, ben):
            person.consent().click("I am ready")
        ann.ready()
        ben.ready().started()
        session = {"id": server.http.get(API).json()["groups"][0]["sessions"][0]}

        def kinds(info):
            return {seat["kind"] for seat in info["seats"]}

        network.cut()
        server.wait_for(session, lambda info: "controller" in kinds(info))
        network.mend()
        server.wait_for(
            session,
            lambda info: (
                {s["presence"] for s in info["seats"]} == {"connected"} and kinds(info) == {"human"}
            ),
        )
        expect(ben.page.locator(".curtain")).to_be_hidden()
        ben.started().say("hello")
        expect(ann.log).to_contain_text("hello")


@pytest.mark.acceptance
def test_an_ending_redirects_once(start_server, tmp_path, open_page, server):
    lobby = {"timeout_s": 1}
    ending = {"code": "LATE", "redirect": f"{server.url}/healthz"}
    (folder := tmp_path / "study").mkdir()
    own = serve_study(start_server, folder, lobby=lobby, endings={"lobby_timed_out": ending})
    ann = Participant(open_page, link_of(own, "ann"))
    ann.consent().click("I am ready").page.wait_for_url("**/healthz")
    ann.page.goto(link_of(own, "ann"))
    assert ann.code == "LATE"
    expect(ann.button("Stay here")).to_be_hidden()


@pytest.mark.acceptance
def test_a_slow_reader_is_told_how_long_their_place_is_kept(start_server, tmp_path, open_page):
    server = serve_study(start_server, tmp_path, limits={"team_s": 150})
    ann, ben = (Participant(open_page, link_of(server, name)) for name in ("ann", "ben"))
    for person in ann, ben:
        person.consent().click("I am ready")
    deadline = re.compile(r"Press Ready within 2:[12]\d to keep your place")
    for person in ann, ben:
        expect(person.page.get_by_text(deadline)).to_be_visible()
    ann.click("Ready")
    expect(ann.page.get_by_text(deadline)).to_have_count(0)
    ben.page.reload()
    expect(ben.page.get_by_text(deadline)).to_be_visible()
