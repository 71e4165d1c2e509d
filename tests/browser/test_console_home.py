import re

from playwright.sync_api import expect

from teamcollab.recording import read_recording
from teamcollab.world import Scenario, load_scenario
from tests.browser.chromium import serious_accessibility_faults
from tests.browser.researcher import button, on_lan, pasted


def newest(server):
    return server.http.get("/api/sessions").json()["sessions"][0]


def holders(session):
    return [seat["controller"] or seat["kind"] for seat in session["seats"]]


def test_one_click_from_the_printed_link_plays_with_an_ai_team(server, open_page):
    page = open_page(server.link)
    expect(button(page, "Play with an AI team")).to_be_visible()
    assert page.url == f"{server.url}/"
    assert serious_accessibility_faults(page) == []

    button(page, "Play with an AI team").click()
    expect(button(page, "Ready")).to_be_visible()
    assert newest(server)["scenario"] == "quick"
    assert holders(newest(server)) == ["human", *["partner"] * 4]
    assert newest(server)["seats"][1]["options"]["pace"] == "person"

    page.go_back()
    page.get_by_label("Scenario").first.select_option("paper")
    expect(page.get_by_label("Teammates").locator("[value=oracle]")).to_be_disabled()
    expect(page.get_by_label("Teammates")).to_contain_text("oracle (privileged")
    page.get_by_label("Teammates").select_option("designated")
    button(page, "Play with an AI team").press("Enter")
    expect(button(page, "Ready")).to_be_visible()
    assert newest(server)["scenario"] == "paper"
    assert holders(newest(server)) == ["human", *["designated"] * 4]

    server.command(newest(server), "end")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.get_by_role("img", name="Top view of the truth")).to_be_visible()


def test_only_the_admin_token_signs_in(server, open_page):
    seat_token = server.create(["human"])["seats"][0]["token"]
    page = open_page(server.url)
    expect(page.get_by_text("teamcollab serve")).to_be_visible()
    assert serious_accessibility_faults(page) == []
    box = page.get_by_label("Link or admin token")
    for wrong in (seat_token, "пароль"):
        box.fill(wrong)
        box.press("Enter")
        expect(box).to_be_empty()
        expect(page.get_by_role("alert")).to_have_text("That is not this server's admin token.")

    box.fill(f" {server.link} ")
    box.press("Enter")
    button(page, "Sign out").click()
    page.reload()
    expect(box).to_be_visible()


def test_invitations_are_copied_over_plain_http_and_the_rest_is_filled(server, open_page):
    page = open_page(on_lan(server.link))
    assert page.evaluate("navigator.clipboard") is None
    page.get_by_label("Holder of C").select_option("remote")
    button(page, "Create and get links").click()
    expect(page.get_by_text("server's own machine only")).to_be_visible()
    session = newest(server)
    a, b, *_ = (seat["url"] for seat in session["seats"])
    assert serious_accessibility_faults(page) == []

    button(page, "Copy the invitation to B").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert pasted(page) == b
    button(page, "Copy all links").click()
    assert pasted(page) == f"A: {a}\nB: {b}"
    page.get_by_label("Fleet").select_option("idle")
    button(page, "Copy the command").click()
    fleet = f"teamcollab fleet --url {server.url} --session {session['id']} --team idle"
    assert pasted(page) == fleet

    button(page, "Fill empty seats").click()
    expect(page.get_by_text("running", exact=True)).to_be_visible()
    assert holders(server.info(session)) == ["idle"] * 3 + ["partner"] * 2


def test_the_form_offers_every_setting_and_keeps_what_was_typed_past_an_error(server, open_page):
    page = open_page(f"{server.link}&new")
    expect(page.get_by_label("duration_s")).to_have_value("300")
    offered = page.get_by_role("region", name="Settings").locator("label").all_inner_texts()
    unoffered = {"format", "robots", "task", "task_settings", "most_objects", "public_settings"}
    assert set(offered) == set(Scenario.model_fields) - unoffered - {"profiles"}
    expect(page.get_by_label("reach")).to_have_accessible_description(
        Scenario.model_fields["reach"].description
    )

    page.get_by_role("combobox", name="Scenario").select_option("paper-slow")
    page.get_by_label("Seed").fill("007")
    page.get_by_label("Hide who holds the seats").check()
    button(page, "Remove the last").click(click_count=2)
    page.get_by_label("Role of A").select_option("leader")
    page.get_by_label("Label of A").fill("<b>Ann</b>")
    page.get_by_label("Holder of C").select_option("bayes")
    button(page, "Options of C").click()
    page.get_by_label("fusion").select_option("bayes")
    page.get_by_label("communication_radius").fill("")
    page.get_by_label("sensor_accuracy").fill("0.8, 0.9")
    page.get_by_label("scripted_objects").fill('{"1": {"weight": 2}}')
    page.get_by_label("view_radius").fill("-3")
    button(page, "Create session").click()
    expect(page.get_by_role("alert")).to_have_text(re.compile("view_radius: .*more than 0"))
    expect(page.get_by_role("alert")).to_be_in_viewport()
    assert serious_accessibility_faults(page) == []

    page.get_by_label("view_radius").fill("4")
    page.get_by_label("view_radius").press("Enter")
    expect(page.get_by_role("table", name="Seats")).to_contain_text("<b>Ann</b>")
    header = read_recording(server.recording(newest(server))).header
    changes = {
        "robots": 3,
        "communication_radius": None,
        "sensor_accuracy": [0.8, 0.9],
        "scripted_objects": {1: {"weight": 2}},
        "view_radius": 4,
    }
    assert header.scenario == load_scenario("paper-slow", changes)
    assert (header.seed, header.hide_seats, header.hide_scenario) == ("007", True, False)
    assert (header.seats["A"].role, header.seats["C"].options["fusion"]) == ("leader", "bayes")


def test_a_scenario_file_is_used_as_it_is_at_the_click(server, open_page):
    file = server.data / "scenarios" / "pilot.yaml"
    file.write_text("duration_s: 60")
    try:
        page = open_page(server.link)
        page.get_by_label("Scenario").last.select_option("pilot")
        file.write_text("duration_s: -1")
        button(page, "Create and get links").click()
        expect(page.get_by_role("alert")).to_contain_text("pilot.yaml: duration_s")
        file.write_text("duration_s: 90")
        button(page, "Create and get links").click()
        expect(page.get_by_text("0:00 / 1:30")).to_be_visible()
    finally:
        file.unlink()


def test_the_list_reaches_every_session(server, open_page):
    for number in range(26):
        server.create(["human"], set={"name": f"<i>trial {number}", "objects": 1})
    page = open_page(server.link)
    expect(page.get_by_role("row", name="<i>trial 25")).to_contain_text("Waiting for A")
    button(page, "Older").click()
    page.get_by_role("link", name="<i>trial 0").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<i>trial 0")
