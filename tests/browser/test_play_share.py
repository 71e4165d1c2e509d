"""The hints that lead a newcomer through a share of the work on hazards."""

from playwright.sync_api import expect

from tests.browser.player import Player, yard


def test_a_room_is_sensed_and_reported_before_a_lift_and_the_vote_is_offered(server, open_page):
    objects = [(2.5, 0, True, 1), (5.5, 2, False, 1), (-5, 0, False, 1)]
    scene = yard([(1, 0), (-1, 0)], objects, communication_radius=3, max_speed=4)
    session = server.create(["human", "human"], set=scene)
    ann, ben = [Player(open_page, seat["url"]).ready() for seat in session["seats"]]
    ben.started().say("A, sense room 1")
    expect(ann.started().hint).to_contain_text("room 1")
    ben.click_map(-3, 2)

    hints = []
    ann.follow_hints(lambda: "Share your" in ann.hint.inner_text(), each_step=hints.append)
    assert not any("lift it" in hint or "Carry" in hint for hint in hints)
    ben.say("A, what have you found?")
    expect(ann.hint).to_contain_text("B asks what you have found")
    ann.keyboard.press("4")
    expect(ben.table).to_contain_text("A ▲ dangerous")
    expect(ann.requests).not_to_contain_text("what have you found")

    ben.say("Let's finish the mission")
    ben.button("Vote to finish").click()
    expect(ann.hint).to_contain_text("B proposes to finish")
    ann.keyboard.press("6")
    server.wait_for(session, lambda info: info["result"])
