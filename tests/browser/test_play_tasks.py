"""Tasks that declare their kinds, played on the page with real keys and clicks."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_accessibility_faults
from tests.browser.player import Player, actions, last_place, yard
from tests.serving import TEAMCOLLAB, Server, eventually
from tests.tasks.installing import fires_installed, tasks_installed

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
#: As wide as `Player` expects. The east door is at (2, 0), and the west one at (-2, 0).
HALL = {
    "drawing": "\n".join(
        [
            "#############",
            "#www#...#eee#",
            "#www#ZZZ#eee#",
            "#www+ZZZ+eee#",
            "#www#ZZZ#eee#",
            "#www#...#eee#",
            "#############",
        ]
    ),
    "legend": {"Z": {"zone": "drop zone"}, "w": "pantry", "e": "kitchen"},
}
QUICK = {"map": HALL, "max_speed": 4, "pick_up_s": 0.1, "put_down_s": 0.1, "view_radius": 6}


def join(server, open_page, seats, scenario, settings=None, seed="1", **options):
    session = server.create(seats, scenario, set=settings, seed=seed)
    url = next(seat["url"] for seat in session["seats"] if seat["url"])
    player = Player(open_page, url, **options)
    player.button("Ready").wait_for()
    player.watch_words()
    return session, player


def complete(server, session, player, patience_s):
    """Follow the hints to the debrief, and check what must hold of every task."""
    player.follow_hints(player.page.locator(".debrief").count, patience_s)
    result = server.info(session)["result"]
    assert (result["ended_by"], result["quality"]) == ("complete", 1)
    player.sees("Your team did all that there was to do")
    player.sees(f"Team score {result['team_score']:.2f}")
    assert not re.search(r"(?i)danger|benign|\{\w+\}|undefined", player.words)
    verified = subprocess.run([TEAMCOLLAB, "replay", server.recording(session), "--verify"])
    assert verified.returncode == 0
    return result


def test_a_newcomer_rescues_a_victim_behind_a_rock_by_following_the_hints(server, open_page):
    settings = QUICK | {
        "kinds": {"rock": {"actions": {"clear": {"seconds": 0.5}}}},
        "things": [
            {"kind": "critical victim", "at": [5, 0]},
            {"kind": "rock", "blocks": "kitchen"},
        ],
    }
    session, player = join(server, open_page, ["human", "partner"], "rescue", settings)
    briefing = player.page.get_by_role("dialog", name="Search and rescue")
    for fact in "Worth 6 points in the drop zone", "Carry: only you", "Clear: only Rover":
        expect(briefing).to_contain_text(fact)
    expect(briefing).to_contain_text("Clear: only both of you together")
    player.ready().started()

    result = complete(server, session, player, 40)
    assert result["robots"][0]["measures"]["points"] == 6
    player.sees("Delivered by you")
    player.page.reload()
    player.sees("Delivered by you")


def test_a_job_shows_its_progress_survives_a_reload_and_breaks_off_at_a_key(server, open_page):
    settings = QUICK | {
        "kinds": {"stones": {"actions": {"clear": {"seconds": 60, "together_s": 60}}}},
        "things": [{"kind": "mild victim", "at": [5, 0]}, {"kind": "stones", "blocks": "kitchen"}],
    }
    session, player = join(server, open_page, ["human", "idle"], "rescue", settings)
    player.ready().started()
    player.button("Kitchen, blocked").click()
    expect(player.notice).to_contain_text(re.compile(r"Stones \d are in the way"))
    player.click_map(2, 0)
    expect(player.hint).to_contain_text("You can clear stones")
    # The page does not draw the robot through an obstacle, however long the key is held.
    player.keyboard.down("ArrowRight")
    player.wait_frames(20)
    assert max(player.page.evaluate("drawn.map(frame => frame.A?.[0] ?? 0)")) < 1.7
    player.keyboard.press("1")
    bar = player.page.get_by_role("progressbar")
    before = eventually(lambda: bar.evaluate("bar => bar.value"))
    player.keyboard.up("ArrowRight")

    player.page.reload()
    player.sees("Clear stones")
    assert eventually(lambda: bar.evaluate("bar => bar.value") > before)
    player.hold_until("ArrowLeft", lambda: last_place(server, session)[0] < 1)
    expect(player.notice).to_contain_text("The job is broken off")
    expect(bar).to_be_hidden()
    assert [each["verb"] for each in actions(server, session) if each["type"] == "work"] == [
        "clear"
    ]


def test_the_hint_moves_on_from_an_agreed_room_that_is_blocked(server, open_page):
    things = [{"kind": "mild victim", "at": [5, 0]}, {"kind": "tree", "blocks": "kitchen"}]
    things += [{"kind": "stones", "blocks": "pantry"}]
    session = server.create(["human", "human"], "rescue", set=QUICK | {"things": things})
    ann, ben = [Player(open_page, seat["url"]).ready() for seat in session["seats"]]
    ben.started().say("A, search the kitchen")
    expect(ann.started().hint).to_contain_text("Rover asks you to search the kitchen")
    ann.say("ok")
    expect(ann.hint).not_to_contain_text("search the kitchen", timeout=10_000)

    stones = re.search(r"\d", ann.button(re.compile(r"^Stones \d")).get_attribute("aria-label"))
    ben.say(f"I can manage object {stones[0]} alone, but will you help to make it faster?")
    expect(ann.hint).to_contain_text("alone, but it goes faster with your help")


@pytest.mark.acceptance
def test_a_helper_is_led_to_the_job_and_offered_only_what_it_can_do(server, open_page):
    shear = {"by": "shearer", "helped_by": "shepherd", "seconds": 1, "becomes": "bale"}
    scenario = QUICK | {
        "task": "delivery",
        "profiles": {"A": {"name": "Shepherd"}, "B": {"name": "Shearer"}},
        "kinds": {
            "sheep": {"shape": "animal", "carry": "shepherd", "actions": {"shear": shear}},
            "bale": {"carry": "anyone", "points": 3},
        },
        "things": [{"kind": "sheep", "at": [0, 1]}],
    }
    session = server.create(["human"] * 3, scenario)
    ann, ben, cal = [Player(open_page, seat["url"]) for seat in session["seats"]]
    ann.sees("only Shearer, with you beside them")
    ann.sees("Not ready to deliver as it is")
    cal.sees("only Shearer, with Shepherd beside them")
    for player in ann, ben, cal:
        player.ready()
    expect(ann.started().button(re.compile(r"^1 Shear"))).to_have_count(0)

    ann.button("Sheep 1").click()
    ann.button("Go and pick up").click()
    expect(ann.hint).to_contain_text("Put it down, so that Shearer can shear it")
    ann.sees("carrying sheep 1")
    ann.keyboard.press("2")
    expect(ann.notice).to_contain_text("not yet ready to deliver")
    expect(ann.hint).to_contain_text("Only Shearer can shear sheep 1, with your help")

    cal.say("I need someone who can shear object 1")
    expect(ben.button("C, I will shear object 1")).to_be_visible()
    expect(ann.log).to_contain_text("I need someone")
    expect(ann.requests).to_be_empty()
    ben.say("I need help to shear object 1")
    expect(ann.button("B, I can help with object 1")).to_be_visible()
    expect(cal.log).to_contain_text("I need help")
    expect(cal.requests).to_be_empty()

    cal.say("A, shear object 1")
    expect(ann.button("C, I can't shear object 1")).to_be_visible()
    expect(ann.button("C, I will shear object 1")).to_have_count(0)
    expect(ann.log.get_by_text("I need help to shear")).to_be_in_viewport()
    ann.requests.get_by_role("button", expanded=False).click()
    expect(ann.button("B, I can help with object 1")).to_be_visible()
    ben.button("Sheep 1").click()
    ben.button("Go and shear").click()
    expect(ann.requests).to_be_empty()
    ann.page.set_viewport_size(PHONE["viewport"])
    assert ann.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    ann.follow_hints(ann.page.locator(".debrief").count)
    assert ann.page.locator(".sideways").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_cover_story_leaves_none_of_the_usual_words_and_stays_text(server, open_page):
    words = {"dangerous": "radioactive", "benign": "clean", "object": "barrel"}
    words["hazards.briefing.talk"] = "<i>Chat</i>"
    scene = yard([(0, 0), (-1, 1)], [(0.9, 0, True, 1), (-3, 0, False, 1)], goal_radius=0.6)
    scene |= {"words": words, "feedback": "on_collect"}
    session, player = join(server, open_page, ["human", "idle"], "paper", scene)
    player.sees("Bring the radioactive barrels to the goal")
    player.sees("<i>Chat</i>")
    player.ready().started()
    player.follow_hints(player.table.get_by_text("1 collected").count)
    player.say("barrel 2 is radioactive")
    expect(player.log).to_contain_text("Barrel 2 is radioactive")
    player.button("Barrel 2").click()
    player.button("Phrases").click()
    for group in "Report", "Questions", "Orders":
        player.button(group).click()
    server.command(session, "end")
    player.sees("Your team collected 1 of 1 radioactive barrels")
    assert "Barrel 1 is collected, and it was radioactive." in player.words
    assert re.findall(r"(?i).*(?:dangerous|benign|object).*", player.words) == []


@pytest.mark.acceptance
@pytest.mark.parametrize("scenario", ["rescue", "rescue-required", "blocks"])
def test_a_person_completes_a_shipped_task_with_partner(server, open_page, scenario):
    seats = ["human"] + ["partner"] * (2 if scenario == "blocks" else 1)
    session, player = join(server, open_page, seats, scenario)
    assert serious_accessibility_faults(player.page) == []
    player.ready().started()
    assert serious_accessibility_faults(player.page) == []
    complete(server, session, player, 500)
    assert serious_accessibility_faults(player.page) == []
    assert {each["type"] for each in actions(server, session)} >= {"go_to", "say"}


@pytest.mark.acceptance
def test_the_order_a_full_room_and_a_block_out_of_turn_on_a_phone(server, open_page):
    rooms = {"w": {"room": "pantry", "admits": 1}, "e": {"room": "kitchen", "private": True}}
    settings = QUICK | {
        "map": HALL | {"legend": HALL["legend"] | rooms},
        "profiles": {"B": {"starts_in": "pantry"}},
        "things": [{"kind": f"{colour} block", "where": "kitchen"} for colour in ("red", "blue")],
        "random_order": 0,
        "order": ["red block"],
    }
    session, player = join(server, open_page, ["human", "idle"], "blocks", settings, **PHONE)
    player.sees("Only one robot at a time fits in the pantry")
    player.ready().started()
    expect(player.page.get_by_role("list", name="Order of delivery")).to_contain_text("red block")
    assert player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    player.button("Pantry").tap()
    expect(player.hint).to_contain_text("There is no space in the pantry")
    player.button(re.compile("Walk to the kitchen")).tap()
    player.button(re.compile(r"^Blue block \d")).tap()
    player.button("Go and pick up").tap()
    expect(player.hint).to_contain_text("earns nothing")
    player.button("Clear the selection").tap()
    player.button("Drop zone").tap()
    eventually(lambda: abs(last_place(server, session)[0]) < 0.5)
    player.button(re.compile("Put down")).tap()
    expect(player.notice).to_contain_text("so it does not count. Next: a red block")
    complete(server, session, player, 30)


@pytest.mark.acceptance
def test_a_person_takes_over_from_an_ai_and_knows_what_it_knew(server, open_page):
    session = server.create(["partner", "partner"], "rescue")
    eventually(lambda: '"found"' in server.recording(session).read_text())
    handed = server.http.put(f"/api/sessions/{session['id']}/seats/A", json={"kind": "human"})
    player = Player(open_page, handed.raise_for_status().json()["seats"][0]["url"]).started()
    player.watch_words()
    expect(player.table).to_contain_text("victim")
    complete(server, session, player, 400)


@pytest.mark.acceptance
def test_events_doors_and_an_obstacle_on_hazards(server, open_page):
    doors = {"=": {"door": "hatch", "open": True}}
    drawing = HALL["drawing"].replace("www+", "www=")
    settings = QUICK | {
        "map": {"drawing": drawing, "legend": HALL["legend"] | doors},
        "goal": "drop zone",
        "objects": 1,
        "scripted_robots": {"A": {"position": [0, 0], "dangerous_accuracy": 1}},
        "scripted_objects": {"1": {"position": [5, 0], "dangerous": True, "weight": 1}},
        "kinds": {"rubble": {"shape": "stones", "actions": {"dig out": {"seconds": 1}}}},
        "things": [{"kind": "rubble", "blocks": "kitchen"}],
        "events": [{"at_s": 1, "close": "hatch", "radio_fails_s": 4, "announce": "A <b>quake!"}],
    }
    session, player = join(server, open_page, ["human", "idle"], "paper", settings)
    player.sees("Dig out: anyone. Takes 1 s.")
    player.ready().started()
    expect(player.page.get_by_role("alert")).to_have_text(re.compile("^A <b>quake!"))
    player.sees("has failed: nobody can talk")
    expect(player.button(re.compile("Ask for help"))).to_be_disabled()
    player.button("Got it").click()
    player.button("Pantry, blocked").click()
    expect(player.notice).to_contain_text("The hatch is closed")
    player.sees("B can hear you")

    player.button("Kitchen, blocked").click()
    expect(player.notice).to_contain_text("Rubble 2 is in the way")
    expect(player.hint).to_contain_text("You can dig out rubble 2")
    player.keyboard.press("f")
    player.button("Kitchen").click()
    player.follow_hints(player.table.get_by_text("1 collected").count)
    assert server.command(session, "end")["result"]["tqw"] == 1


@pytest.mark.acceptance
def test_a_task_in_python_needs_no_page_of_its_own(tmp_path, open_page):
    with fires_installed(tmp_path / "site"):
        server = Server(tmp_path / "data")
    try:
        settings = {"tank": 1, "lightning_every_s": 3, "view_radius": 30, "max_speed": 4}
        session, player = join(server, open_page, ["human"], "fires", settings)
        player.sees("Fire watch")
        player.ready().started()
        board = player.page.get_by_role("list", name="Score")
        expect(board).to_contain_text("Water 1")
        expect(player.button(re.compile("Pick up"))).to_have_count(0)
        player.follow_hints(board.get_by_text("Fires put out 2").count, 90)
        assert "Your tank is empty. Refill it at the well." in player.words
        server.command(session, "end")
        expect(player.page.get_by_role("row", name="Fires put out")).to_contain_text("2")
    finally:
        server.stop()


@pytest.mark.acceptance
def test_a_broken_task_and_a_hidden_score_end_with_a_kind_word(tmp_path, open_page):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "brittle.py").write_text(
        "from teamcollab.tasks.delivery.task import Delivery\n"
        "class Brittle(Delivery):\n"
        "    def step(self):\n"
        "        assert self.world.tick < 20, 'a secret cause'\n"
    )
    with tasks_installed(tmp_path / "site", brittle="brittle:Brittle"):
        server = Server(tmp_path / "data")
    try:
        _, player = join(server, open_page, ["human", "idle"], "rescue", {"task": "brittle"})
        player.ready().sees("It was nothing that you did")
        assert "secret cause" not in player.words

        session, player = join(
            server, open_page, ["human", "idle"], "rescue", {"feedback": "never"}
        )
        player.sees("You will not be shown the score")
        player.ready().started()
        server.command(session, "end")
        player.sees("The experimenter ended the mission")
        assert not re.search("Points|Quality", player.words)
    finally:
        server.stop()
