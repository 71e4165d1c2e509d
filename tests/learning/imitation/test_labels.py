"""What people do, as the actions of an interface."""

from itertools import groupby

import numpy as np
import pytest

from teamcollab.learning import demonstrations
from teamcollab.protocol import STOP, Drive, Finish, GoTo, PickUp, PutDown, Say, Seat, Sense, Work
from teamcollab.world import load_scenario
from tests.learning.imitation.test_exactness import SMALL_RESCUE

PAIR = [(0, 0), (-1, 0)]


def names(found):
    """The first episode's actions, each run of them once."""
    return [found.action_names[action] for action, _ in groupby(found[0].actions)]


def test_a_click_is_the_directions_driven_and_shows_no_route(play):
    game = play([(-3, -3)], walls=[(0, -10, 0, -1)])
    game.go("A", 3, -3)
    game.do(8)
    found = game.shown()
    assert [names(found)[n] for n in (0, -2, -1)] == ["northeast", "southeast", "stop"]
    assert found.unmapped == {}
    travelling = found.feature_names.index("own.travelling")
    assert not found[0].observations[:, travelling].any()
    assert game.shown(movement="targets")[0].observations[:, travelling].any()


def test_a_held_key_counts_until_it_is_let_go_even_against_a_wall(play):
    game = play([(9, 0)])
    game.do(2)
    game.do(18, A=Drive(4, 0))
    game.do(4, A=STOP)
    game.do(1, A=Drive(0, -4))
    game.do(3, A=STOP)
    assert game.shown()[0].actions.tolist() == [1, 1, 1, 1, 1, 0, 7]
    velocities = game.shown(movement="continuous")[0].actions[:, :2]
    assert velocities[[0, 4, 5, 6]].tolist() == [[0.5, 0], [1, 0], [0, 0], [0, -0.25]]


def test_under_targets_a_click_is_what_it_was_near(play):
    game = play([(5, 5), (-5, 5)], [(6, -6)])
    for point in (6.4, -6), (-5, 5.5), (1, 1), (9, 9):
        game.do(8, A=GoTo(*point))
    found = game.shown(movement="targets")
    assert names(found)[::2] == ["to_object1", "to_teammate1", "to_goal"]
    assert found.unmapped == {"no_target": 1}
    assert found[0].mapped.tolist() == [True] * 6 + [False, True]


def test_under_targets_keys_are_the_place_that_they_reached(play):
    game = play([(4, 0)], [(8, 4)])
    game.do(20, A=Drive(4, 0))
    game.do(4, A=STOP)
    game.do(16, A=Drive(0, 4))
    game.do(24, A=[STOP, PickUp(1)])
    game.do(12, A=Drive(0, 4))
    game.do(4, A=STOP)
    found = game.shown(movement="targets")
    assert names(found) == ["to_object1", "stop", "to_object1", "pick_up", "carry_on", "stop"]
    assert found[0].mapped.tolist()[-5:] == [True, False, False, False, True]
    assert found.unmapped == {"no_target": 1}


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("pls hlep me carry 1", "say0"),
        ("need a hand here", "say0"),
        ("B, follow me!", "say2"),
        ("1 is dangerous", "report"),
        ("hello. you can go", "say3"),
        ("I need help to carry object 2", "other_object"),
        ("2 is benign", "other_object"),
        ("where are you?", "no_such_action"),
        ("purple monkey", "no_meaning"),
    ],
)
def test_a_sentence_maps_by_its_meaning(play, typed, outcome):
    game = play(PAIR, [(1.5, 0), (8, 8)], chat="free")
    game.do(5, A=Sense())
    game.do(3, A=Say(typed))
    found = game.shown()
    assert [*found.unmapped, *names(found)[1:]] in ([outcome], [outcome, "stop"])
    assert "monkey" not in found.summary()


def test_what_does_not_map_is_counted_by_its_cause(play):
    game = play([(0, 0), (9, 9)], [(0.7, 0), (0, 3)])
    game.do(4, A=Say("follow me"))
    game.do(4, A=PutDown())
    game.do(4, A=PickUp(2))
    game.do(4, A=Finish())
    game.session.keep_rejection("A", Say("eh"), "not_understood", "What?")
    game.do(4, A=[Finish(False), Sense(), PickUp(1)])
    game.do(20)
    game.do(24, A=PutDown())
    found = game.shown()
    assert found.unmapped == {
        "not_possible": 2,
        "no_such_action": 1,
        "refused": 1,
        "crowded": 1,
    } | {"other_object": 1}
    assert names(found) == ["stop", "pick_up", "stop", "put_down", "stop"]
    assert names(game.shown(voting=True))[:3] == ["stop", "vote", "pick_up"]


def test_a_job_and_a_find_on_another_task(play):
    game = play(PAIR, scenario=load_scenario(SMALL_RESCUE, {"max_speed": 4, "view_radius": 20}))
    rubble = next(thing for thing in game.session.world.things if thing.kind == "rubble")
    game.go("A", *rubble.position)
    game.do(8)
    game.do(8, A=Say("i found some rubble"))
    game.do(8, A=Work(rubble.number))
    found = game.shown()
    assert names(found)[-4:] == ["report", "stop", "do_clear", "stop"]


def test_only_the_ticks_for_which_the_person_had_the_robot(play):
    game = play(PAIR)
    game.do(10, A=Drive(0, 4))
    game.session.set_presence("A", "abandoned")
    game.do(11)
    game.session.set_presence("A", "connected")
    game.do(6)
    game.session.hand_over("A", Seat(controller="grab"))
    game.do(9)
    game.session.hand_over("A", Seat(kind="human"))
    game.do(4, A=Sense())
    found = game.shown(voting=True)
    assert [each.ticks.tolist() for each in found] == [[0, 4, 8], [21, 25], [36]]
    assert [each.ended_by for each in found.episodes] == [None, None, "stopped"]
    # The stops and votes that were made for the seat are not the person's.
    chosen = np.concatenate([each.actions for each in found])
    assert [found.action_names[n] for n in chosen] == [*["north"] * 3, "stop", "stop", "sense"]
    assert found.unmapped == {}
    assert [each.ticks[0] for each in demonstrations(game.saved(), who="grab")] == [27]
