import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.player import Player
from tests.browser.researcher import button, pasted
from tests.conftest import CONTROLLERS
from tests.serving import PATIENCE_S, TEAMCOLLAB, clean_environment

MARKUP = "<img src=x onerror=alert(1)>"


def open_session(open_page, server, session):
    return open_page(f"{server.link}&session={session['id']}")


def seat_row(page, robot):
    return page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=robot, exact=True))


def hand_over(page, holder):
    button(page, "Hand over A").click()
    page.get_by_label("New holder").select_option(label=holder)
    button(page, "Hand over").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_experimenter_watches_and_steers_a_session(server, open_page):
    session = server.create(["human", "idle"], set={"display": "top", "chat": "free"})
    page = open_session(open_page, server, session)
    expect(seat_row(page, "A")).to_contain_text("Not joined")
    expect(page.get_by_role("img", name="Top view")).to_have_count(0)
    button(page, "Show the truth").click()
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    expect(seat_row(page, "A")).to_contain_text(re.compile(r"Connected(WebRTC|WebSocket) · \d+ ms"))

    player.say(MARKUP)
    expect(page.get_by_role("log")).to_contain_text(MARKUP)
    page.get_by_label("Announcement").fill("Two minutes <b>left</b>")
    page.get_by_label("Announcement").press("Enter")
    expect(player.log).to_contain_text("Two minutes <b>left</b>")

    button(page, "Pause").press("Enter")
    expect(button(page, "Resume")).to_be_focused()
    assert server.info(session)["status"] == "paused"
    assert serious_accessibility_faults(page) == []
    page.keyboard.press("Enter")
    server.wait_for(session, lambda info: info["status"] == "running")

    button(page, "Hand over A").click()
    page.get_by_label("New holder").select_option("bayes")
    page.get_by_label("threshold").fill("2")
    button(page, "Hand over").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("alert")).to_contain_text("threshold")
    for part in (dialog.get_by_role("alert"), button(page, "Hand over"), button(page, "Cancel")):
        expect(part).to_be_in_viewport(ratio=1)
    assert serious_accessibility_faults(page) == []
    page.get_by_label("threshold").fill("0.9")
    button(page, "Hand over").click()
    expect(seat_row(page, "A")).to_contain_text("Built in")
    assert server.info(session)["seats"][0]["options"]["threshold"] == 0.9
    player.sees("Your seat was handed over")

    hand_over(page, "Person")
    player.sees("Robot A is yours again")
    expect(seat_row(page, "A")).to_contain_text("Connected")

    button(page, "Hand over A").click()
    page.get_by_label("New holder").select_option(label="Person")
    expect(dialog).to_contain_text("out of the game for good")
    button(page, "Hand over").click()
    player.sees("this one no longer works")
    player.page.goto(page.get_by_label("Invitation link of A").input_value())
    player.started()
    hand_over(page, "Remote program")
    player.page.reload()
    player.sees("Your seat was handed over")
    server.command(session, "end")
    player.sees("Mission over")
    held = page.get_by_role("list", name="Who has held A").get_by_role("listitem")
    expect(held).to_contain_text(["Person", "bayes", "Person", "Person", "Remote program"])

    page.get_by_role("link", name="Sessions").click()
    page.get_by_label("Find a session").fill(f"{session['id']} chat: free")
    row = page.get_by_role("region", name="Sessions").locator("tbody tr")
    expect(row).to_have_count(1)
    expect(row).to_contain_text("A: Person → bayes → Person → Person → Remote program, 1 ")
    expect(row).to_contain_text("chat: free")
    button(page, "Create and get links").click()
    expect(button(page, "Show the truth")).to_be_visible()


@pytest.mark.acceptance
def test_the_fleet_command_plays_a_controller_that_the_server_was_given(
    start_server, open_page, tmp_path
):
    folder = tmp_path / "Ann's bots, $(new)"
    folder.mkdir()
    shutil.copy(CONTROLLERS, folder)
    server = start_server("--controller", f"mine={folder / CONTROLLERS.name}:Voter")
    page = open_session(open_page, server, server.create(["remote"]))
    page.get_by_label("Fleet").select_option("mine")
    button(page, "Copy the command").click()
    path = str(Path(TEAMCOLLAB).parent)
    environment = clean_environment(TEAMCOLLAB_ADMIN_TOKEN=server.admin_token, PATH=path)
    fleet = subprocess.run(
        ["/bin/sh", "-c", pasted(page)], env=environment, capture_output=True, timeout=PATIENCE_S
    )
    assert b"The session ended (vote)" in fleet.stdout, fleet.stderr


def test_a_failed_controller_is_shown_and_ending_needs_a_confirmation(server, open_page):
    session = server.create(["crasher", "tempdiv"])
    page = open_session(open_page, server, session)
    expect(page.get_by_role("alert")).to_have_text(re.compile(r"A \(crasher\) .* lost my way"))

    button(page, "End…").press("Enter")
    expect(button(page, "Cancel")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "End…")).to_be_focused()
    assert server.info(session)["status"] == "running"
    button(page, "End…").click()
    button(page, "End the session").click()
    expect(page.get_by_role("region", name="Result")).to_contain_text("The session was stopped")
    assert serious_accessibility_faults(page) == []

    page.get_by_role("link", name="Sessions").click()
    download = button(page, f"Download the recording of {session['id']}")
    expect(page.get_by_role("row").filter(has=download)).to_contain_text("1 controller error")
    with page.expect_download() as saved:
        download.click()
    assert saved.value.suggested_filename == server.recording(session).name
    assert saved.value.path().read_bytes() == server.recording(session).read_bytes()

    page.goto(f"{server.url}/#session=nonesuch")
    expect(page.get_by_role("alert")).to_contain_text("no session")


@pytest.mark.acceptance
def test_a_lost_server_is_reported_and_the_page_catches_up_after(start_server, open_page):
    first = start_server()
    session = first.create(["tempdiv", "human"], set={"display": "top"})
    first.command(session, "fill", controller="idle")
    page = open_session(open_page, first, session)
    button(page, "Show the truth").click()
    first.command(session, "announce", text="Said once")
    expect(page.get_by_role("log")).to_contain_text("Said once")

    player = Player(open_page, session["seats"][1]["url"])
    player.sees("Your seat was handed over")

    first.stop(signal.SIGKILL)
    button(page, "Pause").click()
    expect(page.get_by_text(re.compile("not answering.*out of date"))).to_be_visible()
    second = start_server("--port", first.url.rpartition(":")[2])
    expect(page.get_by_text("recovered 1 time")).to_be_visible()
    expect(page.get_by_text(re.compile("trying again|not answering"))).to_have_count(0)
    expect(page.get_by_text("The server is back")).to_be_visible()
    second.http.put(f"/api/sessions/{session['id']}/seats/B", json="human").raise_for_status()
    player.started()
    expect(page.get_by_role("log").get_by_text("Said once")).to_have_count(1)
