"""The experimenter's page for a study."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.participant import API, Participant, link_of, serve_study, tables
from tests.browser.researcher import button
from tests.studies.lab import Lab
from tests.studies.past import STUDY, add_past, recruitment_id


@pytest.mark.acceptance
def test_a_lab_session_is_formed_held_started_previewed_and_exported(
    start_server, tmp_path, open_page
):
    conditions = {"plain": {}, "bare": {"show": {"briefing": False}}}
    server = serve_study(
        start_server, tmp_path, lobby={"groups": "experimenter"}, conditions=conditions
    )
    ann = Participant(open_page, link_of(server, "ann"))
    ann.consent().click("I am ready").sees("The experimenter will put you in a team")
    console = open_page(server.link)
    console.get_by_role("link", name="pilot").click()
    expect(console.get_by_text(f"{server.url}/study/pilot")).to_be_visible()

    hold = button(console, "Hold new groups until I start them")
    hold.click()
    expect(hold).to_have_attribute("aria-pressed", "true")
    button(console, "ann").click()
    console.get_by_label("Condition of the group").select_option("plain")
    button(console, "Form a group").click()
    ann.sees("The experimenter will start the game")
    assert serious_accessibility_faults(console) == []
    button(console, "Start group 1").click()
    ann.at("Bring the dangerous objects to the goal")

    counts = console.get_by_role("region", name="Conditions").get_by_role("row", name="plain")
    expect(counts.get_by_role("cell").first).to_have_text("1")
    (session,) = server.http.get("/api/sessions?q=pilot group 1 plain").json()["sessions"]
    seat = f"/api/sessions/{session['id']}/seats/A"
    server.http.put(seat, json="bayes").raise_for_status()
    ann.at("Your seat was handed over")
    server.http.put(seat, json="human").raise_for_status()
    ann.sees("Robot A is yours again")
    server.http.post(f"{API}/groups/pilot-1/hold").raise_for_status()
    button(console, "Exclude group 1").click()
    expect(console.get_by_role("dialog")).to_contain_text("Round 1 ends at once")
    expect(console.get_by_role("dialog")).to_contain_text("ends now for 1 member")
    console.get_by_label("Reason").fill("a rehearsal")
    button(console, "Exclude").click()
    expect(counts.get_by_role("cell").first).to_have_text("0")
    expect(button(console, "Start group 1")).to_have_count(0)
    assert server.http.post(f"{API}/groups/pilot-1/start").status_code == 409
    stopped = open_page(server.link)
    stopped.get_by_role("row").filter(has_text="broke up").get_by_role("link").first.click()
    expect(stopped.get_by_text("this round earns no credit for speed")).to_be_visible()
    stopped.goto(f"{server.url}/replay#session={session['id']}")
    button(stopped, "Result").click()
    expect(stopped.get_by_text("this round earns no credit for speed")).to_be_visible()
    expect(stopped.get_by_text("Speed (TSW)").locator("..")).to_contain_text("1.00")

    button(console, "Preview…").click()
    console.get_by_role("dialog").get_by_label("Condition").select_option("bare")
    with console.expect_popup() as opened:
        button(console, "Open the preview").click()
    for name in ("I agree to take part", "Skip"):
        button(opened.value, name).click()
    expect(opened.value.get_by_text("The game is about to start")).to_be_visible()

    button(console, "Export…").click()
    with console.expect_download() as saved:
        button(console, "Download").click()
    data = tables(saved.value.path().read_bytes())
    assert [row["excluded"] for row in data["participants"]] == ["a rehearsal"]
    assert "identities" not in data

    console.get_by_role("link", name="Sessions").click()
    rows = console.get_by_role("region", name="Sessions").locator("tbody th")
    expect(rows).to_contain_text(["preview Study pilot", "Study pilot · group 1 · round 1 · plain"])


@pytest.mark.acceptance
def test_among_20000_participants_one_is_found_and_withdrawn(tmp_path, open_page):
    with closing(Lab(tmp_path, long=STUDY)) as lab:
        add_past(lab, "long", 19_974, at_survey=26)
        console, sizes = open_page(lab.server.link), []
        console.on(
            "response",
            lambda answer: (
                "/api/studies" in answer.url and sizes.append(int(answer.headers["content-length"]))
            ),
        )
        console.get_by_role("link", name="long").click()
        expect(console.get_by_text("20000 consented, 26 under way")).to_be_visible()
        people = console.get_by_role("region", name="Participants")
        groups = console.get_by_role("region", name="Groups", exact=True)
        button(groups, "Older").click()
        expect(groups).to_contain_text("26 to 50 of 7990")

        people.get_by_label("Only participants under way").check()
        expect(people).to_contain_text("1 to 25 of 26")
        button(people, "Older").click()
        button(people, "Exclude P-19974-AAAAA").click()
        button(console, "Exclude").click()
        expect(people.locator("tbody tr")).to_have_count(
            25
        )  # Its page is gone, so the first shows.
        people.get_by_label("Only participants under way").uncheck()

        people.get_by_label("Find a participant").fill(recruitment_id(2))
        expect(people.locator("tbody tr")).to_have_count(1)
        lab.post(f"long/participants/{recruitment_id(3)}/exclude").raise_for_status()
        button(people, "Withdraw P-00002-AAAAA").click()
        expect(console.get_by_role("dialog")).to_contain_text("Nobody else is left in group 2")
        button(console, "Erase their data").click()
        expect(people).to_contain_text("No id holds that.")
        people.get_by_label("Find a participant").fill("p-00002")
        expect(people).to_contain_text("withdrew")
        assert serious_accessibility_faults(console) == []
        assert 0 < max(sizes) < 25_000
