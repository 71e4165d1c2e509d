"""The three.js view. Software WebGL is slow, so these pages are open briefly."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.player import Player, actions, last_place, yard
from tests.serving import eventually

NO_WEBGL = """{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
        return kind === "2d" ? getContext.call(this, kind, ...options) : null;
    };
}"""
COUNT_FRAMES = """{
    const { clear } = WebGL2RenderingContext.prototype;
    window.rendered = 0;
    WebGL2RenderingContext.prototype.clear = function (mask) {
        rendered += 1;
        clear.call(this, mask);
    };
}"""


def start(server, open_page, display, script=COUNT_FRAMES, **options):
    """The robot faces east, with an object straight ahead."""
    session = server.create(["human"], set=yard([(0.5, 0)], [(3.2, 0, True, 1)], display=display))
    return session, Player(open_page, session["seats"][0]["url"], script, **options)


def drawn_view(player):
    eventually(lambda: player.page.evaluate("rendered"))
    return player.page.get_by_role("img", name="First-person view")


def test_pointing_at_an_object_acts_on_it(server, open_page):
    _, player = start(server, open_page, "first_person")
    view = drawn_view(player.ready().started())
    expect(player.page.get_by_role("img", name="Minimap")).to_have_count(0)
    expect(player.button("Top view")).to_have_count(0)
    before, box = view.screenshot(), view.bounding_box()
    view.click(position={"x": box["width"] / 2, "y": box["height"] * 0.53})
    player.button("Go and pick up").click()
    expect(player.hint).to_contain_text("Carry object 1")
    assert view.screenshot() != before
    assert serious_accessibility_faults(player.page) == []


def test_keys_steer_by_the_nose_after_switching_and_a_still_scene_is_not_redrawn(server, open_page):
    session, player = start(server, open_page, "both")
    player.ready().started().place_of("A")
    fetched = "performance.getEntriesByType('resource').some(r => r.name.includes('FirstPerson'))"
    assert player.page.evaluate(fetched) is False
    player.keyboard.press("5")
    drawn_view(player)
    assert player.page.evaluate(fetched) is True
    expect(player.page.get_by_role("img", name="Minimap")).to_be_visible()
    player.wait_frames(3)
    still = player.page.evaluate("rendered")
    player.wait_frames(10)
    assert player.page.evaluate("rendered") == still

    player.hold_until("ArrowLeft", lambda: any(a["heading"] for a in actions(server, session)))
    assert last_place(server, session) == [0.5, 0]
    player.hold_until("ArrowUp", lambda: last_place(server, session) != [0.5, 0])
    drive = next(a for a in actions(server, session) if a["vx"] or a["vy"])
    assert math.atan2(drive["vy"], drive["vx"]) == pytest.approx(drive["heading"])
    assert drive["heading"] != 0

    player.button("Top view 5").click()
    expect(player.page.get_by_role("img", name="Top view")).to_be_visible()


@pytest.mark.acceptance
def test_fingers_drive_with_the_pad_and_turn_by_dragging(server, open_page):
    tablet = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
    session, player = start(server, open_page, "both", **tablet)
    player.ready().started().button("First person").tap()
    player.page.reload()
    view = drawn_view(player.started())
    player.button("Sense").tap()
    notice, pad = player.notice.bounding_box(), player.page.locator(".pad").bounding_box()
    assert notice["y"] + notice["height"] <= pad["y"]
    devtools = player.page.context.new_cdp_session(player.page)

    def touch(kind, locator=None, shift=0):
        box = locator and locator.bounding_box()
        points = [{"x": box["x"] + 30 + shift, "y": box["y"] + 30}] if box else []
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", player.button("Forward"))
    eventually(lambda: last_place(server, session)[0] > 0.6)
    touch("touchEnd")
    eventually(lambda: actions(server, session)[-1]["vx"] == 0)
    touch("touchStart", view)
    touch("touchMove", view, shift=150)
    touch("touchEnd")
    eventually(lambda: actions(server, session)[-1]["heading"] > 0.3)


def test_without_webgl_the_page_says_so_and_keeps_the_top_view(server, open_page):
    _, player = start(server, open_page, "both", NO_WEBGL)
    player.ready().started().button("First person 5").click()
    expect(player.notice).to_contain_text("WebGL is off. You are in the top view")
    expect(player.page.get_by_role("img", name="Top view")).to_be_visible()


def test_without_webgl_a_first_person_mission_does_not_start(server, open_page):
    _, player = start(server, open_page, "first_person", NO_WEBGL)
    player.sees("WebGL is off. This mission has no other view")
    expect(player.button("Ready")).to_have_count(0)


def test_a_top_view_mission_offers_no_first_person(server, open_page):
    _, player = start(server, open_page, "top")
    player.ready().started().keyboard.press("5")
    player.wait_frames(2)
    expect(player.page.get_by_text("First person")).to_have_count(0)
    expect(player.page.get_by_role("img", name="Top view")).to_be_visible()
