"""A game with real keys, clicks and typed words, and the actions that a policy would learn."""

from itertools import groupby
from math import dist

import pytest

from teamcollab.learning import demonstrations
from tests.browser.player import Player, events, last_place, yard
from tests.serving import eventually


@pytest.mark.acceptance
def test_a_game_in_the_page_maps_to_each_movement(server, open_page):
    scene = yard([(0, 0), (-1, 1)], [(4, 0, True, 1), (-5, -2, False, 1)])
    session = server.create(["human", "idle"], set=scene)
    player = Player(open_page, session["seats"][0]["url"]).ready().started()

    def told(kind, count=1):
        eventually(lambda: len(events(server, session, kind, to="A")) >= count)
        player.page.wait_for_timeout(500)

    player.hold_until("ArrowRight", lambda: last_place(server, session)[0] > 3.3)
    player.page.wait_for_timeout(500)
    player.keyboard.press("1")
    told("sensed")
    for count, words in enumerate(["1 is dangerus", "can u help me carry this", "where r u"], 1):
        player.say(words)
        told("said", count)
    player.box.blur()
    player.keyboard.press("2")
    told("picked_up")
    player.page.reload()
    player.started()
    player.click_map(0.3, -0.2)
    eventually(lambda: dist(last_place(server, session), (0.3, -0.2)) < 0.2)
    player.page.wait_for_timeout(500)
    player.keyboard.press("2")
    told("unloaded")
    server.http.post(f"/api/sessions/{session['id']}/end")
    server.wait_for(session, lambda info: info["status"] == "finished")

    deeds = ["sense", "report", "say0", "pick_up"]
    for movement, (out, back) in {
        "discrete": ("east", "west"),
        "targets": ("to_object1", "to_goal"),
    }.items():
        found = demonstrations(server.recording(session), {"movement": movement})
        names = (found.action_names[n] for episode in found for n in episode.actions)
        done = [name for name, _ in groupby(n for n in names if n not in ("stop", "carry_on"))]
        print(found.summary(), done, found.episodes)
        assert done == [out, *deeds, back, "put_down"]
        assert found.unmapped == {"no_such_action": 1}
        assert sum(episode.rewards.sum() for episode in found) == 1
