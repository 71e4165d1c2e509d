"""The partner beside someone who is slow, says little, and knows no conventions."""

from math import cos, dist, sin, tau
from random import Random

import pytest

from teamcollab import cnl
from teamcollab.protocol import STOP, Drive, Finish, GoTo, PickUp, PutDown, Seat, Work
from tests.controllers.partner.table import GYM, KITCHEN, OFFICE, Rescue, thing

FAR_WORK = thing("critical victim", (9, -7.5))
"""Only A can carry it, so the session does not end."""


def test_it_clears_what_is_named_by_kind_and_says_so():
    table = Rescue(thing("tree", "kitchen"), thing("tree", "gym"), FAR_WORK)
    table.walk(9, 4)
    tree = next(t for t in table.session.world.things if t.door == "gym door")
    table.say("there's a tree blocking the gym")
    table.wait(1)
    table.say("clear the tree")
    table.until(lambda: tree.status == "gone", 30)
    table.wait(1)
    assert ("B", cnl.Did("clear", tree.number)) in table.heard()


def test_it_says_what_it_is_not_able_to_do():
    table = Rescue(thing("critical victim", (0, -2)))
    assert cnl.Cannot("carry", what="critical victim", to="A") in table.ask("get a critical victim")


def test_it_finds_a_caller_who_names_neither_thing_nor_place():
    table = Rescue(thing("critical victim", KITCHEN), scenario="rescue-required")
    table.do(GoTo(*KITCHEN))
    table.say("B, go to the classroom")
    table.wait(9)
    assert table.apart() > 10
    table.say("help me with the victim")
    table.until(lambda: table.me.strength == 2, 90)


@pytest.mark.parametrize("seed", range(3))
def test_it_escorts_a_wandering_carrier_all_the_way(seed):
    table, rng = Rescue(thing("mild victim", KITCHEN), scenario="rescue-required"), Random(seed)
    table.walk(*KITCHEN)
    table.say("I need help with 1")
    table.until(lambda: table.me.strength == 2)
    table.do(PickUp(1))
    table.wait(2)
    for _ in range(25):
        angle = rng.random() * tau
        table.do(rng.choice([STOP, GoTo(0, 1), GoTo(-9, 3), Drive(cos(angle), sin(angle))]))
        table.wait(rng.uniform(0.3, 1.7))
    table.walk(0, 1)
    table.do(PutDown())
    table.wait(2)
    assert [(each.fell, each.collected) for each in table.unloads("A")] == [(False, True)]


def test_it_carries_at_the_pace_of_a_slow_helper():
    table = Rescue(thing("mild victim", OFFICE), scenario="rescue-required")
    table.until(lambda: table.heard(cnl.NeedHelp))
    table.say("ok")
    table.wait(15)
    while not table.session.finished and table.session.tick < 3000:
        table.do(GoTo(*table.place("B")))
        table.wait(0.6)
        table.do(STOP)
        table.wait(3)
    assert [(each.fell, each.collected) for each in table.unloads("B")] == [(False, True)]


def test_it_works_on_while_unanswered_and_takes_a_late_yes():
    table = Rescue(thing("rock", "office"), thing("mild victim", OFFICE), thing("mild victim", GYM))
    table.until(lambda: table.heard(cnl.NeedHelpTo), 90)
    table.until(lambda: table.unloads("B"), 90)
    table.wait(50)
    table.say("ok")
    table.walk(5, 0)
    table.until(lambda: table.session.finished, 60)
    assert table.session.result().quality == 1


def test_it_notices_in_silence_who_stands_by_something_that_takes_two():
    table = Rescue(thing("rock", "office"), thing("mild victim", OFFICE), codec="silent")
    table.walk(6, 0)
    table.until(lambda: table.thing("rock").status == "gone", 60)


def test_it_joins_a_teammate_at_a_job_that_is_faster_together():
    table = Rescue(thing("stones", "gym"), FAR_WORK, codec="silent", view_radius=7)
    table.walk(9, 4.2)
    table.do(Work(table.thing("stones").number))
    table.until(lambda: table.thing("stones").status == "gone", 12)


def test_it_follows_waits_and_is_let_go():
    table = Rescue(FAR_WORK)
    assert cnl.Yes(to="A") in table.ask("follow me", 0.5)
    table.walk(*KITCHEN)
    table.wait(2)
    assert table.apart() < 2.5
    table.ask("wait")
    place = table.place("B")
    table.walk(-9, 3)
    assert table.place("B") == place
    table.ask("you can go", 3)
    assert dist(table.place("B"), place) > 2


def test_it_comes_when_called_from_out_of_sight():
    table = Rescue(FAR_WORK)
    table.walk(*KITCHEN)
    table.wait(3)
    assert table.apart() > 5
    table.say("come here")
    table.until(lambda: table.apart() < 2.5, 90)


def test_it_searches_the_room_that_it_is_told_to():
    table = Rescue(thing("critical victim", KITCHEN))
    assert cnl.Yes(to="A") in table.ask("search the kitchen")
    table.until(lambda: table.heard(cnl.Done), 15)
    assert table.heard(cnl.Done)[0][1].room == 1
    assert cnl.Found("critical victim", 1, 1) in table.ask("what have you found")
    assert cnl.Collect(1, to="A") in table.ask("what should I do")


QUESTIONS = [
    "what should I do",
    "what have you found",
    "where are you",
    "where is the rock?",
    "where is 3?",
    "what kind is object 9?",
    "why?",
    "hello",
    "clear the rock",
    "get a mild victim",
    "collect 2",
    "leave 2",
    "help",
    "go to the gym",
    "come here",
    "let's finish",
]


@pytest.mark.parametrize("team", [["partner"], ["partner"] * 3], ids=["one", "three"])
def test_everything_gets_an_answer(team):
    table = Rescue(team=team)
    for text in QUESTIONS:
        table.session.submit("A", STOP)
        assert [m for m in table.ask(text, 6) if m.to == "A" or not isinstance(m, cnl.Done)], text


def test_one_of_several_takes_an_order_that_is_given_to_all():
    table = Rescue(FAR_WORK, team=["partner"] * 3)
    assert table.ask("search the kitchen", 5).count(cnl.Yes(to="A")) == 1


def test_it_does_not_nag_someone_who_never_answers():
    table = Rescue()
    table.wait(600)
    times = [time for time, _, text in table.transcript() if " is at (" not in text]
    assert len(times) < 60
    assert sum(time > 300 for time in times) < 12


def test_it_votes_when_it_can_do_no_more_and_retracts_for_new_work():
    events = [{"at_s": 150, "appear": thing("mild victim", (0, -2))}]
    table = Rescue(FAR_WORK, events=events)
    table.wait(100)
    assert cnl.Yes(to="A") in table.ask("let's finish")
    assert table.session.state("B").me.voted
    table.until(lambda: not table.session.state("B").me.voted, 100)
    table.until(lambda: table.session.state("B").me.voted, 60)
    table.do(Finish())
    table.wait(1)
    assert (table.session.result().ended_by, len(table.unloads("B"))) == ("vote", 1)


def test_it_takes_over_in_the_middle_of_a_carry():
    table = Rescue(thing("critical victim", KITCHEN), thing("critical victim", GYM))
    table.say("what have you found")
    table.walk(*KITCHEN)
    table.do(PickUp(next(t.number for t in table.session.world.things if t.position[0] < 0)))
    table.wait(15)
    assert table.me.carrying
    table.session.hand_over("A", Seat(controller="partner"))
    table.until(lambda: table.session.finished, 60)
    assert table.session.result().quality == 1


def test_a_helper_at_the_far_end_of_a_doorway_is_near_enough():
    things = thing("rock", "canteen"), thing("mild victim", (-3, 8))
    table = Rescue(*things, **{"profiles.B.starts_in": "kitchen"})
    table.say("B, clear the rock in the canteen")
    table.until(lambda: table.heard(cnl.NeedHelpTo), 20)
    table.say("ok")
    table.wait(2)
    table.walk(-0.9, 4.6)
    table.until(lambda: table.heard(cnl.Did), 15)
