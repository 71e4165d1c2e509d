"""Who a browser is taken for, and the ways back for someone who has changed theirs."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.participant import API, Participant, serve_study

pytestmark = pytest.mark.acceptance

LOBBY = "Ready to join a team?"
ASKED_FOR_CODE = "Did you begin in another browser?"


def beside(person, url):
    """Another tab of the same browser."""

    def open_tab(url, **_):
        page = person.page.context.new_page()
        page.goto(url)
        return page

    return Participant(open_tab, url)


def return_code(person):
    return person.page.locator(".return-note code").inner_text()


def type_code(person, code):
    person.page.get_by_label("Return code").fill(code)
    return person.click("Go on")


def test_another_browser_needs_the_return_code_once(start_server, tmp_path, open_page):
    server = serve_study(start_server, tmp_path, ids={"parameter": "SONA_ID"})
    link = f"{server.url}/study/pilot?SONA_ID="
    home = Participant(open_page, link + "71").consent().at(LOBBY)
    code = return_code(home)
    other = Participant(open_page, link + "71").at(ASKED_FOR_CODE)
    type_code(other, "AAAA-AAAA-AAAA").sees("does not belong with this link")
    assert serious_accessibility_faults(other.page) == []
    home.at(LOBBY)
    type_code(other, code.lower()).at(LOBBY)
    home.at("The study is open in another tab")
    beside(other, link + "72").consent().at(LOBBY)
    other.page.reload()
    assert return_code(other.at(LOBBY)) == code
    beside(other, link + "%SURVEY_CODE%").at("This link is incomplete")


def test_in_a_lab_each_tab_shows_its_id_and_resumes_as_itself(start_server, tmp_path, open_page):
    server = serve_study(start_server, tmp_path, ids={"generate": True})
    link = f"{server.url}/study/pilot"
    first = Participant(open_page, link).consent().at(LOBBY)
    named = beside(first, link + "?PROLIFIC_PID=ann").consent().at(LOBBY)
    mover = Participant(open_page, link).consent().at(LOBBY)
    rows = server.http.get(API).json()["participants"]

    def is_shown_as(person, row):
        person.page.reload()
        assert return_code(person.at(LOBBY)) == row["return_code"]
        if row["recruitment_id"] is None:
            expect(person.page.get_by_title("Your participant id")).to_have_text(row["id"])

    for person, row in zip((first, named, mover), rows, strict=True):
        is_shown_as(person, row)
    moved = Participant(open_page, link).click("I began on another computer")
    type_code(moved, return_code(mover)).at(LOBBY)
    is_shown_as(moved, rows[2])
    returned = [beside(first, f"{link}#return={row['return_code']}").at(LOBBY) for row in rows[1:]]
    for person, row in zip((first, *returned), rows, strict=True):
        is_shown_as(person, row)
    returned[1].click("Withdraw", "Withdraw and erase my data")
    returned[1].click("Clear this computer for the next participant").at("Before you begin")
    is_shown_as(first, rows[0])


def test_the_researcher_lets_someone_back_in(start_server, tmp_path, open_page):
    server = serve_study(start_server, tmp_path)
    link = f"{server.url}/study/pilot?PROLIFIC_PID=ann"
    Participant(open_page, link).consent().at(LOBBY).page.close()
    ann = Participant(open_page, link).at(ASKED_FOR_CODE)
    console = open_page(server.link)
    console.get_by_role("link", name="pilot").click()
    console.get_by_role("button", name="Return link of").click()
    assert serious_accessibility_faults(console) == []
    ann.page.goto(console.get_by_role("dialog").locator(".command").inner_text())
    ann.at(LOBBY).page.goto(link)
    ann.at(LOBBY)
