import pytest

from teamcollab.protocol import Happened, Heard, PickUp, RadioChanged, Say, Unloaded, Work
from tests.tasks.ward import EAST, EAST_DOOR, Ward

TWO = "things: [{kind: crate, at: [-7, 2]}, {kind: crate, at: [7, 2]}]\n"


def announced(game):
    return [(event.tick, event.text) for event in game.told("B", Happened)]


def test_a_thing_appears_on_time_beside_a_robot_that_stands_on_its_place():
    game = Ward("kinds.sack: {}\nevents: [{at_s: 5, appear: {kind: sack, at: [6, 0]}}]")
    game.travel("A", *EAST)
    assert (game.do(A=PickUp(game.number("sack"))).refusals("A")) == ["out_of_reach"]
    (seen,) = game.wait(100).seen("A", "sack")
    assert seen.tick == 100
    assert 0.5 < abs(complex(seen.x - 6, seen.y)) < 1


def test_an_obstacle_waits_for_its_doorway_to_be_free():
    game = Ward("kinds.sack: {}\nevents: [{at_s: 4, appear: {kind: sack, blocks: east}}]")
    assert not game.travel("A", *EAST_DOOR).wait(100).thing("sack").has_appeared
    assert game.travel("A", 0, 2).seen("A", "sack")[0].door == "east door"


def test_the_radio_fails_for_a_while():
    game = Ward("events: [{at_s: 1, radio_fails_s: 2}]").wait(20).do(A=Say("hello"))
    assert (game.refusals("A"), game.me("A").hearers) == (["radio_off"], ())
    game.wait(40).do(A=Say("hello"))
    assert [(e.tick, e.working) for e in game.told("B", RadioChanged)] == [(20, False), (60, True)]
    assert len(game.told("B", Heard)) == 1


@pytest.mark.parametrize(
    ("when", "happens"),
    [
        ("{seen: crate}", True),
        ("{picked_up: crate, by: medic}", True),
        ("{picked_up: crate, by: digging}", False),
        ("{delivered: crate}", True),
        ("{delivered: crate, count: 2}", False),
        ("{entered: east}", True),
        ("{entered: west}", False),
        ("{worked_on: crate}", False),
    ],
)
def test_an_event_follows_its_occasion_once(when, happens):
    game = Ward(TWO + f"events: [{{when: {when}, announce: Now, name: secret}}]")
    east = next(thing.number for thing in game.world.things if thing.position[0] > 0)
    game.deliver("A", east).wait(2)
    assert [text for _, text in announced(game)] == ["Now"] * happens
    assert "secret" not in repr(game.logs)


def test_an_event_may_wait_after_a_job():
    events = "events: [{when: {worked_on: crate}, after_s: 1, announce: Late}]"
    game = Ward(TWO + "kinds.crate.actions.burn: {seconds: 0}\n" + events)
    done = game.travel("A", *game.world.things[0].position).do(A=Work(1)).world.tick
    assert announced(game.wait(30)) == [(done + 20, "Late")]


def test_a_deadline_takes_a_load_from_its_carrier():
    game = Ward("kinds.crate.deadline_s: 5").visit("A", "crate").do(A=PickUp(1))
    while not game.world.ended_by:
        game.do()
    assert game.told("A", Unloaded) == [Unloaded(100, 1, fell=False, collected=False)]
    assert (game.world.ended_by, game.world.tally().quality) == ("complete", 0)


def test_a_thing_expires_into_another_kind_which_may_not_be_carried():
    spoiled = (
        "kinds: {crate: {deadline_s: 99, expires_into: mush}, mush: {}, pot: {carry: a, points: 1}}"
    )
    things = "things: [{kind: crate, at: [-7, 2]}, pot]"
    game = Ward(f"{spoiled}\n{things}\nevents: [{{at_s: 5, expire: crate}}]").visit("A", "crate")
    game.do(A=PickUp(game.number("crate"))).wait(100)
    last = game.seen("A", "crate")[-1]
    assert (last.kind, last.status, game.told("A", Unloaded)[0].fell) == ("mush", "resting", True)
