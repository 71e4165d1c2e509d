"""A study's own words, from its first page to its last."""

import re

import pytest

from tests.browser.participant import Participant, link_of, serve_study
from tests.browser.player import yard

WORDS = {
    "dangerous": "radioactive",
    "teammate": "colleague",
    "study.consent.agree": "<b>Count</b> me in",
    "study.ending.completed": "**Thanks** <i>a lot</i>",
}
# All that is ever put on the page, whether it is shown or only read aloud.
KEEP_ALL_TEXT = """
window.read = new Set();
new MutationObserver(() => {
  read.add(document.body?.textContent);
  for (const each of document.querySelectorAll("[aria-label], [title], [placeholder]"))
    read.add([each.ariaLabel, each.title, each.placeholder].join());
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


@pytest.mark.acceptance
def test_a_cover_story_holds_throughout_and_stays_text(start_server, open_page, tmp_path):
    server = serve_study(
        start_server,
        tmp_path,
        words=WORDS,
        conditions={"only": {"words": {"study.continue": "Onward"}}},
        tutorial={"skills": ["sense", "vote"]},
        seats=["human", "idle"],
        set=yard([(1, 0), (-1, 0)], [(2.5, 0, True, 1)], display="top"),
        surveys={"each_round": ["trust"]},
    )
    person = Participant(open_page, link_of(server, "ann"), script=KEEP_ALL_TEXT)
    person.click("<b>Count</b> me in").ready().started()
    person.click("Object 1", "Go and sense")
    person.sees("Press Vote to finish")
    person.click("Vote to finish").at("Well done")
    person.click("Continue", "I am ready").at("Bring the radioactive objects")
    person.ready().started().keyboard.press("1")
    person.sees("reads radioactive")
    person.click("Vote to finish").at("The game is over").click("Onward")
    person.sees("Your colleagues")
    for question in person.page.locator(".sd-question").all():
        question.locator("label").first.click()
    person.click("Onward").sees(WORDS["study.ending.completed"])
    read = " ".join(person.page.evaluate("[...read].filter(Boolean)"))
    assert not re.findall(r"(?i).{0,30}(?:dangerous|teammate).{0,30}", read)
