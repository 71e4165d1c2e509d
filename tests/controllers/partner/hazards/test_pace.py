"""`partner` on the hazards task at a person's pace, where words are slow and may cross."""

from math import dist

import pytest

from teamcollab import cnl
from teamcollab.protocol import GoTo
from tests.controllers.partner.hazards.floor import PLACES, Floor

PERSON = {"pace": "person"}


def in_short_range(**settings):
    return Floor(partners=4, options=PERSON, communication_radius=5, max_speed=1, **settings)


def said(floor, kind):
    lines = floor.transcript.said
    return [(name, m) for name, event in lines for m in event.messages if isinstance(m, kind)]


def test_the_group_stays_to_hear_the_answer_to_its_offer():
    floor = in_short_range()
    floor.first(cnl.SenseRoom, 15)
    floor.wait(5)
    assert set(floor.me.hearers) == set("BCDE")
    floor.say("Yes")
    floor.until(lambda: dist(floor.place("B"), (0, 0)) > 3, 8)


@pytest.mark.parametrize("room", [3, 4])
def test_a_seat_that_dashes_off_in_silence_is_offered_its_room(room):
    floor = in_short_range()
    floor.do(GoTo(*PLACES[room]))
    assert floor.first(cnl.SenseRoom, 15).room == room
    assert not floor.asked(cnl.Yes)


def test_a_split_of_ones_own_gets_one_yes():
    floor = Floor(options=PERSON)
    floor.first(cnl.SenseRoom, 15)
    answers = floor.ask("Let's split up. I am sensing room 2", 10)
    assert sum(isinstance(each, cnl.Yes) for each in answers) == 1


def test_each_load_is_claimed_once_and_is_not_set_down_on_the_way():
    floor = in_short_range(dangerous=(1, 2), weights={1: 3})
    floor.until(lambda: floor.is_collected(1), 200)
    claims = [m.object for _, m in said(floor, cnl.Status) if m.activity == "collecting"]
    assert claims.count(1) == 1
    assert all(each.collected for each in floor.unloads())


def test_advice_that_it_has_taken_back_is_nobodys_share():
    mistake = {"sort": "false_report", "object": 1, "plain_after_s": 2}
    floor = Floor(dangerous=(2,), options={"mistake": mistake})
    assert floor.first(cnl.Collect).object == 1
    floor.until(floor.have_voted, 150)
    assert 1 not in [each.object for each in floor.asked(cnl.CheckIn)]
