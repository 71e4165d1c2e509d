"""A failing language model, as the experimenter sees it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.participant import API, Participant, link_of, serve_study
from tests.browser.researcher import button
from tests.controllers.llm.conftest import endpoint  # noqa: F401
from tests.controllers.llm.providers import error


@pytest.mark.acceptance
def test_a_study_and_its_round_show_a_model_that_falters_and_then_stops(
    start_server,
    tmp_path,
    open_page,
    endpoint,  # noqa: F811
):
    endpoint.script = lambda request: error(503, "<b>Overloaded</b>")
    seats = ["human", {"controller": "llm", "options": {"interval_s": 1}}]
    server = serve_study(
        lambda *a: start_server(*a, env=endpoint.environment), tmp_path, seats=seats
    )
    ann = Participant(open_page, link_of(server, "ann"))
    ann.consent().click("I am ready").at("Bring the dangerous objects to the goal")
    ann.ready()
    console = open_page(server.link)
    expect(console.get_by_role("region", name="Studies")).to_contain_text("AI trouble in 1 round")
    expect(console.get_by_role("region", name="Sessions")).to_contain_text("<b>Overloaded</b>")

    console.get_by_role("link", name="pilot").first.click()
    troubles = console.get_by_role("region", name="AI teammates had trouble in 1 round")
    expect(troubles).to_contain_text(re.compile(r"B \(llm\) warned .*HTTP 503"))
    assert serious_accessibility_faults(console) == []
    troubles.get_by_role("link", name="Group 1, round 1").click()
    expect(console.get_by_text("calls to the language model went wrong")).to_be_visible()

    endpoint.script = lambda request: error(429, "No more.", code="insufficient_quota")
    expect(console.get_by_role("alert")).to_contain_text("Add credit")
    expect(console.get_by_text("went wrong")).to_have_count(0)
    seats = console.get_by_role("table", name="Seats")
    expect(seats).to_contain_text("Stopped")
    assert "language model" not in ann.page.content()

    [session] = server.http.get(API).json()["groups"][0]["troubled"]
    server.http.put(f"/api/sessions/{session}/seats/B", json="bayes").raise_for_status()
    expect(seats).not_to_contain_text("Stopped")
    button(console, "End…").click()
    button(console, "End the session").click()
    expect(console.get_by_role("region", name="Result")).to_be_visible()
    server.stop()
    server.start_again()
    [trouble] = server.http.get(API).json()["troubles"]
    assert (trouble["stopped"], "Add credit" in trouble["fault"]["message"]) == (True, True)
