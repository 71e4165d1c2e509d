"""The console's Report button."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.participant import API, Participant, link_of, serve_study
from tests.browser.researcher import button

FAILS = """
from teamcollab.controllers import Controller

class Fails(Controller):
    def act(self, observation):
        raise RuntimeError("broken")
"""


@pytest.mark.acceptance
def test_one_click_opens_a_report_with_a_real_rounds_fault(start_server, tmp_path, open_page):
    (tmp_path / "fails.py").write_text(FAILS)
    server = serve_study(start_server, tmp_path, seats=["human", "fails.py:Fails"])
    ann = Participant(open_page, link_of(server, "annabel"))
    ann.consent().click("I am ready").ready().started()
    console = open_page(server.link)
    console.get_by_role("link", name="pilot").first.click()
    (session,) = server.http.get("/api/sessions").json()["sessions"]
    expect(console.get_by_text("RuntimeError").first).to_be_visible()
    server.http.post(f"/api/sessions/{session['id']}/end").raise_for_status()
    ann.at("The game is over")

    with console.expect_popup() as opened:
        button(console, "Report").click()
    page = opened.value
    expect(page.get_by_role("heading", name="pilot so far")).to_be_visible(timeout=120_000)
    page.reload()
    expect(page.locator("details.warning", has_text="Failed controllers")).to_contain_text(
        re.compile(rf"{session['id']}\s*B \(.*\) stopped at \d+ s")
    )
    assert page.locator("img").first.evaluate("image => image.naturalWidth") > 0
    assert page.locator("main").evaluate("main => getComputedStyle(main).maxWidth") != "none"
    assert "annabel" not in page.content()
    assert serious_accessibility_faults(page) == []
    assert not list(server.data.glob(".export*"))

    assert server.http.post(f"{API}/report", headers={"Authorization": ""}).status_code == 401
    assert server.http.get("/report?key=wrong").status_code == 404
