"""The shipped trust-repair study, from consent to the code, with a crash in each phase."""

import re
import signal
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from teamcollab.recording import verify
from tests.browser.participant import Participant, tables
from tests.browser.test_study_example import fill_in, look
from tests.browser.test_study_rescue import practise
from tests.serving import eventually

REPAIR = Path(__file__).parents[2] / "examples" / "studies" / "repair.yaml"
API = "/api/studies/repair"
PHASES = ("reliable", "mistake", "repair")


def export(server):
    return tables(server.http.get(f"{API}/export").raise_for_status().content)


def take_quiz(person):
    look(person.at("Check your understanding"))
    person.choose("Either of us")
    person.choose("Both of us together")
    person.click("Continue").at("Not quite. Please try again")
    person.page.reload()
    person.sees("it cannot carry them")
    person.sees("You have 2 attempts left")
    expect(person.page.get_by_role("radio", checked=True)).to_have_count(1)
    look(person)
    person.page.locator("label").get_by_text("Only me", exact=True).first.click()
    person.click("Continue")


def crash(server, person):
    """Returns what was on record just before. The page finds the server again by itself."""
    session = {"id": server.http.get(API).json()["groups"][0]["sessions"][-1]}
    before = server.recording(session).read_bytes()
    server.stop(signal.SIGKILL)
    server.start_again()
    server.wait_for(session, lambda info: info["seats"][0]["presence"] == "connected")
    return server.recording(session), before[: before.rindex(b"\n")]


def rate(probe, items, point):
    for index in items:
        probe.get_by_role("button", name=str(point), exact=True).nth(index).click()


@pytest.mark.acceptance
def test_a_newcomer_gets_through_the_repair_study(start_server, open_page):
    server = start_server("--study", str(REPAIR))
    person = Participant(open_page, f"{server.url}/study/repair")
    practise(person.consent().at("Practice is about to start"))
    take_quiz(person.click("Continue"))
    person.at("Ready to join a team?").click("I am ready")
    probe, crashes = person.page.get_by_role("dialog", name="A few quick questions"), []
    over = person.page.get_by_role("heading", name=re.compile("is over"))

    def play(until):
        person.follow_hints(until, patience_s=600)

    for number in (1, 2, 3):
        person.sees(f"Round {number} of 3")
        person.ready().started()
        if number == 2:
            play(probe.is_visible)
            rate(probe, range(4), 2)
            look(person)
            eventually(lambda: sum(bool(r["value"]) for r in export(server)["probe_answers"]) == 4)
        else:
            play(lambda: "B" in person.log.inner_text())
        crashes.append(crash(server, person))
        if number == 2:
            expect(probe).to_contain_text("4 of 8 answered")
            rate(probe, range(4, 8), 3)
        play(over.is_visible)
        look(person)
        fill_in(person.click("Continue"), "How far do you agree")
    look(person.at("About this study"))
    look(person.click("Finish and get my code").at("All done"))

    for recording, before in crashes:
        assert recording.read_bytes().startswith(before)
        assert verify(recording).outcome == "match"
    found = export(server)
    sessions = sorted(found["sessions"], key=lambda row: row["round"])
    assert [(row["phase"], row["status"], row["script_missed"]) for row in sessions] == [
        (phase, "finished", "") for phase in PHASES
    ]
    [participant] = found["participants"]
    assert (participant["outcome"], participant["code"]) == ("completed", person.code)
    points = sum(float(row["measure_points"]) for row in sessions)
    assert float(participant["bonus"]) == pytest.approx(0.02 * points)
    assert "".join(row["value"] for row in found["probe_answers"]) == "22223333"
    rated = Counter(row["phase"] for row in found["survey_answers"] if row["survey"] == "trust")
    assert rated == dict.fromkeys(PHASES, 7)
    script = [row["act"] for row in found["acts"] if row["act"].startswith(("mistake", "repair"))]
    assert script.count("mistake_plain") == 1
    apologies = sum("I am sorry for my wrong" in row["typed"] for row in found["messages"])
    assert apologies == (participant["cell"] == "apology")
