"""People's pages and the console, while hosts and their coordinator come and go."""

import os
import signal

import pytest
from playwright.sync_api import expect

from teamcollab.recording import verify
from tests.browser.chromium import serious_accessibility_faults
from tests.browser.participant import API, Participant, exported, link_of, serve_study
from tests.browser.researcher import button
from tests.hosts.hosts import HOSTS, host_of, hosts
from tests.serving import eventually
from tests.studies.rounds.studies import MOOD

pytestmark = [pytest.mark.acceptance, pytest.mark.timeout(900)]


def test_a_participant_plays_through_a_move_and_two_deaths(start_server, open_page, tmp_path):
    server = serve_study(
        lambda *arguments: start_server(*arguments, *HOSTS),
        tmp_path,
        seats=["human", "idle"],
        probes=[{"name": "mood", "on": "sensed", "timeout_s": 300, "questions": [MOOD]}],
    )
    person = Participant(open_page, link_of(server, "ann")).consent().click("I am ready")
    person.ready().started()
    session = {"id": server.http.get(API).json()["groups"][0]["sessions"][0]}

    def look(page, name):
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)
        assert serious_accessibility_faults(page) == []

    def plays_on(epoch, word):
        server.wait_for(session, lambda info: (info["epoch"], info["status"]) == (epoch, "running"))
        expect(person.page.locator(".curtain")).to_be_hidden()
        person.say(word)
        expect(person.log).to_contain_text(word)
        server.wait_for(session, lambda info: info["seats"][0]["transport"] == "webrtc")

    plays_on(0, "kumquat")
    console, first = open_page(server.link), host_of(server, session)["number"]
    button(console, f"Drain: host {first}").click()
    button(console, f"Move its sessions: host {first}").click()
    look(console, "hosts-move")
    button(console, "Move").click()
    plays_on(1, "quince")
    look(console, "hosts-drained")
    button(console, f"Restart: host {first}").click()
    eventually(lambda: [host["status"] for host in hosts(server)] == ["up", "up"])

    console.goto(f"{server.url}/#session={session['id']}")
    button(console, "Show the truth").click()
    os.kill(host_of(server, session)["pid"], signal.SIGKILL)
    plays_on(2, "medlar")
    expect(console.get_by_role("log")).to_contain_text("medlar")
    console.close()

    server.stop(signal.SIGKILL)
    person.say("loquat")
    expect(person.log).to_contain_text("loquat")
    person.keyboard.press("1")
    expect(person.table.get_by_role("listitem")).to_have_count(1)
    look(person.page, "hosts-no-coordinator")
    server.start_again()
    person.click("well")
    person.page.reload()
    person.started()
    plays_on(2, "sapote")
    server.command(session, "end")
    answers = exported(server)["probe_answers"]
    assert [(row["outcome"], row["value"]) for row in answers] == [("answered", "well")]

    server.http.post(f"{API}/participants/ann/withdraw").raise_for_status()
    eventually(lambda: "medlar" not in server.recording(session).read_text())
    assert verify(server.recording(session)).outcome == "match"
