"""Doors that open and shut by themselves, and crews that cannot be had."""

import pytest
import yaml

from teamcollab import cnl
from teamcollab.protocol import Refused, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.partner.test_teams import play, said

FLOOR = """
#####################
#..............#vvvv#
#.NN...........dvvvv#
#.NN...........#vvvv#
#####################
"""
STATUE = {"statue": {"carry": {"weight": 4}, "points": 1}, "coin": {"carry": "anyone", "points": 1}}


@pytest.fixture
def museum(tmp_path):
    def write(*, is_open, private=False, admits=None, **settings):
        legend = {
            "v": {"room": "vault", "private": private, "admits": admits},
            "d": {"door": "hatch", "open": is_open},
            "N": {"zone": "van"},
        }
        plan = {"drawing": FLOOR.lstrip(), "legend": legend}
        common = {"task": "delivery", "duration_s": 400, "map": plan, "kinds": STATUE}
        path = tmp_path / "museum.yaml"
        path.write_text(yaml.safe_dump(common | settings))
        return path

    return write


@pytest.mark.parametrize("radio", [{}, {"radio": 0}], ids=["heard", "unheard"])
def test_without_a_teammate_who_is_shut_in_they_do_the_rest_and_vote(museum, radio):
    session = play(
        museum(
            is_open=True,
            profiles={"A": {}, "B": {}, "C": {"strength": 3, "starts_in": "vault"} | radio},
            things=[{"kind": "statue", "at": [-2, 0]}, {"kind": "coin", "at": [0, 0]}],
            events=[{"at_s": 0.1, "close": "hatch"}],
        )
    )
    assert (session.result().quality, session.result().ended_by) == (0.5, "vote")
    assert sum(len(said(session, robot, cnl.OfferHelp)) for robot in "AB") <= 2
    assert len([event for event in session.logs["C"] if isinstance(event, Refused)]) <= 2
    if not radio:
        assert len(said(session, "C", cnl.Blocked)) == 1
        assert [each.reason for each in said(session, "C", cnl.Refuse)] == ["unreachable"]


def test_they_take_the_work_up_again_when_the_teammate_gets_out(museum):
    scenario = museum(
        is_open=True,
        profiles={"A": {}, "B": {}, "C": {"strength": 3, "starts_in": "vault"}},
        things=[{"kind": "statue", "at": [-2, 0]}],
        events=[{"at_s": 0.1, "close": "hatch"}, {"at_s": 70, "open": "hatch"}],
    )
    assert play(scenario).result().quality == 1


def test_they_wait_for_a_door_that_has_never_been_open(museum):
    events = [{"at_s": 200, "open": "hatch", "announce": "Click!"}]
    things = [{"kind": "coin", "where": "vault"}]
    kinds = {"coin": STATUE["coin"]}
    result = play(
        museum(is_open=False, robots=1, kinds=kinds, things=things, events=events)
    ).result()
    assert result.quality == 1


def test_an_announcement_sends_it_to_try_a_closed_door(museum):
    def is_tried(announce):
        events = [{"at_s": 1, "name": "tick", "announce": announce}]
        events += [{"at_s": 300, "open": "hatch"}]
        things, kinds = [{"kind": "coin", "where": "vault"}], {"coin": STATUE["coin"]}
        path = museum(is_open=False, robots=1, kinds=kinds, things=things, events=events)
        session = Session(load_scenario(path), "1", [Seat(controller="partner")])
        while session.tick < 240:
            session.step()
        return session.state("A").me.x > 3.5

    assert (is_tried("Click!"), is_tried("")) == (True, False)


def test_a_carrier_walks_on_when_its_helper_is_hidden_in_the_private_room_behind(museum):
    profiles = {"A": {"starts_in": "vault"}, "B": {"starts_in": "vault"}}
    kinds = {"statue": {"carry": {"by": "A", "robots": 2}, "points": 1}}
    things = [{"kind": "statue", "where": "vault"}]
    path = museum(is_open=True, private=True, profiles=profiles, kinds=kinds, things=things)
    for seed in "123":
        result = play(path, seed=seed).result()
        assert result.quality == 1
        assert result.elapsed_s < 45


def test_a_weak_helper_leaves_the_last_space_in_a_room_to_a_strong_one(museum):
    profiles = {"A": {"starts_in": "vault"}, "B": {"speed": 3}, "C": {"strength": 3, "speed": 0.8}}
    kinds = {"statue": {"carry": {"by": "A", "weight": 4}, "points": 1}}
    things = [{"kind": "statue", "at": [9, 0]}]
    session = play(museum(is_open=True, admits=2, profiles=profiles, kinds=kinds, things=things))
    assert session.result().quality == 1
    assert not said(session, "B", cnl.OfferHelp)
