"""Keyboards of any layout, fingers, and windows that lose the focus."""

from math import dist

import pytest
from playwright.sync_api import expect

from teamcollab.recording import verify
from tests.browser.player import Player, actions, last_place, yard
from tests.serving import eventually

SCENE = yard([(0, 0)], [(3, 0, True, 1)])


def tab_to(player, name):
    for _ in range(30):
        player.keyboard.press("Tab")
        if player.button(name).evaluate("button => button === document.activeElement"):
            return player.keyboard.press("Enter")
    pytest.fail(f"Tab never reaches {name}")


@pytest.mark.acceptance
def test_a_mission_can_be_played_by_keyboard_alone_on_a_french_layout(server, open_page):
    session = server.create(["human"], set=SCENE)
    player = Player(open_page, session["seats"][0]["url"])
    expect(player.button("Ready")).to_be_focused()
    player.keyboard.press("Enter")
    player.started()
    devtools = player.page.context.new_cdp_session(player.page)

    def azerty(code, key, *strokes):
        for stroke in strokes or ("keyDown", "keyUp"):
            devtools.send("Input.dispatchKeyEvent", {"type": stroke, "code": code, "key": key})

    azerty("KeyW", "z", "keyDown")
    eventually(lambda: last_place(server, session)[1] > 0.2)
    azerty("KeyW", "z", "keyUp")
    tab_to(player, "Object 1")
    tab_to(player, "Go and pick up")
    expect(player.hint).to_contain_text("Carry object 1")
    player.keyboard.press("Escape")
    tab_to(player, "Goal")
    expect(player.hint).to_contain_text("You are in the goal")
    azerty("Digit2", "é")
    expect(player.table).to_contain_text("1 collected")
    tab_to(player, "Vote to finish")
    player.sees("Your team collected 1 of 1")


@pytest.mark.parametrize(
    "distraction", ["dispatchEvent(new Event('blur'))", "document.getElementById('draft').focus()"]
)
def test_losing_the_focus_releases_the_keys(server, open_page, distraction):
    session = server.create(["human"], set=SCENE)
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    player.keyboard.down("ArrowLeft")
    eventually(lambda: actions(server, session))
    player.page.evaluate(distraction)
    eventually(lambda: actions(server, session)[-1]["vx"] == 0)


def test_a_tab_with_no_frames_and_no_timers_keeps_its_seat_and_walks_on(server, open_page):
    session = server.create(["human"], set=SCENE | {"max_speed": 1})
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    server.wait_for(session, lambda info: info["seats"][0]["transport"] == "webrtc")
    player.button("Room 2").click()
    # Headless Chromium never hides a tab, so do to it the worst that hiding does.
    player.page.evaluate("""() => {
        window.kept = { setTimeout, requestAnimationFrame, frames: [] };
        window.setTimeout = () => 0;
        window.requestAnimationFrame = (paint) => kept.frames.push(paint);
    }""")
    hidden_at = server.info(session)["tick"]
    server.command(session, "announce", text="While you were away")
    seat = server.wait_for(session, lambda info: info["tick"] > hidden_at + 60)["seats"][0]
    assert seat["presence"] == "connected"
    eventually(lambda: last_place(server, session) == [-4, 0])
    player.page.evaluate("""() => {
        window.setTimeout = kept.setTimeout;
        window.requestAnimationFrame = kept.requestAnimationFrame;
        for (const paint of kept.frames) requestAnimationFrame(paint);
    }""")
    expect(player.log).to_contain_text("While you were away")
    player.hold_until("ArrowUp", lambda: player.place_of("A")[1] > 0.3)


@pytest.mark.parametrize(("width", "height"), [(820, 1180), (1024, 768)])
def test_a_mission_can_be_played_by_touch_on_a_tablet(server, open_page, width, height):
    session = server.create(["human"], set=SCENE)
    tablet = {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    player = Player(open_page, session["seats"][0]["url"], **tablet)
    player.button("Ready").tap()
    view = player.started().page.get_by_role("img", name="Top view")
    view.tap(position=player.pixel_of(3, 0))
    player.button("Go and pick up").tap()
    expect(player.hint).to_contain_text("Carry object 1")
    player.button("Walk to the goal").tap()
    expect(player.hint).to_contain_text("You are in the goal")
    player.button("Put down 1").tap()
    expect(player.table).to_contain_text("1 collected")
    page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert player.page.evaluate(page_size) == [width, height]


def test_the_zoomed_view_follows_the_robot_and_still_takes_clicks(server, open_page):
    scene = yard([(0, 0)], [(1, 3.4, True, 1)], max_speed=1)
    scene["map"] |= {"width": 40, "height": 40}
    session = server.create(["human"], set=scene)
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    view = player.page.get_by_role("img", name="Top view")
    size = view.bounding_box()
    metre = min(size["width"], size["height"]) / 12
    two_metres_up = {"x": size["width"] / 2, "y": size["height"] / 2 - 2 * metre}
    view.click(position=two_metres_up)
    expect(player.hint).to_contain_text("Object 1 is close")
    player.wait_frames(10)
    view.click(position=two_metres_up)
    eventually(lambda: len(actions(server, session)) == 2)
    first, second = actions(server, session)
    assert [first["x"], first["y"]] == pytest.approx([0, 2], abs=0.1)
    assert second["y"] > 2.5
    minimap = player.page.get_by_role("img", name="Minimap")
    expect(minimap).to_be_visible()
    player.keyboard.press("7")
    expect(minimap).to_be_hidden()


def test_hints_and_walks_respect_a_wall_beside_a_teammate_who_has_voted(server, open_page):
    scene = yard([(2.55, 0), (-4, 0)], [(3.5, 0, True, 1)])
    scene["map"]["walls"] = [[3, -1, 3, 1]]
    session = server.create(["human", "idle"], set=scene)
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    player.sees("1 of 2 voted")
    expect(player.hint).to_contain_text("Go and find objects")

    player.button("Object 1").click()
    player.button("Go and sense").click()
    expect(player.hint).to_contain_text("You are strong enough to lift it")
    player.click_map(2.2, 0)
    expect(player.hint).to_contain_text("select it to see what you can do")
    player.button("Go and pick up").click()
    expect(player.hint).to_contain_text("Carry object 1")


@pytest.mark.acceptance
def test_a_click_beside_a_squad_walks_round_it_and_the_recording_verifies(server, open_page):
    scene = yard([(0, 0), (0.75, 0.36), (0.75, -0.36)], [(4, 4, True, 1)])
    session = server.create(["human", "idle", "idle"], set=scene)
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    player.click_map(1.6, 0)
    eventually(lambda: dist(last_place(server, session), (1.6, 0)) < 0.05)
    server.command(session, "end")
    assert verify(server.recording(session)).outcome == "match"
