"""The console with scenarios of another task than `hazards`."""

from playwright.sync_api import expect

from teamcollab.protocol.hazards import OWN_SETTINGS
from teamcollab.recording import read_recording
from tests.browser.chromium import serious_accessibility_faults
from tests.browser.researcher import button
from tests.browser.test_console_home import holders, newest


def test_two_clicks_play_rescue_and_the_result_has_its_measures(server, open_page):
    page = open_page(server.link)
    page.get_by_label("Teammates").select_option("tempdiv")
    page.get_by_label("Scenario").first.select_option("rescue")
    expect(page.get_by_text("You are A (Rescuer), with B (Rover).")).to_be_visible()
    expect(page.get_by_label("Teammates").locator("option:disabled")).to_contain_text(["tempdiv"])
    button(page, "Play with an AI team").click()
    expect(button(page, "Ready")).to_be_visible()
    session = newest(server)
    assert (session["scenario"], holders(session)) == ("rescue", ["human", "partner"])

    page.goto(f"{server.url}/#session={session['id']}")
    expect(page.get_by_role("table", name="Seats")).to_contain_text("Rover")
    button(page, "Hand over A").click()
    expect(page.get_by_label("New holder")).to_have_value("partner")
    expect(page.get_by_label("New holder").locator("option:disabled")).to_contain_text(["bayes"])
    page.keyboard.press("Escape")
    server.command(session, "end")
    expect(page.get_by_role("region", name="Result")).to_contain_text("Points possible36")
    page.get_by_role("link", name="Sessions").click()
    expect(page.get_by_role("row").nth(1)).to_contain_text("quality 0.00Points 0")


def test_the_form_edits_a_tasks_own_and_nested_settings(server, open_page):
    page = open_page(f"{server.link}&new")
    page.get_by_label("danger_probability").fill("0.9")
    page.get_by_role("combobox", name="Scenario").select_option("blocks")
    settings = page.get_by_role("region", name="Settings")
    offered = set(settings.locator("label").all_inner_texts())
    assert {"order", "out_of_order", "view_radius"} <= offered
    assert offered.isdisjoint({*OWN_SETTINGS, "most_objects", "public_settings", "task_settings"})

    def field(key):
        return page.get_by_label(key, exact=True)

    groups = "kinds", "kinds.block", "kinds.block.carry", "things", "things.0", "profiles"
    for key in (*groups, "profiles.C"):
        settings.locator("summary").get_by_text(key, exact=True).click()
    field("order").fill("red block,  Blue block,")
    field("kinds.block.carry.seconds").fill("2.5")
    field("profiles.C.name").fill("Cleo")
    field("things.0.count").fill("4")
    button(page, "Edit things as JSON").click()
    assert '"count":4' in field("things").input_value()
    assert serious_accessibility_faults(page) == []
    button(page, "Create session").click()
    expect(page.get_by_role("alert")).to_contain_text("random_order: give this or 'order'")
    field("random_order").fill("0")
    button(page, "Create session").click()
    expect(page.get_by_role("table", name="Seats")).to_contain_text("Cleo")

    session = newest(server)
    assert holders(session) == ["human", "human", "partner"]
    assert set(session["settings"]) == {"order", "random_order", "kinds", "profiles", "things"}
    scenario = read_recording(server.recording(session)).header.scenario
    assert scenario.task_settings["order"] == ["red block", "blue block"]
    assert (scenario.kinds["green block"].carry.seconds, scenario.things[0].count) == (2.5, 4)
