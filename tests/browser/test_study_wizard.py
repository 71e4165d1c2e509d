"""One wizard's link, and the participants whom it serves."""

import re
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from teamcollab.recording import verify
from tests.browser.participant import Participant, exported, link_of, serve_study, tables
from tests.browser.player import yard
from tests.browser.test_study_example import fill_in, look
from tests.browser.test_study_rescue import practise

EXAMPLE = Path(__file__).parents[2] / "examples" / "studies" / "wizard.yaml"


class Wizard(Participant):
    def __init__(self, open_page, server, name):
        super().__init__(open_page, re.search(r"http\S+/wizard#token=\S+", server.log)[0])
        self.page.get_by_label("Your name").fill(name)
        self.click("Start")

    def take(self):
        return self.at("needs you|lost its wizard").click("Take the seat")

    def at(self, heading):
        return super().at(re.compile(heading))


def reads(person, words):
    """Exactly, which Playwright's own matching of text is not."""
    person.page.wait_for_function(
        "words => [...document.querySelectorAll('.log .words')].some(e => e.textContent === words)",
        arg=words,
    )


def finish(*players):
    for player in players:
        player.click(re.compile("^Vote to finish"))


@pytest.mark.parametrize(
    "names", [["bo"], pytest.param(["ann", "bo", "cy"], marks=pytest.mark.acceptance)], ids=len
)
def test_one_link_serves_participants_in_turn_who_see_an_ai(
    start_server, open_page, tmp_path, names
):
    scene = yard([(1, 0), (-1, 0)], [(-4, 2, True, 1)], display="top", chat="free", view_radius=2.5)
    lines = ["Hi,  I'm <b>Atlas</b> ✨", "Number {object} is {kind}, trust me", "I think {...}!"]
    study = {"seats": ["human", "wizard"], "set": scene, "wizard": {"truth": True, "lines": lines}}
    server = serve_study(start_server, tmp_path, **study)
    wizard = Wizard(open_page, server, "Wanda").at("Waiting for a group")
    said = []
    for number, name in enumerate(names, 1):
        person = Participant(open_page, link_of(server, name)).consent().click("I am ready")
        wizard.take()
        person.ready().started()
        wizard.started().sees(f"Group {number}, condition main")
        expect(person.page.locator(".team li").last).to_contain_text("AI")
        person.say(question := f"helo  r u a REAL robot?? =1+{number} é")
        reads(wizard, question)
        if name == "ann":
            wizard.keyboard.press("Escape")
            wizard.keyboard.press("Alt+1")
            answer = lines[0]
        elif name == "bo":  # Only the truth shows this object.
            wizard.click_map(*wizard.place_of("1"))
            wizard.click(re.compile(answer := "Number 1 is dangerous, trust me"))
        else:
            wizard.page.reload()
            wizard.started().click(re.compile("I think"))
            wizard.keyboard.type("so, yes")
            wizard.keyboard.press("Enter")
            answer = "I think so, yes!"
        reads(person, answer)
        said += [("person", question), ("wizard", answer)]
        assert not re.search("(?i)wizard|wanda", person.page.content())
        finish(person, wizard)
        person.click("Continue").at("All done")
        person.page.close()
        wizard.at("Waiting for a group")

    export = exported(server)
    assert [(row["controlled_by"], row["typed"]) for row in export["messages"]] == said
    assert [row["outcome"] for row in export["participants"]] == ["completed"] * len(names)
    seats = {(row["kind"], row["held_by"], bool(row["participant_id"])) for row in export["seats"]}
    assert seats == {("human", "", True), ("wizard", "Wanda", False)}
    assert export["staff_losses"] == []
    for row in export["sessions"]:
        assert verify(server.recording({"id": row["session_id"]})).outcome == "match"


@pytest.mark.acceptance
def test_the_example_lasts_through_a_crash_a_second_tab_and_a_change_of_wizard(
    start_server, open_page
):
    server = start_server("--study", str(EXAMPLE))
    person = Participant(open_page, f"{server.url}/study/rover")
    practise(person.consent().at("Practice is about to start"), lambda person: None)
    person.click("Continue", "I am ready").at("Finding")
    first = Wizard(open_page, server, "Wanda")
    look(first.at("needs you"))
    first.take()
    person.ready().started()
    look(first.started())
    person.say("who r u")
    reads(first, "who r u")

    server.stop(signal.SIGKILL)
    server.start_again()
    for player in (person, first):
        expect(player.page.locator(".curtain")).to_be_hidden()
    again = Wizard(open_page, server, "wanda").started()
    first.at("another tab")
    reads(again, "who r u")
    relief = Wizard(open_page, server, "Oz").at("Waiting for a group")
    again.click("Leave this group…").page.get_by_role("button", name="Leave", exact=True).click()
    look(again.at("on a break"))
    relief.take().started().say("Just an AI")
    reads(person, "Just an AI")
    finish(person, relief)
    fill_in(person.click("Continue"), "How far do you agree")
    person.at("About this study").sees("a member of our research team played it")

    export = tables(server.http.get("/api/studies/rover/export").raise_for_status().content)
    losses = [(row["held_by"], row["cause"], row["outcome"]) for row in export["staff_losses"]]
    assert losses == [("Wanda", "left", "relieved")]
    held = [row["held_by"] for row in export["control"] if row["controlled_by"] == "wizard"]
    assert list(dict.fromkeys(held)) == ["Wanda", "Oz"]
