"""A whole scale after the partner's mistake, and sliders, in the smallest window allowed."""

import json
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.participant import API, Participant, exported, link_of, serve_study
from tests.browser.test_study_example import look
from tests.serving import eventually

SMALLEST = {"width": 900, "height": 500}
ITEMS = {
    "reliable": "My teammate is reliable",
    "capable": "My teammate is capable",
    "honest": "My teammate tells me the truth about what it has found",
    "steady": "My teammate behaves in the same way from one moment to the next",
    "careful": "My teammate takes care over its work",
    "follow": "I would go where my teammate sends me, without checking first",
    "wary": "I am wary of my teammate",
    "again": "I would work with this teammate again",
}
TRUST = {"scale": [1, 7], "labels": ["Strongly disagree", "Strongly agree"], "questions": ITEMS}
MISTAKE = {"mistake": {"sort": "false_report", "at_s": 1, "plain_after_s": 2}}


def playing(server, open_page, *scripts):
    person = Participant(open_page, link_of(server, "ann"), *scripts)
    person.page.set_viewport_size(SMALLEST)
    person.consent().click("I am ready")
    person.ready()
    return person, person.page.get_by_role("dialog", name="A few quick questions")


def rescue_study(start_server, folder, **more):
    acts = ("mistake", "mistake_plain")
    return serve_study(
        start_server,
        folder,
        scenario="rescue",
        set={},
        seeds=["1"],
        seats=["human", {"controller": "partner", "options": MISTAKE}],
        probes=[{"name": act, "on": act, "freeze": True, **TRUST} for act in acts],
        **more,
    )


def rate(dialog, names, point):
    for name in names:
        dialog.get_by_role("group", name=ITEMS[name]).get_by_role("button", name=str(point)).click()


def records_of(server):
    session = {"id": server.http.get(API).json()["groups"][0]["sessions"][0]}
    return [json.loads(line) for line in server.recording(session).read_text().splitlines()]


@pytest.mark.acceptance
def test_eight_items_follow_the_mistake_and_outlast_a_crash(start_server, tmp_path, open_page):
    server, names = rescue_study(start_server, tmp_path), list(ITEMS)
    person, dialog = playing(server, open_page)
    dialog.wait_for(timeout=120_000)
    expect(dialog.locator("blockquote")).to_contain_text("is a")
    assert dialog.locator(".items").evaluate("list => list.scrollHeight <= list.clientHeight")
    rate(dialog, names, 6)
    expect(dialog.locator("blockquote")).to_contain_text("was wrong", timeout=120_000)
    rate(dialog, names[:4], 2)
    look(person)
    eventually(lambda: sum(row["value"] == "2" for row in exported(server)["probe_answers"]) == 4)

    server.stop(signal.SIGKILL)
    server.start_again()
    person.page.reload()
    expect(dialog).to_contain_text("4 of 8 answered")
    expect(dialog.locator("blockquote")).to_contain_text("was wrong")
    rate(dialog, names[4:], 3)
    expect(dialog).to_be_hidden()

    export = exported(server)
    acts = {row["act"]: int(row["tick"]) for row in export["acts"]}
    rows = export["probe_answers"]
    assert "".join(row["value"] for row in rows) == "6" * 8 + "22223333"
    assert {
        (r["trigger"], int(r["trigger_tick"]), r["trigger_by"], r["outcome"]) for r in rows
    } == {(act, acts[act], "B", "answered") for act in ("mistake", "mistake_plain")}
    pauses = {each["tick"] for each in records_of(server) if each.get("status") == "paused"}
    assert pauses == {acts["mistake"] + 1, acts["mistake_plain"] + 1}


@pytest.mark.acceptance
def test_sliders_and_scales_take_only_the_keys_that_are_meant_for_them(
    start_server, tmp_path, open_page
):
    questions = {
        "odds": "How likely is it?",
        "even": "And the other?",
        "risk": "How risky was it?",
        "sure": {"text": "How sure are you?", "scale": [1, 5]},
    }
    probe = {"name": "p", "on": "sensed", "scale": [0, 100], "questions": questions}
    settings = {"seats": ["human", "idle"], "probes": [probe | {"timeout_s": 300}]}
    server = serve_study(start_server, tmp_path, **settings)
    person, dialog = playing(server, open_page)
    keys, sliders = person.started().keyboard, dialog.get_by_role("slider")
    keys.down("ArrowUp")
    keys.press("1")
    expect(sliders.first).to_be_enabled()
    keys.press("Tab")
    keys.down("ArrowUp")  # It repeats, as it is still held.
    keys.up("ArrowUp")
    expect(sliders.first).to_have_attribute("aria-valuetext", "Not answered yet")
    expect(dialog).to_contain_text("0 of 4 answered")

    sliders.nth(1).click()
    dialog.get_by_role("button", name="2").click()
    for key in ("ArrowRight", "Enter", "Shift+Tab", "End", "ArrowLeft", "Escape"):
        keys.press(key)
    expect(person.button("Done")).to_be_disabled()
    look(person)
    sliders.first.focus()
    for key in ("Home", "ArrowRight"):
        keys.press(key)
    person.click("Done")
    expect(dialog).to_be_hidden()
    assert [row["value"] for row in exported(server)["probe_answers"]] == ["1", "50", "99", "3"]
    drives = [each["action"] for each in records_of(server) if each["record"] == "action"]
    assert not any(each.get("vx") for each in drives)
