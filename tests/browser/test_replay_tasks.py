"""The viewer on tasks with kinds, doors, jobs and scripted events."""

import json

import pytest
from playwright.sync_api import expect

from teamcollab.protocol import GoTo, PickUp, PutDown, Seat, Work, to_ticks
from teamcollab.session import Session
from teamcollab.world import build_scenario
from teamcollab.world.installed import draw_scene
from tests.browser.chromium import serious_accessibility_faults
from tests.browser.researcher import Viewer, button

WARD = {
    "task": "delivery",
    "map": {
        "drawing": """
            #############
            #wwwww#sssss#
            #wwwww#sssss#
            ###+#####+###
            #...........#
            #.YYY.......#
            #############
        """,
        "legend": {"w": "ward", "s": "store", "Y": {"zone": "yard"}},
    },
    "max_speed": 3,
    "view_radius": 4,
    "reach": 1.5,
    "profiles": {"A": {"name": "Medic"}, "B": {"name": "Porter"}},
    "kinds": {
        "patient": {"shape": "person", "carry": "anyone", "points": 1},
        "urgent patient": {"sort_of": "patient", "colour": "red", "told_apart": {"by": "medic"}},
        "rock": {"shape": "rock", "actions": {"clear": {"seconds": 2, "by": "medic"}}},
        "ice": {"shape": "drop", "deadline_s": 9},
    },
    "things": [
        {"kind": "urgent patient", "at": [-3, 1.8]},
        {"kind": "rock", "blocks": "ward"},
        {"kind": "ice", "at": [4.5, 2]},
    ],
    "events": [
        {"name": "quake", "at_s": 6, "close": "store", "radio_fails_s": 2, "announce": "Tremor!"},
        {"at_s": 7, "appear": {"kind": "ice", "at": [5, -2]}},
    ],
}
SCENARIO = build_scenario(WARD)
_NUMBERS = {(each.kind, each.event): each.object for each in draw_scene(SCENARIO, "1").objects}
PATIENT, ROCK, ICE = (_NUMBERS[kind, None] for kind in ("urgent patient", "rock", "ice"))
LATE_ICE = _NUMBERS["ice", 1]
#: By second. B tries the rock and may not; A clears it, and carries the patient to the yard.
STORY = {
    0: [("A", GoTo(-3.4, -0.8)), ("B", GoTo(-2.4, -0.8))],
    2: [("B", Work(ROCK))],
    3: [("A", Work(ROCK))],
    6: [("A", GoTo(-3, 1))],
    8: [("A", PickUp(PATIENT))],
    10: [("A", GoTo(-3.5, -2))],
    13: [("A", PutDown())],
}


@pytest.fixture(scope="module")
def story():
    """The lines of a recording, of a task that is installed nowhere."""
    lines = []
    session = Session(SCENARIO, "1", [Seat(kind="human")] * 2, write=lines.append)
    for tick in range(to_ticks(20)):
        for step in STORY.get(tick / to_ticks(1), ()):
            session.submit(*step)
        if not session.world.ended_by:
            session.step()
    return [line.replace('"task":"delivery"', '"task":"nursing"') for line in lines]


@pytest.fixture
def viewer(server, open_page, story):
    return Viewer(open_page, f"{server.url}/replay").open("".join(story).encode())


def test_the_truth_has_jobs_events_and_the_score_and_goes_back(viewer):
    page = viewer.page
    page.get_by_role("slider").press("End")
    for line in (
        f"managed to clear rock {ROCK}, with B",
        "Scripted: quake",
        "The store door closed",
        "Announcement: Tremor!",
        "The radio failed",
        f"Ice {LATE_ICE} appeared",
        f"Ice {ICE} expired",
        f"delivered urgent patient {PATIENT}",
        "The task was complete",
    ):
        expect(viewer.log.get_by_role("listitem").filter(has_text=line)).to_have_count(1)
    lanes, score = page.locator(".lane"), page.get_by_role("region", name="Score so far")
    assert [lanes.nth(n).locator(".stint").count() for n in (0, 1)] == [1, 0]
    expect(score).to_contain_text("Delivered1")
    assert set(viewer.drawn()) == {"A", "B", str(LATE_ICE)}
    assert serious_accessibility_faults(page) == []

    viewer.seek(6.5)
    expect(score).to_contain_text("The radio has failed")
    viewer.seek(1)
    expect(score).to_contain_text("Delivered0")
    expect(score).not_to_contain_text("radio")
    assert set(viewer.drawn()) == {"A", "B", *map(str, (PATIENT, ROCK, ICE))}
    button(page, "Objects").click()
    for fact in ("urgent patientin the ward", "blocking the ward door", "expires at 0:09"):
        expect(page.get_by_role("table", name="Objects")).to_contain_text(fact)
    button(page, "Result").click()
    result = page.get_by_role("region", name="Result")
    expect(result).to_contain_text("Quality1.00")
    expect(result).to_contain_text("Points possible1")
    assert "dangerous" not in page.content()


def test_a_seat_has_the_kinds_and_doors_that_it_knew(viewer):
    page = viewer.page
    viewer.seek(9.5)
    viewer.perspective("B").check()
    expect(viewer.log).to_contain_text(f"saw patient {PATIENT}")
    expect(viewer.log).to_contain_text("Tremor!")
    for secret in ("urgent", "quake", "store door", "expired"):
        expect(viewer.log).not_to_contain_text(secret)
    viewer.perspective("A").check()
    expect(viewer.log).to_contain_text(f"lifted urgent patient {PATIENT}")

    def store_door_is_drawn_shut():
        viewer.drawn()
        return page.locator("canvas").evaluate(
            """canvas => {
                const { width, height } = canvas;
                const scale = Math.min((width - 12) / 12, (height - 12) / 6);
                const at = [width / 2 + 2.5 * scale, height / 2 + 3];
                return canvas.getContext("2d").getImageData(...at, 1, 1).data[0] > 150;
            }"""
        )

    assert not store_door_is_drawn_shut()
    viewer.perspective("The truth").check()
    assert store_door_is_drawn_shut()
    viewer.seek(5)
    assert not store_door_is_drawn_shut()


def test_a_tasks_failure_is_shown(viewer, story):
    last = json.loads(story[-1])
    last["result"] |= {"ended_by": "error", "failure": "KeyError: '<b>'"}
    viewer.open("".join([*story[:-1], json.dumps(last)]).encode())
    button(viewer.page, "Result").click()
    expect(viewer.alert).to_have_text("The task raised KeyError: '<b>'")
    expect(viewer.page.get_by_text("The task's own code failed at 0:14")).to_be_visible()
