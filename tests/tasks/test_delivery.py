import pytest

from teamcollab.protocol import Finish, Progress, Unloaded, Work
from teamcollab.world import build_scenario, debrief, load_scenario
from tests.tasks.ward import Ward

COLOURS = """
kinds:
  red crate: {sort_of: crate}
  blue crate: {sort_of: crate}
things: [{kind: red crate, at: [7, 2]}, {kind: blue crate, at: [-7, 2]}, {kind: crate, at: [7, -2]}]
"""


def test_quality_is_the_share_of_the_points_and_all_of_them_end_the_session():
    game = Ward(
        COLOURS + "kinds.red crate.points: 6\nkinds.crate.points: -3\nkinds.blue crate.points: 2"
    )
    assert game.deliver("A", game.number("red crate")).world.tally().quality == 0.75
    assert game.deliver("A", game.number("crate")).world.tally().quality == 0.375
    assert game.world.ended_by is None
    summary = debrief(game.deliver("B", game.number("blue crate"), to=(-1, 1)).world).summary
    assert (game.world.ended_by, summary.quality) == ("complete", 0.625)
    assert {name: own["points"] for name, own in summary.robots.items()} == {"A": 3, "B": 2}


def test_a_thing_is_delivered_only_where_its_kind_goes():
    game = Ward("kinds.crate.goes_to: east").deliver("A", 1)
    assert (game.thing("crate").status, game.world.tally().quality) == ("resting", 0)
    assert game.deliver("A", 1, to=(6, 0)).world.tally().quality == 1


def test_a_thing_that_must_be_treated_first_counts_both_steps():
    hurt = "kinds.hurt: {actions: {treat: {by: medic, seconds: 0, becomes: crate, points: 3}}}"
    game = Ward(hurt + "\nthings: [hurt]").visit("A", "hurt").do(A=Work(1))
    assert game.world.tally().quality == 0.75
    assert game.deliver("A", 1).world.tally().measures["points_possible"] == 4


def test_a_thing_is_not_taken_for_nothing_while_a_job_could_give_it_worth():
    game = Ward("kinds.raw: {carry: a, actions: {cook: {becomes: crate}}}\nthings: [raw]")
    assert game.deliver("A", 1).thing("raw").status == "resting"


def test_a_helper_is_credited_only_where_help_is_of_use():
    jobs = "kinds.crate.actions: {wipe: {seconds: 0, becomes: crate}, fix: {seconds: 0, robots: 2}}"
    game = Ward(jobs).visit("A", "crate").travel("B", -6, 1)
    robots = game.do(A=Work(1, "wipe")).do(A=Work(1, "fix")).world.tally().robots
    assert [(own["jobs_done"], own["helped"]) for own in robots.values()] == [(2, 0), (0, 1)]


@pytest.mark.parametrize(("rule", "status"), [("returned", "resting"), ("lost", "collected")])
def test_a_thing_out_of_order_does_not_count(rule, status):
    game = Ward(COLOURS + f"order: [red crate, crate]\nout_of_order: {rule}")
    game.deliver("A", game.number("blue crate"))
    assert (game.thing("blue crate").status, game.world.tally().quality) == (status, 0)
    game.deliver("A", game.number("red crate")).deliver("A", game.number("crate"))
    tally = game.world.tally()
    assert (game.world.ended_by, tally.quality, tally.measures["out_of_order"]) == (
        "complete",
        1,
        1,
    )


def test_without_feedback_seats_get_the_order_and_no_score():
    game = Ward(COLOURS + "order: [red crate, blue crate]\nfeedback: never")
    game.deliver("A", game.number("red crate"))
    assert [(event.measures, event.wanted) for event in game.told("B", Progress)] == [
        ({}, ("red crate", "blue crate")),
        ({}, ("blue crate",)),
    ]
    assert debrief(game.do(A=Finish(), B=Finish()).world).summary is None


def test_a_drawn_order_follows_the_seed_and_can_be_met():
    orders = {
        Ward(COLOURS + "random_order: 3", str(seed)).world.tally().wanted for seed in range(9)
    }
    assert len(orders) > 2
    assert {tuple(sorted(order)) for order in orders} == {("blue crate", "crate", "red crate")}


@pytest.mark.parametrize(
    ("cause", "ended_by", "quality"),
    [
        ("at_s: 300", None, 0.5),
        ("at_s: 900", "complete", 1),
        ("when: {entered: east}", "complete", 1),
    ],
)
def test_only_what_is_sure_to_appear_is_waited_for(cause, ended_by, quality):
    game = Ward(f"events: [{{{cause}, appear: crate}}]")
    here = next(thing.number for thing in game.world.things if thing.has_appeared)
    assert game.deliver("A", here).told("A", Unloaded)[0].collected
    assert (game.world.ended_by, game.world.tally().quality) == (ended_by, quality)


def test_seats_are_told_no_places_events_or_secret_settings():
    scenario = Ward(COLOURS + "order: [crate]\nevents: [{at_s: 9, announce: Boo}]").world.scenario
    public = scenario.public(()).model_dump()
    assert public["task_settings"] == {"out_of_order": "returned"}
    assert not public.keys() & {"things", "events"}


@pytest.mark.parametrize("name", ["rescue", "blocks"])
def test_a_stored_scenario_is_built_again_unchanged_and_takes_changes(name):
    scenario = load_scenario(name)
    stored = scenario.model_dump(mode="json")
    assert build_scenario(stored) == scenario
    assert build_scenario(stored, {"out_of_order": "LOST"}).task_settings["out_of_order"] == "lost"


@pytest.mark.parametrize(
    ("condition", "mild", "critical", "rock", "tree"),
    [
        ("rescue-baseline", "AB", "AB", "AB", "AB"),
        ("rescue-complementary", "A", "A", "B", "B"),
        ("rescue-opportunistic", "AB", "AB", "AB", "AB"),
        ("rescue-required", "", "", "", ""),
        ("rescue", "AB", "A", "", "B"),
    ],
)
def test_who_can_do_what_alone_in_each_condition_of_rescue(condition, mild, critical, rock, tree):
    rules = load_scenario(condition)
    alone = [
        "".join(robot for robot in "AB" if not rules.shortfall(effort, robot, ()))
        for kind in ("mild victim", "critical victim", "rock", "tree")
        for effort in rules.kinds[kind].efforts.values()
    ]
    assert alone == [mild, critical, rock, tree]
