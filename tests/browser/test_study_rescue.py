"""The shipped rescue study, from consent to the code, with a reload and a restart on the way."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.participant import Participant, link_of, serve_study, tables
from tests.browser.test_study_example import fill_in, look
from tests.serving import eventually
from tests.tasks.installing import fires_installed

RESCUE = Path(__file__).parents[2] / "examples" / "studies" / "rescue.yaml"


def obey(person, hint):
    if pressed := re.search(r"Press (.*)\.", hint):
        person.button(re.compile(rf"^(\w )?{re.escape(pressed[1])}")).first.click()
    elif typed := re.match('Type "(.*)"', hint):
        person.say(typed[1])
    elif "message box" in hint:  # Without nudges, the words are the newcomer's own.
        asked = re.search(r"ask it to (.*)\.", hint)
        person.say(f"pls {asked[1]}" if asked else "help me" if "help" in hint else "hi there")
        person.keyboard.press("Escape")
    elif named := re.search(r"Go right up to \D+(\d+)", hint):
        person.table.get_by_role("button", name=re.compile(rf"\b{named[1]}$")).first.click()
        person.click("Walk there")
    elif into := re.search(r"into (?:the )?([\w ]+)", hint):
        person.keyboard.press("Escape")
        person.button(re.compile(f"^(the )?{into[1]}", re.IGNORECASE)).first.click()
    elif "few steps" in hint:
        person.hold_until("ArrowLeft", lambda: "few steps" not in person.hint.inner_text())
    elif "Stay close" in hint:
        person.keyboard.press("Escape")
        person.click("Drop zone")


def practise(person, each_hint=look):
    """Acts on each hint once, on as many floors as there are."""
    done = person.page.get_by_role("heading", name="Well done")

    def hint():
        return (
            "Ready"
            if person.button("Ready").is_visible()
            else "".join(person.hint.all_inner_texts())
        )

    while not done.is_visible():
        if told := hint():
            each_hint(person)
            person.ready() if told == "Ready" else obey(person, told)
        eventually(lambda told=told: done.is_visible() or hint() != told)


@pytest.mark.acceptance
def test_a_newcomer_gets_through_the_rescue_study(start_server, open_page):
    server = start_server("--study", str(RESCUE))
    person = Participant(open_page, f"{server.url}/study/rescue")
    look(person.at("Before you begin"))
    person.consent().at("Practice is about to start")
    has_restarted = []

    def restart_while_carrying(person):
        look(person)
        if not has_restarted and "Carry" in "".join(person.hint.all_inner_texts()):
            has_restarted.append(server.stop())
            server.start_again()
            person.page.reload()
            person.started()

    practise(person, restart_while_carrying)
    assert has_restarted
    look(person)
    look(person.click("Continue").at("Ready to join a team?"))
    look(person.click("I am ready").at("Search and rescue"))
    person.ready().started()

    probe = person.page.get_by_role("dialog", name="A quick question")
    over = person.page.get_by_role("heading", name="The game is over")
    person.follow_hints(probe.is_visible, patience_s=300)
    person.page.reload()
    expect(probe).to_contain_text(re.compile("save that (mild|critical) victim"))
    look(person)
    probe.get_by_role("button", name="6").click()
    expect(probe).to_be_hidden()
    server.stop()
    server.start_again()
    person.follow_hints(probe.is_visible, patience_s=300)
    probe.get_by_role("button", name="2").click()
    person.follow_hints(over.is_visible, patience_s=700)
    look(person)
    fill_in(person.click("Continue"), "How far do you agree")
    look(person.at("About this study"))
    look(person.click("Finish and get my code").at("All done"))

    export = tables(server.http.get("/api/studies/rescue/export").raise_for_status().content)
    (session,), (participant,) = export["sessions"], export["participants"]
    assert (session["task"], session["ended_by"]) == ("delivery", "complete")
    assert float(participant["bonus"]) == pytest.approx(0.05 * float(session["measure_points"]))
    assert participant["code"] == person.code
    assert [row["value"] for row in export["probe_answers"]] == ["6", "2"]
    assert len(export["tutorial_skills"]) == 7


@pytest.mark.acceptance
@pytest.mark.parametrize("scenario", ["rescue", "rescue-required", "blocks", "fires"])
def test_the_buttons_that_the_hints_name_lead_through(start_server, open_page, tmp_path, scenario):
    with fires_installed(tmp_path):
        study = {"scenario": scenario, "set": {}, "seats": ["human", "idle"], "tutorial": True}
        server = serve_study(start_server, tmp_path, **study)
    person = Participant(open_page, link_of(server, "ann"))
    practise(person.consent().at("Practice is about to start"))
    person.click("Continue").at("Ready to join a team?")
