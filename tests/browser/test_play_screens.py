"""What a player is shown as a session waits, pauses and ends, and under each setting."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.player import Player, yard

OBJECT = [(0.8, 0, True, 1)]


def test_a_player_is_told_of_waiting_announcements_pauses_and_the_end(server, open_page):
    session = server.create(["human", "human"], set=yard([(0, 0), (-1, 0)], OBJECT))
    first = Player(open_page, session["seats"][0]["url"])
    first.sees("Waiting for B (not here yet)")
    assert serious_accessibility_faults(first.page) == []
    first.keyboard.press("Escape")
    first.ready()
    second = Player(open_page, session["seats"][1]["url"])
    first.sees("Waiting for B (not ready yet)")
    second.ready()
    first.started()

    server.command(session, "announce", text="<b>Two</b> minutes left")
    first.sees("From the experimenter: <b>Two</b> minutes left")
    banner = first.page.locator(".announcement-banner").bounding_box()
    assert banner["y"] + banner["height"] <= first.page.locator("canvas").bounding_box()["y"]
    first.button("Got it").click()
    first.page.reload()
    expect(first.log).to_contain_text("minutes left")
    expect(first.page.locator(".announcement-banner")).to_be_hidden()
    server.command(session, "pause")
    first.sees("Paused")
    first.keyboard.press("1")
    expect(first.notice).to_contain_text("paused")
    assert serious_accessibility_faults(first.page) == []
    server.command(session, "resume")
    expect(first.page.get_by_role("heading", name="Paused")).to_be_hidden()

    first.button("How to play").click()
    first.button("Back to the mission").click()
    server.command(session, "end")
    first.sees("The experimenter ended the mission")
    first.sees("Missed")


@pytest.mark.parametrize(("hide_seats", "holder"), [(False, "AI"), (True, "Teammate")])
def test_who_holds_a_seat_is_shown_unless_hidden(server, open_page, hide_seats, holder):
    scene = yard([(0, 0), (-1, 0)], OBJECT)
    session = server.create(["human", "idle"], set=scene, hide_seats=hide_seats)
    player = Player(open_page, session["seats"][0]["url"])
    expect(player.page.locator(".who")).to_have_text(["You", holder])


@pytest.mark.parametrize("fragment", ["", "#token=wrong"])
def test_a_bad_link_says_so(server, open_page, fragment):
    Player(open_page, f"{server.url}/play{fragment}").sees("This link does not work")


def test_a_seat_moves_to_the_newest_tab_and_can_be_handed_over(server, open_page):
    # The controller must not finish before the page has been read.
    session = server.create(["human"], set=yard([(0, 0)], [(5, 0, True, 1)], max_speed=0.1))
    old = Player(open_page, session["seats"][0]["url"]).ready().started()
    new = Player(open_page, session["seats"][0]["url"]).started()
    old.sees("This seat is in use elsewhere")
    old.button("Play here instead").click()
    new.sees("This seat is in use elsewhere")
    old.started()
    seat = f"/api/sessions/{session['id']}/seats/A"
    server.http.put(seat, json={"controller": "tempdiv"}).raise_for_status()
    old.sees("Your seat was handed over")


@pytest.mark.parametrize(
    ("feedback", "during", "after"),
    [("end", False, True), ("on_collect", True, True), ("never", False, False)],
)
def test_the_truth_is_shown_only_when_feedback_allows(server, open_page, feedback, during, after):
    session = server.create(["human"], set=yard([(0, 0)], OBJECT, feedback=feedback))
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    player.keyboard.press("2")
    expect(player.hint).to_contain_text("You are in the goal")
    player.keyboard.press("2")
    expect(player.table).to_contain_text("1 collected")
    expect(player.page.get_by_text("Truly ▲ dangerous")).to_have_count(int(during))
    expect(player.page.get_by_text("Quality so far 1.00")).to_have_count(int(during))
    player.button("Vote to finish").click()
    player.sees("Mission over")
    expect(player.page.get_by_role("link")).to_have_count(0)
    expect(player.page.get_by_text("Team score")).to_have_count(int(after))


def test_a_limited_view_shows_things_as_they_come_into_sight(server, open_page):
    scene = yard([(0, 0), (-4, 0)], [(4, 0, True, 1)], view_radius=2.5)
    session = server.create(["human", "idle"], set=scene)
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    player.sees("You have not seen any yet")
    assert player.place_of("A")
    assert player.page.evaluate("drawn.some(frame => frame.B || frame[1])") is False
    player.button("Room 1").click()
    assert player.place_of("1") == pytest.approx([4, 0], abs=0.1)
    player.button("Room 2").click()
    assert player.place_of("B") == pytest.approx([-4, 0], abs=0.1)
    expect(player.button("Object 1")).to_be_visible()
