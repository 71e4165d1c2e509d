"""A person's own words: how they are read, what is sent for them, and what the hearers get."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.player import NO_WEBRTC, Player, events, records, yard
from tests.browser.slow_link import SlowLink
from tests.serving import eventually


def spoken(server, session):
    return [(each["typed"], each["text"]) for each in events(server, session, "said", to="A")]


def replayed(server, session, open_page):
    """The viewer's log, once the session has been ended."""
    server.command(session, "end")
    viewer = open_page(server.link)
    viewer.get_by_role("heading").first.wait_for()
    viewer.goto(f"{server.url}/replay#session={session['id']}")
    viewer.get_by_role("slider").press("End")
    return viewer.get_by_role("log")


def test_what_is_sent_is_the_reading_that_was_shown_and_the_words_are_kept(pair, server, open_page):
    session, ann, ben = pair()
    ann.button("Object 1").click()
    ann.box.fill("this one is safe")
    expect(ann.outlook).to_have_text("Sends: “Object 1 is benign”")
    ann.button("Object 2").click()
    expect(ann.outlook).to_have_text("Sends: “Object 2 is benign”")
    ann.box.press("Enter")
    expect(ben.log).to_contain_text("Object 2 is benign")
    ann.say("this one is dangerous")
    expect(ann.log).to_contain_text("Object 2 is dangerous")
    expect(ben.log).not_to_contain_text("this one")

    ann.box.fill("get 99")
    expect(ann.outlook).to_have_text("There is no object 99.")
    for _ in range(2):
        ann.say("lovely weather for ducks")
        expect(ann.outlook).to_contain_text("Not sent")
        expect(ann.box).to_have_value("lovely weather for ducks")
    ann.page.reload()
    expect(ann.box).to_have_value("lovely weather for ducks")
    ann.say("ty")
    expect(ben.log).to_contain_text("Thanks")

    assert spoken(server, session) == [
        ("this one is safe", "Object 2 is benign"),
        ("this one is dangerous", "Object 2 is dangerous"),
        ("ty", "Thanks"),
    ]
    refused = [each["action"]["text"] for each in records(server, session, "rejection")]
    assert refused == ["lovely weather for ducks"]
    log = replayed(server, session, open_page)
    expect(log).to_contain_text("Object 2 is benign typed as this one is safe")
    expect(log).to_contain_text(re.compile("was refused: .* typed as lovely weather for ducks"))


@pytest.mark.acceptance
def test_free_chat_shows_the_words_and_goes_by_their_meaning(pair, server, open_page):
    session, ann, ben = pair(chat="free")
    ann.say("1 weighs 2")
    expect(ben.log.locator(".words")).to_have_text(["1 weighs 2"])
    expect(ben.log.locator(".meaning")).to_have_text("Understood as: Object 1 weighs 2")
    expect(ben.table.get_by_role("row").nth(1)).to_contain_text("2")

    ben.button("Room 2").click()
    ann.say("Good job! Where are you?")
    expect(ben.requests).to_contain_text("Good job! Where are you?")
    ben.button("A, I am in room 2").click()
    expect(ann.log).to_contain_text("I am in room 2")
    ben.say("say again?")
    ann.button("Good job! Where are you?").click()
    expect(ben.log.get_by_text("Good job! Where are you?", exact=True)).to_have_count(2)

    ann.say("b, get 1 pls")
    ann.say("i meant 2")
    expect(ben.requests).to_contain_text("b, get 1 pls … i meant 2")
    expect(ben.button("Walk to object 2")).to_be_visible()
    ben.say("omw")
    expect(ben.requests).to_be_empty()
    assert serious_accessibility_faults(ben.page) == []

    log = replayed(server, session, open_page)
    expect(log).to_contain_text("omw understood as I am on my way")


def test_without_nudges_every_line_is_typed(server, open_page):
    scene = yard([(1, 0), (-1, 0)], [(2.5, 0, True, 2)], chat="free", nudges=False)
    session = server.create(["human", "bayes"], set=scene)
    ann = Player(open_page, session["seats"][0]["url"])
    expect(ann.page.get_by_role("dialog")).to_contain_text("in your own words")
    ann.watch_words()
    ann.ready().started().button("Object 1").click()
    ann.box.press_sequentially("this one is safe", delay=20)
    ann.box.press("Enter")
    expect(ann.log).to_contain_text("this one is safe")
    ann.button(re.compile("^B ")).click()
    ann.say("b, where are you")
    expect(ann.log).to_contain_text("A, I am")

    offers = "Phrases|Understood as|Sends|Did you mean|Ask for help|Share readings\n|Follow me"
    assert re.findall(offers, ann.words) == []
    expect(ann.page.locator(".replies")).to_have_count(0)
    assert spoken(server, session)[0] == ("this one is safe", "Object 1 is benign")


@pytest.mark.acceptance
def test_hidden_seats_are_not_given_away_by_a_reading(server, open_page):
    scene = yard([(1, 0), (-1, 0)], [(2.5, 0, True, 2)], chat="free")
    session = server.create(["human", "human"], set=scene, hide_seats=True)
    ann, ben = [Player(open_page, seat["url"]).ready() for seat in session["seats"]]
    ann.started().say("ty")
    expect(ann.log.locator(".meaning")).to_have_text("Understood as: Thanks")
    expect(ben.log).to_have_text(re.compile(r"^Aty \d:\d\d$"))


@pytest.mark.acceptance
def test_a_poor_link_neither_loses_words_nor_doubles_them(server, open_page):
    session = server.create(["human", "idle"], set=yard([(0, 0), (-1, 0)], [(4, 0, True, 1)]))
    with SlowLink(server.url, delay_s=0.4) as link:
        ann = Player(open_page, link.via(session["seats"][0]["url"]), NO_WEBRTC).ready().started()
        ann.box.click()
        for key in ("t", "y", "Enter", "Enter", "o", "k", "Enter"):
            ann.box.press(key)
        expect(ann.log).to_contain_text("Yes")

        # The server takes the line, and its answer never arrives.
        ann.box.fill("hi")
        expect(ann.outlook).to_contain_text("Hello")
        ann.box.press("Enter")
        eventually(lambda: len(spoken(server, session)) == 3)
        link.cut()
        expect(ann.box).to_have_value("hi")
        link.mend()
        expect(ann.log).to_contain_text("Hello")
        expect(ann.box).to_have_value("")

        # The server never gets it, and the next line has been begun.
        link.freeze()
        ann.say("sorry")
        ann.box.fill("wait")
        link.cut()
        expect(ann.button("Not sent: “sorry”")).to_be_visible()
        link.mend()
        expect(ann.outlook).to_contain_text("Please wait")
        ann.box.press("Enter")
        ann.button("Not sent: “sorry”").click()
        ann.box.press("Enter")
        expect(ann.log).to_contain_text("Sorry")
    assert [typed for typed, _ in spoken(server, session)] == ["ty", "ok", "hi", "wait", "sorry"]
