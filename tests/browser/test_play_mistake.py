"""A scripted mistake and its repair, as the participant and then the researcher see them."""

from playwright.sync_api import expect

from tests.browser.player import Player, events, yard
from tests.serving import eventually

WORDS = "Oh no, <b>my</b> fault!"


def test_a_mistake_and_the_studys_own_apology_cannot_be_missed(server, open_page):
    options = {
        "mistake": {"object": 1, "plain_after_s": 0.5},
        "repair": {"how": "apologise", "delay_s": 2, "words": WORDS},
    }
    scene = yard([(0, 0), (2, 1)], [(3, 1, False, 2), (-5, 0, True, 1)], communication_radius=None)
    session = server.create(["human", {"controller": "partner", "options": options}], set=scene)
    player = Player(open_page, session["seats"][0]["url"]).ready()
    banner = player.page.locator(".announcement-banner")
    expect(banner).to_contain_text("my report on object 1 was wrong. Object 1 is benign")
    expect(banner).to_contain_text(WORDS)
    expect(player.log).to_contain_text(WORDS)
    expect(player.log).not_to_contain_text("sorry")

    # An act is noted a moment after its words are heard.
    eventually(lambda: "repair" in [e["act"] for e in events(server, session, "acted", to="B")])
    server.command(session, "end")
    page = open_page(server.link)
    page.get_by_role("heading", name="Try it yourself").wait_for()
    page.goto(f"{server.url}/replay#session={session['id']}")
    log = page.get_by_role("log")
    log.wait_for()
    page.get_by_role("slider").first.press("End")
    expect(log).to_contain_text("made its mistake plain (false report): object 1, towards A")
    expect(log.locator("q", has_text=WORDS)).to_be_visible()
    expect(log).to_contain_text("made its scripted repair (apologise)")
