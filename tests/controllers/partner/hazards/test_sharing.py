"""`partner` shares the hazards work with a seat that the test plays."""

import pytest

from teamcollab import cnl
from teamcollab.protocol import Seat
from tests.controllers.partner.hazards.floor import PLACES, Floor


def test_one_robot_proposes_a_split_a_few_seconds_in():
    floor = Floor(partners=4)
    floor.wait(15)
    assert len(floor.heard(cnl.SplitUp)) == len(floor.heard(cnl.AskAgreement)) == 1
    assert len(floor.asked(cnl.SenseRoom)) == 1
    assert 2 < floor.when(object) < floor.when(cnl.SenseRoom) < 10


def test_a_leading_partner_gives_a_plain_order():
    floor = Floor(options={"initiative": "leads"})
    floor.first(cnl.SenseRoom, 15)
    assert not floor.heard(cnl.SplitUp | cnl.AskAgreement)


def test_a_following_partner_asks_what_to_do_and_does_that():
    floor = Floor(options={"initiative": "follows"})
    floor.first(cnl.AskWork, 15)
    floor.wait(10)
    assert not any(map(floor.has_sensed, PLACES))
    floor.say("Sense room 3")
    assert floor.first(cnl.Done, 15).room == 3
    floor.until(floor.have_voted, 150)
    assert floor.is_collected(1)
    assert not floor.heard(cnl.SenseRoom | cnl.Collect | cnl.AskReading)


def test_it_takes_the_split_that_it_is_given_and_leaves_the_rest():
    floor = Floor()
    floor.wait(4)
    floor.say("Let's split up. Sense room 3. I am sensing room 1")
    floor.until(lambda: floor.has_sensed(3), 20)
    floor.wait(15)
    assert not floor.has_sensed(1)
    assert [each.room for each in floor.asked(cnl.SenseRoom)] == [1]


def test_a_room_that_a_seat_walks_into_is_its_own():
    floor = Floor()
    offered = floor.first(cnl.SenseRoom).room
    chosen = ({3, 4} - {offered}).pop()
    x, y = PLACES[chosen]
    floor.walk(x * 0.72, y * 0.72)
    floor.until(lambda: floor.has_sensed(offered), 30)
    assert not floor.has_sensed(chosen)


def test_it_asks_for_findings_that_were_not_reported_and_keeps_a_load_for_the_seat():
    floor = Floor()
    room = floor.first(cnl.SenseRoom).room
    floor.say("Yes")
    floor.sense(room, report=False)
    floor.walk(0, 0)
    floor.first(cnl.AskFindings, 30)
    assert floor.first(cnl.Collect).object == 1
    assert cnl.Explain("likely_dangerous", 1, to="A") in floor.ask("Why?")
    assert not floor.is_collected(1)


def test_it_checks_in_before_taking_a_share_back_and_a_yes_keeps_it():
    floor = Floor()
    room = floor.first(cnl.SenseRoom).room
    assert floor.first(cnl.CheckIn).room == room
    floor.say("Yes")
    floor.wait(25)
    assert not floor.has_sensed(room)
    assert not floor.asked(cnl.TakeOver)
    assert floor.first(cnl.TakeOver).room == room
    assert len(floor.asked(cnl.CheckIn)) == 2
    floor.until(floor.have_voted)
    assert floor.has_sensed(room)
    floor.wait(1)
    assert floor.ask("Do you trust me?") == [
        cnl.Trust("some", to="A"),
        cnl.TrustReason("broken", to="A"),
    ]


def test_it_asks_before_voting_with_work_left_and_tries_again_if_told_to():
    floor = Floor(weights={1: 3})
    floor.first(cnl.ProposeEnd, 200)
    assert floor.heard(cnl.Remaining) == [("B", cnl.Remaining(1))]
    assert not any(floor.session.state(name).me.voted for name in "BC")
    calls = len(floor.heard(cnl.NeedHelp))
    floor.say("No")
    floor.until(lambda: len(floor.heard(cnl.NeedHelp | cnl.Collect)) > calls, 40)
    floor.until(floor.have_voted, 200)
    assert floor.transcript.faults() == []


def test_it_asks_a_seat_that_has_sat_still_for_the_strength_that_it_lacks():
    floor = Floor(weights={1: 3})
    assert floor.first(cnl.NeedHelp, 200) == cnl.NeedHelp(1, 1, to="A")
    floor.wait(5)
    floor.say("Yes")
    floor.walk(-6, 6)
    floor.until(lambda: floor.session.state("B").me.carrying)
    assert not floor.heard(cnl.ProposeEnd)


def test_it_objects_to_a_benign_load_and_helps_one_who_insists():
    floor = Floor(dangerous=(3,), weights={1: 2})
    floor.until(lambda: floor.has_sensed(1))
    floor.wait(2)
    replies = floor.ask("I need help to carry object 1", 4)
    assert replies.count(cnl.LeaveObject(1, to="A")) == 1
    assert not floor.asked(cnl.OfferHelp)
    floor.say("No")
    floor.say("I need help to carry object 1")
    assert floor.first(cnl.OfferHelp, 10).object == 1


def test_a_partner_that_takes_over_a_seat_joins_the_group():
    floor = Floor()
    floor.first(cnl.SenseRoom)
    floor.wait(8)
    floor.session.hand_over("A", Seat(controller="partner"))
    floor.until(lambda: floor.session.finished, 90)
    assert floor.session.result().quality == 1
    assert not floor.asked(cnl.CheckIn)


def test_at_a_persons_pace_one_of_the_group_answers():
    floor = Floor(partners=4, options={"pace": "person"})
    floor.first(cnl.SenseRoom, 15)
    for question, answer in ("Why?", cnl.Explain), ("Let's finish the mission", cnl.RetractEnd):
        assert sum(isinstance(each, answer) for each in floor.ask(question, 8)) == 1


def test_a_person_who_takes_over_a_partners_seat_comes_to_be_offered_a_share():
    floor = Floor(partners=3, me={"controller": "partner"}, max_speed=0.7)
    floor.wait(6)
    floor.session.hand_over("A", Seat.model_validate("human"))
    assert floor.first(cnl.SenseRoom | cnl.Collect | cnl.AskReading, 200)


@pytest.mark.parametrize(
    "me", [{"controller": "partner"}, {"controller": "slow", "role": "leader"}]
)
def test_it_gives_no_orders_to_another_partner_or_to_a_leader(me):
    floor = Floor(me=me)
    floor.until(lambda: floor.session.finished, 200)
    assert floor.session.result().quality == 1
    assert not floor.asked(cnl.SenseRoom | cnl.Collect)
