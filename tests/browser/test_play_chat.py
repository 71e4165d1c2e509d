"""Talking, between two people."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.player import Player, actions, events, yard


def test_reports_fold_away_and_a_request_stands_out_until_it_is_answered(pair):
    _, ann, ben = pair()
    ann.keyboard.press("1")
    expect(ann.table).to_contain_text("dangerous")
    ann.keyboard.press("4")
    expect(ben.log).to_have_text("1 routine message from A")
    ben.log.locator("summary").click()
    expect(ben.log).to_contain_text("I sensed object 1 as dangerous")

    ann.say("need help with 1")
    expect(ben.requests).to_contain_text("I need help to carry object 1")
    assert serious_accessibility_faults(ben.page) == []
    ben.keyboard.press("8")
    expect(ben.button("A, I can help with object 1")).to_be_focused()
    ben.keyboard.press("Enter")
    expect(ann.log).to_contain_text("A, I can help with object 1")
    expect(ben.requests).to_be_empty()

    ben.say("A sensed object 2 as benign (70% sure)")
    ben.say("Object 1 is 80% likely to be dangerous. 1 is safe")
    row = ann.table.get_by_role("row").nth(1).get_by_role("listitem")
    expect(row).to_have_text(
        ["You ▲ dangerous 99%", "B believes: 80% dangerous", "B claims: benign"]
    )


def test_the_composer_completes_suggests_and_fills_templates(pair, server):
    session, ann, ben = pair()
    ann.keyboard.press("Enter")
    ann.keyboard.type("b, foll")
    expect(ann.page.get_by_role("option", name="B, follow me")).to_be_visible()
    assert serious_accessibility_faults(ann.page) == []
    ann.keyboard.press("ArrowDown")
    ann.keyboard.press("Enter")
    expect(ben.log).to_contain_text("B, follow me")

    ann.say("go 2")
    expect(ann.outlook).to_contain_text("Pick what you meant")
    expect(ann.box).to_have_value("go 2")
    ann.keyboard.press("ArrowDown")
    meaning = ann.page.get_by_role("option", selected=True).inner_text()
    ann.keyboard.press("Enter")
    expect(ben.log).to_contain_text(meaning)

    ann.button("Phrases").click()
    ann.button("I need … to help carry object …").click()
    ann.page.get_by_role("spinbutton", name="object").fill("2")
    ann.button("Say it").click()
    expect(ben.log).to_contain_text("I need 1 more robot to help carry object 2")

    ann.box.press_sequentially("wasd 1234")
    ann.box.press("ArrowLeft")
    ann.say("thanks")
    expect(ben.log).to_contain_text("Thanks")
    assert {action["type"] for action in actions(server, session)} == {"say"}
    typed = [said["typed"] for said in events(server, session, "said", to="A")]
    assert typed == ["b, foll", "go 2", "I need 1 more robot to help carry object 2", "thanks"]


def test_free_text_stays_text_and_votes_are_shown(pair):
    _, ann, ben = pair(chat="free")
    ann.say("<img src=x onerror=alert(1)> lunch?")
    expect(ben.log).to_contain_text("<img src=x onerror=alert(1)> lunch?")
    expect(ann.log).to_contain_text("heard by B")
    expect(ann.log).not_to_contain_text("AI teammates")

    ann.button("Vote to finish").click()
    expect(ben.button(re.compile("^A "))).to_contain_text("voted")
    expect(ben.hint).to_have_text(re.compile("^Go and find objects.* The others have voted"))
    expect(ann.hint).to_contain_text("Waiting for B")
    ann.button("Ask all to finish").click()
    expect(ben.requests).to_contain_text("Let's finish the mission")
    ann.button("Undo my vote").click()
    expect(ben.button(re.compile("^A "))).not_to_contain_text("voted")


def test_a_player_is_warned_that_ai_teammates_may_miss_free_text(server, open_page):
    scene = yard([(0, 0), (-1, 0)], [(4, 0, True, 1)], chat="free")
    session = server.create(["human", "idle"], set=scene)
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    player.say("1 is dangerous")
    player.say("lovely weather for ducks")
    expect(player.log).to_contain_text("lovely weather for ducks")
    expect(player.log.get_by_text("AI teammates may not understand")).to_have_count(1)


def test_hints_lead_a_newcomer_through_what_a_teammate_asks(pair):
    _, ann, ben = pair(communication_radius=None)
    ann.say("B, sense room 1")
    expect(ben.button("6 Walk to room 1")).to_be_visible()
    ann.say("B, can you sense object 2? I am sensing room 1")
    expect(ben.hint).to_contain_text("A wants your reading of object 2")
    ben.say("ok")
    expect(ben.requests).to_be_empty()
    ben.keyboard.press("6")
    expect(ben.hint).to_contain_text("Sense it")
    ben.keyboard.press("1")
    expect(ben.hint).to_contain_text("Share it")
    ben.keyboard.press("4")
    expect(ben.hint).to_contain_text("Move on")

    ann.button("Vote to finish").click()
    ben.sees("1 of 2 voted")
    expect(ben.hint).to_contain_text("Move on")
    ann.say("need help with 1")
    expect(ben.hint).to_contain_text("A needs help with object 1")
    ben.say("coming")
    expect(ben.button("6 Walk to 1")).to_be_visible()
    ben.keyboard.press("2")
    expect(ben.hint).to_contain_text("a benign one costs a point")


@pytest.mark.acceptance
def test_the_message_box_stays_on_a_laptops_screen_and_escape_closes_one_thing(server, open_page):
    scene = yard([(0, 0), (-1, 0), (0, 1)], [(3, 0, True, 2), (-4, 0, True, 2)], hearing="one")
    session = server.create(["human"] * 3, set=scene)
    ann, ben, cal = [Player(open_page, seat["url"]).ready() for seat in session["seats"]]
    for player, number in ((ben, 1), (cal, 2)):
        player.started().say(f"A, I need help with {number}")
        expect(ann.requests).to_contain_text(f"object {number}")
        player.page.close()
    phrases = ann.page.get_by_role("region", name="Phrases")

    ann.button("Object 1").click()
    ann.box.fill("I")
    expect(ann.page.locator("#options").get_by_role("option")).to_have_count(5)
    expect(ann.box).to_be_in_viewport(ratio=1)
    ann.button("Phrases").click()
    expect(phrases).to_be_in_viewport(ratio=1)
    expect(ann.box).to_be_in_viewport(ratio=1)
    assert ann.page.locator(".chat").evaluate("chat => chat.scrollHeight <= chat.clientHeight")

    ann.keyboard.press("Escape")
    expect(phrases).to_be_hidden()
    expect(ann.button("Go and sense")).to_be_visible()
    ann.keyboard.press("Escape")
    expect(ann.button("Go and sense")).to_be_hidden()

    ann.button("Dismiss").first.click()
    ann.page.reload()
    expect(ann.requests.locator(".pinned")).to_have_text([re.compile("object 1")])
