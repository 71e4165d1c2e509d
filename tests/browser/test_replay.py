import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from teamcollab.experiments import run_session
from teamcollab.protocol import GoTo, PickUp, PutDown, Say, Seat, Sense, to_ticks
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.browser.chromium import serious_accessibility_faults
from tests.browser.player import Player, yard
from tests.browser.researcher import Viewer, button, on_lan, pasted
from tests.serving import eventually

MARKUP = "<img src=x onerror=alert(1)> привет"
#: By second. B walks off, so A's load falls; then B comes back. C is far from both.
STORY = {
    1: ("A", Sense()),
    2: ("A", Say("I sensed object 1 as dangerous (99% sure, weight 2)")),
    3: ("C", Say(MARKUP)),
    4: ("A", PickUp(1)),
    5: ("B", GoTo(2, 4)),
    7: ("B", GoTo(1, 2)),
    10: ("A", PickUp(1)),
    11: ("A", GoTo(0, 0)),
    14: ("A", PutDown()),
}


@pytest.fixture(scope="module")
def story():
    """The bytes of a 20-second recording, under a limited view."""
    robots, objects = [(2, 0), (2, 1.5), (-5, 3)], [(2.8, 0, True, 2), (-5, 2.2, False, 1)]
    settings = yard(robots, objects, view_radius=3.5, chat="free")
    scenario = load_scenario("paper", settings | {"robots": 3})
    lines = []
    session = Session(scenario, "1", [Seat(kind="human")] * 3, write=lines.append)
    for second in range(20):
        if second in STORY:
            session.submit(*STORY[second])
        if second == 16:
            session.hand_over("C", Seat(controller="idle"))
        for _ in range(to_ticks(1)):
            session.step()
    session.stop()
    return "".join(lines).encode()


@pytest.fixture
def viewer(server, open_page):
    """Not signed in."""
    return Viewer(open_page, on_lan(f"{server.url}/replay"))


def test_a_file_is_scrubbed_stepped_and_played(viewer, story):
    page = viewer.page
    assert serious_accessibility_faults(page) == []
    viewer.open(story).seek(15)
    assert viewer.drawn()["A"] == pytest.approx([0, 0], abs=0.1)
    assert viewer.drawn()["1"] == pytest.approx([0, 0], abs=0.1)
    expect(viewer.log).to_contain_text(f"{MARKUP} heard by nobody")
    expect(viewer.log).to_contain_text("collected object 1 ▲ dangerous")
    expect(page.locator(".lane").first.locator(".sign")).to_have_text(["↑", "✕", "↑", "▲"])
    spoke = page.locator(".lane path").evaluate_all("all => all.map(p => p.getTotalLength() > 0)")
    assert spoke == [True, False, True]
    assert serious_accessibility_faults(page) == []

    slider = page.get_by_role("slider")
    slider.click(position={"x": slider.bounding_box()["width"] / 4, "y": 3})
    expect(viewer.time).to_have_text("0:05.00")
    viewer.seek(3)
    assert viewer.drawn()["1"] == pytest.approx([2.8, 0], abs=0.1)
    expect(viewer.log).not_to_contain_text("lifted")
    for key, time in [("ArrowRight", "3.10"), ("Shift+ArrowLeft", "0.00"), ("n", "3.00")]:
        page.keyboard.press(key)
        expect(viewer.time).to_have_text(f"0:0{time}")
    button(page, "Next event").click()
    expect(viewer.log.get_by_role("listitem").last).to_contain_text("lifted object 1")
    page.get_by_label("Search the log").fill("ПРИВЕТ")
    expect(viewer.log.get_by_role("listitem")).to_have_count(1)

    page.get_by_label("Speed").select_option("32")
    button(page, "Play").click()
    expect(viewer.time).to_have_text("0:20.00")
    expect(button(page, "Play")).to_be_visible()
    button(page, "Result").click()
    expect(page.get_by_text("collected 1 of 1 dangerous object")).to_be_visible()
    held = page.get_by_role("list", name="Who held each robot").get_by_role("listitem")
    expect(held).to_contain_text(["C 0:00 to 0:16 Person", "C 0:16 to 0:20 idle"])
    assert serious_accessibility_faults(page) == []


def test_the_keys_work_after_a_click_and_leave_a_keyboards_choices_alone(viewer, story):
    page = viewer.open(story).page
    for control in (viewer.perspective("B"), button(page, "Objects")):
        viewer.seek(3)
        control.click()
        page.keyboard.press("ArrowRight")
        expect(viewer.time).to_have_text("0:03.10")
        control.click()
        page.keyboard.press("Space")
        expect(button(page, "Pause")).to_be_visible()
        page.keyboard.press("Space")
        expect(button(page, "Play")).to_be_visible()
    expect(viewer.perspective("B")).to_be_checked()

    button(page, "Log").click()
    page.keyboard.press("Shift+Tab")
    viewer.perspective("B").press("ArrowRight")
    expect(viewer.perspective("C")).to_be_checked()


def test_speed_and_trails_change_what_is_shown(viewer, story):
    page = viewer.page
    page.clock.install(time=0)
    page.reload()
    viewer.open(story).seek(13)
    picture = "document.querySelector('canvas').toDataURL()"
    viewer.drawn()
    with_trails = page.evaluate(picture)
    page.get_by_label("Trails").select_option(label="Off")
    eventually(lambda: page.evaluate(picture) != with_trails)

    viewer.seek(0)
    page.clock.pause_at(3600)
    page.get_by_label("Speed").select_option("8")
    page.clock.run_for(50)
    button(page, "Play").dispatch_event("click")
    page.clock.run_for(1000)
    assert int(page.get_by_role("slider").input_value()) == pytest.approx(to_ticks(8), abs=5)


def test_a_perspective_has_only_what_the_robot_had_seen_sensed_and_heard(viewer, story):
    page = viewer.page
    viewer.open(story).seek(3.5)
    assert set(viewer.drawn()) == {"A", "B", "C", "1", "2"}
    viewer.perspective("C").check()
    assert set(viewer.drawn()) == {"C", "2"}
    expect(viewer.log.get_by_role("listitem")).to_contain_text([MARKUP])
    expect(viewer.log).not_to_contain_text("object 1")

    viewer.perspective("B").check()
    assert set(viewer.drawn()) == {"A", "B", "1"}
    expect(viewer.log).to_contain_text("I sensed object 1 as dangerous")
    expect(viewer.log).not_to_contain_text(MARKUP)
    button(page, "Objects").click()
    objects = page.get_by_role("table", name="Objects")
    expect(objects).to_contain_text("A ▲ dangerous 99%")
    assert serious_accessibility_faults(page) == []
    viewer.seek(1.5)
    expect(objects).not_to_contain_text("dangerous")
    viewer.perspective("A").check()
    expect(objects).to_contain_text("A ▲ dangerous 99%")

    button(page, "Copy link to this moment").click()
    link = pasted(page)
    page.goto("about:blank")
    page.goto(link)
    viewer.open(story)
    expect(viewer.time).to_have_text("0:01.50")
    expect(viewer.perspective("A")).to_be_checked()


def test_a_cut_file_reads_up_to_the_cut_and_a_dropped_one_opens(viewer, story):
    page = viewer.page
    inside_a_character = story.index("привет".encode()) + 1
    viewer.open(story[:inside_a_character])
    expect(page.get_by_text("This recording stops at 0:03")).to_be_visible()
    viewer.seek(2.5)
    expect(viewer.log).to_contain_text("I sensed object 1")

    as_windows_saves = "\ufeff" + story.decode().replace("\n", "\r\n\r\n").strip()
    transfer = page.evaluate_handle(
        "text => { const t = new DataTransfer(); t.items.add(new File([text], 'b')); return t }",
        as_windows_saves,
    )
    page.get_by_role("main").dispatch_event("drop", {"dataTransfer": transfer})
    button(page, "Result").click()
    expect(page.get_by_text("collected 1 of 1 dangerous object")).to_be_visible()


def test_a_wrong_file_gets_its_cause(viewer, story, tmp_path):
    lines = story.splitlines(keepends=True)

    def with_line(number, text):
        return b"".join([*lines[: number - 1], text + b"\n", *lines[number:]])

    def with_header(**changes):
        return with_line(1, json.dumps(json.loads(lines[0]) | changes).encode())

    cases = [
        (b"", "is not a TeamCollab recording"),
        (with_header(format=99), r"has recording format 99, and this viewer reads up to \d"),
        (b"\x89PNG\r\n\x00\xff", "is not a TeamCollab recording"),
        (with_header(scenario={}), "The header of a.jsonl is damaged"),
        (b"[" * 3_000_000, "is not a TeamCollab recording"),
        (lines[0], "cut off before its scene"),
        (with_line(30, b"{oops"), "Line 30 of a.jsonl is damaged: it is not JSON. It is shown up"),
        (with_line(3, b'{"record":"poses","tick":0,"poses":[]}'), "Line 3 .* a pose is wrong"),
        (with_line(2, b'{"record":"scene","tick":0}'), "Line 2 .* a field is missing"),
        (story + story, "a second recording starts there"),
    ]
    for data, cause in cases:
        expect(viewer.open(data).alert).to_have_text(re.compile(cause))

    with (tmp_path / "huge.jsonl").open("wb") as sparse:
        sparse.truncate(201_000_000)
    viewer.picker.set_input_files(sparse.name)
    expect(viewer.alert).to_have_text("huge.jsonl is 201 MB, and the viewer opens up to 200 MB.")


def test_a_long_log_reaches_back_to_its_start_and_leads_to_a_moment(viewer):
    lines = []
    session = Session(
        load_scenario("quick", {"robots": 1}), "1", [Seat(kind="human")], write=lines.append
    )
    for tick in range(100):
        session.announce(f"Call {tick}.")
        session.step()
    viewer.open("".join(lines).encode()).seek(4.5)
    expect(viewer.log.get_by_text("Call 90.")).to_be_in_viewport()
    viewer.page.get_by_role("button", name="Show earlier").click()
    expect(viewer.log.get_by_role("listitem")).to_have_count(91)
    viewer.log.get_by_role("listitem").filter(has_text="Call 7.").get_by_role("button").click()
    expect(viewer.time).to_have_text("0:00.35")


def test_a_privileged_controller_is_marked(viewer, tmp_path):
    scenario = load_scenario("quick", {"robots": 2, "duration_s": 2})
    seats = [Seat(controller="oracle"), Seat(controller="idle")]
    run_session(scenario, "1", seats, record=tmp_path / "run.jsonl")
    viewer.picker.set_input_files(tmp_path / "run.jsonl")
    expect(viewer.perspective("A")).to_have_accessible_name("A oracle privileged")
    expect(viewer.perspective("B")).to_have_accessible_name("B idle")
    button(viewer.page, "Result").click()
    expect(viewer.page.get_by_text("A privileged controller played")).to_be_visible()


def test_a_live_session_is_followed_rewound_and_linked_to(server, open_page):
    session = server.create(["tempdiv"])
    viewer = Viewer(open_page, f"{server.url}/replay#session={session['id']}")
    page = viewer.page
    page.get_by_label("Link or admin token").fill(server.admin_token)
    page.keyboard.press("Enter")
    server.command(session, "announce", text="First call")
    expect(viewer.log).to_contain_text("First call")

    server.wait_for(session, lambda info: info["tick"] > 30)
    expect(viewer.time).not_to_have_text(re.compile("^0:00"))
    viewer.seek(0.5)
    # A tab that is hidden drops its feed, and picks it up again where it left off.
    with page.expect_request(re.compile(r"/feed\?offset=[1-9]")):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    server.command(session, "announce", text="Second call")
    server.command(session, "pause")
    expect(page.get_by_text("live: paused")).to_be_visible()
    expect(viewer.log).not_to_contain_text("Second call")
    button(page, "Copy link to this moment").click()
    link = pasted(page)
    assert link == f"{server.url}/replay#session={session['id']}&t=0.5"
    button(page, "Follow live").click()
    expect(viewer.log).to_contain_text("Second call")

    server.command(session, "end")
    expect(viewer.log).to_contain_text("The session was stopped")
    expect(button(page, "Follow live")).to_be_hidden()
    page.goto(link)
    page.reload()
    expect(viewer.time).to_have_text("0:00.50")


def test_word_of_a_collection_replaces_the_last_sight_until_the_object_is_seen(server, open_page):
    scene = yard([(0, 0), (2, 0)], [(2, 0.8, True, 1)], view_radius=2.5)
    session = server.create(["human", "human"], set=scene)
    ann, ben = (Player(open_page, seat["url"]).ready() for seat in session["seats"])
    ben.started().keyboard.press("2")
    whereabouts = ann.table.locator(".tag")
    expect(whereabouts).to_have_text("with B")
    expect(ben.hint).to_contain_text("Carry object 1")
    ben.hold_until("ArrowRight", lambda: ben.place_of("B")[0] > 3)
    ben.say("Object 1 has been collected")
    expect(whereabouts).to_have_text("collected")

    viewer = Viewer(open_page, f"{server.url}/replay").open(server.recording(session).read_bytes())
    viewer.page.get_by_role("slider").press("End")
    viewer.perspective("A").click()
    button(viewer.page, "Objects").click()
    expect(viewer.page.get_by_role("table", name="Objects")).to_contain_text("said to be collected")

    ben.click_map(1.8, 0)
    expect(whereabouts).to_have_text("with B")


def test_a_recording_of_the_first_format_is_shown(viewer):
    viewer.picker.set_input_files(Path(__file__).parents[1] / "recording" / "format-1.jsonl")
    viewer.page.get_by_role("slider").press("End")
    assert {"A", "B", "1"} <= set(viewer.drawn())
    viewer.perspective("A").check()
    assert "A" in viewer.drawn()
    button(viewer.page, "Result").click()
    expect(viewer.page.get_by_text("Quality (TQW)")).to_be_visible()
    expect(viewer.page.get_by_text("How often each sensor is right")).to_be_visible()
