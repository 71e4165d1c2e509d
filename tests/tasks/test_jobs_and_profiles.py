import pytest

from teamcollab.protocol import STOP, Drive, Heard, PickUp, Say, Sense, Unloaded, Work, Worked
from tests.tasks.ward import Ward, ward


def with_log(job, more=""):
    things = "things: [{kind: crate, at: [-7, 2]}, {kind: log, at: [6.5, 0]}]"
    game = Ward(f"kinds.log: {{actions: {{saw: {job}}}}}\n{things}\n{more}")
    return game.visit("A", "log"), Work(game.number("log"))


def ticks_to_finish(game):
    start = game.world.tick - 1
    while game.me("A").handling:
        game.do()
    assert game.told("A", Worked)[-1].done
    return game.world.tick - start


def test_a_job_is_faster_with_a_helper_and_no_faster_with_two_doers():
    job = "{seconds: 4, together_s: 1}"
    game, saw = with_log(job)
    assert ticks_to_finish(game.do(A=saw)) == 80
    assert game.seen("A", "log")[-1].status == "gone"
    for second in [], saw:
        game, saw = with_log(job)
        game.travel("B", 6.5, 0.8).do(A=saw, B=second)
        assert ticks_to_finish(game) == 20
        assert (len(game.told("B", Worked)), game.me("B").handling) == (1, None)


@pytest.mark.parametrize(
    ("job", "alone", "helped"),
    [
        ("{robots: 2}", "too_few", None),
        ("{weight: 2}", "too_heavy", None),
        ("{helped_by: digging}", "wrong_helper", None),
        ("{by: digging}", "unable", "unable"),
        ("{by: [Medic, digging]}", None, None),
        ("{by: a}", None, None),
    ],
)
def test_who_can_do_a_job(job, alone, helped):
    game, saw = with_log(job)
    assert game.do(A=saw).refusals("A") == [alone] * bool(alone)
    game, saw = with_log(job)
    assert game.travel("B", 5, 1).do(A=saw).refusals("A") == [helped] * bool(helped)


def test_a_strong_robot_lifts_a_weight_alone_but_is_not_two_robots():
    strong = "profiles.A.strength: 3"
    game, saw = with_log("{weight: 3}", strong)
    assert (game.me("A").strength, game.do(A=saw).refusals("A")) == (3, [])
    game, saw = with_log("{robots: 2}", strong)
    assert game.do(A=saw).refusals("A") == ["too_few"]


def test_a_job_that_is_broken_off_keeps_what_was_done():
    game, saw = with_log("{seconds: 2}")
    game.do(A=saw).do(A=STOP).wait(8)
    assert (game.me("A").working, game.me("A").progress) == (saw.object, 0.25)
    game.do(A=Drive(-0.1, 0))
    assert (game.me("A").handling, game.told("A", Worked)[-1].done) == (None, False)
    assert ticks_to_finish(game.do(A=saw)) == 30


def test_a_job_for_two_stops_when_the_helper_walks_off():
    game, saw = with_log("{robots: 2, seconds: 9}")
    game.travel("B", 5, 1).do(A=saw).travel("B", 0, 0)
    assert [event.done for event in game.told("A", Worked)] == [False]
    assert game.thing("log").status == "resting"


def test_what_cannot_be_done_is_refused():
    game, saw = with_log("{}")
    crate = game.number("crate")
    game.do(A=[Work(saw.object, "paint"), PickUp(saw.object), Work(crate), Work(3), Sense()])
    assert game.refusals("A") == [
        *("impossible", "impossible", "out_of_reach", "unknown_object", "unknown_action")
    ]


def test_a_load_goes_at_its_kinds_speed_and_falls_without_its_crew():
    game = Ward("kinds.crate.carry: {speed: 0.25, together_speed: 0.5}").visit("A", "crate")
    game.do(A=PickUp(1)).travel("A", -7, 1.5)
    assert game.world.robots[0].speed == 1
    assert game.travel("B", -6, 1.5).world.robots[0].speed == 2
    game = Ward("kinds.crate.carry: {robots: 2}").visit("A", "crate").travel("B", -6, 1)
    game.do(A=PickUp(1)).travel("B", 0, 0)
    assert [event.fell for event in game.told("A", Unloaded)] == [True]
    assert (game.world.robots[0].speed, game.world.tally().measures["dropped"]) == (4, 1)


def test_each_robot_has_its_own_speed_sight_radio_and_start():
    game = Ward("profiles.B: {speed: 1, sight: 1, radio: 2, starts_in: east}")
    assert game.world.scenario.is_in("east", *game.place("B"))
    game.travel("A", 2, 0).travel("B", 5, 0).do(A=Say("hello"), B=Say("hello"))
    assert [len(game.told(name, Heard)) for name in "AB"] == [0, 1]
    assert [len(game.state(name).robots) for name in "AB"] == [2, 1]
    game.do(A=Drive(-9, 0), B=Drive(9, 0))
    assert (game.place("A")[0], game.place("B")[0]) == pytest.approx((1.8, 5.05), abs=0.011)
    assert Ward("profiles.A.radio: 0").do(A=Say("hello")).refusals("A") == ["radio_off"]


PATIENTS = """
kinds:
  patient: {shape: person, carry: anyone, told_apart: {by: medic, within: 1.5}}
  sick patient: {sort_of: patient, points: 5, deadline_s: 100}
  well patient: {sort_of: patient}
things: [{kind: sick patient, at: [6.5, 0]}, {kind: well patient, at: [-6, 0]}]
"""


def test_a_kind_is_told_apart_only_by_the_able_and_near_who_then_remember():
    game = Ward(PATIENTS).visit("B", "sick patient").travel("B", 5, 2).travel("A", 3, 0)

    def known(name):
        return [(seen.kind, seen.expires) for seen in game.seen(name, "sick patient")]

    assert known("A") == known("B") == [("patient", None)]
    game.visit("A", "sick patient").travel("A", 2, 0)
    game.visit("B", "sick patient").do(B=PickUp(game.number("sick patient")))
    assert known("A") == [("patient", None), *[("sick patient", 2000)] * 2]


def test_numbers_do_not_give_kinds_away():
    assert {Ward(PATIENTS, str(seed)).number("sick patient") for seed in range(8)} == {1, 2}


def test_a_sort_takes_the_wider_kinds_settings_and_gets_a_badge():
    kinds = ward(PATIENTS + "kinds.well patient.carry: nobody").kinds
    assert (kinds["sick patient"].shape, kinds["well patient"].carry) == ("person", None)
    assert [kind.badge for kind in kinds.values()] == ["", "?", "S", "W"]
