"""Whole missions, played with real keys and clicks beside AI teammates."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAN_HOST, serious_accessibility_faults
from tests.browser.player import Player, events, yard
from tests.serving import TEAMCOLLAB, clean_environment, eventually


def test_a_person_carries_a_heavy_object_with_an_ai_escort_and_sees_the_score(server, open_page):
    scene = yard([(0, 0), (-1, 1)], [(4.5, 0, True, 2)], communication_radius=8)
    follower = {"controller": "designated", "role": "follower"}
    session = server.create([{"kind": "human", "role": "leader"}, follower], set=scene)
    player = Player(open_page, session["seats"][0]["url"].replace("127.0.0.1", LAN_HOST))
    player.sees("Bring the dangerous objects to the goal")
    assert player.page.evaluate("isSecureContext") is False
    player.ready().started()

    player.hold_until("ArrowRight", lambda: player.place_of("A")[0] > 3.7)
    expect(player.hint).to_contain_text("Sense it")
    player.keyboard.press("1")
    expect(player.table).to_contain_text("You ▲ dangerous 99%")
    player.sees("Strength 1 / weight 2")
    player.keyboard.press("2")
    expect(player.notice).to_contain_text("too heavy")

    player.button(re.compile("Ask for help")).click()
    expect(player.log).to_contain_text("I need 1 more robot to help carry object 1")
    player.sees("Strength 2 / weight 2")
    player.keyboard.press("2")
    expect(player.hint).to_contain_text("Keep 1 teammate inside your strength ring")
    player.click_map(0.6, -0.5)
    expect(player.hint).to_contain_text("You are in the goal")
    player.keyboard.press("2")
    expect(player.table).to_contain_text("1 collected")

    player.button("Vote to finish").click()
    player.sees("Your team collected 1 of 1 dangerous objects")
    result = server.info(session)["result"]
    assert (result["ended_by"], result["tqw"]) == ("vote", 1)
    player.sees(f"Team score {result['team_score']:.2f}")
    player.sees("Collected by A")
    assert serious_accessibility_faults(player.page) == []
    verified = subprocess.run([TEAMCOLLAB, "replay", server.recording(session), "--verify"])
    assert verified.returncode == 0
    player.page.reload()
    player.sees("Collected by A")


def test_a_person_leads_ai_followers_by_clicking(server, open_page):
    scene = yard([(0, 0), (0.5, 1), (0.5, -1)], [(4, 0, True, 2)])
    follower = {"controller": "designated", "role": "follower"}
    session = server.create([{"kind": "human", "role": "leader"}, follower, follower], set=scene)
    leader = Player(open_page, session["seats"][0]["url"])
    leader.sees("You are the leader")
    leader.ready().started()

    leader.click_map(*leader.place_of("B"))
    leader.button("Sense room 1").click()
    expect(leader.log).to_contain_text("B, sense room 1")
    expect(leader.table).to_contain_text("B ▲ dangerous 99%")

    leader.click_map(*leader.place_of("1"))
    leader.button("Helper C").click()
    leader.button("Collect it").click()
    expect(leader.log).to_contain_text("B, collect object 1 with C")
    expect(leader.table).to_contain_text("1 collected")
    result = server.command(session, "end")["result"]
    assert [robot["dangerous_collected"] for robot in result["robots"]] == [0, 1, 0]


def test_a_message_reaches_the_near_player_and_not_the_far_one(server, open_page):
    scene = yard([(-1, 0), (-5.5, 4.5), (0, 0)], [(1, 0, True, 1)], max_speed=0.01)
    session = server.create(["human", "human", "remote"], set=scene)
    command = ["fleet", "--url", server.url, "--session", session["id"], "--team", "tempdiv"]
    environment = clean_environment(TEAMCOLLAB_ADMIN_TOKEN=server.admin_token)
    with subprocess.Popen([TEAMCOLLAB, *command], env=environment) as fleet:
        try:
            near, far = (Player(open_page, seat["url"]).ready() for seat in session["seats"][:2])
            near.started().sees("C can hear you")
            far.started().sees("nobody can hear you")

            near.say("c, what are you doing")
            expect(near.log).to_contain_text("heard by C")
            expect(near.log).to_contain_text("A, I am")
            far.say("hello")
            expect(far.notice).to_contain_text("Nobody heard you")
            # Events come in order, so anything meant for the far player has come by now.
            expect(far.log.locator(".utterance, details")).to_have_count(1)
            assert eventually(lambda: events(server, session, "heard", to="A"))
            assert events(server, session, "heard", to="B") == []

            server.command(session, "end")
            assert fleet.wait() == 0
        finally:
            fleet.kill()


def test_a_call_for_help_brings_enough_robots_when_one_is_there_already(server, open_page):
    robots = [(4, 0), (4, -1), (0.5, 0.5), (0.5, -0.5)]
    scene = yard(robots, [(4, 0.9, True, 3)], communication_radius=None)
    # So that the robots have no wish of their own to fetch it.
    scene["scripted_objects"]["1"]["verdicts"] = dict.fromkeys("ACD", "benign")
    session = server.create(["human", "idle", "tempdiv", "tempdiv"], set=scene)
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    player.keyboard.press("1")
    expect(player.table).to_contain_text("You ✓ benign")
    player.keyboard.press("3")
    expect(player.log).to_contain_text("I need 2 more robots to help carry object 1")
    expect(player.log.get_by_text("I can help with object 1")).to_have_count(2)
    expect(player.page.get_by_text(re.compile("Strength [34] / weight 3")).first).to_be_visible()


@pytest.mark.acceptance
def test_a_helper_who_hangs_back_is_told_so_and_can_catch_up(server, open_page):
    scene = yard([(5.2, 1.2), (3.8, 0)], [(4.5, 0, True, 2)], goal_radius=1)
    session = server.create(["human", "tempdiv"], set=scene)
    player = Player(open_page, session["seats"][0]["url"]).ready().started()
    expect(player.log).to_contain_text("I need 1 more robot")
    player.say("omw")
    expect(player.hint).to_contain_text("it cannot go more than 3 m from you")
    expect(player.log).to_contain_text("I am waiting for you to come closer")
    stopped_at = player.place_of("B")[0]
    player.button(re.compile("Walk to B")).first.click()
    eventually(lambda: player.place_of("B")[0] < stopped_at - 0.5)
