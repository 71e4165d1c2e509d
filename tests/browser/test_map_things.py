"""Things of declared kinds, as a person sees and clicks them in both views."""

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.test_play_first_person import COUNT_FRAMES, drawn_view

#: The robot starts in the zone, and faces the blocked doorway to its east.
BLOCKED = {
    "task": "delivery",
    "map": {
        "width": 12,
        "height": 6,
        "walls": [[4, -3, 4, -1.5], [4, 1.5, 4, 3]],
        "rooms": [{"x": [4, 6], "y": [-3, 3]}],
        "zones": [{"x": [1.2, 2], "y": [-0.3, 0.3], "name": "base"}],
        "doors": [{"name": "gate", "span": [4, -1.5, 4, 1.5]}],
    },
    "kinds": {
        "cat": {"shape": "animal", "carry": "anyone", "points": 1},
        "oak": {"shape": "tree", "actions": {"fell": {"seconds": 1}}},
    },
    "things": [{"kind": "oak", "blocks": "gate"}, {"kind": "cat"}],
    "words": {"room": "cabin"},
}


def test_an_obstacle_is_clicked_anywhere_along_its_doorway(server, open_page):
    session = server.create(["human"], BLOCKED)
    player = Player(open_page, session["seats"][0]["url"], COUNT_FRAMES).ready().started()
    assert player.place_of("CABIN 1")[0] > 4
    player.place_of("BASE")
    assert "GOAL" not in player.page.evaluate("drawn.at(-1)")
    selected = player.page.locator(".selected")
    player.click_map(4, 1.3)
    expect(selected.first).to_contain_text("oak", ignore_case=True)
    player.keyboard.press("Escape")
    expect(player.page.locator(".selected", has_text="oak")).to_have_count(0)

    player.keyboard.press("5")
    view = drawn_view(player)
    box = view.bounding_box()
    view.click(position={"x": box["width"] * 0.58, "y": box["height"] * 0.48})
    expect(selected.first).to_contain_text("oak", ignore_case=True)
