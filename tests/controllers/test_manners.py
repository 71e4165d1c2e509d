"""The shared skills beside a new user, who is slow, types, and does not wait."""

from math import dist

import pytest

from teamcollab import cnl
from teamcollab.protocol import STOP, GoTo, PickUp, PutDown, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.table import Table, harmless, is_dropped, lift_with_help, one_object
from tests.controllers.transcripts import Transcript

LEADER = {"kind": "human", "role": "leader"}
# Room 3 with a single door, which one robot fills.
NARROW_DOOR = [[4, -4, 4, -10], [4, -4, 6.6, -4], [7.4, -4, 10, -4]]
AT_THE_DOOR = [(7, -4), (7, -1)]


@pytest.fixture
def play():
    """Makes tables, and fails a test whose robots show bad manners."""
    transcripts = []

    def table(*arguments, **settings):
        made = Table(*arguments, **settings)
        transcripts.append(Transcript(made.session))
        return made

    yield table
    assert not [fault for each in transcripts for fault in each.faults()]


def gap(table):
    return dist(table.place("A"), table.place("B"))


def load_of_b(table):
    return table.session.state("B").me.carrying


def helping_b(play, me=(8.2, 8.2)):
    table = play(["tempdiv"], starts=[me, (6.4, 6.4)], **one_object(2))
    table.until(lambda: table.heard(cnl.NeedHelp))
    table.say("ok")
    table.until(lambda: load_of_b(table), seconds=5)
    return table


def test_a_helper_who_keeps_just_within_the_stated_radius_sees_the_load_home(play):
    table = helping_b(play, me=(8.4, 8.4))
    assert gap(table) > 2.6
    for _ in range(240):
        table.do(GoTo(*table.place("B"), speed=0.5) if gap(table) > 2.5 else STOP)
        table.wait(0.25)
    assert [event.collected for event in table.unloads()] == [True]


def test_a_carrier_says_what_it_waits_for_before_it_gives_up(play):
    table = helping_b(play)
    table.wait(25)
    assert gap(table) > 2.6
    assert load_of_b(table)
    assert table.heard(cnl.WaitingFor) == [("B", cnl.WaitingFor(to="A"))] * 2
    table.say("one sec")
    table.wait(25)
    assert load_of_b(table)
    table.until(table.unloads, seconds=15)
    assert not table.unloads()[0].fell


def test_a_carrier_stops_when_its_helper_says_so(play):
    table = helping_b(play, me=(6, 5.2))
    table.wait(1.5)
    assert table.ask("stop", seconds=0.6) == [cnl.Yes(to="A")]
    place = table.place("B")
    table.wait(5)
    assert table.place("B") == place


def test_a_carrier_puts_its_load_down_for_a_helper_who_has_to_go(play):
    table = helping_b(play)
    table.ask("I have to go", seconds=3)
    assert [event.fell for event in table.unloads()] == [False]


def test_a_helper_is_told_that_the_load_fell(play):
    table = helping_b(play, me=(8.4, 8.4))
    table.do(GoTo(9.5, 9.5))
    table.until(table.unloads, seconds=3)
    table.wait(0.5)
    assert table.heard(cnl.Dropped) == [("B", cnl.Dropped(1))]


def test_an_order_to_ones_own_escorts_gets_one_plain_answer(play):
    table = play(["designated"] * 4, me=LEADER, **harmless(5))
    table.ask("I need 4 more robots to help carry object 1")
    assert table.ask("Sense room 2", seconds=4) == [
        cnl.Yes(to="A"),
        cnl.Status("sensing", room=2, to="A"),
    ]


def test_a_call_for_help_is_refused_by_one_robot_and_only_if_nobody_comes(play):
    table = play(["designated"] * 4, me=LEADER, **harmless(2))
    table.ask("C, help B carry object 1. D, help B carry object 1. E, help B carry object 1")
    assert table.ask("I need 1 more robot", seconds=5) == [cnl.Yes(to="A")]
    table = play(["designated"] * 3 + ["idle"], me=LEADER, **harmless(2))
    table.ask("B, help E carry object 1. C, help E carry object 1. D, help E carry object 1")
    assert table.ask("I need help", seconds=5) == [cnl.Refuse("helping", to="A")]


def test_robots_that_cannot_hear_each_other_still_give_one_answer(play):
    table = play(["designated"] * 2, me=LEADER, **one_object(), starts=[(0, 0), (1, 0), (-1, 0)])
    table.ask("Where are you?")
    table.session.submit("B", GoTo(2.6, 0))
    table.session.submit("C", GoTo(-2.7, 0))
    table.wait(3)
    assert "C" not in table.session.state("B").me.hearers
    assert table.ask("Who has object 1?", seconds=4) == [cnl.Has(1, to="A")]


@pytest.mark.parametrize("request_", ["follow me", "need help with 1"])
def test_an_escort_stays_with_one_who_dawdles(play, request_):
    table = play(["tempdiv"], **one_object(2, "benign"))
    table.ask(request_)
    table.do(GoTo(6.5, 6.5, speed=0.06))
    table.wait(150)
    assert gap(table) < 2
    assert not table.heard(cnl.Refuse)


def test_escorts_stop_when_told_and_go_on_when_it_is_time(play):
    table = play(["designated"] * 2, me=LEADER, **one_object())
    table.ask("follow me")
    table.do(GoTo(7, 6))
    table.wait(3)
    assert [m for m in table.ask("stop", seconds=1.2) if m.to == "A"] == [cnl.Yes(to="A")]
    places = table.place("B"), table.place("C")
    table.wait(2)
    assert (table.place("B"), table.place("C")) == places
    table.ask("follow me", seconds=1)
    assert table.place("B") != places[0]


def test_escorts_warn_before_they_leave_a_load_and_wait_when_asked(play):
    table = play(["tempdiv"] * 4, **harmless(3))
    lift_with_help(table, 3)
    table.until(lambda: table.heard(cnl.Leaving), seconds=100)
    table.wait(9)
    table.ask("one sec", seconds=40)
    assert table.me.carrying
    table.until(lambda: len(table.heard(cnl.Leaving)) > 2, seconds=60)
    table.wait(9)
    table.do(PutDown())
    table.wait(2)
    assert [event.fell for event in table.unloads()] == [False]


@pytest.mark.parametrize("words", ["you can go", "B, sense room 1", "I am sensing room 1"])
def test_no_words_make_an_escort_walk_out_from_under_a_load(play, words):
    table = play(["designated"], me=LEADER, starts=[(6.3, 7), (6, 6)], **one_object(2, "benign"))
    table.ask("need help with 1")
    table.do(PickUp(1))
    table.wait(2)
    table.ask(words, seconds=15)
    assert table.me.carrying


def doubtful_order(play):
    table = play(["designated"], me=LEADER, **one_object(1, "benign"))
    table.say("B, collect object 1")
    table.until(lambda: table.heard(cnl.AskConfirm))
    assert table.heard()[-2] == ("B", cnl.Belief(1, 5, to="A"))
    assert not table.unloads()
    return table


@pytest.mark.parametrize(
    ("answer", "after_s", "is_collected"),
    [
        ("yes", 8, True),
        ("yes", 25, True),
        ("ok", 35, False),
        ("collect 1", 35, True),
        ("collect 1", 8, True),
        ("no", 8, False),
        ("hi", 0, False),
    ],
)
def test_an_order_to_collect_what_reads_benign_is_queried(play, answer, after_s, is_collected):
    table = doubtful_order(play)
    table.wait(after_s)
    table.ask(answer, seconds=45)
    assert table.is_collected(1) == is_collected


def test_a_doubt_that_comes_on_the_way_home_stops_the_delivery(play):
    table = play(["designated"], me=LEADER, **one_object())
    table.say("B, collect object 1")
    table.until(lambda: load_of_b(table) and gap(table) < 3.2)
    table.say("I sensed object 1 as benign (99% sure)")
    table.until(lambda: table.heard(cnl.AskConfirm), seconds=10)
    assert not table.is_collected(1)
    table.say("yes")
    table.until(lambda: table.is_collected(1))


def test_a_peer_who_insists_is_obeyed(play):
    table = play(
        ["tempdiv"], starts=[(5, 6), (6, 6)], communication_radius=None, **one_object(1, "benign")
    )
    table.wait(1)
    assert cnl.Refuse("likely_benign", 1, to="A") in table.ask("collect 1", seconds=1)
    table.ask("ok", seconds=20)
    assert not table.is_collected(1)
    table.say("collect 1")
    table.until(lambda: table.is_collected(1))


def test_a_robot_goes_the_long_way_round_one_who_fills_a_door(play):
    walls = [[4, -4, 4, -8.5], *NARROW_DOOR[1:]]
    table = play(
        ["tempdiv"], starts=AT_THE_DOOR, **one_object(position=(7, -7)) | {"map.walls": walls}
    )
    table.until(lambda: table.is_collected(1), seconds=70)
    assert len(table.heard(cnl.MakeWay)) <= 2


def test_a_robot_that_is_shut_out_does_other_work_and_comes_back(play):
    scene = one_object(position=(7, -7)) | {"objects": 2, "map.walls": NARROW_DOOR}
    scene["scripted_objects.2"] = {
        "position": (-7, -7),
        "weight": 1,
        "verdicts": {"B": "dangerous"},
    }
    table = play(["tempdiv"], starts=AT_THE_DOOR, **scene)
    table.until(lambda: table.is_collected(2), seconds=70)
    assert len(table.heard(cnl.MakeWay)) == 2
    table.do(GoTo(9, -2))
    table.until(lambda: table.is_collected(1))


@pytest.mark.acceptance
@pytest.mark.parametrize("strategy", ["tempdiv", "tempfunc", "designated", "bayes"])
@pytest.mark.parametrize("beside", [None, "slow", "noisy"])
def test_manners_hold_over_many_sessions(strategy, beside):
    seats = [Seat(controller=name) for name in [*[strategy] * 4, beside or strategy]]
    for seed in range(10_000, 10_030):
        session = Session(load_scenario("paper"), str(seed), seats)
        transcript = Transcript(session)
        while not session.finished:
            session.step()
        assert not transcript.faults(), seed


def test_escorts_keep_up_through_a_crowded_doorway():
    assert not any(is_dropped(seed, weight=5, lurches=0) for seed in range(8))
