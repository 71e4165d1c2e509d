import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, chromium
from tests.browser.player import Player, yard
from tests.serving import PATIENCE_S

expect.set_options(timeout=PATIENCE_S * 1000)

_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`${event.violatedDirective} blocked ${event.blockedURI}`);
})"""
# Firefox reports a cut link as if it were the page's own error.
_CUT_LINK = re.compile(r"(Firefox can.t establish a|The) connection to (the server at )?ws://")


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright holds an event loop that async tests would meet."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    """Opens a page in a profile of its own. A script error or CSP violation fails the test.

    `script` runs before the page's own. Other options are those of `browser.new_context`.
    """
    contexts, errors = [], []

    def open_(url, *, script=None, **options):
        context = browser.new_context(**{"viewport": LAPTOP} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_S * 1000)
        context.on("weberror", lambda error: errors.append(error.error.stack or error.error))
        for source in filter(None, (_REPORT_VIOLATIONS, script)):
            context.add_init_script(source)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert [error for error in errors if not _CUT_LINK.match(str(error))] == []


@pytest.fixture
def pair(server, open_page):
    """Starts a session of two people, in a yard with an object in each of its two rooms."""

    def start(**settings):
        scene = yard([(1, 0), (-1, 0)], [(2.5, 0, True, 2), (-5, 0, False, 1)], **settings)
        session = server.create(["human", "human"], set=scene)
        players = [Player(open_page, seat["url"]).ready() for seat in session["seats"]]
        return session, *(player.started() for player in players)

    return start
