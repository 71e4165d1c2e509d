"""How the built-in strategies treat a person."""

from math import dist
from random import Random

import pytest

from teamcollab import cnl
from teamcollab.protocol import STOP, Drive, Finish, GoTo, PickUp, PutDown, Seat, Sense
from tests.controllers.table import Table, drive_erratically, harmless, lift_with_help, one_object

STRATEGIES = ["tempdiv", "tempfunc", "designated", "bayes"]
LEADER = {"kind": "human", "role": "leader"}
every_strategy = pytest.mark.parametrize("strategy", STRATEGIES)


@every_strategy
@pytest.mark.parametrize("weight", [2, 3, 5])
def test_just_enough_robots_come_to_help_and_see_the_load_home(strategy, weight):
    table = Table([strategy] * 4, **harmless(weight))
    table.wait(0.5)
    lift_with_help(table, weight)
    table.do(GoTo(0, 0))
    table.until(lambda: table.me.in_goal)
    table.do(PutDown())
    table.until(lambda: table.is_collected(1))
    assert [event.fell for event in table.unloads("A")] == [False]
    assert len({sender for sender, _ in table.heard(cnl.OfferHelp)}) == weight - 1


@every_strategy
def test_one_more_robot_is_one_besides_those_who_are_there(strategy):
    starts = [(0, 2), (1, 2), (-1, -1.4), (1, -1.4)]
    table = Table([strategy] * 3, starts=starts, **one_object(3, "benign"))
    assert table.me.strength == 2
    table.say("Object 1 weighs 3. I need 1 more robot to help carry object 1")
    table.wait(5)
    assert len({sender for sender, _ in table.heard(cnl.OfferHelp)}) == 2


def test_an_erratic_carrier_is_seldom_let_down():
    drops = 0
    for seed in range(12):
        table = Table(["tempdiv"] * 4, **harmless(3))
        lift_with_help(table, 3)
        drive_erratically(table, Random(seed), lurches=20)
        drops += any(not event.collected for event in table.unloads("A"))
    assert drops <= 1


@every_strategy
def test_a_bystander_stays_with_a_carrier_who_never_asked(strategy):
    table = Table([strategy], starts=[(6.3, 7), (6, 6)], **one_object(2, "benign"))
    table.do(PickUp(1))
    table.wait(1.5)
    table.do(GoTo(0, 0))
    table.until(lambda: table.me.in_goal)
    assert table.me.carrying == 1


def test_a_helper_gives_up_on_a_person_who_never_lifts_and_says_so():
    table = Table(["tempdiv"], **one_object(2, "benign"))
    table.say("need help with 1")
    table.until(lambda: table.heard(cnl.Refuse), seconds=120)
    table.until(lambda: table.session.state("B").me.voted)


@every_strategy
def test_questions_are_answered(strategy):
    table = Table([strategy], starts=[(5, 6), (6, 6)], **one_object(2, "benign"))
    table.wait(0.5)
    table.say("is 1 dangerous? what are you doing? why object 1?")
    table.wait(1)
    answers = [message for _, message in table.heard() if message.to == "A"]
    assert cnl.Belief(1, 5, to="A") in answers
    assert cnl.Explain("likely_benign", 1, to="A") in answers
    assert any(isinstance(message, cnl.Status) for message in answers)


@every_strategy
def test_one_robot_tells_a_newcomer_what_to_do(strategy):
    table = Table([strategy] * 4)
    table.wait(1)
    table.say("what should I do?")
    table.wait(1)
    advice = [(sender, order) for sender, order in table.heard(cnl.SenseRoom) if order.to == "A"]
    assert len(advice) == 1


def test_a_reply_delay_holds_the_answer_back():
    table = Table([{"controller": "designated", "options": {"reply_delay_s": 3}}], me=LEADER)
    table.say("B, what do you know about object 2?")
    table.wait(2.8)
    assert not table.heard(cnl.NotKnown)
    table.wait(0.6)
    assert table.heard(cnl.NotKnown) == [("B", cnl.NotKnown("nature", 2, to="A"))]


@every_strategy
def test_a_refusal_gives_its_reason(strategy):
    table = Table(
        [{"controller": strategy, "role": "follower"}],
        starts=[(5, 5), (6.3, 7)],
        objects=2,
        scripted_objects={
            1: {"position": (7, 7), "weight": 1},
            2: {"position": (-7, 7), "dangerous": True},
        },
        me=LEADER,
    )
    table.say("B, collect object 1")
    table.until(lambda: table.session.state("B").me.carrying)
    table.say("I need help with object 2")
    table.wait(1.5)
    assert ("B", cnl.Refuse("carrying", 2, to="A")) in table.heard()


@every_strategy
def test_a_robot_in_the_way_moves_aside(strategy):
    # The corridor leaves no way round a robot that stands in its mouth.
    corridor = {"map.walls": [[-0.45, 0.9, -0.45, 3], [0.45, 0.9, 0.45, 3]]}
    follower = {"controller": strategy, "role": "follower"}
    table = Table([follower], me=LEADER, starts=[(0, 2), (0, 0.6)], **corridor)
    table.say("B, wait")
    table.do(Drive(0, -1))
    table.until(lambda: table.me.y < -0.5, seconds=6)


@every_strategy
def test_a_person_who_leads_is_obeyed(strategy):
    table = Table([strategy] * 4, me=LEADER, **harmless(2))
    table.say("B, sense room 2")
    table.until(lambda: ("B", cnl.Done(room=2, to="A")) in table.heard())
    assert any(message.object == 1 for _, message in table.heard(cnl.Reading))
    table.until(lambda: len(table.me.hearers) == 4)
    table.say("C, collect object 1 with D")
    table.until(lambda: ("C", cnl.Done(1, to="A")) in table.heard())
    assert [event.collected for event in table.unloads("C")][-1]
    table.say("E, go to room 4")
    table.until(lambda: dist(table.place("E"), (-7, -7)) < 0.5)


def test_an_impossible_order_is_refused_and_so_is_one_from_a_follower():
    table = Table(["designated"], me=LEADER, **one_object(3))
    table.say("Object 1 weighs 3. B, collect object 1")
    table.wait(1)
    assert table.heard(cnl.Refuse) == [("B", cnl.Refuse("too_heavy", 1, to="A"))]
    table = Table(["designated"] * 2)
    table.say("C, sense room 1")
    table.wait(1)
    assert table.heard(cnl.Refuse) == [("C", cnl.Refuse("not_leader", to="A"))]


def test_a_robot_told_to_leave_its_load_puts_it_down_for_good():
    table = Table(["tempdiv"], me=LEADER, starts=[(5, 5), (6.3, 7)], **one_object())
    table.until(lambda: table.session.state("B").me.carrying)
    table.say("B, leave object 1")
    table.until(lambda: table.session.state("B").me.voted)
    assert [(event.fell, event.collected) for event in table.unloads()] == [(False, False)]


@pytest.mark.parametrize("ending", ["let's finish", "hello"])
def test_followers_finish_when_their_leader_does(ending):
    table = Table(["designated"] * 4, me=LEADER)
    table.say(ending)
    table.wait(1)
    table.do(Finish())
    table.wait(3)
    assert table.session.result().ended_by == "vote"


@pytest.mark.parametrize(
    ("strategy", "role"),
    [("designated", "leader"), ("designated", "follower"), ("tempfunc", "scout"), ("bayes", None)],
)
def test_the_team_carries_on_when_a_person_is_silent(strategy, role):
    table = Table([strategy] * 2, me={"kind": "human", "role": role}, **one_object(2))
    table.do(Finish())
    table.until(lambda: table.session.finished, seconds=400)
    assert table.is_collected(1)


def test_a_carrier_finds_another_helper_when_a_promise_is_broken():
    starts = [(2.5, 2.5), (5.8, 5.8), (-2, -1)]
    table = Table(
        ["tempdiv", {"controller": "tempdiv", "options": {"threshold": 1}}],
        starts=starts,
        **one_object(2),
    )
    table.until(lambda: table.heard(cnl.NeedHelp))
    table.say("B, I can help with object 1")
    table.until(lambda: table.is_collected(1), seconds=120)
    assert ("B", cnl.AcceptHelp(1, to="A")) in table.heard()
    assert ("B", cnl.AcceptHelp(1, to="C")) in table.heard(robot="C")


@pytest.mark.parametrize("answer", ["yes", "I can help with 1", None])
def test_a_robot_leads_a_person_home_however_they_agree(answer):
    table = Table(["bayes"], starts=[(4, 4), (6, 6)], **one_object(2))
    table.until(lambda: table.heard(cnl.NeedHelp), seconds=90)
    if answer:
        table.say(answer)
    for _ in range(60):
        far = dist(table.place("A"), table.place("B")) > 1.5
        table.do(GoTo(*table.place("B")) if far else STOP)
        table.wait(1)
    assert table.is_collected(1)
    assert not any(event.fell for event in table.unloads())


def test_a_person_who_says_no_is_not_asked_again():
    table = Table(["bayes"], starts=[(4, 4), (6, 6)], **one_object(2))
    table.until(lambda: table.heard(cnl.NeedHelp))
    table.say("no")
    table.wait(60)
    assert len(table.heard(cnl.NeedHelp)) == 1


def test_a_carrier_puts_its_load_down_before_a_deserter_makes_it_fall():
    table = Table(["tempdiv"], starts=[(6.4, 7.3), (6.4, 6.6)], **one_object(2))
    table.until(lambda: table.heard(cnl.NeedHelp))
    table.say("I can help with 1")
    table.until(lambda: table.session.state("B").me.carrying)
    table.wait(1)
    table.do(GoTo(5, 9.5))
    table.until(table.unloads)
    assert not table.unloads()[0].fell


def test_a_persons_reading_changes_a_robots_mind():
    table = Table([{"controller": "tempdiv", "options": {"readings": 1}}], **one_object())
    table.say("I sensed object 1 as benign (99% sure)")
    table.until(lambda: table.session.state("B").me.voted)
    assert not table.unloads()


@every_strategy
def test_a_controller_that_takes_over_a_seat_finishes_its_carry(strategy):
    table = Table(["idle"], starts=[(6.3, 7), (0, 1)], **one_object())
    table.do(Sense())
    table.do(PickUp(1))
    table.wait(2)
    table.session.hand_over("A", Seat(controller=strategy))
    table.until(lambda: table.is_collected(1))
